//! This source beside version 0.1.0. Each question goes to a new solver with the default limits.

#[path = "../../common/peak.rs"]
mod peak;
#[allow(dead_code, reason = "there is only one rival here")]
#[path = "../../common/race.rs"]
mod race;

use race::race;

/// A question as a closure for each version, with its answer as text.
macro_rules! in_both {
    (|$version:ident| $question:expr) => {
        (
            || {
                use nim_core as $version;
                format!("{:?}", $question)
            },
            || {
                use released as $version;
                format!("{:?}", $question)
            },
        )
    };
}

fn compare(work: &str, rounds: usize, (now, then): (impl Fn() -> String, impl Fn() -> String)) {
    let mut is_refused = false;
    let peaks = [peak::megabytes(&now), peak::megabytes(|| is_refused = then().starts_with("Err"))];
    let contenders = [("now", &now as &dyn Fn() -> String), ("0.1.0", &then)];
    race(work, rounds, &contenders[..if is_refused { 1 } else { 2 }]);
    println!("  MB: {peaks:.1?}{}", if is_refused { ", refused by 0.1.0" } else { "" });
}

fn main() {
    let many = |largest: u64| {
        Vec::from_iter((0..1_000).map(|index| (index % largest + 1).to_string())).join(" ")
    };
    for (game, heaps) in [
        ("0.77/misere", "1e18"),
        ("0.44/misere", "1e18"),
        ("0.044/misere", "1e18"),
        ("0.156/misere", "1e18"),
        ("0.644/misere", "1e18"),
        ("0.777/misere", "1000"),
        ("0.56/misere", "20000"),
        ("0.07/misere", "90"),
        ("0.07/misere", &many(33)),
        ("0.26/misere", "130"),
        ("0.26/misere", &many(126)),
        ("grundy/misere", "75"),
        ("grundy/misere", &many(28)),
        ("grundy", "1e6"),
    ] {
        let question = in_both!(|version| version::Solver::new(game.parse().unwrap())
            .find_good_move(&heaps.parse().unwrap()));
        compare(&format!("{game} at {heaps:.9}"), 3, question);
    }
    for (coins, calls) in [(13, 10_000), (1_001, 100), (100_001, 1), (1_000_001, 1)] {
        let question = in_both!(|version| {
            let (rules, at) =
                (version::Rules::take_up_to(3).unwrap().misere(), version::Position::single(coins));
            (0..calls).filter(|_| version::find_good_move_memoized(&rules, &at).is_ok()).count()
        });
        compare(&format!("memoized, {coins} coins, {calls} times"), 9, question);
    }
    let question = in_both!(|version| version::find_good_move(
        &version::Rules::take_up_to(3).unwrap().misere(),
        &version::Position::single(29)
    ));
    compare("naive, 29 coins", 9, question);
    let question = in_both!(|version| {
        let (rules, at) =
            (version::Rules::take_up_to(3).unwrap().misere(), version::Position::single(13));
        let ask = |_: &u32| {
            std::hint::black_box(version::Solver::new(rules.clone())).find_good_move(&at).is_ok()
        };
        (0..100_000).filter(ask).count()
    });
    compare("Solver, 13 coins, 100000 times", 9, question);
}
