use std::fmt;
use std::sync::Arc;

use jiff::tz::Offset;
use ninefold_core::variants::Variant;
use parking_lot::RwLock;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::DescriptorEncoder;
use prometheus_client::metrics::MetricType;

use super::{Catalogue, ShelfId};
use crate::clock::Clock;

/// Reports what the pool holds whenever metrics are read.
#[derive(Debug)]
pub(crate) struct Stock {
    pub(crate) catalogue: Arc<RwLock<Catalogue>>,
    pub(crate) clock: Arc<Clock>,
}

impl Collector for Stock {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let catalogue = self.catalogue.read();
        let available = |shelf| catalogue.shelf(shelf).available(None).into();
        let last_daily = |shelf| {
            let last = catalogue.dailies(shelf).last_before_gap(self.clock.now());
            let start = last.and_then(|date| Offset::UTC.to_timestamp(date.into()).ok());
            start.map_or(0, |start| start.as_second())
        };
        let gauges: [(_, _, &dyn Fn(ShelfId) -> i64); 2] = [
            ("puzzles", "Puzzles that are handed out.", &available),
            (
                "last_daily_timestamp_seconds",
                "Start of the last date before the dailies run out.",
                &last_daily,
            ),
        ];
        // The other variants have gauges of their own, so that alerts on the classic ones still hold.
        let others =
            catalogue.plan().unwrap_or_default().shelves().filter(|shelf| !shelf.is_classic());
        for (name, help, value) in gauges {
            let (classic, other) = (format!("pool_{name}"), format!("pool_variant_{name}"));
            let mut family = encoder.encode_descriptor(&classic, help, None, MetricType::Gauge)?;
            for shelf in ShelfId::of(Variant::Classic) {
                family
                    .encode_family(&[("level", shelf.level.name())])?
                    .encode_gauge(&value(shelf))?;
            }
            let mut family = encoder.encode_descriptor(&other, help, None, MetricType::Gauge)?;
            for shelf in others.clone() {
                let labels = [("variant", shelf.variant.name()), ("level", shelf.level.name())];
                family.encode_family(&labels)?.encode_gauge(&value(shelf))?;
            }
        }
        Ok(())
    }
}
