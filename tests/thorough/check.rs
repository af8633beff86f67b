//! `check_game` finds each slip, and passes right games of every shape.

use crate::common::{
    any_position, any_rules,
    games::{
        self, Chomp, Cram, DistinctNim, NodeKayles, Notakto, TacTix, Wythoff, any_tokens, board,
    },
    position, rules, seeded,
};
use nim_core::{Convention, Game, HeapGame, MoveError, Position, check_game};
use proptest::{collection::vec, prelude::*};
use std::{cell::Cell, collections::HashSet, fmt::Debug, hash::Hash, iter, thread};

const HUGE: u64 = 1_000_000_000_000_000_000;

type List<T> = Box<dyn Iterator<Item = T>>;
type Method<P, T> = Box<dyn Fn(P) -> T>;
type Play<P> = fn(&mut P, u64) -> Result<(), MoveError>;

/// A game that is put together from closures.
struct Own<P> {
    options: Method<P, List<(u64, P)>>,
    canonical: Method<P, P>,
    parts: Method<P, List<P>>,
    is_tie: Method<P, bool>,
    referee_moves: Option<Method<P, List<u64>>>,
    referee_play: Option<Play<P>>,
    convention: Convention,
    keeps_game_tree: bool,
}

impl<P: Clone + 'static> Own<P> {
    fn new<I: IntoIterator<Item = (u64, P)> + 'static>(options: impl Fn(P) -> I + 'static) -> Self {
        Self {
            options: Box::new(move |at| Box::new(options(at).into_iter())),
            canonical: Box::new(|at| at),
            parts: Box::new(|at| Box::new(iter::once(at))),
            is_tie: Box::new(|_| false),
            referee_moves: None,
            referee_play: None,
            convention: Convention::Normal,
            keeps_game_tree: false,
        }
    }

    /// A game whose moves are numbered in their order.
    fn numbered<I: IntoIterator<Item = P> + 'static>(options: impl Fn(P) -> I + 'static) -> Self {
        Self::new(move |at| (0..).zip(options(at)))
    }

    fn key(self, canonical: impl Fn(P) -> P + 'static) -> Self {
        Self { canonical: Box::new(canonical), ..self }
    }

    fn split<I: IntoIterator<Item = P> + 'static>(self, parts: impl Fn(P) -> I + 'static) -> Self {
        Self { parts: Box::new(move |at| Box::new(parts(at).into_iter())), ..self }
    }

    fn ties(self, is_tie: impl Fn(P) -> bool + 'static) -> Self {
        Self { is_tie: Box::new(is_tie), ..self }
    }

    fn listing<I: Iterator<Item = u64> + 'static>(self, moves: impl Fn(P) -> I + 'static) -> Self {
        Self { referee_moves: Some(Box::new(move |at| Box::new(moves(at)))), ..self }
    }

    fn playing(self, play: Play<P>) -> Self {
        Self { referee_play: Some(play), ..self }
    }

    fn misere(self) -> Self {
        Self { convention: Convention::Misere, ..self }
    }

    fn keeping_tree(self) -> Self {
        Self { keeps_game_tree: true, ..self }
    }
}

impl<P: Clone + 'static> Game for Own<P> {
    type Position = P;
    type Move = u64;

    fn options(&self, from: P) -> impl Iterator<Item = (u64, P)> {
        (self.options)(from)
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn is_tie(&self, at: &P) -> bool {
        (self.is_tie)(at.clone())
    }

    fn canonical(&self, at: P) -> P {
        (self.canonical)(at)
    }

    fn parts(&self, at: P) -> impl Iterator<Item = P> {
        (self.parts)(at)
    }

    fn keeps_game_tree(&self) -> bool {
        self.keeps_game_tree
    }

    fn referee_moves(&self, at: &P) -> impl Iterator<Item = u64> {
        match &self.referee_moves {
            Some(moves) => moves(at.clone()),
            None => Box::new((self.options)(at.clone()).map(|(mv, _)| mv)),
        }
    }

    fn referee_play(&self, at: &mut P, mv: u64) -> Result<(), MoveError> {
        if let Some(play) = self.referee_play {
            return play(at, mv);
        }
        let found = self.options(at.clone()).find(|&(legal, _)| legal == mv);
        found.map(|(_, next)| *at = next).ok_or(MoveError::NotAnOption)
    }
}

