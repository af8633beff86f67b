//! What can go wrong, and the words for it.

use alloc::{format, string::String};
use thiserror::Error;

/// Why a constructor of [`Rules`](crate::Rules) refused its argument.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// The set of takes is empty.
    #[error("the rules allow no take; give at least one take of 1 or more")]
    NoTakes,
    /// One of the takes is 0.
    #[error("a take of 0 would let the game go on for ever; use takes of 1 or more")]
    ZeroTake,
    /// A range of takes starts above its end.
    #[error("the range of takes from {min} to {max} is empty; put the smaller take first")]
    ReversedRange {
        /// The start of the range.
        min: u64,
        /// The end of the range.
        max: u64,
    },
    /// The list of takes is too long, or endless.
    #[error(
        "more than {limit} takes were listed; list only those that fit your largest heap, \
         or give a run of takes as a range"
    )]
    TooManyTakes {
        /// The most takes that may be listed.
        limit: usize,
    },
    /// An octal code does not start with `0.` or `4.`.
    #[error("an octal code starts with `0.` or `4.`, as in 0.77 or 4.07")]
    BadOctalStart,
    /// An octal code has nothing after its point.
    #[error("an octal code needs a digit after its point, as in 0.77 or 4.0")]
    NoOctalDigits,
    /// An octal code has something other than `0` to `7` after its point.
    #[error(
        "{found:?}, in place {place} after the point, is not an octal digit; {}",
        digit_advice(*.found)
    )]
    BadOctalDigit {
        /// The character that is not an octal digit.
        found: char,
        /// Its place after the point, counted from 1.
        place: usize,
    },
    /// An octal code is too long.
    #[error("the octal code has {digits} digits after its point; use at most {limit}")]
    TooManyOctalDigits {
        /// The length of the code, without trailing zeros.
        digits: usize,
        /// The greatest length allowed.
        limit: usize,
    },
    /// An octal code ends in a repeating block of different digits.
    #[error(
        "only one last digit may repeat, as in 0.6[1]; \
         write a game with a longer repeating block as a `HeapGame`"
    )]
    RepeatingBlock,
    /// An octal code ends in dots or brackets that do not say which digit repeats.
    #[error(
        "it is not clear which digit repeats; end the code with it in brackets, as in 0.6[1], or \
         three times, as in 0.6111..., and write a game with a longer repeating block as a \
         `HeapGame`"
    )]
    UnclearRepeat,
}

fn digit_advice(found: char) -> &'static str {
    if found.is_ascii_hexdigit() {
        "use 0 to 7, or write a hexadecimal game as a `HeapGame`"
    } else {
        "use 0 to 7"
    }
}

/// Why the referee refused a move. If several reasons apply, this is the first one listed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// No move is legal in this position.
    #[error("the game is over, as no move is left; start a new game")]
    GameOver,
    /// The position has no heap with this index.
    #[error("there is no heap {heap}; choose a heap from 0 to {last}")]
    NoSuchHeap {
        /// The index asked for.
        heap: usize,
        /// The index of the last heap.
        last: usize,
    },
    /// The heap has no coins.
    #[error("heap {heap} is empty; choose a heap that has coins")]
    EmptyHeap {
        /// The index asked for.
        heap: usize,
    },
    /// The move takes 0 coins, under rules where every move takes some.
    #[error("a move cannot take nothing; take at least one coin")]
    TakesNothing,
    /// The move takes more than the heap holds.
    #[error("cannot take {take} from a heap of {size}; take no more than the heap holds")]
    NotEnoughCoins {
        /// The take asked for.
        take: u64,
        /// The size of the heap.
        size: u64,
    },
    /// The rules forbid this take from a heap of this size.
    #[error("the rules forbid taking {take} from a heap of {size}; {}", take_advice(*.nearest))]
    ForbiddenTake {
        /// The take asked for.
        take: u64,
        /// The size of the heap.
        size: u64,
        /// The closest legal take from this heap, if it has any.
        nearest: Option<u64>,
    },
    /// The take is legal, but the split, or the lack of one, is not.
    #[error("{}", split_advice(*.take, *.rest, *.split_off, *.may_split))]
    BadSplit {
        /// The take asked for.
        take: u64,
        /// The coins that the take leaves.
        rest: u64,
        /// The split asked for.
        split_off: Option<u64>,
        /// Whether some split of the rest is legal.
        may_split: bool,
    },
    /// The move is not among the options of a [`Game`](crate::Game) of your own.
    #[error("the game has no such move in this position; choose one of `legal_moves`")]
    NotAnOption,
    /// The position has so many options that the referee gave up looking for the move.
    #[error(
        "the move is not among the first {limit} options; choose an earlier one of `legal_moves`, \
         or give the game a `Game::referee_play` that checks a move directly"
    )]
    TooManyOptions {
        /// The options that were compared with the move.
        limit: usize,
    },
}

fn take_advice(nearest: Option<u64>) -> String {
    match nearest {
        Some(take) => format!("the nearest legal take is {take}"),
        None => "that heap has no move, so choose another".into(),
    }
}

fn split_advice(take: u64, rest: u64, split_off: Option<u64>, may_split: bool) -> String {
    let most = rest.saturating_sub(1);
    match split_off {
        _ if !may_split => {
            format!("taking {take} leaves {rest}, which may not be split; move without a split")
        }
        None => format!("taking {take} leaves {rest}, which must be split; split off 1 to {most}"),
        Some(part) if part == 0 || part >= rest => {
            format!("splitting {part} off {rest} does not leave two heaps; split off 1 to {most}")
        }
        Some(part) => format!("the two heaps must differ in size; split off any part but {part}"),
    }
}

