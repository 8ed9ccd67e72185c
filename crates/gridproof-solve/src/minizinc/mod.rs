//! A puzzle's primitives as a MiniZinc model, for constraint solvers.

mod primitives;

use gridproof_compile::compile::{Presolved, Target};
use gridproof_compile::{AreaKind, Board, Name, Puzzle, origin};
use gridproof_encode::{Halt, IntVar};
use itertools::Itertools;

use self::primitives::{Writer, set};
use crate::Settings;

/// How every model begins.
pub const HEADING: &str = "% A MiniZinc model by gridproof";

const LIBRARY: &str = include_str!("library.mzn");

/// The model after the passes that the settings ask for. Its different outputs are the puzzle's solutions, one to one.
pub fn write(puzzle: &Puzzle, settings: &Settings) -> Result<String, Halt> {
    let mut request = settings.request();
    // As for the search, witnesses become variables like any other.
    (request.target, request.settings.options.propagators) = (Target::Search, false);
    let mut presolved = Presolved::new(puzzle, &request)?;
    presolved.strengthen()?;
    let (board, model, variables) = (puzzle.board(), &presolved.model, &presolved.variables);
    let names = (0..model.domains.len()).map(|index| identifier(board, index)).collect_vec();

    let (mut writer, origin_name) = (Writer::new(model, &names, &settings.interrupt), origin::namer(puzzle));
    let (mut constraints, mut is_mentioned) = (Vec::new(), vec![false; names.len()]);
    for (origin, statements) in &model.statements.iter().chunk_by(|statement| statement.origin) {
        constraints.push(format!("% {}", origin_name(origin)));
        for statement in statements {
            settings.interrupt.check()?;
            statement.formula.each_var(&mut |var| is_mentioned[var.index()] = true);
            constraints.push(format!("constraint {};", writer.required(&statement.formula)?));
        }
    }

    let answers = variables.answers.iter().map(|var| var.index());
    answers.clone().for_each(|index| is_mentioned[index] = false);
    let declare = |index: usize, note| format!("var {}: {}{note};", set(model.domains[index]), names[index]);
    // A solver then looks for only one value of the helpers in each solution.
    let helpers = is_mentioned.iter().positions(|&is| is).map(|index| declare(index, " :: var_is_introduced"));
    let declarations = answers.clone().map(|index| declare(index, "")).chain(helpers);
    // A line break would end the comment.
    let skipped = puzzle.skipped().iter().map(|message| format!("% skipped {}", message.escape_default()));
    let searched = answers.clone().map(|index| &names[index]).join(", ");
    let parts = [
        [format!("{HEADING} {}", env!("CARGO_PKG_VERSION"))].into_iter().chain(skipped).join("\n"),
        LIBRARY.trim_end().into(),
        declarations.chain(writer.tables()).join("\n"),
        constraints.join("\n"),
        format!("solve :: int_search([{searched}], dom_w_deg, indomain_min) satisfy;"),
        output(board, &variables.answers, &names),
    ];
    Ok(parts.join("\n\n") + "\n")
}

/// `r1c2` or `A_r1c2` for a cell, and a number for a helper or where the label would make no identifier.
fn identifier(board: &Board, index: usize) -> String {
    let is_word = |label: &str| label.starts_with(char::is_alphabetic) && label.chars().all(char::is_alphanumeric);
    let cell = (index < board.cell_count()).then(|| board.cell(index));
    let cell = cell.filter(|cell| cell.area() == Name::MAIN || is_word(&cell.area().to_string()));
    cell.map_or_else(|| format!("v{index}"), |cell| cell.to_string().replace(':', "_"))
}

/// A line for each row, such as `r1c1=4 r1c2=7`, and one for each slot.
fn output(board: &Board, answers: &[IntVar], names: &[String]) -> String {
    let slots = board.areas_of(AreaKind::Slot).collect_vec();
    let (cells, placement) = answers.split_at(answers.len() - slots.len());
    let rows = cells.iter().map(|var| (board.cell(var.index()), &names[var.index()]));
    let rows = rows.chunk_by(|(cell, _)| (cell.area(), cell.row()));
    let rows = rows.into_iter().map(|(_, row)| row.map(|(cell, name)| format!("{cell}=\\({name})")).join(" "));
    let labels = board.grids().map(|label| format!("\"{label}\"")).join(", ");
    let placed = slots
        .iter()
        .zip(placement)
        .map(|(slot, var)| format!("{}=\" ++ [{labels}][fix({}) + 1] ++ \"", slot.name, names[var.index()]));
    format!("output [\n{}];", rows.chain(placed).map(|line| format!("  \"{line}\\n\",\n")).join(""))
}
