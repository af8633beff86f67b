//! The four promises of `Limits`. `../worst_cases.rs` measures the memory and the stack.

use crate::common::{
    any_position, any_rules, games::Tokens, position, resumed, rules, seeded, solver, steps,
};
use nim_core::{
    Convention, Game, Limits, Memo, Move, Position, Rules, SolveError, Solver, find_good_move,
    find_good_move_memoized,
};
use proptest::{collection::vec, prelude::*};
use std::cell::Cell;

/// The answer to one of a solver's questions, as text.
fn ask_solver(solver: &mut Solver, question: u8, at: &Position) -> Result<String, SolveError> {
    Ok(match question {
        0 => format!("{:?}", solver.is_bad_position(at)?),
        1 => format!("{:?}", solver.find_good_move(at)?),
        2 => format!("{:?}", solver.good_moves(at)?.take(20).collect::<Vec<_>>()),
        3 => format!("{:?}", solver.move_to_value(at, 3)?),
        4 => format!("{:?}", solver.nim_value(100 * at.heaps()[0])?),
        5 => format!("{:?}", solver.explain(at)?.good_move()),
        _ => format!("{:?}", solver.misere_quotient(at.heaps()[0] / 2)?.order()),
    })
}

fn ask_memo(memo: &mut Memo<Rules>, question: u8, at: &Position) -> Result<String, SolveError> {
    Ok(match question {
        0 => format!("{:?}", memo.is_bad_position(at)?),
        1 => format!("{:?}", memo.good_moves(at)?.collect::<Vec<_>>()),
        2 => format!("{:?}", memo.nim_value(at)?),
        _ => format!("{:?}", memo.best_move(at)?),
    })
}

/// Whether one call of so many steps answers.
fn one_call_answers(rules: &Rules, question: u8, at: &Position, limit: u64) -> bool {
    ask_solver(&mut Solver::new(rules.clone()).with_limits(steps(limit)), question, at).is_ok()
}

/// Checks that slices of 1,000 steps give the answer of one call, for at most twice its steps.
fn check_slices(rules: &Rules, question: u8, at: &Position) {
    let mut sliced = Solver::new(rules.clone()).with_limits(steps(1_000));
    let (answer, calls) = resumed(|| ask_solver(&mut sliced, question, at));
    assert_eq!(Ok(answer), ask_solver(&mut Solver::new(rules.clone()), question, at));
    let half = 500 * (calls as u64 - 1);
    assert!(calls < 3 || !one_call_answers(rules, question, at, half), "{rules}: {calls} slices");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_retry_of_a_solver_gets_ahead(
        rules in any_rules(),
        question in 0..7_u8,
        at in any_position(3, 22),
        slice in 0..9_u64,
    ) {
        prop_assume!(one_call_answers(&rules, question, &at, 300_000));
        check_slices(&rules, question, &at);
        let mut slow = Solver::new(rules.clone()).with_limits(steps(slice));
        let (answer, _) = resumed(|| ask_solver(&mut slow, question, &at));
        prop_assert_eq!(Ok(answer), ask_solver(&mut Solver::new(rules), question, &at));
    }

    #[test]
    fn every_retry_of_a_memo_gets_ahead(
        rules in any_rules(),
        question in 0..4_u8,
        at in any_position(2, 9),
        slice in 0..30_u64,
    ) {
        let mut slow = Memo::new(rules.clone()).with_limits(steps(slice));
        let (answer, _) = resumed(|| ask_memo(&mut slow, question, &at));
        prop_assert_eq!(Ok(answer), ask_memo(&mut Memo::new(rules), question, &at));
    }

    #[test]
    fn a_memo_makes_no_more_options_than_its_steps_pay_for(
        rules in any_rules(),
        limit in 0..3_000_u64,
    ) {
        let game = Counted { rules, options: Cell::new(0) };
        Memo::new(&game).with_limits(steps(limit)).good_moves(&position("400,300")).ok();
        prop_assert!(game.options.get() <= 4 * limit + 8, "{}", game.options.get());
    }
}

