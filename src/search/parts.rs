//! Looking up the parts of a position in normal play, where their nim-values add up by xor.

use super::{
    context::{Search, Searchable},
    table::PositionMap,
};
use crate::{
    budget::{Meter, Stop},
    game::{Internal, coins, is_scored_ending},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::{iter, mem};
use hashbrown::HashMap;

/// Moves are counted up to this. Parts with more are all taken to be equally hard.
pub(super) const MOST_MOVES_COUNTED: usize = 256;

/// A nim-value, or else a set of small numbers that are known not to be the nim-value.
///
/// A search often stops as soon as it has ruled out the one number that it was asked about: a
/// position with a bad option is won, whatever its value. The top bit tells the two cases apart,
/// so that a table entry needs only four bytes for either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fact(u32);

impl Fact {
    /// Only the numbers below this can be ruled out one by one.
    pub(super) const SMALL: u32 = 31;
    const HAS_VALUE: u32 = 1 << Self::SMALL;

    #[inline]
    pub(super) fn of_value(value: u32) -> Self {
        debug_assert!(value < Self::HAS_VALUE);
        Self(Self::HAS_VALUE | value)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        self.0.checked_sub(Self::HAS_VALUE)
    }

    /// Whether the value is `number`, if that is known.
    #[inline]
    pub(super) fn has_value(self, number: u32) -> Option<bool> {
        match self.value() {
            Some(value) => Some(value == number),
            None => (number < Self::SMALL && self.0 >> number & 1 == 1).then_some(false),
        }
    }

    /// How many numbers are ruled out, for a part whose value is not known.
    #[inline]
    pub(super) fn numbers_ruled_out(self) -> u32 {
        self.0.count_ones()
    }

    /// The fact once the `verdict` is known too.
    #[inline]
    pub(super) fn with_verdict(mut self, verdict: Verdict) -> Self {
        self.rule_out(0);
        if verdict == Verdict::Loss { Self::of_value(0) } else { self }
    }

    /// Notes that the value is not `number`, if that is small enough to be noted.
    #[inline]
    pub(super) fn rule_out(&mut self, number: u32) {
        if self.value().is_none() && number < Self::SMALL {
            self.0 |= 1 << number;
        }
    }
}

/// What the table says about a position.
pub(super) enum Lookup<P> {
    /// Its nim-value.
    Known(u32),
    Open(OpenSum<P>),
}

/// A position of which some parts have no known value yet.
pub(super) struct OpenSum<P> {
    /// The xor of the values that are known.
    pub(super) xor: u32,
    /// To test the position for a value, this part is only tested, but the `others` are solved. Any
    /// part will do, and [`choose_hardest`](Self::choose_hardest) picks the one that saves most.
    pub(super) tested: OpenPart<P>,
    /// Mostly empty, and then it does not allocate.
    pub(super) others: Vec<OpenPart<P>>,
}

pub(super) struct OpenPart<P> {
    pub(super) position: P,
    /// The numbers that were ruled out for its value when it was looked up.
    pub(super) fact: Fact,
}

/// Where the parts of a position come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Question,
    /// A move in one part has left them, so if they are several, the game is one that falls apart.
    Move,
}

