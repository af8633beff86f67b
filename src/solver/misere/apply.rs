//! The operations on sets of positions, of which the last finds the set of all bad ones.
//!
//! They have the form that is called *apply* for decision diagrams. An operation makes its result
//! child by child, by calling operations on the children of its arguments, and every result is
//! cached. They run on the driver of [`Recursion`], so they can stop after any child.

use super::{
    cache::{Operation, OperationCache},
    diagram::{Lasso, Node, Nodes},
    generators::Generators,
    monoid::Generator,
};
use crate::{
    budget::{Goals, Meter, Recursion, Stop, Work},
    error::SolveError,
};
use alloc::vec::Vec;

/// The sets of positions that have been made, and the operations on them that are under way.
#[derive(Clone, Debug, Default)]
pub(super) struct Diagrams {
    pub(super) nodes: Nodes,
    pub(super) cache: OperationCache,
    goals: Goals<Operation>,
    /// The results that the unfinished operations have gathered so far, mostly children of the
    /// nodes that they will make. Those of the innermost operation are on top.
    gathered: Vec<Node>,
    /// The part of [`cost`](Self::cost) that no table shows.
    cost_of_gathering: u64,
}

impl Diagrams {
    /// Answers a `question` that applies operations. If the steps run out, the next run goes on
    /// with the operations that were stopped, so the `generators` must not change in between.
    pub(super) fn run<T>(
        &mut self,
        generators: &Generators,
        meter: &mut Meter,
        mut question: impl FnMut(&mut Apply<'_>) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        Apply { diagrams: self, generators, meter }.run(|apply| question(apply))
    }

    /// Roughly the ticks that all operations have taken, as told by what they have made.
    pub(super) fn cost(&self) -> u64 {
        let for_nodes = self.nodes.len() as u64 * Work::Insert as u64;
        self.cost_of_gathering + for_nodes + self.cache.cost()
    }
}

/// The operations. In each of them, `done` counts the results that it has gathered. That is 0 in a
/// new call, and an operation that was stopped goes on from its count.
pub(super) struct Apply<'a> {
    pub(super) diagrams: &'a mut Diagrams,
    generators: &'a Generators,
    pub(super) meter: &'a mut Meter,
}

