//! The misère quotient as users read it.

use crate::common::{any_position, any_rules, position, resumed, rules, seeded, solver, steps};
use nim_core::{Limits, Memo, Position, Quotient, Rules, SolveError, Solver};
use proptest::{collection::vec, prelude::*};
use std::collections::HashSet;

/// All that can be read off a quotient, for heaps up to 40.
fn reading(quotient: &Quotient) -> impl PartialEq + std::fmt::Debug + use<> {
    let elements = || 0..quotient.order().min(60);
    (
        (quotient.order(), quotient.period(), quotient.bad_elements().collect::<Vec<_>>()),
        Vec::from_iter((0..40).map(|heap| quotient.element(&Position::single(heap)))),
        Vec::from_iter(elements().map(|element| quotient.example(element))),
        Vec::from_iter(elements().flat_map(|a| elements().map(move |b| quotient.product(a, b)))),
    )
}

/// Every game of these tests has a small quotient up to this heap, so a refusal there is a fault.
/// A few heaps later, some quotients are enormous or infinite.
const ALWAYS_SMALL: u64 = 4;

/// The highest bound up to `up_to` at which the quotient is small enough to check in full, and that
/// quotient.
fn small_quotient(rules: &Rules, up_to: u64) -> (u64, Quotient) {
    let new = || Solver::new(rules.clone()).with_limits(steps(500_000));
    let mut bounds = (up_to.min(ALWAYS_SMALL)..=up_to).rev();
    let small = bounds.find_map(|bound| {
        Some((bound, new().misere_quotient(bound).ok().filter(|it| it.order() < 200)?))
    });
    small.unwrap_or_else(|| panic!("{rules} has no small quotient"))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_quotient_is_the_reduced_monoid_of_its_game(
        rules in any_rules(),
        up_to in 0..=9_u64,
        positions in vec(any_position(4, 9), 6),
    ) {
        let (up_to, quotient) = small_quotient(&rules, up_to);
        let mut memo = Memo::new(rules.misere());
        let (order, bad) = (quotient.order(), HashSet::<usize>::from_iter(quotient.bad_elements()));
        for at in positions {
            let at = Position::new(at.heaps().iter().copied().filter(|&size| size <= up_to));
            let element = quotient.element(&at).unwrap();
            prop_assert_eq!(memo.is_bad_position(&at), Ok(bad.contains(&element)), "{}", at);
            let mut heaps =
                at.heaps().iter().map(|&size| quotient.element(&Position::single(size)));
            prop_assert_eq!(
                heaps.try_fold(0, |product, heap| quotient.product(product, heap?)),
                Some(element)
            );
        }
        // Each element is a position's, and some third element tells any two apart.
        prop_assert!(
            (0..order)
                .all(|element| quotient.element(&quotient.example(element).unwrap())
                    == Some(element))
        );
        let outcomes =
            |a| Vec::from_iter((0..order).map(|b| bad.contains(&quotient.product(a, b).unwrap())));
        prop_assert_eq!(HashSet::<Vec<bool>>::from_iter((0..order).map(outcomes)).len(), order);

        prop_assert_eq!(quotient.element(&Position::new([0, up_to + 1])), None);
        prop_assert_eq!(
            (quotient.product(0, order), quotient.product(usize::MAX, 0), quotient.example(order)),
            (None, None, None)
        );
    }

    #[test]
    fn earlier_questions_and_slices_change_nothing(
        rules in any_rules(),
        bounds in vec(prop_oneof![5 => 0..36_u64, 1 => Just(u64::MAX)], 2..4),
    ) {
        let new = || Solver::new(rules.clone().misere()).with_limits(steps(100_000));
        let mut used = new().with_limits(steps(300));
        for up_to in bounds {
            used.is_bad_position(&Position::single(up_to / 2)).ok();
            // Where a new solver refuses, the used one is compared at a bound that cannot fail.
            let (up_to, expected) = match new().misere_quotient(up_to) {
                Ok(expected) => (up_to, expected),
                Err(_) => (ALWAYS_SMALL, new().misere_quotient(ALWAYS_SMALL).unwrap()),
            };
            prop_assert_eq!(reading(&resumed(|| used.misere_quotient(up_to)).0), reading(&expected));
        }
    }
}

#[test]
fn subtraction_games_have_the_quotients_of_nim() {
    for (game, up_to, order, period) in [
        ("nim", 0, 1, None),
        ("nim", 1, 2, None),
        ("nim", 1_000, 1_026, None),
        ("take:1-3/misere", u64::MAX, 6, Some(4)),
        ("take:1,2,1e9", u64::MAX, 6, Some(3)),
        ("take:1,3,4", u64::MAX, 6, Some(7)),
        ("take:1e9-2e9", u64::MAX, 6, Some(3_000_000_000)),
        ("take:1e19..", u64::MAX, 2, None),
    ] {
        let quotient = solver(game).misere_quotient(up_to).unwrap();
        assert_eq!(
            (quotient.order(), quotient.period().map(|period| period.length)),
            (order, period),
            "{game}"
        );
        assert!(quotient.element(&Position::single(up_to)).is_some());
    }
}

