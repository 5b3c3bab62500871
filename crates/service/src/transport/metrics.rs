//! The metrics of calls.

use std::time::Instant;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tonic::Code;

use super::connect::code_name;

type Labels = Vec<(&'static str, String)>;

pub(crate) struct Metrics {
    calls: Family<Labels, Counter>,
    latency: Family<Labels, Histogram>,
    in_flight: Gauge,
    pub(crate) evictions: Counter,
}

/// One method's metrics, looked up once.
pub(super) struct Meter {
    method: String,
    calls: Family<Labels, Counter>,
    successes: Counter,
    latency: Histogram,
    in_flight: Gauge,
}

/// Records a call when dropped, so that one which the client gave up is counted too.
pub(super) struct Measurement<'a> {
    meter: &'a Meter,
    start: Instant,
    pub(super) code: Code,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let latency = || Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        Self {
            calls: Family::default(),
            latency: Family::new_with_constructor(latency),
            in_flight: Gauge::default(),
            evictions: Counter::default(),
        }
    }

    pub(crate) fn register(&self, registry: &mut Registry) {
        registry.register("calls", "Calls, by method and status code", self.calls.clone());
        registry.register("calls_in_flight", "Calls being answered", self.in_flight.clone());
        let help = "Connections closed for leaving too much open";
        registry.register("connections_evicted", help, self.evictions.clone());
        let latency = self.latency.clone();
        registry.register_with_unit("call", "Time to answer a call", Unit::Seconds, latency);
    }

    pub(super) fn meter(&self, method: &str) -> Meter {
        let counter = |code| self.calls.get_or_create_owned(&labels(method, Some(code)));
        // Alerts watch these, and Prometheus sees no increase in a counter that starts at 1.
        drop([Code::Internal, Code::Unavailable].map(counter));
        Meter {
            method: method.to_owned(),
            calls: self.calls.clone(),
            successes: counter(Code::Ok),
            latency: self.latency.get_or_create_owned(&labels(method, None)),
            in_flight: self.in_flight.clone(),
        }
    }
}

impl Meter {
    pub(super) fn measure(&self) -> Measurement<'_> {
        self.in_flight.inc();
        Measurement { meter: self, start: Instant::now(), code: Code::Cancelled }
    }
}

impl Drop for Measurement<'_> {
    fn drop(&mut self) {
        let meter = self.meter;
        meter.in_flight.dec();
        meter.latency.observe(self.start.elapsed().as_secs_f64());
        match self.code {
            Code::Ok => meter.successes.inc(),
            code => meter.calls.get_or_create(&labels(&meter.method, Some(code))).inc(),
        };
    }
}

fn labels(method: &str, code: Option<Code>) -> Labels {
    let code = code.map(|code| ("code", code_name(code).to_owned()));
    [("method", method.to_owned())].into_iter().chain(code).collect()
}
