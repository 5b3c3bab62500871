//! The table of techniques: their order, names and levels, and which routine finds each.

use std::{fmt, str::FromStr};

use crate::board::bit_set;
use crate::techniques::*;
use crate::{Level, UnknownName};

macro_rules! techniques {
    ($($level:ident { $($variant:ident, $name:literal, $title:literal, $find:expr;)* })*) => {
        /// A kind of deduction. Techniques order easiest first, as a solving path tries them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[doc = concat!($title, " (`", $name, "`).")] $variant,)*)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The name in files and on the command line, such as `x-wing`.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// The name for people, in English, such as `X-Wing`.
            pub const fn title(self) -> &'static str {
                match self { $($(Self::$variant => $title,)*)* }
            }

            /// The level that introduces this technique.
            pub const fn level(self) -> Level {
                match self { $($(Self::$variant => Level::$level,)*)* }
            }

            pub(crate) fn finder(self) -> fn(&mut Search<'_>) -> Flow {
                match self { $($(Self::$variant => $find,)*)* }
            }
        }
    };
}

techniques! {
    Beginner {
        FullHouse, "full-house", "Full house", singles::full_house;
        HiddenSingleBox, "hidden-single-box", "Hidden single in a box", singles::hidden_in_box;
    }
    Easy {
        HiddenSingleLine, "hidden-single-line", "Hidden single in a line", singles::hidden_in_line;
        NakedSingle, "naked-single", "Naked single", singles::naked;
    }
    Medium {
        Pointing, "pointing", "Pointing", intersections::pointing;
        Claiming, "claiming", "Claiming", intersections::claiming;
    }
    Hard {
        NakedPair, "naked-pair", "Naked pair", subsets::naked::<2>;
        HiddenPair, "hidden-pair", "Hidden pair", subsets::hidden::<2>;
        NakedTriple, "naked-triple", "Naked triple", subsets::naked::<3>;
        HiddenTriple, "hidden-triple", "Hidden triple", subsets::hidden::<3>;
        NakedQuad, "naked-quad", "Naked quad", subsets::naked::<4>;
        HiddenQuad, "hidden-quad", "Hidden quad", subsets::hidden::<4>;
    }
    Expert {
        XWing, "x-wing", "X-Wing", fish::plain::<2>;
        Swordfish, "swordfish", "Swordfish", fish::plain::<3>;
        Skyscraper, "skyscraper", "Skyscraper", turbots::two_strong_links;
        TwoStringKite, "two-string-kite", "Two-string kite", turbots::two_strong_links;
        TurbotFish, "turbot-fish", "Turbot fish", turbots::two_strong_links;
        EmptyRectangle, "empty-rectangle", "Empty rectangle", turbots::empty_rectangle;
        XyWing, "xy-wing", "XY-Wing", wings::pivoted::<2>;
        XyzWing, "xyz-wing", "XYZ-Wing", wings::pivoted::<3>;
        WWing, "w-wing", "W-Wing", wings::w_wing;
        UniqueRectangle1, "unique-rectangle-1", "Unique rectangle type 1", uniqueness::rectangle;
        UniqueRectangle2, "unique-rectangle-2", "Unique rectangle type 2", uniqueness::rectangle;
        UniqueRectangle3, "unique-rectangle-3", "Unique rectangle type 3", uniqueness::rectangle;
        UniqueRectangle4, "unique-rectangle-4", "Unique rectangle type 4", uniqueness::rectangle;
        BugPlusOne, "bug-plus-one", "BUG+1", grave::plus_one;
        Jellyfish, "jellyfish", "Jellyfish", fish::plain::<4>;
    }
    Master {
        FinnedFish, "finned-fish", "Finned fish", fish::finned;
        SashimiFish, "sashimi-fish", "Sashimi fish", fish::finned;
        XChain, "x-chain", "X-chain", chains::x_chain;
        XyChain, "xy-chain", "XY-chain", chains::xy_chain;
        Aic, "aic", "Alternating inference chain", chains::alternating;
        GroupedAic, "grouped-aic", "Grouped alternating inference chain", chains::grouped;
        AlsXz, "als-xz", "ALS-XZ", als::xz;
    }
    Extreme {
        Nishio, "nishio", "Nishio", forcing::step;
        CellForcingChain, "cell-forcing-chain", "Cell forcing chain", forcing::step;
        RegionForcingChain, "region-forcing-chain", "Region forcing chain", forcing::step;
        DynamicForcingChain, "dynamic-forcing-chain", "Dynamic forcing chain", forcing::step;
    }
}

/// No puzzle of the level can use the technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {level} puzzle uses {technique}, which is a technique of level {}", technique.level())]
pub struct TechniqueAboveLevel {
    technique: Technique,
    level: Level,
}

impl Technique {
    /// Checks that a puzzle of this level can use the technique.
    pub fn check_within(self, level: Level) -> Result<(), TechniqueAboveLevel> {
        if self.level() <= level {
            Ok(())
        } else {
            Err(TechniqueAboveLevel { technique: self, level })
        }
    }

    const fn index(self) -> usize {
        self as usize
    }

    const fn at(index: usize) -> Self {
        Self::ALL[index]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find("technique", text, Self::ALL, Self::name)
    }
}

bit_set! {
    /// A set of techniques. It iterates easiest first.
    TechniqueSet, Technique, u64, Technique::ALL.len()
}

impl TechniqueSet {
    /// The techniques of a level and of the easier ones.
    pub fn up_to(level: Level) -> Self {
        Self::ALL.iter().filter(|technique| technique.level() <= level).collect()
    }

    /// The level of the hardest member.
    pub(crate) fn level(self) -> Level {
        self.iter().last().map_or(Level::Beginner, Technique::level)
    }
}
