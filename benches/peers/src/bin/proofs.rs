//! Proving the longest periods, beside each mode of `ogs` filling a table that is just long enough
//! for the proof. These runs are too long to repeat, so each is timed once.

#[path = "../../../common/mod.rs"]
mod common;
#[path = "../modes.rs"]
mod modes;

use common::{is_selected, race::timed, unlimited};

fn main() {
    const LARGEST_TAKE: u64 = 3;
    for code in ["0.354", "0.376"].into_iter().filter(|code| is_selected(code)) {
        let mut solver = unlimited(code);
        let (period, ours) = timed(|| solver.period().unwrap().unwrap());
        let last = 2 * (period.start + period.length) + LARGEST_TAKE - 1;
        println!("{code}: {period:?} in {ours:.1} s");
        let times = modes::ALL.map(|mode| {
            let (value, time) = timed(|| (mode.value)(code, last));
            assert_eq!(solver.nim_value(last), Ok(value));
            println!("  {} fills the table to {last} in {time:.1} s", mode.name);
            time
        });
        println!("  The best takes {:.1}x", times.into_iter().fold(f64::MAX, f64::min) / ours);
    }
}
