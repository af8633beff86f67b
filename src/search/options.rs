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
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// At most so many options are looked up before the first of them is searched. A longer list finds
/// more bad options for free, but is wasted where the game lists its good moves first. The verdicts
/// of the `own_games` benchmark show both.
pub(super) const MOST_LOOKED_UP: usize = 1_024;

/// What the tables say about an option.
pub(super) enum Lookup<T, Open> {
    Known(T),
    /// The option must be searched. This is what the search needs of it.
    Open(Open),
}

/// Whether `test` holds for any of the `options`, or `None` if there are no options.
///
/// Before it tests any, it asks `look_up` about them, since one that is known to pass spares the
/// search of all the others. The open ones are then tested in the game's order, which its author
/// chose.
///
/// The `place` is 0 during those look-ups, and then 1 more than the index of the option in hand. So
/// a resumed call knows that the first `place - 1` options have failed, and skips them.
#[inline(always)]
pub(super) fn any<G: Searchable, I: Iterator, Open>(
    search: &mut Search<'_, G>,
    options: I,
    owned: usize,
    place: &mut usize,
    look_up: impl Fn(&mut Search<'_, G>, I::Item) -> Result<Lookup<bool, Open>, Stop>,
    test: impl Fn(&mut Search<'_, G>, &Open) -> Result<bool, Stop>,
) -> Result<Option<bool>, Stop> {
    let mut index = place.saturating_sub(1);
    let mut options = search.start(options, owned, index);
    // On the first way down, every look-up would fail. With a long list, the look-ups would cost
    // more than most searches that they spare.
    let looks_ahead =
        *place == 0 && !search.is_in_new_territory && options.size_hint().0 <= MOST_LOOKED_UP;

    let found = 'found: {
        if looks_ahead {
            let bytes_each = size_of::<(usize, Open)>().saturating_add(owned);
            let mut open = Vec::new();
            for option in options.by_ref() {
                match look_up(search, option)? {
                    Lookup::Known(true) => break 'found true,
                    Lookup::Known(false) => {}
                    Lookup::Open(option) => {
                        search.progress.goals.hold_while_live(bytes_each);
                        open.push((index, option));
                    }
                }
                index += 1;
                if index == MOST_LOOKED_UP || search.progress.goals.hold_too_much(search.meter) {
                    break;
                }
                search.check_in_look_ups()?;
            }
            search.is_in_new_territory = open.len() == index;
            for (open_index, option) in &open {
                *place = open_index + 1;
                if test(search, option)? {
                    break 'found true;
                }
            }
        }
        for option in options {
            index += 1;
            *place = index;
            let passes = match look_up(search, option)? {
                Lookup::Known(passes) => passes,
                Lookup::Open(option) => test(search, &option)?,
            };
            if passes {
                break 'found true;
            }
            finish_option(search, place)?;
        }
        false
    };
    search.is_in_new_territory = false;
    Ok((found || index > 0).then_some(found))
}

/// Calls `visit` on each of the `options`, until it breaks. The order is not fixed.
///
/// The `place` counts the options that have been visited. A resumed call has lost what it learnt
/// from those. It goes on with the others first, as they may pause it again, and then visits the
/// earlier ones once more, which only reads the table.
#[inline(always)]
pub(super) fn for_each<G: Searchable, I: Iterator>(
    search: &mut Search<'_, G>,
    options: impl Fn() -> I,
    owned: usize,
    place: &mut usize,
    mut visit: impl FnMut(&mut Search<'_, G>, I::Item) -> Result<ControlFlow<()>, Stop>,
) -> Result<(), Stop> {
    let earlier = *place;
    for option in search.start(options(), owned, earlier) {
        if visit(search, option)?.is_break() {
            return Ok(());
        }
        finish_option(search, place)?;
    }
    // If one of these could break the loop, it would have done so at its first visit.
    if earlier > 0 {
        options().take(earlier).try_for_each(|option| visit(search, option).map(drop))?;
    }
    Ok(())
}

/// The smallest number that is not the `value` of any of the `options`, or `None` if there are no
/// options.
#[inline(always)]
pub(super) fn mex<G: Searchable, I: Iterator>(
    search: &mut Search<'_, G>,
    options: impl Fn() -> I,
    owned: usize,
    place: &mut usize,
    mut value: impl FnMut(&mut Search<'_, G>, I::Item) -> Result<u32, Stop>,
) -> Result<Option<u32>, Stop> {
    let mut values = NumberSet::default();
    for_each(
        search,
        options,
        owned,
        place,
        #[inline(always)]
        |search, option| {
            let grown = values.insert(value(search, option)?);
            search.progress.goals.hold_while_live(grown);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok((*place > 0).then_some(search.meter.index_in_31_bits(values.mex())?))
}

/// Moves the `place` past one option, and pauses there if the steps are used up. The charge is for
/// an option that has no parts to look up, as endlessly many of those must end too.
#[inline(always)]
fn finish_option<G: Searchable>(search: &mut Search<'_, G>, place: &mut usize) -> Result<(), Stop> {
    *place += 1;
    search.meter.spend(Work::Access, 1);
    Ok(search.meter.check()?)
}
