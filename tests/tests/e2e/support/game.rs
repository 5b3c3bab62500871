//! A player who knows the solution.

use ninefold_core::{Candidate, Cell, Grid, Layout, Variant};
use ninefold_tests::naive;

use super::{Client, Json, Value, json};

#[derive(Clone)]
pub(crate) struct Game {
    api: Client,
    /// `player_id` and `game_id`.
    pub(crate) key: Value,
    pub(crate) created: Value,
    pub(crate) spots: Vec<Spot>,
    pub(crate) solution: String,
}

/// An empty cell of the puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) cell: Cell,
    pub(crate) right: u8,
    givens: Grid,
}

impl Spot {
    pub(crate) fn all(givens: &str) -> (Vec<Self>, String) {
        let givens: Grid = givens.parse().unwrap();
        let [solution] = naive::solve(&Layout::default(), &givens)[..] else {
            panic!("{givens} is no puzzle")
        };
        let spot = |cell| Self { cell, right: solution.get(cell).unwrap().get(), givens };
        ((solution.filled() - givens.filled()).iter().map(spot).collect(), solution.to_string())
    }

    /// Its place among the 81 characters.
    pub(crate) fn index(self) -> usize {
        Variant::Classic.number_of(self.cell)
    }

    /// A wrong digit that clashes with this many givens.
    pub(crate) fn wrong_with(spots: &[Self], clashes: usize) -> Option<(Self, u8)> {
        spots.iter().find_map(|&spot| {
            let count = |digit| {
                Layout::default()
                    .conflicts(&spot.givens, Candidate { cell: spot.cell, digit })
                    .len()
            };
            let digit = Variant::Classic
                .digits()
                .find(|&digit| digit.get() != spot.right && count(digit) == clashes)?;
            Some((spot, digit.get()))
        })
    }

    pub(crate) fn wrong(self) -> u8 {
        self.right % 9 + 1
    }

    pub(crate) fn json(self) -> Value {
        json!({ "row": self.cell.row(), "column": self.cell.column() })
    }
}

pub(crate) fn digit_at(spot: Spot, digit: u8) -> Value {
    spot.json().and(json!({ "digit": digit }))
}

pub(crate) fn place(spot: Spot, digit: u8) -> Value {
    json!({ "place": digit_at(spot, digit) })
}

impl Game {
    /// An easy game, with these options.
    pub(crate) async fn start(api: &Client, player: &str, options: Value) -> Self {
        let request = json!({ "level": "LEVEL_EASY", "options": options, "allow_repeats": true });
        Self::create(api, player, request).await
    }

    pub(crate) async fn create(api: &Client, player: &str, request: Value) -> Self {
        let player = json!({ "player_id": player });
        let created = api.insist("CreateGame", request.and(player.clone())).await["game"].take();
        let (spots, solution) = Spot::all(created["puzzle"]["givens"].text());
        let key = player.and(json!({ "game_id": created["id"] }));
        Self { api: api.clone(), key, created, spots, solution }
    }

    pub(crate) fn request(&self, moves: &[Value]) -> Value {
        self.key.and(json!({ "moves": moves }))
    }

    /// Makes moves, checks their outcomes, and returns the game.
    pub(crate) async fn play(&self, moves: &[Value], outcomes: &[&str]) -> Value {
        let mut reply = self.api.ok("MakeMoves", self.request(moves)).await;
        let expected: Vec<_> = outcomes.iter().map(|name| format!("OUTCOME_{name}")).collect();
        assert_eq!(reply["results"].each("outcome"), expected);
        reply["game"].take()
    }

    pub(crate) async fn lose(&self) -> Value {
        let moves: Vec<_> = self.spots[..3].iter().map(|&spot| place(spot, spot.wrong())).collect();
        self.play(&moves, &["MISTAKE"; 3]).await
    }

    /// The moves that fill the board, each at this time of the device's.
    pub(crate) fn winning_moves(&self, seconds: u32) -> Vec<Value> {
        let time = json!({ "play_time": format!("{seconds}s") });
        self.spots.iter().map(|&spot| place(spot, spot.right).and(time.clone())).collect()
    }

    pub(crate) async fn win(&self, seconds: u32) -> Value {
        let reply = self.api.ok("MakeMoves", self.request(&self.winning_moves(seconds))).await;
        reply["game"].has(json!({ "state": "GAME_STATE_WON" })).clone()
    }

    /// Wins it in five minutes, when the device's clock showed this.
    pub(crate) async fn win_at(&self, time: &str) {
        let at = |one: Value| one.and(json!({ "time": time }));
        let moves = Vec::from_iter(self.winning_moves(300).into_iter().map(at));
        let reply = self.api.ok("MakeMoves", self.request(&moves)).await;
        reply["game"].has(json!({ "state": "GAME_STATE_WON" }));
    }

    pub(crate) async fn resign(&self) {
        self.play(&[json!({ "resign": {} })], &["APPLIED"]).await;
    }

    /// Its latest result.
    pub(crate) async fn result(&self) -> Value {
        let all = self.api.results(self.key["player_id"].text()).await;
        all.list().iter().rfind(|one| one["game_id"] == self.key["game_id"]).unwrap().clone()
    }

    pub(crate) async fn get(&self) -> Value {
        self.api.insist("GetGame", self.key.clone()).await["game"].take()
    }
}
