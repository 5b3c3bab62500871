//! A game's log and undo history are kept in pages, which must neither show nor cost.

use ninefold_core::{Candidate, Cell, Checking, Digit, DigitSet, GameState, Move, Puzzle};
use ninefold_proto::v1;
use ninefold_proto::v1::game_service_client::GameServiceClient;
use ninefold_tests::model::Model;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tonic::transport::Channel;

use crate::support::*;

on_each_store!(deep_undo_and_many_hints_match_a_game_in_memory, a_late_move_writes_no_more);

struct Table {
    games: GameServiceClient<Channel>,
    id: String,
    puzzle: Puzzle,
    model: Model,
}

impl Table {
    async fn new(server: &Server, checking: Checking) -> Self {
        let mut games = GameServiceClient::new(server.client().channels.remove(0));
        let request = v1::CreateGameRequest {
            player_id: "p".to_owned(),
            source: Some(v1::create_game_request::Source::Level(2)),
            options: Some(Model::options(checking)),
            ..Default::default()
        };
        let game = games.create_game(request).await.unwrap().into_inner().game.unwrap();
        let puzzle = Puzzle::new(game.board.parse().unwrap()).unwrap();
        Self { games, id: game.id, model: Model::new(puzzle.clone(), checking), puzzle }
    }

    async fn send(&mut self, moves: Vec<v1::Move>) {
        let request = v1::MakeMovesRequest {
            player_id: "p".to_owned(),
            game_id: self.id.clone(),
            request_id: uuid::Uuid::now_v7().to_string(),
            moves,
            ..Default::default()
        };
        let game = self.games.make_moves(request).await.unwrap().into_inner().game;
        self.model.check(&game.unwrap()).unwrap();
    }

    async fn take_hint(&mut self) {
        self.model.take_hint().unwrap();
        let (player_id, game_id) = ("p".to_owned(), self.id.clone());
        let request = v1::TakeHintRequest { player_id, game_id, ..Default::default() };
        let game = self.games.take_hint(request).await.unwrap().into_inner().game;
        self.model.check(&game.unwrap()).unwrap();
    }

    /// Changes the game with these of its moves, `at_once` in each call.
    async fn scribble(&mut self, numbers: std::ops::Range<usize>, at_once: usize) {
        let cells: Vec<Cell> =
            (self.puzzle.solution().filled() - self.puzzle.givens().filled()).iter().collect();
        let one = |number: usize| {
            let (cell, digit) =
                (cells[number % 40], Digit::new((number / 40 % 9 + 1) as u8).unwrap());
            match number % 2 {
                0 => Move::SetNotes(cell, DigitSet::only(digit)),
                _ => Move::Place(Candidate { cell, digit }),
            }
        };
        for moves in Vec::from_iter(numbers.map(one)).chunks(at_once) {
            let sent = self.model.play(moves).unwrap();
            self.send(sent).await;
        }
    }
}

async fn deep_undo_and_many_hints_match_a_game_in_memory(store: Store) {
    let database = Database::filled(store);
    let server = database.server(&[]);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for (depth, checking) in
        [(3, Checking::On), (40, Checking::Off), (40, Checking::On), (200, Checking::On)]
    {
        let mut table = Table::new(&server, checking).await;
        for _ in 0..250 {
            let moves = table.model.play_at_random(rng, depth).unwrap();
            table.send(moves).await;
            if rng.random_bool(0.4) && table.model.state() == GameState::Active {
                table.take_hint().await;
            }
        }
        let (player_id, game_id) = ("p".to_owned(), table.id.clone());
        let mut request =
            v1::ListMovesRequest { player_id, game_id, page_size: 1000, ..Default::default() };
        let mut log = Vec::new();
        while log.is_empty() || !request.page_token.is_empty() {
            let page = table.games.list_moves(request.clone()).await.unwrap().into_inner();
            log.extend(page.moves);
            request.page_token = page.next_page_token;
        }
        table.model.check_log(&log).unwrap();
    }
    assert_eq!(database.sql("SELECT count(DISTINCT kind) FROM game_pages"), "4");
}

async fn a_late_move_writes_no_more(store: Store) {
    let database = Database::filled(store);
    let server = database.server(&[]);
    let mut table = Table::new(&server, Checking::On).await;
    // An open reader keeps SQLite from reusing its log, whose size then counts the bytes.
    let reader =
        (store == Store::Sqlite).then(|| rusqlite::Connection::open(&database.name).unwrap());
    reader.iter().for_each(|reader| {
        reader.execute_batch("BEGIN; SELECT 1 FROM pool WHERE revision < 0").unwrap()
    });
    let written = || match &database.postgres {
        None => std::fs::metadata(database.path("pool.db-wal")).unwrap().len(),
        Some(postgres) => {
            let nodes = postgres.workers.iter().chain([postgres]);
            let ends = nodes.map(|node| node.sql("SELECT pg_current_wal_insert_lsn() - '0/0'"));
            ends.map(|end| end.unwrap().parse::<u64>().unwrap()).sum()
        }
    };
    let mut bytes_each = async |done, measured: std::ops::Range<usize>| {
        table.scribble(done..measured.start, 500).await;
        let before = written();
        table.scribble(measured.clone(), 1).await;
        (written() - before) / measured.len() as u64
    };
    let (early, late) = (bytes_each(0, 1..20).await, bytes_each(20, 4950..5050).await);
    println!("a move writes {early} bytes around the 10th, and {late} around the 5,000th");
    assert!(early > 0 && late <= 2 * early);
}
