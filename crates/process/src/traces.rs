//! Exporting a span for each call by OTLP, if the standard `OTEL_` variables ask for that.

use std::sync::OnceLock;

use anyhow::Context as _;
use hyper::HeaderMap;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Status, TraceContextExt, TracerProvider};
use opentelemetry::{Context, Key, KeyValue, TraceId};
use opentelemetry_http::HeaderExtractor;
use opentelemetry_otlp::tonic_types::transport::ClientTlsConfig;
use opentelemetry_otlp::{SpanExporter, WithTonicConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use tracing::field::Empty;
use tracing::{Span, info_span};
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// Set only while traces are exported.
static PROVIDER: OnceLock<SdkTracerProvider> = OnceLock::new();

/// The target of the spans that are exported, which the store's have too. Log lines leave them out.
pub(crate) const TARGET: &str = "traces";

/// A call's span if traces are exported, and the id of any trace that it is in.
pub(crate) fn join(
    service: &str,
    method: &str,
    headers: &HeaderMap,
) -> (Option<Span>, Option<TraceId>) {
    let id = |context: &Context| {
        Some(context.span().span_context().trace_id()).filter(|&id| id != TraceId::INVALID)
    };
    let parent = headers
        .contains_key("traceparent")
        .then(|| TraceContextPropagator::new().extract(&HeaderExtractor(headers)));
    if PROVIDER.get().is_none() {
        return (None, parent.as_ref().and_then(id));
    }
    let name = format!("{service}/{method}");
    let span = info_span!(target: TARGET, "call", otel.name = name, otel.kind = "server", request_id = Empty);
    drop(span.set_parent(parent.unwrap_or_default()));
    let context = span.context();
    let names = [("rpc.system", "grpc"), ("rpc.service", service), ("rpc.method", method)];
    context.span().set_attributes(names.map(|(key, value)| KeyValue::new(key, value.to_owned())));
    (Some(span), id(&context))
}

pub(crate) fn set_status(span: &Span, code: i32, is_servers_fault: bool) {
    span.set_attribute("rpc.grpc.status_code", i64::from(code));
    span.set_status(if is_servers_fault { Status::error("") } else { Status::Unset });
}

/// `None` unless traces are asked for. It must be called within the runtime.
pub(crate) fn start_export(program: &str) -> anyhow::Result<Option<SdkTracer>> {
    let endpoint = otlp_setting("ENDPOINT");
    let is_disabled = variable("OTEL_SDK_DISABLED").is_some_and(|value| value == "true");
    let is_wanted = match &exporters()[..] {
        [] => endpoint.is_some(),
        names => names.iter().any(|name| name == "otlp"),
    };
    if is_disabled || !is_wanted {
        return Ok(None);
    }
    let needs_tls = endpoint.is_some_and(|url| !url.starts_with("http://"));
    let exporter = if needs_tls && otlp_setting("PROTOCOL").is_some_and(|name| name == "grpc") {
        // By itself, this exporter trusts no authority.
        let tls = ClientTlsConfig::new().with_native_roots();
        SpanExporter::builder().with_tonic().with_tls_config(tls).build()
    } else {
        SpanExporter::builder().build()
    };
    let mut resource = Resource::builder();
    let name = Resource::builder().build().get(&Key::new("service.name"));
    if name.is_none_or(|name| name.as_str().starts_with("unknown_service")) {
        resource = resource.with_service_name(program.to_owned());
    }
    let provider = SdkTracerProvider::builder()
        .with_batch_exporter(exporter.context("cannot export traces")?)
        .with_resource(resource.build());
    Ok(Some(PROVIDER.get_or_init(|| provider.build()).tracer("ninefold")))
}

/// The specification asks that an exporter which is not known stop nothing.
pub(crate) fn warn_of_unknown_exporters() {
    for exporter in exporters().into_iter().filter(|name| name != "otlp" && name != "none") {
        tracing::warn!(?exporter, "OTEL_TRACES_EXPORTER may be otlp or none, so this is ignored");
    }
}

fn exporters() -> Vec<String> {
    let list = variable("OTEL_TRACES_EXPORTER").unwrap_or_default();
    list.split_terminator(',').map(|name| name.trim().to_owned()).collect()
}

/// Sends the spans that are waiting, within five seconds.
pub(crate) fn finish_export() {
    if let Some(Err(error)) = PROVIDER.get().map(SdkTracerProvider::shutdown) {
        tracing::warn!(%error, "the last traces were not exported");
    }
}

fn otlp_setting(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

/// In lower case. An empty one counts as unset.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
}
