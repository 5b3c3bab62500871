use std::fmt;
use std::sync::Arc;

use jiff::tz::Offset;
use ninefold_core::Level;
use parking_lot::RwLock;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::DescriptorEncoder;
use prometheus_client::metrics::MetricType;

use super::Catalogue;

/// Reports what the pool holds whenever metrics are read.
#[derive(Debug)]
pub(crate) struct Stock(pub(crate) Arc<RwLock<Catalogue>>);

impl Collector for Stock {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let catalogue = self.0.read();
        let mut by_level = |name, help, value: &dyn Fn(Level) -> i64| {
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Gauge)?;
            Level::ALL.iter().try_for_each(|&level| {
                family.encode_family(&[("level", level.name())])?.encode_gauge(&value(level))
            })
        };
        by_level("pool_puzzles", "Puzzles that are handed out.", &|level| {
            catalogue.shelf(level).available(None).into()
        })?;
        by_level("pool_last_daily_timestamp_seconds", "Start of the last daily's date.", &|level| {
            let last = catalogue.daily_dates(level).next_back();
            let start = last.and_then(|date| Offset::UTC.to_timestamp(date.into()).ok());
            start.map_or(0, |start| start.as_second())
        })
    }
}
