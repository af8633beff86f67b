//! The transposition table: what a search has proven about each position.

use crate::{
    budget::{List, Map, Meter, Work},
    error::SolveError,
    game::{Game, Internal, hashed_bytes, owned_bytes},
};
use core::hash::Hash;

/// A heap goes into the array if that then has at most so many slots for each entry of the table.
/// A slot is far smaller than an entry of the hash table, so even this many gaps waste no memory.
const SLOTS_PER_ENTRY: u64 = 8;
/// The first heaps always go into the array, as nothing is known yet about how close they lie.
const FIRST_SLOTS: u64 = 64;

/// A map from positions to what is known about them. `V::default()` means that nothing is.
///
/// It is a hash table, with one departure. In a heap game nearly every small heap is needed sooner
/// or later, and again and again. So single heaps go into an array by their size, as long as they
/// lie close together.
#[derive(Clone, Debug)]
pub(super) struct Table<P, V> {
    by_hash: Map<P, V>,
    by_heap: List<V>,
    len: usize,
}

impl<P, V> Default for Table<P, V> {
    fn default() -> Self {
        Self { by_hash: Map::default(), by_heap: List::new(), len: 0 }
    }
}

impl<P, V> Table<P, V> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// What the array holds about each heap, by its size. A heap may be known without being here.
    #[inline(always)]
    pub(super) fn by_heap(&self) -> &[V] {
        &self.by_heap
    }
}

impl<P: Clone + Eq + Hash, V: Copy + Default + Eq> Table<P, V> {
    /// What is known about `at`. The charge covers the making of `at` as well as the look-up, since
    /// a search makes no position but to look it up.
    #[inline(always)]
    pub(super) fn get(&self, game: &impl Game<Position = P>, at: &P, meter: &mut Meter) -> V {
        match self.in_array(game, at) {
            Some(known) if known != V::default() => {
                meter.spend(Work::Test, 1);
                known
            }
            // A heap may have been stored before the array grew to its size.
            _ => {
                let owned = hashed_bytes(game, at);
                // A position that owns memory costs an allocation, and a cache miss to compare.
                meter.spend(Work::Lookup, if owned == 0 { 1 } else { 3 });
                meter.spend(Work::Read, owned.saturating_mul(2).saturating_add(3 * size_of::<P>()));
                self.hashed(at)
            }
        }
    }

    /// Stores what is now `known` about `at`, in place of what was.
    #[inline]
    pub(super) fn set(
        &mut self,
        game: &impl Game<Position = P>,
        at: &P,
        known: V,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        debug_assert!(known != V::default());
        if self.by_hash.len() > 0 {
            if let Some(entry) = self.by_hash.get_mut(at) {
                *entry = known;
                return Ok(());
            }
        }
        let most_slots = FIRST_SLOTS + SLOTS_PER_ENTRY * self.len as u64;
        match game.as_single_heap(at, Internal).filter(|&size| size < most_slots) {
            Some(size) => {
                let slot = size as usize;
                meter.spend(Work::Test, 4);
                self.by_heap.pad(slot + 1, V::default(), meter)?;
                self.len += usize::from(self.by_heap[slot] == V::default());
                self.by_heap[slot] = known;
            }
            None => {
                let at = at.clone();
                self.by_hash.lease.grow(owned_bytes(game, &at), meter)?;
                self.by_hash.insert(at, known, meter)?;
                self.len += 1;
            }
        }
        Ok(())
    }

    /// The slot of `at` in the array, if it is a single heap and the array reaches it.
    #[inline(always)]
    fn in_array(&self, game: &impl Game<Position = P>, at: &P) -> Option<V> {
        let size = game.as_single_heap(at, Internal)?;
        self.by_heap.get(usize::try_from(size).ok()?).copied()
    }

    #[inline(always)]
    fn hashed(&self, at: &P) -> V {
        if self.by_hash.len() == 0 {
            V::default()
        } else {
            self.by_hash.get(at).unwrap_or_default()
        }
    }
}
