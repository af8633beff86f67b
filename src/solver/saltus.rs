//! Values that repeat with a rise, and their proof for the sets that allow *all but* a few takes.
//!
//! Throughout, `G(n)` is the nim-value of the heap `n`, and `a` is the longest forbidden take.
//!
//! **Lemma.** If `m + a < n`, then `G(m) < G(n)`. For `G(m)` is a mex, so every value up to it
//! occurs among the heaps up to `m`, and all those heaps are options of `n`.
//!
//! So the values grow for ever, and have no ordinary period.

use super::{
    closed_form::ClosedForm,
    period::{Period, nearest_copy_of_tail},
};
use crate::rules::{Family, Rules};
use core::ops::RangeInclusive;

/// A proven arithmetic period: from heap `start` on, adding `length` coins always adds `saltus` to
/// the nim-value.
///
/// It is the shortest, with the earliest start. With a saltus of 0 it is an ordinary [`Period`].
///
/// ```
/// use nim_core::Solver;
///
/// let period = Solver::new("all but {2, 3, 5}".parse()?).arithmetic_period()?;
/// assert_eq!((period.start, period.length, period.saltus), (0, 18, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ArithmeticPeriod {
    /// The first heap, counted from 0, from which the values repeat.
    pub start: u64,
    /// The number of values that repeat. It is at least 1.
    pub length: u64,
    /// How much higher each repetition is than the one before.
    pub saltus: u64,
}

impl ArithmeticPeriod {
    pub(super) fn without_saltus(Period { start, length }: Period) -> Self {
        Self { start, length, saltus: 0 }
    }

    /// The heap of the first round that matches `heap`, and how much lower its value is.
    #[inline]
    pub(super) fn fold(self, heap: u64) -> (u64, u64) {
        let rounds = heap.saturating_sub(self.start) / self.length;
        (heap - rounds * self.length, rounds * self.saltus)
    }
}

/// The longest forbidden take, if the rules are a subtraction set that allows all longer ones.
pub(super) fn longest_forbidden_take(rules: &Rules) -> Option<u64> {
    let is_subtraction = matches!(rules.family(), Family::Subtraction(_));
    (is_subtraction && rules.is_endless()).then(|| rules.last_listed_take())
}

/// The number of neighbouring values that decide the next one. By the lemma, no ordinary period
/// holds for more heaps than this, even in the game without the longest takes.
pub(super) fn window(rules: &Rules) -> Option<u64> {
    longest_forbidden_take(rules)?.checked_mul(2)?.checked_add(1)
}

/// An arithmetic period with a positive saltus, and where it puts the heaps of each value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rise {
    pub(super) period: ArithmeticPeriod,
    layout: Layout,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Each round has values of its own.
    Blocks,
    /// No heap is further than this from where an even slope would put its value.
    Slope { before: u64, after: u64 },
}

impl Rise {
    /// The period that the table of `values` proves, in a game with this [`window`].
    ///
    /// **Theorem** (Angela Siegel). If `G(n + p) = G(n) + s` for the `2a + 1` heaps from some heap
    /// on, it holds for all later ones.
    ///
    /// Take a heap `n > 2a`. Every heap below `n - a` is an option of it, and as each value is a
    /// mex, those heaps have exactly the values from 0 to their largest, `M`. By the lemma, `M` is
    /// the value of one of the last `a + 1` of them. So `G(n)` is the first number above `M` that
    /// no legal take reaches among the last `a` heaps. This rule reads only the `2a + 1` values
    /// before `n`, and if they all rise by `s`, so does its result. The theorem follows by
    /// induction.
    ///
    /// So each window decides the next. The nearest copy of the last one therefore gives the
    /// shortest period.
    pub(super) fn prove<T: Copy + Into<u64>>(values: &[T], window: u64) -> Option<Self> {
        let value = |heap: usize| values[heap].into();
        let tail = (values.len() as u64).checked_sub(window)? as usize;
        let length = nearest_copy_of_tail(values, tail, T::into)?;
        // The lemma rules out a copy that is not lower.
        let saltus = value(tail) - value(tail - length);
        let last_exception =
            (0..tail - length).rfind(|&heap| value(heap) + saltus != value(heap + length));
        let start = last_exception.map_or(0, |heap| heap + 1);
        // A heap's distance from the slope repeats with the period. A table has fewer than 2^32
        // heaps, so the product fits.
        let (before, after) = (0..start + length).fold((0, 0), |(before, after), heap| {
            let (heap, on_slope) = (heap as u64, value(heap) * length as u64 / saltus);
            (on_slope.saturating_sub(heap).max(before), heap.saturating_sub(on_slope).max(after))
        });
        let period = ArithmeticPeriod { start: start as u64, length: length as u64, saltus };
        Some(Self { period, layout: Layout::Slope { before, after } })
    }

    /// The period of a game that needs no table, such as `all but {10^18}` or `take:1-3,1e9..`.
    /// The `form` is that of its first run of takes, which the `active_take` is the first to break.
    ///
    /// Let that run be 1 to `q - 1`. The active take `c` is then the first legal multiple of `q`.
    /// **Theorem.** If `c > a`, the heap `kc + r` with `r < c` has the value `kq + r mod q`.
    ///
    /// By induction, the only smaller heaps of that value are in the same block of `c`, and lie a
    /// forbidden multiple of `q` away. The first run reaches the lower values of that block. A
    /// value `jq + i` of an earlier block is that of the heap `jc + i`, which is at least `c` away
    /// unless `j = k - 1` and `r < i`. Then the first run reaches the heap `kc - q + i`.
    ///
    /// The values fall at each multiple of `q` but those of `c`, so no period is shorter.
    pub(super) fn of_blocks(rules: &Rules, form: ClosedForm, active_take: u64) -> Option<Self> {
        let period = ArithmeticPeriod { start: 0, length: active_take, saltus: form.max + 1 };
        (form.min == 1 && active_take > longest_forbidden_take(rules)?)
            .then_some(Self { period, layout: Layout::Blocks })
    }

    /// A range that holds all the heaps of this `value`, or `None` if they are too large to exist.
    pub(super) fn heaps_near(self, value: u64) -> Option<RangeInclusive<u64>> {
        let ArithmeticPeriod { length, saltus, .. } = self.period;
        let (first, width) = match self.layout {
            Layout::Blocks => ((value / saltus).checked_mul(length)?, length - 1),
            Layout::Slope { before, after } => {
                let on_slope = u128::from(value) * u128::from(length) / u128::from(saltus);
                (on_slope.saturating_sub(before.into()).try_into().ok()?, before + after)
            }
        };
        Some(first..=first.saturating_add(width))
    }
}
