//! The moves of a game, kept so that they can be followed backwards.
//!
//! The moves into one position form a chain: each is a word that holds the place of the one before.
//! So they are never sorted, and there is no second copy of them.
//!
//! A move need not name the position that it comes from, its *parent*, as the moves of one parent
//! are added in a row. A tagged word before them names it. That word is repeated at the start of
//! each line, so it is never far away.

use crate::{
    budget::{List, Meter},
    error::SolveError,
};
use core::{hint::black_box, mem, num::NonZeroU32};

const PARENT_TAG: u32 = 1 << 31;
/// Longer lines repeat their parents less often, and take longer to search.
const WORDS_PER_LINE: usize = 16;
/// The moves take most of the memory, and one list of them would need three times its size to
/// double. Larger pages leave more room unused, and smaller ones are more to keep track of.
const WORDS_PER_PAGE: usize = 1 << 14;

/// The place of a move. It is never 0, where the first parent is named.
pub(super) type Link = NonZeroU32;

#[derive(Clone, Default)]
pub(super) struct Parents {
    pages: List<List<u32>>,
    words: usize,
    /// The last word that names a parent.
    header: u32,
}

impl Parents {
    /// Adds a move `from` a position to the start of the `chain` of its option.
    #[inline]
    pub(super) fn add(
        &mut self,
        from: u32,
        chain: &mut Option<Link>,
        meter: &mut Meter,
    ) -> Result<(), SolveError> {
        // A header that ends a line is repeated at the start of the next.
        while self.header != PARENT_TAG | from || self.words % WORDS_PER_LINE == 0 {
            self.header = PARENT_TAG | from;
            self.push(self.header, meter)?;
        }

        let link = Link::new(meter.index_in_31_bits(self.words)?);
        let earlier = mem::replace(chain, link);
        self.push(earlier.map_or(0, Link::get), meter)
    }

    #[inline]
    fn push(&mut self, word: u32, meter: &mut Meter) -> Result<(), SolveError> {
        let page = self.words / WORDS_PER_PAGE;
        if page == self.pages.len() {
            self.pages.push(List::new(), meter)?;
        }
        self.words += 1;
        self.pages[page].push(word, meter)
    }

    /// Has the processor fetch what it takes to follow this link.
    #[inline]
    pub(super) fn prefetch(&self, link: Link) {
        let line = self.line_up_to(link);
        black_box(line[0] ^ line[line.len() - 1]);
    }

    /// The parent of a move, and the rest of its chain.
    #[inline]
    pub(super) fn follow(&self, link: Link) -> (u32, Option<Link>) {
        let line = self.line_up_to(link);
        let parent = line.iter().rev().find_map(|word| word.checked_sub(PARENT_TAG));
        (parent.unwrap_or_default(), Link::new(line[line.len() - 1]))
    }

    #[inline]
    fn line_up_to(&self, link: Link) -> &[u32] {
        let (page, word) =
            (link.get() as usize / WORDS_PER_PAGE, link.get() as usize % WORDS_PER_PAGE);
        &self.pages[page][word - word % WORDS_PER_LINE..word + 1]
    }
}
