//! Plotting nim-values.

use crate::patient::Patient;
use nim_core::{Convention, Rules};
use plotters::prelude::*;
use std::{collections::BTreeSet, error::Error};

const SIZE: (u32, u32) = (800, 300);
const MOST_HEAPS: u64 = 100_000_000;
const LONGEST_NAME: usize = 30;

/// The values of the heaps up to `last`, with one period shaded if a short call proves it.
pub fn svg(rules: &Rules, last: u64, patient: &mut Patient) -> Result<String, Box<dyn Error>> {
    if last > MOST_HEAPS {
        return Err(
            format!("--svg plots at most {MOST_HEAPS} heaps; give --table a smaller one").into()
        );
    }
    patient.ask(|solver| solver.nim_value(last))?;
    // A copy, since a solver that runs out of memory forgets its table.
    let period = patient.solver.clone().period().ok().flatten();
    let solver = &mut patient.solver;
    let top =
        (0..=last).try_fold(0, |top, heap| solver.nim_value(heap).map(|value| value.max(top)))?;

    let name = Some(rules.to_string()).filter(|name| name.len() <= LONGEST_NAME);
    let mut caption = format!(
        "Nim-values of {} in normal play",
        name.as_deref().unwrap_or("the game").trim_end_matches("/misere")
    );
    if let Some(period) = period {
        caption += &format!(": period {} from heap {}", period.length, period.start);
    }
    let x_axis = match rules.convention() {
        Convention::Normal => "heap",
        Convention::Misere => {
            "heap (these values of normal play do not tell who wins in misère play)"
        }
    };
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(caption, ("sans-serif", 20))
            .margin(14)
            .x_label_area_size(36)
            .y_label_area_size(52)
            .build_cartesian_2d(0..last + 1, 0..top + 1)?;
        let text = ("sans-serif", 15);
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style(text)
            .x_desc(x_axis)
            .y_desc("nim-value")
            .draw()?;
        if let Some(period) = period.filter(|period| period.start <= last) {
            let end = period.start.saturating_add(period.length).min(last + 1);
            chart.draw_series([Rectangle::new(
                [(period.start, 0), (end, top + 1)],
                RGBColor(255, 224, 160).filled(),
            )])?;
        }
        // One dot for each spot keeps the file small, however many heaps there are.
        let (radius, mut spots) = (if last <= 500 { 2 } else { 1 }, BTreeSet::new());
        for heap in 0..=last {
            let (x, y) = chart.backend_coord(&(heap, solver.nim_value(heap)?));
            if spots.insert((x / 2, y / 2)) {
                area.draw(&Circle::new((x, y), radius, RGBColor(20, 70, 160).filled()))?;
            }
        }
        area.present()?;
    }
    Ok(svg)
}