impl Apply<'_> {
    /// The positions that are in either set.
    #[inline(always)]
    fn union(&mut self, one: Node, other: Node) -> Result<Node, Stop> {
        // In order, the two need only one entry in the cache, and a leaf comes first.
        let (one, other) = (one.min(other), one.max(other));
        if one == Node::EMPTY || one == other {
            return Ok(other);
        } else if one == Node::FULL {
            return Ok(Node::FULL);
        }
        self.memoized(Operation::Union(one, other), move |apply, done| {
            let nodes = apply.nodes();
            let last = nodes.generator(one).max(nodes.generator(other)).expect("neither is a leaf");
            let (one, other) = (nodes.children(one, last), nodes.children(other, last));
            apply.make_node(last, one.lasso.zip(other.lasso), done, |apply, count| {
                apply.union(apply.nodes().child(one, count), apply.nodes().child(other, count))
            })
        })
    }

    /// The positions that are in `set` once one more of the generator `by` is put beside them.
    #[inline(always)]
    pub(super) fn shift(&mut self, set: Node, by: Generator) -> Result<Node, Stop> {
        let Some(last) = self.nodes().generator(set).filter(|&last| by <= last) else {
            // The count of `by` does not matter to the set.
            return Ok(set);
        };
        self.memoized(Operation::Shift { set, last, by }, move |apply, done| {
            let children = apply.nodes().children(set, last);
            apply.make_node(last, children.lasso, done, |apply, count| {
                if by == last {
                    Ok(apply.nodes().child(children, count + 1))
                } else {
                    apply.shift(apply.nodes().child(children, count), by)
                }
            })
        })
    }

    /// The positions that are in `set` once some option of `generator` is put beside them.
    fn shift_by_options(&mut self, set: Node, generator: Generator) -> Result<Node, Stop> {
        if set == Node::EMPTY {
            return Ok(Node::EMPTY);
        }
        self.memoized(Operation::ShiftByOptions(set, generator), move |apply, done| {
            // What it gathers is the union over the first option, over the first two, and so on.
            for option in &apply.generators.options(generator)[*done..] {
                let shifted = option.iter().try_fold(set, |set, &by| apply.shift(set, by))?;
                let so_far = apply.union(last_or_empty(apply.gathered(*done)), shifted)?;
                apply.gather(so_far, done)?;
            }
            Ok(last_or_empty(apply.gathered(*done)))
        })
    }

    /// The bad positions among the sums of the generators up to `last`, if those in `won` count as
    /// won whatever their options are. The others are bad unless a move leads to a bad position.
    ///
    /// A move in `last` replaces one of it by earlier generators. So the positions with none of
    /// `last` can be decided first, then those with one, and so on. Each of these is the same
    /// problem for the earlier generators, in which a good move in `last` is one more reason to
    /// count as won.
    ///
    /// If the children never repeat, the quotient is infinite, and this ends only at the limits.
    fn bad_positions(&mut self, won: Node, last: Option<Generator>) -> Result<Node, Stop> {
        if won == Node::FULL {
            return Ok(Node::EMPTY);
        }
        // Without generators, `won` is a leaf, so it is empty. There is no move either.
        let Some(last) = last else { return Ok(Node::FULL) };
        self.memoized(Operation::BadPositions(won, last), move |apply, done| {
            let won = apply.nodes().children(won, last);
            loop {
                apply.meter.spend(Work::Read, *done);
                if let Some(loop_start) = find_loop(apply.gathered(*done), won.lasso) {
                    return apply.node_of_gathered(last, Lasso { len: *done, loop_start });
                }
                let bad_with_one_fewer = last_or_empty(apply.gathered(*done));
                let won_by_a_move = apply.shift_by_options(bad_with_one_fewer, last)?;
                let won = apply.union(apply.nodes().child(won, *done), won_by_a_move)?;
                let bad = apply.bad_positions(won, last.checked_sub(1))?;
                // The look for a loop is counted here, as a stop may have made it happen twice.
                apply.diagrams.cost_of_gathering += *done as u64;
                apply.gather(bad, done)?;
            }
        })
    }

    /// All bad positions of the reduced game. Every generator has a move, so the game is over only
    /// in the empty position, and in misère play that counts as won.
    pub(super) fn all_bad_positions(&mut self) -> Result<Node, Stop> {
        let mut game_over = Node::FULL;
        for generator in self.generators.all() {
            let children = [game_over, Node::EMPTY];
            game_over = self.diagrams.nodes.make(generator, &children, 1, self.meter)?;
        }
        self.bad_positions(game_over, self.generators.all().last())
    }
}

/// The count from which the children of [`Apply::bad_positions`] repeat, if `children` show that.
///
/// A child follows from two things: the child before it, and the child of `won` for its count. If
/// both are the same for the next count as for an earlier one, all that follows is the same too.
fn find_loop(children: &[Node], won: Lasso) -> Option<usize> {
    let next = children.len();
    let mut with_same_child_of_won = (won.fold(next)..next).step_by(won.loop_len());
    with_same_child_of_won
        .find(|&earlier| last_or_empty(&children[..earlier]) == last_or_empty(children))
}

fn last_or_empty(sets: &[Node]) -> Node {
    sets.last().copied().unwrap_or(Node::EMPTY)
}

