//! What play teaches about puzzles and players.

mod learner;
mod puzzle_stats;
mod report;
mod starts;
mod win_times;

pub use self::puzzle_stats::PuzzleStats;
pub use self::win_times::WinTimes;
