//! Printing figures as the Markdown tables of `benches/README.md`, so that they can be pasted
//! there.

/// Starts a table whose first column names the work, and whose other columns hold figures.
pub fn header(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Prints a whole table of times in seconds, in which `None` is an empty cell.
pub fn of_times<const N: usize>(
    columns: &[&str],
    rows: impl IntoIterator<Item = (String, [Option<f64>; N])>,
) {
    header(columns);
    for (name, times) in rows {
        row(&[&name, &times.map(|seconds| seconds.map(time).unwrap_or_default()).join(" | ")]);
    }
}

/// A number with two digits that count, or with all those before the point.
pub fn figure(number: f64) -> String {
    let decimals = (1.0 - number.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{number:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", figure(seconds)),
        1e-3.. => format!("{} ms", figure(seconds * 1e3)),
        _ => format!("{} µs", figure(seconds * 1e6)),
    }
}

pub fn time_and_memory(seconds: f64, megabytes: f64) -> String {
    format!("{}, {} MB", time(seconds), figure(megabytes))
}

/// Prints the geometric mean and the range of `ratios`, if there are any.
pub fn summary(ratios: &[f64]) {
    let [least, most] = [f64::min, f64::max].map(|pick| ratios.iter().copied().reduce(pick));
    if let (Some(least), Some(most)) = (least, most) {
        let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
        let [mean, least, most] = [mean.exp(), least, most].map(figure);
        println!("\nThe ratios run from {least} to {most}, with a geometric mean of {mean}.");
    }
}
