//! What the searches and the referee need to know about a game.

mod internal;
mod scoring;
mod size;

pub(crate) use internal::{Internal, coins, heaps_left};
pub(crate) use scoring::{
    NextTurn, is_scored_ending, refuse_if_scored, verdict_if_over, verdict_on_ending,
};
pub(crate) use size::{hashed_bytes, owned_bytes};

use crate::{convention::Convention, error::MoveError, player::Player};
use core::{iter, mem};

/// Any game of two players who take turns, with no chance and nothing hidden.
///
/// Implement [`options`](Self::options). Then [`find_good_move`](crate::find_good_move) and
/// [`Memo`](crate::Memo) solve your game, [`GameState::of`](crate::GameState::of) referees it, and
/// an [`Opponent`](crate::Opponent) plays it.
///
/// ```
/// use nim_core::{Game, Memo, find_good_move};
///
/// /// Halve an even number, or subtract 1. Whoever reaches 0 wins.
/// struct Countdown;
///
/// impl Game for Countdown {
///     type Position = u32;
///     type Move = &'static str;
///
///     fn options(&self, n: u32) -> impl Iterator<Item = (&'static str, u32)> {
///         let halve = (n > 0 && n % 2 == 0).then(|| ("halve", n / 2));
///         let subtract = (n > 0).then(|| ("subtract", n - 1));
///         halve.into_iter().chain(subtract)
///     }
/// }
///
/// assert_eq!(find_good_move(&Countdown, &4)?, Some("halve"));
/// assert_eq!(Memo::new(Countdown).nim_value(&4)?, 2);
/// # Ok::<(), nim_core::SolveError>(())
/// ```
///
/// # What else to write
///
/// With no other method, every move passes the turn, and whoever has no move has lost.
///
/// | If your game has | Write |
/// |---|---|
/// | a last move that loses | [`convention`](Self::convention) |
/// | ties | [`is_tie`](Self::is_tie) |
/// | a winner by the score, or by how it ends | [`is_won`](Self::is_won) |
/// | extra turns, or a player who is passed over | [`turn`](Self::turn) |
/// | too many positions to solve in time | [`estimate`](Self::estimate) |
/// | mirror images, or other positions that play alike | [`canonical`](Self::canonical) and [`keeps_game_tree`](Self::keeps_game_tree) |
/// | a board that falls apart | [`parts`](Self::parts), and in misère play `keeps_game_tree` |
/// | a few piles or a bit mask, to be solved as a whole table | [`index`](Self::index), such as `Some(a * 1_000 + b)` |
/// | positions that share data, or hide it from `Hash` | [`allocated_bytes`](Self::allocated_bytes) |
/// | very many moves | [`referee_moves`](Self::referee_moves) and [`referee_play`](Self::referee_play) |
/// | different moves for the two players | nothing: see a position from the player to move, or put the turn in it |
/// | positions that come back | nothing: solve it with a [`Tablebase`](crate::Tablebase) |
/// | only heaps, of which a move changes one | no `Game`, but a closure for [`HeapGame`](crate::HeapGame) |
///
/// A slip in one of these methods can give wrong answers with no sign, so call
/// [`check_game`](crate::check_game) in a test.
///
/// # A scored game
///
/// A game with ties, extra turns or a winner by the score is *scored*. A `Memo` gives its
/// [`verdict`](crate::Memo::verdict) and its good moves, and a `Tablebase` also how long it lasts.
/// It has no nim-values and no `parts`.
///
/// ```
/// use nim_core::{Game, Memo, Player, Verdict};
///
/// /// Take 1 or 2 coins, and move again after taking 2. Whoever has more at the end wins.
/// struct Harvest;
///
/// #[derive(Clone, Copy, PartialEq, Eq, Hash)]
/// struct Table {
///     coins: u8,
///     mover: Player,
///     /// How many more coins the mover has than the other player.
///     lead: i16,
/// }
///
/// impl Game for Harvest {
///     type Position = Table;
///     type Move = u8;
///
///     fn options(&self, at: Table) -> impl Iterator<Item = (u8, Table)> {
///         (1..=at.coins.min(2)).map(move |take| {
///             let (coins, lead) = (at.coins - take, at.lead + i16::from(take));
///             let (mover, lead) = if take == 2 { (at.mover, lead) } else { (!at.mover, -lead) };
///             (take, Table { coins, mover, lead })
///         })
///     }
///
///     fn turn(&self, at: &Table) -> Option<Player> {
///         Some(at.mover)
///     }
///
///     fn is_tie(&self, at: &Table) -> bool {
///         at.lead == 0
///     }
///
///     fn is_won(&self, at: &Table) -> bool {
///         at.lead > 0
///     }
/// }
///
/// let mut memo = Memo::new(Harvest);
/// let behind = Table { coins: 5, mover: Player::First, lead: -5 };
/// assert_eq!(memo.verdict(&behind)?, Verdict::Draw);
/// assert_eq!(memo.choose_move(&behind)?, Some(2));
/// # Ok::<(), nim_core::SolveError>(())
/// ```
#[doc(alias = "impartial")]
pub trait Game {
    /// All that decides how the game can go on.
    type Position: Clone;
    /// How a move is reported. Use `()` if only the verdict matters.
    type Move;

