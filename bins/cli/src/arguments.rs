//! Arguments that several commands share.

use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use ninefold_core::{Level, Technique};
use ninefold_formats::Format;

#[derive(clap::Args)]
pub(crate) struct Threads {
    /// How many threads to work on [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(crate) fn count(&self) -> NonZeroUsize {
        let chosen = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        chosen.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// Takes one of these by name, and lists the names in help and completions.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&one| name(one))).try_map(move |text| {
        all.iter().copied().find(|&one| name(one) == text).ok_or("the name is not known")
    })
}

pub(crate) fn level() -> impl TypedValueParser<Value = Level> {
    one_of(Level::ALL, Level::name)
}

pub(crate) fn technique() -> impl TypedValueParser<Value = Technique> {
    one_of(Technique::ALL, Technique::name)
}

pub(crate) fn format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL, Format::name)
}
