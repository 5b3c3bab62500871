//! Reads a catalogue, and checks that each of its messages can be put into words.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use unic_langid::LanguageIdentifier;

use super::phrases::{Form, WORDING};

/// In one message. Fluent's parser may recurse at each, with no limit of its own.
const MAX_BRACKETS: usize = 100;
/// Fluent panics if it must choose a plural for a number of 20 digits.
const MAX_NUMBER: usize = 9;

/// It has every key, and uses every argument.
pub(super) static ENGLISH: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::built_in("en", Catalogue::ENGLISH));

/// For each key, the variables that its message uses.
pub(super) type Variables = HashMap<String, BTreeSet<String>>;

/// Some or all of the messages of one language.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(super) tag: String,
    pub(super) resource: Arc<FluentResource>,
    pub(super) variables: Variables,
}

/// Why a text is not a catalogue.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CatalogueError {
    /// The tag names no language.
    #[error("{0:?} is not a language tag, such as fr or pt-BR")]
    Tag(String),
    /// A message is broken.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Message {
        /// Where, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

impl Catalogue {
    /// The English catalogue, from which to translate.
    pub const ENGLISH: &str = include_str!("../../../languages/en.ftl");

    /// Reads Fluent messages for the language `tag`. Each must have a key of the English catalogue,
    /// and use no argument but those of the English message.
    pub fn parse(tag: &str, source: &str) -> Result<Self, CatalogueError> {
        let parsed = tag.parse::<LanguageIdentifier>().ok();
        // Any word of five to eight letters is well-formed, but no language has such a code.
        let parsed = parsed.filter(|parsed| parsed.language.as_str().len() <= 3);
        let tag = parsed.ok_or_else(|| CatalogueError::Tag(tag.to_owned()))?.to_string();
        // Fluent would take all that follows a comment for part of it, if lines end in a lone CR.
        let source =
            &source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        check_brackets(source)?;
        let resource = FluentResource::try_new(source.clone()).map_err(|(_, errors)| {
            let entry = errors[0].slice.as_ref().unwrap_or(&errors[0].pos);
            broken(source, entry.start, errors[0].kind.to_string())
        })?;
        check(&resource).map_err(|(name, cause)| {
            broken(source, name.as_ptr().addr() - resource.source().as_ptr().addr(), cause)
        })?;
        Ok(Self::of(tag, resource))
    }

    /// Its language's tag, in the standard spelling.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// Tests hold these to the checks of [`Self::parse`].
    pub(super) fn built_in(tag: &str, source: &str) -> Self {
        let resource = FluentResource::try_new(source.to_owned());
        Self::of(tag.to_owned(), resource.unwrap_or_else(|(what_parsed, _)| what_parsed))
    }

    fn of(tag: String, resource: FluentResource) -> Self {
        let variables = resource.entries().filter_map(|entry| {
            let Entry::Message(message) = entry else { return None };
            let names =
                expressions(message.value.as_ref()?).into_iter().filter_map(|one| match one {
                    InlineExpression::VariableReference { id } => Some(id.name.to_owned()),
                    _ => None,
                });
            Some((message.id.name.to_owned(), names.collect()))
        });
        Self { tag, variables: variables.collect(), resource: Arc::new(resource) }
    }
}

fn broken(source: &str, offset: usize, cause: String) -> CatalogueError {
    let line = source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    CatalogueError::Message { line, cause }
}

/// Closing brackets are not subtracted, because only a parser can tell those in text from the rest.
fn check_brackets(source: &str) -> Result<(), CatalogueError> {
    let is_name = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let mut count = 0;
    for (text, line) in source.lines().zip(1..).filter(|(text, _)| !text.starts_with('#')) {
        // No expression goes on past a line that begins a message.
        if text.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end_matches(' '))) {
            count = 0;
        }
        count += text.matches(['{', '(']).count();
        if count > MAX_BRACKETS {
            let cause = format!("this message opens over {MAX_BRACKETS} brackets");
            return Err(CatalogueError::Message { line, cause });
        }
    }
    Ok(())
}

