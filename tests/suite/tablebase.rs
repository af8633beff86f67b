//! `Tablebase`: its answers, and the promises of its limits.

use crate::common::{
    any_position, any_rules, check_in_turns,
    games::{Chopsticks, ConnectFour, KingAndRook, LGame, RandomGraph, TicTacToe},
    resumed, rows, seeded, steps,
};
use nim_core::{
    Convention, Game, Limits, Memo,
    Outcome::{self, Draw, Loss, Win},
    Rules, SolveError, Tablebase,
};
use proptest::{collection::vec, prelude::*};
use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    hash::Hash,
};

/// A game in normal play, given by the options of each position. It counts those that it lists.
#[derive(Clone)]
struct Listed<P, I> {
    options: fn(P) -> I,
    listed: Cell<usize>,
}

fn game<P, I>(options: fn(P) -> I) -> Listed<P, I> {
    Listed { options, listed: Cell::new(0) }
}

impl<P: Clone, I: IntoIterator<Item = P>> Game for Listed<P, I> {
    type Position = P;
    type Move = P;

    fn options(&self, from: P) -> impl Iterator<Item = (P, P)> {
        (self.options)(from).into_iter().map(|next| {
            self.listed.set(self.listed.get() + 1);
            (next.clone(), next)
        })
    }
}

/// A positive number counts down to 0, and a negative one goes on for ever.
fn countdown() -> Listed<i64, Option<i64>> {
    game(|n| (n != 0).then_some(n - 1))
}

/// The start, and the counts of all, won, lost and drawn positions, as `draws.tsv` has them.
fn census<G: Game<Position: Eq + Hash>>(game: G, start: G::Position) -> [String; 5] {
    let mut tablebase = Tablebase::new(game);
    let start = match tablebase.outcome(&start).unwrap() {
        Win(moves) => format!("win in {moves}"),
        Loss(moves) => format!("loss in {moves}"),
        Draw => "draw".into(),
    };
    let count = |is_it: fn(Outcome) -> bool| {
        tablebase.positions().filter(|&(_, outcome)| is_it(outcome)).count().to_string()
    };
    let (won, lost) = (count(|it| matches!(it, Win(_))), count(|it| matches!(it, Loss(_))));
    [start, tablebase.positions_known().to_string(), won, lost, count(|it| it == Draw)]
}

