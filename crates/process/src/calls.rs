//! The call that the running task is answering, for log lines and traces to name.
//!
//! A span would cost every call more than this does, so there is one only while traces are exported.

use std::sync::{Arc, OnceLock};

use futures_util::future::Either;
use hyper::HeaderMap;
use opentelemetry::TraceId;
use tracing::{Instrument, Span};

use crate::traces;

tokio::task_local! {
    static CURRENT: Call;
}

/// What a log line says of its call.
#[derive(Clone, Debug)]
pub struct Call {
    method: Arc<str>,
    trace_id: Option<TraceId>,
    request_id: OnceLock<String>,
    span: Option<Span>,
}

impl Call {
    /// A call within the trace that its `traceparent` header names.
    pub fn new(service: &str, method: Arc<str>, headers: &HeaderMap) -> Self {
        let (span, trace_id) = traces::join(service, &method, headers);
        Self { method, trace_id, request_id: OnceLock::new(), span }
    }

    /// Makes it the current call while `work` runs.
    pub fn run<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        match self.span.clone() {
            Some(span) => Either::Left(CURRENT.scope(self, work.instrument(span))),
            None => Either::Right(CURRENT.scope(self, work)),
        }
    }

    /// Makes any current call that of `work` too, on whichever thread that runs.
    pub fn carry<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
        let call = CURRENT.try_with(Self::clone);
        move || match call {
            Ok(call) => CURRENT.sync_scope(call, work),
            Err(_) => work(),
        }
    }

    /// Gives the current call its request id.
    pub fn record_request_id(id: &str) {
        _ = CURRENT.try_with(|call| {
            call.span.iter().for_each(|span| _ = span.record("request_id", id));
            call.request_id.get_or_init(|| id.to_owned());
        });
    }

    /// Gives the current call its gRPC status.
    pub fn record_status(code: i32, is_servers_fault: bool) {
        _ = CURRENT.try_with(|call| {
            call.span.iter().for_each(|span| traces::set_status(span, code, is_servers_fault));
        });
    }

    /// The names and values that are known of any current call.
    pub(crate) fn fields() -> Vec<(&'static str, String)> {
        let of = |call: &Self| {
            let trace_id = call.trace_id.map(|id| ("trace_id", id.to_string()));
            let request_id = call.request_id.get().map(|id| ("request_id", id.clone()));
            [("method", call.method.to_string())]
                .into_iter()
                .chain(request_id)
                .chain(trace_id)
                .collect()
        };
        CURRENT.try_with(of).unwrap_or_default()
    }
}
