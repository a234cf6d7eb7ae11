//! One line chart over the waves, as SVG.

use anyhow::Result;
use plotters::prelude::*;

/// Past this many waves the axis is logarithmic, so that the first, which most players see, keep their room.
const MOST_EVEN_WAVES: usize = 60;
/// Only an axis of whole numbers takes marks of our choosing.
const FINENESS: f32 = 1e6;
const INK: RGBColor = RGBColor(170, 186, 220);
const GRID: RGBColor = RGBColor(38, 50, 92);

pub struct Line {
    /// From wave 1 on.
    pub values: Vec<f32>,
    pub color: [u8; 3],
    pub is_earlier: bool,
}

fn is_marked(wave: usize, last_wave: usize) -> bool {
    if last_wave <= MOST_EVEN_WAVES {
        wave == 1 || wave.is_multiple_of(if last_wave > 12 { 5 } else { 1 })
    } else {
        [1, 2, 5]
            .iter()
            .any(|first| first * 10_usize.pow(wave.ilog10()) == wave)
    }
}

pub fn render(lines: &[Line], size: (u32, u32)) -> Result<String> {
    let last_wave = lines
        .iter()
        .map(|line| line.values.len())
        .max()
        .unwrap_or(0)
        .max(2);
    let top = lines
        .iter()
        .flat_map(|line| &line.values)
        .fold(1e-3_f32, |top, value| top.max(value.min(1e12)));
    let is_even = last_wave <= MOST_EVEN_WAVES;
    let place = |wave: usize| {
        if is_even {
            wave as i32
        } else {
            ((wave as f32).ln() * FINENESS) as i32
        }
    };
    let marks = (1..=last_wave)
        .filter(|wave| is_marked(*wave, last_wave))
        .map(place)
        .collect();
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(14)
            .x_label_area_size(34)
            .y_label_area_size(46)
            .build_cartesian_2d(
                (place(1)..place(last_wave)).with_key_points(marks),
                0.0..top * 1.05,
            )?;
        chart
            .configure_mesh()
            .x_desc(if is_even {
                "wave"
            } else {
                "wave, on a logarithmic scale"
            })
            .x_label_formatter(&|x| {
                format!(
                    "{:.0}",
                    if is_even {
                        *x as f32
                    } else {
                        (*x as f32 / FINENESS).exp()
                    }
                )
            })
            .y_labels(6)
            .y_label_formatter(&|value| format!("{}", (value * 100.0).round() / 100.0))
            .label_style(("sans-serif", 15).into_font().color(&INK))
            .axis_style(GRID)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .max_light_lines(1)
            .draw()?;
        for line in lines {
            let [red, green, blue] = line.color;
            let (color, points) = (
                RGBColor(red, green, blue),
                (1..last_wave + 1)
                    .map(place)
                    .zip(line.values.iter().copied()),
            );
            if line.is_earlier {
                chart.draw_series(DashedLineSeries::new(
                    points,
                    5,
                    4,
                    color.mix(0.6).stroke_width(1),
                ))?;
            } else {
                chart.draw_series(
                    LineSeries::new(points, color.stroke_width(2))
                        .point_size(if line.values.len() < 3 { 3 } else { 0 }),
                )?;
            }
        }
        area.present()?;
    }
    Ok(svg)
}
