//! The numbers in an explanation are the solver's.

use crate::common::{any_position, any_rules, position, rules, seeded, solver};
use nim_core::{Convention, Position, Rules, Solver};
use proptest::{collection::vec, prelude::*};

fn explain(game: &str, heaps: &str) -> String {
    solver(game).explain(&position(heaps)).unwrap().to_string()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|typed: char| !typed.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// Checks each line that states a value, a xor, an element or a product.
fn check_numbers(game: &Rules, at: &Position) {
    let mut solver = Solver::new(game.clone());
    let why = solver.explain(at).unwrap();
    assert_eq!(
        (Ok(why.is_bad()), Ok(why.good_move())),
        (solver.is_bad_position(at), solver.find_good_move(at))
    );
    let (text, after) = (why.to_string(), why.good_move().map(|mv| game.apply(at, mv).unwrap()));
    assert!((2..=15).contains(&text.lines().count()), "{text}");
    // "Heap 3" would be the third heap to a reader, and not one of 3 coins.
    let mut after_heap = text.split("heap ").skip(1);
    assert!(
        !after_heap.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit())),
        "{text}"
    );
    assert!(text.starts_with(if why.is_bad() {
        "The player to move loses."
    } else {
        "The player to move wins."
    }));

    let mut xor = |at: &Position| {
        at.heaps().iter().fold(0, |xor, &heap| xor ^ solver.nim_value(heap).unwrap())
    };
    let quotient = text.lines().find(|line| line.starts_with("The misère quotient")).map(|line| {
        let (up_to, order) = if line.contains("period") {
            (u64::MAX, numbers(line)[0])
        } else {
            (numbers(line)[0], numbers(line)[1])
        };
        let quotient = Solver::new(game.clone()).misere_quotient(up_to).unwrap();
        assert_eq!(quotient.order() as u64, order);
        quotient
    });
    let element = |at: &Position| quotient.as_ref().unwrap().element(at).unwrap() as u64;
    for line in text.lines() {
        let (found, binary) = (
            numbers(line),
            line.rsplit(' ').next().and_then(|bits| u64::from_str_radix(bits, 2).ok()),
        );
        let after_word = |word| numbers(line.split_once(word).unwrap().1)[0];
        match line.trim_start() {
            row if row.starts_with("heap") && row.contains("value") => {
                assert_eq!(
                    [found[1], binary.unwrap()],
                    [xor(&Position::single(found[0])); 2],
                    "{text}"
                );
            }
            row if row.starts_with("xor") => {
                assert_eq!([found[0], binary.unwrap()], [xor(at); 2], "{text}")
            }
            row if row.starts_with("heap") => {
                assert_eq!(found[1], element(&Position::single(found[0])), "{text}")
            }
            row if row.starts_with("Their product") => assert_eq!(found[0], element(at), "{text}"),
            row if row.contains("xor becomes") => {
                assert_eq!(after_word("becomes"), xor(after.as_ref().unwrap()), "{text}")
            }
            row if row.contains("product becomes") => {
                assert_eq!(after_word("becomes"), element(after.as_ref().unwrap()), "{text}")
            }
            row if row.starts_with("The nim-values have period") => {
                let period = Solver::new(game.clone()).period().unwrap().unwrap();
                assert_eq!(found[..2], [period.length, period.start], "{text}");
                assert_eq!(xor(&Position::single(found[2])), xor(&Position::single(found[3])));
            }
            row if row.contains(" × ") => {
                let sum = &found[usize::from(row.starts_with("Take"))..];
                assert_eq!(sum[0], sum[1] * sum[2] + sum[3], "{text}");
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_numbers_are_those_of_the_solver(
        rules in any_rules(),
        at in prop_oneof![any_position(3, 12), any_position(12, 3)],
    ) {
        check_numbers(&rules, &at);
    }

    /// Long takes let a pattern hold for a while and then break, and large heaps change the way in
    /// which a solver proves a period.
    #[test]
    fn the_text_is_true_and_ignores_earlier_questions(
        rules in prop_oneof![
            any_rules(),
            vec(prop_oneof![3 => 1..9_u64, 1 => 9..300_u64, 1 => 16_000..20_000_u64], 2..5)
                .prop_map(|takes| Rules::subtraction(takes).unwrap()),
        ],
        sizes in [any_size(), any_size(), any_size()],
    ) {
        // Splitting games are slower, and in misère play they soon need a long search.
        let is_subtraction = rules.to_string().starts_with("take");
        let largest = match rules.convention() {
            _ if is_subtraction => u64::MAX,
            Convention::Normal => 600,
            _ => 16,
        };
        let [earlier, one, other] = sizes.map(|size| size % largest);
        let (mut used, at) = (Solver::new(rules.clone()), Position::new([one, other, other]));
        used.nim_value(earlier).unwrap();
        used.is_bad_position(&Position::single(earlier)).unwrap();
        prop_assert_eq!(used.explain(&at), Solver::new(rules.clone()).explain(&at));
        check_numbers(&rules, &at);
    }
}

fn any_size() -> impl Strategy<Value = u64> {
    prop_oneof![0..20_u64, 0..700_u64, 15_000..60_000_u64]
}

#[test]
fn a_period_is_named_only_if_it_holds_for_all_heaps() {
    assert!(!explain("take:1,2,30000", "20000").contains("period"));
    assert!(explain("take:1,2,30000", "1e18").contains("period 30001 from size 0"));

    let mut used = solver("take:1,2,6");
    used.nim_value(20_000).unwrap();
    for heaps in ["4", "100"] {
        assert_eq!(
            used.explain(&position(heaps)).unwrap().to_string(),
            explain("take:1,2,6", heaps)
        );
    }
    assert!(explain("take:1,2,6", "100").contains("period 7 from size 0"));
}

#[test]
fn huge_positions_are_explained_in_few_lines() {
    for game in
        ["nim/misere", "take:1-3", "take:2-5", "take:1,2,1e9/misere", "kayles", "kayles/misere"]
    {
        check_numbers(&rules(game), &Position::single(u64::MAX));
        check_numbers(&rules(game), &Position::new((1..1_000).map(|heap| u64::MAX / heap)));
    }
}

#[test]
fn each_route_is_named() {
    for (game, heaps, words) in [
        (
            "take:1-3/misere",
            "12",
            "12 = 3 × 4 + 0, so the remainder is 0.\nTake 3, leaving 9 = 2 × 4 + 1.",
        ),
        ("take:1-3/misere", "13", "lost exactly when its remainder by 4 is 1"),
        ("take:1-3/misere", "0", "The game is over"),
        ("nim", "3,4,5", "  heap of 5  value 5  101\n        xor        2  010\n"),
        ("nim", "1,2,3,4,5,6,7,8,9", "3 more    xor 6  110"),
        ("nim/misere", "1,1,1", "The misère exception: no value is above 1"),
        ("nim/misere", "1,1,5", "the xor becomes 1, with no value above 1"),
        (
            "kayles",
            "1e18",
            "period 12 from size 71, so a heap of 1000000000000000000 has the value of a heap of 76",
        ),
        ("grundy", "3,1e18,1e18", "2 heaps come in equal pairs"),
        ("kayles/misere", "5,4", "Their product is"),
        (
            "kayles/misere",
            "1e18",
            "has 40 elements, and those of heaps have period 12 from size 71",
        ),
        ("0.07/misere", "60", "by search"),
    ] {
        let text = explain(game, heaps);
        assert!(text.contains(words), "{game} at {heaps}:\n{text}");
    }
}
