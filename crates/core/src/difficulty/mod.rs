//! The names of difficulty: levels, techniques and grades. The engine works them out.

mod grade;
mod level;
mod technique;

pub use self::grade::{Grade, GraderLimit, SeRating};
pub use self::level::{Level, UnknownName};
pub use self::technique::{Technique, TechniqueSet};