    /// Every legal move, with the position that it leads to. Where several moves answer a question,
    /// a solver returns the first in this order, which must be the same each time. A solver may
    /// call this more than once for one position, as it keeps no list of the options.
    ///
    /// One good move settles a verdict, so list first those that are likely to be good or quick to
    /// solve, such as the centre column or the smallest boards.
    ///
    /// It takes the position by value, so that the iterator can own it.
    /// [`Limits`](crate::Limits) assume that each item is cheap to produce.
    fn options(&self, from: Self::Position) -> impl Iterator<Item = (Self::Move, Self::Position)>;

    /// What it means to have no move left. The default is to lose.
    ///
    /// With [`Convention::Misere`], whoever makes the last move loses. Nim-values no longer add up
    /// then, so `canonical` and `parts` are used only with
    /// [`keeps_game_tree`](Self::keeps_game_tree).
    fn convention(&self) -> Convention {
        Convention::Normal
    }

    /// Whether `at`, which has no move, is a tie and not a win for either player. The default is
    /// `false`. It is never asked about a position that has a move.
    ///
    /// The page of [`Tablebase`](crate::Tablebase) shows tic-tac-toe.
    #[doc(alias = "draw", alias = "stalemate")]
    fn is_tie(&self, at: &Self::Position) -> bool {
        let _ = at;
        false
    }

    /// Whether the player to move has won at `at`, which has no move and is no tie. The default
    /// goes by the [`convention`](Self::convention).
    ///
    /// With a [`turn`](Self::turn), the player to move is the one that it names at `at`.
    #[doc(alias = "score", alias = "winner")]
    fn is_won(&self, at: &Self::Position) -> bool {
        let _ = at;
        self.convention() == Convention::Misere
    }

    /// Who moves at `at`, if a move need not pass the turn. A game says so everywhere or nowhere,
    /// also when it is over.
    ///
    /// With the default of `None`, every move passes the turn, whatever the position holds.
    /// Otherwise the position decides, also in a [`GameState`](crate::GameState). A player who has
    /// to pass makes no move: let the option before give the turn back. Only the end of the game
    /// has no options.
    #[doc(alias = "extra turn", alias = "pass")]
    fn turn(&self, at: &Self::Position) -> Option<Player> {
        let _ = at;
        None
    }

    /// A guess at how good `at` is for the player to move, with 0 for even. It never changes an
    /// exact answer.
    ///
    /// An [`Opponent`](crate::Opponent) looks ahead by it where it can prove nothing, and plays far
    /// better for it. In a [scored game](#a-scored-game), a [`Memo`](crate::Memo) tries the most
    /// promising options first. Something cheap will do, such as the mover's lead in pieces. Any
    /// `i32` is allowed, and none outweighs a win.
    #[doc(alias = "evaluate", alias = "heuristic")]
    fn estimate(&self, at: &Self::Position) -> Option<i32> {
        let _ = at;
        None
    }

