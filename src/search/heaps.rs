//! The mex for a single heap of a heap game, which is a departure made for speed.
//!
//! A heap has hundreds of options, and all but the first few leave heaps whose values are already in
//! the table's array. Reading one takes a few instructions, far fewer than the bookkeeping of a loop
//! that can pause at every option. So this loop reads the known options in *runs*, and does its
//! bookkeeping once for each run. That makes the heap games of the `own_games` benchmark several
//! times as fast.

use super::{
    context::{Search, Searchable},
    fact::Fact,
};
use crate::{
    bits::NumberSet,
    budget::{Stop, Work},
    game::Internal,
};

/// A run ends after so many options, since a rule may list endlessly many.
const LONGEST_RUN: usize = 1_024;

/// The nim-value of `heap`, given the function that finds the `value` of a smaller heap.
///
/// A resumed call reads all its options again. The `place` counts those that it had read, and it
/// does not pause among them, so every retry gets further.
#[inline(always)]
pub(super) fn mex<G: Searchable>(
    search: &mut Search<'_, G>,
    heap: &G::Position,
    place: &mut usize,
    value: impl Fn(&mut Search<'_, G>, &G::Position) -> Result<u32, Stop>,
) -> Result<u32, Stop> {
    let game = search.game;
    let mut options = search.start(game.options_in_parts(heap.clone(), Internal), 0, 0);
    let (mut values, mut options_read) = (NumberSet::default(), 0);
    loop {
        let (table, mut run, mut heaps, mut grown) = (&search.tables.nim_values, 0, 0, 0);
        let unknown = options.by_ref().take(LONGEST_RUN).find_map(|mut parts| {
            let mut xor = 0;
            run += 1;
            while let Some(part) = parts.next() {
                heaps += 1;
                match table.in_array(game, &part).and_then(Fact::value) {
                    Some(value) => xor ^= value,
                    None => return Some((xor, part, parts)),
                }
            }
            grown += values.insert(xor);
            None
        });
        search.meter.spend(Work::Test, heaps.max(run));
        search.progress.goals.hold_while_live(grown);
        match unknown {
            Some((mut xor, part, other_parts)) => {
                for part in [part].into_iter().chain(other_parts) {
                    xor ^= value(search, &part)?;
                }
                search.progress.goals.hold_while_live(values.insert(xor));
            }
            None if run < LONGEST_RUN => return Ok(search.meter.number(values.mex())?),
            None => {}
        }
        options_read += run;
        if options_read > *place {
            *place = options_read;
            search.meter.check()?;
        }
    }
}
