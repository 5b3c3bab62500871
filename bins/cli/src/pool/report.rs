use std::io::Write;

use anyhow::ensure;
use jiff::Timestamp;
use ninefold_core::{Level, Variant};
use ninefold_store::{Expiring, PoolCache, ShelfId, Variants};
use serde_json::json;

use crate::arguments::Wanted;
use crate::output::{graded, note, stdout};

pub(super) fn status(pool: &PoolCache, variant: Variant) -> anyhow::Result<()> {
    let mut output = stdout();
    writeln!(output, "level     available  retired  dailies  last daily")?;
    for id in ShelfId::of(variant) {
        let (level, shelf) = (id.level, pool.shelf(id));
        let (available, retired) = (shelf.available(None), shelf.retired());
        let dailies = pool.dailies(id).count();
        let last = last_daily(pool, id).unwrap_or_else(|| "-".to_owned());
        writeln!(output, "{level:8}  {available:9}  {retired:7}  {dailies:7}  {last}")?;
    }
    if let Some(plan) = pool.plan() {
        writeln!(output, "\ntarget {}, cap {}", plan.target_of(variant), plan.cap_of(variant))?;
        if plan.variants != Variants::default() || variant != Variant::Classic {
            writeln!(output, "stocked: {}", plan.variants)?;
        }
    }
    for (flag, period) in pool.settings().flags().filter(|one| one.0.starts_with("--keep")) {
        writeln!(output, "{flag} {period}")?;
    }
    Ok(output.flush()?)
}

fn last_daily(pool: &PoolCache, shelf: ShelfId) -> Option<String> {
    pool.dailies(shelf).last_before_gap(Timestamp::now()).map(|date| date.to_string())
}

pub(super) fn status_as_json(pool: &PoolCache, variant: Variant) -> anyhow::Result<()> {
    let shelf = |id: ShelfId| {
        json!({
            "level": id.level.name(),
            "available": pool.shelf(id).available(None),
            "retired": pool.shelf(id).retired(),
            "dailies": pool.dailies(id).count(),
            "last_daily": last_daily(pool, id),
        })
    };
    let (plan, mut output) = (pool.plan(), stdout());
    let seconds = |kind| pool.settings().period_or_default(kind).as_secs();
    let status = json!({
        "variant": variant.name(),
        "shelves": ShelfId::of(variant).map(shelf).collect::<Vec<_>>(),
        "target": plan.map(|plan| plan.target_of(variant)),
        "cap": plan.map(|plan| plan.cap_of(variant)),
        "stocked_variants": plan.map(|plan| plan.variants.iter().map(Variant::name).collect::<Vec<_>>()),
        "keep_seconds": {
            "finished_games": seconds(Expiring::FinishedGames),
            "abandoned_games": seconds(Expiring::AbandonedGames),
            "request_ids": seconds(Expiring::RequestIds),
        },
    });
    writeln!(output, "{status}")?;
    Ok(output.flush()?)
}

pub(super) fn export(
    pool: &PoolCache,
    only: Option<Level>,
    count: Option<usize>,
    wanted: &Wanted,
) -> anyhow::Result<()> {
    only.map_or(Ok(()), |level| wanted.variant.check_level(level))?;
    let (mut writer, mut written, mut asked) = (wanted.writer()?, 0, 0_usize);
    for shelf in
        ShelfId::of(wanted.variant).filter(|shelf| only.is_none_or(|only| only == shelf.level))
    {
        let stock = pool.shelf(shelf).available(None);
        if count.is_some_and(|count| count > stock as usize) || stock == 0 {
            note(format_args!("the pool has only {stock} {shelf} puzzles"));
        }
        let available = pool.from(shelf, 0).filter(|entry| !entry.retired);
        for entry in available.take(count.unwrap_or(usize::MAX)) {
            writer.write(&graded(&entry.puzzle()?, entry.grade))?;
            written += 1;
        }
        asked = asked.saturating_add(count.unwrap_or(0));
    }
    writer.flush()?;
    ensure!(written >= asked, "wrote {written} of the {asked} puzzles that were asked for");
    ensure!(written > 0 || count.is_some(), "there was nothing to export");
    Ok(())
}