/// The name at fault, as a slice of the source, and the cause.
type Fault<'a> = (&'a str, String);

fn check(resource: &FluentResource) -> Result<(), Fault<'_>> {
    let is_term = |name| {
        resource.entries().any(|entry| matches!(entry, Entry::Term(term) if term.id.name == name))
    };
    let mut defined = BTreeSet::new();
    for entry in resource.entries() {
        let (key, value, english) = match entry {
            Entry::Message(message) => {
                let key = message.id.name;
                let unknown = || (key, format!("there is no message called {key}"));
                (key, message.value.as_ref(), Some(ENGLISH.variables.get(key).ok_or_else(unknown)?))
            }
            // Fluent keeps terms and messages under one set of names.
            Entry::Term(term) if ENGLISH.variables.contains_key(term.id.name) => {
                return Err((
                    term.id.name,
                    format!("the term -{} has a message's name", term.id.name),
                ));
            }
            Entry::Term(term) => (term.id.name, Some(&term.value), None),
            _ => continue,
        };
        if !defined.insert(key) {
            return Err((key, format!("{key} is there twice")));
        }
        for expression in expressions(value.ok_or_else(|| (key, format!("{key} has no text")))?) {
            match (expression, english) {
                (InlineExpression::VariableReference { id }, Some(english)) => {
                    check_variable(key, id.name, english)?;
                }
                (InlineExpression::NumberLiteral { value }, _) if value.len() > MAX_NUMBER => {
                    let cause = format!("{key} has a number of over {MAX_NUMBER} characters");
                    return Err((value, cause));
                }
                (InlineExpression::TermReference { id, .. }, Some(_)) if is_term(id.name) => {}
                (InlineExpression::TermReference { id, .. }, Some(_)) => {
                    return Err((id.name, format!("this file has no term -{}", id.name)));
                }
                (
                    InlineExpression::TermReference { id, .. }
                    | InlineExpression::MessageReference { id, .. }
                    | InlineExpression::FunctionReference { id, .. },
                    _,
                ) => {
                    let cause =
                        "it can use only arguments, which begin with $, and in a message terms";
                    return Err((id.name, format!("{key} refers to {}, but {cause}", id.name)));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn check_variable<'a>(
    key: &str,
    variable: &'a str,
    english: &BTreeSet<String>,
) -> Result<(), Fault<'a>> {
    let names: BTreeSet<_> = english.iter().map(|own| Form::of(own).0).chain([WORDING]).collect();
    if names.contains(Form::of(variable).0) {
        return Ok(());
    }
    let names = names.into_iter().collect::<Vec<_>>().join(", $");
    Err((variable, format!("{key} has no argument ${variable}, only ${names}")))
}

/// Every expression of a pattern, those in its selectors, variants and terms' arguments too.
fn expressions<'a, 's>(pattern: &'a Pattern<&'s str>) -> Vec<&'a InlineExpression<&'s str>> {
    fn within<'a, 's>(expression: &'a Expression<&'s str>) -> Vec<&'a InlineExpression<&'s str>> {
        match expression {
            Expression::Inline(inline) => parts(inline),
            Expression::Select { selector, variants } => variants
                .iter()
                .flat_map(|variant| expressions(&variant.value))
                .chain(parts(selector))
                .collect(),
        }
    }
    fn parts<'a, 's>(inline: &'a InlineExpression<&'s str>) -> Vec<&'a InlineExpression<&'s str>> {
        match inline {
            InlineExpression::Placeable { expression } => within(expression),
            InlineExpression::TermReference { arguments: Some(arguments), .. } => {
                let named = arguments.named.iter().map(|argument| &argument.value);
                named.chain(&arguments.positional).flat_map(parts).chain([inline]).collect()
            }
            _ => vec![inline],
        }
    }
    let placeables = pattern.elements.iter().flat_map(|element| match element {
        PatternElement::Placeable { expression } => within(expression),
        PatternElement::TextElement { .. } => Vec::new(),
    });
    placeables.collect()
}