impl<G: Searchable> Search<'_, G> {
    /// The nim-value of the position with these canonical `parts`, or else what is still open.
    // Inlining this into an unoptimised build would add its locals to the frame of every recursive
    // call, so the search would have to pause far sooner for want of stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn look_up_parts(
        &mut self,
        parts: impl Iterator<Item = G::Position>,
        source: Source,
    ) -> Result<Lookup<G::Position>, Stop> {
        let (mut xor, mut first, mut others) = (0, None, Vec::new());
        for (index, position) in parts.enumerate() {
            self.notice_part(index, source)?;
            let fact = self.tables.nim_values.get(self.game, &position, self.meter);
            match fact.value() {
                Some(value) => xor ^= value,
                None if first.is_none() => first = Some(OpenPart { position, fact }),
                None => {
                    // The list may double, and cancelling needs as much again.
                    self.meter.fits(4 * size_of_val(&others[..]))?;
                    others.push(OpenPart { position, fact });
                }
            }
        }
        if !others.is_empty() {
            // A question has one such list, but each live call may keep those of many options.
            if source == Source::Move {
                self.progress.goals.hold_while_live(size_of_val(&others[..]));
            }
            others.extend(first);
            cancel_pairs(self.game, &mut others);
            first = others.pop();
        }
        Ok(first.map_or(Lookup::Known(xor), |tested| Lookup::Open(OpenSum { xor, tested, others })))
    }

    /// To be called with the `index` of each part of a position. It restarts the question with
    /// couples when a move first leaves a second part, and ends a list of parts that has no end.
    #[inline(always)]
    pub(super) fn notice_part(&mut self, index: usize, source: Source) -> Result<(), Stop> {
        // A heap game needs nearly all smaller heaps in the end, so couples would spare it nothing.
        if index == 1 && source == Source::Move && !self.game.is_heap_game(Internal) {
            self.restart_in_parts()?;
        }
        self.limit_parts(index)
    }

    /// A guess at how hard `part` is to solve: its coins if it is a heap, and otherwise its moves.
    pub(super) fn part_size(&mut self, part: &G::Position) -> u64 {
        coins(self.game, part).unwrap_or_else(|| self.count_moves(part, MOST_MOVES_COUNTED) as u64)
    }
}

/// The verdict on the position with these canonical `parts`, if the `table` tells.
pub(super) fn known_verdict<G: Searchable>(
    game: &G,
    table: &PositionMap<G::Position, Fact, true>,
    parts: impl Iterator<Item = G::Position>,
) -> Option<Verdict> {
    let (mut xor, mut open) = (0, Vec::new());
    for position in parts {
        let fact = table.get(game, &position, &mut Meter::unlimited());
        match fact.value() {
            Some(value) => xor ^= value,
            None => open.push(OpenPart { position, fact }),
        }
    }
    cancel_pairs(game, &mut open);
    match &open[..] {
        [] => Some(Verdict::loss_if(xor == 0)),
        [part] => part.fact.has_value(xor).map(Verdict::loss_if),
        _ => None,
    }
}

/// Equal parts have equal values, which xor to 0. So a pair of them need not be solved at all,
/// unless play in them may never end, or they are scored endings.
fn cancel_pairs<G: Searchable>(game: &G, parts: &mut Vec<OpenPart<G::Position>>) {
    let is_one_or_two_unequal = match &parts[..] {
        [one, other] => one.position != other.position,
        parts => parts.len() < 2,
    };
    if is_one_or_two_unequal || !game.parts_always_end(Internal) {
        return;
    }
    let mut is_odd = HashMap::new();
    for part in parts.iter() {
        *is_odd.entry(&part.position).or_insert(false) ^= true;
    }
    let is_kept = |at| is_odd.remove(at).is_some_and(|is_odd| is_odd || is_scored_ending(game, at));
    let keep: Vec<bool> = parts.iter().map(|part| &part.position).map(is_kept).collect();
    drop(is_odd);
    let mut keep = keep.into_iter();
    parts.retain(|_| keep.next() == Some(true));
}

impl<P> OpenSum<P> {
    pub(super) fn parts(&self) -> impl Iterator<Item = &OpenPart<P>> {
        iter::once(&self.tested).chain(&self.others)
    }

    /// Whether the value is `number`, if the facts that were looked up tell.
    #[inline]
    pub(super) fn has_value(&self, number: u32) -> Option<bool> {
        self.tested.fact.has_value(number ^ self.xor).filter(|_| self.others.is_empty())
    }

    /// Makes the part with the greatest `size` the tested one. Returns the size of the whole, in
    /// which the other parts count half, as the work grows much faster than the size of a part.
    pub(super) fn choose_hardest(&mut self, mut size: impl FnMut(&P) -> u64) -> u64 {
        let mut greatest = size(&self.tested.position);
        let mut total = greatest;
        for part in &mut self.others {
            let size = size(&part.position);
            total = total.saturating_add(size);
            if size > greatest {
                greatest = size;
                mem::swap(&mut self.tested, part);
            }
        }
        greatest + (total - greatest) / 2
    }
}
