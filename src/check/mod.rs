//! A test for a game of one's own.
//!
//! It trusts nothing but `options`, and so has plain oracles of its own: a `Memo` relies on the
//! very methods that are under test. Each check compares only what it knows for certain, and passes
//! over whatever is too large, so that an error is always a real slip.

mod keys;
mod moves;
mod sample;
mod scoring;
mod steps;
mod trees;

use crate::{convention::Convention, game::Game};
use alloc::{format, string::String};
use core::{fmt, hash::Hash};
use fastrand::Rng;
use sample::Sample;
use thiserror::Error;
use trees::Solution;

/// Tests that the methods of a [`Game`] agree with its [`options`](Game::options), in positions
/// that play can reach `from` a start. It returns how many of those positions it checked.
///
/// - `options` lists the same options in the same order each time.
/// - [`referee_moves`](Game::referee_moves) lists their moves, in that order.
/// - [`referee_play`](Game::referee_play) makes those moves, and refuses others without changing
///   the position.
/// - [`canonical`](Game::canonical) and [`parts`](Game::parts) keep the nim-value in normal play,
///   whatever the game's convention, and play from key to key ends.
/// - Where there is no nim-value, as play can repeat or is scored, `canonical` keeps the verdict.
/// - [`turn`](Game::turn) is given everywhere or nowhere.
/// - A game with a `turn`, a tie or a [winner by the score](Game::is_won) has no `parts`.
/// - If the game [`keeps_game_tree`](Game::keeps_game_tree), they keep that too, with who has won
///   and who moves next.
/// - No two keys have one [`index`](Game::index).
///
/// ```
/// use nim_core::{Game, check_game};
///
/// /// Take 1 to 3 coins.
/// struct Coins;
///
/// impl Game for Coins {
///     type Position = u32;
///     type Move = u32;
///
///     fn options(&self, n: u32) -> impl Iterator<Item = (u32, u32)> {
///         (1..=n.min(3)).map(move |take| (take, n - take))
///     }
///
///     fn canonical(&self, n: u32) -> u32 {
///         n % 3 // a slip, as the values repeat after 4
///     }
/// }
///
/// assert_eq!(
///     check_game(&Coins, &100).unwrap_err().to_string(),
///     "`canonical` turns 3, whose nim-value is 3, into 0, whose nim-value is 0; \
///      return a position that has the same nim-value in normal play",
/// );
/// ```
///
/// # A pass is evidence, and no proof
///
/// It checks every position of a game that has up to some thousands. Of a larger one it checks a
/// sample, mostly from the ends of random games, which is the same in every run. It looks at a
/// million or two options in all, and fewer if positions are large. If each is cheap to produce,
/// that takes a second or two in a debug build.
///
/// Keys and parts are checked near the end of a game, so start where random play can get there: at
/// heaps of thousands, and not of 10<sup>18</sup>. The illegal moves that it tries are those of
/// other positions.
///
/// # Errors
///
/// A [`GameError`] for the first slip that it finds.
#[doc(alias = "test", alias = "validate", alias = "verify")]
pub fn check_game<G>(game: &G, from: &G::Position) -> Result<usize, GameError>
where
    G: Game<Position: Eq + Hash + fmt::Debug, Move: PartialEq>,
{
    let mut rng = Rng::with_seed(0);
    let sample = Sample::of(game, from, &mut rng);
    let mut solution = Solution::of(&sample.nodes);
    let checked = moves::check(game, &sample.nodes, &solution, &mut rng)?;
    scoring::check_turns(&sample.nodes)?;
    scoring::check_parts(&sample.nodes)?;
    keys::check_values(&sample.nodes, &solution)?;
    if game.keeps_game_tree() {
        keys::check_trees(&sample.nodes, &mut solution)?;
    } else if game.convention() == Convention::Normal && game.turn(from).is_none() {
        scoring::check_verdicts(&sample.nodes)?;
    }
    keys::check_that_play_ends(&sample.nodes, &solution)?;
    keys::check_indexes(game, &sample.nodes)?;
    Ok(checked)
}

/// A slip that [`check_game`] found in a [`Game`].
///
/// Its message names the method, a small position that shows the slip, and what to do. The words
/// may change between versions. `Debug` prints them too, as that is what a failed test shows.
#[derive(Clone, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct GameError(String);

impl fmt::Debug for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A position for a message, cut short if it would bury the advice.
fn shown(at: &impl fmt::Debug) -> String {
    const LONGEST: usize = 500;
    let text = format!("{at:?}");
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
