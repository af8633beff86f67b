//! The verdict on a sum, by the textbook's recursion with the most promising options first.
//!
//! One bad option settles a sum, so the order of the search decides its cost. It has three stages.
//!
//! 1. Every option is *looked up*. Most sums have one that is known to be bad, and end here. The
//!    options whose verdicts are not known are *open*, and are sorted by a guess at their
//!    difficulty.
//! 2. The easiest open options are *previewed*: each goes through its own first stage. Those that
//!    this does not settle make up the *shortlist*.
//! 3. The shortlist is searched, starting with the option that has the fewest open options of its
//!    own. That one is the likeliest to be bad, and the cheapest to prove so.
//!
//! A search goes on from its preview. So a bad sum, all of whose options must be searched anyway,
//! pays nothing for the second stage.

use super::{
    moves::Moves,
    sum::{Kind, Sum, Term},
    tables::FormTables,
};
use crate::{
    budget::{Lease, List, Meter, Recursion, Stop, Work},
    error::SolveError,
    game::owned_bytes,
    search::{
        context::{Goal, NOTHING_OWNED, Search, Searchable},
        options::MOST_LOOKED_UP,
    },
    verdict::Verdict,
};
use alloc::vec::Vec;
use core::{iter, mem};

/// The first option on a shortlist gets at most so many *rivals*, which are previewed before it is
/// searched. More may find a better one, but are wasted where the first is good enough.
const MOST_RIVALS: usize = 32;

/// A rival may be so much more difficult than the first. A harder one seldom makes up for its size.
const RIVALS_HARDER_BY: u64 = 2;

/// An option with fewer open options than this gets no more rivals, as they would cost more than
/// its search.
const OPEN_OPTIONS_WORTH_A_RIVAL: usize = 20;

/// A shortlist stops growing when its agenda takes one part in so many of what the live calls may
/// hold. With a larger share, fewer calls fit before they are paused.
const SHORTLIST_SHARE: usize = 32;

