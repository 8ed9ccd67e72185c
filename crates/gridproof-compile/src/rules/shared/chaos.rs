//! Regions that the solver draws. The layer `CC` holds the label of each grid cell's region.

use crate::AreaKind;
use crate::rules::prelude::*;

/// The name of the layer that holds the labels.
pub const fn labels() -> Name {
    Name::known("CC")
}

/// One label for each region of a cell for every digit, unless the puzzle declares the labels as extra cells.
pub fn layer(board: &Board) -> Option<Layer> {
    let size = board.rows() * board.cols();
    let values = match board.layout().extra.iter().find(|extra| extra.name == labels()) {
        Some(extra) => Some(extra.digits).filter(|_| (extra.count, extra.cols) == (size, board.cols()))?,
        None => Some(size / board.digits().len())
            .filter(|&regions| regions < 63 && regions * board.digits().len() == size)
            .map(|regions| (1, regions as i32))?,
    };
    board.layout().grids.is_empty().then(|| Layer::over_grid(labels().as_str(), values, Look::Regions))
}

/// The cell that holds the label of a grid cell.
pub fn label_of(cell: Cell) -> Cell {
    labels().at(cell.row(), cell.col())
}

/// The labels, and the number of cells that bear each.
pub fn labels_and_size(board: &Board) -> (ValueSet, usize) {
    let labels = board.digits_of(labels().at(0, 0));
    (labels, board.rows() * board.cols() / labels.len())
}

/// Checks that the board has labels, and that the cells are among those labelled.
pub fn validate(board: &Board, cells: &[Cell]) -> Result<(), Malformed> {
    let (layout, size) = (board.layout(), board.rows() * board.cols());
    super::checks::one_grid(board)?;
    Malformed::unless(layout.grids.is_empty() && layout.black.is_empty(), || {
        "needs one grid with no black cells".into()
    })?;
    let area = board.area(labels()).filter(|area| area.kind == AreaKind::Extra);
    Malformed::unless(area.is_some_and(|area| area.count == size && area.cols == board.cols()), || {
        format!("needs {}x{} extra cells called CC, whose digits label the regions", board.rows(), board.cols())
    })?;
    let stray = cells.iter().find(|cell| cell.area() != Name::MAIN);
    stray.map_or(Ok(()), |cell| Err(Malformed::new(format!("{cell} is not a cell of the grid")).at(cell)))
}

/// The two grid cells lie in one region. The cells are put in order so that every clue shares the formula.
pub fn same_region(first: Cell, second: Cell, cx: &Lowering<'_>) -> Formula {
    cx.pair(label_of(first.min(second)), label_of(first.max(second)), |a, b| a == b)
}

/// Takes "in one region" for each pair among three cells: any two of these imply the third.
pub fn transitive(sides: [Formula; 3]) -> Formula {
    let turns = sides.iter().cloned().circular_tuple_windows();
    Formula::all(turns.map(|(first, second, third)| Formula::any([!first, !second, third])))
}

/// Whether the rule names labels, and may ask more of them than which are equal.
pub fn may_tell_labels_apart(rule: &Rule, board: &Board) -> bool {
    let is_label = |cell: &Cell| cell.area() == labels();
    let mixes = || !rule.logic().cells(board).iter().map(is_label).all_equal();
    match rule {
        Rule::AllDifferent(_) | Rule::SameValues(_) => mixes(),
        Rule::CountDistinct(rule) => is_label(&rule.counted_by) || !rule.cells.iter().map(is_label).all_equal(),
        Rule::Connected(rule) if rule.area == Some(labels()) => true,
        Rule::All(All(parts)) | Rule::Any(Any(parts)) => parts.iter().any(|part| may_tell_labels_apart(part, board)),
        Rule::Not(Not(inner)) => may_tell_labels_apart(inner, board),
        _ => rule.logic().cells(board).iter().any(is_label),
    }
}
