//! A game played in memory, with all of its history, to hold a server's replies against.

use anyhow::{Context, Result, ensure};
use ninefold_core::{
    Candidate, Cell, Checking, DigitSet, Filling, Game, GameOptions, GameState, Limit, Move,
    Puzzle, Variant,
};
use ninefold_proto::v1;
use ninefold_proto::v1::logged_move::Event;
use ninefold_proto::v1::r#move::Action;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

/// So many that no game is lost, while each mistake still costs one.
const LIVES: u32 = 100_000;

/// The game, and the log that it should have.
#[derive(Clone, Debug)]
pub struct Model {
    puzzle: Puzzle,
    game: Game,
    log: Vec<Event>,
}

impl Model {
    /// The options to create the server's game with.
    pub fn options(checking: Checking) -> v1::GameOptions {
        let checking = if checking == Checking::Off { v1::Checking::Off } else { v1::Checking::On };
        let life_limit = Some(v1::game_options::LifeLimit::Lives(LIVES as i32));
        v1::GameOptions {
            life_limit,
            tidy_notes: true,
            checking: checking.into(),
            ..Default::default()
        }
    }

    /// A game with nothing played.
    pub fn new(puzzle: Puzzle, checking: Checking) -> Self {
        let mut options = GameOptions::default();
        options.lives = LIVES.try_into().map_or(Limit::Unlimited, Limit::AtMost);
        (options.tidy_notes, options.checking) = (true, checking);
        Self { game: Game::new(puzzle.clone(), options), puzzle, log: Vec::new() }
    }

    /// Whether it goes on.
    pub const fn state(&self) -> GameState {
        self.game.state()
    }

    /// Makes one call's moves: a few of any kind, or up to `depth` undos or redos. Returns them.
    pub fn play_at_random(&mut self, rng: &mut impl Rng, depth: usize) -> Result<Vec<v1::Move>> {
        let moves = match rng.random_range(0..12) {
            0 => vec![Move::Undo; rng.random_range(1..=depth)],
            1 => vec![Move::Redo; rng.random_range(1..=depth)],
            _ => (0..rng.random_range(1..=depth.div_ceil(3)))
                .map(|_| self.any_move(rng))
                .collect::<Result<_>>()?,
        };
        self.play(&moves)
    }

    /// Places every digit that is missing or wrong. Returns the moves.
    pub fn win(&mut self) -> Result<Vec<v1::Move>> {
        let is_wanted = |right: &Candidate| self.game.board().get(right.cell) != Some(right.digit);
        let wanted = self.puzzle.solution().entries().filter(is_wanted);
        self.play(&Vec::from_iter(wanted.map(Move::Place)))
    }

    /// Makes these moves, and returns them as the API has them.
    pub fn play(&mut self, moves: &[Move]) -> Result<Vec<v1::Move>> {
        let (sent, results): (Vec<_>, _) =
            (moves.iter().copied().map(wire).collect(), self.game.play(moves)?);
        let changed = sent.iter().zip(results).filter(|(_, result)| result.outcome.changed_game());
        self.log.extend(changed.map(|(made, _)| Event::Move(made.clone())));
        Ok(sent)
    }

    fn any_move(&self, rng: &mut impl Rng) -> Result<Move> {
        let is_empty = |entry: &Candidate| self.puzzle.givens().get(entry.cell).is_none();
        let right = self.puzzle.solution().entries().filter(is_empty).choose(rng);
        let right @ Candidate { cell, .. } = right.context("no empty cell")?;
        let digit = Variant::Classic.digits().choose(rng).context("no digit")?;
        Ok(match rng.random_range(0..200) {
            0..70 => Move::Place(right),
            70..100 => Move::Place(Candidate { cell, digit }),
            100..135 => Move::SetNotes(cell, DigitSet::only(digit)),
            135..150 => Move::Erase(cell),
            150..153 => Move::FillNotes,
            number @ 153..156 => Move::fill_notes(number != 153, number != 154),
            156..160 => Move::Rewind,
            160..170 => Move::Undo,
            170..180 => Move::Redo,
            180..184 => Move::Reveal(cell),
            184..188 => Move::Check,
            188..192 => Move::TakeHint,
            192..196 => Move::Pause,
            196..199 => Move::Resume,
            _ => Move::Restart,
        })
    }