#[track_caller]
fn passes<G: Game<Position: Eq + Hash + Debug, Move: PartialEq>>(
    game: G,
    from: G::Position,
) -> usize {
    let checked = check_game(&game, &from).unwrap();
    assert!(checked > 0);
    checked
}

#[track_caller]
fn fails<P: Clone + Eq + Hash + Debug + 'static>(game: Own<P>, from: P, words: &str) {
    let error = check_game(&game, &from).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(format!("{error:?}"), error.to_string());
}

/// Take 1 to 3.
fn coins() -> Own<u64> {
    Own::new(|n: u64| (1..=n.min(3)).map(move |take| (take, n - take)))
}

fn two_piles() -> Own<[u64; 2]> {
    Own::numbered(|[a, b]: [u64; 2]| (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b])))
}

fn each_pile([a, b]: [u64; 2]) -> [[u64; 2]; 2] {
    [[a, 0], [b, 0]]
}

fn cram() -> Own<u64> {
    Own::new(|free| Cram::NORMAL.options(free))
}

/// Domineering, with the free cells and the shift from one cell of the next domino to the other.
fn domineering() -> Own<(u64, u32)> {
    Own::numbered(|(free, shift): (u64, u32)| {
        let dominoes = (0..48).map(move |cell| (1 | 1 << shift) << cell);
        dominoes
            .filter(move |domino| domino & !free == 0)
            .map(move |domino| (free ^ domino, 9 - shift))
    })
}

/// Turn a head, and maybe one coin to its right. A bit is set for each head.
fn turning_turtles() -> Own<u32> {
    let heads = |coins: u32| (0..32).map(|coin| 1 << coin).filter(move |head| coins & head != 0);
    let others = |head: u32| (0..head.ilog2()).map(|coin| 1 << coin).chain([0]);
    let turns = move |coins| {
        heads(coins).flat_map(move |head| others(head).map(move |other| coins ^ head ^ other))
    };
    Own::numbered(turns).split(heads)
}

/// Tic-tac-toe, with the cells of the player to move and those of the other.
fn tic_tac_toe() -> Own<[u16; 2]> {
    const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let has_line = |cells: u16| LINES.iter().any(|line| line & !cells == 0);
    let marks = move |[mine, theirs]: [u16; 2]| {
        let is_open = move |cell: &u16| (mine | theirs) & cell == 0 && !has_line(theirs);
        (0..9).map(|cell| 1 << cell).filter(is_open).map(move |cell| [theirs, mine | cell])
    };
    Own::numbered(marks).ties(move |[_, theirs]| !has_line(theirs))
}

/// A token on a ring moves by one of two `steps` either way, until it lands on cell 0.
fn ring(cells: u64, steps: [u64; 2]) -> Own<u64> {
    Own::numbered(move |at: u64| {
        let next = steps.into_iter().flat_map(move |step| [at + step, at + cells - step]);
        next.filter(move |_| at != 0).map(move |next| next % cells)
    })
}

#[test]
fn options_that_change_their_order_are_found() {
    let hashed = |n: u64| HashSet::<_>::from_iter((1..=n.min(2)).map(|take| (take, n - take)));
    for _ in 0..20 {
        fails(Own::new(hashed), 30, "`options` lists the options of ");
    }
    // However the calls fall, the referee does not get the blame.
    for period in 2..9 {
        let calls = Cell::new(0);
        let sometimes = Own::new(move |n: u64| {
            calls.set(calls.get() + 1);
            let takes = if calls.get() % period == 0 { [2, 1] } else { [1, 2] };
            takes.into_iter().filter_map(move |take| Some((take, n.checked_sub(take)?)))
        });
        fails(sometimes, 30, "`options` lists the options of ");
    }
}