    /// The *key* of `at`: one position that stands for all that play alike, such as mirror images,
    /// so that they are solved once. The default is `at` itself.
    ///
    /// By itself it serves only a [`Memo`](crate::Memo) in normal play, until that finds the game
    /// to be scored. **Misère play, scored games and a [`Tablebase`](crate::Tablebase) ignore it**
    /// unless you also return `true` from [`keeps_game_tree`](Self::keeps_game_tree), as you may if
    /// it only mirrors or sorts.
    ///
    /// ```
    /// use nim_core::{Game, check_game};
    ///
    /// /// Take any number from one of two piles.
    /// struct TwoPiles;
    ///
    /// impl Game for TwoPiles {
    ///     type Position = [u8; 2];
    ///     type Move = [u8; 2]; // what is taken from each pile
    ///
    ///     fn options(&self, [a, b]: [u8; 2]) -> impl Iterator<Item = ([u8; 2], [u8; 2])> {
    ///         let takes = (1..=a).map(|n| [n, 0]).chain((1..=b).map(|n| [0, n]));
    ///         takes.map(move |[x, y]| ([x, y], [a - x, b - y]))
    ///     }
    ///
    ///     fn canonical(&self, [a, b]: [u8; 2]) -> [u8; 2] {
    ///         [a.min(b), a.max(b)]
    ///     }
    ///
    ///     fn keeps_game_tree(&self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// check_game(&TwoPiles, &[5, 7])?;
    /// # Ok::<(), nim_core::GameError>(())
    /// ```
    ///
    /// The key must have the same nim-value as `at`, or the same verdict if the game has no
    /// nim-values. It need not last equally long, and it may hand the position to the other player.
    /// But the search goes on from the key, so play from key to key must still end. In "take 1 to
    /// 3", `n % 4` will do. `n % 4 + 4` will not, as a move from the key 4 leads to the key 7, and
    /// one from there to 4 again. That gives [`SolveError::Cycle`](crate::SolveError::Cycle).
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// The independent parts of `at`: a move changes one part, and no other. The default is `at`
    /// as a whole.
    ///
    /// A [`Memo`](crate::Memo) solves each part once, however the others stand. That turns
    /// exponential work into a table.
    ///
    /// ```
    /// use nim_core::{Game, Memo};
    ///
    /// /// Put a domino on two free cells of a strip. A bit is set for each free cell.
    /// struct Strip;
    ///
    /// impl Game for Strip {
    ///     type Position = u128;
    ///     type Move = u32;
    ///
    ///     fn options(&self, free: u128) -> impl Iterator<Item = (u32, u128)> {
    ///         let fits = move |cell: &u32| free >> cell & 3 == 3;
    ///         (0..127).filter(fits).map(move |cell| (cell, free & !(3 << cell)))
    ///     }
    ///
    ///     /// It does not matter where the free cells start.
    ///     fn canonical(&self, free: u128) -> u128 {
    ///         free.checked_shr(free.trailing_zeros()).unwrap_or(0)
    ///     }
    ///
    ///     /// Each run of free cells is a game of its own.
    ///     fn parts(&self, mut free: u128) -> impl Iterator<Item = u128> {
    ///         std::iter::from_fn(move || {
    ///             let run = free & !free.wrapping_add(free & free.wrapping_neg());
    ///             free ^= run;
    ///             (run != 0).then_some(run)
    ///         })
    ///     }
    /// }
    ///
    /// let mut memo = Memo::new(Strip);
    /// assert_eq!(memo.nim_value(&((1 << 120) - 1))?, 9);
    /// assert!(memo.positions_known() <= 120);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// Parts that have no move may be left out, and each of the others goes through
    /// [`canonical`](Self::canonical). Normal play needs no more than that the nim-value of `at` is
    /// the xor of theirs. Misère play needs them to be truly independent, so it uses them only if
    /// the game [keeps its game tree](Self::keeps_game_tree).
    ///
    /// Two equal parts cancel unsolved, so play in each must end, and a [scored
    /// game](#a-scored-game) has no parts. Nor has a game in which the players' moves differ, as a
    /// move in one part would not pass the turn in the others. Its nim-values mean nothing.
    #[doc(alias = "components", alias = "decompose")]
    fn parts(&self, at: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(at)
    }

    /// Whether [`canonical`](Self::canonical) and [`parts`](Self::parts) keep the whole game tree,
    /// with who has won and who moves next, and not only the nim-value. They do if they only
    /// reorder, mirror, separate, and drop what has no move. The default is `false`.
    ///
    /// With `true`, every solver and every question uses `canonical`, and misère play uses `parts`.
    /// It replaces small parts by their simplified game trees, Conway's *canonical forms*, which
    /// many parts share. A search of whole positions gives up on five boards of Notakto, and this
    /// one solves a hundred.
    ///
    /// ```
    /// use nim_core::{Convention, Game, Memo};
    ///
    /// /// Both players mark crosses on boards of 3 by 3. Three in a line end a board, and whoever ends
    /// /// the last board loses. A board has a bit for each marked cell.
    /// struct Notakto;
    ///
    /// const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    ///
    /// impl Game for Notakto {
    ///     type Position = Vec<u16>;
    ///     type Move = (usize, u16); // a board and a cell
    ///
    ///     fn options(&self, boards: Vec<u16>) -> impl Iterator<Item = ((usize, u16), Vec<u16>)> {
    ///         let moves = (0..boards.len()).flat_map(|board| (0..9).map(move |cell| (board, cell)));
    ///         moves.filter_map(move |(board, cell)| {
    ///             let (marks, mut next) = (boards[board], boards.clone());
    ///             let is_in_play = LINES.iter().all(|line| line & !marks != 0);
    ///             next[board] |= 1 << cell;
    ///             (is_in_play && next[board] != marks).then_some(((board, cell), next))
    ///         })
    ///     }
    ///
    ///     fn convention(&self) -> Convention {
    ///         Convention::Misere
    ///     }
    ///
    ///     fn parts(&self, boards: Vec<u16>) -> impl Iterator<Item = Vec<u16>> {
    ///         boards.into_iter().map(|board| vec![board])
    ///     }
    ///
    ///     /// Separating the boards neither adds a move nor hides one.
    ///     fn keeps_game_tree(&self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let mut memo = Memo::new(Notakto);
    /// assert_eq!(memo.find_good_move(&vec![0])?, Some((0, 4))); // the centre
    /// assert!(memo.is_bad_position(&vec![0; 6])?);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    ///
    /// If it is not true of your game, those answers may be wrong. It is *not* true of a shortcut
    /// that rests on the theory of normal play. A `canonical` for Nim may drop each pair of equal
    /// heaps, as their values cancel. But in misère play two heaps of 2 are lost, and no heaps at
    /// all are won. Nor is it true of a coin-turning game that gives its single coins as parts: a
    /// move in one may turn another, so only their values are independent.
    fn keeps_game_tree(&self) -> bool {
        false
    }

