use std::io::Write;

use ninefold_core::Level;
use ninefold_formats::{Fields, Format, Writer};
use ninefold_store::Catalogue;

use crate::output::{graded, note, stdout};

pub(super) fn status(catalogue: &Catalogue) -> anyhow::Result<()> {
    let mut output = stdout();
    writeln!(output, "level     available  retired  dailies  last daily")?;
    for &level in Level::ALL {
        let shelf = catalogue.shelf(level);
        let (available, retired) = (shelf.available(None), shelf.retired());
        let dailies = catalogue.daily_dates(level).count();
        let last = catalogue.daily_dates(level).next_back();
        let last = last.map_or_else(|| "-".to_owned(), |date| date.to_string());
        writeln!(output, "{level:8}  {available:9}  {retired:7}  {dailies:7}  {last}")?;
    }
    if let Some(plan) = catalogue.plan() {
        writeln!(output, "\ntarget {}, cap {}", plan.target, plan.cap)?;
    }
    Ok(output.flush()?)
}

pub(super) fn export(
    catalogue: &Catalogue,
    only: Option<Level>,
    count: Option<usize>,
    format: Format,
) -> anyhow::Result<()> {
    let mut writer = Writer::new(stdout(), format, Fields::All);
    for &level in Level::ALL.iter().filter(|&&level| only.is_none_or(|only| only == level)) {
        let stock = catalogue.shelf(level).available(None);
        if count.is_some_and(|count| count > stock as usize) || stock == 0 {
            note(format_args!("the pool has only {stock} {level} puzzles"));
        }
        let available = catalogue.from(level, 0).filter(|entry| !entry.retired);
        for entry in available.take(count.unwrap_or(usize::MAX)) {
            writer.write(&graded(&entry.puzzle()?, entry.grade))?;
        }
    }
    Ok(writer.flush()?)
}
