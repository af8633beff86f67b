//! The traits that users may rely on. Losing one breaks their build, and this one.

use nim_core::*;
use std::{error::Error, fmt::Debug, hash::Hash, thread};

const fn shareable<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
const fn key<T: Clone + Debug + Send + Sync + Eq + Hash>() {}
const fn small<T: Copy + Debug + Send + Sync + Eq + Hash>() {}
const fn comparable<T: Eq>() {}
const fn ordered<T: Ord>() {}
const fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

const _: [(); 27] = [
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
    error::<GameError>(),
    shareable::<GameState>(),
    shareable::<History>(),
    comparable::<History>(),
    shareable::<Opponent<Solver>>(),
    small::<Level>(),
    ordered::<Level>(),
    shareable::<Quotient>(),
    shareable::<Explanation>(),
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
fn debug_output_does_not_grow_with_the_tables() {
    let (mut solver, mut memo) = (Solver::new(Rules::grundys_game()), Memo::new(Rules::nim()));
    solver.nim_value(2_999).unwrap();
    memo.nim_value(&Position::single(299)).unwrap();
    let quotient = solver.misere_quotient(21).unwrap();
    for printed in [format!("{solver:?}"), format!("{memo:?}"), format!("{quotient:?}")] {
        assert!(printed.len() < 200, "{printed}");
    }
}

#[test]
fn types_are_inferred_without_naming_the_game() -> Result<(), Box<dyn Error>> {
    let mut game = GameState::new("nim".parse()?, "3,4".parse()?);
    game.play("0:3".parse()?)?;
    assert_eq!(game.position().heaps(), [0, 4]);
    assert_eq!(GameState::default().rules().convention(), Convention::Misere);
    Ok(())
}
