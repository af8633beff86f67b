//! The moves of a game, kept so that they can be followed backwards.
//!
//! The moves into one position form a chain: each is a word that holds the place of the one before.
//! So they are never sorted, and there is no second copy of them.
//!
//! A move need not name its [`Origin`], as the moves of one position are added in a row. A *header*
//! before them names it. That word is repeated at the start of each line of the processor's cache,
//! so a move and its origin come with one wait for memory.
//!
//! ```text
//! | header A, move, move, header B, move, ..., move | header B, move, header C, move, ... |
//! ```

use crate::{
    budget::{List, Meter},
    error::SolveError,
    game::NextTurn,
};
use core::{hint::black_box, num::NonZeroU32};

const HEADER_TAG: u32 = 1 << 31;
const WORDS_PER_LINE: usize = 16;
/// The moves take most of the memory, and one list of them would need three times its size to
/// double. Larger pages leave more room unused, and smaller ones are more to keep track of.
const LINES_PER_PAGE: usize = 1 << 10;

/// The place of a move. It is never 0, where the first header is.
pub(super) type Link = NonZeroU32;

/// The number of the position that a move comes from, its *parent*, and whether the move passes the
/// turn. The keys at its two ends cannot tell that, as a key may belong to the other player.
/// The table keeps numbers to 30 bits, which leaves one for the turn and one for the tag.
#[derive(Clone, Copy)]
pub(super) struct Origin(u32);

impl Origin {
    #[inline]
    pub(super) fn new(parent: u32, turn: NextTurn) -> Self {
        Self(parent << 1 | u32::from(turn == NextTurn::SamePlayer))
    }

    #[inline]
    pub(super) fn parent(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub(super) fn next_turn(self) -> NextTurn {
        if self.0 & 1 == 1 { NextTurn::SamePlayer } else { NextTurn::OtherPlayer }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u32; WORDS_PER_LINE]);

#[derive(Clone, Default)]
pub(super) struct Parents {
    pages: List<List<Line>>,
    words: usize,
    last_header: u32,
}

impl Parents {
    /// Adds a move `from` a position to the start of the `chain` of its option.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        from: Origin,
        chain: &mut Option<Link>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        let header = HEADER_TAG | from.0;
        if header != self.last_header && self.words % WORDS_PER_LINE != 0 {
            self.write(header);
        }
        if self.words % WORDS_PER_LINE == 0 {
            self.start_a_line(header, meter)?;
        }
        let link = Link::new(self.words as u32);
        self.write(chain.map_or(0, Link::get));
        (*chain, self.last_header) = (link, header);
        Ok(())
    }

    #[inline(never)]
    fn start_a_line(&mut self, header: u32, meter: &mut Meter) -> Result<(), SolveError> {
        meter.index_in_31_bits(self.words + WORDS_PER_LINE)?;
        let (page, ..) = locate(self.words);
        if page == self.pages.len() {
            self.pages.push(List::new(), meter)?;
        }
        self.words += 1;
        self.pages[page].push(Line([header; WORDS_PER_LINE]), meter)
    }

    #[inline(always)]
    fn write(&mut self, value: u32) {
        let (page, line, word) = locate(self.words);
        self.pages[page][line].0[word] = value;
        self.words += 1;
    }

    /// Has the processor fetch what it takes to follow these links. The xor only forces the loads.
    #[inline]
    pub(super) fn prefetch(&self, links: impl Iterator<Item = Link>) {
        let places = links.map(|link| locate(link.get() as usize));
        black_box(places.fold(0, |all, (page, line, _)| all ^ self.pages[page][line].0[0]));
    }

    /// The origin of a move, and the rest of its chain.
    #[inline]
    pub(super) fn follow(&self, link: Link) -> (Origin, Option<Link>) {
        let (page, line, word) = locate(link.get() as usize);
        let Line(words) = &self.pages[page][line];
        // The move's header is the last one before it, which is at worst the first word of the
        // line.
        let header = words[1..word].iter().rfind(|&&word| word >= HEADER_TAG).unwrap_or(&words[0]);
        (Origin(header - HEADER_TAG), Link::new(words[word]))
    }
}

/// The page of a place, its line in that page, and its word in that line.
#[inline(always)]
const fn locate(place: usize) -> (usize, usize, usize) {
    let line = place / WORDS_PER_LINE;
    (line / LINES_PER_PAGE, line % LINES_PER_PAGE, place % WORDS_PER_LINE)
}