fn check_reference(large: bool) {
    for [name, expected @ ..] in rows::<6>(include_str!("../data/draws.tsv")) {
        if (expected[1].parse::<u32>().unwrap() > 100_000) != large {
            continue;
        }
        let found = match name {
            "tic-tac-toe" => census(TicTacToe, TicTacToe::START),
            "connect four, 4 by 4" => census(ConnectFour::new(4, 4), ConnectFour::START),
            "the L game, up to symmetry" => census(LGame::default(), LGame::START),
            chopsticks => {
                let fingers = chopsticks.split(' ').nth(1).unwrap().parse().unwrap();
                census(Chopsticks { fingers }, Chopsticks::START)
            }
        };
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn small_reference_games() {
    check_reference(false);
}

#[test]
#[ignore = "slow: run with --release"]
fn large_reference_games() {
    check_reference(true);
}

#[test]
#[ignore = "slow: run with --release"]
fn the_default_limits_reach_what_the_docs_promise() {
    assert_eq!(census(ConnectFour::new(5, 4), ConnectFour::START)[..2], ["draw", "3945711"]);

    // The longest mate with a rook is known to take 16 moves of White.
    let mut chess = Tablebase::new(KingAndRook);
    assert!(matches!(chess.outcome(&KingAndRook::START), Ok(Win(_))));
    let wins = chess.positions().filter_map(|(_, it)| if let Win(n) = it { Some(n) } else { None });
    assert_eq!(wins.max(), Some(31));

    let mut random = Tablebase::new(RandomGraph { nodes: 6_000_000, most_edges: 8 });
    assert!(random.outcome(&0).is_ok() && random.positions_known() > 5_000_000);
}

#[test]
fn a_ring_is_decided_although_it_repeats() {
    // A token moves by 2 or 3 on a ring of 4 cells, and cell 0 has no move.
    let outcomes = |steps: [u8; 2]| {
        let mut tablebase = Tablebase::new(game(|(cell, steps): (u8, [u8; 2])| {
            steps.into_iter().filter(move |_| cell > 0).map(move |by| ((cell + by) % 4, steps))
        }));
        [1, 3].map(|cell| tablebase.outcome(&(cell, steps)).unwrap())
    };
    let (upwards, downwards) = ([2, 3], [4 - 2, 4 - 3]);
    assert_eq!(outcomes(upwards), [Win(1), Loss(2)]);
    assert_eq!(outcomes(downwards), [Loss(2), Win(1)]);
}

#[test]
fn the_players_may_have_different_moves() {
    let ring = game(|(cell, least): (u8, u8)| {
        let steps = (least..=least + 1).filter(move |_| cell > 0);
        steps.map(move |by| ((cell + by) % 8, 3 - least))
    });
    let mut tablebase = Tablebase::new(ring);
    let outcomes = Vec::from_iter((1..=7).map(|cell| tablebase.outcome(&(cell, 1)).unwrap()));
    assert_eq!(outcomes, [Draw, Win(3), Win(3), Loss(2), Draw, Win(1), Win(1)]);
}

/// Players pick unused numbers from 1 to 5, and whoever brings the total to the target wins.
struct Picking {
    target: u32,
}

impl Picking {
    fn is_reached(&self, picked: &[u32]) -> bool {
        picked.iter().sum::<u32>() >= self.target
    }
}

impl Game for Picking {
    type Position = Vec<u32>;
    type Move = u32;

    fn options(&self, picked: Vec<u32>) -> impl Iterator<Item = (u32, Vec<u32>)> {
        (1..=5).filter_map(move |n| {
            let is_legal = !self.is_reached(&picked) && !picked.contains(&n);
            is_legal.then(|| (n, [&picked[..], &[n]].concat()))
        })
    }

    fn is_tie(&self, picked: &Vec<u32>) -> bool {
        !self.is_reached(picked)
    }
}

#[test]
fn a_total_that_nobody_can_reach_is_a_draw() {
    let outcome = |target| Tablebase::new(Picking { target }).outcome(&vec![]).unwrap();
    assert_eq!([50, 15, 6].map(outcome), [Draw, Win(5), Loss(2)]);
}

/// A token on a graph. It has a `canonical` and `parts` that would spoil every answer.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<Vec<usize>>,
    ties: Vec<bool>,
    convention: Convention,
}

impl Game for Graph {
    type Position = usize;
    type Move = usize;

    fn options(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        self.edges[node].iter().copied().enumerate()
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn is_tie(&self, &node: &usize) -> bool {
        assert!(self.edges[node].is_empty(), "only an end can be a tie");
        self.ties[node]
    }

    fn canonical(&self, _: usize) -> usize {
        0
    }

    fn parts(&self, _: usize) -> impl Iterator<Item = usize> {
        [0, 0].into_iter()
    }
}

impl Graph {
    /// The simple twin: round `n` finds the nodes of remoteness `n` by their definition.
    fn outcomes(&self) -> Vec<Outcome> {
        let end = if self.convention == Convention::Normal { Loss(0) } else { Win(0) };
        let mut known = vec![Draw; self.edges.len()];
        for round in 0..known.len() as u64 {
            known = Vec::from_iter(self.edges.iter().enumerate().map(|(node, edges)| {
                let mut options = edges.iter().map(|&next| known[next]);
                match known[node] {
                    Draw if edges.is_empty() => [end, Draw][usize::from(self.ties[node])],
                    Draw if options.clone().any(|it| matches!(it, Loss(_))) => Win(round),
                    Draw if options.all(|it| matches!(it, Win(_))) => Loss(round),
                    outcome => outcome,
                }
            }));
        }
        known
    }

    fn best_move(&self, outcomes: &[Outcome], node: usize) -> Option<usize> {
        self.edges[node].iter().position(|&next| match outcomes[next] {
            Win(moves) => outcomes[node] == Loss(moves + 1),
            Loss(moves) => outcomes[node] == Win(moves + 1),
            Draw => outcomes[node] == Draw,
        })
    }

    fn reach(&self, node: usize, reached: &mut BTreeSet<usize>) {
        if reached.insert(node) {
            self.edges[node].iter().for_each(|&next| self.reach(next, reached));
        }
    }
}

const NODES: usize = 60;

/// Most edges go a little way down, so that games are long and later questions find new nodes.
fn any_graph() -> impl Strategy<Value = Graph> {
    let step = || prop_oneof![24 => -4..0_isize, 4 => 0..3_isize, 1 => -30..30_isize];
    let steps = prop_oneof![1 => Just(vec![]), 12 => vec(step(), 1..4), 1 => vec(step(), 4..40)];
    let ties = vec(prop::bool::weighted(0.2), NODES);
    (vec(steps, NODES), ties, any::<bool>()).prop_map(|(steps, ties, misere)| {
        let edges = steps.iter().enumerate().map(|(node, steps)| {
            let targets = steps.iter().filter_map(|&step| node.checked_add_signed(step));
            targets.filter(|&next| next < NODES).collect()
        });
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        Graph { edges: edges.collect(), ties, convention }
    })
}

fn any_steps() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), 1..100_u64, Just(u64::MAX)]
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn any_order_of_questions_equals_the_twin(
        graph in any_graph(),
        questions in vec(0..NODES, 1..12),
        slice in any_steps(),
    ) {
        let (expected, mut reached) = (graph.outcomes(), BTreeSet::new());
        let mut tablebase = Tablebase::new(&graph).with_limits(steps(slice));
        for node in questions {
            let best = resumed(|| tablebase.best_move(&node)).0;
            prop_assert_eq!(best, graph.best_move(&expected, node));
            prop_assert_eq!(tablebase.outcome(&node), Ok(expected[node]));
            graph.reach(node, &mut reached);
            let solved = BTreeMap::from_iter(tablebase.positions());
            prop_assert_eq!(solved, reached.iter().map(|node| (node, expected[*node])).collect());
            prop_assert_eq!(tablebase.positions_known(), reached.len());
        }
    }

    #[test]
    fn questions_that_take_turns_all_end(
        graph in any_graph(),
        questions in vec(0..NODES, 2..8),
        slice in 0..100_u64,
    ) {
        let expected = graph.outcomes();
        let mut tablebase = Tablebase::new(&graph).with_limits(steps(slice));
        check_in_turns(
            questions,
            |node| tablebase.outcome(node).map(|it| format!("{it:?}")),
            |&node| Ok(format!("{:?}", expected[node])),
        );
        prop_assert!(tablebase.positions().all(|(&node, outcome)| outcome == expected[node]));
    }

    #[test]
    fn games_that_end_equal_the_memo(rules in any_rules(), at in any_position(3, 7)) {
        let (mut memo, mut tablebase) = (Memo::new(&rules), Tablebase::new(&rules));
        let verdict = if memo.is_bad_position(&at)? { Loss } else { Win };
        prop_assert_eq!(tablebase.outcome(&at)?, verdict(memo.remoteness(&at)?));
        prop_assert_eq!(tablebase.best_move(&at)?, memo.best_move(&at)?);
    }
}

