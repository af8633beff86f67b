//! Testing a part for one value at a time (Lemoine and Viennot, "Nimbers are inevitable", 2012).
//!
//! A *couple* is a part and a number, and asks whether the part has that value. By the definition
//! of the mex, it has if no option has that value, and each smaller number is the value of some
//! option. A single option can refute the first claim, or prove one of the others, and testing an
//! option is another couple. So most options are never solved, and the easy ones can be tried
//! first.
//!
//! This pays where values are small and positions keep falling apart, as in Cram. Elsewhere it only
//! visits each position once for each number. So couples start once a move has broken a part, and
//! leave large values and long lists to the mex.

use super::{
    context::{Search, Searchable},
    parts::{Fact, Lookup, OpenSum, Source},
};
use crate::{
    budget::{Stop, Work},
    game::{Internal, owned_bytes},
};
use alloc::vec::Vec;

/// Values from here on are left to the mex, which is cheaper than so many tests.
pub(super) const FIRST_FOR_THE_MEX: u32 = 16;
const _: () =
    assert!(FIRST_FOR_THE_MEX < Fact::SMALL, "a fact must hold all that couples rule out");

/// A part with more options than this is left to the mex. They may be endless, and are all held.
const MOST_OPTIONS: usize = 256;

/// A part that has been searched before counts as having so many fewer moves, since many of its
/// options are in the table already. With more, a large old part goes before a small new one.
const MOVES_WORTH_A_VISIT: i64 = 4;
/// Each number that is ruled out for a part is worth so many more, as it need not be tested again.
const MOVES_WORTH_A_NUMBER: i64 = 2;

impl<G: Searchable> Search<'_, G> {
    /// Adds to the `fact` about `part` until that tells whether the value is `wanted`, or, if no
    /// number is wanted, until it tells the value. It gives up if the part does not suit couples.
    ///
    /// It keeps no place. After a pause it lists the options again, and finds in the table those
    /// that it had tested.
    pub(super) fn try_couples(
        &mut self,
        part: &G::Position,
        fact: &mut Fact,
        wanted: Option<u32>,
    ) -> Result<(), Stop> {
        let Some(open) = self.open_options(part, fact, wanted)? else { return Ok(()) };
        let open = self.easiest_first(open);
        // The values of the known options are ruled out in `fact` by now, so only the open ones
        // count. An open option's fact can only say which values it does not have.
        let mut some_option_has = |number| {
            for Rated { option, .. } in &open {
                if option.has_value(number) != Some(false) && self.sum_has_value(option, number)? {
                    return Ok(true);
                }
            }
            Ok::<_, Stop>(false)
        };
        // The wanted number goes first, as one option that has it spares all the smaller numbers.
        if let Some(wanted) = wanted {
            if some_option_has(wanted)? {
                fact.rule_out(wanted);
                return Ok(());
            }
        }
        // All smaller numbers are ruled out, so `number` is the mex unless some option has it. For
        // the wanted number, we have just seen that none has.
        for number in 0..FIRST_FOR_THE_MEX {
            let is_ruled_out = fact.has_value(number) == Some(false)
                || (wanted != Some(number) && some_option_has(number)?);
            if !is_ruled_out {
                *fact = Fact::of_value(number);
                return Ok(());
            }
            fact.rule_out(number);
        }
        Ok(())
    }

    /// The options of `part` whose values are not known. The values of the others are ruled out in
    /// `fact`. Returns `None` as soon as that rules out `wanted`, or if the options are too many.
    fn open_options(
        &mut self,
        part: &G::Position,
        fact: &mut Fact,
        wanted: Option<u32>,
    ) -> Result<Option<Vec<Rated<G::Position>>>, Stop> {
        let game = self.game;
        let owned = owned_bytes(game, part);
        let bytes_each = size_of::<Rated<G::Position>>().saturating_add(owned);
        let mut open_parts = 0_usize;
        let options = self.start(game.options_in_parts(part.clone(), Internal), owned, 0);
        let mut open = Vec::with_capacity(options.size_hint().0.min(MOST_OPTIONS));
        let mut read = 0;
        for parts in options {
            read += 1;
            self.meter.spend(Work::Test, 2);
            self.meter.fits(open_parts.saturating_mul(bytes_each))?;
            match self.look_up_parts(parts, Source::Move)? {
                Lookup::Known(value) => fact.rule_out(value),
                Lookup::Open(option) => {
                    open_parts += 1 + option.others.len();
                    open.push(Rated { option, difficulty: 0 });
                }
            }
            if read > MOST_OPTIONS || wanted.and_then(|it| fact.has_value(it)).is_some() {
                return Ok(None);
            }
            self.check_in_look_ups()?;
        }
        if read == 0 {
            self.refuse_if_scored(part)?;
        }
        self.progress.goals.hold_while_live(open.len().saturating_mul(bytes_each));
        Ok(Some(open))
    }

    /// Options are the easier, the fewer moves their open parts have, and the more is known about
    /// them.
    fn easiest_first(&mut self, mut open: Vec<Rated<G::Position>>) -> Vec<Rated<G::Position>> {
        for Rated { option, difficulty } in &mut open {
            let moves = option.choose_hardest(|part| self.part_size(part));
            let known = option.parts().map(|part| match part.fact.numbers_ruled_out() {
                0 => 0,
                numbers => MOVES_WORTH_A_VISIT + MOVES_WORTH_A_NUMBER * i64::from(numbers),
            });
            *difficulty = moves as i64 - known.sum::<i64>();
        }
        open.sort_by_key(|rated| rated.difficulty);
        open
    }
}

/// An option with a guess at how hard it is to test.
struct Rated<P> {
    option: OpenSum<P>,
    difficulty: i64,
}
