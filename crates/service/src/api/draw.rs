//! Drawing puzzles from a shelf.

use ninefold_core::{Level, Technique};
use ninefold_store::{Catalogue, Changes, Entry, Filter, PlayerId, Seen, Store};

use crate::error::{Error, Reason, Result};

/// What to draw.
pub(super) struct Draw {
    pub(super) level: Level,
    pub(super) filter: Filter,
    pub(super) count: usize,
    pub(super) allow_repeats: bool,
}

impl Draw {
    /// At least one puzzle, with nothing stored.
    pub(super) fn anonymous(&self, store: &Store) -> Result<Vec<Entry>> {
        let catalogue = store.catalogue();
        let drawn = catalogue.shelf(self.level).draw(&self.filter, self.count, &mut rand::rng());
        self.entries(&catalogue, &drawn, false)
    }

    /// At least one puzzle, and the changes that mark the puzzles seen.
    pub(super) async fn named<'a>(
        &self,
        store: &Store,
        player: &'a PlayerId,
        mut seen: Seen,
    ) -> Result<(Vec<Entry>, Changes<'a>)> {
        let may_grow = self.filter.seconds.is_none() && !self.allow_repeats;
        let entries = {
            let (catalogue, rng) = (store.catalogue(), &mut rand::rng());
            let drawn = seen.draw(&catalogue, &self.filter, self.count, self.allow_repeats, rng);
            self.entries(&catalogue, &drawn, may_grow)
        };
        // Also if nothing matches: the stocker must hear of it, or the retry would fail too.
        if may_grow {
            keep_ahead(store, &seen, self.filter.technique).await?;
        }
        Ok((entries?, store.save_seen(player, &seen)?))
    }

    fn entries(&self, catalogue: &Catalogue, drawn: &[u32], may_grow: bool) -> Result<Vec<Entry>> {
        if drawn.is_empty() {
            return Err(self.nothing_matches(catalogue, may_grow));
        }
        Ok(drawn.iter().filter_map(|&position| catalogue.at(self.level, position)).collect())
    }

    /// Tells "not yet" from "never".
    fn nothing_matches(&self, catalogue: &Catalogue, may_grow: bool) -> Error {
        let (level, plan) = (self.level, catalogue.plan().unwrap_or_default());
        let stock = catalogue.shelf(level).available(None);
        let is_lesson = plan.per_technique > 0
            && self.filter.technique.is_some_and(|technique| technique.level() == level);
        let (reason, cause) = if stock == 0 {
            (Reason::PoolEmpty, "the shelf is empty until a stocker fills it")
        } else if self.filter.seconds.is_some() {
            (Reason::PoolExhausted, "shelves do not grow for a time filter")
        } else if plan.room(catalogue.shelf(level), self.filter.technique) == 0 {
            (Reason::PoolExhausted, "the shelf is at its cap")
        } else if may_grow || is_lesson || stock < plan.target {
            (Reason::PoolEmpty, "the stocker has yet to add one")
        } else {
            (Reason::PoolExhausted, "shelves grow only for a named player who allows no repeats")
        };
        Error::new(reason, format!("no {level} puzzle is available for this request: {cause}"))
    }
}

/// Asks the stocker for more, if the player is running out.
pub(super) async fn keep_ahead(
    store: &Store,
    seen: &Seen,
    technique: Option<Technique>,
) -> Result<()> {
    let demands = seen.demands(technique, &store.catalogue());
    for demand in demands {
        store.raise(demand).await?;
    }
    Ok(())
}
