use std::io::Write;

use ninefold_core::Level;
use ninefold_core::variants::Variant;
use ninefold_store::{Catalogue, ShelfId, Variants};
use serde_json::json;

use crate::arguments::Wanted;
use crate::output::{graded, note, stdout};

pub(super) fn status(catalogue: &Catalogue, variant: Variant) -> anyhow::Result<()> {
    let mut output = stdout();
    writeln!(output, "level     available  retired  dailies  last daily")?;
    for id in ShelfId::of(variant) {
        let (level, shelf) = (id.level, catalogue.shelf(id));
        let (available, retired) = (shelf.available(None), shelf.retired());
        let dailies = catalogue.daily_dates(id).count();
        let last = catalogue.daily_dates(id).next_back();
        let last = last.map_or_else(|| "-".to_owned(), |date| date.to_string());
        writeln!(output, "{level:8}  {available:9}  {retired:7}  {dailies:7}  {last}")?;
    }
    if let Some(plan) = catalogue.plan() {
        writeln!(output, "\ntarget {}, cap {}", plan.target_of(variant), plan.cap_of(variant))?;
        if plan.variants != Variants::default() || variant != Variant::Classic {
            writeln!(output, "stocked: {}", plan.variants)?;
        }
    }
    Ok(output.flush()?)
}

pub(super) fn status_as_json(catalogue: &Catalogue, variant: Variant) -> anyhow::Result<()> {
    let shelf = |id: ShelfId| {
        json!({
            "level": id.level.name(),
            "available": catalogue.shelf(id).available(None),
            "retired": catalogue.shelf(id).retired(),
            "dailies": catalogue.daily_dates(id).count(),
            "last_daily": catalogue.daily_dates(id).next_back().map(|date| date.to_string()),
        })
    };
    let (plan, mut output) = (catalogue.plan(), stdout());
    let status = json!({
        "variant": variant.name(),
        "shelves": ShelfId::of(variant).map(shelf).collect::<Vec<_>>(),
        "target": plan.map(|plan| plan.target_of(variant)),
        "cap": plan.map(|plan| plan.cap_of(variant)),
        "stocked_variants": plan.map(|plan| plan.variants.iter().map(Variant::name).collect::<Vec<_>>()),
    });
    writeln!(output, "{status}")?;
    Ok(output.flush()?)
}

pub(super) fn export(
    catalogue: &Catalogue,
    only: Option<Level>,
    count: Option<usize>,
    wanted: &Wanted,
) -> anyhow::Result<()> {
    only.map_or(Ok(()), |level| wanted.variant.check_level(level))?;
    let mut writer = wanted.writer()?;
    for shelf in
        ShelfId::of(wanted.variant).filter(|shelf| only.is_none_or(|only| only == shelf.level))
    {
        let stock = catalogue.shelf(shelf).available(None);
        if count.is_some_and(|count| count > stock as usize) || stock == 0 {
            note(format_args!("the pool has only {stock} {shelf} puzzles"));
        }
        let available = catalogue.from(shelf, 0).filter(|entry| !entry.retired);
        for entry in available.take(count.unwrap_or(usize::MAX)) {
            writer.write_variant(&graded(&entry.puzzle()?, entry.grade))?;
        }
    }
    Ok(writer.flush()?)
}
