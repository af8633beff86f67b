//! The `solve` example, through its real arguments and output.

mod common;

use common::example;
use std::sync::LazyLock;

static SOLVE: LazyLock<String> = LazyLock::new(|| example::build("solve"));

fn solve(args: &str) -> String {
    let run = example::run(&SOLVE, args, b"");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

#[test]
fn verdicts_and_good_moves() {
    let output = solve("nim/misere 3 5 7");
    assert!(output.starts_with("nim/misere at 3,5,7: a win"));
    assert!(output.ends_with("\n  0:1\n  1:1\n  2:1\n"));
    assert!(
        solve("kayles/misere 1,5")
            .contains("a loss for the player to move\nThere is no good move.")
    );
    assert!(solve("nim/misere 0").contains("The game is over."));
}

#[test]
fn an_endless_list_of_moves_is_cut_short() {
    let output = solve("4.0 1e18 --max-moves 2");
    assert!(output.ends_with("  0:0/1\n  0:0/2\n  and more; raise --max-moves to see them\n"));
}

#[test]
fn tables_and_periods() {
    assert_eq!(solve("kayles --table 4 --csv"), "heap,nim_value\n0,0\n1,1\n2,2\n3,3\n4,1\n");
    assert_eq!(solve("nim --table 1"), "heap  nim_value\n   0  0\n   1  1\n");
    assert!(solve("nim --period").contains("no period"));
    // This takes several calls, and standard error stays empty as it is no terminal.
    assert!(solve("0.56 --period").contains("period 144 from heap 326640"));
}

#[test]
fn failures_give_a_message_and_a_status() {
    for (args, cause) in [
        ("nim", "required"),
        ("0.78 3", "not an octal digit"),
        ("nim 1 000", "one number or two"),
        ("nim 3 --csv", "--csv"),
        ("nim --table 1,2", "one number"),
        ("grundy 1e18", "out of reach"),
        ("0.007 1e18 --steps 1e5", "--steps"),
        ("0.007 1e18 --memory 0", "--memory"),
    ] {
        let run = example::run(&SOLVE, args, b"");
        assert!(matches!(run.status, Some(1 | 2)) && run.stderr.contains(cause), "{args}: {run:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let run = example::run_into_closed_pipe(&SOLVE, "nim --table 1e18", b"");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}
