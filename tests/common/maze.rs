//! Random graphs with any mix of ties, won endings and extra turns, and their simple twin.

use nim_core::{Convention, Game, Outcome, Player, Verdict};
use proptest::{collection::vec, prelude::*};

/// A token on a graph. A position is its node and the player to move, which stays the first if the
/// game has no turns. Both players have the same moves, so `canonical` hands all to the first.
#[derive(Clone, Debug)]
pub struct Maze {
    pub nodes: Vec<Node>,
    pub has_turns: bool,
    pub convention: Convention,
    pub keeps_game_tree: bool,
    pub has_estimate: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Each with the node that it leads to, and whether it earns another turn.
    pub edges: Vec<(usize, bool)>,
    /// How it ends if it has no edge, unless the convention is to decide.
    pub score: Option<Verdict>,
    pub estimate: i32,
    /// The node of its key.
    pub key: usize,
}

pub type Token = (usize, Player);

impl Game for Maze {
    type Position = Token;
    type Move = usize;

    fn options(&self, (node, player): Token) -> impl Iterator<Item = (usize, Token)> {
        let after = move |again| if again || !self.has_turns { player } else { !player };
        self.nodes[node].edges.iter().map(move |&(next, again)| (next, after(again))).enumerate()
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn is_tie(&self, &(node, _): &Token) -> bool {
        self.ending(node) == Verdict::Draw
    }

    fn is_won(&self, &(node, _): &Token) -> bool {
        assert_ne!(self.ending(node), Verdict::Draw, "nobody wins a tie");
        self.ending(node) == Verdict::Win
    }

    fn turn(&self, &(_, player): &Token) -> Option<Player> {
        self.has_turns.then_some(player)
    }

    fn estimate(&self, &(node, _): &Token) -> Option<i32> {
        self.has_estimate.then_some(self.nodes[node].estimate)
    }

    fn canonical(&self, (node, _): Token) -> Token {
        (self.nodes[node].key, Player::First)
    }

    fn keeps_game_tree(&self) -> bool {
        self.keeps_game_tree
    }
}

impl Maze {
    fn ending(&self, node: usize) -> Verdict {
        assert!(self.nodes[node].edges.is_empty(), "only an ending may be asked about");
        let is_misere = self.convention == Convention::Misere;
        self.nodes[node].score.unwrap_or(if is_misere { Verdict::Win } else { Verdict::Loss })
    }

    /// The outcome of each move from `node` for the player who makes it, counting that move.
    pub fn of_moves(&self, outcomes: &[Outcome], node: usize) -> Vec<Outcome> {
        let of_move =
            |&(next, again): &(usize, bool)| match (outcomes[next], again && self.has_turns) {
                (Outcome::Draw, _) => Outcome::Draw,
                (Outcome::Win(moves), true) | (Outcome::Loss(moves), false) => {
                    Outcome::Win(moves + 1)
                }
                (Outcome::Loss(moves), true) | (Outcome::Win(moves), false) => {
                    Outcome::Loss(moves + 1)
                }
            };
        self.nodes[node].edges.iter().map(of_move).collect()
    }

    /// The simple twin: round `n` finds the nodes of remoteness `n` by their definition.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut known = vec![Outcome::Draw; self.nodes.len()];
        for round in 0..known.len() as u64 {
            known = Vec::from_iter((0..known.len()).map(|node| {
                let best = self.of_moves(&known, node).into_iter().map(Outcome::verdict).max();
                match (known[node], best.unwrap_or_else(|| self.ending(node))) {
                    (Outcome::Draw, Verdict::Win) => Outcome::Win(round),
                    (Outcome::Draw, Verdict::Loss) => Outcome::Loss(round),
                    (outcome, _) => outcome,
                }
            }));
        }
        known
    }
}

/// A maze of so many nodes, in which each is its own key. If it `may_repeat`, some edges lead up.
pub fn any_maze(nodes: usize, may_repeat: bool) -> impl Strategy<Value = Maze> {
    let edge = move || (if may_repeat { -5..2_isize } else { -6..0 }, prop::bool::weighted(0.3));
    let edges = prop_oneof![2 => Just(vec![]), 12 => vec(edge(), 1..4), 1 => vec(edge(), 4..40)];
    let estimate = prop_oneof![-3..3, Just(i32::MIN), Just(i32::MAX)];
    let score = prop::sample::select(
        &[None, Some(Verdict::Loss), Some(Verdict::Draw), Some(Verdict::Win)][..],
    );
    let node = (edges, score, estimate);
    (vec(node, nodes), any::<[bool; 6]>()).prop_map(move |(drawn, flags)| {
        let [has_turns, has_ties, has_scores, is_misere, keeps_game_tree, has_estimate] = flags;
        let node = |(key, (edges, score, estimate)): (usize, (Vec<_>, Option<_>, _))| {
            let edges = edges.into_iter().filter_map(|(step, again)| {
                Some((key.checked_add_signed(step).filter(|&next| next < nodes)?, again))
            });
            let score = score.filter(|&it| if it == Verdict::Draw { has_ties } else { has_scores });
            Node { edges: edges.collect(), score, estimate, key }
        };
        let nodes = drawn.into_iter().enumerate().map(node).collect();
        let convention = if is_misere { Convention::Misere } else { Convention::Normal };
        Maze { nodes, has_turns, convention, keeps_game_tree, has_estimate }
    })
}
