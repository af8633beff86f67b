//! Misère play in parts, by Conway's canonical forms ("On Numbers and Games", chapter 12). The
//! search follows Lemoine and Viennot, "Analysis of misère Sprouts game with reduced canonical
//! trees", 2009.
//!
//! In normal play a part can be replaced by its nim-value. In misère play no number will do, but a
//! part can still be replaced by any game that is *equal* to it: one that has the same verdict
//! beside every third game. The simplest such game is the part's *canonical form*. It is a bare
//! game tree, the set of the forms of its options. Very many parts share one form, and so share
//! their entries in the tables.
//!
//! | | Normal play | Misère play |
//! |---|---|---|
//! | What stands for a part | its nim-value | its form (`form`) |
//! | From the options to the part | the mex | `Forms::make` |
//! | Two parts side by side | xor | `add_forms` |
//!
//! # One simplification
//!
//! Write `0` for the form with no options, `1` for `{0}` and `2` for `{0, 1}`, which are the Nim
//! heaps of those sizes. The player to move wins `0`, as the other made the last move, and loses
//! `1`.
//!
//! Take two single coins. Each move leaves one coin, so the position is `{1}`. The rule of Grundy
//! and Smith says that a set equals a simpler form `H` if it has all the options of `H`, and each
//! of its other options has a move back to `H`. Try `H = 0`, which has no options. The one other
//! option is `1`, and that has a move back to `0`. When `H` is `0` the set must also be won, and
//! `{1}` is, since `1` is lost. So `1 + 1 = 0`: two single coins cancel, whatever lies beside them.
//!
//! By contrast `{2}` stays as it is. Its option `2` has a move back to `0`, but `2` is won, so
//! `{2}` is lost and differs from `0`. Conway proved that the rule is complete: no other
//! simplification exists, so equal games have the same form.
//!
//! # The search
//!
//! A form needs the whole game tree of its part, where a verdict needs only some of it. So only
//! *small* parts get forms. A part is small if it has few moves, and each of them leaves small
//! parts that add up to a form with a small tree. The first test keeps forms cheap to find, and is
//! the one that most boards fail. The second keeps them cheap to add, and stops heaps, whose trees
//! hardly simplify. Every other part is *large*, and just gets a number.
//!
//! A narrow but very long game may count as small, and its form needs all of it even if one move
//! would settle the verdict. `search::alternation` bounds that cost for the verdicts of a `Memo`,
//! by giving a share of the work to the search of whole positions.
//!
//! A position is filed as a `sum` of *terms*: one form for all its small parts, and its large parts
//! as they are (`reduce`). `verdicts` and `values` run the usual recursions over those sums, with
//! the `moves` that their terms have, and keep their results in the `tables`. How they are paused
//! and held to their limits is explained in `budget`.

mod form;
mod moves;
pub(super) mod reduce;
mod sum;
mod tables;
pub(super) mod values;
pub(super) mod verdicts;

pub(crate) use form::Form;
pub(crate) use sum::Sum;
pub(super) use tables::FormTables;
pub(super) use verdicts::Agendas;
