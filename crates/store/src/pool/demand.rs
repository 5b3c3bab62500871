//! What servers tell stockers through the database.

use ninefold_core::{Level, Technique};

use super::Plan;
use crate::sql::{Statement, sql};
use crate::{Error, Store};

/// The stock that keeps a shelf ahead of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Demand {
    /// The shelf.
    pub level: Level,
    /// The technique that the puzzles must use.
    pub technique: Option<Technique>,
    /// How many such puzzles there should be.
    pub wanted: u32,
}

impl Demand {
    /// For a player who has seen this many. The lead grows with the player's appetite.
    pub(crate) fn ahead_of(
        seen: u32,
        level: Level,
        technique: Option<Technique>,
        plan: Plan,
    ) -> Self {
        let lead = match technique {
            None => (plan.target / 2).clamp(1, 500).max((seen / 2).min(2_000)),
            Some(_) => (seen / 10).max(10),
        };
        Self { level, technique, wanted: seen + lead }
    }

    pub(crate) fn raise(self) -> Statement {
        sql!(
            "INSERT INTO demand (level, technique, wanted) VALUES (?1, ?2, ?3)
             ON CONFLICT (level, technique) DO UPDATE SET wanted = ?3 WHERE demand.wanted < ?3",
            self.level.name(),
            self.technique.map_or("", Technique::name),
            self.wanted
        )
    }
}

impl Store {
    /// Drops a demand, unless it has been raised meanwhile.
    pub async fn withdraw(&self, demand: Demand) -> Result<(), Error> {
        let delete = sql!(
            "DELETE FROM demand WHERE level = ?1 AND technique = ?2 AND wanted = ?3",
            demand.level.name(),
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
                let (level, technique) = (row.parse()?, row.optional(|row| row.parse())?);
                Ok(Demand { level, technique, wanted: row.int()? })
            })
            .await
    }
}
