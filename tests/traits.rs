//! The traits that users may rely on. Losing one breaks their build, and this one.

use nim_core::*;
use std::{error::Error, fmt::Debug, hash::Hash, thread};

const fn shareable<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
const fn key<T: Clone + Debug + Send + Sync + Eq + Hash>() {}
const fn small<T: Copy + Debug + Send + Sync + Eq + Hash>() {}
const fn ordered<T: Ord>() {}
const fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

const _: [(); 19] = [
    shareable::<Solver>(),
    shareable::<Memo<Rules>>(),
    key::<Rules>(),
    key::<Position>(),
    key::<GameState>(),
    small::<Move>(),
    small::<Player>(),
    small::<Convention>(),
    small::<Limits>(),
    small::<Period>(),
    ordered::<Move>(),
    ordered::<Position>(),
    ordered::<Player>(),
    ordered::<Convention>(),
    error::<RulesError>(),
    error::<MoveError>(),
    error::<SolveError>(),
    error::<ParseError>(),
    shareable::<GameState>(),
];

#[test]
fn lists_of_moves_outlive_their_position_and_cross_threads() {
    let (rules, mut solver) = (Rules::nim(), Solver::new(Rules::nim()));
    let legal = rules.legal_moves(&Position::single(3));
    let good = solver.good_moves(&Position::single(3)).unwrap();
    let counts = thread::scope(|scope| scope.spawn(|| (legal.count(), good.count())).join());
    assert_eq!(counts.unwrap(), (3, 1));
}

#[test]
fn debug_output_is_short() {
    let mut solver = Solver::new(Rules::grundys_game());
    solver.nim_value(999).unwrap();
    let printed = format!("{solver:?} {:?}", Position::new([1, 2]));
    assert!(printed.starts_with("Solver { rules: Rules(grundy), limits"), "{printed}");
    assert!(printed.ends_with("heaps_solved: 1000, .. } Position([1, 2])"), "{printed}");

    let mut memo = Memo::new(Rules::nim());
    memo.nim_value(&Position::single(4)).unwrap();
    memo.is_bad_position(&Position::single(1)).unwrap();
    assert!(format!("{memo:?}").ends_with("positions: 7, .. }"), "{memo:?}");
}
