//! The tables of a comparison: a line for each encoding, the best first.

use itertools::Itertools;

use super::Row;
use crate::text::{Ink, Page};

pub const LEGEND: &str = "Means for one run; times in ms. Removed: the candidates that are false before any decision. \
    PAR-2 charges an unsolved run twice the time-out. Spread: PAR-2 under the best and the worst shuffle. CPU and the \
    solver's counts take an unsolved run as far as it is known; + says that the mean falls short for that.";

/// What one encoding did.
pub struct Series<'a> {
    pub label: &'a str,
    pub rows: Vec<&'a Row>,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, total) = values.fold((0, 0.0), |(count, total), value| (count + 1, total + value));
    (count > 0).then(|| total / f64::from(count))
}

/// The encodings by their PAR-2 scores.
pub fn ranked<'a>(rows: &[&'a Row]) -> Vec<Series<'a>> {
    let labels = rows.iter().map(|&row| row.encoding.as_str()).unique();
    let series =
        labels.map(|label| Series { label, rows: rows.iter().copied().filter(|row| row.encoding == label).collect() });
    series.sorted_by(|a, b| a.par2(None).total_cmp(&b.par2(None))).collect()
}

/// A heading, and the cell under it if there is a figure.
type Cell = (String, Option<String>);

impl Series<'_> {
    /// The mean time of all runs or of one seed's. One with no verdict costs twice the time-out, or without bound.
    fn par2(&self, seed: Option<u64>) -> f64 {
        let rows = self.rows.iter().filter(|row| seed.is_none_or(|seed| row.seed == seed));
        let penalty = |row: &Row| row.timeout.map_or(f64::INFINITY, |seconds| 2000.0 * seconds);
        mean(rows.map(|row| row.ms().unwrap_or(penalty(row)))).unwrap_or(f64::INFINITY)
    }

    fn mean(&self, places: usize, of: impl Fn(&Row) -> Option<f64>) -> Option<String> {
        mean(self.rows.iter().filter_map(|row| of(row))).map(|mean| format!("{mean:.places$}"))
    }

    fn figures(&self) -> Vec<Cell> {
        let unsolved = self.rows.iter().filter(|row| row.ms().is_none()).count();
        // A solved run that lacks a count which others have had nothing to count.
        let effort = |of: fn(&Row) -> Option<f64>| {
            let mean = self.mean(0, |row| of(row).or(Some(0.0))).filter(|_| self.mean(0, of).is_some());
            mean.map(|mean| mean + if unsolved > 0 { "+" } else { "" })
        };
        let by_seed = self.rows.iter().map(|row| row.seed).unique().map(|seed| self.par2(Some(seed)));
        let (best, worst) = by_seed.minmax().into_option().unwrap_or_default();
        let removed = self.mean(1, |row| Some(100.0 * row.removed? as f64 / row.candidates?.max(1) as f64));
        let cells = [
            ("variables", self.mean(0, |row| Some(row.variables? as f64))),
            ("clauses", self.mean(0, |row| Some(row.clauses? as f64))),
            ("removed", removed.map(|share| share + "%")),
            ("compile", self.mean(1, |row| row.ms().and(row.compile_ms))),
            ("solve", self.mean(1, |row| row.ms().and(Some(row.load_ms? + row.solve_ms?)))),
            ("unsolved", Some(unsolved.to_string())),
            ("PAR-2", Some(format!("{:.1}", self.par2(None)))),
            ("spread", Some(format!("{best:.1}-{worst:.1}"))),
            ("CPU", effort(|row| row.cpu_ms)),
            ("conflicts", effort(|row| Some(row.conflicts? as f64))),
            ("decisions", effort(|row| Some(row.decisions? as f64))),
            ("propagations", effort(|row| Some(row.propagations? as f64))),
        ];
        cells.map(|(heading, cell)| (heading.into(), cell)).into()
    }

    fn size_of(&self, kind: &str) -> Cell {
        let size = |row: &Row| row.clauses.map(|_| row.kinds.get(kind).copied().unwrap_or_default());
        let variables = self.mean(0, |row| Some(size(row)?.variables as f64));
        let both = variables.zip(self.mean(0, |row| Some(size(row)?.clauses as f64)));
        (kind.into(), both.map(|(variables, clauses)| format!("{variables}/{clauses}")))
    }
}

pub fn write(page: &mut Page, rows: &[&Row], by_kind: bool) {
    let ranked = ranked(rows);
    write_table(page, "encoding", &ranked, Series::figures);
    if by_kind {
        let kinds = rows.iter().flat_map(|row| row.kinds.keys()).sorted().dedup().collect_vec();
        page.gap();
        write_table(page, "variables/clauses", &ranked, |series| {
            kinds.iter().map(|kind| series.size_of(kind)).collect()
        });
    }
}

/// A column with no figure is left out.
fn write_table<'a>(page: &mut Page, corner: &str, ranked: &[Series<'a>], cells: impl Fn(&Series<'a>) -> Vec<Cell>) {
    let lines = ranked.iter().map(cells).collect_vec();
    let mut columns = vec![[corner].into_iter().chain(ranked.iter().map(|series| series.label)).collect_vec()];
    for (place, (heading, _)) in lines.first().into_iter().flatten().enumerate() {
        let figures = lines.iter().map(|line| line[place].1.as_deref());
        if figures.clone().any(|figure| figure.is_some()) {
            columns.push([&**heading].into_iter().chain(figures.map(|figure| figure.unwrap_or("-"))).collect());
        }
    }
    let widths = columns.iter().map(|column| column.iter().map(|cell| cell.len()).max().unwrap_or(0)).collect_vec();
    for line in 0..=ranked.len() {
        let figures = columns.iter().zip(&widths).skip(1).map(|(column, &width)| format!("  {:>width$}", column[line]));
        let text = format!("{:1$}{2}", columns[0][line], widths[0], figures.collect::<String>());
        page.push(if line == 0 { Ink::Strong } else { Ink::Plain }, text).end_line();
    }
}
