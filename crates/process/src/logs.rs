use std::io::{IsTerminal, stderr};

use opentelemetry_sdk::trace::SdkTracer;
use tracing::{Event, Level, Metadata};
use tracing_subscriber::filter::{LevelFilter, Targets, filter_fn};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, Registry, fmt};

use crate::{Call, traces};

/// How to log.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Logs and metrics")]
pub struct LogOptions {
    /// The least severe messages to log: error, warn, info, debug, or trace for each SQL statement
    #[arg(long, env = "NINEFOLD_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: Level,

    /// The form of the lines on standard error
    #[arg(long, env = "NINEFOLD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogOptions {
    pub(crate) fn install(&self, tracer: Option<SdkTracer>) {
        // Libraries' debug lines hold headers and query parameters, so they stay off.
        let filter = Targets::new()
            .with_default(self.log_level.min(Level::WARN))
            .with_target("ninefold", self.log_level)
            .with_target(
                traces::TARGET,
                if tracer.is_some() { LevelFilter::INFO } else { LevelFilter::OFF },
            );
        // A full disk or a closed pipe under the log must not stop the work.
        let lines = fmt::layer().with_writer(stderr).log_internal_errors(false);
        let (format, plain) = (self.log_format, fmt::format().with_target(false));
        let lines = match format {
            Format::Text => {
                let plain = plain.with_ansi(stderr().is_terminal());
                lines.event_format(WithCall(plain, format)).boxed()
            }
            Format::Json => {
                lines.event_format(WithCall(plain.json().flatten_event(true), format)).boxed()
            }
        };
        // A filter of one layer makes the libraries' disabled lines cost more, so it is there only if needed.
        let lines = match tracer {
            Some(_) => {
                lines.with_filter(filter_fn(|about: &Metadata<'_>| about.is_event())).boxed()
            }
            None => lines,
        };
        let traces = tracer.map(|tracer| {
            let layer = tracing_opentelemetry::layer().with_tracer(tracer);
            layer.with_location(false).with_threads(false).with_target(false)
        });
        tracing_subscriber::registry().with(lines).with(traces).with(filter).init();
    }
}

/// Ends each line with the fields of any call that it belongs to.
struct WithCall<F>(F, Format);

impl<N, F> FormatEvent<Registry, N> for WithCall<F>
where
    N: for<'a> FormatFields<'a> + 'static,
    F: FormatEvent<Registry, N>,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, Registry, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> std::fmt::Result {
        let fields = Call::fields();
        if fields.is_empty() {
            return self.0.format_event(context, writer, event);
        }
        let mut line = String::new();
        self.0.format_event(context, Writer::new(&mut line), event)?;
        let end = if let Format::Json = self.1 { "}\n" } else { "\n" };
        writer.write_str(line.strip_suffix(end).unwrap_or(&line))?;
        for (name, value) in fields {
            let value = serde_json::Value::String(value);
            match self.1 {
                Format::Text => write!(writer, " {name}={value}")?,
                Format::Json => write!(writer, ",\"{name}\":{value}")?,
            }
        }
        writer.write_str(end)
    }
}
