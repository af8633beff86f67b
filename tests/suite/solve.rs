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
    let moves = "\n  0:1  take 1 from the heap of 3\n  1:1  take 1 from the heap of 5\n  \
                 2:1  take 1 from the heap of 7\n";
    assert!(output.ends_with(moves), "{output}");
    assert!(solve("kayles 8").contains("  0:2/3  take 2 from the heap of 8, leaving 3 and 3\n"));
    assert!(solve("grundy 3").ends_with("  0:0/2  split the heap of 3 into 1 and 2\n"));
    assert!(
        solve("kayles/misere 1,5")
            .contains("a loss for the player to move\nThere is no good move.")
    );
    assert!(solve("nim/misere 0").contains("The game is over."));
}

#[test]
fn a_verdict_names_its_convention() {
    let normal = "take:1-3 at 13: a win for the player to move in normal play";
    assert!(solve("take:1-3 13").starts_with(normal));
    assert!(solve("take:1-3 13 --misere").starts_with("take:1-3/misere at 13: a loss"));
    assert_eq!(solve("--misere kayles --table 9"), solve("kayles/misere --table 9"));
}

#[test]
fn a_misere_table_says_who_wins() {
    let verdict = |heap| if heap % 4 == 1 { "loss" } else { "win" };
    let rows = (0..=13).map(|heap| format!("{heap},{},{}\n", heap % 4, verdict(heap)));
    let csv = solve("take:1-3/misere --table 13 --csv");
    assert_eq!(csv, format!("heap,nim_value,misere\n{}", String::from_iter(rows)));

    let table = solve("take:1-3/misere --table 1");
    let rows = "heap  nim_value  misere\n   0  0          win\n   1  1          loss\n";
    assert!(table.starts_with(rows) && table.contains("normal play"), "{table}");
    assert!(solve("take:1-3/misere --table 13 --svg").contains("do not tell who wins in misère"));
}

#[test]
fn a_verdict_that_is_not_proven_is_left_out() {
    let run = example::run(&SOLVE, "0.07/misere --table 300 --csv --steps 1e5", b"");
    let values = solve("0.07 --table 300 --csv");
    let rows = run.stdout.lines().map(|row| row.rsplit_once(',').unwrap());
    assert!(rows.clone().map(|(value, _)| value).eq(values.lines()));
    let proven = rows.skip(1).take_while(|(_, verdict)| !verdict.is_empty()).count();
    assert!(run.status == Some(0) && (10..300).contains(&proven), "{run:?}");
    assert!(run.stderr.contains(&format!("stop at a heap of {proven}: ")), "{run:?}");
}

#[test]
fn the_help_puts_the_rules_first() {
    assert!(solve("--help").contains("Usage: solve <RULES> <HEAPS>..."));
}

#[test]
fn an_endless_list_of_moves_is_cut_short() {
    let output = solve("4.0 1e18 --max-moves 2");
    let moves = output.lines().skip(2).map(|line| line.split("  ").nth(1).unwrap());
    assert!(moves.eq(["0:0/1", "0:0/2", "and more; raise --max-moves to see them"]), "{output}");
}

#[test]
fn tables_and_periods() {
    assert_eq!(solve("kayles --table 4 --csv"), "heap,nim_value\n0,0\n1,1\n2,2\n3,3\n4,1\n");
    assert_eq!(solve("nim --table 1"), "heap  nim_value\n   0  0\n   1  1\n");
    assert!(solve("nim --period").contains("no period"));
}

/// Standard error stays empty meanwhile, as it is no terminal.
#[test]
#[ignore = "slow: run with --release"]
fn a_period_that_takes_several_calls() {
    assert!(solve("0.56 --period").contains("period 144 from heap 326640"));
}

#[test]
fn a_saltus_is_printed_and_plotted() {
    assert!(solve("lasker --period").contains("arithmetic period 4 from heap 1, with saltus 4"));
    assert!(!solve("kayles --period").contains("saltus"));
    let svg = solve("all-but{2,3,5} --table 60 --svg");
    assert!(svg.contains("take:1,4,6.. in normal play: period 18 from heap 0, saltus 6"), "{svg}");
    assert_eq!(svg.matches("<rect").count(), 2);

    let run = example::run(&SOLVE, "all-but{1,1e18} --period", b"");
    assert!(run.status == Some(1) && run.stdout.contains("grow for ever"), "{run:?}");
}

#[test]
fn explanations_and_what_could_be_misread() {
    assert!(solve("take:1-3/misere 12 --explain").contains("Take 3, leaving 9 = 2 × 4 + 1."));
    assert!(solve("nim 326 640").starts_with("nim at 326,640 (2 heaps): a win"));
    assert!(solve("nim 326,64").starts_with("nim at 326,64: a win"));
    assert!(solve("kayles/misere --period").contains("normal play"));
}

