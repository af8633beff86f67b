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
//! It is found for heaps up to a bound, which rises one coin at a time:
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
//! long as the last, and both keep their work.

mod calculator;
mod quotient;
mod sets;
mod shortcut;

pub(super) use quotient::Sum;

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
use calculator::Calculator;
use quotient::Quotient;
use shortcut::{Node, Shortcut};

/// The calculator recurses as deep as the bound, and this fits a small stack in a debug build.
const MAX_BOUND: usize = 600;
const TICKS_OF_FIRST_TURN: u64 = 100_000;
/// A search of more coins than this seldom ends, so it gets shorter turns.
const FEW_COINS: u64 = 1_000;
/// The least that a search holds for each move in a line of play.
const BYTES_PER_MOVE: u64 = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Misere {
    quotient: Quotient,
    /// Kept for as long as the quotient may yet grow.
    calculator: Option<Calculator>,
    /// The memory limit under which the calculator ran out, so that it is not tried again in vain.
    too_little_memory: Option<usize>,
    verdicts: Answers<Node>,
}

impl Misere {
    pub(super) fn heaps_solved(&self) -> usize {
        if self.quotient.bound() == 0 { 0 } else { self.quotient.bound() + 1 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.quotient.bytes() + self.calculator_bytes() + self.verdicts.bytes()
    }

    fn calculator_bytes(&self) -> usize {
        self.calculator.as_ref().map_or(0, Calculator::bytes)
    }

    pub(super) fn quotient_covers(&self, at: &Position) -> bool {
        self.quotient.covers(at.largest_heap())
    }

    /// The position in the quotient, which must cover it.
    pub(super) fn sum(&self, at: &Position) -> Sum<'_> {
        Sum::new(&self.quotient, at)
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
        if self.is_bad(rules, at, budget)? {
            return Ok(moves);
        }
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

    pub(super) fn is_bad(
        &mut self,
        rules: &Rules,
        at: &Position,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let heap = at.largest_heap();
        let has_few_coins =
            at.heaps().iter().fold(0, |sum, &size| size.saturating_add(sum)) <= FEW_COINS;
        let longest_line = heap / (rules.largest_take() + 1);
        let mut may_search = !rules.has_move(heap)
            || longest_line <= (budget.memory() as u64 / BYTES_PER_MOVE).min(u32::MAX.into());
        let may_close = Quotient::theorem(rules)
            .is_some_and(|theorem| theorem.shortest_table() <= MAX_BOUND as u64);
        let may_cover = may_close || heap <= MAX_BOUND as u64;
        let mut failure = SolveError::HeapOutOfReach { heap };
        let mut turn = TICKS_OF_FIRST_TURN;
        while !self.quotient.covers(heap) {
            let has_memory = self.too_little_memory < Some(budget.memory());
            let may_grow =
                has_memory && self.quotient.bound() < MAX_BOUND && (may_cover || may_search);
            if !may_grow && !may_search {
                return Err(if has_memory { failure } else { budget.out_of_memory() });
            }
            if may_search {
                let ticks = if has_few_coins { turn } else { turn / 4 };
                match self.search(rules, at, has_few_coins, ticks, may_grow, budget) {
                    Err(SolveError::OutOfSteps { .. }) => {}
                    Err(error) => (may_search, failure) = (false, error),
                    verdict => return verdict,
                }
            }
            if may_grow {
                self.grow(rules, heap, turn, budget);
            }
            if !self.quotient.covers(heap) {
                budget.check_steps()?;
            }
            turn = turn.saturating_mul(2);
        }
        Ok(self.quotient.is_bad(at))
    }

    /// One turn of the search. It has half the memory while the quotient may need the other half.
    fn search(
        &mut self,
        rules: &Rules,
        at: &Position,
        insist: bool,
        ticks: u64,
        shares_memory: bool,
        budget: &mut Budget,
    ) -> Result<bool, SolveError> {
        let memory = if shares_memory {
            budget.memory() / 2
        } else {
            budget.memory().saturating_sub(self.quotient.bytes())
        };
        let game = Shortcut { rules, quotient: &self.quotient };
        budget.share(ticks, memory, |budget| {
            if insist {
                budget.insist_on_progress();
            }
            search::is_bad(&game, Node::Open(at.clone()), &mut self.verdicts, budget)
        })
    }

    /// One turn of raising the bound towards `heap`.
    fn grow(&mut self, rules: &Rules, heap: u64, ticks: u64, budget: &mut Budget) {
        let calculator = self.calculator.get_or_insert_with(Calculator::new);
        let memory = budget.memory();
        let result = budget.share(ticks, memory / 2, |budget| {
            while !self.quotient.covers(heap) && self.quotient.bound() < MAX_BOUND {
                self.quotient =
                    Quotient::new(rules, self.quotient.bound() + 1, calculator, budget)?;
            }
            Ok(())
        });
        let is_out_of_memory = matches!(result, Err(SolveError::OutOfMemory { .. }));
        if is_out_of_memory {
            self.too_little_memory = Some(memory);
        }
        if is_out_of_memory || self.quotient.covers(u64::MAX) || self.quotient.bound() == MAX_BOUND
        {
            self.calculator = None;
        }
    }
}