#[test]
fn a_key_with_another_value_is_found() {
    let smallest =
        "`canonical` turns 5, whose nim-value is 1, into 0, whose nim-value is 0; return";
    for start in [5, 1_000, 50_000] {
        fails(coins().key(|n| n % 5), start, smallest);
        fails(coins().key(|n| n % 5).misere(), start, smallest);
    }
    fails(coins().key(|n| n % 5), HUGE, "`canonical` gives 1000000000000000000 a key");
    fails(coins().key(|n| n + 1), 9, "`canonical` turns 0,");
    // Only the first of so many options can be listed, and still both piles last to the end.
    let without_twin = |[a, b]: [u64; 2]| [a, if a == b { 0 } else { b }];
    let by_takes = Own::numbered(|[a, b]: [u64; 2]| {
        let takes = (1..=a).map(|take| [take, 0]).chain((1..=b).map(|take| [0, take]));
        takes.filter_map(move |[x, y]| Some([a.checked_sub(x)?, b.checked_sub(y)?]))
    });
    fails(by_takes.key(without_twin), [30_000, 30_000], "`canonical` turns [1, 1],");
    // These options tell their number, as they would if they were collected.
    fails(two_piles().key(without_twin), [30_000, 30_000], "`canonical` turns [1, 1],");
    // This key keeps every verdict.
    fails(coins().key(|n| (n % 4).min(1)), 9, "`canonical` turns 2,");
    fails(coins().key(|n| if n == 7_777 { 0 } else { n }), 9_999, "`canonical` turns 7777,");
    // Pushing a board into its corner by one shift wraps its rows around.
    let wrapping = |free: u64| free >> (free.trailing_zeros() % 8) & board(7, 7);
    fails(cram().key(wrapping), board(7, 7), "`canonical` turns");
}

#[test]
fn keys_that_never_end_are_found() {
    fails(coins().key(|n| n % 4 + 4), 20, "play from 0 ends, but not if");
    fails(coins().split(|n| [n, n + 1, n + 1].map(|n| n % 4)), 20, "`parts` and `canonical`");
}

#[test]
fn parts_that_are_not_independent_are_found() {
    let wythoff = Own::numbered(|[a, b]: [u64; 2]| {
        let takes = (1..=a.max(b)).flat_map(|take| [(take, 0), (0, take), (take, take)]);
        takes.filter_map(move |(x, y)| Some([a.checked_sub(x)?, b.checked_sub(y)?]))
    });
    let words = "`parts` splits [1, 1], whose nim-value is 2, into [[1, 0], [1, 0]], whose \
                 nim-values xor to 0; leave out";
    fails(wythoff.split(each_pile), [500, 800], words);

    let regions = |(free, shift)| Cram::regions(free).map(move |region| (region, shift));
    fails(domineering().split(regions), (board(6, 6), 1), "`parts` splits");
}

#[test]
fn parts_that_drop_a_move_are_found() {
    let large = |free| Cram::regions(free).filter(|region: &u64| region.count_ones() > 2);
    fails(cram().split(large), board(7, 7), "whose nim-value is 1, into [],");
    fails(cram().split(|free| Cram::regions(free).take(3)), board(7, 7), "`parts` splits");
}