/// Why a solver gave no answer. It never says anything about who wins.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The plain recursion visited too many positions, or its line of play held too much memory.
    #[error(
        "the plain recursion gave up after {limit} steps, as its work grows exponentially; \
         use `find_good_move_memoized` or `Solver` (which takes only `Rules`)"
    )]
    RecursionTooLong {
        /// The steps allowed.
        limit: u64,
    },
    /// The plain recursion met a line of play that is too long for the call stack.
    #[error(
        "the plain recursion gave up {limit} moves deep, to protect the stack; \
         use `find_good_move_memoized` or `Solver` (which takes only `Rules`)"
    )]
    RecursionTooDeep {
        /// The depth allowed.
        limit: usize,
    },
    /// The call used up its steps. Its solver keeps the work so far, and goes on when it is asked
    /// again.
    #[error(
        "no answer was proven within the limit of {limit} steps; ask a `Memo`, `Solver` or \
         `Tablebase` that you keep: it goes on where it stopped, and its `set_limits` allows more \
         with `Limits::with_steps`"
    )]
    OutOfSteps {
        /// The steps allowed in one call.
        limit: u64,
    },
    /// The work needs more memory than the limit allows, or than the system gives.
    #[error("{}", memory_advice(*.limit))]
    OutOfMemory {
        /// The bytes allowed.
        limit: usize,
    },
    /// No limits would be enough for a heap this large under these rules.
    #[error(
        "a heap of {heap} is out of reach, as no period of these rules can be proven; \
         ask about a much smaller heap"
    )]
    HeapOutOfReach {
        /// The size of the heap.
        heap: u64,
    },
    /// No limits would be enough to prove or state a period of these rules.
    #[error(
        "no period of these rules can be proven within the heaps that a solver handles; \
         ask for the nim-values of single heaps instead"
    )]
    PeriodOutOfReach,
    /// No limits would be enough for a misère quotient this large.
    #[error("the quotient has more elements than a solver can list; ask for that of smaller heaps")]
    QuotientOutOfReach,
    /// The nim-value does not fit a `u64`. In Lasker's Nim, the heap `u64::MAX` has the value
    /// 2<sup>64</sup>.
    #[error(
        "the nim-value of a heap of {heap} does not fit 64 bits; \
         ask for the verdict or a good move instead"
    )]
    ValueTooLarge {
        /// The size of the heap.
        heap: u64,
    },
    /// A line of play in a [`Game`](crate::Game) came back to a position.
    #[error(
        "a position can be reached again from itself, so the game need not end; solve it with a \
         `Tablebase`, play it with an `Opponent`, or make every move bring the end closer"
    )]
    Cycle,
    /// The question has no answer for a draw, and met [a tie](crate::Game::is_tie).
    #[error(
        "the game can end in a tie, which is neither won nor lost; ask a `Memo` for its `verdict` \
         or `choose_move`, or a `Tablebase` for its `outcome` or `best_move`"
    )]
    Tie,
    /// The question suits only games that the last move decides. It met a
    /// [`turn`](crate::Game::turn), or an ending that [is won](crate::Game::is_won) or lost against
    /// the convention.
    #[error(
        "the game has extra turns or a winner by the score, which this question cannot take into \
         account; ask a `Memo` for its `verdict` or `choose_move`, or a `Tablebase` for its \
         `outcome` or `best_move`"
    )]
    Scored,
}

fn memory_advice(limit: usize) -> String {
    if limit == usize::MAX {
        return "the answer needs more memory than is available; ask an easier question".into();
    }
    format!(
        "no answer can be proven within the limit of {limit} bytes, or the memory available; ask a \
         `Memo`, `Solver` or `Tablebase` whose `set_limits` allows more with `Limits::with_memory`, \
         and if a `Game` of your own shares data, as in an `Rc`, have its `allocated_bytes` leave \
         that out and return at least 1"
    )
}

/// Why text could not be read as [`Rules`](crate::Rules), a [`Position`](crate::Position), a
/// [`Move`](crate::Move) or a [`Player`](crate::Player).
///
/// Each `column` counts the characters of the text from 1.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// The text ends too soon, or is empty.
    #[error("the text ends at character {column}; expected {expected}")]
    UnexpectedEnd {
        /// Just past the last character.
        column: usize,
        /// What could have come next, in words.
        expected: &'static str,
    },
    /// A character does not belong where it stands.
    #[error("unexpected {found:?} at character {column}; expected {expected}")]
    UnexpectedCharacter {
        /// Where the character stands.
        column: usize,
        /// The character.
        found: char,
        /// What could have stood there, in words.
        expected: &'static str,
    },
    /// A word names no game, convention or player.
    #[error("unknown name at character {column}; expected {expected}")]
    UnknownName {
        /// Where the word starts.
        column: usize,
        /// The names that are known, in words.
        expected: &'static str,
    },
    /// A number does not fit.
    #[error("the number at character {column} is too large; use at most {max}")]
    NumberTooLarge {
        /// Where the number starts.
        column: usize,
        /// The largest number allowed there.
        max: u64,
    },
    /// The text could mean two things.
    #[error("ambiguous text at character {column}: {advice}")]
    Ambiguous {
        /// Where the doubt starts.
        column: usize,
        /// The two meanings, and how to write each.
        advice: &'static str,
    },
    /// The text is well formed, but the rules that it states are not allowed.
    #[error("bad rules at character {column}: {reason}")]
    BadRules {
        /// Where the faulty part starts.
        column: usize,
        /// What is wrong with it.
        reason: RulesError,
    },
}
