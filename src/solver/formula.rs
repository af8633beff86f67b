//! The rules whose nim-values follow a formula. They need no memory and no limits.

use super::{closed_form::ClosedForm, lasker, xor_rule::NimSum};
use crate::{
    convention::Convention,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
};

#[derive(Clone, Copy)]
pub(super) enum Formula {
    /// Take any number from one range of numbers.
    Range(ClosedForm),
    Lasker,
}

impl Formula {
    #[inline]
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let lasker = || lasker::is_played_by(rules).then_some(Self::Lasker);
        ClosedForm::of(rules).map(Self::Range).or_else(lasker)
    }

    #[inline]
    pub(super) fn value(self, heap: u64) -> u128 {
        if let Self::Range(form) = self { form.value(heap).into() } else { lasker::value(heap) }
    }

    /// The [sum](NimSum::new) of the heaps of `at`, beside an extra `nim_heap`.
    #[inline]
    pub(super) fn add_values(self, at: &Position, play: Convention, nim_heap: u64) -> NimSum {
        let sizes = at.heaps().iter().copied();
        // With these tests outside the loop, Nim is as quick as a bare xor.
        match self {
            Self::Range(form) if form.is_nim() => NimSum::new(play, nim_heap, sizes),
            Self::Range(form) => NimSum::new(play, nim_heap, sizes.map(|size| form.value(size))),
            Self::Lasker => NimSum::new(play, nim_heap, sizes.map(lasker::value)),
        }
    }

    /// The first good move in `at`, whose values have this `sum`.
    pub(super) fn first_good_move(self, at: &Position, sum: NimSum) -> Option<Move> {
        let mut heaps = at.heaps().iter().enumerate();
        heaps.find_map(|(heap, &size)| {
            Some(self.first_good_cut(size, Cut::default(), sum)?.on(heap))
        })
    }

    /// The first good cut from the `earliest` on, in a heap of `size` of a position with this
    /// `sum`.
    #[inline]
    pub(super) fn first_good_cut(self, size: u64, earliest: Cut, sum: NimSum) -> Option<Cut> {
        let Self::Range(form) = self else { return lasker::first_good_cut(size, earliest, sum) };
        let target = sum.target(form.value(size).into()).try_into().ok()?;
        let take =
            form.first_take(size, earliest.first_unsplit_take()?.max(form.min)..=form.max, target)?;
        Some(Cut { take, split_off: 0 })
    }
}
