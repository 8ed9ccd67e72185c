use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;
use crate::{Entry, Host, Verdict};

fn runs() -> Vec<Run> {
    let job = Job::read(&Entry::from(".4..21.3.3.....1"), &Default::default(), &Host::default()).unwrap();
    let compare = Compare { vary: vec!["house:cells".into()], plain: true, ..Compare::default() };
    Comparison::new(&compare, &Solving::default()).unwrap().runs(&job).collect()
}

fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&crate::json::line(value)).unwrap()
}

#[test]
fn runs_and_rows_survive_a_trip_to_another_machine() {
    let (runs, mut results) = (runs(), Results::default());
    for run in &runs {
        results.add(sent(&sent(run).measure(&Host::default()).unwrap())).unwrap();
    }
    for (ours, row) in results.rows().iter().enumerate() {
        assert_eq!(runs.iter().positions(|run| row.is_of(run)).collect_vec(), [ours]);
    }
    let text = results.text().to_string();
    assert!(text.contains("1 puzzle with varisat (version 0.2.2), 3 shuffles each"), "{text}");
    assert!(text.contains("\nhouse:cells=minimal ") && results.status() == Status::Answered, "{text}");
}

#[test]
fn only_rows_with_verdicts_can_disagree() {
    let row = runs()[0].measure(&Host::default()).unwrap();
    let after_it = |other: Row| {
        let mut results = Results::default();
        results.add(row.clone()).and_then(|()| results.add(other)).map_err(|failure| failure.status)
    };
    let multiple = Row { verdict: Verdict::Multiple, solution_sha256: None, ..row.clone() };
    assert_eq!(after_it(Row { solution_sha256: Some("0".into()), ..row.clone() }), Err(Status::Fault));
    assert_eq!(after_it(multiple.clone()), Err(Status::Fault));
    assert_eq!(after_it(Row { verdict: Verdict::Unknown, ..multiple.clone() }), Ok(()));
    assert_eq!(after_it(Row { puzzle_sha256: "0".into(), ..multiple }), Ok(()));
}

#[test]
fn an_unsolved_run_costs_twice_the_time_out() {
    let (mut row, mut results) = (runs()[0].measure(&Host::default()).unwrap(), Results::default());
    (row.compile_ms, row.load_ms, row.solve_ms, row.timeout) = (Some(100.0), Some(0.0), Some(300.0), Some(1.0));
    results.add(Row { seed: 2, verdict: Verdict::Unknown, conflicts: Some(30), ..row.clone() }).unwrap();
    assert_eq!(results.status(), Status::Unsettled);
    results.add(Row { conflicts: Some(10), ..row }).unwrap();
    let text = results.text().to_string();
    let line = text.lines().find(|line| line.starts_with(BASELINE)).unwrap().split_whitespace().collect_vec();
    assert_eq!(line[4..], ["100.0", "300.0", "1", "1200.0", "400.0-2000.0", "20+"]);
}
