//! Draws one line chart as SVG, with the waves along its foot.

use anyhow::Result;
use plotters::prelude::*;

/// Past this many waves the axis is logarithmic, so that the first, which most players see, keep their room.
const MOST_EVEN_WAVES: usize = 60;
/// Up to this many waves each is marked. Past it, every fifth is.
const MOST_MARKED_WAVES: usize = 12;
/// plotters takes marks of our choosing only on an axis of whole numbers, so logarithms are multiplied by this.
const LOGARITHM_SCALE: f32 = 1e6;
/// The highest value is brought within these, so that a flat or an infinite line still gives an axis.
const LOWEST_TOP: f32 = 1e-3;
const HIGHEST_TOP: f32 = 1e12;
const HEADROOM: f32 = 1.05;
const INK: RGBColor = RGBColor(170, 186, 220);
const GRID: RGBColor = RGBColor(38, 50, 92);
/// In pixels.
const DASH_LENGTH: u32 = 5;
const DASH_GAP: u32 = 4;

pub struct Line {
    /// One for each wave, from wave 1 on.
    pub values: Vec<f32>,
    pub color: [u8; 3],
    /// A line from the earlier report is dashed.
    pub is_earlier: bool,
}

/// The chart's x axis.
#[derive(Clone, Copy)]
struct WaveAxis {
    last_wave: usize,
}

impl WaveAxis {
    fn fitting(lines: &[Line]) -> Self {
        let longest = lines.iter().map(|line| line.values.len()).max();
        Self {
            last_wave: longest.unwrap_or(0).max(2),
        }
    }

    fn is_logarithmic(self) -> bool {
        self.last_wave > MOST_EVEN_WAVES
    }

    fn title(self) -> &'static str {
        if self.is_logarithmic() {
            "wave, on a logarithmic scale"
        } else {
            "wave"
        }
    }

    fn x_of(self, wave: usize) -> i32 {
        if self.is_logarithmic() {
            ((wave as f32).ln() * LOGARITHM_SCALE) as i32
        } else {
            wave as i32
        }
    }

    fn label_at(self, x: i32) -> String {
        if self.is_logarithmic() {
            format!("{:.0}", (x as f32 / LOGARITHM_SCALE).exp())
        } else {
            x.to_string()
        }
    }

    fn is_marked(self, wave: usize) -> bool {
        if self.is_logarithmic() {
            let decade = 10_usize.pow(wave.ilog10());
            [decade, 2 * decade, 5 * decade].contains(&wave)
        } else {
            self.last_wave <= MOST_MARKED_WAVES || wave == 1 || wave.is_multiple_of(5)
        }
    }

    fn marks(self) -> Vec<i32> {
        (1..=self.last_wave)
            .filter(|wave| self.is_marked(*wave))
            .map(|wave| self.x_of(wave))
            .collect()
    }

    fn points(self, line: &Line) -> Vec<(i32, f32)> {
        (1..)
            .zip(&line.values)
            .map(|(wave, value)| (self.x_of(wave), *value))
            .collect()
    }
}

/// `size` is the width and the height, in pixels.
pub fn render(lines: &[Line], size: (u32, u32)) -> Result<String> {
    let mut svg = String::new();
    draw(lines, SVGBackend::with_string(&mut svg, size))?;
    Ok(svg)
}

fn draw(lines: &[Line], backend: SVGBackend) -> Result<()> {
    let axis = WaveAxis::fitting(lines);
    let waves = (axis.x_of(1)..axis.x_of(axis.last_wave)).with_key_points(axis.marks());
    let values = 0.0..highest_value(lines) * HEADROOM;

    let area = backend.into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(14)
        .x_label_area_size(34)
        .y_label_area_size(46)
        .build_cartesian_2d(waves, values)?;
    chart
        .configure_mesh()
        .x_desc(axis.title())
        .x_label_formatter(&|x| axis.label_at(*x))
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
        let color = RGBColor(red, green, blue);
        let points = axis.points(line);

        if line.is_earlier {
            let style = color.mix(0.6).stroke_width(1);
            chart.draw_series(DashedLineSeries::new(points, DASH_LENGTH, DASH_GAP, style))?;
        } else {
            // A line of one or two points would hardly show without dots.
            let dot_size = if points.len() < 3 { 3 } else { 0 };
            let style = color.stroke_width(2);
            chart.draw_series(LineSeries::new(points, style).point_size(dot_size))?;
        }
    }
    Ok(area.present()?)
}

fn highest_value(lines: &[Line]) -> f32 {
    let mut highest = LOWEST_TOP;
    for value in lines.iter().flat_map(|line| &line.values) {
        highest = highest.max(value.min(HIGHEST_TOP));
    }
    highest
}
