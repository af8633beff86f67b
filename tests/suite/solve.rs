//! The `solve` example, through its real arguments and output.

use crate::common::example;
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
fn explanations_and_what_could_be_misread() {
    assert!(solve("take:1-3/misere 12 --explain").contains("Take 3, leaving 9 = 2 × 4 + 1."));
    assert!(solve("nim 326,640").starts_with("nim at 326,640 (2 heaps): a win"));
    assert!(solve("nim 326,64").starts_with("nim at 326,64: a win"));
    assert!(solve("kayles/misere --period").contains("normal play"));
}

#[test]
fn quotients() {
    let output = solve("0.123 --quotient");
    assert!(
        output.contains("order 20.") && output.ends_with("period 5 from heap 5.\n"),
        "{output}"
    );
    assert_eq!((output.matches("  bad  ").count(), output.matches("  won  ").count()), (5, 15));
    assert!(solve("nim --quotient 1").ends_with(
        "0  won      0\n      1  bad      1\n\n   heap  element\n      0  0\n      1  1\n"
    ));
}

#[test]
fn a_plot_has_a_dot_for_each_heap_and_marks_the_period() {
    let svg = solve("kayles --table 100 --svg");
    assert!(svg.starts_with("<svg") && svg.contains("period 12 from heap 71"));
    assert_eq!((svg.matches("<circle").count(), svg.matches("<rect").count()), (101, 2));
    assert_eq!(solve("grundy --table 0 --svg").matches("<rect").count(), 1);
}

#[test]
fn a_batch_is_read_as_people_save_it() {
    let text = "\u{FEFF}# heaps\n\"3\",\"5\",\"7\"\n\n1,1,1,, # lost\n\"326,640\"\n0";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let files = [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in files.iter().map(Vec::as_slice) {
        let run = example::run(&SOLVE, "nim/misere --batch -", file);
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
        assert_eq!(
            run.stdout,
            "3,5,7\twin\t0:1\n1,1,1\tloss\t-\n326,640 (2 heaps)\twin\t1:314\n0\twin\t-\n"
        );
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let path = format!("{}/batch.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, b"3\r\n\r\n3,#N/A\r\n1e18\r\n\xFF\r\n4\r\n").unwrap();
    let run =
        std::process::Command::new(&*SOLVE).args(["grundy", "--batch", &path]).output().unwrap();
    assert_eq!(
        (run.status.code(), &run.stdout[..]),
        (Some(1), &b"3\twin\t0:0/1\n4\tloss\t-\n"[..])
    );
    let stderr = String::from_utf8(run.stderr).unwrap();
    assert!(
        stderr.lines().map(|line| &line[..14]).eq([
            "error: line 3:",
            "error: line 4:",
            "error: line 5:"
        ]),
        "{stderr}"
    );
}

#[test]
fn failures_give_a_message_and_a_status() {
    for (args, cause) in [
        ("nim", "required"),
        ("0.78 3", "not an octal digit"),
        ("nim 1 000", "one number or two"),
        ("nim 3 --csv", "--csv"),
        ("nim --explain --period", "required"),
        ("nim --batch no-such-file", "cannot read no-such-file"),
        ("nim --quotient", "--quotient 20"),
        ("nim --table 1e18 --svg", "at most"),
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
