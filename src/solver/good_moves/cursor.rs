//! Going through the heaps of a position in search of good moves.

use super::proof::Proof;
use crate::{
    budget::{Map, Meter, Work},
    error::SolveError,
    moves::Move,
    rules::{Cut, Rules},
};

/// A place in the list of the moves of one position. It is plain data, so a question that runs out
/// of steps can keep it.
///
/// Two heaps are of one *kind* if it is known that both have a good move or neither has. Heaps of
/// one size always are, and so are large heaps whose sizes differ by a period. A kind is named by
/// the size of its smallest heap, so a note that was made before a period was proven stays true.
#[derive(Clone, Debug, Default)]
pub(in crate::solver) struct Cursor {
    /// The index of the heap that the cursor is in.
    heap: usize,
    /// The first cut of that heap that is neither listed nor known not to be good.
    cut: Cut,
    /// Whether a good cut of that heap has been found, in which case its kind is not skipped.
    heap_has_good_move: bool,
    /// The kinds of heap in which no good move was found.
    kinds_to_skip: Map<u64, ()>,
}

impl Cursor {
    pub(in crate::solver) fn heap(&self) -> usize {
        self.heap
    }

    /// Moves past the next good move, and returns it. Its work has no limit, so it cannot fail.
    pub(in crate::solver) fn next(
        &mut self,
        rules: &Rules,
        proof: &Proof<'_>,
        heaps: &[u64],
    ) -> Option<Move> {
        let found = self.seek(rules, proof, heaps, &mut Meter::unlimited()).ok()??;
        self.cut = self.cut.successor();
        Some(found)
    }

    /// Moves on to a good move, and stays on it. The `heaps` are those of the position that `proof`
    /// is for, or its first few.
    pub(in crate::solver) fn seek(
        &mut self,
        rules: &Rules,
        proof: &Proof<'_>,
        heaps: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Move>, SolveError> {
        self.seek_with(
            heaps,
            meter,
            |size| proof.kind_of_heap(rules, size),
            |heap, from, meter| proof.first_good_cut(rules, heaps[heap], from, meter),
        )
    }

    /// Does what [`seek`](Self::seek) does, with two functions in place of a proof.
    /// `first_good_cut` is given the index of a heap. With no period, `kind_of_heap` is `Some`:
    /// each size is a kind.
    pub(in crate::solver) fn seek_with(
        &mut self,
        heaps: &[u64],
        meter: &mut Meter,
        kind_of_heap: impl Fn(u64) -> Option<u64>,
        mut first_good_cut: impl FnMut(usize, &mut Cut, &mut Meter) -> Result<Option<Cut>, SolveError>,
    ) -> Result<Option<Move>, SolveError> {
        while let Some(&size) = heaps.get(self.heap) {
            let kind = kind_of_heap(size);
            if kind.is_none_or(|kind| self.kinds_to_skip.get(&kind).is_none()) {
                if let Some(cut) = first_good_cut(self.heap, &mut self.cut, meter)? {
                    (self.cut, self.heap_has_good_move) = (cut, true);
                    return Ok(Some(cut.on(self.heap)));
                }
                let is_worth_a_note = !self.heap_has_good_move && self.heap + 1 < heaps.len();
                if let Some(kind) = kind.filter(|_| is_worth_a_note) {
                    // A note only saves time, so a lack of room for it is not worth a refusal.
                    self.kinds_to_skip.insert(kind, (), meter).ok();
                }
            }
            (self.heap, self.cut, self.heap_has_good_move) = (self.heap + 1, Cut::default(), false);
            meter.spend(Work::Lookup, 1);
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        convention::Convention,
        solver::{grundy::Sequence, xor_rule::NimSum},
    };

    /// The bound in the docs of `Solver::good_moves`. In each of these positions the good moves
    /// skip thousands of takes.
    #[test]
    fn one_good_move_of_an_endless_code_costs_a_few_passes_over_the_table() {
        for (code, heaps) in
            [("0.[7]", [4_000, 3_991]), ("0.[7]", [4_000, 2_047]), ("0.[6]", [4_000, 3_000])]
        {
            let (rules, mut sequence) = (Rules::octal(code).unwrap(), Sequence::default());
            sequence.cover(&rules, heaps[0], &mut Meter::unlimited()).unwrap();
            let values = heaps.iter().map(|&size| sequence.value(size));
            let proof = Proof::Values(&sequence, NimSum::new(Convention::Normal, 0, values));
            let pass = Work::Test as u64 * heaps[0];
            let (mut cursor, mut last_take, mut longest_skip) = (Cursor::default(), 0, 0);
            loop {
                let (meter, first_heap) = (&mut Meter::unlimited(), cursor.heap());
                let found = cursor.seek(&rules, &proof, &heaps, meter).unwrap();
                let heaps_looked_at = (cursor.heap().min(1) + 1 - first_heap) as u64;
                assert!(meter.spent() <= 7 * pass * heaps_looked_at, "{code}: {found:?}");
                let take = found.filter(|mv| mv.heap() == 0).map_or(heaps[0], Move::take);
                (longest_skip, last_take) = (longest_skip.max(take - last_take), take);
                if found.is_none() {
                    break;
                }
                cursor.cut = cursor.cut.successor();
            }
            assert!(longest_skip > 1_000, "{code} at {heaps:?}");
        }
    }
}
