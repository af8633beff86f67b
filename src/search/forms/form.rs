//! Canonical forms: game trees, simplified, and each stored once.

use crate::{
    budget::{List, Meter, Numbers, Work},
    error::SolveError,
};
use alloc::vec::Vec;
use core::ops::Range;

/// A canonical form, known by its number. A form is the set of the forms of its options, and those
/// were made before it, so they have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(pub(super) u32);

impl Form {
    /// The form with no options, of a game that is over.
    pub(super) const ZERO: Self = Self(0);
}

/// All the forms made so far. [`Form::ZERO`] is not stored, so form `n` is at index `n - 1`.
#[derive(Clone, Debug, Default)]
pub(super) struct Forms {
    stored: List<Stored>,
    /// The sorted options of one form after another.
    options: List<Form>,
    /// Finds a form by its options.
    numbers: Numbers,
}

#[derive(Clone, Debug)]
struct Stored {
    options: Range<u32>,
    height: u32,
    nodes: u16,
    is_bad: bool,
}

impl Forms {
    #[inline]
    fn stored(&self, form: Form) -> Option<&Stored> {
        self.stored.get((form.0 as usize).wrapping_sub(1))
    }

    /// The options of `form`, in order.
    #[inline]
    pub(super) fn options(&self, form: Form) -> &[Form] {
        let range = self.stored(form).map_or(0..0, |stored| stored.options.clone());
        &self.options[range.start as usize..range.end as usize]
    }

    /// The most moves that `form` can last, which the books call its birthday.
    #[inline]
    pub(super) fn height(&self, form: Form) -> u32 {
        self.stored(form).map_or(0, |stored| stored.height)
    }

    /// The size of its tree, were each line of play written out, up to `u16::MAX`.
    #[inline]
    pub(super) fn nodes(&self, form: Form) -> u16 {
        self.stored(form).map_or(1, |stored| stored.nodes)
    }

    #[inline]
    pub(super) fn is_bad(&self, form: Form) -> bool {
        self.stored(form).is_some_and(|stored| stored.is_bad)
    }

    /// The canonical form of a position whose options have these canonical forms.
    ///
    /// It simplifies by the rule of Grundy and Smith. Conway proved that rule complete: two forms
    /// that it cannot simplify are equal only if they are the same.
    pub(super) fn make(
        &mut self,
        mut options: Vec<Form>,
        meter: &mut Meter,
    ) -> Result<Form, SolveError> {
        meter.spend(Work::Test, 8 + options.len());
        options.sort_unstable();
        options.dedup();
        let Some(&last) = options.last() else { return Ok(Form::ZERO) };
        let hash = self.numbers.hash(&options);
        if let Some(number) =
            self.numbers.find(&hash, |number| self.options(Form(number)) == options)
        {
            return Ok(Form(number));
        }
        // If the position equals a simpler form, its last option is one of those that have a move
        // back to that form. So the options of the last one are the only candidates.
        meter.spend(Work::Test, self.options(last).len());
        if let Some(&simpler) =
            self.options(last).iter().find(|&&it| self.simplifies_to(&options, it))
        {
            return Ok(simpler);
        }

        let start = self.options.len() as u32;
        let stored = Stored {
            options: start..meter.index_in_31_bits(self.options.len() + options.len())?,
            height: 1 + options.iter().fold(0, |most, &option| most.max(self.height(option))),
            nodes: options.iter().fold(1, |sum, &option| self.nodes(option).saturating_add(sum)),
            is_bad: !self.has_bad_one(&options),
        };
        // Each form has an option, so there are no more forms than options, and the number fits.
        let form = Form(self.stored.len() as u32 + 1);
        self.options.reserve(options.len(), meter)?;
        self.stored.reserve(1, meter)?;
        self.numbers.insert(hash, form.0, meter)?;
        self.options.extend(options.into_iter(), meter)?;
        self.stored.push(stored, meter).map(|()| form)
    }

    /// Whether the position with these sorted `options` equals `simpler`, by Grundy and Smith's
    /// rule: it has all the options of `simpler`, and each of its other options has a move back to
    /// `simpler`.
    ///
    /// Whoever wins with `simpler` then wins with the position too, by answering each extra move
    /// with the move back. That fails only when nothing at all is left to move in but the position,
    /// and `simpler` has no move: it is won, so the position must be won as well.
    ///
    /// The options of `simpler` are older than it, and whatever has a move to it is newer. So in
    /// the sorted list all its own options come first, and the others after them.
    fn simplifies_to(&self, options: &[Form], simpler: Form) -> bool {
        options.strip_prefix(self.options(simpler)).is_some_and(|others| {
            others.iter().all(|&other| self.options(other).binary_search(&simpler).is_ok())
                && (simpler != Form::ZERO || self.has_bad_one(options))
        })
    }

    fn has_bad_one(&self, forms: &[Form]) -> bool {
        forms.iter().any(|&form| self.is_bad(form))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use alloc::{collections::BTreeMap, vec};
    use core::cell::Cell;
    use proptest::{collection::vec, prelude::*, sample::Index};

    /// The options of each node of a game graph. They are earlier nodes.
    fn any_graph() -> impl Strategy<Value = Vec<Vec<usize>>> {
        vec(vec(any::<Index>(), 0..4), 10).prop_map(|nodes| {
            let edges = |(node, picks): (usize, Vec<Index>)| {
                picks.iter().filter(|_| node > 0).map(|pick| pick.index(node)).collect()
            };
            nodes.into_iter().enumerate().map(edges).collect()
        })
    }

    /// The misère verdict on three tokens on `graph`, by the definition.
    fn is_bad(
        graph: &[Vec<usize>],
        tokens: [usize; 3],
        known: &mut BTreeMap<[usize; 3], bool>,
    ) -> bool {
        if let Some(&is_bad) = known.get(&tokens) {
            return is_bad;
        }
        let mut verdicts = Vec::new();
        for moved in 0..3 {
            for &node in &graph[tokens[moved]] {
                let mut next = tokens;
                next[moved] = node;
                verdicts.push(is_bad(graph, next, known));
            }
        }
        *known.entry(tokens).or_insert(!verdicts.is_empty() && !verdicts.contains(&true))
    }

    #[test]
    fn nodes_of_equal_form_are_bad_beside_the_same_games() {
        let (simplified, config) = (Cell::new(0), seeded(100));
        proptest!(config.clone(), |(graph in any_graph())| {
            let (mut forms, mut form_of, mut known) = (Forms::default(), vec![], BTreeMap::new());
            for (node, edges) in graph.iter().enumerate() {
                let options: Vec<Form> = edges.iter().map(|&option| form_of[option]).collect();
                let form = forms.make(options.clone(), &mut Meter::unlimited()).unwrap();
                let is_simpler = options.iter().any(|option| !forms.options(form).contains(option));
                simplified.set(simplified.get() + usize::from(is_simpler));
                form_of.push(form);

                let mut verdict = |tokens| is_bad(&graph, tokens, &mut known);
                prop_assert_eq!(forms.is_bad(form), verdict([node, 0, 0]));
                let first = form_of.iter().position(|&other| other == form).unwrap();
                for (one, other) in (0..10).flat_map(|one| (0..=one).map(move |it| (one, it))) {
                    prop_assert_eq!(verdict([node, one, other]), verdict([first, one, other]));
                }
            }
        });
        let simplified = simplified.get();
        assert!(simplified > config.cases as usize, "only {simplified} nodes were simplified");
    }
}
