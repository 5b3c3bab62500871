//! A player may ask for a technique at a level where it hardly occurs, and a small grid may run out
//! of puzzles. Neither must keep the threads busy for good.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ninefold_store::Demand;

use crate::jobs::Order;

/// An order gets this many fruitless slices of time in a row before it has to wait.
const FREE_TRIES: u32 = 100;
const WAIT: Duration = Duration::from_secs(30);
/// How long a demand for a technique stands. A player who still wants it asks again.
const DEMAND_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(crate) struct Patience {
    /// The fruitless tries of each order since its last puzzle, and the time of the latest.
    tries: HashMap<Order, (u32, Instant)>,
    first_seen: HashMap<Demand, Instant>,
}

impl Patience {
    /// Those of the standing demands that have had their time. Each is told once.
    pub(crate) fn lapsed(&mut self, standing: &[Demand], now: Instant) -> Vec<Demand> {
        self.first_seen.retain(|demand, _| standing.contains(demand));
        for &demand in standing.iter().filter(|demand| demand.technique.is_some()) {
            self.first_seen.entry(demand).or_insert(now);
        }
        let lapsed = self.first_seen.extract_if(|_, first| now >= *first + DEMAND_TIME);
        lapsed.map(|(demand, _)| demand).collect()
    }

    pub(crate) fn allows(&self, order: Order, now: Instant) -> bool {
        self.tries.get(&order).is_none_or(|&(tries, last)| tries < FREE_TRIES || now >= last + WAIT)
    }

    pub(crate) fn record(&mut self, order: Order, was_fruitful: bool, now: Instant) {
        let (tries, _) = self.tries.remove(&order).unwrap_or((0, now));
        if !was_fruitful {
            self.tries.insert(order, (tries.saturating_add(1), now));
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::variants::Variant;
    use ninefold_core::{Level, Technique};
    use ninefold_store::ShelfId;

    use super::*;

    const EXTREME: ShelfId = ShelfId { variant: Variant::Classic, level: Level::Extreme };

    #[test]
    fn a_demand_for_a_technique_lapses_unless_it_is_raised() {
        let plain = Demand { shelf: EXTREME, technique: None, wanted: 10 };
        let [rare, raised] = [Technique::Jellyfish, Technique::Swordfish]
            .map(|technique| Demand { technique: Some(technique), ..plain });
        let (mut patience, now) = (Patience::default(), Instant::now());
        assert_eq!(patience.lapsed(&[plain, rare, raised], now), []);
        let standing = [plain, rare, Demand { wanted: 11, ..raised }];
        assert_eq!(patience.lapsed(&standing, now + DEMAND_TIME), [rare]);
        assert_eq!(patience.lapsed(&standing, now + DEMAND_TIME), []);
    }

    #[test]
    fn a_fruitless_order_waits_until_it_bears_fruit() {
        let order = Order { shelf: EXTREME, technique: Some(Technique::Jellyfish) };
        let (mut patience, now) = (Patience::default(), Instant::now());
        for _ in 0..FREE_TRIES {
            assert!(patience.allows(order, now));
            patience.record(order, false, now);
        }
        assert!(!patience.allows(order, now));
        assert!(patience.allows(order, now + WAIT));
        patience.record(order, true, now);
        assert!(patience.allows(order, now));
    }
}