/// Where a new one refuses, nothing is promised. So this also checks that most questions are
/// answered, and that the memory is tight enough for a refusal now and then.
#[test]
fn in_tight_memory_a_used_tablebase_answers_what_a_new_one_does() {
    let (answered, refused) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(1_000), |(
        graph in any_graph(),
        questions in vec(0..NODES, 1..12),
        memory in 0..8_000_usize,
        slice in any_steps(),
    )| {
        let (expected, limits) = (graph.outcomes(), steps(slice).with_memory(memory));
        let ask = |tablebase: &mut Tablebase<_>, node| {
            resumed(|| match tablebase.best_move(&node) {
                Err(SolveError::OutOfMemory { .. }) => Ok(None),
                answer => answer.map(Some),
            })
        };
        let [mut used, mut equal] = [(); 2].map(|()| Tablebase::new(&graph).with_limits(limits));
        for node in questions {
            let (answer, calls) = ask(&mut used, node);
            prop_assert_eq!((answer, calls), ask(&mut equal, node));
            match answer {
                Some(best) => prop_assert_eq!(best, graph.best_move(&expected, node)),
                None => {
                    let new = ask(&mut Tablebase::new(&graph).with_limits(limits), node);
                    prop_assert_eq!(new.0, None);
                }
            }
            let count = if answer.is_some() { &answered } else { &refused };
            count.set(count.get() + 1);
        }
    });
    let (answered, refused) = (answered.get(), refused.get());
    assert!(
        answered > refused && 100 * refused > answered,
        "{answered} answered, {refused} refused"
    );
}