/// What the operations share.
impl Apply<'_> {
    /// The cached result of `operation`, or else that of its `body`, which is then cached.
    #[inline(always)]
    fn memoized(
        &mut self,
        operation: Operation,
        body: impl FnOnce(&mut Self, &mut usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        match self.diagrams.cache.get(operation, self.meter) {
            Some(result) => Ok(result),
            None => self.work_out(operation, body),
        }
    }

    /// Most calls end in the cache. This is kept out of line so that they need no frame.
    #[inline(never)]
    fn work_out(
        &mut self,
        operation: Operation,
        body: impl FnOnce(&mut Self, &mut usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        self.call(
            || operation,
            |apply, done| {
                let result = body(apply, done)?;
                let Diagrams { cache, gathered, .. } = apply.diagrams;
                gathered.truncate(gathered.len() - *done);
                cache.insert(operation, result, apply.meter)?;
                Ok(result)
            },
        )
    }

    /// The node that asks for the count of `generator`, and has the given `child` for each count.
    #[inline(always)]
    fn make_node(
        &mut self,
        generator: Generator,
        lasso: Lasso,
        done: &mut usize,
        child: impl Fn(&mut Self, usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        for count in *done..lasso.len {
            let child = child(self, count)?;
            self.gather(child, done)?;
        }
        self.node_of_gathered(generator, lasso)
    }

    /// The node whose children are the `lasso.len` results that the current operation has gathered.
    fn node_of_gathered(&mut self, generator: Generator, lasso: Lasso) -> Result<Node, Stop> {
        let Diagrams { nodes, gathered, .. } = self.diagrams;
        let children = &gathered[gathered.len() - lasso.len..];
        Ok(nodes.make(generator, children, lasso.loop_start, self.meter)?)
    }

    /// Keeps one more result for the current operation, which then stops if the steps are used up.
    #[inline]
    fn gather(&mut self, result: Node, done: &mut usize) -> Result<(), Stop> {
        self.meter.spend(Work::Test, 1);
        self.meter.push(&mut self.diagrams.gathered, result)?;
        // Most results are shifts, which also take two tests to look up.
        self.diagrams.cost_of_gathering += 3 * Work::Test as u64;
        *done += 1;
        Ok(self.meter.check()?)
    }

    /// The `done` results that the current operation has gathered.
    fn gathered(&self, done: usize) -> &[Node] {
        &self.diagrams.gathered[self.diagrams.gathered.len() - done..]
    }

    fn nodes(&self) -> &Nodes {
        &self.diagrams.nodes
    }
}

impl Recursion for Apply<'_> {
    type Goal = Operation;

    const GOALS_END_WITH_THE_QUESTION: bool = false;

    fn goals_and_meter(&mut self) -> (&mut Goals<Operation>, &mut Meter) {
        (&mut self.diagrams.goals, self.meter)
    }

    fn resume(&mut self, &operation: &Operation) -> Result<(), Stop> {
        let result = match operation {
            Operation::Union(one, other) => self.union(one, other),
            Operation::Shift { set, by, .. } => self.shift(set, by),
            Operation::ShiftByOptions(set, generator) => self.shift_by_options(set, generator),
            Operation::BadPositions(won, last) => self.bad_positions(won, Some(last)),
        };
        result.map(drop)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::rules::Rules;

    /// The operations go one call deeper for each generator, and no stack here has room for that.
    #[test]
    fn stack_of_operations_on_thousands_of_generators() {
        let work = || {
            // Each move takes one coin, so a position is bad if it has an odd number of coins.
            let (rules, meter) = (Rules::octal("0.3").unwrap(), &mut Meter::unlimited());
            let mut generators = Generators::every_heap(&rules, 5_000, meter).unwrap();
            generators.list_options(&rules, meter).unwrap();
            let mut diagrams = Diagrams::default();
            let bad = diagrams.run(&generators, meter, |apply| apply.all_bad_positions()).unwrap();
            for (generator, is_bad) in [(0, true), (1, false), (4_998, true), (4_999, false)] {
                let key = diagrams.run(&generators, meter, |apply| apply.shift(bad, generator));
                assert_eq!(diagrams.nodes.contains_empty_position(key.unwrap()), is_bad);
            }
        };
        let bytes = if cfg!(debug_assertions) { 1 << 20 } else { 128 << 10 };
        std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
    }
}
