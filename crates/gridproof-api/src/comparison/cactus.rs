//! The cactus plot: for each entrant, its solved runs from the quickest to the slowest.

use itertools::Itertools;

use super::summary::Series;

const LEFT: f64 = 70.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 420.0;
const LEGEND_LINE: f64 = 17.0;
/// Okabe and Ito's palette without its yellow, which stays distinct under colour blindness.
const COLOURS: [&str; 7] = ["#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES: [&str; 5] = ["none", "7 3", "2 3", "9 3 2 3", "13 6"];
/// Quicker runs are drawn at this many milliseconds, since the scale is logarithmic.
const FLOOR_MS: f64 = 0.01;

fn text(x: f64, y: f64, anchor: &str, words: impl std::fmt::Display) -> String {
    // Labels come from rows, which may have been read from files.
    let words = words.to_string().replace(|c: char| c.is_control() || "<>&".contains(c), "?");
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}

fn line(points: impl IntoIterator<Item = (f64, f64)>, stroke: &str) -> String {
    let points = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
    format!(r#"<polyline points="{points}" fill="none" {stroke}/>"#)
}

fn decade(power: i32) -> String {
    if power < 3 { format!("{} ms", 10_f64.powi(power)) } else { format!("{} s", 10_f64.powi(power - 3)) }
}

pub fn svg(ranked: &[Series<'_>]) -> String {
    let logs = |series: &Series<'_>| {
        let times = series.rows.iter().filter_map(|row| row.ms());
        times.sorted_by(f64::total_cmp).map(|ms| ms.max(FLOOR_MS).log10()).collect_vec()
    };
    let curves = ranked.iter().map(logs).collect_vec();
    let (quickest, slowest) = curves.iter().flatten().copied().minmax().into_option().unwrap_or_default();
    let (low, high) = (quickest.floor(), slowest.floor() + 1.0);
    let runs = ranked.iter().map(|series| series.rows.len()).max().unwrap_or(0).max(1);
    let x = |solved: usize| LEFT + WIDTH * solved as f64 / runs as f64;
    let y = |log: f64| TOP + HEIGHT * (high - log) / (high - low);
    let (right, bottom, faint) = (LEFT + WIDTH, TOP + HEIGHT, r##"stroke="#ddd""##);

    let mut parts = vec![text(LEFT + WIDTH / 2.0, bottom + 40.0, "middle", "runs solved, each within the time shown")];
    for power in low as i32..=high as i32 {
        let y = y(power.into());
        parts.extend([line([(LEFT, y), (right, y)], faint), text(LEFT - 8.0, y + 4.0, "end", decade(power))]);
    }
    for solved in (0..=runs).step_by(runs.div_ceil(10)) {
        let x = x(solved);
        parts.extend([line([(x, TOP), (x, bottom)], faint), text(x, bottom + 18.0, "middle", solved)]);
    }
    for (rank, (series, curve)) in ranked.iter().zip(&curves).enumerate() {
        let (colour, dashes) = (COLOURS[rank % COLOURS.len()], DASHES[rank / COLOURS.len() % DASHES.len()]);
        let stroke = format!(r#"stroke="{colour}" stroke-width="1.6" stroke-dasharray="{dashes}""#);
        let points = curve.iter().enumerate().map(|(index, &log)| (x(index + 1), y(log))).collect_vec();
        parts.extend(
            points.last().map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)),
        );
        let level = TOP + 6.0 + LEGEND_LINE * rank as f64;
        parts.extend([line(points, &stroke), line([(right + 20.0, level), (right + 56.0, level)], &stroke)]);
        parts.push(text(right + 62.0, level + 4.0, "start", series.label));
    }
    let width = right + 75.0 + 7.0 * ranked.iter().map(|series| series.label.len()).max().unwrap_or(0) as f64;
    let height = (bottom + 55.0).max(2.0 * TOP + LEGEND_LINE * ranked.len() as f64);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\">\n<title>Cactus plot of encodings</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}
