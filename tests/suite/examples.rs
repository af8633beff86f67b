//! The small examples through their real input and output, and all of them with nowhere to write.

use crate::common::example::{build, closed_pipe, run, run_into, run_into_closed_pipe};
use std::{fs::File, process::Stdio};

#[test]
fn textbook_beats_a_timid_player_and_refuses_bad_moves() {
    let binary = build("textbook");
    let game = run(&binary, "", b"4\nabc\n\xFF\n1\r\n 1\n1\n1\n");
    let left =
        game.stdout.lines().filter_map(|line| line.strip_prefix("Coins left: ")?.split('.').next());
    assert!(left.eq(["13", "13", "13", "13", "9", "5", "1"]), "{game:?}");
    assert!(game.status == Some(0) && game.stdout.ends_with("You lose.\n"), "{game:?}");
    assert_eq!(run(&binary, "", b"1\n").status, Some(0));
}

#[test]
fn textbook_understands_take_and_quit() {
    let binary = build("textbook");
    assert_eq!(run(&binary, "", b"Take 2\n").stdout, run(&binary, "", b"2\n").stdout);
    for quit in ["q", "Q", "quit", "exit"] {
        let game = run(&binary, "", format!("{quit}\n1\n").as_bytes());
        assert_eq!((game.status, game.stdout.lines().count()), (Some(0), 2), "{game:?}");
    }
}

#[test]
fn textbook_refuses_arguments() {
    let game = run(&build("textbook"), "21", b"1\n");
    assert!(game.status == Some(2) && game.stdout.is_empty(), "{game:?}");
    assert!(game.stderr.contains("no arguments") && game.stderr.contains("--heaps"), "{game:?}");
}

/// The lines of the tree that `recursion` draws, each of which must give the right result.
fn checked_tree(output: &str) -> Vec<&str> {
    let tree = output.split("\n\n").nth(1).unwrap().lines();
    let tree = Vec::from_iter(tree.filter(|line| line.contains(" = ")));
    for line in &tree {
        let call = line.trim_start_matches(['|', ' ']);
        let (function, rest) = call.split_once('(').unwrap();
        let (coins, result) = rest.split_once(") = ").unwrap();
        let coins: u64 = coins.parse().unwrap();
        let take = coins.checked_sub(1).map(|rest| rest % 4).filter(|&take| take > 0);
        // The two functions take turns from each depth to the next.
        let expected = match line.matches('|').count() % 2 {
            0 => ("good_move", format!("{take:?}")),
            _ => ("is_bad", format!("{}", coins % 4 == 1)),
        };
        assert!(function == expected.0 && result.starts_with(&expected.1), "{line}");
    }
    tree
}

#[test]
fn recursion_draws_and_counts_the_calls_of_both_functions() {
    let binary = build("recursion");
    for coins in 0..=13 {
        let memoized = run(&binary, &coins.to_string(), b"").stdout;
        let full = run(&binary, &format!("{coins} --full"), b"").stdout;
        let (memoized_tree, mut full_tree) = (checked_tree(&memoized), checked_tree(&full));
        let counts = format!(
            "Calls: {} without the memo (see --full), {} with it.\n",
            full_tree.len(),
            memoized_tree.len()
        );
        assert!(memoized.ends_with(&counts) && full.ends_with(&counts), "{memoized}");
        assert!(!full.contains("memoized"), "{full}");
        full_tree.retain(|call| !call.ends_with("(a memo would spare this)"));
        assert_eq!(full_tree.join("\n").replace("repeated", "memoized"), memoized_tree.join("\n"));
    }
    assert!(run(&binary, "20", b"").stdout.contains("20 is won: take 3. nim-core agrees."));
    for args in ["31", "-1", "many", "1 2", "14 --full"] {
        let refusal = run(&binary, args, b"");
        assert!(matches!(refusal.status, Some(1 | 2)) && refusal.stdout.is_empty(), "{args}");
    }
}

#[test]
fn the_memoized_tree_fits_on_two_screens() {
    let binary = build("recursion");
    for coins in 13..=18 {
        let output = run(&binary, &coins.to_string(), b"").stdout;
        assert!(checked_tree(&output).len() > 40 && output.lines().count() <= 2 * 24, "{output}");
        assert!(output.lines().all(|line| line.len() <= 80), "{output}");
        assert_eq!(output.contains("..."), coins > 13, "{output}");
    }
}

#[test]
fn own_games_finds_the_known_answers() {
    let output = run(&build("own_games"), "", b"").stdout;
    for answer in [
        "[(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]",
        "[1, 3, 7, 15, 31, 63]",
        "number of boards: [2, 4, 6, 8, 10]",
        "[Draw, Win(3), Win(3), Loss(2), Draw, Win(1), Win(1)]",
        // Only the centre wins.
        "one board marks [4, ",
        "first player wins",
    ] {
        assert!(output.contains(answer), "{output}");
    }
}

#[test]
fn kalah_loses_no_turn_to_bad_input_and_undoes_whole_turns() {
    let output = run(
        &build("kalah"),
        "",
        b"undo\n0\n7\n\xFF\n\n3\r\n3\nHARD\nhint\n1\nundo\nundo\nquit\n1\n",
    );
    let count = |words| output.stdout.matches(words).count();
    let counts =
        ["no move to undo", "That is no move", "House 3 is empty", "Try house", "level Hard"];
    assert_eq!(counts.map(count), [1, 4, 1, 1, 5], "{}", output.stdout);
    // House 3 earns another turn, so the computer moves only after house 1.
    assert!(output.stdout.find("Try house") < output.stdout.find("The computer sows"));
    let mut rows = output.stdout.lines().rev().filter(|line| line.starts_with("     "));
    assert_eq!((rows.next(), output.status), (Some("       4  4  4  4  4  4"), Some(0)));
}

#[test]
#[ignore = "slow: run with --release"]
fn kalah_beats_a_player_who_sows_the_houses_in_turn() {
    let moves = "perfect\n".to_owned() + &"1\n2\n3\n4\n5\n6\n".repeat(100);
    assert!(run(&build("kalah"), "", moves.as_bytes()).stdout.contains("You lose by"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for name in ["textbook", "recursion", "own_games", "kalah"] {
        let run = run_into_closed_pipe(&build(name), "", b"1\n");
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{name}");
    }
}

#[test]
fn no_example_panics_when_it_cannot_write() {
    let full = || {
        File::options().write(true).open("/dev/full").map_or_else(|_| closed_pipe(), Stdio::from)
    };
    for (name, all_args) in [
        ("textbook", &[""][..]),
        ("recursion", &["", "many"]),
        ("own_games", &[""]),
        ("kalah", &["", "easy"]),
        ("play", &["", "--help", "--max-take 0"]),
        ("solve", &["nim 3", "nim x", "nim --batch -", "nim --table 9 --svg", "0.123 --quotient"]),
    ] {
        let binary = build(name);
        for (args, sink) in
            all_args.iter().flat_map(|args| [(args, closed_pipe as fn() -> Stdio), (args, full)])
        {
            let status = run_into(&binary, args, b"1\nx\n", sink(), sink()).status;
            assert!(matches!(status, Some(0..=2)), "{name} {args}: {status:?}");
        }
    }
}