#[test]
fn quotients_that_have_no_end_are_refused() {
    for game in ["nim", "grundy", "0.[7]"] {
        let error = solver(game).misere_quotient(u64::MAX).err();
        assert_eq!(error, Some(SolveError::HeapOutOfReach { heap: u64::MAX }), "{game}");
    }
}

#[test]
fn a_period_covers_every_heap_up_to_the_bound() {
    let (all, some) = (
        solver("kayles").misere_quotient(u64::MAX).unwrap(),
        solver("kayles").misere_quotient(5_000).unwrap(),
    );
    assert_eq!(some.element(&position("5000,4999")), all.element(&position("5000,4999")));
    assert_eq!((some.element(&position("5001")), some.period()), (None, None));
}

/// At heap 13 a stand-in goes stale, and the game that trusts it has no finite quotient.
#[test]
#[ignore = "slow: run with --release"]
fn a_stale_stand_in_does_not_hide_a_small_quotient() {
    let new = || solver("0.7146/misere").with_limits(steps(5_000_000));
    let quotient = new().misere_quotient(13).unwrap();
    assert_eq!((quotient.order(), quotient.bad_elements().count()), (18, 4));

    let many = Position::new((0..100).map(|index| 27 - index % 27));
    let is_bad = new().is_bad_position(&many).unwrap();
    assert_eq!(new().find_good_move(&many).unwrap().is_none(), is_bad);

    let (whole, mut memo) = (new().misere_quotient(27).unwrap(), Memo::new(rules("0.7146/misere")));
    for at in ["13,13", "14,7,3", "20,5", "27"].map(position) {
        let is_bad = whole.bad_elements().any(|bad| Some(bad) == whole.element(&at));
        assert_eq!(memo.is_bad_position(&at), Ok(is_bad), "{at}");
    }
    for slice in [1, 37, 5_000] {
        let mut solver = new().with_limits(steps(slice));
        assert_eq!(reading(&resumed(|| solver.misere_quotient(27)).0), reading(&whole));
    }
}

#[test]
fn reading_the_nim_values_for_a_quotient_takes_steps() {
    // The values are known, and the monoid is tiny. All that is left is to read 30,001 heaps.
    let mut known = solver("take:1,2,30000");
    assert_eq!(known.period().unwrap().unwrap().length, 30_001);
    known.set_limits(steps(1_000));
    let (quotient, calls) = resumed(|| known.misere_quotient(u64::MAX));
    assert_eq!(quotient.order(), 6);
    assert!(calls > 10, "{calls} calls");

    let error = solver("nim").with_limits(steps(1_000)).misere_quotient(200_000_000).err();
    assert_eq!(error, Some(SolveError::OutOfSteps { limit: 1_000 }));
}

/// The largest generator of this game has a million moves, but the game plays like Nim.
#[test]
#[ignore = "slow: run with --release"]
fn a_quotient_of_heaps_with_very_many_options() {
    assert_eq!(solver("0.[7]").misere_quotient(2_100).unwrap().order(), 4_098);
}

#[test]
#[ignore = "slow: run with --release"]
fn equal_runs_need_equal_memory() {
    // This game makes generators of heaps below earlier ones, and so forgets cached results.
    let fits = |bytes| {
        let limits = Limits::default().with_memory(bytes);
        solver("0.774").with_limits(limits).misere_quotient(10).is_ok()
    };
    let sizes = Vec::from_iter((0..1 << 20).step_by(4));
    let least = sizes[sizes.partition_point(|&bytes| !fits(bytes))];
    for bytes in [least - 4, least, 216_508] {
        assert!((0..20).all(|_| fits(bytes) == (bytes >= least)), "{bytes} bytes");
    }
}

#[test]
fn a_quotient_that_is_too_large_does_not_deny_a_period() {
    let mut solver = solver("take:1-3e9").with_limits(nim_core::Limits::unlimited());
    assert_eq!(solver.period().unwrap().unwrap().length, 3_000_000_001);
    for up_to in [2_500_000_000, u64::MAX] {
        let error = solver.misere_quotient(up_to).unwrap_err();
        assert_eq!(error, SolveError::QuotientOutOfReach);
    }
    assert_eq!(solver.misere_quotient(100).unwrap().order(), 130);
}

/// The operations on sets go one call deeper for each generator. This family of games needs nearly
/// four generators for each digit 5, though its quotient stays small. An unoptimised build is much
/// slower and has much larger frames, so it gets a shorter code and a larger stack.
#[test]
fn stack_of_a_quotient_with_hundreds_of_generators() {
    let (fives, bytes) = if cfg!(debug_assertions) { (40, 1 << 20) } else { (160, 128 << 10) };
    let code = format!("0.{}{}6", "5".repeat(fives), "0".repeat(fives / 2));
    let mut solver = solver(&code).with_limits(Limits::unlimited());
    let work = move || solver.misere_quotient(12 * fives as u64).map(|quotient| quotient.order());
    let order = std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
    assert_eq!(order, Ok(24));
}

#[test]
fn a_quotient_that_is_asked_for_again_needs_no_more_work() {
    let mut solver = solver("0.07");
    let first = solver.misere_quotient(20).unwrap();
    solver.set_limits(steps(0));
    assert_eq!(reading(&solver.misere_quotient(20).unwrap()), reading(&first));
}