impl<G: Searchable> Search<'_, G> {
    /// A sum is bad if it has options, and none of them is bad.
    ///
    /// A part without moves has the form zero, so every term of a sum has a move. Only the empty
    /// sum has none, and its verdict is always known, like that of any single form.
    pub(in crate::search) fn sum_is_bad(&mut self, sum: &Sum) -> Result<bool, Stop> {
        Ok(self.work_on(sum, &mut Agenda::default(), Effort::Search)? == Some(Verdict::Loss))
    }

    /// The verdict on `sum`, going on from its `agenda`. Only a preview may leave that open.
    ///
    /// A preview has no goal of its own. If it is paused, it is resumed as a search.
    fn work_on(
        &mut self,
        sum: &Sum,
        agenda: &mut Agenda,
        effort: Effort,
    ) -> Result<Option<Verdict>, Stop> {
        if let Some(known) = self.tables.forms.verdict(sum, self.meter) {
            return Ok(Some(known));
        }
        let goal = || Goal::SumVerdict(sum.clone());
        let verdict = self.call(goal, |search, place| {
            // The agenda is too large for a place, so a pause puts it aside and notes where.
            if *place > 0 {
                *agenda = search.progress.agendas.take(*place, search.meter)?;
                agenda.was_paused = true;
            }
            let verdict = search.go_through(sum, agenda, effort);
            if verdict == Err(Stop::Paused) {
                *place = search.progress.agendas.set_aside(mem::take(agenda), search.meter)?;
            }
            verdict
        })?;
        if let Some(verdict) = verdict {
            self.tables.forms.set_verdict(sum, verdict, self.meter)?;
        }
        Ok(verdict)
    }

    /// The three stages. If the options are very many, they are gone through for one batch after
    /// another.
    fn go_through(
        &mut self,
        sum: &Sum,
        agenda: &mut Agenda,
        effort: Effort,
    ) -> Result<Option<Verdict>, Stop> {
        let (mut reported_bytes, mut lease_for_sums) = (0, Lease::NONE);
        loop {
            if agenda.batch == Batch::Unread && self.batch_has_known_bad_option(sum, agenda)? {
                return Ok(Some(Verdict::Win));
            } else if agenda.open.is_empty() && agenda.shortlist.is_empty() {
                if agenda.batch == Batch::Last {
                    return Ok(Some(Verdict::Loss));
                }
                // The next batch must skip the options so far, which `start` may not charge for.
                self.meter.spend(Work::Test, agenda.looked_up);
                agenda.batch = Batch::Unread;
                continue;
            } else if effort == Effort::Preview {
                return Ok(None);
            }
            // The agenda stays in memory while the recursion goes deeper. Reporting its growth is a
            // soft limit, which pauses deeper calls. Long sums also need the hard one of a lease.
            let bytes = agenda.bytes();
            self.progress.goals.hold_while_live(bytes.saturating_sub(reported_bytes));
            reported_bytes = reported_bytes.max(bytes);
            lease_for_sums.grow(agenda.owned_bytes - lease_for_sums.bytes(), self.meter)?;
            let has_room = bytes <= self.live_allowance() / SHORTLIST_SHARE;
            let of_an_option = if agenda.is_to_preview(has_room) {
                self.preview_the_easiest(sum, agenda)?
            } else {
                let best = agenda.shortlist.len() - 1;
                let (option, its_agenda) = &mut agenda.shortlist[best];
                let verdict = self.work_on(option, its_agenda, Effort::Search)?;
                agenda.shortlist.pop();
                verdict
            };
            if of_an_option == Some(Verdict::Loss) {
                return Ok(Some(Verdict::Win));
            }
        }
    }

    /// Looks up the next batch of options, and puts those that are not known on the `agenda`.
    ///
    /// An option with a part that was never met is *put off* to the end of the batch. It is seldom
    /// known to be bad, and if another is, the part needs neither a form nor an entry. A pause
    /// loses the options that were put off, so a resumed call puts none off.
    ///
    /// It is not inlined so that its iterators are off the stack while the recursion goes deeper.
    #[inline(never)]
    fn batch_has_known_bad_option(&mut self, sum: &Sum, agenda: &mut Agenda) -> Result<bool, Stop> {
        let (game, allowance) = (self.game, self.live_allowance());
        let most =
            (allowance / (size_of::<OpenOption>() + size_of_val(&**sum))).clamp(1, MOST_LOOKED_UP);
        let (moves, mut terms) = (Moves::of(sum, &self.tables.forms).list(game), Vec::new());
        let (mut batch, mut read) = (Batch::Last, agenda.looked_up);
        let (mut put_off, mut bytes_put_off) = (Vec::new(), 0);
        for mv in self.start(moves, NOTHING_OWNED, read) {
            let may_put_off = !agenda.was_paused && bytes_put_off < allowance / 2;
            let mut new_part = None;
            let option = self.sum_after(sum, mv, &mut terms, |search, part| {
                if !may_put_off || new_part.is_some() {
                    return search.new_term(part);
                }
                new_part = Some(part.clone());
                Ok(Term::ZERO) // It adds nothing, so the sum is that of the other parts.
            })?;
            if let Some(part) = new_part {
                let bytes = size_of::<G::Position>().saturating_add(owned_bytes(game, &part));
                bytes_put_off = bytes.saturating_add(bytes_put_off);
                put_off.push((option, part));
            } else if agenda.note(option, &self.tables.forms, self.meter) {
                return Ok(true);
            }
            read += 1;
            if put_off.is_empty() {
                agenda.looked_up = read;
            }
            if agenda.open.len() + put_off.len() >= most {
                batch = Batch::NotTheLast;
                break;
            }
            self.meter.check()?;
        }
        for (rest, part) in put_off {
            terms.clear();
            terms.extend_from_slice(&rest);
            let option = self.sum_of(&mut terms, iter::once(part), Self::new_term)?;
            if agenda.note(option, &self.tables.forms, self.meter) {
                return Ok(true);
            }
        }
        agenda.looked_up = read;
        // Many moves lead to the same sum, which must count once when agendas are compared.
        agenda.open.sort_unstable_by(|one, other| other.rank().cmp(&one.rank()));
        agenda.open.dedup();
        agenda.batch = batch;
        Ok(false)
    }

    /// Previews the easiest open option. Returns its verdict, or else moves it to the shortlist.
    fn preview_the_easiest(
        &mut self,
        sum: &Sum,
        agenda: &mut Agenda,
    ) -> Result<Option<Verdict>, Stop> {
        let (easiest, mut its_agenda) = (agenda.open.len() - 1, Agenda::default());
        let verdict = self.work_on(&agenda.open[easiest].sum, &mut its_agenda, Effort::Preview)?;
        let easiest = agenda.open.swap_remove(easiest);
        if agenda.shortlist.is_empty() {
            // Where moves make a sum no easier, the game is long, and one move further tells
            // little.
            let own = difficulty(&self.tables.forms, sum);
            agenda.too_hard = own.min(easiest.difficulty + RIVALS_HARDER_BY + 1);
            agenda.rivals_left = MOST_RIVALS;
        } else {
            agenda.rivals_left -= 1;
        }
        if verdict.is_none() {
            let open = its_agenda.open.len();
            let rank = agenda.shortlist.partition_point(|(_, other)| other.open.len() > open);
            agenda.shortlist.insert(rank, (easiest.sum, its_agenda));
        }
        Ok(verdict)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    Preview,
    Search,
}

