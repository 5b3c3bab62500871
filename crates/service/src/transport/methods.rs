//! The methods that are served, as the protobuf descriptors list them, with their metrics.

use std::collections::HashMap;
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use prost_reflect::{DescriptorPool, MethodDescriptor};
use tonic::Code;
use tonic::service::Routes;

use super::connect::code_name;
use super::tokens::Role;
use crate::SetupError;

const DESCRIPTORS: [&[u8]; 4] = [
    ninefold_proto::FILE_DESCRIPTOR_SET,
    tonic_health::pb::FILE_DESCRIPTOR_SET,
    tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET,
    tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET,
];

type Labels = Vec<(&'static str, String)>;

pub(crate) struct Methods {
    by_path: HashMap<String, Method>,
    calls: Family<Labels, Counter>,
    latency: Family<Labels, Histogram>,
    in_flight: Gauge,
}

pub(super) struct Method {
    pub(super) descriptor: MethodDescriptor,
    /// The least that a caller needs, if anything.
    pub(super) role: Option<Role>,
    calls: Family<Labels, Counter>,
    successes: Counter,
    latency: Histogram,
    in_flight: Gauge,
}

/// Records a call when dropped, so that one which the client gave up is counted too.
pub(super) struct Measurement<'a> {
    method: &'a Method,
    start: Instant,
    pub(super) code: Code,
}

impl Methods {
    pub(crate) fn load() -> Result<Self, SetupError> {
        let mut pool = DescriptorPool::new();
        for set in DESCRIPTORS {
            pool.decode_file_descriptor_set(set).map_err(damaged)?;
        }
        let mut methods = Self {
            by_path: HashMap::new(),
            calls: Family::default(),
            latency: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.000_125, 2.0, 16))
            }),
            in_flight: Gauge::default(),
        };
        for service in pool.services() {
            service.methods().for_each(|descriptor| methods.add(descriptor));
        }
        Ok(methods)
    }

    pub(crate) fn register(&self, registry: &mut Registry) {
        registry.register("calls", "Calls, by method and status code", self.calls.clone());
        registry.register("calls_in_flight", "Calls being answered", self.in_flight.clone());
        let latency = self.latency.clone();
        registry.register_with_unit("call", "Time to answer a call", Unit::Seconds, latency);
    }

    pub(super) fn find(&self, path: &str) -> Option<&Method> {
        self.by_path.get(path)
    }

    fn add(&mut self, descriptor: MethodDescriptor) {
        let service = descriptor.parent_service();
        let path = format!("/{}/{}", service.full_name(), descriptor.name());
        let method = Method {
            role: match service.name() {
                "Health" => None,
                "PuzzleService" | "GameService" | "ServerReflection" => Some(Role::Game),
                _ => Some(Role::Admin),
            },
            calls: self.calls.clone(),
            successes: self.calls.get_or_create_owned(&labels(&descriptor, Some(Code::Ok))),
            latency: self.latency.get_or_create_owned(&labels(&descriptor, None)),
            in_flight: self.in_flight.clone(),
            descriptor,
        };
        self.by_path.insert(path, method);
    }
}

impl Method {
    pub(super) fn measure(&self) -> Measurement<'_> {
        self.in_flight.inc();
        Measurement { method: self, start: Instant::now(), code: Code::Cancelled }
    }
}

impl Drop for Measurement<'_> {
    fn drop(&mut self) {
        let method = self.method;
        method.in_flight.dec();
        method.latency.observe(self.start.elapsed().as_secs_f64());
        match self.code {
            Code::Ok => method.successes.inc(),
            code => method.calls.get_or_create(&labels(&method.descriptor, Some(code))).inc(),
        };
    }
}

fn labels(method: &MethodDescriptor, code: Option<Code>) -> Labels {
    let code = code.map(|code| ("code", code_name(code).to_owned()));
    [("method", method.name().to_owned())].into_iter().chain(code).collect()
}

/// Adds both versions of reflection, because tools differ in which they ask for.
pub(crate) fn with_reflection(routes: Routes) -> Result<Routes, SetupError> {
    let builder = || {
        // Without these, tools cannot show the details of errors.
        let details = tonic_types::pb::FILE_DESCRIPTOR_SET;
        let builder = tonic_reflection::server::Builder::configure();
        DESCRIPTORS[..2]
            .iter()
            .chain([&details])
            .fold(builder, |builder, set| builder.register_encoded_file_descriptor_set(set))
    };
    let (v1, v1alpha) = (builder().build_v1(), builder().build_v1alpha());
    Ok(routes.add_service(v1.map_err(damaged)?).add_service(v1alpha.map_err(damaged)?))
}

fn damaged(error: impl std::fmt::Display) -> SetupError {
    SetupError::Descriptors(error.to_string())
}
