//! The table of techniques: their order, names and levels, and which routine finds each.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::geometry::{Geometry, bit_set};
use crate::techniques::*;
use crate::{Level, UnknownName};

/// Those of a classic puzzle have the numbers below this.
const CLASSIC: usize = 38;

/// The rows are in the order of difficulty. A row's number never changes, as seeds depend on it.
macro_rules! techniques {
    ($($level:ident { $($variant:ident = $number:literal, $name:literal, $title:literal, $find:expr;)* })*) => {
        /// A kind of deduction. Techniques order easiest first, as a solving path tries them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[doc = concat!($title, " (`", $name, "`).")] $variant = $number,)*)*
        }

        impl Technique {
            /// Every technique of every variant, easiest first.
            pub const OF_ANY_VARIANT: &[Self] = &[$($(Self::$variant,)*)*];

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

            pub(crate) fn finder<G: Geometry>(self) -> fn(&mut Search<'_, G>) -> Flow {
                match self { $($(Self::$variant => $find,)*)* }
            }
        }
    };
}

techniques! {
    Beginner {
        FullHouse = 0, "full-house", "Full house", singles::full_house;
        CageLastCell = 38, "cage-last-cell", "Last cell of a cage", killer::last_cell;
        HiddenSingleBox = 1, "hidden-single-box", "Hidden single in a box", singles::hidden_in_box;
    }
    Easy {
        HiddenSingleLine = 2, "hidden-single-line", "Hidden single in a line", singles::hidden_in_line;
        NakedSingle = 3, "naked-single", "Naked single", singles::naked;
    }
    Medium {
        CageCombinations = 39, "cage-combinations", "Cage combinations", killer::combinations;
        Pointing = 4, "pointing", "Pointing", intersections::pointing;
        Claiming = 5, "claiming", "Claiming", intersections::claiming;
        LockedCandidates = 40, "locked-candidates", "Locked candidates", intersections::seen_by_one_cell;
    }
    Hard {
        InnieOutie = 41, "innie-outie", "Single innie or outie", killer::single_cell;
        CageRequiredDigit = 42, "cage-required-digit", "Digit that a cage must hold", killer::required_digit;
        NakedPair = 6, "naked-pair", "Naked pair", subsets::naked::<G, 2>;
        HiddenPair = 7, "hidden-pair", "Hidden pair", subsets::hidden::<G, 2>;
        NakedTriple = 8, "naked-triple", "Naked triple", subsets::naked::<G, 3>;
        HiddenTriple = 9, "hidden-triple", "Hidden triple", subsets::hidden::<G, 3>;
        NakedQuad = 10, "naked-quad", "Naked quad", subsets::naked::<G, 4>;
        HiddenQuad = 11, "hidden-quad", "Hidden quad", subsets::hidden::<G, 4>;
    }
    Expert {
        InniesOuties = 43, "innies-outies", "Innies and outies", killer::several_cells;
        CageSplitting = 44, "cage-splitting", "Cage splitting", killer::splitting;
        LawOfLeftovers = 45, "law-of-leftovers", "Law of leftovers", leftovers::law;
        XWing = 12, "x-wing", "X-Wing", fish::plain::<G, 2>;
        Swordfish = 13, "swordfish", "Swordfish", fish::plain::<G, 3>;
        Skyscraper = 14, "skyscraper", "Skyscraper", turbots::two_strong_links;
        TwoStringKite = 15, "two-string-kite", "Two-string kite", turbots::two_strong_links;
        TurbotFish = 16, "turbot-fish", "Turbot fish", turbots::two_strong_links;
        EmptyRectangle = 17, "empty-rectangle", "Empty rectangle", turbots::empty_rectangle;
        XyWing = 18, "xy-wing", "XY-Wing", wings::pivoted::<G, 2>;
        XyzWing = 19, "xyz-wing", "XYZ-Wing", wings::pivoted::<G, 3>;
        WWing = 20, "w-wing", "W-Wing", wings::w_wing;
        UniqueRectangle1 = 21, "unique-rectangle-1", "Unique rectangle type 1", uniqueness::rectangle;
        UniqueRectangle2 = 22, "unique-rectangle-2", "Unique rectangle type 2", uniqueness::rectangle;
        UniqueRectangle3 = 23, "unique-rectangle-3", "Unique rectangle type 3", uniqueness::rectangle;
        UniqueRectangle4 = 24, "unique-rectangle-4", "Unique rectangle type 4", uniqueness::rectangle;
        BugPlusOne = 25, "bug-plus-one", "BUG+1", grave::plus_one;
        Jellyfish = 26, "jellyfish", "Jellyfish", fish::plain::<G, 4>;
    }
    Master {
        InnieOutieDifference = 46, "innie-outie-difference", "Difference of innies and outies", killer::difference;
        FinnedFish = 27, "finned-fish", "Finned fish", fish::finned;
        SashimiFish = 28, "sashimi-fish", "Sashimi fish", fish::finned;
        XChain = 29, "x-chain", "X-chain", chains::x_chain;
        XyChain = 30, "xy-chain", "XY-chain", chains::xy_chain;
        Aic = 31, "aic", "Alternating inference chain", chains::alternating;
        GroupedAic = 32, "grouped-aic", "Grouped alternating inference chain", chains::grouped;
        AlsXz = 33, "als-xz", "ALS-XZ", als::xz;
    }
    Extreme {
        Nishio = 34, "nishio", "Nishio", forcing::step;
        CellForcingChain = 35, "cell-forcing-chain", "Cell forcing chain", forcing::step;
        RegionForcingChain = 36, "region-forcing-chain", "Region forcing chain", forcing::step;
        DynamicForcingChain = 37, "dynamic-forcing-chain", "Dynamic forcing chain", forcing::step;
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
    /// Every technique of a classic puzzle, easiest first.
    pub const ALL: &[Self] = &{
        let (mut all, mut index) = ([Self::FullHouse; CLASSIC], 0);
        while index < Self::OF_ANY_VARIANT.len() {
            if TechniqueSet::ALL.contains(Self::at(index)) {
                all[Self::at(index) as usize] = Self::at(index);
            }
            index += 1;
        }
        all
    };

    /// Checks that a puzzle of this level can use the technique.
    pub fn check_within(self, level: Level) -> Result<(), TechniqueAboveLevel> {
        if self.level() <= level {
            Ok(())
        } else {
            Err(TechniqueAboveLevel { technique: self, level })
        }
    }

    /// Its place in the order of difficulty.
    const fn index(self) -> usize {
        const BY_NUMBER: &[u8] = &{
            let (mut places, mut index) = ([0; Technique::OF_ANY_VARIANT.len()], 0);
            while index < places.len() {
                places[Technique::at(index) as usize] = index as u8;
                index += 1;
            }
            places
        };
        BY_NUMBER[self as usize] as usize
    }

    const fn at(index: usize) -> Self {
        Self::OF_ANY_VARIANT[index]
    }
}

impl Ord for Technique {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index().cmp(&other.index())
    }
}