/// Puts each list of `questions` to one player, and each single question to a new one.
///
/// Where the new one refuses, nothing is promised. So this also checks that it mostly answers, and
/// that the memory is tight enough for it to refuse now and then.
fn check_used_against_new<Player>(
    questions: impl Strategy<Value = (u8, Position)>,
    most_memory: usize,
    new_player: impl Fn(&Rules, usize) -> Player,
    ask: impl Fn(&mut Player, u8, &Position) -> Result<String, SolveError>,
) {
    let (answered, refused) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(300), |(
        rules in any_rules(),
        questions in vec(questions, 2..6),
        memory in 0..most_memory,
    )| {
        let mut used = new_player(&rules, memory);
        for (question, at) in questions {
            let new = ask(&mut new_player(&rules, memory), question, &at);
            let answer = ask(&mut used, question, &at);
            prop_assert!(new.is_err() || answer == new, "{answer:?} and not {new:?}");
            let count = if new.is_ok() { &answered } else { &refused };
            count.set(count.get() + 1);
        }
    });
    let (answered, refused) = (answered.get(), refused.get());
    assert!(
        answered > 2 * refused && 100 * refused > answered,
        "{answered} answered, {refused} refused"
    );
}

#[test]
fn a_used_solver_answers_what_a_new_one_does() {
    let new_solver = |rules: &Rules, memory| {
        Solver::new(rules.clone()).with_limits(steps(1_000_000).with_memory(memory))
    };
    check_used_against_new((0..7_u8, any_position(3, 30)), 150_000, new_solver, ask_solver);
}

#[test]
fn a_used_memo_answers_what_a_new_one_does() {
    let new_memo = |rules: &Rules, memory| {
        Memo::new(rules.clone()).with_limits(Limits::default().with_memory(memory))
    };
    check_used_against_new((0..4_u8, any_position(3, 12)), 60_000, new_memo, ask_memo);
}

struct Counted {
    rules: Rules,
    options: Cell<u64>,
}

impl Game for Counted {
    type Position = Position;
    type Move = Move;

    fn options(&self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        self.rules.options(from).inspect(|_| self.options.set(self.options.get() + 1))
    }
}

#[test]
fn a_retry_gets_past_two_long_lists_of_look_ups() {
    // Nodes up to 199 have no move. Node 200 has too many moves for couples, which list them before
    // they give up, and the plain verdict then lists them again.
    let mut edges = vec![vec![]; 200];
    edges.push((0..400).map(|edge| vec![1 + (edge % 199) as u8]).collect());
    // Node 202 starts the couples with a move that leaves two parts. Both its options have value 1.
    edges.extend([vec![vec![]], vec![vec![201, 0], vec![200]]]);
    let game = Tokens { edges, convention: Convention::Normal };
    for slice in [0, 100, 1_000] {
        let mut memo = Memo::new(&game).with_limits(steps(slice));
        assert_eq!(resumed(|| memo.nim_value(&vec![202])).0, 0);
    }
}

#[test]
fn a_deep_search_goes_on_where_it_stopped() {
    let mut memo = Memo::new(rules("take:1-3/misere")).with_limits(steps(10_000));
    let (found, calls) = resumed(|| memo.find_good_move(&position("10000")));
    assert_eq!(found, Some(Move::new(0, 3)));
    assert!(memo.positions_known() <= 10_000);
    assert!((2..50).contains(&calls), "{calls}");
}

