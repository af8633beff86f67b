//! The route by nim-values, for the games in which the xor rule holds.
//!
//! The plain way is to extend the table to the largest heap, and to xor the values. But in normal
//! play two equal heaps *cancel*, whatever their value. So the table grows only as far as the heaps
//! that do not cancel, and then as far as the search for a good move comes.

use super::{Progress, Query};
use crate::{
    budget::Work,
    convention::Convention,
    error::SolveError,
    moves::Move,
    position::Position,
    solver::{explanation::Explanation, good_moves::Proof, xor_rule::NimSum},
};

impl Query<'_> {
    /// The [sum](NimSum::new) of the heaps of `at` and a `nim_heap`.
    pub(super) fn add_values(
        &mut self,
        at: &Position,
        convention: Convention,
        nim_heap: u64,
    ) -> Result<NimSum, SolveError> {
        if !self.sequence.covers(at.largest_heap()) {
            let needed = self.largest_needed(at, convention)?;
            self.sequence.cover(self.rules, needed, self.meter)?;
        }
        // The heaps that are still not covered come in pairs, which cancel.
        let covered = at.heaps().iter().filter(|&&size| self.sequence.covers(size));
        Ok(NimSum::new(convention, nim_heap, covered.map(|&size| self.sequence.value(size))))
    }

    /// The largest heap whose value a verdict needs. In normal play equal heaps cancel, so it is
    /// the largest that occurs an odd number of times.
    fn largest_needed(&mut self, at: &Position, convention: Convention) -> Result<u64, SolveError> {
        if convention == Convention::Misere || at.heaps().len() == 1 {
            return Ok(at.largest_heap());
        } else if let Some(size) = self.progress.largest_unpaired {
            return Ok(size);
        }
        self.meter.spend(Work::Test, at.heaps().len());
        let sorted = at.clone().sorted(|_| true);
        let unpaired = sorted.heaps().chunk_by(u64::eq).rfind(|equal| equal.len() % 2 == 1);
        Ok(*self.progress.largest_unpaired.insert(unpaired.map_or(0, |equal| equal[0])))
    }

    /// The first good move by the xor rule. Heaps that cancelled in `sum` get their values only
    /// when the cursor comes to them, as an earlier heap may have a good move.
    pub(super) fn first_move_by_values(
        &mut self,
        at: &Position,
        sum: NimSum,
    ) -> Result<Option<Move>, SolveError> {
        let Self { rules, sequence, progress: Progress { cursor, .. }, meter, .. } = self;
        if sum.is_bad() {
            return Ok(None);
        }
        while let Some(&size) = at.heaps().get(cursor.heap()) {
            sequence.cover(rules, size, meter)?;
            // The cursor may go on as far as the next heap that is not covered.
            let ahead = at.heaps()[cursor.heap()..].iter();
            let end = cursor.heap() + ahead.take_while(|&&size| sequence.covers(size)).count();
            let proof = Proof::Values(sequence, sum);
            if let Some(found) = cursor.seek(rules, &proof, &at.heaps()[..end], meter)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub(super) fn explain_by_values(&mut self, at: &Position) -> Result<Explanation, SolveError> {
        let convention = self.rules.convention();
        let needed = self.largest_needed(at, convention)?;
        let sum = self.add_values(at, convention, 0)?;
        let good_move = self.first_move_by_values(at, sum)?;
        // A used solver may know the values of larger heaps, but the text must not depend on that.
        // It shows the heaps that the verdict or the search for a move had to look at.
        let looked_at = &at.heaps()[..good_move.map_or(0, |mv| mv.heap() + 1)];
        let largest_shown = looked_at.iter().copied().fold(needed, u64::max);
        Ok(Explanation::by_values(self.rules, at, good_move, self.sequence, sum, largest_shown))
    }
}
