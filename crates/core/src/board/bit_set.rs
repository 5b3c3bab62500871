//! One definition for every set that fits an integer. It is a macro so that the sets' own methods,
//! and so tables of sets, can be `const`.

/// Defines `$set`, a set of `$member` held in a `$bits`, of which `$all` has every member.
///
/// `$member` needs `const fn index(self) -> usize` and `const fn at(usize) -> Self`.
macro_rules! bit_set {
    ($(#[$doc:meta])* $visibility:vis $set:ident, $member:ty, $bits:ty, $all:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        $visibility struct $set(pub(crate) $bits);

        #[allow(unreachable_pub, dead_code, reason = "some of the sets are private")]
        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);
            /// The set with every member.
            pub const ALL: Self = Self($all);

            /// The set with just this member.
            #[inline]
            pub const fn only(member: $member) -> Self {
                Self(1 << member.index())
            }

            /// Whether this is a member.
            #[inline]
            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            /// Adds a member.
            #[inline]
            pub const fn insert(&mut self, member: $member) {
                self.0 |= Self::only(member).0;
            }

            /// Removes a member.
            #[inline]
            pub const fn remove(&mut self, member: $member) {
                self.0 &= !Self::only(member).0;
            }

            /// This set with one member added.
            #[inline]
            #[must_use]
            pub const fn with(self, member: $member) -> Self {
                Self(self.0 | Self::only(member).0)
            }

            /// This set with one member removed.
            #[inline]
            #[must_use]
            pub const fn without(self, member: $member) -> Self {
                Self(self.0 & !Self::only(member).0)
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there are no members.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every member is also in `other`.
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// Whether a member is in both sets.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The lowest member.
            #[inline]
            pub const fn first(self) -> Option<$member> {
                if self.is_empty() {
                    None
                } else {
                    Some(<$member>::at(self.0.trailing_zeros() as usize))
                }
            }

            /// The member, if there is exactly one.
            #[inline]
            pub const fn single(self) -> Option<$member> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }

            /// The members, lowest first.
            #[inline]
            pub fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let member = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(member)
                })
            }
        }

        $crate::board::bit_set!(@op $set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        $crate::board::bit_set!(@op $set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        $crate::board::bit_set!(@op $set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        $crate::board::bit_set!(@traits $set, $member);

        impl std::ops::Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }
    };

    (@traits $set:ident, $member:ty) => {
        impl $crate::board::Member for $member {
            #[inline]
            fn index(self) -> usize {
                self.index()
            }

            #[inline]
            fn at(index: usize) -> Self {
                Self::at(index)
            }
        }

        impl $crate::board::Set for $set {
            type Member = $member;

            const EMPTY: Self = Self::EMPTY;

            #[inline]
            fn only(member: $member) -> Self {
                Self::only(member)
            }

            #[inline]
            fn contains(self, member: $member) -> bool {
                self.contains(member)
            }

            #[inline]
            fn len(self) -> usize {
                self.len()
            }

            #[inline]
            fn is_empty(self) -> bool {
                self.is_empty()
            }

            #[inline]
            fn single(self) -> Option<$member> {
                self.single()
            }

            #[inline]
            fn iter(self) -> impl Iterator<Item = $member> + Clone {
                self.iter()
            }
        }

        impl FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, $crate::board::Set::with)
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }
    };

    (@op $set:ident, $op:ident::$call:ident, $assign:ident::$assign_call:ident,
     |$a:ident, $b:ident| $result:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline]
            fn $call(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }

        impl std::ops::$assign for $set {
            #[inline]
            fn $assign_call(&mut self, other: Self) {
                *self = std::ops::$op::$call(*self, other);
            }
        }
    };
}

pub(crate) use bit_set;
