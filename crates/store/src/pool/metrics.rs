use std::fmt;
use std::sync::Arc;

use jiff::tz::Offset;
use parking_lot::RwLock;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::DescriptorEncoder;
use prometheus_client::metrics::MetricType;

use super::{PoolCache, ShelfId};
use crate::clock::Clock;

/// Reports what the pool holds whenever metrics are read.
#[derive(Debug)]
pub(crate) struct PoolMetrics {
    pub(crate) pool: Arc<RwLock<PoolCache>>,
    pub(crate) clock: Arc<Clock>,
}

impl Collector for PoolMetrics {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let pool = self.pool.read();
        let available = |shelf| pool.shelf(shelf).available(None).into();
        let last_daily = |shelf| {
            let last = pool.dailies(shelf).last_before_gap(self.clock.now().truncated());
            let start = last.and_then(|date| Offset::UTC.to_timestamp(date.into()).ok());
            start.map_or(0, |start| start.as_second())
        };
        let gauges: [(_, _, &dyn Fn(ShelfId) -> i64); 2] = [
            ("pool_puzzles", "Puzzles that are handed out.", &available),
            (
                "pool_last_daily_timestamp_seconds",
                "Start of the last date before the dailies run out.",
                &last_daily,
            ),
        ];
        for (name, help, value) in gauges {
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Gauge)?;
            for shelf in pool.plan().unwrap_or_default().shelves() {
                let labels = [("variant", shelf.variant.name()), ("level", shelf.level.name())];
                family.encode_family(&labels)?.encode_gauge(&value(shelf))?;
            }
        }
        Ok(())
    }
}
