//! The pruned game: misère play that stops as soon as the quotient knows the verdict.

use super::Quotient;
use crate::{convention::Convention, game::Game, position::Position, rules::Rules};

/// A position of the pruned game. All that the quotient covers collapses into two tiny games with
/// the right verdicts, so the search needs no notion of a quotient.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum PrunedPosition {
    Open(Position),
    /// It has no move, so in misère play it is won.
    Won,
    /// Its one move leads to [`Won`](Self::Won), so it is bad.
    Bad,
}

impl PrunedPosition {
    fn decided(is_bad: bool) -> Self {
        if is_bad { Self::Bad } else { Self::Won }
    }
}

/// Misère play under `rules`, which has the same verdicts in far fewer positions.
pub(super) struct PrunedGame<'a> {
    pub(super) rules: &'a Rules,
    pub(super) quotient: &'a Quotient,
}

impl PrunedGame<'_> {
    /// The position that stands for `at`.
    pub(super) fn prune(&self, at: Position) -> PrunedPosition {
        if self.quotient.covers(at.largest_heap()) {
            PrunedPosition::decided(self.quotient.is_bad(&at))
        } else {
            PrunedPosition::Open(self.rules.canonical(at))
        }
    }
}

impl Game for PrunedGame<'_> {
    type Position = PrunedPosition;
    type Move = ();

    /// Moves in the largest heap come first, and even splits before uneven ones, because they bring
    /// the position within the quotient's bound soonest. Of equal heaps only one is moved in.
    fn options(&self, from: PrunedPosition) -> impl Iterator<Item = ((), PrunedPosition)> {
        let (at, only_move) = match from {
            PrunedPosition::Open(at) => (at, None),
            PrunedPosition::Won => (Position::single(0), None),
            PrunedPosition::Bad => (Position::single(0), Some(PrunedPosition::Won)),
        };
        // The heaps are sorted. Even a finished game has one, of no coins.
        let mut heap = at.heaps().len() - 1;
        let mut options = self.rules.distinct_options(at.heaps()[heap]);
        // The search pays for an option by its size, so one that collapses must be cheap to make.
        // Only a move in the last heap can do that, and the others are multiplied once for all.
        let (quotient, others) = (self.quotient, &at.heaps()[..heap]);
        let are_covered = quotient.covers(others.last().map_or(0, |&largest| largest));
        let mut element_of_others = are_covered.then(|| quotient.element_of(others));
        let open = core::iter::from_fn(move || {
            let heaps = at.heaps();
            loop {
                if let Some((part, other)) = options.next() {
                    if let Some(others) =
                        element_of_others.filter(|_| quotient.covers(part.max(other)))
                    {
                        return Some(PrunedPosition::decided(
                            quotient.is_bad_beside(others, &[part, other]),
                        ));
                    }
                    let unchanged = heaps[..heap].iter().chain(&heaps[heap + 1..]).copied();
                    return Some(self.prune(unchanged.chain([part, other]).collect()));
                }
                element_of_others = None;
                heap = (0..heap).rfind(|&next| heaps[next] != heaps[heap])?;
                options = self.rules.distinct_options(heaps[heap]);
            }
        });
        open.chain(only_move).map(|next| ((), next))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn allocated_bytes(&self, position: &PrunedPosition) -> usize {
        match position {
            PrunedPosition::Open(at) => at.allocated_bytes(),
            PrunedPosition::Won | PrunedPosition::Bad => 0,
        }
    }
}
