//! The positions that are checked, as a graph: all of a small game, and the ends of a large one.

use super::steps::{Steps, WIDEST, weight};
use crate::{
    game::{Game, refuse_if_scored, verdict_on_ending},
    player::Player,
    verdict::Verdict,
};
use alloc::{rc::Rc, vec, vec::Vec};
use core::hash::Hash;
use fastrand::Rng;
use hashbrown::HashMap;

/// The steps for random games, and those for the graph. Both trade the reach of a check for time.
const STEPS_TO_PLAY: usize = 400_000;
const STEPS_TO_EXPLORE: usize = 400_000;
/// A node takes several times the memory of a small position.
const STEPS_FOR_A_NODE: usize = 2;
/// More games give more varied endings, and each is then explored less far back.
const GAMES: usize = 32;

/// The index of a node.
pub(super) type Id = usize;

/// A position, and what the game says of it. What was not asked, or is too long, is `None`.
pub(super) struct Node<P> {
    pub(super) at: Rc<P>,
    /// Whether it is the start, or was met in a random game.
    pub(super) was_played: bool,
    pub(super) options: Option<Vec<Id>>,
    /// Its verdict, if it has no move and the convention does not decide it.
    pub(super) score: Option<Verdict>,
    pub(super) turn: Option<Player>,
    pub(super) key: Option<Id>,
    pub(super) parts: Option<Vec<Id>>,
    /// The last exploration that met it, or `CLOSED`.
    met_in: usize,
}

/// All that can be reached from this node has been visited.
const CLOSED: usize = usize::MAX;

pub(super) struct Sample<'g, G: Game> {
    game: &'g G,
    /// The start comes first.
    pub(super) nodes: Vec<Node<G::Position>>,
    ids: HashMap<Rc<G::Position>, Id>,
    steps: Steps,
    explorations: usize,
}

impl<'g, G: Game<Position: Eq + Hash>> Sample<'g, G> {
    pub(super) fn of(game: &'g G, from: &G::Position, rng: &mut Rng) -> Self {
        let steps = Steps(STEPS_TO_EXPLORE);
        let mut sample =
            Self { game, nodes: Vec::new(), ids: HashMap::new(), steps, explorations: 0 };
        let start = sample.add_played(from);
        // A small game needs no random play, so a sixteenth of the steps goes to trying it whole.
        let reserve = STEPS_TO_EXPLORE - STEPS_TO_EXPLORE / 16;
        if sample.explore(start, reserve) {
            return sample;
        }
        let mut steps = Steps(STEPS_TO_PLAY);
        let lines = (0..GAMES).map(|nth| random_game(game, from, nth % 2 == 0, &mut steps, rng));
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
        for (nth, line) in lines.iter().enumerate() {
            // The first games get more than an even share, so that some are explored far back.
            let sharers = (lines.len() - nth + 1).min(10);
            let reserve = sample.steps.0 - sample.steps.0 / sharers;
            for at in line.iter().rev() {
                let id = sample.add_played(at);
                if !sample.explore(id, reserve) {
                    break;
                }
            }
            // The middle of a game is too large to solve, but its moves can be checked.
            for at in (0..4).filter_map(|_| rng.choice(line)) {
                sample.add_played(at);
            }
        }
        sample.explore(start, 0);
        sample
    }

    /// Visits all that can be reached from `root` by options, keys and parts, nearest first, until
    /// only `reserve` steps are left. Returns whether that was all.
    fn explore(&mut self, root: Id, reserve: usize) -> bool {
        self.explorations += 1;
        let (mut queue, mut done, mut is_whole) = (vec![root], 0, true);
        while let Some(&id) = queue.get(done) {
            done += 1;
            let is_visited = self.nodes[id].key.is_some();
            if [self.explorations, CLOSED].contains(&self.nodes[id].met_in) {
                continue;
            } else if !is_visited {
                if self.steps.0 <= reserve {
                    return false;
                }
                self.visit(id);
            }
            let node = &mut self.nodes[id];
            node.met_in = self.explorations;
            is_whole &= node.options.is_some();
            queue.extend(node.key);
            queue.extend(node.parts.as_deref().unwrap_or_default());
            queue.extend(node.options.as_deref().unwrap_or_default());
        }
        if is_whole {
            queue.into_iter().for_each(|id| self.nodes[id].met_in = CLOSED);
        }
        is_whole
    }

    /// Asks the game about a position.
    fn visit(&mut self, id: Id) {
        let (game, at) = (self.game, Rc::clone(&self.nodes[id].at));
        let options = self.steps.options(game, &at);
        if options.is_whole {
            let is_scored = options.items.is_empty() && refuse_if_scored(game, &at).is_err();
            self.nodes[id].score = is_scored.then(|| verdict_on_ending(game, &at));
            let options = options.items.into_iter().map(|(_, next)| self.add(next));
            self.nodes[id].options = Some(options.collect());
        }
        let parts = self.steps.parts(game, &at);
        if parts.is_whole {
            self.nodes[id].parts =
                Some(parts.items.into_iter().map(|part| self.add(part)).collect());
        }
        let key = game.canonical(G::Position::clone(&at));
        self.steps.spend(weight(game, &key));
        self.nodes[id].key = Some(self.add(key));
    }

    fn add(&mut self, at: G::Position) -> Id {
        *self.ids.entry(Rc::new(at)).or_insert_with_key(|at| {
            self.steps.spend(STEPS_FOR_A_NODE);
            self.nodes.push(Node {
                at: Rc::clone(at),
                was_played: false,
                options: None,
                score: None,
                turn: self.game.turn(at),
                key: None,
                parts: None,
                met_in: 0,
            });
            self.nodes.len() - 1
        })
    }

    fn add_played(&mut self, at: &G::Position) -> Id {
        let id = self.add(at.clone());
        self.nodes[id].was_played = true;
        id
    }
}

/// The positions after each move of a random game. It may never end, so it leaves some steps.
///
/// A `hasty` game mostly chooses among the first few options, to get through one that is both wide
/// and long.
fn random_game<G: Game<Position: Hash>>(
    game: &G,
    from: &G::Position,
    hasty: bool,
    steps: &mut Steps,
    rng: &mut Rng,
) -> Vec<G::Position> {
    let (mut line, reserve) = (Vec::new(), steps.0 / 4);
    while steps.0 > reserve {
        let most = if hasty { WIDEST / rng.usize(1..=WIDEST / 4) } else { WIDEST };
        let options = steps.choices(game, line.last().unwrap_or(from), most);
        // If the first options of a cut list could be chosen, play would use them all up before it
        // came to the others, and no ending would have any of them.
        let spared = if options.is_whole { 0 } else { options.items.len() / 2 };
        let Some((_, next)) = rng.choice(options.items.into_iter().skip(spared)) else { break };
        line.push(next);
    }
    line
}