#[test]
fn arguments_that_could_mean_two_things_get_both_spellings() {
    for (args, one, other) in [
        ("take:1-3 1,500", "`1500`", "`1 500`"),
        ("nim 12,345,678 --explain", "`12345678`", "`12 345 678`"),
        ("nim 1,500.00", "`1500`", "`1 500`"),
        ("nim 1，500", "`1500`", "`1 500`"),
        ("4,5 10", "`take:4,5`", "`4.5`"),
        ("[2,5] 10", "`{1, 3}`", "`{1-3}`"),
        ("4,17/misere 10", "`take:4,17`", "`4.17`"),
    ] {
        let run = example::run(&SOLVE, args, b"");
        assert!(matches!(run.status, Some(1 | 2)) && run.stdout.is_empty(), "{args}: {run:?}");
        assert!(run.stderr.contains(one) && run.stderr.contains(other), "{args}: {run:?}");
    }
    for (args, read) in [
        ("nim 1, 500", "nim at 1,500 (2 heaps):"),
        ("nim 1000,500", "nim at 1000,500:"),
        ("0,77 10", "0.77 at 10:"),
        ("4,07 10", "4.07 at 10:"),
        ("4.5,misere 10", "4.5/misere at 10:"),
        ("take:4,5 10", "take:4-5 at 10:"),
    ] {
        assert!(solve(args).starts_with(read), "{args}");
    }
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
fn a_batch_may_write_whole_numbers_as_real_ones() {
    let run = example::run(&SOLVE, "nim --batch -", b"13.0\n3.00\t5.00\n1.300000e+01 1.3e+01\n");
    assert_eq!(run.stdout, "13\twin\t0:13\n3,5\twin\t1:2\n13,13\tloss\t-\n");
}

#[test]
fn a_row_that_could_be_misread_is_refused() {
    for (row, cause) in [
        ("\t3\t5", "cell 1 is empty"),
        ("3\t\t5", "cell 2 is empty"),
        ("3;4;\"\";5", "cell 3 is empty"),
        (",3", "cell 1 is empty"),
        ("13,0\t5,0", "`13,0` one number or two"),
        ("5,\"13,0\"", "`13,0` one number or two"),
        ("1 500;2 400", "`1 500` one number or two"),
        ("3\t1 500", "`1 500` one number or two"),
        ("\"1 500\",7", "`1 500` one number or two"),
        ("1 500;;", "`1 500` one number or two"),
        ("\"1,500\",", "`1,500` one number or two"),
        ("3,#SPILL!,5", "`#SPILL!` is neither a number nor a comment"),
        ("3,4,#Num!", "`#Num!` is neither"),
        ("#Name?,4,5", "`#Name?` is neither"),
        ("#NV", "`#NV` is neither"),
        ("3 #N/A 5", "`#N/A` is neither"),
        ("\"3\",\"#¡VALOR!\"", "`#¡VALOR!` is neither"),
        ("3\t#Н/Д", "`#Н/Д` is neither"),
        ("3;####", "`####` is neither"),
        ("3,#,5", "`#` is neither"),
        ("#heaps", "start a comment with `# `"),
        ("heap a,heap b", "heading"),
        ("1.000", "thousands"),
        ("1.23457E+11", "rounded"),
        ("1\x003\x00", "UTF-16"),
    ] {
        let run = example::run(&SOLVE, "nim --batch -", row.as_bytes());
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""), "{row:?}");
        assert!(run.stderr.contains(cause), "{row:?}: {run:?}");
    }
}

#[test]
fn tabs_and_quotes_may_stand_around_a_position() {
    let run = example::run(&SOLVE, "nim --batch -", b"3,\t5\n\"3,5\"\t\t# both\n\"3\",5\t\n");
    assert_eq!((run.stdout, run.stderr), ("3,5\twin\t1:2\n".repeat(3), String::new()));
}

#[test]
fn a_batch_without_positions_says_so() {
    for file in [&b"# heaps\n\n"[..], b"", b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"] {
        let run = example::run(&SOLVE, "nim --batch -", file);
        assert!(run.status == Some(0) && run.stderr.contains("no position"), "{run:?}");
    }
}

#[test]
fn ordinary_comments_are_no_error_cells() {
    for comment in ["#", "# ", "# NV", "#\t3,4", "# #N/A", "#\u{3000}注釈"] {
        for file in [format!("{comment}\n3,5"), format!("3,5 {comment}"), format!("3 5 {comment}")]
        {
            let run = example::run(&SOLVE, "nim --batch -", file.as_bytes());
            assert_eq!((&*run.stdout, &*run.stderr), ("3,5\twin\t1:2\n", ""), "{file:?}");
        }
    }
}

#[test]
fn commas_that_may_group_thousands_need_a_row_that_shows_otherwise() {
    let file = "# one, two\n7\n1,500\n8\n\"12,345,678\"\n";
    let run = example::run(&SOLVE, "nim --batch -", file.as_bytes());
    assert_eq!((run.status, &*run.stdout), (Some(1), "7\twin\t0:7\n8\twin\t0:8\n"));
    let first = "line 3: is `1,500` one heap or 2? Write one as `1500`, and 2 as `1 500`";
    assert!(run.stderr.contains(first) && run.stderr.contains("line 5: "), "{run:?}");

    let run = example::run(&SOLVE, "nim --batch -", format!("{file}3,5\n2,400").as_bytes());
    let heaps = run.stdout.lines().map(|line| line.split([' ', '\t']).next().unwrap());
    assert!(heaps.eq(["7", "1,500", "8", "12,345,678", "3,5", "2,400"]), "{run:?}");
    assert_eq!(run.status, Some(0));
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
        ("1-3 13", "`take:1-3`"),
        ("4,5,6 13", "`take:1-3`"),
        ("13", "`solve take:1-3/misere 13`"),
        ("nim --batch - --explain", "cannot be used with"),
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
fn smaller_heaps_are_advised_only_if_heaps_were_given() {
    for limit in ["--steps 1e5", "--memory 0"] {
        for (task, has_heaps) in [("1e18", true), ("--period", false), ("--quotient", false)] {
            let run = example::run(&SOLVE, &format!("0.354 {task} {limit}"), b"");
            assert!(run.status == Some(1) && run.stderr.contains("raise it"), "{run:?}");
            assert_eq!(run.stderr.contains("smaller heaps"), has_heaps, "{run:?}");
        }
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let run = example::run_into_closed_pipe(&SOLVE, "nim --table 1e18", b"");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}
