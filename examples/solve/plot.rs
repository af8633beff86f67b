//! Plotting nim-values.

use crate::patient::Patient;
use nim_core::{ArithmeticPeriod, Convention, Rules, Solver};
use plotters::prelude::*;
use std::{collections::BTreeSet, error::Error};

const SIZE: (u32, u32) = (800, 300);
const DOT: RGBColor = RGBColor(20, 70, 160);
const SHADE: RGBColor = RGBColor(255, 224, 160);
/// Every heap is visited, so this bounds the time.
const MOST_HEAPS: u64 = 100_000_000;
/// A longer name would not fit in the caption.
const LONGEST_NAME: usize = 30;

/// The values of the heaps up to `last`, with one period shaded if a short call proves it.
pub fn svg(rules: &Rules, last: u64, patient: &mut Patient) -> Result<String, Box<dyn Error>> {
    if last > MOST_HEAPS {
        let advice = "give --table a smaller one";
        return Err(format!("--svg plots at most {MOST_HEAPS} heaps; {advice}").into());
    }
    patient.ask(|solver| solver.nim_value(last))?;
    // A copy looks for the period, since a solver that runs out of memory forgets its table.
    let period = patient.solver.clone().arithmetic_period().ok();
    let mut svg = String::new();
    draw(&mut svg, rules, last, period, &mut patient.solver)?;
    Ok(svg)
}

fn draw(
    svg: &mut String,
    rules: &Rules,
    last: u64,
    period: Option<ArithmeticPeriod>,
    solver: &mut Solver,
) -> Result<(), Box<dyn Error>> {
    let mut top = 0;
    for heap in 0..=last {
        top = top.max(solver.nim_value(heap)?);
    }
    let x_axis = match rules.convention() {
        Convention::Normal => "heap",
        Convention::Misere => "heap (these values do not tell who wins in misère play)",
    };

    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(caption(rules, period), ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(36)
        .y_label_area_size(52)
        .build_cartesian_2d(0..last + 1, 0..top + 1)?;
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(("sans-serif", 15))
        .x_desc(x_axis)
        .y_desc("nim-value")
        .draw()?;
    if let Some(ArithmeticPeriod { start, length, .. }) =
        period.filter(|period| period.start <= last)
    {
        let end = start.saturating_add(length).min(last + 1);
        chart.draw_series([Rectangle::new([(start, 0), (end, top + 1)], SHADE.filled())])?;
    }

    // One dot for each spot of 2 by 2 pixels keeps the file small, however many heaps there are.
    let mut spots = BTreeSet::new();
    let radius = if last <= 500 { 2 } else { 1 };
    for heap in 0..=last {
        let (x, y) = chart.backend_coord(&(heap, solver.nim_value(heap)?));
        if spots.insert((x / 2, y / 2)) {
            area.draw(&Circle::new((x, y), radius, DOT.filled()))?;
        }
    }
    Ok(area.present()?)
}

fn caption(rules: &Rules, period: Option<ArithmeticPeriod>) -> String {
    let name = rules.to_string().replace(&format!("-{}", u64::MAX), "..");
    let name = name.trim_end_matches("/misere");
    let name = if name.len() <= LONGEST_NAME { name } else { "the game" };
    let period = period.map(|ArithmeticPeriod { start, length, saltus, .. }| match saltus {
        0 => format!(": period {length} from heap {start}"),
        _ => format!(": period {length} from heap {start}, saltus {saltus}"),
    });
    format!("Nim-values of {name} in normal play{}", period.unwrap_or_default())
}
