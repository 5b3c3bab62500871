//! Drawing puzzles from a shelf.

use ninefold_core::Technique;
use ninefold_core::variants::Variant;
use ninefold_store::{Catalogue, Changes, Entry, Filter, PlayerId, Seen, ShelfId, Store, Variants};

use crate::error::{Error, Reason, Result};

/// What to draw.
pub(super) struct Draw {
    pub(super) shelf: ShelfId,
    pub(super) filter: Filter,
    pub(super) count: usize,
    pub(super) allow_repeats: bool,
}

impl Draw {
    /// At least one puzzle, with nothing stored.
    pub(super) fn anonymous(&self, store: &Store) -> Result<Vec<Entry>> {
        let catalogue = store.catalogue();
        let drawn = catalogue.shelf(self.shelf).draw(&self.filter, self.count, &mut rand::rng());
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
        Ok(drawn.iter().filter_map(|&position| catalogue.at(self.shelf, position)).collect())
    }

    /// Tells "not yet" from "never".
    fn nothing_matches(&self, catalogue: &Catalogue, may_grow: bool) -> Error {
        let (shelf, plan) = (self.shelf, catalogue.plan().unwrap_or_default());
        if let Err(error) = require_stocked(catalogue, shelf.variant) {
            return error;
        }
        let stock = catalogue.shelf(shelf).available(None);
        let is_lesson = plan.per_technique > 0
            && shelf.is_classic()
            && self.filter.technique.is_some_and(|technique| technique.level() == shelf.level);
        let (reason, cause) = if stock == 0 {
            (Reason::PoolEmpty, "the shelf is empty until a stocker fills it")
        } else if self.filter.seconds.is_some() {
            (Reason::PoolExhausted, "shelves do not grow for a time filter")
        } else if plan.room(catalogue, shelf, self.filter.technique) == 0 {
            (Reason::PoolExhausted, "the shelf is at its cap")
        } else if may_grow || is_lesson || stock < plan.target_of(shelf.variant) {
            (Reason::PoolEmpty, "the stocker has yet to add one")
        } else {
            (Reason::PoolExhausted, "shelves grow only for a named player who allows no repeats")
        };
        Error::new(reason, format!("no {shelf} puzzle is available for this request: {cause}"))
    }
}

/// Until a stocker has run, what it will stock is not known.
pub(super) fn require_stocked(catalogue: &Catalogue, variant: Variant) -> Result<()> {
    let (reason, flag) = match catalogue.plan() {
        Some(plan) if !plan.variants.contains(variant) => {
            (Reason::VariantNotStocked, plan.variants.with(variant))
        }
        None if variant != Variant::Classic => {
            (Reason::PoolEmpty, Variants::default().with(variant))
        }
        _ => return Ok(()),
    };
    let cause = format!(
        "{variant} is not stocked: start the daemon, or the server that stocks the pool, with --variants {flag}"
    );
    Err(Error::new(reason, cause))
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
