//! What the origins of statements and clauses are called.

use gridproof_encode::Origin;
use itertools::Itertools;

use crate::rules::REGISTRY;
use crate::{Board, Name, Puzzle};

/// The kinds that no rule in the registry has.
pub const OTHER_KINDS: [&str; 5] = ["board", "house", "pieces", "implied", "defined"];

/// Every kind that an origin can have.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|entry| (entry.help)().kind).chain(OTHER_KINDS)
}

/// That of a clue is the clue's own, and that of a number of liars is `liars`.
pub fn kind(puzzle: &Puzzle, origin: Origin) -> &'static str {
    match origin {
        Origin::Frame => "board",
        Origin::House(_) => "house",
        Origin::Pieces => "pieces",
        Origin::Source(clue) => puzzle.clues()[clue].kind(),
        Origin::Quota(_) => "liars",
        Origin::Implied => "implied",
    }
}

/// Gives each origin a line of ASCII, such as `house r3`, `clue killer.1` or `liars killer.1 killer.2`.
pub fn namer(puzzle: &Puzzle) -> impl Fn(Origin) -> String {
    let houses = house_names(puzzle.board());
    move |origin| match origin {
        Origin::House(house) => format!("house {}", houses[house]),
        Origin::Source(clue) => format!("clue {}", puzzle.clues()[clue].id),
        Origin::Quota(group) => {
            let mut suspects = puzzle.liar_groups()[group].suspects.iter().map(|&clue| &puzzle.clues()[clue].id);
            format!("liars {}", suspects.join(" "))
        }
        _ => kind(puzzle, origin).into(),
    }
}

/// In the order of [`Board::houses`].
fn house_names(board: &Board) -> Vec<String> {
    let mut names = Vec::new();
    for grid in board.grids() {
        let lines = [("r", board.rows_in(grid)), ("c", board.columns_in(grid))];
        let blocks = [("b", board.boxes_in(grid)), ("region", board.irregular_regions_in(grid))];
        let label = if grid == Name::MAIN { String::new() } else { format!("{grid}:") };
        for (shape, houses) in lines.into_iter().filter(|_| board.layout().has_lines()).chain(blocks) {
            names.extend((1..=houses.len()).map(|number| format!("{label}{shape}{number}")));
        }
    }
    names
}
