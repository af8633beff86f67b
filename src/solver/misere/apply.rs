//! The operations on sets of positions, which lead up to the set of all bad positions.
//!
//! | Operation | The positions `p` for which |
//! |---|---|
//! | `union(one, other)` | `p` is in either set |
//! | `shift(set, g)` | `p + g` is in `set` |
//! | `shift_by_options(set, g)` | `p + o` is in `set`, for some option `o` of the generator `g` |
//! | `bad_positions(won, g)` | `p` is bad, has only generators up to `g`, and those in `won` count as won |
//!
//! Each has the form that is called *apply* for decision diagrams. It makes its result child by
//! child, by calling operations on the children of its arguments, and every result is cached.
//!
//! # Stopping and resuming
//!
//! The operations call each other as deep as there are generators, and one may take more steps than
//! a call of the solver has. So they are a [`Recursion`]: an operation that must stop returns
//! [`Stop`], and a driver later calls it again with the same arguments. To read an operation as
//! mathematics, ignore that, and take its variable `done` to start at 0.
//!
//! What an operation has worked out must survive a stop, so it is not kept in a local vector. The
//! operation *gathers* it on a stack that all operations share, and `done` counts how many entries
//! on top of that stack are its own. The driver gives a resumed operation its `done` back. By then
//! the operations that it had called have finished, and have taken their own entries off.
//!
//! Say that `A` has gathered `a1`, and calls `B`, which gathers `b1` and must stop. The stack is
//! `[a1, b1]`, and both have `done = 1`. The driver resumes the innermost first: `B` ends, takes
//! its entries off, and caches its result. Then `A` goes on from `[a1]`, and finds `B` in the
//! cache.

use super::{
    cache::{Operation, OperationCache},
    diagram::{Lasso, Node, Nodes},
    generators::Generators,
    monoid::Generator,
};
use crate::{
    budget::{Goals, List, Meter, Recursion, Stop, Work},
    error::SolveError,
};

/// The sets of positions that have been made, and the operations on them that are under way.
#[derive(Clone, Debug, Default)]
pub(super) struct Diagrams {
    pub(super) nodes: Nodes,
    pub(super) cache: OperationCache,
    /// The operations that were stopped, each with its `done`. A later question goes on with them.
    goals: Goals<Operation>,
    /// The results that the unfinished operations have gathered so far, mostly children of the
    /// nodes that they will make. Those of the innermost operation are on top.
    gathered: List<Node>,
    /// The part of [`cost`](Self::cost) that cannot be told from the sizes of the tables.
    cost_of_gathering: u64,
}

impl Diagrams {
    /// Runs `question`, which may apply any operations. If one of those is stopped, it is finished
    /// first, and `question` is then called again from its start.
    ///
    /// If the steps run out, the next run goes on with the operations that were stopped. So the
    /// `generators` must not change in between.
    pub(super) fn run<T>(
        &mut self,
        generators: &Generators,
        meter: &mut Meter,
        mut question: impl FnMut(&mut Apply<'_>) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        Apply { diagrams: self, generators, meter }.run(|apply| question(apply))
    }

    /// An estimate of the ticks that all operations have taken. It counts only what they have made,
    /// so it does not depend on how often they were stopped.
    pub(super) fn cost(&self) -> u64 {
        let for_nodes = self.nodes.len() as u64 * Work::Insert as u64;
        self.cost_of_gathering + for_nodes + self.cache.cost()
    }
}

/// All that the operations need during one [`Diagrams::run`]. They are its methods.
pub(super) struct Apply<'a> {
    pub(super) diagrams: &'a mut Diagrams,
    generators: &'a Generators,
    pub(super) meter: &'a mut Meter,
}

