//! The small examples through their real input and output, and all of them with nowhere to write.

use crate::common::example::{build, closed_pipe, run, run_into};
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
fn recursion_draws_and_counts_its_calls() {
    let binary = build("recursion");
    for coins in 0..=13 {
        let output = run(&binary, &coins.to_string(), b"").stdout;
        let tree = Vec::from_iter(output.split("\n\n").nth(1).unwrap().lines());
        let memoized = tree.iter().filter(|call| !call.contains("spared")).count();
        assert!(
            output.ends_with(&format!("{} without the memo, {memoized} with it.\n", tree.len())),
            "{output}"
        );
        for call in tree {
            let coins: u64 =
                call.trim_start_matches(['|', ' ']).split(' ').next().unwrap().parse().unwrap();
            assert_eq!(call.contains("bad"), coins % 4 == 1, "{call}");
        }
    }
    assert!(run(&binary, "20", b"").stdout.contains("20 is won: take 3. nim-core agrees."));
    for args in ["31", "-1", "many", "1 2"] {
        assert_eq!(run(&binary, args, b"").status, Some(1), "{args}");
    }
}

#[test]
fn own_games_finds_the_known_answers() {
    let output = run(&build("own_games"), "", b"").stdout;
    for answer in [
        "[(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]",
        "[1, 3, 7, 15, 31, 63]",
        "nim-value 2.",
        "first player wins",
    ] {
        assert!(output.contains(answer), "{output}");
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
