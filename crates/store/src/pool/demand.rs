//! What servers tell stockers through the database.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ninefold_core::Technique;

use super::ShelfId;
use crate::sql::sql;
use crate::{Error, Store};

/// How long a process relies on a demand that it has raised.
const FRESH: Duration = Duration::from_millis(200);

/// What this process last asked for, and when.
pub(crate) type RecentDemands = HashMap<(ShelfId, Option<Technique>), (u32, Instant)>;

/// The stock that keeps a shelf ahead of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Demand {
    /// The shelf.
    pub shelf: ShelfId,
    /// The technique that the puzzles must use.
    pub technique: Option<Technique>,
    /// How many such puzzles there should be.
    pub wanted: u32,
}

impl Store {
    /// Tells the stockers, unless they have been asked for as much already.
    pub async fn raise(&self, demand: Demand) -> Result<(), Error> {
        // Players near the end of a shelf all ask at once, and their writes would queue on one row.
        let (now, key) = (Instant::now(), (demand.shelf, demand.technique));
        let is_told = |&(wanted, at): &(u32, Instant)| wanted >= demand.wanted && now < at + FRESH;
        if self.raised.lock().get(&key).is_some_and(is_told) {
            return Ok(());
        }
        self.raised.lock().insert(key, (demand.wanted, now));
        let upsert = sql!(
            "INSERT INTO demand (level, technique, wanted) VALUES (?1, ?2, ?3)
             ON CONFLICT (level, technique) DO UPDATE SET wanted = ?3 WHERE demand.wanted < ?3",
            demand.shelf.to_string(),
            demand.technique.map_or("", Technique::name),
            demand.wanted
        );
        self.database.write_unmeasured(vec![upsert]).await.map(drop)
    }

    /// Drops a demand, unless it has been raised meanwhile.
    pub async fn withdraw(&self, demand: Demand) -> Result<(), Error> {
        let delete = sql!(
            "DELETE FROM demand WHERE level = ?1 AND technique = ?2 AND wanted = ?3",
            demand.shelf.to_string(),
            demand.technique.map_or("", Technique::name),
            demand.wanted
        );
        self.database.write_unmeasured(vec![delete]).await.map(drop)
    }

    /// The most that players have needed.
    pub async fn demand(&self) -> Result<Vec<Demand>, Error> {
        let select = sql!("SELECT level, nullif(technique, ''), wanted FROM demand");
        self.database
            .read(select, |row| {
                let (shelf, technique) = (row.parse()?, row.optional(|row| row.parse())?);
                Ok(Demand { shelf, technique, wanted: row.int()? })
            })
            .await
    }
}