#[test]
fn a_clone_of_a_paused_tablebase_goes_on_from_there() {
    let new = || Tablebase::new(Chopsticks { fingers: 5 }).with_limits(steps(50));
    let (mut whole, mut paused) = (new(), new());
    let calls = resumed(|| whole.outcome(&Chopsticks::START)).1;
    for done in 1..calls {
        assert!(paused.outcome(&Chopsticks::START).is_err());
        assert_eq!((paused.positions_known(), paused.positions().count()), (0, 0));
        let mut clone = paused.clone();
        assert_eq!(resumed(|| clone.outcome(&Chopsticks::START)), (Loss(26), calls - done));
    }
}

#[test]
fn slices_cost_little_more_than_one_call() {
    let graph = RandomGraph { nodes: 20_000, most_edges: 8 };
    let calls = |slice| {
        let mut tablebase = Tablebase::new(graph).with_limits(steps(slice));
        resumed(|| tablebase.outcome(&0)).1
    };
    let (short, long) = (calls(100), calls(10_000));
    assert!(long > 10 && short <= 110 * long, "{short} short calls, and {long} long ones");
}

#[test]
fn an_infinite_game_ends_at_the_limits_and_holds_up_no_other_question() {
    let mut tablebase = Tablebase::new(countdown()).with_limits(steps(10_000).with_memory(1 << 20));
    assert_eq!(tablebase.outcome(&-1), Err(SolveError::OutOfSteps { limit: 10_000 }));
    assert_eq!(tablebase.outcome(&9), Ok(Win(9)));
    assert!(tablebase.outcome(&-1).is_err());
    tablebase.set_limits(steps(0));
    assert_eq!((tablebase.best_move(&8), tablebase.positions_known()), (Ok(Some(7)), 10));

    tablebase.set_limits(Limits::unlimited().with_memory(1 << 20));
    assert_eq!(tablebase.outcome(&-1), Err(SolveError::OutOfMemory { limit: 1 << 20 }));
    assert_eq!(tablebase.outcome(&10_000), Ok(Loss(10_000)));
    assert!(tablebase.outcome(&100_000).is_err());
    tablebase.set_limits(Limits::default());
    assert_eq!(tablebase.outcome(&100_000), Ok(Loss(100_000)));
}

#[test]
fn questions_that_do_not_fit_together_still_end() {
    // Each million is a countdown of its own.
    let mut tablebase = Tablebase::new(game(|n: u32| (n % 1_000_000 > 0).then(|| n - 1)));
    for kilobytes in (100..400).step_by(50) {
        tablebase.set_limits(steps(1_000).with_memory(kilobytes << 10));
        let mut open = Vec::from_iter((0..4).map(|it| (kilobytes as u32 + it) * 1_000_000 + 3_000));
        resumed(|| {
            open.retain(|at| match tablebase.outcome(at) {
                Ok(outcome) => {
                    assert_eq!(outcome, Loss(3_000));
                    false
                }
                Err(error) => matches!(error, SolveError::OutOfSteps { .. }),
            });
            if open.is_empty() { Ok(()) } else { Err(SolveError::OutOfSteps { limit: 0 }) }
        });
    }
}

