//! `step` and `solvepath`, from the digits and marks that the user has entered.

use gridproof_compile::ValueSet;
use gridproof_explain::{Ending, Options, Path, Square, Step, Technique, explain};
use serde::Serialize;

use super::{Editor, Reply, finished};
use crate::Failure;

/// A cell as the editor is to show it: a digit, or 0 and its candidates.
#[derive(Serialize)]
pub struct Shown {
    value: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<i32>>,
}

/// The userscript's switch for a technique, if it has one.
fn switch(technique: Technique) -> Option<&'static str> {
    match technique {
        Technique::NakedSubset(_) | Technique::HiddenSubset(_) => Some("tuples"),
        Technique::Pointing | Technique::Claiming => Some("pointing"),
        Technique::Fish(_) | Technique::TurbotFish => Some("fishes"),
        Technique::XyWing | Technique::XyzWing | Technique::WWing => Some("wings"),
        Technique::Chain => Some("aic"),
        Technique::Cases => Some("contradictions"),
        _ => None,
    }
}

/// Up to so many steps, and how many of them come before the first whose technique is switched off.
fn path(editor: &Editor, mut options: Options, most: usize) -> Result<(Path, usize), Failure> {
    options.max_steps = Some(most);
    options.interrupt = editor.job.settings.interrupt.clone();
    let path = explain(&editor.job.puzzle, &options)?;
    finished(path.ending != Ending::Interrupted)?;
    let is_allowed = |step: &&Step| !switch(step.technique).is_some_and(|name| editor.disables(name));
    let allowed = path.steps.iter().take_while(is_allowed).count();
    Ok((path, allowed))
}

/// The grid's cells after so many steps, in reading order.
fn squares(editor: &Editor, path: &Path, steps: usize) -> Vec<Square> {
    path.squares(steps).into_iter().filter(|square| editor.cells.contains(&square.cell)).collect()
}

/// For each cell, what the allowed techniques leave of it from the givens alone.
pub fn left_by_logic(editor: &Editor) -> Result<Vec<ValueSet>, Failure> {
    let (path, allowed) = path(editor, Options::default(), usize::MAX)?;
    Ok(squares(editor, &path, allowed).iter().map(|square| square.candidates).collect())
}

/// One step, or with `whole` as many as follow.
pub fn steps(editor: &Editor, whole: bool) -> Result<Reply, Failure> {
    let mut options = Options::default();
    (options.digits, options.candidates) = (editor.digits(), editor.marks());
    let (path, allowed) = path(editor, options.clone(), if whole { usize::MAX } else { 1 })?;
    let shown = |steps| squares(editor, &path, steps).into_iter().map(Shown::from).collect();
    // As in the original, the first press only fills in the marks, so that the step can be seen in them.
    let is_marked = |square: &Square| {
        square.is_placed
            || square.candidates.is_empty()
            || options.candidates.contains(&(square.cell, square.candidates))
    };
    if !whole && !squares(editor, &path, 0).iter().all(is_marked) {
        return Ok(Reply::Logical { cells: shown(0), message: "Initial candidates.\n".into(), is_valid: true });
    }
    let told = path.steps[..allowed].iter().map(|step| format!("{}: {}\n", step.technique.name(), step.text));
    let is_valid = allowed < path.steps.len() || path.ending != Ending::Contradiction;
    let ending = match (path.steps.get(allowed), path.ending) {
        (Some(next), _) => {
            format!("The next step is switched off: {}.\nNo logical steps found.\n", next.technique.name())
        }
        (None, Ending::Contradiction) => "Board is invalid!\n".into(),
        (None, Ending::Solved) => "Solved!\n".into(),
        (None, _) if !whole && allowed > 0 => String::new(),
        (None, Ending::TooHard) => "The next step is too hard to find.\nNo logical steps found.\n".into(),
        (None, _) => "No logical steps found.\n".into(),
    };
    Ok(Reply::Logical { cells: shown(allowed), message: told.chain([ending]).collect(), is_valid })
}

impl From<Square> for Shown {
    fn from(square: Square) -> Self {
        match square.candidates.only().filter(|_| square.is_placed) {
            Some(value) => Self { value, candidates: None },
            None => Self { value: 0, candidates: Some(square.candidates.iter().collect()) },
        }
    }
}
