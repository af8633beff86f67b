//! Chopsticks: add one of your hands to one of the other player's, or share out your fingers anew.

use nim_core::Game;

/// A hand dies at so many `fingers`, and two dead hands lose. A position is the sorted hands of the
/// player to move, and those of the other.
#[derive(Clone, Copy, Debug)]
pub struct Chopsticks {
    pub fingers: u8,
}

type Hands = [[u8; 2]; 2];

impl Chopsticks {
    pub const START: Hands = [[1, 1], [1, 1]];
}

impl Game for Chopsticks {
    type Position = Hands;
    type Move = ();

    fn options(&self, [mine, theirs]: Hands) -> impl Iterator<Item = ((), Hands)> {
        let taps = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(move |(from, to)| {
            let sum = mine[from] + theirs[to];
            let (hit, other) = (if sum < self.fingers { sum } else { 0 }, theirs[1 - to]);
            (mine[from] > 0 && theirs[to] > 0).then_some([[hit.min(other), hit.max(other)], mine])
        });
        let total = mine[0] + mine[1];
        let shares = (0..=total / 2).map(move |less| [less, total - less]);
        let shares = shares.filter(move |&hands| hands != mine && hands[1] < self.fingers);
        taps.chain(shares.map(move |hands| [theirs, hands])).map(|next| ((), next))
    }
}