    /// As `TakeHint`.
    pub fn take_hint(&mut self) -> Result<()> {
        let before = self.game.hints_taken();
        self.game.take_hint()?;
        self.log.extend(
            (self.game.hints_taken() > before).then_some(Event::HintTaken(v1::HintTaken {})),
        );
        Ok(())
    }

    /// As `GrantLife`.
    pub fn grant_life(&mut self) -> Result<()> {
        self.log.extend(self.game.grant_life()?.then_some(Event::LifeGranted(v1::LifeGranted {})));
        Ok(())
    }

    /// Fails unless the server's game is this one.
    pub fn check(&self, theirs: &v1::Game) -> Result<()> {
        let game = &self.game;
        let noted = Variant::Classic.cells().filter(|&cell| !game.notes(cell).is_empty());
        let ours = v1::Game {
            board: game.board().to_string(),
            notes: noted.map(|cell| notes(cell, game.notes(cell))).collect(),
            lives_left: game.lives_left().count().map(|lives| lives as i32),
            mistakes: game.mistakes() as i32,
            hints_taken: game.hints_taken() as i32,
            lives_granted: game.lives_granted() as i32,
            paused: game.timer().is_paused,
            wrong_cells: game.wrong_cells().iter().map(place).collect(),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            etag: self.etag(),
            ..theirs.clone()
        };
        ensure!(ours == *theirs, "the server has\n{theirs:?}\nin place of\n{ours:?}");
        Ok(())
    }

    /// The etag that the server's game should have.
    pub fn etag(&self) -> String {
        self.log.len().to_string()
    }

    /// Fails unless the server's log is this game's.
    pub fn check_log(&self, theirs: &[v1::LoggedMove]) -> Result<()> {
        let events = theirs.iter().map(|entry| entry.event.as_ref());
        ensure!(events.eq(self.log.iter().map(Some)), "the logs differ");
        Ok(())
    }
}

fn place(cell: Cell) -> v1::Cell {
    v1::Cell { row: cell.row().into(), column: cell.column().into() }
}

fn notes(cell: Cell, digits: DigitSet) -> v1::Notes {
    let digits = digits.iter().map(|digit| digit.get().into()).collect();
    v1::Notes { row: cell.row().into(), column: cell.column().into(), digits }
}

fn wire(made: Move) -> v1::Move {
    let action = match made {
        Move::Place(Candidate { cell, digit }) => {
            let v1::Cell { row, column } = place(cell);
            Some(Action::Place(v1::Candidate { row, column, digit: digit.get().into() }))
        }
        Move::Erase(cell) => Some(Action::Erase(place(cell))),
        Move::Reveal(cell) => Some(Action::Reveal(place(cell))),
        Move::SetNotes(cell, digits) => Some(Action::SetNotes(notes(cell, digits))),
        Move::FillNotes => Some(Action::FillNotes(v1::FillNotes::default())),
        Move::FillNotesWith(Filling { use_sums, keep_removed, .. }) => {
            Some(Action::FillNotes(v1::FillNotes { use_sums, keep_removed }))
        }
        Move::Rewind => Some(Action::Rewind(v1::Rewind {})),
        Move::Undo => Some(Action::Undo(v1::Undo {})),
        Move::Redo => Some(Action::Redo(v1::Redo {})),
        Move::Check => Some(Action::Check(v1::Check {})),
        Move::TakeHint => Some(Action::TakeHint(v1::HintTaken {})),
        Move::Pause => Some(Action::Pause(v1::Pause {})),
        Move::Resume => Some(Action::Resume(v1::Resume {})),
        Move::Restart => Some(Action::Restart(v1::Restart {})),
        _ => None,
    };
    v1::Move { action, ..Default::default() }
}
