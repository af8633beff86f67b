//! The bound on the work of a check. As large positions cost more, it bounds the memory too.

use crate::game::{Game, items_collected, owned_bytes};
use alloc::vec::Vec;
use core::hash::Hash;

/// The most steps for the options or the parts of one position, which may be endless. More would
/// solve wider positions, and leave fewer steps for the others.
pub(super) const WIDEST: usize = 2_000;

/// The steps that are left. A step is about the making of one small position.
pub(super) struct Steps(pub(super) usize);

/// The first items of an iterator.
pub(super) struct Listing<T> {
    pub(super) items: Vec<T>,
    /// Whether there are no others.
    pub(super) is_whole: bool,
    /// The steps that it took.
    pub(super) cost: usize,
}

pub(super) type Options<G> = Listing<(<G as Game>::Move, <G as Game>::Position)>;

impl Steps {
    pub(super) fn are_left(&self) -> bool {
        self.0 > 0
    }

    pub(super) fn spend(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps);
    }

    /// Lists the options of `at`, until they have taken too many steps.
    pub(super) fn options<G: Game<Position: Hash>>(
        &mut self,
        game: &G,
        at: &G::Position,
    ) -> Options<G> {
        self.list(game.options(at.clone()), weight(game, at), WIDEST, |(_, next)| {
            weight(game, next)
        })
    }

    /// Lists options of `at` to choose from: those that `most` steps pay for, or all that the game
    /// has collected, as they must be paid for anyway.
    pub(super) fn choices<G: Game<Position: Hash>>(
        &mut self,
        game: &G,
        at: &G::Position,
        most: usize,
    ) -> Options<G> {
        let (options, of_position) = (game.options(at.clone()), weight(game, at));
        let most = items_collected(&options).saturating_mul(of_position).min(self.0).max(most);
        self.list(options, of_position, most, |(_, next)| weight(game, next))
    }

    /// Lists the parts of `at`, until they have taken too many steps.
    pub(super) fn parts<G: Game<Position: Hash>>(
        &mut self,
        game: &G,
        at: &G::Position,
    ) -> Listing<G::Position> {
        self.list(game.parts(at.clone()), weight(game, at), WIDEST, |part| weight(game, part))
    }

    fn list<T>(
        &mut self,
        mut source: impl Iterator<Item = T>,
        of_position: usize,
        most: usize,
        of_item: impl Fn(&T) -> usize,
    ) -> Listing<T> {
        // Items that the game has collected cost their time even if we never read them.
        let collected = items_collected(&source).saturating_mul(of_position);
        let (mut items, mut listed) = (Vec::new(), 0_usize);
        let is_whole = loop {
            let Some(item) = source.next() else { break true };
            if listed >= most {
                break false;
            }
            listed = listed.saturating_add(of_item(&item));
            items.push(item);
        };
        let cost = listed.max(collected).saturating_add(of_position);
        self.spend(cost);
        Listing { items, is_whole, cost }
    }
}

/// The steps that it takes to make and keep `at`.
pub(super) fn weight<G: Game<Position: Hash>>(game: &G, at: &G::Position) -> usize {
    const BYTES_IN_A_STEP: usize = 64;
    1 + owned_bytes(game, at).max(size_of_val(at)) / BYTES_IN_A_STEP
}
