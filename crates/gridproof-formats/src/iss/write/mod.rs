//! From a puzzle to constraint text. A rule that ISS knows is written by name; any other is lowered, and its formula is
//! written with ISS's general parts. So what is written means the same, or the clue is refused.

mod board;
mod formula;
mod named;
mod switches;
mod words;

use std::collections::HashSet;

use gridproof_compile::compile::lowering;
use gridproof_compile::lowering::Lowering;
use gridproof_compile::rules::shared::chaos;
use gridproof_compile::rules::{All, Any};
use gridproof_compile::{Clue, Interrupt, LiarGroup, Puzzle, Rule};
use itertools::Itertools;

use super::SKIPPED;
use crate::{MAX_TEXT, WriteError};
use board::Plan;

/// Why a clue cannot be written.
type Obstacle = &'static str;
const TOO_LARGE: Obstacle = "written out, it is too large";

const LABEL_NOTE: &str = "# ISS numbers chaos regions in its own way, so a table or automaton on CC cells keeps its \
                          meaning only if it asks which labels are equal.";

/// Where a token stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Top,
    InAnd,
    /// At any depth.
    InOr,
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    /// The rules of the clues that cannot lie.
    honest: Vec<&'a Rule>,
    plan: Plan,
    cx: Lowering<'a>,
    /// The places that have a clue of which ISS would keep only the last.
    taken: HashSet<String>,
    /// The text made so far, that of parts counted again in the whole.
    bytes: usize,
}

/// Writes the puzzle as constraint text, one clue a line. Its title, prose and answer key have no place there.
pub fn write(puzzle: &Puzzle) -> Result<String, WriteError> {
    if let Some(modifier) = puzzle.board().modifiers().first() {
        return Err(WriteError::new(format!(
            "ISS text cannot express the layer {}, which changes values",
            modifier.name
        )));
    }
    let (interrupt, suspects) = (Interrupt::default(), puzzle.suspects());
    let clues = || puzzle.clues().iter().zip(suspects.iter().copied());
    let honest = clues().filter(|(_, is_suspect)| !is_suspect).map(|(clue, _)| &clue.rule).collect_vec();
    let plan = Plan::new(puzzle.board(), honest.iter().any(|rule| matches!(rule, Rule::ChaosConstruction(_))))?;
    let comment = |message: &String| format!("{SKIPPED}{}", message.replace(char::is_control, " "));
    let mut lines = puzzle.skipped().iter().map(comment).collect_vec();
    let reads_labels = |clue: &Clue| plan.has_chaos && chaos::may_tell_labels_apart(&clue.rule, puzzle.board());
    lines.extend(puzzle.clues().iter().any(reads_labels).then(|| LABEL_NOTE.to_owned()));
    lines.extend(plan.tokens.iter().cloned());
    let mut writer = Writer { puzzle, honest, plan, cx: lowering(puzzle, &interrupt), taken: HashSet::new(), bytes: 0 };
    let refusal = |what: &str, obstacle| WriteError::new(format!("ISS text cannot express {what}: {obstacle}"));
    for (clue, is_suspect) in clues() {
        lines.push(writer.clue(&clue.rule, is_suspect).map_err(|obstacle| refusal(&clue.id, obstacle))?);
    }
    for group in puzzle.liar_groups() {
        let ids = group.suspects.iter().take(5).map(|&clue| &puzzle.clues()[clue].id).join(", ");
        let what = format!("the liars among {ids}{}", if group.suspects.len() > 5 { ", …" } else { "" });
        lines.push(writer.liars(group).map_err(|obstacle| refusal(&what, obstacle))?);
    }
    let text = lines.iter().filter(|line| !line.is_empty()).join("\n");
    // The limits on size and nesting are the reader's.
    super::read(&text).map_err(|error| WriteError::new(format!("as ISS text, the puzzle is unreadable: {error}")))?;
    Ok(text)
}

impl Writer<'_> {
    /// What the clue says for certain: of a suspect, only what holds even if it lies.
    fn clue(&mut self, rule: &Rule, is_suspect: bool) -> Result<String, Obstacle> {
        if self.plan.has_chaos && self.depends_on_numbering(rule) {
            return Err("it depends on the numbers of chaos regions, which ISS chooses in its own way");
        }
        if !is_suspect {
            return self.rule(rule, Place::Top);
        }
        let firm = rule.logic().lower_firm(&mut self.cx);
        self.conjuncts(firm)
    }

    /// Tables and automata are how ISS itself compares labels, so they pass, with a note.
    fn depends_on_numbering(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Automaton(_) | Rule::Pairs(_) => false,
            Rule::All(All(parts)) | Rule::Any(Any(parts)) => parts.iter().any(|part| self.depends_on_numbering(part)),
            _ => chaos::may_tell_labels_apart(rule, self.cx.board),
        }
    }

    fn liars(&mut self, group: &LiarGroup) -> Result<String, Obstacle> {
        let clues = self.puzzle.clues();
        let lies = group.suspects.iter().map(|&clue| !clues[clue].rule.logic().lower(&mut self.cx)).collect();
        self.conjuncts(group.quota.lower(lies, &self.cx))
    }

    /// Below the top level, the result is one token or one composite.
    fn rule(&mut self, rule: &Rule, place: Place) -> Result<String, Obstacle> {
        let (name, parts, inner) = match rule {
            Rule::All(All(parts)) => ("And", parts, if place == Place::InOr { place } else { Place::InAnd }),
            Rule::Any(Any(parts)) => ("Or", parts, Place::InOr),
            _ => {
                let switch = if place == Place::Top { self.switch(rule) } else { None };
                if let Some(token) = switch.or_else(|| self.named(rule, place)) {
                    return self.counted(token);
                }
                let formula = rule.lower_whole(&mut self.cx);
                return if place == Place::Top { self.conjuncts(formula) } else { self.formula(formula) };
            }
        };
        let parts: Vec<_> = parts.iter().map(|part| self.rule(part, inner)).try_collect()?;
        self.composite(name, &parts)
    }

    fn composite(&mut self, name: &str, parts: &[String]) -> Result<String, Obstacle> {
        self.counted(format!(".{name}{}.End", parts.concat()))
    }

    fn counted(&mut self, text: String) -> Result<String, Obstacle> {
        self.bytes += text.len();
        if self.bytes > 2 * MAX_TEXT || self.cx.check().is_err() { Err(TOO_LARGE) } else { Ok(text) }
    }
}
