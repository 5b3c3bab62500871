//! Makes graded Sudoku puzzles with exactly one solution.
//!
//! A [`Recipe`] is an endless, numbered series of puzzles. Within a release, the same recipe gives
//! the same series on any machine and at any number of threads.
//!
//! ```
//! use ninefold_core::Level;
//! use ninefold_generator::{Cancel, Generator, Recipe, Symmetry};
//!
//! let recipe = Recipe::new(Level::Hard, 42).with_symmetry(Symmetry::Diagonal);
//! let puzzles = Generator::new(2.try_into()?)?.generate(&recipe, 0..10, &Cancel::new());
//!
//! assert_eq!(puzzles.len(), 10);
//! assert!(puzzles.iter().all(|made| made.grade.level == Level::Hard));
//! assert_eq!(recipe.puzzle(3, &Cancel::new()), Some(puzzles[3].clone()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Recipe::with_variant`] makes Killer, jigsaw and the others. Without the default feature
//! `parallel` there is no `Generator`, and the crate builds for WebAssembly.

mod cancel;
mod classic;
mod dig;
mod layout;
#[cfg(feature = "parallel")]
mod parallel;
mod recipe;
mod steer;
mod symmetry;

pub use cancel::Cancel;
#[cfg(feature = "parallel")]
pub use parallel::{Generator, StartError};
pub use recipe::{Generated, Recipe, RecipeError};
pub use symmetry::Symmetry;
