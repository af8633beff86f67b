//! The plain mex and the plain verdict, as anyone would write them. The benchmarks race against
//! them, and the tests check against them.

use nim_core::Game;
use std::{collections::HashMap, hash::Hash};

/// The nim-values of the heaps `0..=last`, by a loop over an array. `rule` lists the smaller heaps
/// that each move leaves of one, as for a `HeapGame`, but is also asked about heap 0.
pub fn heap_values<I>(last: u64, rule: impl Fn(u64) -> I) -> Vec<u32>
where
    I: IntoIterator<Item: AsRef<[u64]>>,
{
    let mut values = vec![0_u32; last as usize + 1];
    // For each value, the last heap that had an option of it, which spares clearing a set. Its
    // length is a power of two above every value so far, and so above their xors.
    let mut reached_from = vec![u64::MAX];
    for heap in 0..=last {
        for left in rule(heap) {
            let value = left.as_ref().iter().fold(0, |xor, &part| xor ^ values[part as usize]);
            reached_from[value as usize] = heap;
        }
        let mex = reached_from.iter().take_while(|&&from| from == heap).count();
        if mex == reached_from.len() {
            reached_from.resize(2 * mex, u64::MAX);
        }
        values[heap as usize] = mex as u32;
    }
    values
}

/// The nim-value of a position, by a recursion over a `HashMap`. Values must stay below 128.
pub fn value_by_hash_map<G: Game<Position: Eq + Hash>>(
    game: &G,
    at: G::Position,
    known: &mut HashMap<G::Position, u32>,
) -> u32 {
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let options = game.options(at.clone());
    let reached =
        options.fold(0_u128, |set, (_, next)| set | 1 << value_by_hash_map(game, next, known));
    known.insert(at, reached.trailing_ones());
    reached.trailing_ones()
}

/// Whether a position is bad in normal play, by a recursion over a `HashMap` of canonical
/// positions.
pub fn is_bad_by_hash_map<G: Game<Position: Eq + Hash>>(
    game: &G,
    at: G::Position,
    known: &mut HashMap<G::Position, bool>,
) -> bool {
    let at = game.canonical(at);
    if let Some(&is_bad) = known.get(&at) {
        return is_bad;
    }
    let is_bad = !game.options(at.clone()).any(|(_, next)| is_bad_by_hash_map(game, next, known));
    known.insert(at, is_bad);
    is_bad
}
