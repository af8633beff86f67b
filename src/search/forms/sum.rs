//! A position in misère play as the search files it: a sorted list of terms.

use super::form::Form;
use alloc::boxed::Box;
use core::{
    array,
    hash::{Hash, Hasher},
    ops::Deref,
};

/// One term of a [`Sum`]: a form, or the number of a large part. Forms sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

/// What a [`Term`] stands for.
pub(super) enum Kind {
    Form(Form),
    /// The index of the part among the large parts.
    Large(usize),
}

impl Term {
    /// Tables number their items in 31 bits, so the top bit is free to tell the kinds apart.
    const LARGE: u32 = 1 << 31;

    pub(super) const ZERO: Self = Self::of_form(Form::ZERO);

    #[inline]
    pub(super) const fn of_form(form: Form) -> Self {
        Self(form.0)
    }

    #[inline]
    pub(super) fn of_large_part(index: u32) -> Self {
        Self(Self::LARGE | index)
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        match self.0.checked_sub(Self::LARGE) {
            Some(index) => Kind::Large(index as usize),
            None => Kind::Form(Form(self.0)),
        }
    }

    #[inline]
    pub(super) fn form(self) -> Option<Form> {
        (self.0 < Self::LARGE).then_some(Form(self.0))
    }
}

/// So many terms fit beside the length in the room that a boxed slice and its tag take anyway.
const FEW: usize = 5;

/// Terms side by side: one form unless it is zero, then large parts in order. It reads as a slice.
///
/// A search makes one for every option that it looks up, so short ones do not allocate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sum {
    Few { len: u8, terms: [Term; FEW] },
    Many(Box<[Term]>),
}

impl Sum {
    #[inline]
    pub(super) fn new(sorted: &[Term]) -> Self {
        debug_assert!(sorted.is_sorted() && !sorted.contains(&Term::ZERO));
        if sorted.len() > FEW {
            return Self::Many(sorted.into());
        }
        let terms = array::from_fn(|index| sorted.get(index).copied().unwrap_or(Term::ZERO));
        Self::Few { len: sorted.len() as u8, terms }
    }

    /// The form of the whole sum, if it has been reduced to one.
    #[inline]
    pub(super) fn form(&self) -> Option<Form> {
        match **self {
            [] => Some(Form::ZERO),
            [only] => only.form(),
            _ => None,
        }
    }

    pub(in crate::search) fn allocated_bytes(&self) -> usize {
        match self {
            Self::Few { .. } => 0,
            Self::Many(terms) => size_of_val(&**terms),
        }
    }
}

impl Deref for Sum {
    type Target = [Term];

    #[inline]
    fn deref(&self) -> &[Term] {
        match self {
            Self::Few { len, terms } => &terms[..usize::from(*len)],
            Self::Many(terms) => terms,
        }
    }
}

impl Hash for Sum {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|term| term.hash(state));
    }
}
