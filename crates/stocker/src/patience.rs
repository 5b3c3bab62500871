//! A player may ask for a technique at a level where it hardly occurs. That must not keep the
//! threads busy for good.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::jobs::Order;

/// An order gets this many fruitless slices of time in a row before it has to wait.
const FREE_TRIES: u32 = 100;
const WAIT: Duration = Duration::from_secs(30);

/// The fruitless tries of each order since its last puzzle, and the time of the latest.
#[derive(Debug, Default)]
pub(crate) struct Patience(HashMap<Order, (u32, Instant)>);

impl Patience {
    pub(crate) fn allows(&self, order: Order, now: Instant) -> bool {
        self.0.get(&order).is_none_or(|&(tries, last)| tries < FREE_TRIES || now >= last + WAIT)
    }

    pub(crate) fn record(&mut self, order: Order, was_fruitful: bool, now: Instant) {
        let (tries, _) = self.0.remove(&order).unwrap_or((0, now));
        if !was_fruitful {
            self.0.insert(order, (tries.saturating_add(1), now));
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Level, Technique};

    use super::*;

    #[test]
    fn a_fruitless_order_waits_until_it_bears_fruit() {
        let order = Order { level: Level::Extreme, technique: Some(Technique::Jellyfish) };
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
