//! Every statement of a move, a draw, a new game or an adjustment. Each names its player, or is about the pool,
//! which every node of a cluster has. So one node can run all of a call.

use super::keyed::{Action, Keyed};

/// Each has its key in parentheses, then its columns, and in brackets those that a swap compares.
macro_rules! statements {
    ($all:ident: $($(#[$doc:meta])* $name:ident = $action:ident $table:ident ($($key:ident),*) $($column:ident),* $([$($expected:ident),*])?;)*) => {
        $($(#[$doc])* pub(crate) static $name: Keyed = Keyed::new(
            Action::$action,
            stringify!($table),
            &[$(stringify!($key)),*],
            &[$(stringify!($column)),*],
            &[$($(stringify!($expected)),*)?],
        );)*
        pub(super) static $all: &[&Keyed] = &[$(&$name),*];
    };
}

statements! {
    READS:
    GAME = Select games (player, id)
        id, updated_at, microsecond, puzzle, version, created_at, ended_at, kind, attempt,
        last_result, expected_time, own_puzzle, state, snapshot, log;
    REQUEST = Select requests (player, id) id, method, fingerprint, game, created_at, reply;
    PLAYER = Select players (player) version, deleting;
    SEEN = Select seen (player, level) positions;
    PROGRESS = Select progress (player, puzzle)
        puzzle, attempts, game, daily, won, solution_seen, daily_win;
    TOTALS = Select totals (player, level)
        level, played, won, flawless, best_time, ranked, ranked_time;
    PACE = Select paces (player, variant) log_pace, weight, wins, latest_level, latest_log_pace;
    ADJUSTMENTS = Select adjustments (player) list;
    POOL_REVISION = Select pool (id) revision, stamp;
}

statements! {
    WRITES:
    /// After lost writes a game can reach the same version again, but not at the same time.
    GAME_MOVED = Swap games (player, id)
        version, updated_at, microsecond, snapshot, log [version, updated_at];
    NEW_REQUEST = Insert requests (player, id) method, fingerprint, game, created_at, reply;
    /// Apart from `GAME_MOVED`, because SQLite rewrites an index whenever one of its columns is set.
    GAME_CHANGED_STATE = Swap games (player, id)
        version, updated_at, microsecond, snapshot, log, state, ended_at, last_result
        [version, updated_at];
    /// Holds the row, for a call that changed nothing and has a request id to record.
    GAME_UNCHANGED = Swap games (player, id) updated_at [version];
    NEW_RESULT = Insert results (player, position, game, number)
        replaces, puzzle, level, own, day, attempt, state, play_time, by_device, mistakes, hints,
        reveals, lives_granted, hints_granted, ended_at, finished_at, paused_time, options,
        first_win, solution_seen, ranked, in_streak;
    PENDING_RESULT = Insert pending_results (player, position, game, number);
    KNOWN_REVISION = Require revisions (number) stamp;
    NEW_PLAYER = InsertIfAbsent players (player) version;
    PLAYER_CHANGED = Swap players (player) version [version];
    SEEN_MORE = Upsert seen (player, level) count, positions;
    NEW_GAME = Insert games (player, id)
        puzzle, state, version, created_at, updated_at, microsecond, kind, attempt, last_result,
        expected_time, own_puzzle, snapshot, log;
    PENDING_START = Insert pending_starts (player, position, game) puzzle;
    /// After `NEW_GAME`, because a copy of a game has pages from the start.
    PAGE = Upsert game_pages (player, game, kind, number) bytes;
    NEW_PROGRESS = Insert progress (player, puzzle) attempts, game, daily;
    PROGRESS_CHANGED = Swap progress (player, puzzle)
        attempts, game, daily, won, solution_seen, daily_win;
    TOTALS_CHANGED = Upsert totals (player, level)
        played, won, flawless, best_time, ranked, ranked_time;
    ADJUSTED = Upsert adjustments (player) list;
    RESULT_VOIDED = Swap results (player, position, game, number) voided;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_statement_names_its_player_or_only_reads_the_pool() {
        for keyed in READS.iter().chain(WRITES) {
            let reads_pool = ["pool", "revisions"].contains(&keyed.table)
                && matches!(keyed.action, Action::Select | Action::Require);
            assert!(reads_pool || keyed.names_player(), "{}", keyed.text());
        }
    }
}
