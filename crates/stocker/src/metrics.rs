use jiff::Timestamp;
use ninefold_core::Level;
use ninefold_store::{Added, ShelfId};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Registry, Unit};

type Labels<const N: usize> = [(&'static str, &'static str); N];

#[derive(Debug, Default)]
pub(crate) struct Metrics {
    generated: Family<Labels<3>, Counter>,
    last_success: Family<Labels<1>, Gauge>,
    failures: Counter,
}

impl Metrics {
    pub(crate) fn register(&self, registry: &mut Registry) {
        // It starts at now, so that a stocker which never succeeds sets off the alert.
        for level in Level::ALL {
            self.last_success
                .get_or_create(&[("level", level.name())])
                .set(Timestamp::now().as_second());
        }
        let registry = registry.sub_registry_with_prefix("stocker");
        registry.register(
            "puzzles",
            "Puzzles generated, by what became of them",
            self.generated.clone(),
        );
        registry.register_with_unit(
            "last_success_timestamp",
            "When a puzzle was last added, or else the start",
            Unit::Seconds,
            self.last_success.clone(),
        );
        registry.register("failures", "Rounds that the database failed", self.failures.clone());
    }

    pub(crate) fn count(&self, shelf: ShelfId, result: Added) {
        let level = ("level", shelf.level.name());
        let fate = match result {
            Added::Yes => "added",
            Added::Duplicate => "duplicate",
            Added::NoRoom => "surplus",
        };
        let labels = [("variant", shelf.variant.name()), level, ("fate", fate)];
        self.generated.get_or_create(&labels).inc();
        if result == Added::Yes && shelf.is_classic() {
            self.last_success.get_or_create(&[level]).set(Timestamp::now().as_second());
        }
    }

    pub(crate) fn count_failure(&self) {
        self.failures.inc();
    }
}