#[test]
#[ignore = "slow: run with --release"]
fn long_proofs_and_searches_cost_little_more_in_slices() {
    for (game, heaps) in [
        ("0.3102/misere", "1e5"),
        ("kayles/misere", "1e18"),
        ("0.07/misere", "60"),
        ("0.777/misere", "500"),
        ("0.[7]", "2000,1"),
    ] {
        check_slices(&rules(game), 1, &position(heaps));
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn a_move_among_a_million_heaps_is_found_in_slices() {
    let squares = Rules::subtraction((1..=1_000).map(|root| root * root)).unwrap();
    let (mut solver, at) =
        (Solver::new(squares.clone()).with_limits(steps(1_000)), Position::new(1..=1_000_000));
    let (found, _) = resumed(|| solver.find_good_move(&at));
    assert_eq!(solver.is_bad_position(&squares.apply(&at, found.unwrap()).unwrap()), Ok(true));
}

#[test]
#[ignore = "slow: run with --release"]
fn what_an_earlier_question_left_is_forgotten_when_it_is_in_the_way() {
    let (mut memo, at) = (Memo::new(rules("take:1-3/misere")), position("6000"));
    memo.set_limits(Limits::default().with_memory(1 << 20));
    assert_eq!(memo.nim_value(&at), Ok(0));
    assert_eq!(memo.find_good_move(&at), Ok(Some(Move::new(0, 3))));

    for slice in [u64::MAX, 5_000] {
        let (mut used, at) = (solver("0.6/misere"), position("8,18,20"));
        used.set_limits(steps(slice).with_memory(1 << 20));
        resumed(|| used.nim_value(100_000));
        assert_eq!(
            Ok(resumed(|| used.find_good_move(&at)).0),
            solver("0.6/misere").find_good_move(&at)
        );
    }
}

#[test]
fn a_question_that_cannot_fit_says_so_in_slices_too() {
    let mut memo = Memo::new(rules("take:1-3")).with_limits(steps(500).with_memory(100_000));
    assert_eq!(memo.nim_value(&position("9")), Ok(1));
    let (error, _) = resumed(|| match memo.nim_value(&position("1e9")) {
        Err(error @ SolveError::OutOfMemory { .. }) => Ok(Some(error)),
        other => other.map(|_| None),
    });
    assert_eq!(error, Some(SolveError::OutOfMemory { limit: 100_000 }));
}

#[test]
fn a_quotient_that_fits_the_memory_is_not_crowded_out_by_the_searches() {
    for memory in (2..10).map(|eighths| eighths << 17) {
        let new = || solver("0.77/misere").with_limits(Limits::default().with_memory(memory));
        assert!(new().misere_quotient(100).is_ok(), "{memory} bytes");
        assert_eq!(new().is_bad_position(&position("100")), Ok(false), "{memory} bytes");
    }
}

/// Endlessly many ways to empty a vector, which may have spare room.
struct Roomy;

impl Game for Roomy {
    type Position = Vec<u32>;
    type Move = ();

    fn options(&self, from: Vec<u32>) -> impl Iterator<Item = ((), Vec<u32>)> {
        (!from.is_empty()).then(|| std::iter::repeat(((), vec![]))).into_iter().flatten()
    }

    fn allocated_bytes(&self, at: &Vec<u32>) -> usize {
        4 * at.capacity()
    }
}

#[test]
fn a_retry_may_ask_with_an_equal_position_that_owns_less() {
    let mut memo = Memo::new(Roomy).with_limits(steps(0));
    let mut roomy = Vec::with_capacity(1 << 16);
    roomy.push(99);
    assert_eq!(memo.nim_value(&roomy), Err(SolveError::OutOfSteps { limit: 0 }));
    memo.set_limits(steps(0).with_memory(1 << 17));
    assert_eq!(memo.nim_value(&vec![99]), Err(SolveError::OutOfSteps { limit: 0 }));
}

/// Retries `long` until it ends, and asks `short` between any two tries.
fn interrupted<Player, T>(
    player: &mut Player,
    long: impl Fn(&mut Player) -> Result<T, SolveError>,
    short: impl Fn(&mut Player),
) -> Result<T, SolveError> {
    let retry = || match long(player) {
        Err(error @ SolveError::OutOfSteps { .. }) => {
            short(player);
            Err(error)
        }
        end => Ok(end),
    };
    let (end, calls) = resumed(retry);
    assert!((2..1_000).contains(&calls), "{calls} calls");
    end
}

#[test]
fn retries_end_though_other_questions_come_between() {
    let at = position("100");
    let expected = solver("0.77/misere").is_bad_position(&at);
    for kilobytes in (224..=320).step_by(16) {
        let end = interrupted(
            &mut solver("0.77/misere").with_limits(steps(10_000).with_memory(kilobytes << 10)),
            |solver| solver.is_bad_position(&at),
            |solver| assert_eq!(solver.is_bad_position(&position("0")), Ok(false)),
        );
        assert_eq!(end, expected, "{kilobytes} KiB");
    }

    let end = interrupted(
        &mut Memo::new(rules("take:1-3")).with_limits(steps(1_000).with_memory(256 << 10)),
        |memo| memo.nim_value(&position("1e9")),
        |memo| assert_eq!(memo.nim_value(&position("1")), Ok(1)),
    );
    assert_eq!(end, Err(SolveError::OutOfMemory { limit: 256 << 10 }));
}

/// Take 1 to 10 from one of two heaps. One heap of a million may also be broken into two.
struct RarelyBreaks;

impl RarelyBreaks {
    const BREAKS: u32 = 1_000_000;
}

impl Game for RarelyBreaks {
    type Position = [u32; 2];
    type Move = ();

    fn options(&self, [one, other]: [u32; 2]) -> impl Iterator<Item = ((), [u32; 2])> {
        let takes = |size: u32| (1..=size.min(10)).filter(move |_| size != Self::BREAKS);
        let in_one = takes(one).map(move |take| [one - take, other]);
        let in_other = takes(other).map(move |take| [one, other - take]);
        in_one.chain(in_other).chain((one == Self::BREAKS).then_some([3, 4])).map(|next| ((), next))
    }

    fn parts(&self, at: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        at.into_iter().filter(|&size| size > 0).map(|size| [size, 0])
    }
}

#[test]
fn a_move_that_broke_a_part_makes_no_later_question_dearer() {
    let slices = |memo: &mut Memo<RarelyBreaks>| resumed(|| memo.nim_value(&[5_000, 0]));
    let new = || Memo::new(RarelyBreaks).with_limits(steps(5_000));
    let mut used = new();
    assert_eq!(used.nim_value(&[RarelyBreaks::BREAKS, 0]), Ok(0));
    let ((value, when_used), (_, when_new)) = (slices(&mut used), slices(&mut new()));
    assert_eq!(value, 5_000 % 11);
    assert!(when_new > 10 && when_used <= when_new + 1, "{when_used} and not {when_new} calls");
}

/// Take 1 to 3, with an iterator that owns its position and may, for all it says, be very long.
struct Lazy;

impl Game for Lazy {
    type Position = Vec<u64>;
    type Move = u64;

    fn options(&self, at: Vec<u64>) -> impl Iterator<Item = (u64, Vec<u64>)> {
        (1..=at[0]).take_while(|&take| take <= 3).map(move |take| (take, vec![at[0] - take]))
    }
}

#[test]
fn a_large_position_costs_steps_whether_or_not_it_is_reported() {
    /// Two ways to count up for ever, on a board of 1 KiB. It reports so many bytes.
    struct Board(usize, Cell<u32>);

    impl Game for Board {
        type Position = Vec<Option<usize>>;
        type Move = ();

        fn options(&self, at: Self::Position) -> impl Iterator<Item = ((), Self::Position)> {
            self.1.set(self.1.get() + 1);
            (1..3).map(move |more| ((), vec![at[0].map(|count| count + more); 64]))
        }

        fn allocated_bytes(&self, _: &Self::Position) -> usize {
            self.0
        }
    }

    let [unreported, reported] = [0, 1_024].map(|bytes| {
        let mut memo = Memo::new(Board(bytes, Cell::new(0))).with_limits(steps(10_000));
        assert!(memo.nim_value(&vec![Some(0); 64]).is_err());
        memo.game().1.get()
    });
    assert!(4 * unreported.abs_diff(reported) < reported, "{unreported} and {reported}");
}

#[test]
fn a_lazy_iterator_is_not_charged_for_its_upper_bound() {
    let mut memo = Memo::new(Lazy).with_limits(steps(5_000_000));
    assert_eq!(memo.find_good_move(&vec![100_001]), Ok(Some(1)));
}

/// Nim on one heap, with an iterator that owns its position and knows its length.
struct Wide;

impl Game for Wide {
    type Position = Vec<u64>;
    type Move = u64;

    fn options(&self, at: Vec<u64>) -> impl Iterator<Item = (u64, Vec<u64>)> {
        (0..at[0]).map(move |left| (at[0] - left, vec![left]))
    }
}

#[test]
fn a_guess_at_the_size_of_a_list_refuses_nothing() {
    for coins in [1 << 25, 1 << 26, 1 << 40] {
        assert_eq!(nim_core::is_bad_position(&Wide, &vec![coins]), Ok(false));
        assert_eq!(Memo::new(Wide).is_bad_position(&vec![coins]), Ok(false));
    }
}

/// The position `true` has endlessly many parts, none of which has a move.
struct EndlessParts(Convention);

impl Game for EndlessParts {
    type Position = bool;
    type Move = ();

    fn options(&self, is_whole: bool) -> impl Iterator<Item = ((), bool)> {
        is_whole.then_some(((), false)).into_iter()
    }

    fn convention(&self) -> Convention {
        self.0
    }

    fn parts(&self, is_whole: bool) -> impl Iterator<Item = bool> {
        std::iter::repeat_n(false, if is_whole { usize::MAX } else { 1 })
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

#[test]
fn endless_parts_stop_at_the_steps() {
    for convention in [Convention::Normal, Convention::Misere] {
        let limits = Limits::unlimited().with_steps(1_000);
        let mut memo = Memo::new(EndlessParts(convention)).with_limits(limits);
        assert_eq!(memo.is_bad_position(&true), Err(SolveError::OutOfSteps { limit: 1_000 }));
    }
}

#[test]
fn the_advice_of_the_plain_recursion_can_be_followed() {
    for (game, heaps) in [("take:1", "601"), ("take:1-3/misere", "1002")] {
        let (game, at) = (rules(game), position(heaps));
        let advice = find_good_move(&game, &at).unwrap_err().to_string();
        assert!(advice.contains("use `find_good_move_memoized` or `Solver`"), "{advice}");
        assert_eq!(find_good_move_memoized(&game, &at), Ok(Some(Move::new(0, 1))));
        assert_eq!(Solver::new(game).find_good_move(&at), Ok(Some(Move::new(0, 1))));
    }
}

#[test]
fn the_advice_to_raise_a_limit_can_be_followed() {
    let (game, at) = (rules("kayles/misere"), position("30,11"));
    let expected = Solver::new(game.clone()).find_good_move(&at);
    for (tight, raised, remedy) in [
        (steps(100), steps(10_000_000), "`Limits::with_steps`"),
        (steps(10_000_000).with_memory(2_000), steps(10_000_000), "`Limits::with_memory`"),
    ] {
        let mut memo = Memo::new(&game).with_limits(tight);
        let mut solver = Solver::new(game.clone()).with_limits(tight);
        for refusal in [memo.find_good_move(&at), solver.find_good_move(&at)] {
            assert!(refusal.unwrap_err().to_string().contains(remedy));
        }
        memo.set_limits(raised);
        solver.set_limits(raised);
        assert_eq!(
            (&memo.find_good_move(&at), &solver.find_good_move(&at)),
            (&expected, &expected)
        );
    }
}

#[test]
fn the_advice_where_no_limit_would_help_can_be_followed() {
    let mut solver = solver("grundy").with_limits(Limits::unlimited());
    let advice = solver.nim_value(u64::MAX).unwrap_err().to_string();
    assert!(advice.ends_with("ask about a much smaller heap"), "{advice}");
    let advice = solver.period().unwrap_err().to_string();
    assert!(advice.ends_with("ask for the nim-values of single heaps instead"), "{advice}");
    assert_eq!(solver.nim_value(5), Ok(2));
}

#[test]
fn advice_names_nothing_that_the_question_lacks() {
    for limits in [steps(10), Limits::default().with_memory(100)] {
        let advice = solver("0.354").with_limits(limits).period().unwrap_err().to_string();
        assert!(advice.contains("`set_limits`") && !advice.contains("position"), "{advice}");
    }
    let advice = SolveError::OutOfMemory { limit: usize::MAX }.to_string();
    assert!(!advice.contains("limit"), "{advice}");
}

#[test]
fn a_clone_of_a_paused_memo_answers_what_the_original_does() {
    let (game, at) = (rules("take:1-3/misere"), position("3000"));
    let mut answered = 0;
    for memory in (140..300).step_by(20).map(|kilobytes| kilobytes << 10) {
        let mut memo = Memo::new(&game).with_limits(steps(500).with_memory(memory));
        let mut clones = Vec::new();
        let (answer, _) = resumed(|| match memo.is_bad_position(&at) {
            Err(error @ SolveError::OutOfSteps { .. }) => {
                clones.push(memo.clone());
                Err(error)
            }
            end => Ok(end),
        });
        for mut clone in clones.into_iter().step_by(5).filter(|_| answer.is_ok()) {
            assert_eq!(Ok(resumed(|| clone.is_bad_position(&at)).0), answer);
            answered += 1;
        }
    }
    assert!(answered > 0);
}

#[test]
fn equal_runs_end_alike_when_many_questions_take_turns() {
    let run = |memory| {
        let mut memo = Memo::new(rules("take:1-3")).with_limits(steps(50).with_memory(memory));
        let heaps = (0..5_000).map(|turn| 20 + 7 * (turn % 100));
        Vec::from_iter(heaps.map(|heap| memo.nim_value(&Position::single(heap))))
    };
    for memory in [100_000, 150_000] {
        let first = run(memory);
        assert!(first.contains(&Err(SolveError::OutOfMemory { limit: memory })));
        assert!((0..10).all(|_| run(memory) == first));
    }
}

#[test]
fn equal_heaps_are_searched_once() {
    let (rules, at) =
        (rules("0.07/misere"), Position::new(std::iter::repeat_n(2, 40_000).chain([34])));
    let mut solver = Solver::new(rules.clone()).with_limits(steps(20_000_000));
    let good: Vec<Move> = solver.good_moves(&at).unwrap().collect();
    for mv in rules.legal_moves(&at).filter(|mv| mv.heap() == 0 || mv.heap() >= 39_999) {
        assert_eq!(solver.is_bad_position(&rules.apply(&at, mv).unwrap()), Ok(good.contains(&mv)));
    }
}

#[test]
fn a_function_that_keeps_nothing_points_to_one_that_does() {
    /// Its one position is said to own all the memory there is.
    struct Vast;

    impl Game for Vast {
        type Position = ();
        type Move = ();

        fn options(&self, (): ()) -> impl Iterator<Item = ((), ())> {
            std::iter::once(((), ()))
        }

        fn allocated_bytes(&self, (): &()) -> usize {
            usize::MAX
        }
    }

    let out_of_memory = find_good_move_memoized(&Vast, &()).unwrap_err();
    for error in [out_of_memory, SolveError::OutOfSteps { limit: 1 }] {
        assert!(error.to_string().contains("ask a `Memo`, `Solver` or `Tablebase`"), "{error}");
    }
}

#[test]
#[ignore = "slow: run with --release"]
fn a_full_memo_makes_room_under_the_default_limits() {
    let (mut memo, at) = (Memo::new(rules("take:1-3/misere")), position("6e6"));
    assert_eq!(memo.nim_value(&at), Ok(0));
    assert_eq!(memo.find_good_move(&at), Ok(Some(Move::new(0, 3))));
}
