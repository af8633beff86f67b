//! Infinite sets of positions, stored as decision diagrams.
//!
//! A position of the reduced game is a count for each generator. A *node* stands for a set of such
//! positions. It asks for the count of one generator, and has a *child* for each answer: a node
//! that asks only about earlier generators. To test a position, start at the set's node and follow
//! the position's counts. The walk ends at a *leaf*, which is [`Node::FULL`] if the position is in
//! the set and [`Node::EMPTY`] if it is not. A generator whose count does not matter is skipped.
//!
//! This is an ordered, reduced decision diagram, as for Boolean functions, but with one difference.
//! A count can be any number, so a node has endlessly many children. Only lists of children that
//! end in a loop can be stored, and the shape of such a list is a [`Lasso`]. We write the loop in
//! brackets, so `p, [q, r]` is the list `p, q, r, q, r, …` for the counts 0, 1, 2 and so on. With
//! the generators `a` and `b`:
//!
//! | Set | Node |
//! |---|---|
//! | `odd`: the count of `a` is odd | asks for `a`, with the children `[EMPTY, FULL]` |
//! | there is no `b` and the count of `a` is odd, or there are two `b` or more | asks for `b`, with the children `odd, EMPTY, [FULL]` |
//!
//! Each list is stored in its shortest form, each node only once, and no node has equal children
//! throughout. So two sets are equal exactly if they are the same node.

use super::monoid::Generator;
use crate::{
    budget::{List, Meter, Numbers, Work},
    error::SolveError,
};
use core::num::NonZeroU32;

/// A set of positions, as the number of the root of its diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(NonZeroU32);

/// [`Node::EMPTY`] and [`Node::FULL`] have the first two numbers, and are not stored.
const LEAVES: u32 = 2;

impl Node {
    /// The set of no position.
    pub(super) const EMPTY: Self = Self::numbered(0);
    /// The set of all positions.
    pub(super) const FULL: Self = Self::numbered(1);

    /// The number is stored plus one, so that an `Option<Node>` is no larger than a node.
    const fn numbered(number: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number))
    }

    /// Nodes are numbered from 0, in the order in which they were made.
    pub(super) fn number(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The shape of an endless list that ends in a loop. Its first `len` items are stored, and after
/// the last of them it goes on with item `loop_start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lasso {
    pub(super) len: usize,
    pub(super) loop_start: usize,
}

impl Lasso {
    pub(super) fn loop_len(self) -> usize {
        self.len - self.loop_start
    }

    /// The index at which the item `index` of the endless list is stored.
    #[inline]
    pub(super) fn fold(self, index: usize) -> usize {
        match self.loop_len() {
            _ if index < self.len => index,
            // Many loops have one item, and those need no division.
            1 => self.loop_start,
            loop_len => self.loop_start + (index - self.loop_start) % loop_len,
        }
    }

    /// The shape of two lists that are read in step. They repeat together once both are in their
    /// loops, with the least common multiple of the two lengths.
    #[inline]
    pub(super) fn zip(self, other: Self) -> Self {
        let (one, two) = (self.loop_len(), other.loop_len());
        let (short, long) = (one.min(two), one.max(two));
        // No gcd is needed: this tries fewer multiples than the caller is about to make children.
        let mut multiples = (1..short).map(|factor| long.saturating_mul(factor));
        let loop_len = multiples.find(|len| len % short == 0).unwrap_or(long.saturating_mul(short));
        let loop_start = self.loop_start.max(other.loop_start);
        Self { len: loop_start.saturating_add(loop_len), loop_start }
    }
}

/// The endless list of a set's children for one generator, to be read with [`Nodes::child`]. It
/// does not borrow the table, so new nodes can be made while it is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Children {
    pub(super) lasso: Lasso,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    /// The children are stored in [`Nodes::children`], from this index on.
    StoredFrom(usize),
    /// The count of the generator does not matter to this set, so it is its own child throughout.
    Constant(Node),
}

/// The generator that a node asks about, and the [`Lasso`] of its children in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Header {
    generator: Generator,
    len: u32,
    loop_start: u32,
}

