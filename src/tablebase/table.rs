//! Positions, numbered as they are met, with what is proven about each.

use super::{parents::Link, slots::Slots};
use crate::{
    budget::{List, Meter, Work},
    error::SolveError,
    game::{Game, owned_bytes},
    verdict::Verdict,
};
use core::{
    hash::{BuildHasher, Hash},
    hint::black_box,
    mem,
};
use hashbrown::DefaultHashBuilder;

/// The verdict and the remoteness of a position that is won or lost, or else how many of its
/// options are *open*, which is to say not known to lose. When an analysis is over, all that is
/// undecided is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct State(u32);

impl State {
    const DECIDED: u32 = 1 << 31;
    const WON: u32 = 1 << 30;

    /// The `remoteness` is below the number of positions, and so has at most 30 bits.
    #[inline]
    pub(super) const fn of(verdict: Verdict, remoteness: u32) -> Self {
        match verdict {
            Verdict::Loss => Self(Self::DECIDED | remoteness),
            Verdict::Draw => Self::undecided(0),
            Verdict::Win => Self(Self::DECIDED | Self::WON | remoteness),
        }
    }

    pub(super) const fn undecided(open: u32) -> Self {
        Self(open)
    }

    #[inline]
    pub(super) fn verdict(self) -> Verdict {
        if self.0 < Self::DECIDED {
            Verdict::Draw
        } else {
            Verdict::loss_if(self.0 & Self::WON == 0)
        }
    }

    #[inline]
    pub(super) fn remoteness(self) -> Option<u32> {
        self.0.checked_sub(Self::DECIDED).map(|bits| bits & !Self::WON)
    }

    #[inline]
    pub(super) fn open(self) -> Option<u32> {
        (self.0 < Self::DECIDED).then_some(self.0)
    }
}

/// All that is kept for one position. It lies together, so that it comes with one wait for memory.
#[derive(Clone)]
pub(super) struct Entry<P> {
    pub(super) at: P,
    pub(super) state: State,
    /// The start of the chain of moves into it. Only its own analysis uses that.
    pub(super) chain: Option<Link>,
}

#[derive(Clone)]
pub(super) struct StateTable<P> {
    pub(super) entries: List<Entry<P>>,
    slots: Slots,
    hasher: DefaultHashBuilder,
}

default_by_fields!(StateTable<P> { entries, slots, hasher });

impl<P> StateTable<P> {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&P, State)> {
        self.entries.iter().map(|entry| (&entry.at, entry.state))
    }
}

impl<P: Clone + Eq + Hash> StateTable<P> {
    /// Linear probing needs every bit of a hash to be well mixed, which a fast hasher does not
    /// promise. A product's upper half depends on them all.
    #[inline]
    pub(super) fn hash(&self, at: &P) -> u32 {
        (self.hasher.hash_one(at).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    #[inline]
    pub(super) fn get(&self, at: &P) -> Option<State> {
        self.find(self.hash(at), at).map(|number| self.entries[number as usize].state)
    }

    #[inline]
    fn find(&self, hash: u32, at: &P) -> Option<u32> {
        self.slots.find(hash, |number| self.entries[number as usize].at == *at).ok()
    }

    /// Has the processor fetch what it takes to number the positions with these `hashes`. Safe Rust
    /// has no prefetch, so this reads their slots and entries in loops that wait for none of them.
    #[inline]
    pub(super) fn prefetch(&self, hashes: impl Iterator<Item = u32> + Clone) {
        black_box(hashes.clone().fold(0, |all, hash| all ^ self.slots.guess(hash)));
        self.prefetch_entries(hashes.map(|hash| self.slots.guess(hash)));
    }

    /// The same for the entries with these `numbers`, which need not exist.
    #[inline]
    pub(super) fn prefetch_entries(&self, numbers: impl Iterator<Item = u32>) {
        let Some(last) = self.len().checked_sub(1) else { return };
        let entries = numbers.map(|number| &self.entries[last.min(number as usize)]);
        black_box(entries.fold(0, |all, entry| all ^ entry.state.0));
    }

    /// The number of `at`, which has this `hash`. If it is new, it is added as undecided.
    #[inline(always)]
    pub(super) fn number(
        &mut self,
        game: &impl Game<Position = P>,
        hash: u32,
        at: &P,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        self.find(hash, at).map_or_else(|| self.add(game, hash, at, meter), Ok)
    }

    #[inline(never)]
    fn add(
        &mut self,
        game: &impl Game<Position = P>,
        hash: u32,
        at: &P,
        meter: &mut Meter,
    ) -> Result<u32, SolveError> {
        meter.spend(Work::Insert, 1);
        // A clone has none of the spare capacity that `owned_bytes` may be unable to see.
        let (number, at) = (self.len() as u32, at.clone());
        self.reserve(1, meter)?;
        self.entries.lease.grow(owned_bytes(game, &at), meter)?;
        self.entries.push(Entry { at, state: State::undecided(0), chain: None }, meter)?;
        self.slots.insert(hash, number);
        Ok(number)
    }

    #[inline]
    fn reserve(&mut self, extra: usize, meter: &mut Meter) -> Result<(), SolveError> {
        // A state and an origin each need one more bit beside a number.
        self.slots.reserve_total(meter.index_in_31_bits(2 * (self.len() + extra))? / 2, meter)?;
        self.entries.reserve(extra, meter)
    }

    /// Takes in the solved positions of `other`.
    ///
    /// It takes all or none, so that the options of a solved position are always solved. The
    /// smaller table is copied into the larger, so a question never pays for more than its own.
    pub(super) fn merge(
        &mut self,
        game: &impl Game<Position = P>,
        mut other: Self,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if self.len() < other.len() {
            other.copy_from(game, self, meter)?;
            mem::swap(self, &mut other);
            return Ok(());
        }
        self.copy_from(game, &other, meter)
    }

    fn copy_from(
        &mut self,
        game: &impl Game<Position = P>,
        other: &Self,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        // All the room is made first, so that nothing can fail halfway.
        self.reserve(other.len(), meter)?;
        let owned = other.iter().map(|(at, _)| owned_bytes(game, at));
        meter.fits(owned.fold(0, usize::saturating_add))?;
        for (at, state) in other.iter() {
            let number = self.number(game, self.hash(at), at, meter)?;
            self.entries[number as usize].state = state;
        }
        Ok(())
    }
}
