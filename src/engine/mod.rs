//! What a player needs of a `Solver`, a `Memo` or a `Tablebase`.

use crate::{
    budget::{Limits, Workspace},
    error::SolveError,
    game::Game,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
    search::Memo,
    solver::Solver,
    tablebase::{Outcome, Tablebase},
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::hash::Hash;
use fastrand::Rng;

/// The most options of one position that are weighed. More give better traps and more variety in
/// wide games, and leave fewer steps for each.
pub(crate) const MOST_WEIGHED: usize = 256;

/// Outcomes whose remoteness is not known. Their number means nothing.
pub(crate) const SOME_WIN: Outcome = Outcome::Win(0);
pub(crate) const SOME_LOSS: Outcome = Outcome::Loss(0);

const fn outcome(is_bad: bool) -> Outcome {
    if is_bad { SOME_LOSS } else { SOME_WIN }
}

/// What a [`Solver`], a [`Memo`] and a [`Tablebase`] have in common. No other type can implement it.
///
/// An [`Opponent`](crate::Opponent) thinks with any of them, and so can your own code:
///
/// ```
/// use nim_core::{Engine, Game, Memo, Position, Rules, Solver, Tablebase, Verdict};
///
/// fn outlook<E: Engine>(engine: &mut E, at: &<E::Game as Game>::Position) -> &'static str {
///     engine.set_limits(engine.limits().with_steps(100_000));
///     match engine.verdict(at) {
///         Ok(Verdict::Win) => "You can win.",
///         Ok(Verdict::Draw) => "It is a draw.",
///         Ok(Verdict::Loss) => "You need luck.",
///         Err(_) => "It is too early to tell.",
///     }
/// }
///
/// let at = Position::new([3, 4, 5]);
/// assert_eq!(outlook(&mut Solver::new(Rules::nim()), &at), "You can win.");
/// assert_eq!(outlook(&mut Memo::new(Rules::nim()), &at), "You can win.");
/// assert_eq!(outlook(&mut Tablebase::new(Rules::nim()), &at), "You can win.");
/// ```
#[expect(private_bounds, reason = "that seals it, and keeps its methods out of the API")]
pub trait Engine: Prover<<Self as Engine>::Game> {
    /// The game that it solves.
    type Game: Game<Position: Eq + Hash>;

    /// The rules of that game.
    fn game(&self) -> &Self::Game;

    /// The limits of each call.
    fn limits(&self) -> Limits;

    /// Sets the limits of later calls, and keeps what is known as long as it fits them.
    fn set_limits(&mut self, limits: Limits);

    /// Whether the player to move wins, draws or loses.
    ///
    /// # Errors
    ///
    /// A [`SolveError`] past the [`Limits`], and from a `Memo` if play repeats.
    fn verdict(&mut self, at: &<Self::Game as Game>::Position) -> Result<Verdict, SolveError>;

    /// The first move that keeps the verdict, or from a `Tablebase` its
    /// [`best_move`](Tablebase::best_move). `None` if the game is over.
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict).
    fn choose_move(
        &mut self,
        at: &<Self::Game as Game>::Position,
    ) -> Result<Option<<Self::Game as Game>::Move>, SolveError>;
}

/// What an engine has proven about a position that has a move.
pub(crate) enum Proof<Move> {
    /// A move that keeps the win or the draw, with the outcome of its option.
    Best(Move, Outcome),
    Lost,
}

pub(crate) trait Prover<G: Game> {
    fn rules(&self) -> &G;

    fn workspace(&mut self) -> &mut Workspace<impl Default, impl Eq + Hash, impl Default>;

    fn outcome(&mut self, at: &G::Position) -> Result<Outcome, SolveError>;

    /// The outcome if a table has it, and the look-ups that this took. It changes nothing.
    fn recall(&self, _at: &G::Position) -> (Option<Outcome>, u64) {
        (None, 0)
    }

    fn prove(&mut self, at: &G::Position) -> Result<Proof<G::Move>, SolveError>;

    /// A good move that need not be the first, for a position whose sample of options holds none.
    fn any_good_move(&mut self, _at: &G::Position, _: Rng) -> Option<G::Move> {
        None
    }

    /// All options, or a random sample of more than [`MOST_WEIGHED`].
    fn options<'a>(
        &'a self,
        at: &G::Position,
        _: Rng,
    ) -> impl Iterator<Item = (G::Move, G::Position)>
    where
        G: 'a,
    {
        self.rules().options(at.clone())
    }
}

impl<G: Game<Position: Eq + Hash>> Engine for Tablebase<G> {
    type Game = G;

    fn game(&self) -> &G {
        self.game()
    }

    fn limits(&self) -> Limits {
        self.meter().limits
    }

    fn set_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn verdict(&mut self, at: &G::Position) -> Result<Verdict, SolveError> {
        self.outcome(at).map(Outcome::verdict)
    }

    fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.best_move(at)
    }
}

impl<G: Game<Position: Eq + Hash>> Prover<G> for Tablebase<G> {
    fn rules(&self) -> &G {
        self.game()
    }

    fn workspace(&mut self) -> &mut Workspace<impl Default, impl Eq + Hash, impl Default> {
        self.workspace()
    }

    fn outcome(&mut self, at: &G::Position) -> Result<Outcome, SolveError> {
        self.outcome(at)
    }