    /// A small number that no other [key](Self::canonical) shares, so that a
    /// [`Memo`](crate::Memo) can use an array. Whole tables of piles or bit masks then take about a
    /// tenth of the time, and 13 bytes an index at most.
    ///
    /// The answers stay the same. A position without an index is hashed, and so is one whose index
    /// lies too far beyond the others. [`check_game`](crate::check_game) finds two keys with one
    /// index.
    ///
    /// ```
    /// use nim_core::{Game, Memo};
    ///
    /// /// Take any number from one of two piles, or the same number from both.
    /// struct Wythoff;
    ///
    /// impl Game for Wythoff {
    ///     type Position = (usize, usize);
    ///     type Move = ();
    ///
    ///     fn options(&self, (a, b): (usize, usize)) -> impl Iterator<Item = ((), (usize, usize))> {
    ///         let from_one = (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b)));
    ///         let from_both = (0..a.min(b)).map(move |n| (a - n - 1, b - n - 1));
    ///         from_one.chain(from_both).map(|next| ((), next))
    ///     }
    ///
    ///     fn index(&self, &(a, b): &(usize, usize)) -> Option<usize> {
    ///         (a.max(b) < 100).then(|| a * 100 + b)
    ///     }
    /// }
    ///
    /// assert_eq!(Memo::new(Wythoff).nim_value(&(21, 34))?, 0);
    /// # Ok::<(), nim_core::SolveError>(())
    /// ```
    #[doc(alias = "array", alias = "rank", alias = "perfect hash")]
    fn index(&self, at: &Self::Position) -> Option<usize> {
        let _ = at;
        None
    }

    /// The bytes that `at` owns outside itself, as in a `Vec`.
    ///
    /// With the default of 0, [`Limits`](crate::Limits) estimate them from what `Hash` reads, or
    /// as 1 KiB if it reads only a stored key. Override it if you hide more than that, or if
    /// positions share data, as in an `Rc`: the estimate counts that in each of them. Leave out
    /// what is shared, and return 1 if nothing else is owned.
    fn allocated_bytes(&self, at: &Self::Position) -> usize {
        let _ = at;
        0
    }

    /// The moves of [`options`](Self::options), in their order, for a
    /// [`GameState`](crate::GameState). Override it if they are much cheaper without their
    /// positions.
    fn referee_moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.options(at.clone()).map(|(mv, _)| mv)
    }

    /// Makes a move for a [`GameState`](crate::GameState). The default looks for it among the first
    /// 100,000,000 [`options`](Self::options). Override it if you can check a move directly.
    ///
    /// # Errors
    ///
    /// A [`MoveError`] if `mv` is not legal. `at` must not change then.
    fn referee_play(&self, at: &mut Self::Position, mv: Self::Move) -> Result<(), MoveError>
    where
        Self::Move: PartialEq,
    {
        *at = find_option(self.options(at.clone()), |(legal, _)| *legal == mv)?.1;
        Ok(())
    }

    /// Whether this is one of this crate's heap games. They are never scored, they report all their
    /// bytes, and the index of a single heap is its size.
    #[doc(hidden)]
    #[inline]
    fn is_heap_game(&self, _: Internal) -> bool {
        false
    }

    /// Whether play in each part is promised to end, so that two equal ones cancel unsolved.
    #[doc(hidden)]
    #[inline]
    fn parts_always_end(&self, _: Internal) -> bool {
        true
    }

    /// The canonical parts of each option of a canonical `part`, in any fixed order. This crate's
    /// heap games override it, to list heaps without making a position of several.
    #[doc(hidden)]
    #[inline]
    fn options_in_parts(
        &self,
        part: Self::Position,
        _: Internal,
    ) -> impl Iterator<Item = impl Iterator<Item = Self::Position>> {
        self.options(part).map(|(_, next)| canonical_parts(self, next))
    }
}

