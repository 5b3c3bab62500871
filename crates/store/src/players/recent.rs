//! The games that this process has lately committed, so that the next move need not read its own.

use std::collections::HashMap;

use super::game_row::GameRow;
use super::{GameId, StoredGame};
use crate::Store;

const MAX_BYTES: usize = 16 << 20;

/// When it is full it starts again.
#[derive(Default)]
pub(crate) struct RecentGames {
    by_id: HashMap<GameId, Box<GameRow>>,
    bytes: usize,
}

impl RecentGames {
    fn take(&mut self, id: GameId) -> Option<Box<GameRow>> {
        self.by_id.remove(&id).inspect(|row| self.bytes -= bytes(row))
    }
}

const fn bytes(row: &GameRow) -> usize {
    size_of::<GameRow>() + row.snapshot.len() + row.log.len()
}

impl Store {
    /// A game from memory, if this process committed this version of it. It may since have changed,
    /// or be another player's, so nothing of it may be told until a change to it has committed.
    pub async fn recent_game(&self, id: GameId, version: u32) -> Option<StoredGame> {
        let row = self.recent.lock().take(id).filter(|row| row.version == version)?;
        self.restore_game(*row).await.ok()
    }

    pub(super) fn keep_recent_game(&self, row: GameRow) {
        let mut recent = self.recent.lock();
        recent.take(row.id);
        let old = (recent.bytes > MAX_BYTES).then(|| std::mem::take(&mut *recent));
        recent.bytes += bytes(&row);
        recent.by_id.insert(row.id, Box::new(row));
        // The lock is released before the old ones are freed.
        drop((recent, old));
    }
}