    fn prove(&mut self, at: &G::Position) -> Result<Proof<G::Move>, SolveError> {
        let left = match self.outcome(at)? {
            Outcome::Win(moves) => Outcome::Loss(moves.saturating_sub(1)),
            Outcome::Draw => Outcome::Draw,
            Outcome::Loss(_) => return Ok(Proof::Lost),
        };
        Ok(self.best_move(at)?.map_or(Proof::Lost, |mv| Proof::Best(mv, left)))
    }
}

impl<G: Game<Position: Eq + Hash>> Engine for Memo<G> {
    type Game = G;

    fn game(&self) -> &G {
        self.game()
    }

    fn limits(&self) -> Limits {
        self.meter().limits
    }

    fn set_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn verdict(&mut self, at: &G::Position) -> Result<Verdict, SolveError> {
        self.verdict(at)
    }

    fn choose_move(&mut self, at: &G::Position) -> Result<Option<G::Move>, SolveError> {
        self.choose_move(at)
    }
}

impl<G: Game<Position: Eq + Hash>> Prover<G> for Memo<G> {
    fn rules(&self) -> &G {
        self.game()
    }

    fn workspace(&mut self) -> &mut Workspace<impl Default, impl Eq + Hash, impl Default> {
        self.workspace()
    }

    fn outcome(&mut self, at: &G::Position) -> Result<Outcome, SolveError> {
        self.is_bad_position(at).map(outcome)
    }

    /// The parts may be endless, and no meter counts them here.
    fn recall(&self, at: &G::Position) -> (Option<Outcome>, u64) {
        let parts = self.game().parts(at.clone()).take(MOST_WEIGHED).count();
        let is_bad = if parts < MOST_WEIGHED { self.known_verdict(at) } else { None };
        (is_bad.map(outcome), parts as u64)
    }

    fn prove(&mut self, at: &G::Position) -> Result<Proof<G::Move>, SolveError> {
        Ok(self.find_good_move(at)?.map_or(Proof::Lost, |mv| Proof::Best(mv, SOME_LOSS)))
    }
}

impl Engine for Solver {
    type Game = Rules;

    fn game(&self) -> &Rules {
        self.rules()
    }

    fn limits(&self) -> Limits {
        self.meter().limits
    }

    fn set_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn verdict(&mut self, at: &Position) -> Result<Verdict, SolveError> {
        self.is_bad_position(at).map(Verdict::loss_if)
    }

    fn choose_move(&mut self, at: &Position) -> Result<Option<Move>, SolveError> {
        self.choose_move(at)
    }
}

impl Prover<Rules> for Solver {
    fn rules(&self) -> &Rules {
        self.rules()
    }

    fn workspace(&mut self) -> &mut Workspace<impl Default, impl Eq + Hash, impl Default> {
        self.workspace()
    }

    fn outcome(&mut self, at: &Position) -> Result<Outcome, SolveError> {
        self.is_bad_position(at).map(outcome)
    }

    fn prove(&mut self, at: &Position) -> Result<Proof<Move>, SolveError> {
        Ok(self.find_good_move(at)?.map_or(Proof::Lost, |mv| Proof::Best(mv, SOME_LOSS)))
    }

    /// The first good move from a random heap on.
    fn any_good_move(&mut self, at: &Position, mut rng: Rng) -> Option<Move> {
        let (count, first) = (at.heaps().len(), rng.u64(0..at.heaps().len() as u64) as usize);
        let turned = Position::new((0..count).map(|heap| at.heaps()[(first + heap) % count]));
        let mv = self.find_good_move(&turned).ok()??;
        let cut = Cut { take: mv.take(), split_off: mv.split_off().unwrap_or(0) };
        Some(cut.on((first + mv.heap()) % count))
    }

    fn options<'a>(&'a self, at: &Position, mut rng: Rng) -> impl Iterator<Item = (Move, Position)>
    where
        Rules: 'a,
    {
        let (rules, heaps) = (self.rules(), at.heaps());
        let mut moves = Vec::from_iter(rules.referee_moves(at).take(MOST_WEIGHED + 1));
        if moves.len() > MOST_WEIGHED {
            let live = Vec::from_iter((0..heaps.len()).filter(|&heap| rules.has_move(heaps[heap])));
            for (mv, drawn) in moves.iter_mut().zip(0..) {
                let heap = live[rng.u64(0..live.len() as u64) as usize];
                // Chance would never find the moves that leave 0 or 1 coin, which often decide.
                let from = match drawn {
                    0 | 1 => Some(Cut { take: heaps[heap] - drawn, split_off: 0 }),
                    _ => random_cut(rules, heaps[heap], &mut rng),
                };
                let cut_from = |from| rules.cut_from(heaps[heap], from);
                let cut = from.and_then(cut_from).or_else(|| cut_from(Cut::default()));
                *mv = cut.map_or(*mv, |cut| cut.on(heap));
            }
        }
        moves.into_iter().map(|mv| (mv, at.after(mv)))
    }
}

/// A random place among the cuts of a heap, which is mostly a legal cut itself.
fn random_cut(rules: &Rules, size: u64, rng: &mut Rng) -> Option<Cut> {
    let (shrinking, splitting) = (rules.shrinking_takes(), rules.splitting_takes());
    let splits = shrinking.is_empty() || !splitting.is_empty() && rng.bool();
    let ranges = if splits { splitting } else { shrinking }.ranges();
    let fitting = ranges.partition_point(|&(min, _)| min < size).max(1);
    let &(min, max) = ranges.get(rng.u64(0..fitting as u64) as usize)?;
    let take = rng.u64(min.min(size)..=max.min(size));
    Some(Cut { take, split_off: if splits { rng.u64(0..(size - take).max(1)) } else { 0 } })
}
