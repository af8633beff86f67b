//! A hash table of numbers, by linear probing.
//!
//! It does the job of `Numbers`, for tables that are far larger than the processor's caches. What
//! it adds is a [`guess`](Slots::guess) that takes one read and no branch, so that the processor
//! can wait for many look-ups at once.

use crate::{
    budget::{List, Meter},
    error::SolveError,
};
use core::mem;

/// At most so many slots in 100 are in use. More would save memory, and lengthen the probes.
const MOST_PERCENT_FULL: u64 = 50;

/// A slot keeps its hash, so that growing never has to read a position.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

#[derive(Clone, Default)]
pub(super) struct Slots(List<Slot>);

impl Slots {
    /// Where the probe for `hash` starts. It rises with the hash, so growing writes in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.0.len() as u64) >> 32) as usize
    }

    /// The number that [`find`](Self::find) would try first, or else `u32::MAX`.
    #[inline]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        self.0.get(self.home(hash)).unwrap_or(&EMPTY).number
    }

    /// The wanted number among those under `hash`, or else the place of the slot that it would get.
    #[inline]
    pub(super) fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut place = self.home(hash);
        while let Some(slot) = self.0.get(place).filter(|slot| slot.number != EMPTY.number) {
            if slot.hash == hash && is_it(slot.number) {
                return Ok(slot.number);
            }
            place = (place + 1) & (self.0.len() - 1);
        }
        Err(place)
    }

    /// Adds a number for which there is room.
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, number: u32) {
        if let Err(place) = self.find(hash, |_| false) {
            self.0[place] = Slot { hash, number };
        }
    }

    /// Makes room for so many `numbers` in all, by doubling.
    #[inline]
    pub(super) fn reserve_total(
        &mut self,
        numbers: u32,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let needed = (u64::from(numbers) * 100).div_ceil(MOST_PERCENT_FULL);
        if needed > self.0.len() as u64 {
            let len = usize::try_from(needed.next_power_of_two().max(16)).unwrap_or(usize::MAX);
            let old = mem::replace(&mut self.0, List::filled(len, EMPTY, meter)?);
            for slot in old.iter().filter(|slot| slot.number != EMPTY.number) {
                self.insert(slot.hash, slot.number);
            }
        }
        Ok(())
    }
}
