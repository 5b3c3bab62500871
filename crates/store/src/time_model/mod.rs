//! How long a win takes. The model is Pelánek and Jarušek's: the logarithm of a time is the puzzle's part plus the
//! player's part. Each part is a running mean of what the wins show once the other is taken away.
//!
//! Players choose levels by skill, so a shelf's own wins cannot tell an easy shelf from a fast
//! *crowd*. Those who change level can: the crowds are moved until such players keep their pace.
//!
//! Every time here is the logarithm of a multiple of the puzzle's graded time, and every weight is in
//! wins.

mod rows;
#[cfg(test)]
mod simulation;

use std::time::Duration;

use ninefold_core::Level;

pub(crate) use self::rows::{from_millionths, millionths};

/// The standard deviation of one win's time.
const NOISE: f64 = 0.5;
/// A win counts as at most this many standard deviations from what was expected.
const MAX_SURPRISE: f64 = 2.5;

// What each part is taken to be before its first win has this weight.
const PLAYER_START_WEIGHT: f64 = 2.0;
const PUZZLE_START_WEIGHT: f64 = 2.0;
const SHELF_START_WEIGHT: f64 = 10.0;

/// People improve, so a pace follows the latest wins.
pub(crate) const MAX_PLAYER_WEIGHT: f64 = 15.0;
const MAX_WEIGHT: f64 = 500.0;

/// Only this many of a player's wins teach the shelves, so that no one player moves them far.
const EARLY_WINS: u32 = 12;
/// The most by which one win moves two crowds apart.
const CROWD_STEP: f64 = 0.01;
/// The most by which one win moves them all.
const CENTRING_STEP: f64 = 0.0005;

/// A weighted mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mean {
    pub(crate) value: f64,
    pub(crate) weight: f64,
}

/// A player's part, in one variant. The default is that of a player with no wins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    pub(crate) time: Mean,
    /// The ranked wins that it rests on.
    pub wins: u32,
    /// The level of the latest, and the pace that it showed, less that of the level's crowd.
    pub(crate) latest: Option<(Level, f64)>,
}

/// What a shelf's puzzles have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShelfPart {
    /// What its crowd takes over a puzzle that has no wins yet.
    pub(crate) time: Mean,
    /// The pace of those who play it. A player's own starts from this.
    pub(crate) crowd: f64,
    /// The early wins on it, which measure its crowd against the others.
    pub(crate) wins: u32,
}

/// One variant's shelves, by level.
pub(crate) type Shelves = [ShelfPart; Level::ALL.len()];

impl Mean {
    fn add(&mut self, value: f64, weight: f64, max_weight: f64) {
        self.value += (value - self.value) * weight / (self.weight + weight);
        self.weight = max_weight.min(self.weight + weight);
    }
}

impl Pace {
    /// The player's time as a multiple of a typical player's.
    pub fn factor(&self) -> f64 {
        self.time.value.exp()
    }
}

impl Default for ShelfPart {
    fn default() -> Self {
        Self { time: Mean { value: 0.0, weight: SHELF_START_WEIGHT }, crowd: 0.0, wins: 0 }
    }
}

impl ShelfPart {
    /// What a typical player takes over one of its puzzles, given that puzzle's own part.
    pub(crate) fn typical(&self, puzzle: Mean) -> f64 {
        self.as_played(puzzle).value - self.crowd
    }

    /// What its crowd takes.
    fn as_played(&self, puzzle: Mean) -> Mean {
        let mut both = puzzle;
        both.add(self.time.value, PUZZLE_START_WEIGHT, f64::INFINITY);
        both
    }
}

/// Rounds to whole seconds, and to at least one.
pub(crate) fn whole_seconds(seconds: f64) -> Duration {
    Duration::from_secs((seconds.round() as u32).max(1).into())
}

/// Takes in one win.
pub(crate) fn learn(
    shelves: &mut Shelves,
    level: Level,
    puzzle: &mut Mean,
    pace: &mut Pace,
    time: f64,
) {
    let shelf = &mut shelves[level as usize];
    if pace.wins == 0 {
        pace.time = Mean { value: shelf.crowd, weight: PLAYER_START_WEIGHT };
    }
    let (expected, player) = (shelf.as_played(*puzzle), pace.time);
    // As shares of the variance of one win. The less one part is known, the less the other learns.
    let (puzzle_doubt, player_doubt) = (expected.weight.recip(), player.weight.recip());
    let limit = MAX_SURPRISE * NOISE * (1.0 + puzzle_doubt + player_doubt).sqrt();
    let surprise = (time - shelf.typical(*puzzle) - player.value).clamp(-limit, limit);

    pace.time.add(player.value + surprise, 1.0 / (1.0 + puzzle_doubt), MAX_PLAYER_WEIGHT);
    puzzle.add(expected.value + surprise, 1.0 / (1.0 + player_doubt), MAX_WEIGHT);
    let beside_crowd = player.value + surprise - shelf.crowd;
    let before = pace.latest.replace((level, beside_crowd));
    pace.wins = pace.wins.saturating_add(1);
    if pace.wins > EARLY_WINS {
        return;
    }

    // A well-played puzzle or a well-known player has little more to say about the shelf.
    let weight = PUZZLE_START_WEIGHT * puzzle_doubt * PLAYER_START_WEIGHT * player_doubt;
    shelf.time.add(expected.value + surprise, weight, MAX_WEIGHT);
    shelf.wins = shelf.wins.saturating_add(1);
    if let Some((left, beside_old_crowd)) = before
        && let Ok([new, old]) = shelves.get_disjoint_mut([level as usize, left as usize])
    {
        let change = (new.crowd + beside_crowd) - (old.crowd + beside_old_crowd);
        // The smaller crowd moves further, so that the pace of all players together stays 1.
        let (new_size, old_size) = (f64::from(new.wins), f64::from(old.wins));
        let step = CROWD_STEP * change.clamp(-1.0, 1.0) / (new_size + old_size);
        new.crowd -= step * old_size;
        old.crowd += step * new_size;
    }
    // Paces lag behind players who improve, which would make puzzles seem ever easier and newcomers
    // ever slower. So the early wins' mean pace is held at 1.
    for shelf in shelves.iter_mut().filter(|shelf| shelf.wins > 0) {
        shelf.crowd -= CENTRING_STEP * (player.value + surprise).clamp(-1.0, 1.0);
    }
}
