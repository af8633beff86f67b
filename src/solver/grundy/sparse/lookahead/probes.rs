//! Lists of probes.

use crate::{
    budget::{List, Meter},
    error::SolveError,
};

/// One part of a split, with its take. For any value, it asks of each heap in a block whether the
/// other part, which is `distance` smaller than the heap, has that value xor `part_value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Probe {
    pub(super) distance: u16,
    pub(super) part_value: u16,
}

impl Probe {
    pub(super) const MAX_DISTANCE: usize = u16::MAX as usize;

    /// Both the distance, `part + take`, and the value must fit 16 bits.
    pub(super) fn new(part: usize, take: usize, part_value: usize) -> Self {
        debug_assert!(part + take <= Self::MAX_DISTANCE && u16::try_from(part_value).is_ok());
        Self { distance: (part + take) as u16, part_value: part_value as u16 }
    }

    /// The bit within a byte at which this probe starts to read a bitmap. It reads from `distance`
    /// bits before the start of the block, and that start is always at a whole byte.
    fn shift(self) -> usize {
        usize::from(self.distance.wrapping_neg() % 8)
    }
}

/// Probes in groups of equal shift, so that a group's answers can be shifted all at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Probes {
    sorted: List<Probe>,
    group_sizes: [u32; 8],
}

impl Probes {
    pub(super) fn len(&self) -> usize {
        self.sorted.len()
    }

    /// Adds a probe, unless it is there already.
    pub(super) fn insert(&mut self, probe: Probe, meter: &mut Meter) -> Result<(), SolveError> {
        // There is a list for each value, and most are short, so they keep little spare room.
        let len = self.len();
        if len == self.sorted.capacity() {
            self.sorted.reserve_total(len + len / 4 + 4, meter)?;
        }
        let key = |probe: &Probe| (probe.shift(), probe.distance, probe.part_value);
        if let Err(place) = self.sorted.binary_search_by_key(&key(&probe), key) {
            self.sorted.insert(place, probe, meter)?;
            self.group_sizes[probe.shift()] += 1;
        }
        Ok(())
    }

    /// Each shift that has probes, with them.
    pub(super) fn groups(&self) -> impl Iterator<Item = (usize, &[Probe])> {
        let mut rest = &self.sorted[..];
        self.group_sizes.iter().enumerate().filter(|&(_, &size)| size > 0).map(
            move |(shift, &size)| {
                let group;
                (group, rest) = rest.split_at(size as usize);
                (shift, group)
            },
        )
    }
}