impl PartialOrd for Technique {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
        UnknownName::find("technique", text, Self::OF_ANY_VARIANT, Self::name)
    }
}

bit_set! {
    /// A set of techniques. It iterates easiest first.
    ///
    /// [`Self::ALL`], [`Self::up_to`] and `!` know only the techniques of a classic puzzle.
    TechniqueSet, Technique, u64, {
        let (mut classic, mut index) = (0, 0);
        while index < Technique::OF_ANY_VARIANT.len() {
            classic |= (((Technique::at(index) as usize) < CLASSIC) as u64) << index;
            index += 1;
        }
        classic
    }
}

impl TechniqueSet {
    pub(crate) const OF_CAGES: Self = Self::only(Technique::CageLastCell)
        .with(Technique::CageCombinations)
        .with(Technique::InnieOutie)
        .with(Technique::CageRequiredDigit)
        .with(Technique::InniesOuties)
        .with(Technique::CageSplitting)
        .with(Technique::InnieOutieDifference);

    /// Those that hold only because a puzzle has one solution.
    pub(crate) const OF_UNIQUENESS: Self = Self::only(Technique::UniqueRectangle1)
        .with(Technique::UniqueRectangle2)
        .with(Technique::UniqueRectangle3)
        .with(Technique::UniqueRectangle4)
        .with(Technique::BugPlusOne);

    /// The techniques of a level and of the easier ones.
    pub fn up_to(level: Level) -> Self {
        Self::of_any_variant(level) & Self::ALL
    }

    /// As [`Self::up_to`], with those that only variants have.
    #[doc(hidden)]
    pub fn of_any_variant(level: Level) -> Self {
        const BY_LEVEL: &[TechniqueSet] = &{
            let (mut sets, mut index) = ([TechniqueSet::EMPTY; Level::ALL.len()], 0);
            while index < Technique::OF_ANY_VARIANT.len() {
                sets[Technique::at(index).level() as usize] = TechniqueSet((2 << index) - 1);
                index += 1;
            }
            sets
        };
        BY_LEVEL[level as usize]
    }

    /// The level of the hardest member.
    pub(crate) fn level(self) -> Level {
        self.iter().last().map_or(Level::Beginner, Technique::level)
    }
}
