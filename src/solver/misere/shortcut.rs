//! The game that the search plays: the same verdicts, in far fewer positions.

use super::quotient::Quotient;
use crate::{convention::Convention, game::Game, position::Position, rules::Rules};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Open(Position),
    /// Stands for all the won positions that the quotient covers. It has no move.
    Won,
    /// Stands for the bad ones. Its one move leads to [`Node::Won`].
    Bad,
}

/// Misère play under `rules`, which stops as soon as the quotient covers every heap.
pub(super) struct Shortcut<'a> {
    pub(super) rules: &'a Rules,
    pub(super) quotient: &'a Quotient,
}

impl Game for Shortcut<'_> {
    type Position = Node;
    type Move = ();

    /// Cuts the largest heap first, and in the middle first: that reaches the quotient soonest.
    fn options(&self, from: Node) -> impl Iterator<Item = ((), Node)> {
        let (at, only_move) = match from {
            Node::Open(at) => (at, None),
            Node::Won => (Position::single(0), None),
            Node::Bad => (Position::single(0), Some(Node::Won)),
        };
        let mut heap = at.heaps().len() - 1;
        let mut options = self.rules.distinct_options(at.heaps()[heap]);
        let open = core::iter::from_fn(move || {
            let heaps = at.heaps();
            loop {
                if let Some((part, other)) = options.next() {
                    let unchanged = heaps[..heap].iter().chain(&heaps[heap + 1..]).copied();
                    return Some(Node::Open(unchanged.chain([part, other]).collect()));
                }
                heap = (0..heap).rfind(|&next| heaps[next] != heaps[heap])?;
                options = self.rules.distinct_options(heaps[heap]);
            }
        });
        open.chain(only_move).map(|node| ((), node))
    }

    fn convention(&self) -> Convention {
        Convention::Misere
    }

    fn canonical(&self, node: Node) -> Node {
        match node {
            Node::Open(at) if !self.quotient.covers(at.largest_heap()) => {
                Node::Open(self.rules.canonical(at))
            }
            Node::Open(at) if self.quotient.is_bad(&at) => Node::Bad,
            Node::Open(_) => Node::Won,
            decided => decided,
        }
    }

    fn allocated_bytes(&self, node: &Node) -> usize {
        match node {
            Node::Open(at) => at.allocated_bytes(),
            Node::Won | Node::Bad => 0,
        }
    }
}
