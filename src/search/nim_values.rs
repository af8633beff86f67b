//! Normal play, by the Sprague–Grundy theorem.
//!
//! The nim-value of a position is the xor of those of its parts, and the nim-value of a part is the
//! mex of those of its options. So the table holds parts only. A position is bad exactly when its
//! value is 0.
//!
//! The mex needs the value of every option. But most questions only *test* a position for one
//! number, and that is often much cheaper: a single option of the value 0 shows that a part does
//! not have the value 0. Where positions keep falling apart, `couples` tests for other small
//! numbers in the same way.

use super::{
    context::{Goal, Search, Searchable},
    couples,
    parts::{Fact, Lookup, OpenSum, Source},
};
use crate::{
    budget::{Recursion, Stop},
    game::{Internal, canonical_parts, owned_bytes},
    verdict::Verdict,
};

impl<G: Searchable> Search<'_, G> {
    /// The nim-value of a position.
    pub(super) fn nim_value(&mut self, at: G::Position) -> Result<u32, Stop> {
        match self.look_up_parts(canonical_parts(self.game, at), Source::Question)? {
            Lookup::Known(value) => Ok(value),
            Lookup::Open(sum) => sum
                .parts()
                .try_fold(sum.xor, |xor, part| Ok(xor ^ self.part_value(&part.position)?)),
        }
    }

    /// Whether the nim-value of a position is `number`.
    pub(super) fn has_nim_value(&mut self, at: G::Position, number: u32) -> Result<bool, Stop> {
        match self.look_up_parts(canonical_parts(self.game, at), Source::Question)? {
            Lookup::Known(value) => Ok(value == number),
            Lookup::Open(mut sum) => {
                if !sum.others.is_empty() {
                    sum.choose_hardest(|part| self.part_size(part));
                }
                self.sum_has_value(&sum, number)
            }
        }
    }

    /// A sum has the value `number` if one part has the one value that, with those of all the other
    /// parts, would make it so.
    #[inline]
    pub(super) fn sum_has_value(
        &mut self,
        sum: &OpenSum<G::Position>,
        number: u32,
    ) -> Result<bool, Stop> {
        let mut needed = number ^ sum.xor;
        for part in &sum.others {
            needed ^= self.part_value(&part.position)?;
        }
        self.part_has_value(&sum.tested.position, needed)
    }

    /// The nim-value of a canonical part.
    #[inline(always)]
    pub(super) fn part_value(&mut self, part: &G::Position) -> Result<u32, Stop> {
        // This look-up is the inner loop of every mex, so it is kept apart from the recursion. That
        // gets a copy of the part, which lets the original stay in registers.
        let fact = self.tables.nim_values.get(self.game, part, self.meter);
        fact.value().map_or_else(|| self.work_out_value(&part.clone(), fact), Ok)
    }

    /// The nim-value of a canonical part about which only `fact` is known.
    #[inline(never)]
    fn work_out_value(&mut self, part: &G::Position, mut fact: Fact) -> Result<u32, Stop> {
        let goal = || Goal::NimValue(part.clone());
        let value = self.call(goal, |search, place| {
            // A place above 0 is that of the mex, so couples have given up on this part before.
            if search.progress.falls_apart && *place == 0 {
                search.try_couples(part, &mut fact, None)?;
            }
            match fact.value() {
                Some(value) => Ok(value),
                None if search.game.index(part).is_some() => {
                    search.mex_by_array(part, place, Self::part_value)
                }
                None => search.mex_of_options(part, place),
            }
        })?;
        self.tables.nim_values.set(self.game, part, Fact::of_value(value), self.meter)?;
        Ok(value)
    }

    /// The definition: the smallest number that is not the xor of the parts of any option.
    #[inline(always)]
    fn mex_of_options(&mut self, part: &G::Position, place: &mut usize) -> Result<u32, Stop> {
        let game = self.game;
        let options = || game.options_in_parts(part.clone(), Internal);
        let mex = self.mex(options, owned_bytes(game, part), place, Self::xor_of_parts)?;
        mex.map_or_else(|| self.refuse_if_scored(part).map(|()| 0), Ok)
    }

    #[inline(always)]
    fn xor_of_parts(&mut self, parts: impl Iterator<Item = G::Position>) -> Result<u32, Stop> {
        let mut xor = 0;
        for (index, part) in parts.enumerate() {
            self.notice_part(index, Source::Move)?;
            xor ^= self.part_value(&part)?;
        }
        Ok(xor)
    }

    /// Whether the nim-value of a canonical part is `number`.
    pub(super) fn part_has_value(&mut self, part: &G::Position, number: u32) -> Result<bool, Stop> {
        let mut fact = self.tables.nim_values.get(self.game, part, self.meter);
        let suits_couples = self.progress.falls_apart && number < couples::FIRST_FOR_THE_MEX;
        if let Some(known) = fact.has_value(number) {
            return Ok(known);
        } else if number != 0 && !suits_couples {
            return Ok(self.part_value(part)? == number);
        }
        let goal = || Goal::HasNimValue(part.clone(), number);
        self.call(goal, |search, place| {
            // A place above 0 is that of `part_verdict`, so couples have given up before.
            if suits_couples && *place == 0 {
                search.try_couples(part, &mut fact, Some(number))?;
            }
            if fact.has_value(number).is_some() {
                return Ok(());
            }
            // Without couples, only the number 0 has a test that is cheaper than the mex.
            fact = match number {
                0 => fact.with_verdict(search.part_verdict(part, place)?),
                _ => Fact::of_value(search.part_value(part)?),
            };
            Ok(())
        })?;
        self.tables.nim_values.set(self.game, part, fact, self.meter)?;
        Ok(fact.has_value(number) == Some(true))
    }

    /// The textbook's test: a part has the value 0 unless one of its options has.
    #[inline(always)]
    fn part_verdict(&mut self, part: &G::Position, place: &mut usize) -> Result<Verdict, Stop> {
        if *place == 0 {
            let test = |search: &mut Self, part: &_| search.part_has_value(part, 0);
            if let Some(verdict) = self.verdict_by_array::<true>(part, test)? {
                return Ok(verdict);
            }
        }
        let game = self.game;
        let (options, owned) =
            (|| game.options_in_parts(part.clone(), Internal), owned_bytes(game, part));
        let found =
            self.any_option(options, owned, place, Self::is_known_to_be_bad, Self::option_is_bad)?;
        let has_bad_option =
            found.map_or_else(|| self.refuse_if_scored(part).map(|()| false), Ok)?;
        Ok(Verdict::loss_if(!has_bad_option))
    }

    /// Whether the option with these `parts` has the value 0.
    #[inline(always)]
    fn option_is_bad(&mut self, parts: impl Iterator<Item = G::Position>) -> Result<bool, Stop> {
        match self.look_up_parts(parts, Source::Move)? {
            Lookup::Known(value) => Ok(value == 0),
            Lookup::Open(sum) => sum.has_value(0).map_or_else(|| self.sum_has_value(&sum, 0), Ok),
        }
    }

    /// The same, if the table tells.
    #[inline(always)]
    fn is_known_to_be_bad(
        &mut self,
        parts: impl Iterator<Item = G::Position>,
    ) -> Result<Option<bool>, Stop> {
        Ok(match self.look_up_parts(parts, Source::Move)? {
            Lookup::Known(value) => Some(value == 0),
            Lookup::Open(sum) => sum.has_value(0),
        })
    }
}
