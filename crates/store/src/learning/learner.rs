//! The part of the tally that learns. It follows the feed, and commits its place there with what it
//! has learnt, so each result counts once, those from before an upgrade included.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures_util::future::{try_join, try_join_all, try_join3};
use ninefold_core::{GameState, Level, PuzzleId, Variant};

use super::puzzle_stats::StatsRow;
use crate::sql::{Row, Statement, sql, step};
use crate::time_model::{self, Pace, ShelfPart, Shelves, millionths};
use crate::{Error, GameResult, PlayerId, PoolPuzzle, ResultCursor, ShelfId, Store};

/// Keeps a step short enough not to hold moves up.
const MAX_RESULTS: u32 = 200;

/// A win of one of the pool's puzzles.
type Win<'a> = (&'a GameResult, PoolPuzzle);

impl Store {
    /// Counts some new games and learns from some new results, unless some process has done so within
    /// this time. Tells whether more may be waiting.
    pub async fn learn_if_due(&self, pause: Duration) -> Result<bool, Error> {
        let select =
            sql!("SELECT learnt_until, learnt_at, now * 1000 FROM feed_head, ninefold_clock");
        let decode = |row: &mut Row<'_>| {
            let cursor = row.text()?.parse::<ResultCursor>();
            let cursor = cursor.map_err(|()| Error::damaged("the feed's head cannot be read"))?;
            Ok((cursor, row.int::<i64>()?, row.int::<i64>()?))
        };
        let (cursor, last_time, now) = self.database.read_one(select, decode).await?;
        if Duration::from_micros(now.abs_diff(last_time)) < pause {
            return Ok(false);
        }
        let (results, starts) =
            try_join(self.feed_page(&cursor, MAX_RESULTS), self.next_starts()).await?;
        if results.is_empty() && starts.statements.is_empty() {
            return Ok(false);
        }
        let learnt_at = now.max(last_time + 1);
        let advance = sql!(
            "UPDATE feed_head SET learnt_until = ?1, learnt_at = ?2 WHERE learnt_at = ?3",
            results.last().map_or(cursor, GameResult::cursor).to_string(),
            learnt_at,
            last_time
        );
        let mut statements = vec![advance.or_conflict()];
        statements.extend(starts.statements);
        statements.extend(self.learning_updates(&results, learnt_at).await?);
        match self.database.write_unmeasured(statements).await {
            // Another process has got there first, or one of the players was merged or deleted.
            Err(Error::Conflict) => Ok(false),
            written => written.map(|_| starts.has_more || results.len() == MAX_RESULTS as usize),
        }
    }

    /// The statements that store what these results teach.
    async fn learning_updates(
        &self,
        results: &[GameResult],
        now: i64,
    ) -> Result<Vec<Statement>, Error> {
        let mut wins = Vec::new();
        for result in results.iter().filter(|it| it.state == GameState::Won && !it.is_own_puzzle) {
            wins.extend(self.find(result.puzzle).await?.map(|entry| (result, entry)));
        }
        if wins.is_empty() {
            return Ok(Vec::new());
        }
        let (mut stats, mut paces, stored) =
            try_join3(self.stats_of(&wins), self.paces_of(&wins), self.shelf_parts()).await?;
        // The rows were found through the feed, so one is missed if its win has just been deleted.
        let without_row = wins.iter().filter(|(_, entry)| !stats.contains_key(&entry.id));
        let mut statements = Vec::from_iter(without_row.map(|(win, _)| win.require_in_feed()));
        let part = |variant, level| stored.get(&ShelfId { variant, level }).copied();
        let mut shelves = BTreeMap::<Variant, Shelves>::new();
        for (result, entry) in &wins {
            let (ShelfId { variant, level }, own) =
                (entry.shelf(), stats.entry(entry.id).or_default());
            own.won = own.won.saturating_add(1);
            let changing = paces.get_mut(&(&result.player, variant));
            let Some(ChangingPace { pace, .. }) = changing.filter(|_| result.is_ranked) else {
                continue;
            };
            let shelves = shelves.entry(variant).or_insert_with(|| {
                std::array::from_fn(|index| part(variant, Level::ALL[index]).unwrap_or_default())
            });
            let time = (result.play_time.as_secs_f64().max(1.0) / entry.graded_seconds()).ln();
            time_model::learn(shelves, level, &mut own.part, pace, time);
            own.times.add(result.play_time);
        }

        statements.extend(stats.iter().map(|(&id, own)| own.update(id, now)));
        for (&(player, variant), changing) in &paces {
            statements.push(changing.win.require_in_feed());
            statements.push(changing.pace.update(player, variant, changing.stored_wins));
        }
        for (&variant, parts) in &shelves {
            let all = Level::ALL.iter().zip(parts);
            let changed =
                all.filter(|&(&level, &new)| new != part(variant, level).unwrap_or_default());
            statements.extend(changed.map(|(&level, new)| new.update(ShelfId { variant, level })));
        }
        Ok(statements)
    }

    async fn stats_of(&self, wins: &[Win<'_>]) -> Result<HashMap<PuzzleId, StatsRow>, Error> {
        let positions = || wins.iter().map(|(result, _)| result.position());
        let select = sql!(
            "SELECT puzzle, started, won, times, log_time, weight FROM puzzle_stats
             WHERE puzzle IN (SELECT puzzle FROM feed WHERE position >= ?1 AND position <= ?2)",
            positions().min(),
            positions().max()
        );
        let mut rows = self.database.read(select, StatsRow::decode_with_id).await?;
        rows.retain(|(id, _)| wins.iter().any(|(_, entry)| entry.id == *id));
        Ok(rows.into_iter().collect())
    }

    async fn paces_of<'a>(
        &self,
        wins: &[Win<'a>],
    ) -> Result<BTreeMap<(&'a PlayerId, Variant), ChangingPace<'a>>, Error> {
        let ranked = wins.iter().filter(|(result, _)| result.is_ranked);
        let each = ranked.map(|&(win, ref entry)| ((&win.player, entry.shelf().variant), win));
        let mut reads = Vec::new();
        for ((player, variant), win) in BTreeMap::from_iter(each) {
            reads.push(async move {
                let steps = vec![step!(PACE, player, variant.name())];
                let mut found = self.database.look_up(player.as_str(), steps).await?;
                let pace = found.next(Pace::decode)?.unwrap_or_default();
                Ok::<_, Error>((
                    (player, variant),
                    ChangingPace { pace, stored_wins: pace.wins, win },
                ))
            });
        }
        Ok(try_join_all(reads).await?.into_iter().collect())
    }
}

/// A pace that is being changed, and what proves that its player was not merged or deleted meanwhile.
struct ChangingPace<'a> {
    pace: Pace,
    stored_wins: u32,
    win: &'a GameResult,
}

impl ShelfPart {
    fn update(&self, shelf: ShelfId) -> Statement {
        sql!(
            "INSERT INTO shelf_stats (level, log_time, weight, log_crowd, wins) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (level) DO UPDATE SET log_time = ?2, weight = ?3, log_crowd = ?4, wins = ?5",
            shelf.to_string(),
            millionths(self.time.value),
            millionths(self.time.weight),
            millionths(self.crowd),
            self.wins
        )
    }
}
