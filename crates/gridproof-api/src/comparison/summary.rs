//! The table of a comparison: a line for each entrant, the best first.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Entrant, Formula, Row};
use crate::text::{Ink, Page};

const HEADINGS: [&str; 9] =
    ["encoding", "variables", "clauses", "removed", "compile", "solve", "unsolved", "PAR-2", "spread"];

/// What one entrant did.
pub struct Series<'a> {
    pub label: &'a str,
    pub rows: Vec<&'a Row>,
    /// What a run with no verdict is charged, in milliseconds.
    penalty: f64,
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, total) = values.fold((0, 0.0), |(count, total), value| (count + 1, total + value));
    (count > 0).then(|| total / f64::from(count))
}

/// The entrants by their PAR-2 scores. With no time-out, a run with no verdict costs without bound.
pub fn ranked<'a>(entrants: &'a [Arc<Entrant>], rows: &'a [Row], timeout: Option<Duration>) -> Vec<Series<'a>> {
    let series = entrants.iter().map(|entrant| Series {
        label: &entrant.label,
        rows: rows.iter().filter(|row| row.entrant.label == entrant.label).collect(),
        penalty: timeout.map_or(f64::INFINITY, |timeout| 2.0 * ms(timeout)),
    });
    series.sorted_by(|a, b| a.par2(None).total_cmp(&b.par2(None))).collect()
}

impl Series<'_> {
    /// The mean time of all runs or of one seed's, with twice the time-out for each that has no verdict.
    fn par2(&self, seed: Option<u64>) -> f64 {
        let rows = self.rows.iter().filter(|row| seed.is_none_or(|seed| row.seed == seed));
        mean(rows.map(|row| row.time().map_or(self.penalty, ms))).unwrap_or(self.penalty)
    }

    fn cells(&self) -> [String; HEADINGS.len()] {
        let shown =
            |figure: Option<f64>, places: usize| figure.map_or("-".into(), |figure| format!("{figure:.places$}"));
        let size = |of: fn(&Formula) -> f64| mean(self.rows.iter().filter_map(|row| row.formula.as_ref()).map(of));
        let solved = || self.rows.iter().filter(|row| row.time().is_some()).map(|row| row.stats);
        let by_seed = self.rows.iter().map(|row| row.seed).unique().map(|seed| self.par2(Some(seed)));
        let (best, worst) = by_seed.minmax().into_option().unwrap_or_default();
        let removed = size(|formula| 100.0 * formula.removed as f64 / formula.candidates.max(1) as f64);
        [
            self.label.into(),
            shown(size(|formula| formula.variables as f64), 0),
            shown(size(|formula| formula.clauses as f64), 0),
            removed.map_or("-".into(), |share| format!("{share:.1}%")),
            shown(mean(solved().map(|stats| ms(stats.compiling))), 1),
            shown(mean(solved().map(|stats| ms(stats.loading + stats.searching))), 1),
            (self.rows.len() - solved().count()).to_string(),
            format!("{:.1}", self.par2(None)),
            format!("{best:.1}-{worst:.1}"),
        ]
    }
}

pub fn write(page: &mut Page, ranked: &[Series<'_>]) {
    let lines = [HEADINGS.map(String::from)].into_iter().chain(ranked.iter().map(Series::cells)).collect_vec();
    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    for (number, line) in lines.iter().enumerate() {
        let figures = (1..line.len()).map(|column| format!("  {:>1$}", line[column], width(column))).join("");
        page.push(if number == 0 { Ink::Strong } else { Ink::Plain }, format!("{:1$}{figures}", line[0], width(0)));
        page.end_line();
    }
    page.gap();
    page.say(
        Ink::Faint,
        "Means for one run; times in ms. Removed: the candidates that are false before any decision. PAR-2 charges \
         an unsolved run twice the time-out. Spread: PAR-2 under the best and the worst shuffle.",
    );
}

#[test]
fn an_unsolved_run_costs_twice_the_time_out() {
    use gridproof_solve::{Stats, Verdict};
    let entrants = [Arc::new(Entrant { label: "baseline".into(), options: Default::default() })];
    let mut stats = Stats::default();
    (stats.compiling, stats.searching) = (Duration::from_millis(100), Duration::from_millis(300));
    let rows = [(1, Verdict::Unique), (2, Verdict::Unknown)].map(|(seed, verdict)| Row {
        puzzle: String::new(),
        entrant: entrants[0].clone(),
        solver: String::new(),
        seed,
        verdict,
        stats,
        formula: None,
    });
    let cells = ranked(&entrants, &rows, Some(Duration::from_secs(1)))[0].cells();
    assert_eq!(cells[4..], ["100.0", "300.0", "1", "1200.0", "400.0-2000.0"]);
}