#[test]
fn shortcuts_of_normal_play_pass_unless_they_claim_the_tree() {
    fn check<P: Clone + Eq + Hash + Debug + 'static>(game: fn() -> Own<P>, from: P, words: &str) {
        passes(game(), from.clone());
        passes(game().misere(), from.clone());
        let words = format!("`keeps_game_tree` is true, but {words}");
        fails(game().keeping_tree(), from.clone(), &words);
        fails(game().misere().keeping_tree(), from, &words);
    }
    check(|| coins().key(|n| n % 4), 100, "`canonical` turns 4 into 0,");
    check(|| coins().key(|n| n % 4), HUGE, "`canonical` turns");
    check(|| two_piles().key(|[a, b]| [a ^ b, 0]), [9, 9], "`canonical` turns [1, 1] into [0, 0],");
    let unequal =
        || two_piles().split(|[a, b]| each_pile([a, b]).into_iter().filter(move |_| a != b));
    check(unequal, [9, 9], "`parts` splits [1, 1] into [],");
    check(turning_turtles, 0xFF, "`parts` splits 3 into [1, 2],");
}

#[test]
fn a_game_tree_includes_its_ties() {
    let upside_down = |at: [u16; 2]| at.map(|cells| cells >> 6 | cells & 0o070 | (cells & 7) << 6);
    let mirrored = tic_tac_toe().key(move |at| at.min(upside_down(at)));
    assert_eq!(passes(mirrored.keeping_tree(), [0, 0]), 5_478);

    let is_full = |[mine, theirs]: [u16; 2]| mine | theirs == 0o777;
    let one_ending = move || tic_tac_toe().key(move |at| if is_full(at) { [0, 7] } else { at });
    fails(one_ending(), [0, 0], "but only the key is lost for the player to move");
    fails(one_ending().keeping_tree(), [0, 0], "what is a tie");
    let dropped = tic_tac_toe().split(move |at| (!is_full(at)).then_some(at));
    fails(dropped.keeping_tree(), [0, 0], "is a tie; remove `parts`");
}

#[test]
fn parts_are_refused_in_a_game_that_can_tie() {
    for start in [[1, 1], [40, 40], [3_000, 0]] {
        fails(
            two_piles().split(each_pile).ties(|_| true),
            start,
            "[0, 0] is a tie; remove `parts`",
        );
    }
}

#[test]
fn keys_are_checked_where_play_can_repeat() {
    for cells in [9, 1_000, HUGE] {
        passes(ring(cells, [2, 3]).key(move |at| at.min(cells - at)).keeping_tree(), 5);
        let off_by_one = move |at: u64| if at > cells / 2 { cells + 1 - at } else { at };
        passes(ring(cells, [2, 3]).key(off_by_one).misere(), 5);
        fails(ring(cells, [2, 3]).key(off_by_one), 5, "has the same verdict");
        fails(ring(cells, [2, 3]).key(off_by_one).keeping_tree(), 5, "`canonical` turns");
    }
}

#[test]
fn a_referee_that_lists_other_moves_is_found() {
    passes(coins().listing(|n| 1..=n.min(3)), 50);
    fails(coins().listing(|n| 1..=n.min(2)), 50, "`referee_moves` differs from `options` in 3,");
    fails(coins().listing(|n| 1..=n), HUGE, "first at index 3; list the same");
    fails(coins().listing(|_| 1..), 50, "in 0, first at index 0");
    fails(coins().listing(|n| (1..=n.min(3)).rev()), 50, "in 2, first at index 0");
}

