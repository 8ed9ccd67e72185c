use crate::lowering::LayerPropagator;
use crate::propagators::regions::Flags;
use crate::rules::prelude::*;
use crate::rules::shared::chaos::labels_and_size;
use crate::rules::shared::{chaos, checks, fellows};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChaosConstruction;

form!(ChaosConstruction);

/// What follows for two cells that touch at a corner: in one region they differ, and with either cell between them,
/// two pairs in one region put the third there too.
fn across_a_corner(a: Cell, b: Cell, cx: &Lowering<'_>) -> Formula {
    let mut parts = vec![chaos::same_region(a, b, cx).implies(cx.all_different(&[a, b]))];
    for between in [Cell::new(a.row(), b.col()), Cell::new(b.row(), a.col())] {
        let sides = [(a, b), (a, between), (between, b)].map(|(x, y)| chaos::same_region(x, y, cx));
        parts.push(chaos::transitive(sides));
    }
    Formula::all(parts)
}

/// The region repeats no digit. With a cell for every digit, it holds each exactly once.
fn each_digit_once(label: i32, cx: &Lowering<'_>) -> Formula {
    let (cells, digits) = (cx.board.grid_cells(), cx.board.digits());
    let is_full = labels_and_size(cx.board).1 == digits.len();
    Formula::all(digits.iter().map(|digit| {
        let holders = cells.iter().map(|&cell| Formula::all([cx.is(chaos::label_of(cell), label), cx.is(cell, digit)]));
        Formula::count(holders, is_full.into()..=1)
    }))
}

/// The region has its size and is connected. A full region's size follows from its digits, but only by a pigeonhole
/// argument.
fn shape(label: i32, cx: &Lowering<'_>) -> Formula {
    let size = labels_and_size(cx.board).1 as i64;
    let members = cx.board.grid_cells().into_iter().map(|cell| cx.is(chaos::label_of(cell), label)).collect_vec();
    let place = |cell: Cell| cell.row() * cx.board.cols() + cell.col();
    let edges = cx.board.adjacent_pairs().into_iter().map(|[a, b]| (place(a), place(b))).collect();
    Formula::all([Formula::count(members.clone(), size..=size), Formula::connected(members, edges)])
}

/// No region has the digit twice, on a board whose rows each have it once: the labels at its places differ.
fn in_different_regions(digit: i32, labels: ValueSet, cx: &mut Lowering<'_>) -> Formula {
    let rows = cx.board.rows_in(Name::MAIN);
    let owner_in = |row: Vec<Cell>| {
        let owner = cx.model.internal(labels);
        for cell in row {
            let owns = cx.model.pair(owner, cx.var(chaos::label_of(cell)), |a, b| a == b);
            cx.model.require(cx.is(cell, digit).implies(owns));
        }
        owner
    };
    Formula::all_different(rows.into_iter().map(owner_in).collect())
}

impl Logic for ChaosConstruction {
    fn help() -> Help {
        Help {
            kind: "chaos_construction",
            summary: "Divide the grid into regions of one size, each connected by edges and without a repeated digit.",
            details: "Each region has as many cells as there are digits. Boxes stay unless they are switched off. The \
                      layer `CC` holds each cell's region, numbered in the order of their first cells, so a division \
                      counts once. For another number of regions, declare extra cells called `CC` in the shape of \
                      the grid, with one digit for each region.",
            lying: "Some region has another size, is in pieces, or repeats a digit. The numbering stays in order.",
            reads: Reads::OnlyDigits,
            example: r#"Puzzle(size: 4, boxes: None, rules: [ChaosConstruction])"#,
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        chaos::layer(board).into_iter().collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        chaos::validate(board, &[])?;
        let (cells, regions) = (board.rows() * board.cols(), labels_and_size(board).0.len());
        Malformed::unless(cells.is_multiple_of(regions), || {
            format!("CC has {regions} labels, but {cells} cells do not make {regions} regions of one size")
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let ((labels, size), cells) = (labels_and_size(grid.board), grid.board.grid_cells());
        let label = |cell: &Cell| grid.digit(chaos::label_of(*cell));
        let in_order = cells.iter().map(label).unique().zip(labels.iter()).all(|(met, due)| met == due);
        let mut outcomes =
            vec![Outcome::check(in_order, &[], || "the regions are not numbered by their first cells".into()).firm()];
        for number in labels.iter() {
            let region = cells.iter().copied().filter(|cell| label(cell) == number).collect_vec();
            let pieces = checks::components(&region, Cell::is_adjacent).len();
            outcomes.extend([
                Outcome::check(region.len() == size, &region, || format!("region {number} has {} cells", region.len())),
                Outcome::check(pieces < 2, &region, || format!("region {number} is in {pieces} pieces")),
                grid.all_different(&region),
            ]);
        }
        Outcome::all(outcomes)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (labels, size) = labels_and_size(cx.board);
        let mut parts = labels.iter().flat_map(|label| [each_digit_once(label, cx), shape(label, cx)]).collect_vec();
        // These follow, and let the solver reason about neighbours without knowing their label.
        for cell in cx.board.grid_cells().into_iter().filter(|_| size > 1) {
            parts.push(Formula::any(cx.board.neighbours(cell).map(|other| chaos::same_region(cell, other, cx))));
        }
        for [a, b] in cx.board.pairs_at(&[(1, -1), (1, 1)]) {
            parts.push(across_a_corner(a, b, cx));
        }
        Formula::all(parts)
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let ((labels, size), digits) = (labels_and_size(cx.board), cx.board.digits());
        let mut parts = match cx.board.layout().rows_and_columns && cx.board.cols() == digits.len() {
            true => digits.iter().map(|digit| in_different_regions(digit, labels, cx)).collect_vec(),
            false => labels.iter().map(|label| each_digit_once(label, cx)).collect(),
        };
        parts.extend(labels.iter().map(|label| shape(label, cx)));
        parts.push(fellows::consequences(size, cx));
        Some(Formula::all(parts))
    }

    fn layer_propagator(&self, cx: &mut Lowering<'_>) -> Option<Box<dyn LayerPropagator>> {
        Some(Box::new(Flags::new(cx.board, &mut cx.model)?))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        let first = labels_and_size(cx.board).0.lowest();
        let step = |&unused: &i32, _, label: i32| (label <= unused).then_some(unused.max(label + 1));
        cx.fold(&cx.board.cells_in(chaos::labels()), first, step, |_| true)
    }
}
