use crate::rules::prelude::*;
use crate::rules::shared::track::{self, Touch};
use crate::rules::shared::{checks, part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Path {
    #[serde(default, skip_serializing_if = "<[Cell]>::is_empty")]
    pub ends: Cells,
    #[serde(default, skip_serializing_if = "Touch::is_free")]
    pub touch: Touch,
}
form!(Path { ends: Place::cells(0, 0..=2).distinct(); touch });

const SUMMARY: &str = "Draw one path that steps across the edges of cells, neither branches nor crosses itself, and \
                       ends in any cell with a blue diamond.";

impl Path {
    fn grids(&self, board: &Board) -> Vec<Name> {
        self.ends.first().map_or_else(|| board.grids().collect(), |end| vec![end.area()])
    }
}

impl Logic for Path {
    fn help() -> Help {
        Help {
            kind: "path",
            summary: SUMMARY,
            details: "`ends` has two cells, one or none; the solver finds the rest. The path has two cells at least, \
                      and no direction. It takes the place of a `Loop`: `touch` is as there, and `OnLoop`, `OffLoop` \
                      and `AlongLoop` speak of it.",
            lying: "The steps are no such path.",
            reads: Reads::Nothing,
            example: r#"Path(ends: "r1c1 r9c9", touch: AtCorners)"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![track::LAYER]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!("{SUMMARY} {}", self.touch.words()))
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        if self.ends.len() > 2 {
            return checks::exactly(&self.ends, 2);
        }
        let is_one_grid = self.ends.iter().map(|end| end.area()).all_equal();
        Malformed::unless(is_one_grid, || "its ends are in different grids".into())?;
        part::validate_cells(&self.ends, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(self.grids(grid.board).into_iter().map(|name| match track::trace(name, false, self.touch, grid) {
            Err(fault) => fault,
            Ok(path) => {
                let ends = [path[0], path[path.len() - 1]];
                let is_right = self.ends.iter().all(|end| ends.contains(end));
                Outcome::check(is_right, &self.ends, || format!("it runs from {} to {}", ends[0], ends[1]))
            }
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let may_end = |cell| self.ends.len() < 2 || self.ends.contains(&cell);
        let paths = self.grids(cx.board).into_iter().flat_map(|grid| {
            let ends = cx.board.cells_in(grid).into_iter().filter(|&cell| may_end(cell));
            [
                track::lower(grid, self.touch, may_end, cx),
                Formula::count(ends.map(|end| track::ends_at(end, cx)), 2..=2),
            ]
        });
        Formula::all(paths.chain(self.ends.iter().map(|&end| track::ends_at(end, cx))))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.ends.iter().map(|&end| Mark::figure(&[end], Figure::Diamond, Tint::Blue, "")).collect()
    }
}
