//! What rules have in common that put other numbers into a clue than those printed on it.

use crate::rules::prelude::*;
use crate::rules::validation::validate_at;

/// Each alternative is lowered as a whole clue.
const MAX_ALTERNATIVES: usize = 2_000;
/// Numbers that no label has by chance, which hold the places of other text.
const STAND_IN: i32 = 987_650_000;

/// The clue with a number, also if it can do without one and was written so.
pub fn numbered(clue: &Rule) -> Rule {
    if clue.numbers().is_empty() { clue.with_numbers(&[0]) } else { clue.clone() }
}

/// Objects unless a clue from [`numbered`] has a number, and a meaning with it.
pub fn has_number(clue: &Rule, board: &Board) -> Result<(), Malformed> {
    Malformed::unless(!clue.numbers().is_empty(), || {
        format!("needs a clue with a number, and {} has none", clue.name())
    })?;
    validate_at(clue, board, 0)
}

/// Objects if taking one number from each list gives too many clues.
pub fn few_enough(lists: &[Vec<i32>]) -> Result<(), Malformed> {
    let count = lists.iter().fold(1, |count: usize, list| count.saturating_mul(list.len()));
    Malformed::unless(count <= MAX_ALTERNATIVES, || {
        "its numbers can be read in more than the limit of 2,000 ways".into()
    })
}

/// The clue with one number from each list, in each way that has a meaning.
pub fn alternatives(clue: &Rule, lists: Vec<Vec<i32>>, board: &Board) -> Vec<Rule> {
    let all = lists.into_iter().multi_cartesian_product().map(|numbers| clue.with_numbers(&numbers));
    all.filter(|clue| validate_at(clue, board, 0).is_ok()).collect()
}

/// Broken if the part of the clue that no number bears on is; otherwise true if there is a reading.
pub fn outcome(clue: &Rule, reading: Option<String>, grid: &Filled<'_>, fault: impl FnOnce() -> String) -> Outcome {
    match (numbered(clue).logic().evaluate(grid), reading) {
        (own, _) if own.truth == Truth::Broken => own,
        (_, Some(reading)) => Outcome::TRUE.witness(reading, Vec::new()),
        (_, None) => Outcome::false_at(clue.logic().cells(grid.board), fault()),
    }
}

/// The look of the clue with these texts in the place of its numbers.
pub fn marks(clue: &Rule, texts: &[&str], board: &Board) -> Vec<Mark> {
    let stand_ins = (STAND_IN..).take(texts.len()).collect_vec();
    let reworded = |label: &mut String| {
        stand_ins.iter().zip(texts).for_each(|(number, text)| *label = label.replace(&number.to_string(), text));
    };
    let mut marks = clue.with_numbers(&stand_ins).logic().marks(board);
    let unlabelled = marks.clone();
    for mark in &mut marks {
        // It must not pass for a given.
        if let Mark::Digit { cell, digit } = *mark {
            *mark = Mark::Pencil { cell, text: digit.to_string() };
        }
        if let Mark::Pencil { text: label, .. }
        | Mark::Cage { label, .. }
        | Mark::Figure { label, .. }
        | Mark::Outside { label, .. } = mark
        {
            reworded(label);
        }
    }
    if marks == unlabelled {
        marks.extend(clue.logic().cells(board).first().map(|&cell| Mark::Pencil { cell, text: texts.join(" ") }));
    }
    marks
}

/// A small clue with a number, which may be a total or not.
pub fn sample(sampler: &mut Sampler<'_>) -> Option<Rule> {
    let name = sampler.random.pick(&["Killer", "LittleKiller", "Skyscraper", "Difference", "Given", "XSum"])?;
    sampler.rule(name).map(|clue| numbered(&clue))
}