#[test]
fn a_referee_that_plays_otherwise_is_found() {
    const REFUSAL: MoveError = MoveError::NotAnOption;
    fn right(n: &mut u64, take: u64) -> Result<(), MoveError> {
        *n = n.checked_sub(take).ok_or(REFUSAL)?;
        Ok(())
    }
    passes(coins().playing(right), 50);
    let slips: [(Play<u64>, &str); 5] = [
        (
            |n, take| if take < *n { right(n, take) } else { Err(REFUSAL) },
            "from 1 to 0, but `referee_play` refuses it with \"the game has",
        ),
        (
            |n, take| right(n, take).map(|()| *n &= !1),
            "from 2 to 1, but `referee_play` leads to 0;",
        ),
        (|n, take| right(n, take.min(*n)), "in 0, `referee_play` accepts an illegal move"),
        (|n, take| right(n, take).inspect_err(|_| *n = 0), "`referee_play` changes the position"),
        (|n, take| if *n == 40 { Ok(()) } else { right(n, take) }, "leads to 40;"),
    ];
    for (play, words) in slips {
        fails(coins().playing(play), 50, words);
    }

    fn cover(free: &mut u64, domino: u64) -> Result<(), MoveError> {
        (domino & !*free == 0).then(|| *free ^= domino).ok_or(REFUSAL)
    }
    passes(cram().playing(cover), board(7, 7));
    let half_free: Play<u64> = |free, domino| cover(free, domino & *free);
    fails(cram().playing(half_free), board(7, 7), "accepts an illegal move");
    let in_the_middle: Play<u64> = |free, domino| match free.count_ones() {
        33..=37 => Err(REFUSAL),
        _ => cover(free, domino),
    };
    fails(cram().playing(in_the_middle), board(7, 7), "`referee_play` refuses");
}

#[test]
fn it_counts_the_positions_of_real_play() {
    assert_eq!(passes(rules("take:1-3/misere"), position("13")), 14);
    assert_eq!(passes(rules("nim"), position("3,4,5")), 4 * 5 * 6);
    assert_eq!(passes(rules("nim"), position("0")), 1);
}

#[test]
fn it_samples_a_large_board_alike_in_every_run() {
    let checked = passes(Cram::NORMAL, board(7, 7));
    assert!(checked > 1_000, "{checked}");
    assert_eq!(passes(Cram::NORMAL, board(7, 7)), checked);
}

#[test]
fn the_games_of_the_benchmarks_pass() {
    passes(Chomp, Chomp::bar(10, 12));
    passes(Cram::MISERE, games::long_board(3, 16));
    passes(NodeKayles::NORMAL, board(7, 7));
    passes(NodeKayles::MISERE, board(4, 4));
    passes(Notakto::new(3), Notakto::empty_boards(100));
    passes(TacTix, board(6, 6));
    passes(Wythoff, [80, 90, 100]);
    passes(DistinctNim, [20, 25, 30, 35, 40]);
    passes(HeapGame::new(games::take_a_square), position("100000"));
    passes(HeapGame::new(games::kayles).misere(), position("41,20"));
    passes(HeapGame::new(games::grundys_game), position("500"));
    passes(HeapGame::new(games::laskers_nim), position("2000"));
    passes(games::TicTacToe, games::TicTacToe::START);
    passes(games::ConnectFour::new(7, 6), games::ConnectFour::START);
    passes(games::Chopsticks { fingers: 30 }, games::Chopsticks::START);
    passes(games::KingAndRook, games::KingAndRook::START);
    passes(games::LGame::default(), games::LGame::START);
    passes(games::Kalah { houses: 6 }, games::Kalah { houses: 6 }.start(4));
    passes(games::Boxes::new(3, 3), games::Boxes::new(3, 3).start());
    passes(games::Reversi::new(8, 8), games::Reversi::new(8, 8).start());
    passes(games::RandomGraph { nodes: 1_000_000, most_edges: 8 }, 0);
}

#[test]
fn partisan_games_and_equal_moves_pass() {
    passes(domineering().keeping_tree(), (board(6, 6), 1));
    passes(Own::new(|n: u64| (0..n).map(|left| (0, left))), 30);
}

#[test]
fn huge_starts_pass() {
    for text in ["nim", "take:1-3/misere", "kayles", "grundy"] {
        passes(rules(text), Position::new([HUGE, 7]));
    }
    passes(HeapGame::new(|n| [[n / 2], [n / 3]]), Position::single(u64::MAX));
    passes(HeapGame::new(|n| Vec::from_iter((0..n).map(|n| [n]))), position("300000"));
}

