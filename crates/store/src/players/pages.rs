//! Fetching the pages of a game's history, for the calls that reach them.

use std::ops::Range;

use ninefold_core::variants::{Move, TimedMove};

use super::history::{Kind, Page};
use super::{GameId, LogEntry, StoredGame, log};
use crate::sql::{Action, Change, Shape, change, sql};
use crate::{Error, Store};

static PAGE: Shape =
    Shape::new("game_pages", &["game", "kind", "number", "bytes"], Action::Upsert { key: 3 });

impl Page {
    pub(super) fn into_change(self, game: GameId) -> Change {
        change!(PAGE, game, self.kind.name(), self.number, self.bytes)
    }
}

impl Store {
    /// Gives a game as much of its history as these moves can reach.
    pub async fn prepare_moves(
        &self,
        stored: &mut StoredGame,
        moves: &[TimedMove],
    ) -> Result<(), Error> {
        if moves.iter().any(|one| one.action == Move::TakeHint) {
            self.prepare_hint(stored).await?;
        }
        let (history, sheet) = (&mut stored.history, &mut stored.game.snapshot_mut().sheet);
        let packing = history.packing;
        for (kind, step, stack, edits) in [
            (Kind::Undo, Move::Undo, &mut history.undo, &mut sheet.undo),
            (Kind::Redo, Move::Redo, &mut history.redo, &mut sheet.redo),
        ] {
            // One more than can be taken, so that the game knows whether any is left.
            let depth = 1 + moves.iter().filter(|one| one.action == step).count();
            // Each page has an edit at least.
            let lacking = stack.lend(packing, edits, depth)? as u32;
            let numbers = stack.pages.saturating_sub(lacking)..stack.pages;
            for page in self.pages(stored.id, kind, numbers).await?.into_iter().rev() {
                stack.reopen(page);
                if stack.lend(packing, edits, depth)? == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tells a game where it has taken hints, which it must know to take another.
    pub async fn prepare_hint(&self, stored: &mut StoredGame) -> Result<(), Error> {
        let paged = self.pages(stored.id, Kind::Hints, 0..stored.history.hints.pages).await?;
        stored.history.lend_hints(stored.game.snapshot_mut(), &paged.concat());
        Ok(())
    }

    /// What has changed a game, oldest first.
    pub async fn log(&self, stored: &StoredGame) -> Result<Vec<LogEntry>, Error> {
        let mut parts = self.pages(stored.id, Kind::Log, 0..stored.history.log.pages).await?;
        parts.push(stored.history.log.top.clone());
        log::decode(stored.history.packing, &parts.concat(), stored.created_at)
    }

    /// A page may have been overwritten since its game was read. The game's version has then
    /// changed too, so nothing that rests on the page can be committed.
    async fn pages(
        &self,
        game: GameId,
        kind: Kind,
        numbers: Range<u32>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        if numbers.is_empty() {
            return Ok(Vec::new());
        }
        let select = sql!(
            "SELECT bytes FROM game_pages
             WHERE game = ?1 AND kind = ?2 AND number >= ?3 AND number < ?4 ORDER BY number",
            game,
            kind.name(),
            numbers.start,
            numbers.end
        );
        let pages = self.database.read(select, |row| Ok(row.blob()?.to_vec())).await?;
        if pages.len() == numbers.len() {
            return Ok(pages);
        }
        // Pages go only with their game.
        let select = sql!("SELECT version FROM games WHERE id = ?1", game);
        let is_deleted = self.database.read(select, |_| Ok(())).await?.is_empty();
        Err(if is_deleted { Error::Conflict } else { Error::damaged("a game has lost a page") })
    }
}
