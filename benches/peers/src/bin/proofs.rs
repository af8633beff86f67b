//! Proving the longest periods, beside the best mode of `ogs` filling a table that is just long
//! enough for the proof. These runs are too long to repeat, so each is timed once.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../modes.rs"]
mod modes;

use common::{is_selected, race::timed, table, unlimited};

fn main() {
    const LARGEST_TAKE: u64 = 3;
    table::header(&["Game", "`period()`", "`ogs`", "Its mode", "Ratio"]);
    for code in ["0.354", "0.376"].into_iter().filter(|code| is_selected(code)) {
        let mut solver = unlimited(code);
        let (period, ours) = timed(|| solver.period().unwrap().unwrap());
        let last = 2 * (period.start + period.length) + LARGEST_TAKE - 1;
        // Trying all four modes on the whole table would take minutes.
        let best = modes::fastest(code, last / 10);
        assert!((0..).zip(best.values).all(|(heap, value)| solver.nim_value(heap) == Ok(value)));
        let (value, theirs) = timed(|| best.mode.value(code, last));
        assert_eq!(solver.nim_value(last), Ok(value));
        let ratio = table::figure(theirs / ours);
        table::row(&[code, &table::time(ours), &table::time(theirs), best.mode.name, &ratio]);
    }
}