/// A guess at how hard the verdict on `sum` is. A large part counts as its coins or its options. A
/// form counts as the moves that it can last, and each move uses up about two coins or options.
fn difficulty<P>(tables: &FormTables<P>, sum: &Sum) -> u64 {
    let of_term = |term: &Term| match term.kind() {
        Kind::Form(form) => 2 * u64::from(tables.forms.height(form)),
        Kind::Large(index) => tables.large_parts[index].size.into(),
    };
    sum.iter().map(of_term).sum()
}

/// How far the verdict on one sum has got with its options. It takes them in batches, and nearly
/// always one batch holds them all.
#[derive(Clone, Debug, Default)]
struct Agenda {
    batch: Batch,
    /// How many options have been looked up, in this batch and the earlier ones.
    looked_up: usize,
    /// The options of this batch that are yet to be previewed, with the easiest last.
    open: Vec<OpenOption>,
    /// The options that a preview has not settled, each with its own agenda, and the best last.
    shortlist: Vec<(Sum, Agenda)>,
    /// How many more rivals this shortlist may get, and the difficulty that rules one out.
    rivals_left: usize,
    too_hard: u64,
    /// What the sums of its options own, or have owned.
    owned_bytes: usize,
    was_paused: bool,
}

/// What is known of the batch in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Batch {
    #[default]
    Unread,
    NotTheLast,
    Last,
}

#[derive(Clone, Debug, PartialEq)]
struct OpenOption {
    difficulty: u64,
    sum: Sum,
}

impl OpenOption {
    /// Of equally hard options, that whose terms were met first is the first to be tried.
    #[inline]
    fn rank(&self) -> (u64, &[Term]) {
        (self.difficulty, &self.sum)
    }
}

impl Agenda {
    /// Whether `option` is known to be bad. If its verdict is not known, it is added as open.
    #[inline(always)]
    fn note<P>(&mut self, option: Sum, tables: &FormTables<P>, meter: &mut Meter) -> bool {
        let known = tables.verdict(&option, meter);
        if known.is_none() {
            self.owned_bytes += option.allocated_bytes();
            self.open.push(OpenOption { difficulty: difficulty(tables, &option), sum: option });
        }
        known == Some(Verdict::Loss)
    }

    /// Whether to preview an open option next, and not to search the best on the shortlist.
    fn is_to_preview(&self, has_room: bool) -> bool {
        let Some(next) = self.open.last() else { return false };
        self.shortlist.last().is_none_or(|(_, best)| {
            has_room
                && self.rivals_left > 0
                && next.difficulty < self.too_hard
                && best.open.len() >= OPEN_OPTIONS_WORTH_A_RIVAL
        })
    }

    /// An agenda belongs to a live call, and all of it has a lease only while that call is paused.
    fn bytes(&self) -> usize {
        let of_options: usize = self.shortlist.iter().map(|(_, agenda)| agenda.bytes()).sum();
        self.owned_bytes
            + self.open.capacity() * size_of::<OpenOption>()
            + self.shortlist.capacity() * size_of::<(Sum, Self)>()
            + of_options
    }
}

/// The agendas of the paused calls. Making an agenda is most of the work on a sum, so a question
/// that is asked in short slices would cost several times as much if they were dropped.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Agendas {
    /// A paused call's place is 1 more than the index of its agenda.
    slots: List<Agenda>,
    vacant: List<usize>,
}

impl Agendas {
    /// Keeps the agenda of a call that pauses, and returns the place for that call.
    fn set_aside(&mut self, agenda: Agenda, meter: &mut Meter) -> Result<usize, SolveError> {
        self.slots.lease.grow(agenda.bytes(), meter)?;
        if let Some(index) = self.vacant.pop() {
            self.slots[index] = agenda;
            return Ok(index + 1);
        }
        self.slots.push(agenda, meter).map(|()| self.slots.len())
    }

    /// The agenda of the call that has this `place`.
    #[inline]
    fn take(&mut self, place: usize, meter: &mut Meter) -> Result<Agenda, SolveError> {
        let index = place - 1;
        let agenda = mem::take(&mut self.slots[index]);
        self.slots.lease.shrink(agenda.bytes());
        self.vacant.push(index, meter).map(|()| agenda)
    }
}