/// The key of `at` for all but normal play. An ordinary `canonical` promises only the nim-value,
/// which tells neither the misère verdict nor how long a game lasts.
#[inline]
pub(crate) fn key<G: Game>(game: &G, at: G::Position) -> G::Position {
    if game.keeps_game_tree() { game.canonical(at) } else { at }
}

/// The canonical parts of `at`. A game may leave out what has no move, but a scored ending must not
/// pass for an ordinary one, so it stays as its own only part.
#[inline(always)]
pub(crate) fn canonical_parts<G: Game + ?Sized>(
    game: &G,
    at: G::Position,
) -> impl Iterator<Item = G::Position> {
    // The copy is dropped here, so that the compiler can spare it where there is always a part.
    let (copy, mut parts) = (at.clone(), game.parts(at));
    let first = parts.next();
    let has_parts = first.is_some();
    let mut first = first.or_else(|| Some(copy).filter(|at| is_scored_ending(game, at)));
    let with_an_ending =
        iter::from_fn(move || first.take().or_else(|| has_parts.then(|| parts.next())?));
    with_an_ending.map(|part| game.canonical(part))
}

/// The first of `options` that is wanted. It gives up in time, as they may be endless.
pub(crate) fn find_option<T>(
    options: impl Iterator<Item = T>,
    is_wanted: impl Fn(&T) -> bool,
) -> Result<T, MoveError> {
    const MOST_OPTIONS: usize = 100_000_000;
    let mut refusal = MoveError::GameOver;
    for (tried, option) in options.enumerate() {
        if tried == MOST_OPTIONS {
            return Err(MoveError::TooManyOptions { limit: MOST_OPTIONS });
        } else if is_wanted(&option) {
            return Ok(option);
        }
        refusal = MoveError::NotAnOption;
    }
    Err(refusal)
}

/// A guess at how many items `options` holds ready-made, as it does if they were collected.
///
/// An iterator that needs no drop owns no memory. One that does may own only its position, and may
/// end long before its upper bound. So only the items that it promises for certain are counted.
#[inline]
pub(crate) fn items_collected<I: Iterator>(options: &I) -> usize {
    /// So many items would take gigabytes, so an iterator that promises more must be lazy.
    const MOST_COLLECTED: usize = 1 << 26;
    let promised = if mem::needs_drop::<I>() { options.size_hint().0 } else { 0 };
    if promised <= MOST_COLLECTED { promised } else { 0 }
}

/// Passes each of these methods on to the game behind a reference.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)*) => {$(
        #[inline]
        fn $name(&self $(, $argument: $type)*) -> $result {
            G::$name(self $(, $argument)*)
        }
    )*};
}

impl<G: Game> Game for &G {
    type Position = G::Position;
    type Move = G::Move;

    forward! {
        fn options(&self, from: G::Position) -> impl Iterator<Item = (G::Move, G::Position)>;
        fn convention(&self) -> Convention;
        fn is_tie(&self, at: &G::Position) -> bool;
        fn is_won(&self, at: &G::Position) -> bool;
        fn turn(&self, at: &G::Position) -> Option<Player>;
        fn estimate(&self, at: &G::Position) -> Option<i32>;
        fn canonical(&self, at: G::Position) -> G::Position;
        fn parts(&self, at: G::Position) -> impl Iterator<Item = G::Position>;
        fn keeps_game_tree(&self) -> bool;
        fn index(&self, at: &G::Position) -> Option<usize>;
        fn allocated_bytes(&self, at: &G::Position) -> usize;
        fn referee_moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move>;
        fn is_heap_game(&self, internal: Internal) -> bool;
        fn parts_always_end(&self, internal: Internal) -> bool;
        fn options_in_parts(&self, part: G::Position, internal: Internal)
            -> impl Iterator<Item = impl Iterator<Item = G::Position>>;
    }

    fn referee_play(&self, at: &mut G::Position, mv: G::Move) -> Result<(), MoveError>
    where
        G::Move: PartialEq,
    {
        G::referee_play(self, at, mv)
    }
}
