//! No search counts a tie as a win or a loss.

use nim_core::{
    Convention, Game, GameState, Memo, SolveError, find_good_move, find_good_move_memoized,
    is_bad_position,
};

/// Take a coin from one of two heaps. Every line of play ends in a tie.
#[derive(Clone, Copy, Debug)]
struct Tied {
    convention: Convention,
    /// Whether `parts` separates the heaps, and then whether it leaves out the empty ones.
    parts: Option<bool>,
}

impl Game for Tied {
    type Position = [u8; 2];
    type Move = ();

    fn options(&self, [a, b]: [u8; 2]) -> impl Iterator<Item = ((), [u8; 2])> {
        let options = [a.checked_sub(1).map(|a| [a, b]), b.checked_sub(1).map(|b| [a, b])];
        options.into_iter().flatten().map(|next| ((), next))
    }

    fn convention(&self) -> Convention {
        self.convention
    }

    fn is_tie(&self, at: &[u8; 2]) -> bool {
        assert_eq!(at, &[0, 0], "only an ending may be asked about");
        true
    }

    fn parts(&self, at: [u8; 2]) -> impl Iterator<Item = [u8; 2]> {
        let Some(drops_empty) = self.parts else { return vec![at].into_iter() };
        let kept = at.into_iter().filter(|&coins| coins > 0 || !drops_empty);
        Vec::from_iter(kept.map(|coins| [coins, 0])).into_iter()
    }

    fn keeps_game_tree(&self) -> bool {
        true
    }
}

fn games() -> impl Iterator<Item = Tied> {
    let with = |convention| [None, Some(false), Some(true)].map(|parts| Tied { convention, parts });
    [Convention::Normal, Convention::Misere].into_iter().flat_map(with)
}

#[test]
fn every_question_that_meets_a_tie_is_an_error() {
    for (game, at) in games().flat_map(|game| [[0, 0], [1, 0], [3, 0], [3, 1]].map(|at| (game, at)))
    {
        let mut memo = Memo::new(game);
        let errors = [
            find_good_move(&game, &at).err(),
            is_bad_position(&game, &at).err(),
            find_good_move_memoized(&game, &at).err(),
            memo.is_bad_position(&at).err(),
            memo.good_moves(&at).err(),
            memo.nim_value(&at).err(),
            memo.move_to_value(&at, 1).err(),
            memo.misere_nim_value(&at).err(),
            memo.remoteness(&at).err(),
            memo.best_move(&at).err(),
        ];
        assert_eq!(errors, [const { Some(SolveError::Tie) }; 10], "{game:?} at {at:?}");
        assert_eq!(memo.known_verdict(&at), None, "{game:?} at {at:?}");
    }
}

#[test]
fn nobody_wins_a_tie() {
    for game in games() {
        let mut state = GameState::of(&game, [1, 0]);
        assert_eq!((state.is_over(), state.winner()), (false, None));
        state.play(()).unwrap();
        assert_eq!((state.is_over(), state.winner()), (true, None));
    }
}

#[test]
fn the_errors_advise_a_tablebase() {
    assert!(
        [SolveError::Tie, SolveError::Cycle]
            .iter()
            .all(|it| it.to_string().contains("`Tablebase`"))
    );
}
