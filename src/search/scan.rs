//! Going through the options of the position that was asked about, in search of moves.

use super::context::{Search, Searchable};
use crate::budget::{List, Stop};

/// How far a question has got with the options of its own position.
#[derive(Clone, Default)]
pub(super) struct Scan {
    pub(super) tried: usize,
    /// The indices of the good ones. A move need not be `Clone`, so it cannot be kept itself.
    pub(super) good: List<usize>,
}

impl Scan {
    /// The move to the next of the `options` of `at` that passes `test`.
    pub(super) fn find<G: Searchable>(
        &mut self,
        search: &mut Search<'_, G>,
        at: &G::Position,
        options: &mut impl Iterator<Item = (G::Move, G::Position)>,
        mut test: impl FnMut(&mut Search<'_, G>, G::Position) -> Result<bool, Stop>,
    ) -> Result<Option<G::Move>, Stop> {
        for (mv, next) in options {
            let passes = test(search, next)?;
            self.tried += 1;
            if passes {
                return Ok(Some(mv));
            }
            search.meter.check()?;
        }
        if self.tried == 0 {
            search.refuse_a_tie(at)?;
        }
        Ok(None)
    }

    /// The options of `at` that have not been tried.
    pub(super) fn untried<'g, G: Searchable>(
        &self,
        search: &mut Search<'g, G>,
        at: &G::Position,
    ) -> impl Iterator<Item = (G::Move, G::Position)> + use<'g, G> {
        let game = search.game;
        search.start(game.options(at.clone()), game.allocated_bytes(at), self.tried)
    }
}
