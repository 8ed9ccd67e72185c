use rustc_hash::FxHashMap;

use crate::AreaKind;
use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionSumLine(pub Cells);

form!(RegionSumLine(Place::line(1, 2..=6)));

impl RegionSumLine {
    /// The line, cut wherever the region changes.
    pub fn pieces(&self, board: &Board) -> Vec<Cells> {
        let mut regions = FxHashMap::default();
        let is_grid = |&name: &Name| board.area(name).is_some_and(|area| area.kind != AreaKind::Extra);
        for area in self.0.iter().map(|cell| cell.area()).unique().filter(is_grid) {
            for region in board.regions_in(area) {
                regions.extend(region.iter().map(|&cell| (cell, region[0])));
            }
        }
        let together = |a: &Cell, b: &Cell| regions.get(a) == regions.get(b);
        let mut cells = line::open(&self.0).to_vec();
        if cells.len() < self.0.len() {
            let border = cells.windows(2).position(|step| !together(&step[0], &step[1]));
            cells.rotate_left(border.map_or(0, |before| before + 1));
        }
        cells.chunk_by(together).map(|piece| piece.to_vec().into()).collect()
    }
}

impl Composed for RegionSumLine {
    fn help() -> Help {
        Help {
            kind: "region_sum_line",
            summary: "Box borders cut the line into pieces that have one total.",
            details: "A line that enters a box again starts a new piece. Irregular regions stand in for boxes if \
                      there are none, and cells in no region count as one more. A loop ends on its first cell, and a \
                      piece may span that join.",
            lying: "The totals are not all the same.",
            reads: Reads::Values,
            example: r#"RegionSumLine("r1c2-r1c7")"#,
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![EqualSum(self.pieces(board)).into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::line(&self.0, Tint::Blue, Stroke::Thick)])
    }

    fn own_doubts(&self, board: &Board) -> Vec<String> {
        (self.pieces(board).len() < 2).then(|| "stays in one region, so it says nothing".into()).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    fn pieces(line: &str) -> String {
        RegionSumLine(line.parse().unwrap()).pieces(&Board::new(Layout::square(4)).unwrap()).iter().join(" | ")
    }

    #[test]
    fn each_visit_to_a_box_is_a_piece_but_a_loop_has_no_ends() {
        assert_eq!(pieces("r1c2 r1c3 r2c3 r2c2"), "r1c2 | r1c3 r2c3 | r2c2");
        assert_eq!(pieces("r1c2 r1c3 r2c3 r2c2 r1c2"), "r1c3 r2c3 | r2c2 r1c2");
    }
}
