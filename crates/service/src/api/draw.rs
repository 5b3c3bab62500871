//! Drawing puzzles from the shelves.

use futures_util::future::try_join_all;
use ninefold_core::{Technique, Variant};
use ninefold_store::{
    Changes, Draw, PlayerId, PoolCache, PoolPuzzle, Seen, ShelfId, Store, Variants,
};

use crate::error::{Error, Reason, Result};

/// At least one puzzle, with nothing stored.
pub(super) fn anonymous(store: &Store, draw: &Draw) -> Result<Vec<PoolPuzzle>> {
    pick(&store.pool(), draw, &mut [], false)
}

/// At least one puzzle that neither the player nor any of the others has seen, and for each of them
/// the changes that mark it seen. The player's come first.
pub(super) async fn named<'a>(
    store: &Store,
    draw: &Draw,
    (player, seen): (&'a PlayerId, Seen),
    others: &'a [PlayerId],
) -> Result<(Vec<PoolPuzzle>, Vec<Changes<'a>>)> {
    let theirs =
        try_join_all(others.iter().map(|other| store.seen(other, &draw.shelves, None))).await?;
    let mut all: Vec<Seen> =
        [seen].into_iter().chain(theirs.into_iter().map(|(seen, _)| seen)).collect();
    let may_grow = draw.filter.seconds.is_none() && !draw.allow_repeats;
    let entries = pick(&store.pool(), draw, &mut all, may_grow);
    // Also if nothing matches: the stocker must hear of it, or the retry would fail too.
    for &shelf in draw.shelves.iter().filter(|_| may_grow) {
        keep_ahead(store, &all, shelf, draw.filter.technique).await?;
    }
    let changes =
        [player].into_iter().chain(others).zip(&all).map(|(one, seen)| store.save_seen(one, seen));
    Ok((entries?, changes.collect::<Result<_, _>>()?))
}

fn pick(
    pool: &PoolCache,
    draw: &Draw,
    players: &mut [Seen],
    may_grow: bool,
) -> Result<Vec<PoolPuzzle>> {
    let entries = draw.pick(pool, players, &mut rand::rng());
    let emptiest = draw
        .shelves
        .iter()
        .filter(|_| entries.is_empty())
        .min_by_key(|&&shelf| pool.shelf(shelf).available(None));
    emptiest.map_or(Ok(entries), |&shelf| Err(nothing_matches(pool, draw, shelf, may_grow)))
}

/// Tells "not yet" from "never".
fn nothing_matches(pool: &PoolCache, draw: &Draw, shelf: ShelfId, may_grow: bool) -> Error {
    let plan = pool.plan().unwrap_or_default();
    if let Err(error) = require_stocked(pool, shelf.variant) {
        return error;
    }
    let stock = pool.shelf(shelf).available(None);
    let is_lesson = plan.per_technique > 0
        && shelf.is_classic()
        && draw.filter.technique.is_some_and(|technique| technique.level() == shelf.level);
    let (reason, cause) = if stock == 0 {
        (Reason::PoolEmpty, "the shelf is empty until a stocker fills it")
    } else if draw.filter.seconds.is_some() {
        (Reason::PoolExhausted, "shelves do not grow for a time filter")
    } else if plan.room(pool, shelf, draw.filter.technique) == 0 {
        (Reason::PoolExhausted, "the shelf is at its cap")
    } else if may_grow || is_lesson || stock < plan.target_of(shelf.variant) {
        (Reason::PoolEmpty, "the stocker has yet to add one")
    } else {
        (Reason::PoolExhausted, "shelves grow only for a named player who allows no repeats")
    };
    let kind = if draw.shelves.len() == 1 { shelf.to_string() } else { shelf.variant.to_string() };
    Error::new(reason, format!("no {kind} puzzle is available for this request: {cause}"))
}

/// Until a stocker has run, what it will stock is not known.
pub(super) fn require_stocked(pool: &PoolCache, variant: Variant) -> Result<()> {
    let (reason, flag) = match pool.plan() {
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

/// Asks the stocker for more, if the players are running out.
pub(super) async fn keep_ahead(
    store: &Store,
    players: &[Seen],
    shelf: ShelfId,
    technique: Option<Technique>,
) -> Result<()> {
    let demands = store.pool().demands(players, shelf, technique);
    for demand in demands {
        store.raise(demand).await?;
    }
    Ok(())
}
