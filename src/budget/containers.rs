//! Containers that count their memory while they grow, and give it back when they are dropped.
//!
//! Each holds a [`Lease`], so no algorithm has to know who owns which bytes. They can only grow
//! with a [`Meter`], which refuses at the limit before anything is allocated.

use super::{Lease, Meter, Work};
use crate::error::SolveError;
use alloc::{boxed::Box, vec::Vec};
use core::{
    hash::{BuildHasher, Hash},
    ops::{Deref, DerefMut},
};
use hashbrown::{DefaultHashBuilder, HashTable};

/// A vector. It derefs to a slice, so growth without the meter does not compile.
#[derive(Clone, Debug)]
pub(crate) struct List<T> {
    items: Vec<T>,
    /// It covers the vector, and what the list is told that its items own.
    pub(crate) lease: Lease,
}

impl<T> List<T> {
    pub(crate) const fn new() -> Self {
        Self { items: Vec::new(), lease: Lease::NONE }
    }

    /// A list of the `items`, with no spare room.
    pub(crate) fn of(
        items: impl ExactSizeIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<Self, SolveError> {
        let mut list = Self::new();
        list.reserve_total(items.len(), meter)?;
        list.items.extend(items);
        Ok(list)
    }

    pub(crate) fn filled(len: usize, item: T, meter: &mut Meter) -> Result<Self, SolveError>
    where
        T: Clone,
    {
        Self::of(core::iter::repeat_n(item, len), meter)
    }

    pub(crate) fn capacity(&self) -> usize {
        self.items.capacity()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), SolveError> {
        self.reserve(1, meter).map(|()| self.items.push(item))
    }

    pub(crate) fn insert(
        &mut self,
        at: usize,
        item: T,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.reserve(1, meter).map(|()| self.items.insert(at, item))
    }

    #[inline]
    pub(crate) fn extend(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        self.reserve(items.len(), meter).map(|()| self.items.extend(items))
    }

    /// Adds copies of `item` until there are at least `len` items.
    #[inline]
    pub(crate) fn pad(&mut self, len: usize, item: T, meter: &mut Meter) -> Result<(), SolveError>
    where
        T: Clone,
    {
        self.extend(core::iter::repeat_n(item, len.saturating_sub(self.len())), meter)
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Makes room for `extra` more items, by doubling.
    #[inline]
    pub(crate) fn reserve(&mut self, extra: usize, meter: &mut Meter) -> Result<(), SolveError> {
        if self.capacity() - self.len() >= extra {
            return Ok(());
        }
        let least = (256 / size_of::<T>().max(1)).max(extra);
        self.reserve_total(self.len().saturating_add(self.len().max(least)), meter)
    }

    /// Makes room for `capacity` items in all, and no more.
    #[inline(never)]
    pub(crate) fn reserve_total(
        &mut self,
        capacity: usize,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let before = self.capacity();
        if capacity <= before {
            return Ok(());
        }
        // While a vector moves, the old block and the new one both exist.
        meter.fits(capacity.saturating_mul(size_of::<T>()))?;
        let extra = capacity - self.len();
        self.items.try_reserve_exact(extra).map_err(|_| meter.out_of_memory())?;
        self.lease.grow((self.capacity() - before) * size_of::<T>(), meter)
    }
}

default_by_fields!(List<T> { items, lease });

/// A hash map that only grows. Removing entries would leave tombstones, whose places depend on the
/// hasher's seed, so that one of two equal runs could run out of memory.
#[derive(Clone, Debug)]
pub(crate) struct Map<K, V> {
    entries: HashTable<(K, V)>,
    hasher: DefaultHashBuilder,
    /// It covers the table, and what the map is told that its keys own.
    pub(crate) lease: Lease,
}

impl<K, V> Map<K, V> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.entries.iter()
    }

    /// The key of an `item` among [`Numbers`].
    #[inline]
    pub(crate) fn hash(&self, item: impl Hash) -> u32 {
        self.hasher.hash_one(item) as u32
    }
}

impl<K: Eq + Hash, V: Copy> Map<K, V> {
    #[inline(always)]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.find(key, |_| true)
    }

    /// The same as [`get`](Self::get), at the usual price in steps.
    #[inline(always)]
    pub(crate) fn look_up(&self, key: &K, meter: &mut Meter) -> Option<V> {
        meter.spend(Work::Lookup, 1);
        self.get(key)
    }

    /// A wanted value among those that were inserted under `key`.
    #[inline(always)]
    pub(crate) fn find(&self, key: &K, is_wanted: impl Fn(V) -> bool) -> Option<V> {
        let hash = self.hasher.hash_one(key);
        self.entries.find(hash, |it| it.0 == *key && is_wanted(it.1)).map(|entry| entry.1)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.find_mut(self.hasher.hash_one(key), |it| it.0 == *key).map(|it| &mut it.1)
    }

    /// Adds an entry, and does not look whether `key` has one already.
    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V, meter: &mut Meter) -> Result<(), SolveError> {
        meter.spend(Work::Insert, 1);
        let Self { entries, hasher, lease } = self;
        let hash = |entry: &(K, V)| hasher.hash_one(&entry.0);
        if entries.len() == entries.capacity() {
            let before = entries.allocation_size();
            // A table doubles, and its first allocation has 16 slots.
            meter.fits((2 * before).max(16 * size_of::<(K, V)>() + 64))?;
            entries.try_reserve(entries.len().max(8), hash).map_err(|_| meter.out_of_memory())?;
            lease.grow(entries.allocation_size() - before, meter)?;
        }
        entries.insert_unique(hasher.hash_one(&key), (key, value), hash);
        Ok(())
    }
}

default_by_fields!(Map<K, V> { entries, hasher, lease });

/// Finds items by content when their owner keeps them by number, often end to end in one list. Each
/// number is filed under the [hash](Map::hash) of its item, so that growing never has to read an
/// item.
pub(crate) type Numbers = Map<u32, u32>;

/// A box.
#[derive(Clone, Debug)]
pub(crate) struct Boxed<T> {
    value: Box<T>,
    /// It covers the box, and whatever else lasts as long.
    pub(crate) lease: Lease,
}

impl<T> Boxed<T> {
    pub(crate) fn new(value: T, meter: &mut Meter) -> Result<Self, SolveError> {
        let mut lease = Lease::NONE;
        lease.grow(size_of::<T>(), meter)?;
        Ok(Self { value: Box::new(value), lease })
    }

    /// What is in `slot`, where an empty value is put first if there is none.
    pub(crate) fn or_default<'a>(
        slot: &'a mut Option<Self>,
        meter: &mut Meter,
    ) -> Result<&'a mut T, SolveError>
    where
        T: Default,
    {
        match slot {
            Some(boxed) => Ok(boxed),
            none => Ok(none.insert(Self::new(T::default(), meter)?)),
        }
    }

    pub(crate) fn into_parts(self) -> (T, Lease) {
        (*self.value, self.lease)
    }
}

macro_rules! deref {
    ($container:ident.$field:ident => $target:ty) => {
        impl<T> Deref for $container<T> {
            type Target = $target;

            #[inline(always)]
            fn deref(&self) -> &$target {
                &self.$field
            }
        }

        impl<T> DerefMut for $container<T> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $target {
                &mut self.$field
            }
        }
    };
}

deref!(List.items => [T]);
deref!(Boxed.value => T);