#[test]
fn endless_games_and_lists_pass() {
    passes(Own::numbered(|n: u64| [n + 1, n + 2]).keeping_tree(), 0);
    passes(Own::numbered(|n: u64| iter::repeat_n(0, if n == 0 { 0 } else { usize::MAX })), 1);
    passes(Own::numbered(|n: u64| n..).keeping_tree(), 0);
    passes(coins().split(|n| iter::once(n).chain(iter::repeat(0))).keeping_tree(), 100);
    // This position doubles with each move, and does not report its bytes.
    passes(Own::numbered(|word: Vec<u8>| [word.repeat(2)]), vec![0]);
}

#[test]
fn huge_positions_pass_and_are_shown_cut_short() {
    passes(rules("kayles"), Position::new(1..=100_000));
    let game = Own::numbered(|_: Vec<u8>| []).listing(|_| 0..1);
    let error = check_game(&game, &vec![0; 100_000]).unwrap_err().to_string();
    assert!(error.len() < 1_000 && error.ends_with("remove the method"), "{error}");
}

#[test]
fn long_games_need_little_stack() {
    let check = || {
        let countdown = |[a, b]: [u64; 2]| {
            [a.checked_sub(1).map(|a| [a, b]), b.checked_sub(1).map(|b| [a, b])]
                .into_iter()
                .flatten()
        };
        let game = || Own::numbered(countdown).split(each_pile).keeping_tree();
        assert!(passes(game(), [20_000, 0]) > 20_000);
        passes(game(), [2_000_000, 3]);
        passes(game(), [150, 150]);
    };
    thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}

/// Whether `a` and `b` have the same game tree for `depth` moves, by the definition.
fn are_alike(edges: &[Vec<usize>], ties: &[bool], [a, b]: [usize; 2], depth: usize) -> bool {
    let is_matched = |a: usize, b: usize| {
        let has_match =
            |&x: &usize| edges[b].iter().any(|&y| are_alike(edges, ties, [x, y], depth - 1));
        edges[a].iter().all(has_match)
    };
    let is_tie = |at: usize| edges[at].is_empty() && ties[at];
    depth == 0 || is_tie(a) == is_tie(b) && is_matched(a, b) && is_matched(b, a)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn all_rules_pass(rules in any_rules(), at in any_position(3, 7)) {
        passes(rules, at);
    }

    #[test]
    fn tokens_on_a_graph_pass(game in any_tokens(8, 3), at in vec(0..8_u8, 0..3)) {
        passes(game, at);
    }
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn a_key_on_any_graph_passes_just_if_it_keeps_the_tree(
        edges in vec(vec(0..5_usize, 0..3), 5),
        ties in vec(any::<bool>(), 5),
        [from, key] in [0..5_usize, 0..5],
    ) {
        let is_right = are_alike(&edges, &ties, [from, key], 5);
        let game = Own::numbered(move |at: usize| edges[at].clone()).ties(move |at| ties[at]);
        let game = game.key(move |at| if at == from { key } else { at }).keeping_tree();
        prop_assert_eq!(check_game(&game, &from).is_ok(), is_right);
    }

    #[test]
    fn parts_of_any_game_that_ends_pass_just_if_their_values_add_up(
        edges in vec(vec(any::<usize>(), 0..4), 8),
        parts in vec(0..7_usize, 0..4),
    ) {
        let options = move |at: usize| {
            Vec::from_iter(edges[at].iter().filter_map(|to| to.checked_rem(at)))
        };
        let mut values = Vec::new();
        for at in 0..8 {
            let taken = Vec::from_iter(options(at).into_iter().map(|next| values[next]));
            values.push((0..).find(|value| !taken.contains(value)).unwrap());
        }
        let is_right = parts.iter().fold(0, |xor, &part| xor ^ values[part]) == values[7];
        let split = move |at| if at == 7 { parts.clone() } else { vec![at] };
        prop_assert_eq!(check_game(&Own::numbered(options).split(split), &7).is_ok(), is_right);
    }
}
