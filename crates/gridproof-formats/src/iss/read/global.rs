//! Rules of the whole grid, and the clues of chaos construction.

use gridproof_compile::rules::shared::chaos;
use gridproof_compile::rules::*;
use gridproof_compile::{Cells, Layout, Name, Rule};
use itertools::Itertools;

use super::expand::Reader;
use super::token::{Word, at_most, demand, first, optional};
use crate::ReadError;
use crate::simple::{self, Form};

impl Reader<'_> {
    pub fn global(&mut self, name: &str, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        match name {
            "ConnectedValues" => return Ok(vec![self.connected(args)?]),
            "ChaosArrow" | "ChaosCount" => return Ok(vec![self.chaos_clue(name, args)?]),
            "Diagonal" | "FullRankTies" => at_most(args, 1)?,
            _ => at_most(args, 0)?,
        }
        let argument = optional(args, 0).filter(|_| name == "Diagonal").map_or("", |arg| arg);
        if !self.switches.insert(format!("{name}{argument}")) {
            return Ok(Vec::new());
        }
        let side = self.board.rows();
        if ["Diagonal", "Windoku", "DisjointSets"].contains(&name) {
            demand(side == self.board.cols(), "the grid must be square")?;
        }
        let rule: Option<Rule> = match name {
            "ChaosConstruction" => {
                if !self.board.digits_of(chaos::labels().at(0, 0)).is_subset(self.board.digits()) {
                    self.warn(
                        "there are more regions than values, so ISS cannot label them and finds no solution".into(),
                    );
                }
                Some(ChaosConstruction.into())
            }
            "Diagonal" if argument == "1" => Some(Diagonal::rising(side).into()),
            "Diagonal" if argument == "-1" => Some(Diagonal::falling(side).into()),
            "Diagonal" => return Err(ReadError::new("the direction must be 1 or -1")),
            "DisjointSets" => self.box_shape(name, side).map(|shape @ (height, width)| {
                let is_boxed = self.board.layout().boxes == Some(shape);
                if is_boxed { DisjointGroups.into() } else { DisjointBoxes { height, width }.into() }
            }),
            "Doppelganger" => return Ok(self.doppelganger()),
            "FullRankTies" => (self.setup.ties == "none").then(|| NoRankTies.into()),
            "RegionSameValues" => return Ok(vec![self.region_same_values()]),
            "YinYang" => return Ok(self.yin_yang()),
            "Windoku" => self.box_shape(name, self.board.digits().len()).map(|shape| self.windoku(shape)),
            _ => match simple::from_iss(name) {
                Some(Form::Grid(make)) => Some(make()),
                _ => return Err(ReadError::new("this type is not supported")),
            },
        };
        Ok(rule.into_iter().collect())
    }

    /// The shape of a box with as many cells as `RegionSize` says, or else `usual_size`.
    fn box_shape(&mut self, rule: &str, usual_size: usize) -> Option<(usize, usize)> {
        let size = self.setup.stated_region_size.unwrap_or(usual_size);
        let shape = Layout::usual_boxes(self.board.rows(), self.board.cols(), size);
        if shape.is_none() {
            self.warn(format!("{rule} says nothing, as no box of {size} cells tiles the grid"));
        }
        shape
    }

    fn windoku(&self, (height, width): (usize, usize)) -> Rule {
        let side = self.board.rows();
        if self.board.layout().boxes.or_else(|| Layout::usual_boxes(side, side, side)) == Some((height, width)) {
            return Windoku.into();
        }
        let starts = |length: usize| (1..side - length).step_by(length + 1);
        let windows = starts(height).cartesian_product(starts(width)).map(|(top, left)| {
            let places = (top..top + height).cartesian_product(left..left + width);
            AllDifferent(places.map(|(row, col)| Name::MAIN.at(row, col)).collect()).into()
        });
        All(windows.collect()).into()
    }

    /// Jigsaw pieces that are not regions of the board take part too.
    fn region_same_values(&self) -> Rule {
        if self.setup.overlapping.is_empty() {
            return RegionSameValues.into();
        }
        let houses = self.board.houses_in(Name::MAIN).into_iter().chain(self.setup.overlapping.iter().cloned());
        SameValues(houses.max_set_by_key(Vec::len).into_iter().map(Cells).collect()).into()
    }

    /// The rule, and for each of its extra cells that the board has, what makes it the digit that its house lacks.
    fn doppelganger(&self) -> Vec<Rule> {
        let (board, grid) = (self.board, Name::MAIN);
        let families = [("DGB", board.boxes_in(grid)), ("DGC", board.rows_in(grid)), ("DGR", board.columns_in(grid))];
        let mut rules = vec![Doppelganger.into()];
        for (group, houses) in families {
            let lacking = group.parse().map_or_else(|_| Vec::new(), |name| board.cells_in(name));
            let completed = houses.into_iter().zip(lacking).map(|(house, cell)| [house, vec![cell]].concat());
            rules.extend(completed.map(|cells| AllDifferent(cells.into()).into()));
        }
        rules
    }

    /// The rule and, if the board has ISS's cells for the two colours, what makes 1 shaded and 2 unshaded.
    fn yin_yang(&self) -> Vec<Rule> {
        let last = format!("r{}c{}", self.board.rows(), self.board.cols());
        let tie = format!("all(x + y == 2 for x, y in zip(YY:r1c1..YY:{last}, shading:r1c1..shading:{last}))");
        let has_cells = self.board.area(super::setup::COLOURS).is_some();
        [YinYang.into()].into_iter().chain(has_cells.then(|| Holds(tie.into()).into())).collect()
    }

    fn connected(&self, args: &[Word<'_>]) -> Result<Rule, ReadError> {
        at_most(args, 3)?;
        let (group, rest) = first(args, "every argument")?;
        let values = first(rest, "the list of values")?.0;
        let area = group.parse().ok().filter(|&name| self.board.area(name).is_some());
        let area = area.ok_or_else(|| group.error("is not a group of extra cells"))?;
        let (digits, size) = (self.values(values, values)?, optional(rest, 1).map(Word::number).transpose()?);
        Ok(Connected { digits, area: (area != Name::MAIN).then_some(area), cells: None, size }.into())
    }

    fn chaos_clue(&self, name: &str, args: &[Word<'_>]) -> Result<Rule, ReadError> {
        demand(self.setup.has_chaos, "the puzzle has no ChaosConstruction")?;
        let cell = self.cell(first(args, "the cell")?.0)?;
        let others_only = optional(args, 1).map_or(Ok(0), |offset| offset.number_in(0..=1))? == 1;
        let labelled = |word| match self.cell(word)? {
            label if label.area() == chaos::labels() => Ok(Name::MAIN.at(label.row(), label.col())),
            _ => Err(word.error("is not a CC cell")),
        };
        let listed = args.get(2..).unwrap_or_default();
        if name == "ChaosCount" {
            return Ok(ChaosCount { cell, among: listed.iter().map(labelled).try_collect()?, others_only }.into());
        }
        let arms = listed.split(|word| &**word == "-").filter(|arm| !arm.is_empty());
        let arms = arms.map(|arm| arm.iter().map(labelled).collect::<Result<Cells, _>>()).try_collect()?;
        Ok(ChaosArrow { cell, arms, others_only }.into())
    }
}
