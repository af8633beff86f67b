//! Misère play in octal games and Grundy's game, where the xor rule fails.
//!
//! # The quotient
//!
//! Call two positions *alike* if, whatever third position is put beside them, both are bad or
//! neither is. In normal play the classes of alike positions are the nim-values, and putting
//! positions side by side is xor. In misère play the classes form a monoid of the game's own, its
//! *misère quotient* (Plambeck and Siegel). Kayles has 40 classes, of which 9 are bad. With the
//! quotient, a verdict is a product of one element for each heap.
//!
//! It is found for heaps up to a bound, which rises one coin at a time (`growing`):
//!
//! 1. A position is a count of heaps for each size, so there are endlessly many. But the sets of
//!    them that matter repeat in each count, and `sets` stores those in finite form.
//! 2. `calculator` works out the set of all bad positions, by the usual rule that a position is
//!    won if a move leads to a bad one, applied to whole sets. Nothing is guessed.
//! 3. `quotient` shifts that set by every heap, again and again. The different sets that arise are
//!    the elements, and they decide any number of heaps up to the bound.
//! 4. Once the elements of single heaps have repeated for long enough, the periodicity theorem
//!    extends the quotient to heaps of every size.
//!
//! # The search
//!
//! Many quotients grow without end, so step 4 never comes. A position with a heap above the bound
//! is then searched, but only until all its heaps are within the bound (`shortcut`).
//!
//! Which of the two will be quicker cannot be told in advance. So they take turns, each twice as
//! long as the last, and both keep their work. Each has half the memory while the other goes on.

mod calculator;
mod growing;
mod quotient;
mod results;
mod sets;
mod shortcut;

pub(super) use quotient::{Quotient, Sum};

use crate::{
    error::SolveError,
    game::Game,
    limits::Budget,
    moves::Move,
    position::Position,
    rules::Rules,
    search::{self, Answers},
};
use alloc::vec::Vec;
use growing::GrowingQuotient;
use shortcut::{Node, Shortcut};

const TICKS_OF_FIRST_TURN: u64 = 100_000;
/// A search of so few coins soon retraces its line of play, so it may always go on to a new result.
const FEW_COINS: u64 = 1_000;
/// With splits, a search seldom ends if it has many coins, or a heap further than this above the
/// bound. Its turns are short then.
const NEAR_BOUND: u64 = 100;
/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;
/// A search numbers its positions in 32 bits.
const MAX_MOVES: u64 = u32::MAX as u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Misere {
    growing: GrowingQuotient,
    verdicts: Answers<Node>,
}

impl Misere {
    pub(super) fn quotient(&self) -> &Quotient {
        self.growing.quotient()
    }

    pub(super) fn bytes(&self) -> usize {
        self.growing.bytes() + self.verdicts.bytes()
    }

    /// The first `most` good moves, found by deciding one option after another.
    pub(super) fn good_moves(
        &mut self,
        rules: &Rules,
        at: &Position,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, SolveError> {
        let mut moves = Vec::new();
        for (mv, next) in rules.options(at.clone()) {
            if self.is_bad(rules, &next, budget)? {
                moves.push(mv);
                if moves.len() == most {
                    break;
                }
            }
        }
        Ok(moves)
    }

    /// Lets the search and the quotient take turns until one of them decides `at`.
    pub(super) fn is_bad(
        &mut self,
        rules: &Rules,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let heap = at.largest_heap();
        // The search must hold a whole line of play, of at least this many moves.
        let moves = heap / (rules.largest_take() + 1);
        let is_in_reach = moves <= MAX_MOVES;
        let mut may_search = is_in_reach && moves * BYTES_PER_MOVE <= budget.memory() as u64;
        let mut ticks = TICKS_OF_FIRST_TURN;
        while !self.quotient().covers(heap) {
            let for_search = if may_search { budget.memory() / 2 } else { self.verdicts.bytes() };
            let for_quotient = budget.memory().saturating_sub(for_search);
            let has_memory = self.growing.fits(for_quotient);
            let may_help = may_search || GrowingQuotient::may_ever_cover(rules, heap);
            let may_grow = has_memory && may_help && !self.growing.is_full_grown();
            if !may_grow && !may_search {
                let is_hopeless = has_memory && !is_in_reach;
                return Err(if is_hopeless {
                    SolveError::HeapOutOfReach { heap }
                } else {
                    budget.out_of_memory()
                });
            }
            if may_search {
                let held = self.growing.bytes().max(if may_grow { for_quotient } else { 0 });
                let memory = budget.memory().saturating_sub(held);
                match self.search(rules, at, ticks, memory, budget) {
                    Err(SolveError::OutOfSteps { .. }) => {}
                    Err(SolveError::OutOfMemory { .. }) => may_search = false,
                    verdict => return verdict,
                }
            }
            if may_grow {
                budget.share(ticks, for_quotient, |share| self.growing.grow(rules, heap, share));
            }
            if !self.quotient().covers(heap) {
                budget.check_steps()?;
            }
            ticks = ticks.saturating_mul(2);
        }
        Ok(self.quotient().is_bad(at))
    }

    /// One turn of the search.
    fn search(
        &mut self,
        rules: &Rules,
        at: &Position,
        ticks: u64,
        memory: usize,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let has_few_coins =
            at.heaps().iter().fold(0, |sum, &size| size.saturating_add(sum)) <= FEW_COINS;
        let game = Shortcut { rules, quotient: self.growing.quotient() };
        let is_near = at.largest_heap() <= game.quotient.bound() as u64 + NEAR_BOUND;
        let is_promising = !rules.splits_heaps() || has_few_coins && is_near;
        budget.share(if is_promising { ticks } else { ticks / 16 }, memory, |share| {
            if has_few_coins {
                share.insist_on_progress();
            }
            search::is_bad(&game, Node::Open(at.clone()), &mut self.verdicts, share)
        })
    }
}
