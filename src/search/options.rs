//! Loops over the options of a position that can be paused and resumed.
//!
//! They stand for `any`, `for_each` and the mex in the definitions of the other files. Each takes
//! the options, the bytes that their position has `owned`, and the `place` of the call. It notes in
//! the place how far it has got, and a call that was paused gets that number back.

use super::context::{Search, Searchable};
use crate::{
    bits::NumberSet,
    budget::{Stop, Work},
};
use core::ops::ControlFlow;

/// At most so many options are looked up before the first of them is searched. If the game says
/// that it has more, none is. Looking further finds more bad options for free, but is wasted where
/// the game lists its good moves first.
pub(super) const MOST_LOOKED_UP: usize = 1_024;

/// Looking ahead is wasted where the first option is always the good one, so each look-up is paid
/// from a credit. Every position earns so many, which bounds the waste.
pub(super) const CREDIT_FOR_A_POSITION: i64 = 8;
/// A look-ahead that spares a search earns so many for each of its look-ups.
pub(super) const CREDIT_FOR_SUCCESS: i64 = 32;

impl<G: Searchable> Search<'_, G> {
    /// Whether `test` holds for any of the `options`, or `None` if there are no options.
    ///
    /// It tests them in the game's order, which its author chose. But first it *looks ahead*: it
    /// asks whether the result for any is `known`, since one that passes spares the search of all
    /// the others. That settles most positions, so it keeps no list of the options. The other
    /// positions list theirs again, and skip those at the start that are known to fail.
    ///
    /// The `place` is 0 while it looks ahead, and then 1 more than the number of options that have
    /// failed.
    #[inline(always)]
    pub(super) fn any_option<I: Iterator>(
        &mut self,
        options: impl Fn() -> I,
        owned: usize,
        place: &mut usize,
        known: impl Fn(&mut Self, I::Item) -> Result<Option<bool>, Stop>,
        test: impl Fn(&mut Self, I::Item) -> Result<bool, Stop>,
    ) -> Result<Option<bool>, Stop> {
        let ahead = if *place == 0 && self.looks_ahead() {
            self.look_ahead(options(), owned, known)?
        } else {
            Ahead::GoOnAfter(place.saturating_sub(1))
        };
        let found = match ahead {
            Ahead::Settled(found) => found,
            Ahead::GoOnAfter(failed) => 'found: {
                *place = failed + 1;
                for option in self.start(options(), owned, failed) {
                    if test(self, option)? {
                        break 'found Some(true);
                    }
                    self.finish_option(place)?;
                }
                (*place > 1).then_some(false)
            }
        };
        self.progress.look_ahead_credit += CREDIT_FOR_A_POSITION;
        Ok(found)
    }

    #[inline(never)]
    fn look_ahead<I: Iterator>(
        &mut self,
        options: I,
        owned: usize,
        known: impl Fn(&mut Self, I::Item) -> Result<Option<bool>, Stop>,
    ) -> Result<Ahead, Stop> {
        let options = self.start(options, owned, 0);
        // With a long list, the look-ups would cost more than most searches that they spare.
        if options.size_hint().0 > MOST_LOOKED_UP {
            return Ok(Ahead::GoOnAfter(0));
        }
        let (mut read, mut first_open) = (0, None);
        for option in options.take(MOST_LOOKED_UP) {
            match known(self, option)? {
                Some(true) => {
                    let has_spared_a_search = first_open.is_some();
                    self.progress.look_ahead_credit +=
                        CREDIT_FOR_SUCCESS * i64::from(has_spared_a_search) * read as i64;
                    return Ok(Ahead::Settled(Some(true)));
                }
                Some(false) => {}
                None => first_open = first_open.or(Some(read)),
            }
            read += 1;
            self.check_in_look_ups()?;
        }
        // The options before the first open one had to be looked up anyway.
        self.progress.look_ahead_credit -= first_open.map_or(0, |first| read - first) as i64;
        Ok(match first_open {
            None if read < MOST_LOOKED_UP => Ahead::Settled((read > 0).then_some(false)),
            _ => Ahead::GoOnAfter(first_open.unwrap_or(read)),
        })
    }

    /// Calls `visit` on each of the `options`, until it breaks. The order is not fixed.
    ///
    /// The `place` counts the options that have been visited. A resumed call has lost what it
    /// learnt from those. It goes on with the others first, as they may pause it again, and then
    /// visits the earlier ones once more, which only reads the table.
    #[inline(always)]
    pub(super) fn for_each_option<I: Iterator>(
        &mut self,
        options: impl Fn() -> I,
        owned: usize,
        place: &mut usize,
        mut visit: impl FnMut(&mut Self, I::Item) -> Result<ControlFlow<()>, Stop>,
    ) -> Result<(), Stop> {
        let earlier = *place;
        for option in self.start(options(), owned, earlier) {
            if visit(self, option)?.is_break() {
                return Ok(());
            }
            self.finish_option(place)?;
        }
        // If one of these could break the loop, it would have done so at its first visit.
        if earlier > 0 {
            options().take(earlier).try_for_each(|option| visit(self, option).map(drop))?;
        }
        Ok(())
    }

    /// The smallest number that is not the `value` of any of the `options`, or `None` if there are
    /// no options.
    #[inline(always)]
    pub(super) fn mex<I: Iterator>(
        &mut self,
        options: impl Fn() -> I,
        owned: usize,
        place: &mut usize,
        mut value: impl FnMut(&mut Self, I::Item) -> Result<u32, Stop>,
    ) -> Result<Option<u32>, Stop> {
        let mut values = NumberSet::default();
        self.for_each_option(
            options,
            owned,
            place,
            #[inline(always)]
            |search, option| {
                let before = values.bytes();
                values.insert(value(search, option)?);
                search.progress.goals.hold_while_live(values.bytes() - before);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok((*place > 0).then_some(self.meter.index_in_31_bits(values.mex())?))
    }

    /// Moves the `place` past one option, and pauses there if the steps are used up. Every option
    /// is charged here, even one whose test cost nothing, so that an endless list runs out of
    /// steps.
    #[inline(always)]
    fn finish_option(&mut self, place: &mut usize) -> Result<(), Stop> {
        *place += 1;
        self.meter.spend(Work::Access, 1);
        Ok(self.meter.check()?)
    }
}

/// What looking ahead has shown.
enum Ahead {
    /// The result of [`Search::any_option`].
    Settled(Option<bool>),
    /// So many of the first options fail, and no other is known to pass.
    GoOnAfter(usize),
}