impl Apply<'_> {
    /// The positions that are in either set.
    #[inline(always)]
    fn union(&mut self, one: Node, other: Node) -> Result<Node, Stop> {
        // Sorting the two lets both orders share one entry in the cache. It also puts a leaf first.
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

    /// The positions `p` for which `p + by` is in `set`.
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
                    // `p + by` has one more of this generator than `p` has.
                    Ok(apply.nodes().child(children, count + 1))
                } else {
                    apply.shift(apply.nodes().child(children, count), by)
                }
            })
        })
    }

    /// The positions `p` for which `p + o` is in `set`, for some option `o` of `generator`.
    fn shift_by_options(&mut self, set: Node, generator: Generator) -> Result<Node, Stop> {
        if set == Node::EMPTY {
            return Ok(Node::EMPTY);
        }
        self.memoized(Operation::ShiftByOptions(set, generator), move |apply, done| {
            // This gathers the union so far after each option, so `done` also counts the options.
            for option in &apply.generators.options(generator)[*done..] {
                let shifted = option.iter().try_fold(set, |set, &by| apply.shift(set, by))?;
                let so_far = apply.union(last_or_empty(apply.gathered(*done)), shifted)?;
                apply.gather(so_far, done)?;
            }
            Ok(last_or_empty(apply.gathered(*done)))
        })
    }

    /// The bad positions among the sums of the generators up to `last`, in a game with one more
    /// rule: the positions in `won` count as won, whatever their options are. Any other position is
    /// bad unless a move leads to a bad position. `last` is `None` if there are no generators.
    ///
    /// A move in `last` replaces one copy of it by earlier generators. So we can decide the
    /// positions with no copy of `last` first, then those with one copy, and so on, and these sets
    /// are the children of the result. With `n` copies, the rest `p` of a position is won if
    ///
    /// - `won` says so, or
    /// - a move in `last` is good: `p + o` is bad beside `n - 1` copies, for an option `o`, or
    /// - a move in `p` is good.
    ///
    /// The first two are known sets. Their union is the `won` of the same problem with one
    /// generator fewer, which takes care of the third. If the children never repeat, the quotient
    /// is infinite, and this ends only at the limits.
    ///
    /// For example, let the only generator be a single coin, and let only the empty position be in
    /// `won`. Child 0 is then `EMPTY`. So no move is good with one coin, and child 1 is `FULL`. So
    /// the move is good with two coins, and child 2 is `EMPTY` again. The result is
    /// `[EMPTY, FULL]`: an odd number of coins is bad.
    fn bad_positions(&mut self, won: Node, last: Option<Generator>) -> Result<Node, Stop> {
        if won == Node::FULL {
            return Ok(Node::EMPTY);
        }
        // Without generators there is only the empty position. It is not in `won` and has no move,
        // so it is bad. The misère rule for the end of the game comes in through `won` alone.
        let Some(last) = last else { return Ok(Node::FULL) };
        self.memoized(Operation::BadPositions(won, last), move |apply, done| {
            let won = apply.nodes().children(won, last);
            // Each turn gathers the child for `done` copies of `last`.
            loop {
                apply.meter.spend(Work::Read, *done);
                if let Some(loop_start) = find_loop(apply.gathered(*done), won.lasso) {
                    return apply.node_of_gathered(last, Lasso { len: *done, loop_start });
                }
                let bad_with_one_fewer = last_or_empty(apply.gathered(*done));
                let won_by_a_move = apply.shift_by_options(bad_with_one_fewer, last)?;
                let won = apply.union(apply.nodes().child(won, *done), won_by_a_move)?;
                let bad = apply.bad_positions(won, last.checked_sub(1))?;
                // This is the cost of `find_loop`. That runs again after a stop, but the cost must
                // not depend on stops, so it is added where the child is certain to be gathered.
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

/// The count to which the list of children of [`Apply::bad_positions`] loops back after these
/// `children`, if it does. `won` is the shape of the list of the children of its argument `won`.
///
/// All children from some count on follow from two things: the child just before that count, and
/// the place in `won`'s list that the count has reached. If both are the same for the next count as
/// for an earlier one, then all that follows is the same too.
fn find_loop(children: &[Node], won: Lasso) -> Option<usize> {
    let next = children.len();
    let mut at_same_place_in_won = (won.fold(next)..next).step_by(won.loop_len());
    at_same_place_in_won
        .find(|&earlier| last_or_empty(&children[..earlier]) == last_or_empty(children))
}

fn last_or_empty(sets: &[Node]) -> Node {
    sets.last().copied().unwrap_or(Node::EMPTY)
}

/// The caching and the gathering, which all operations share.
impl Apply<'_> {
    /// The result of `operation`. If it is not cached, `body` works it out, and gets its `done`.
    #[inline(always)]
    fn memoized(
        &mut self,
        operation: Operation,
        body: impl Fn(&mut Self, &mut usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        match self.diagrams.cache.get(operation, self.meter) {
            Some(result) => Ok(result),
            None => self.work_out(operation, body),
        }
    }

    /// Runs `body` as one call of the recursion. Then it drops what that gathered, and caches the
    /// result. Most operations are found in the cache, and need no stack frame as this is not
    /// inlined.
    ///
    /// If the steps or the stack run out, `call` notes the operation with its count of results
    /// `done`, and the driver later runs `body` again with that count.
    #[inline(never)]
    fn work_out(
        &mut self,
        operation: Operation,
        body: impl Fn(&mut Self, &mut usize) -> Result<Node, Stop>,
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
    /// The list of those children must have the shape `lasso`.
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
        self.diagrams.gathered.push(result, self.meter)?;
        // The estimate is this test, and the two that it takes to look up a shift in the cache, as
        // most results are shifts.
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

    /// The operations go one call deeper for each generator. This thread's stack has no room for
    /// 5,000 calls, so the driver must pause them.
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
