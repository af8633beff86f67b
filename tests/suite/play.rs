//! Whole games of the `play` example, through its real input and output.

use crate::common::example;
use std::sync::LazyLock;

static PLAY: LazyLock<String> = LazyLock::new(|| example::build("play"));

fn play(args: &str, input: impl AsRef<[u8]>) -> String {
    let run = example::run(&PLAY, args, input.as_ref());
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

/// The size of the one heap, each time that it is drawn.
fn sizes(output: &str) -> Vec<u64> {
    output.lines().filter_map(|line| line.split_once(" coin")?.0.parse().ok()).collect()
}

#[test]
fn taking_one_each_time_loses() {
    let output = play("", "1\n1\n1\n");
    assert_eq!(sizes(&output), [13, 12, 9, 8, 5, 4, 1]);
    assert!(output.contains("take 1 to 3") && output.contains("last coin loses"));
    assert!(output.contains("\n4 coins o o o o\nThe computer takes 3."));
    assert!(output.ends_with("You lose: you must take the last coin.\n"));
}

#[test]
fn perfect_play_wins_when_the_computer_starts() {
    // Whatever the computer takes, a good reply leaves 9, 5 and 1.
    let (args, mut input) = ("--first computer --seed 1", String::new());
    for left in [9, 5, 1] {
        input += &format!("{}\n", sizes(&play(args, &input)).last().unwrap() - left);
    }
    let output = play(args, &input);
    assert!(sizes(&output).into_iter().step_by(2).eq([13, 9, 5, 1]), "{output}");
    assert!(output.ends_with("You win: the computer must take the last coin.\n"));
}

#[test]
fn every_kind_of_ending() {
    for (args, input, ending) in [
        ("--heaps 5 --max-take 5 --normal", "5\n", "You win: you took the last coin."),
        ("--heaps 3", "3\n", "You lose: you took the last coin."),
        ("--heaps 4 --normal", "1\n", "You lose: the computer took the last coin."),
        ("--heaps 3 --two-humans", "3\n", "The winner is player 2: player 1 took the last coin."),
        ("--heaps 3 --rules take:2", "2\n", "You win: no move is left for the computer"),
        ("--heaps 0", "", "You win: no move is left for you"),
        ("--heaps 1 --rules take:2/misere", "", "You win: no move is left for you"),
        ("--heaps 1 --normal", "1\n", "You win"),
        ("--heaps 4 --two-humans", "1\n2\n", "The winner is player 2: player 1 must take"),
        ("--heaps 2,2 --rules nim --misere", "1 2\n", "You lose: you must take the last coin"),
        ("", "quit\n", "Goodbye."),
        ("", "1", "The input has ended"),
    ] {
        let output = play(args, input);
        assert!(output.lines().last().unwrap().contains(ending), "{args}: {output}");
    }
}

#[test]
fn bad_input_gets_the_range_and_loses_no_turn() {
    let (digits, long) = ("9".repeat(30), "1".repeat(1_000_000));
    let lines = ["abc", "0", "4", "1.5", "1,2", "2x", "-1", "", &digits, &long].map(str::as_bytes);
    for line in lines.into_iter().chain([&b"\xFF\xFE"[..]]) {
        let output = play("", [line, b"\n1\n"].concat());
        assert_eq!(sizes(&output), [13, 12, 9]);
        assert_eq!(output.matches("You may take 1 to 3.\nYour move: ").count(), 1, "{output}");
    }
    assert!(play("--heaps 2", "3\n").contains("You may take 1 to 2."));
}

#[test]
fn input_is_read_as_it_is_meant() {
    assert_eq!(play("", "\u{FEFF}1\r\n  １\t\r\n1"), play("", "1\n1\n1\n"));
    assert_eq!(play("", "1\r1\r1\r"), play("", "1\n1\n1\n"));
}

#[test]
fn the_computer_resists_when_lost_and_takes_a_win() {
    let first_move = |heaps| play(&format!("--rules nim --heaps {heaps} --first computer"), "");
    assert!(first_move("9,9").contains("The computer takes 1 from heap"));
    assert!(first_move("0,7").ends_with("You lose: the computer took the last coin.\n"));
    assert!(first_move("1e18,5").contains("takes 999999999999999995 from heap 1."));
}

#[test]
fn why_explains_the_position() {
    assert!(play("", "why\n").contains("13 = 3 × 4 + 1, so the remainder is 1."));
}

#[test]
fn heap_1_is_always_the_first_heap() {
    let output = play("--rules nim --heaps 7,8,9", "why\nhint\n").to_lowercase();
    assert!(output.contains("heap 1: 7 coins") && output.contains("heap of 7"), "{output}");
    assert!((7..=9).all(|size| !output.contains(&format!("heap {size}"))), "{output}");
}

#[test]
fn sticks_stay_where_they_stand() {
    let standing = |input: &str| {
        let output = play("--rules kayles --heaps 7 --two-humans", input);
        let marks =
            output.lines().rfind(|line| line.starts_with("      ") && line.contains(['|', 'x']));
        marks.unwrap().replace(' ', "")
    };
    for (input, expected) in [
        ("x 3-4\n", "||xx|||"),
        ("X 4, 3\n", "||xx|||"),
        ("1 2 3\n", "||xx|||"),
        ("1-2\ncross 7\nx5\n", "xx||x|x"),
        ("x 4\n2 1\n1 2\n", "|xxx||x"),
        ("x 1\nx 5\nundo\n", "x||||||"),
        ("x 4\nx 4\nx 3-5\nx 1 3\nx 1-3\nx 8\nx\n", "|||x|||"),
    ] {
        assert_eq!(standing(input), expected, "{input:?}");
    }
    assert!(play("--rules kayles --heaps 5 --first computer", "").contains("(stick 3)"));
    assert!(play("", "x 1\n").contains("no numbered sticks"));
}

#[test]
fn the_rules_are_put_in_words() {
    for (rules, words) in [
        ("nim", "take 1 or more of its coins\n"),
        ("take:2,5-1e6", "take 2 or 5 to 1000000 of its coins\n"),
        ("take:1,2,1e9", "take 1 to 2 or 1000000000 of its coins\n"),
        ("take:1-6000,6002-100000", "take 1 to 6000 or 6002 to 100000 of its coins\n"),
        ("take:1,3/misere", "Whoever takes the last coin loses."),
        ("take:2,3", "Whoever makes the last move wins."),
        (
            "0.137",
            "  - take 1 to 3 of its coins, if that empties it\n  \
               - take 2 to 3 of its coins, leaving some\n  \
               - take 3 of its coins and split the rest into two heaps\n",
        ),
        ("grundy", "split it into two heaps of different sizes"),
        ("4.[3]", "two heaps, taking nothing"),
        ("0.6[1]", "take 2 or more of its coins, if that empties it"),
    ] {
        assert!(play(&format!("--rules {rules}"), "").contains(words), "{rules}");
    }
}

#[test]
fn a_refusal_lists_the_takes_exactly() {
    let output = play("--rules take:1-6000,6002-100000 --heaps 7000", "6001\n");
    assert!(output.contains("You may take 1 to 6000 or 6002 to 7000."), "{output}");
    assert!(play("--rules 4.2104 --heaps 9", "?!?\n").contains("You may take 0 to 2 or 4."));
}

#[test]
fn a_hint_can_be_typed_back() {
    for (game, hint, numbers) in [
        ("--heaps 12", "take 3.", "3"),
        ("--rules nim --heaps 1,5", "take 4 from heap 2.", "2 4"),
        ("--rules grundy --heaps 3", "take 0 and split off 1.", "1 0 1"),
        ("--rules kayles --heaps 0,5", "take 1 from heap 2 and split off 2 (stick 3).", "2 1 2"),
    ] {
        let game = &format!("{game} --seed 1");
        let output = play(game, format!("hint\n{hint}\n"));
        assert!(output.contains(&format!("Hint: {hint}\n")), "{output}");
        assert_eq!(output, play(game, format!("hint\n{numbers}\n")));
    }
    assert_eq!(play("", "Take 2 coins\n"), play("", "2\n"));
    assert_eq!(play("--heaps 0,9 --seed 1", "take 2\n"), play("--heaps 0,9 --seed 1", "2 2\n"));
    assert!(play("--heaps 3,9", "take 2\n").contains("From which heap?"));
    for unclear in ["take", "take 1 2", "take 1,2", "take 2 from 3"] {
        assert!(play("--heaps 3,9", unclear).contains("That is not a move."), "{unclear}");
    }
}

#[test]
fn below_the_perfect_level_the_first_player_can_win() {
    // The only good reply to 12 leaves 9.
    let games =
        |level| (0..20).map(move |seed| play(&format!("--level {level} --seed {seed}"), "1\n"));
    let slips = |level| games(level).filter(|output| sizes(output) != [13, 12, 9]).count();
    assert_eq!(slips("perfect"), 0);
    assert!((1..20).contains(&slips("easy")) && slips("hard") < slips("easy"));

    let input = "1\n2\n3\n".repeat(5);
    let game = |seed| play(&format!("--level easy --seed {seed}"), &input);
    let won = (0..100).find(|&seed| game(seed).contains("You win")).unwrap();
    assert_eq!(game(won), game(won));
    assert!(play("", "hint\n").contains("--level"));
    assert!(play("--level easy", "hint\n").contains("wait for a slip"));
}

#[test]
fn heaps_that_look_like_one_number_are_counted() {
    assert!(play("--heaps 326 640", "").contains("326,640 (2 heaps)"));
}

#[test]
fn hint_undo_and_help() {
    let output = play("--heaps 12", "undo\nHINT\n1\nundo\nhelp\n");
    assert_eq!(sizes(&output), [12, 11, 9, 12]);
    assert!(output.contains("no move to undo") && output.contains("Hint: take 3."));
    assert_eq!(output.matches("Whoever takes the last coin loses.").count(), 2);
}

#[test]
fn undo_stops_at_the_opening_of_the_computer() {
    let output = play("--heaps 12 --first computer", "undo\n1\nundo\nundo\n");
    assert_eq!(sizes(&output), [12, 9, 8, 5, 9]);
    assert_eq!(output.matches("no move to undo").count(), 2);

    let output = play("--rules kayles --heaps 7", "x 1\nundo\n");
    assert_eq!(output.matches(&"   |".repeat(7)).count(), 2, "{output}");
}

#[test]
fn heaps_are_numbered_from_one_and_can_be_split() {
    let output = play("--rules kayles --heaps 0 10 --two-humans", "0 1\n3 1\n1 1\n2 2 3\n");
    assert!(output.contains("split the rest into two heaps"));
    assert_eq!(output.matches("choose 1 to 2").count(), 2);
    assert!(output.contains("Heap 1 is empty"));
    assert!(output.contains("Heap 2: 5 coins o o o o o\nHeap 3: 3 coins o o o\n"));
}

#[test]
fn large_heaps_are_numbers() {
    assert!(play("--heaps 1e18", "").contains("\n1000000000000000000 coins\n"));
}

#[test]
fn the_computer_says_when_it_cannot_solve() {
    assert!(
        play("--rules grundy --heaps 1e18 --first computer", "").contains("too large to solve")
    );
}

#[test]
fn bad_flags_are_refused() {
    for (args, advice) in [
        ("--max-take 0", "1 or more"),
        ("--heaps 1,000", "one number or two"),
        ("--heaps 1,500", "Write one as `1500`, and 2 as `1 500`"),
        ("--level expert", "easy, medium, hard, perfect"),
        ("--rules dawson", "dawsons-kayles"),
        ("--rules 1-3", "`take:1-3`"),
        ("--rules nim/misere --normal", "leave one out"),
        ("--level easy --two-humans", "cannot be used with"),
        ("21", "`--heaps 21`"),
        ("3 5 7 --normal", "`--heaps 3 5 7`"),
        ("nim 3 5", "--rules"),
    ] {
        let run = example::run(&PLAY, args, b"");
        let is_refused = run.status == Some(2) && run.stderr.starts_with("error");
        assert!(is_refused && run.stderr.contains(advice), "{args}: {run:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let run = example::run_into_closed_pipe(&PLAY, "", "help\n".repeat(10_000).as_bytes());
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}