#[test]
fn an_endless_list_of_options_ends_at_the_limits() {
    // From 1 all the moves lead to 0, and from 2 each leads to an end of its own.
    let endless =
        game(|n: u64| (3..).take_while(move |_| n == 1 || n == 2).map(move |it| it * (n - 1)));
    for start in [1, 2] {
        let mut tablebase = Tablebase::new(&endless).with_limits(steps(1_000));
        for _ in 0..10 {
            assert_eq!(tablebase.best_move(&start), Err(SolveError::OutOfSteps { limit: 1_000 }));
        }
        assert_eq!(tablebase.outcome(&0), Ok(Loss(0)));
        tablebase.set_limits(Limits::unlimited().with_memory(1 << 20));
        assert_eq!(tablebase.outcome(&start), Err(SolveError::OutOfMemory { limit: 1 << 20 }));
    }
}

#[test]
fn a_wide_position_is_not_listed_again_for_each_slice() {
    let width = if cfg!(debug_assertions) { 100_000 } else { 3_000_000 };
    for slice in [0, 1_000] {
        let wide = game(|n: u32| (0..n).map(|_| 0));
        let mut tablebase = Tablebase::new(wide).with_limits(steps(slice));
        let answer = (0..2 * width).find_map(|_| tablebase.outcome(&width).ok());
        assert_eq!(answer, Some(Win(1)));
        assert!(tablebase.game().listed.get() < 20 * width as usize);
    }
}

#[test]
fn later_questions_cost_only_their_own_positions() {
    let mut tablebase = Tablebase::new(countdown());
    assert_eq!(tablebase.outcome(&100_000), Ok(Loss(100_000)));
    tablebase.set_limits(steps(100));
    for n in (100_002..140_000).step_by(2) {
        assert_eq!(tablebase.outcome(&n), Ok(Loss(n as u64)));
    }
    assert_eq!(tablebase.game().listed.get(), tablebase.positions_known() - 1);
}

#[test]
fn it_can_be_shared_and_shown() {
    fn show(shared: impl Clone + Debug + Send + Sync) -> String {
        format!("{shared:?}")
    }
    let shown = show(Tablebase::new(Rules::nim()));
    assert!(shown.starts_with("Tablebase { game: ") && shown.ends_with("positions: 0, .. }"));
}

/// Two lines that play alike, of which `canonical` joins only the starts.
struct HalfJoined;

impl Game for HalfJoined {
    type Position = (u8, bool);
    type Move = u8;

    fn options(&self, (coins, line): (u8, bool)) -> impl Iterator<Item = (u8, (u8, bool))> {
        (1..=coins.min(2)).map(move |take| (take, (coins - take, line)))
    }

    fn canonical(&self, (coins, line): (u8, bool)) -> (u8, bool) {
        (coins, line && coins != 5)
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

#[test]
fn a_canonical_that_misses_some_likenesses_still_gives_the_best_move() {
    for limits in [steps(1), steps(1_000)] {
        let mut tablebase = Tablebase::new(HalfJoined).with_limits(limits);
        assert_eq!(resumed(|| tablebase.best_move(&(5, true))).0, Some(2));
        assert!(tablebase.positions().all(|(&at, _)| HalfJoined.canonical(at) == at));
    }
}

#[test]
fn the_best_move_takes_the_steps_of_one_call() {
    let new = |limit| Tablebase::new(HalfJoined).with_limits(steps(limit));
    let enough_for_one_line = (0..).find(|&limit| new(limit).outcome(&(5, true)).is_ok()).unwrap();
    let mut tablebase = new(enough_for_one_line);
    assert!(tablebase.best_move(&(5, true)).is_err());
    assert_eq!(tablebase.best_move(&(5, true)), Ok(Some(2)));
}
