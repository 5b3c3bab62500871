//! Makes puzzles of any variant, classic included.
//!
//! ```
//! use ninefold_core::Level;
//! use ninefold_core::variants::Variant;
//! use ninefold_generator::{Cancel, Generator, variants::Recipe};
//!
//! let recipe = Recipe::new(Variant::Killer, Level::Hard, 42)?;
//! let killers = Generator::new(2.try_into()?)?.generate_variant(&recipe, 0..3, &Cancel::new());
//!
//! assert!(killers.iter().all(|made| made.puzzle.givens().filled().is_empty()));
//! assert!(killers.iter().all(|made| made.puzzle.layout().cages().len() >= 26));
//! assert!(Recipe::new(Variant::Size4, Level::Hard, 42).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cages;
mod givens;
mod killer;
mod recipe;
mod regions;
mod swaps;

pub use self::recipe::{Generated, Recipe};