/// The unique table: every node that has been made, each of them once.
#[derive(Clone, Debug, Default)]
pub(super) struct Nodes {
    /// For each node, its header and the index of its first child in `children`.
    headers: List<(Header, u32)>,
    /// The stored children of all nodes, end to end.
    children: List<Node>,
    /// Finds the node that has a given header and given children.
    numbers: Numbers,
}

impl Nodes {
    pub(super) fn len(&self) -> usize {
        self.headers.len()
    }

    /// The generator whose count `node` asks for, which is the last one that matters to its set.
    /// It is `None` for the two leaves, which compares as earlier than every generator.
    #[inline]
    pub(super) fn generator(&self, node: Node) -> Option<Generator> {
        self.header(node).map(|(header, _)| header.generator)
    }

    /// The children of a set for each count of `generator`. No later generator may matter to it.
    #[inline]
    pub(super) fn children(&self, set: Node, generator: Generator) -> Children {
        debug_assert!(self.generator(set) <= Some(generator));
        match self.header(set) {
            Some((header, first)) if header.generator == generator => Children {
                lasso: Lasso { len: header.len as usize, loop_start: header.loop_start as usize },
                source: Source::StoredFrom(first as usize),
            },
            _ => Children { lasso: Lasso { len: 1, loop_start: 0 }, source: Source::Constant(set) },
        }
    }

    #[inline]
    pub(super) fn child(&self, children: Children, count: usize) -> Node {
        match children.source {
            Source::StoredFrom(first) => self.children[first + children.lasso.fold(count)],
            Source::Constant(set) => set,
        }
    }

    /// Whether the position in which every count is 0 is in the set.
    pub(super) fn contains_empty_position(&self, mut set: Node) -> bool {
        while let Some((_, first)) = self.header(set) {
            set = self.children[first as usize];
        }
        set == Node::FULL
    }

    /// The node that asks for the count of `generator`, and whose `children` loop back to the one
    /// at `loop_start`. If all children are equal, the count does not matter, and it is that child.
    pub(super) fn make(
        &mut self,
        generator: Generator,
        children: &[Node],
        loop_start: usize,
        meter: &mut Meter,
    ) -> Result<Node, SolveError> {
        let (children, loop_start) = shortest_form(children, loop_start);
        if let &[only] = children {
            return Ok(only);
        }
        // This fails unless the children of all nodes can be numbered in 32 bits. There are fewer
        // nodes than children, so none of the casts below can overflow either.
        let end = meter.index_in_31_bits(self.children.len() + children.len())?;
        let header =
            Header { generator, len: children.len() as u32, loop_start: loop_start as u32 };
        let hash = self.numbers.hash((header, children));
        let is_equal = |number: u32| {
            let (other, first) = self.headers[number as usize];
            other == header && self.children[first as usize..].starts_with(children)
        };
        meter.spend(Work::Lookup, 1);
        if let Some(number) = self.numbers.find(&hash, is_equal) {
            return Ok(Node::numbered(LEAVES + number));
        }

        let number = self.headers.len() as u32;
        self.children.reserve(children.len(), meter)?;
        self.headers.push((header, end - header.len), meter)?;
        self.children.extend(children.iter().copied(), meter)?;
        self.numbers.insert(hash, number, meter)?;
        Ok(Node::numbered(LEAVES + number))
    }

    /// The entry of `node` in `headers`. The number of a leaf wraps round to an index that is far
    /// too large, and so gives `None`.
    #[inline]
    fn header(&self, node: Node) -> Option<(Header, u32)> {
        self.headers.get(node.number().wrapping_sub(LEAVES as usize)).copied()
    }
}

/// The same endless list with the shortest loop, entered as early as it can be. For example,
/// `p, q, [r, q, r, q]` becomes `p, [q, r]`. Returns the items to store, and the start of their
/// loop.
fn shortest_form(items: &[Node], mut loop_start: usize) -> (&[Node], usize) {
    let cycle = &items[loop_start..];
    let is_period = |&len: &usize| cycle.len() % len == 0 && cycle.starts_with(&cycle[len..]);
    let loop_len = (1..=cycle.len() / 2).find(is_period).unwrap_or(cycle.len());
    while loop_start > 0 && items[loop_start - 1] == items[loop_start - 1 + loop_len] {
        loop_start -= 1;
    }
    (&items[..loop_start + loop_len], loop_start)
}
