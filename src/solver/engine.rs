//! `Solver` as an engine. It can draw random moves from a heap of any size.

use super::Solver;
use crate::{
    budget::{Errand, Limits},
    engine::{Engine, Kept, MOST_WEIGHED, Prover},
    error::SolveError,
    game::Game,
    moves::Move,
    position::Position,
    rules::{Cut, Rules},
    verdict::Verdict,
};
use alloc::vec::Vec;
use fastrand::Rng;

impl Engine for Solver {
    type Game = Rules;

    fn game(&self) -> &Rules {
        &self.rules
    }

    fn limits(&self) -> Limits {
        self.workspace.meter.limits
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
    const SAMPLES_OPTIONS: bool = true;

    fn errand(&mut self) -> &mut Option<Errand> {
        &mut self.workspace.errand
    }

    fn prove(&mut self, at: &Position) -> Result<Kept<Move>, SolveError> {
        Ok(self.find_good_move(at)?.map(|mv| (mv, Verdict::Win)))
    }

    /// The first good move from a random heap on.
    fn any_good_move(&mut self, at: &Position, mut rng: Rng) -> Option<Move> {
        let (count, first) = (at.heaps().len(), rng.u64(0..at.heaps().len() as u64) as usize);
        let turned = Position::new((0..count).map(|heap| at.heaps()[(first + heap) % count]));
        let mv = self.find_good_move(&turned).ok()??;
        let cut = Cut { take: mv.take(), split_off: mv.split_off().unwrap_or(0) };
        Some(cut.on((first + mv.heap()) % count))
    }

    fn options(
        rules: &Rules,
        at: &Position,
        mut rng: Rng,
    ) -> impl Iterator<Item = (Move, Position)> {
        let heaps = at.heaps();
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
