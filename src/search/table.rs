//! The transposition table: what a search has proven about each position.

use crate::{
    budget::{Limits, List, Map, Meter, Work},
    error::SolveError,
    game::{Game, Internal, hashed_bytes, owned_bytes},
};
use core::hash::Hash;

/// The first indexes always go into the array, as nothing is known yet about how close they lie.
const FIRST_SLOTS: usize = 64;

/// A table of several piles has wide gaps until it is filled, so an array may have spare slots.
const SPARE_SLOTS_PER_ENTRY: usize = 256;
/// They take at most a sixteenth of what the memory limit has above a small one.
const SPARE_SHARE: usize = 16;
const SMALL_LIMIT: usize = 16 << 20;

/// A map from positions to what is known about them. `V::default()` means that nothing is.
///
/// A position whose [index](Game::index) the array reaches is kept there, and any other is hashed.
/// The array grows only as far as the entries justify, so an index that is sparse or huge costs
/// nothing.
///
/// `CANONICAL` says that all its positions are canonical. If not, they are
/// [keys](crate::game::key).
#[derive(Clone, Debug)]
pub(super) struct PositionMap<P, V, const CANONICAL: bool = false> {
    hashed: Map<P, V>,
    array: List<V>,
    len: usize,
}

impl<P, V, const CANONICAL: bool> Default for PositionMap<P, V, CANONICAL> {
    fn default() -> Self {
        Self { hashed: Map::default(), array: List::new(), len: 0 }
    }
}

impl<P, V, const CANONICAL: bool> PositionMap<P, V, CANONICAL> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn array(&self) -> &[V] {
        &self.array
    }
}

impl<P: Clone + Eq + Hash, V: Copy + Default + Eq, const CANONICAL: bool>
    PositionMap<P, V, CANONICAL>
{
    /// What is known about `at`. The charge covers the making of `at` as well as the look-up, since
    /// a search makes no position but to look it up.
    #[inline(always)]
    pub(super) fn get(&self, game: &impl Game<Position = P>, at: &P, meter: &mut Meter) -> V {
        // A position that owns memory costs an allocation, and a cache miss to compare.
        let owned = hashed_bytes(game, at);
        meter.spend(
            Work::Read,
            owned
                .saturating_add(if owned == 0 { 0 } else { Work::Lookup as usize })
                .saturating_mul(2),
        );
        if let Some(known) = self.in_array(game, at) {
            meter.spend(Work::Test, 1);
            return known;
        }
        meter.spend(Work::Lookup, 1);
        meter.spend(Work::Access, size_of::<P>());
        if self.hashed.len() == 0 { V::default() } else { self.hashed.get(at).unwrap_or_default() }
    }

    /// What is known about `at`, if the array reaches it.
    #[inline(always)]
    pub(super) fn in_array(&self, game: &impl Game<Position = P>, at: &P) -> Option<V> {
        self.array.get(Self::index(game, at)?).copied()
    }

    /// Stores what is now `known` about `at`, in place of what was.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        game: &impl Game<Position = P>,
        at: &P,
        known: V,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        debug_assert!(known != V::default());
        let index = Self::index(game, at);
        if let Some(index) = index.filter(|&index| index >= self.array.len()) {
            self.try_to_reach(game, index, meter);
        }
        if let Some(slot) = index.and_then(|index| self.array.get_mut(index)) {
            meter.spend(Work::Test, 4);
            self.len += usize::from(*slot == V::default());
            *slot = known;
            return Ok(());
        }
        self.set_hashed(game, at, known, meter)
    }

    #[inline]
    fn set_hashed(
        &mut self,
        game: &impl Game<Position = P>,
        at: &P,
        known: V,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        if let Some(entry) = self.hashed.get_mut(at) {
            *entry = known;
            return Ok(());
        }
        let at = at.clone();
        self.hashed.lease.grow(owned_bytes(game, &at), meter)?;
        self.hashed.insert(at, known, meter).map(|()| self.len += 1)
    }

    /// An index need only tell canonical positions apart.
    #[inline(always)]
    fn index(game: &impl Game<Position = P>, at: &P) -> Option<usize> {
        game.index(at)
            .filter(|_| CANONICAL || game.keeps_game_tree() || game.canonical(at.clone()) == *at)
    }

    /// At least doubles the array so that it reaches `index`, if it would then take no more memory
    /// than hashing the entries, beside its spare slots.
    #[inline(never)]
    fn try_to_reach(&mut self, game: &impl Game<Position = P>, index: usize, meter: &mut Meter) {
        let spare_bytes =
            meter.memory_limit().min(Limits::default().memory).saturating_sub(SMALL_LIMIT)
                / SPARE_SHARE;
        // Heaps have no such gaps: they are needed all together, or only a few.
        let spare = if game.is_heap_game(Internal) { 0 } else { spare_bytes / size_of::<V>() };
        let spare = spare.min(self.len.saturating_mul(SPARE_SLOTS_PER_ENTRY));
        let most =
            FIRST_SLOTS + spare + self.len.saturating_mul(size_of::<(P, V)>() / size_of::<V>());
        let (before, len) =
            (self.array.len(), index.saturating_add(1).max(2 * self.array.len()).max(FIRST_SLOTS));
        if len > most
            || self
                .array
                .reserve_total(len, meter)
                .and_then(|()| self.array.pad(len, V::default(), meter))
                .is_err()
        {
            return;
        }
        meter.spend(Work::Read, len - before + Work::Test as usize * self.hashed.len());
        // An entry that has moved is never read in the map again, which is dropped once all have.
        let mut has_all = true;
        for (at, known) in self.hashed.iter() {
            match Self::index(game, at).filter(|&index| index < len) {
                Some(index) if index >= before => self.array[index] = *known,
                moved => has_all &= moved.is_some(),
            }
        }
        if has_all {
            self.hashed = Map::default();
        }
    }
}
