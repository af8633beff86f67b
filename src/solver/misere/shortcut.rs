//! The game that the search plays: the same verdicts, in far fewer positions.

use super::quotient::Quotient;
use crate::{convention::Convention, game::Game, position::Position, rules::Rules};

/// A position as the search files it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Searched {
    Open(Position),
    /// Stands for all the won positions that the quotient covers. It has no move.
    Won,
    /// Stands for the bad ones. Its one move leads to [`Searched::Won`].
    Bad,
}

/// Misère play under `rules`, which stops as soon as the quotient covers every heap.
pub(super) struct Shortcut<'a> {
    pub(super) rules: &'a Rules,
    pub(super) quotient: &'a Quotient,
}

impl Game for Shortcut<'_> {
    type Position = Searched;
    type Move = ();

    /// Cuts the largest heap first, and in the middle first: that reaches the quotient soonest.
    fn options(&self, from: Searched) -> impl Iterator<Item = ((), Searched)> {
        let (at, only_move) = match from {
            Searched::Open(at) => (at, None),
            Searched::Won => (Position::single(0), None),
            Searched::Bad => (Position::single(0), Some(Searched::Won)),
        };
        let mut heap = at.heaps().len() - 1;
        let mut options = self.rules.distinct_options(at.heaps()[heap]);
        let open = core::iter::from_fn(move || {
            let heaps = at.heaps();
            loop {
                if let Some((part, other)) = options.next() {
                    let unchanged = heaps[..heap].iter().chain(&heaps[heap + 1..]).copied();
                    return Some(Searched::Open(unchanged.chain([part, other]).collect()));
                }
                heap = (0..heap).rfind(|&next| heaps[next] != heaps[heap])?;
                options = self.rules.distinct_options(heaps[heap]);
            }
        });
        open.chain(only_move).map(|next| ((), next))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, position: Searched) -> Searched {
        match position {
            Searched::Open(at) if !self.quotient.covers(at.largest_heap()) => {
                Searched::Open(self.rules.canonical(at))
            }
            Searched::Open(at) if self.quotient.is_bad(&at) => Searched::Bad,
            Searched::Open(_) => Searched::Won,
            decided => decided,
        }
    }

    fn allocated_bytes(&self, position: &Searched) -> usize {
        match position {
            Searched::Open(at) => at.allocated_bytes(),
            Searched::Won | Searched::Bad => 0,
        }
    }
}
