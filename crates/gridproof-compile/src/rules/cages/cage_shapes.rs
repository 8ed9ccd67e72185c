use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CageShapes {
    pub size: usize,
    pub corners: Cells,
    pub sums: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free: Option<Cells>,
}

form!(CageShapes: typed);

const MAX_CAGES: usize = 62;

impl CageShapes {
    fn layer(&self) -> Layer {
        Layer::over_grid("cage", (0, self.corners.len().clamp(1, MAX_CAGES) as i32), Look::Regions)
    }

    /// The cells that a cage may cover, in reading order.
    fn reach(&self, cage: usize, board: &Board) -> Vec<Cell> {
        let corner = self.corners[cage];
        let is_near = |cell: &Cell| cell.row().abs_diff(corner.row()) + cell.col().abs_diff(corner.col()) < self.size;
        let is_open = |cell: &Cell| *cell >= corner && self.free.iter().all(|free| !free.contains(cell));
        board.cells_in(corner.area()).into_iter().filter(is_near).filter(is_open).collect()
    }

    fn is_in(&self, cell: Cell, cage: usize, cx: &Lowering<'_>) -> Formula {
        cx.is(self.layer().cell(cell, cx.board), cage as i32 + 1)
    }

    /// For each cell: it is in the cage, and holds the digit.
    fn holders(&self, cage: usize, digit: i32, cx: &Lowering<'_>) -> Vec<Formula> {
        let reach = self.reach(cage, cx.board).into_iter();
        reach.map(|cell| Formula::all([self.is_in(cell, cage, cx), cx.is(cell, digit)])).collect()
    }
}

impl Logic for CageShapes {
    fn help() -> Help {
        Help {
            kind: "cage_shapes",
            summary: "Find the hidden cages. Each is connected, has the stated size and different digits that add up \
                      to its total, and has that total in its first cell in reading order. Cages do not overlap.",
            details: "`corners` lists the cells with the totals, and `sums` the totals in that order. No cage covers \
                      a cell of `free`. The cages are part of the answer, as the layer `cage`, which numbers them \
                      from 1 and has 0 elsewhere: `Given(cell: \"cage:r1c2\", digit: 1)` puts a cell into the first.",
            lying: "Some cage has another total. The shapes are still as stated, and the digits in each still \
                    differ.",
            reads: Reads::OnlyDigits,
            example: r#"CageShapes(size: 3, corners: "r1c1 r4c5", sums: [6, 24])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (size, corners) = (sampler.number(1..=3), sampler.scattered(1..=2)?);
        let sums = corners.iter().map(|_| sampler.total(size)).collect();
        Some(Self { size, corners, sums, free: sampler.scattered(1..=1) })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.corners.iter().chain(self.free.iter().flat_map(|cells| cells.iter())).copied().collect()
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![self.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let (cages, sums) = (self.corners.len(), self.sums.len());
        Malformed::unless((1..=MAX_CAGES).contains(&cages), || {
            format!("takes 1 to {MAX_CAGES} cages, but has {cages}")
        })?;
        Malformed::unless(cages == sums, || format!("has {sums} totals for {cages} cages"))?;
        Malformed::unless((1..=board.digits().len()).contains(&self.size), || {
            format!("`size` must be from 1 to {}, since the digits of a cage differ", board.digits().len())
        })?;
        let stray = self.corners.iter().find(|cell| !board.grids().contains(&cell.area()));
        stray.map_or(Ok(()), |cell| Err(Malformed::new(format!("{cell} is in no grid")).at(cell)))?;
        checks::no_cell_twice(&self.cells(board))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let number_of = |cell: Cell| grid.digit(self.layer().cell(cell, grid.board));
        Outcome::all(self.corners.iter().zip(&self.sums).zip(1..).flat_map(|((corner, &sum), number)| {
            let cage = grid.board.grid_cells().into_iter().filter(|&cell| number_of(cell) == number).collect_vec();
            let is_shaped = cage.len() == self.size
                && cage.first() == Some(corner)
                && checks::components(&cage, Cell::is_adjacent).len() == 1
                && self.free.iter().all(|free| cage.iter().all(|cell| !free.contains(cell)));
            [
                Outcome::check(is_shaped, &cage, || format!("the cage at {corner} has a wrong shape")).firm(),
                grid.all_different(&cage).firm(),
                Outcome::compare(sum, grid.digits(&cage).into_iter().sum(), &cage),
            ]
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // The digits differ, so the total is that of the digits that are there.
        Formula::all(self.sums.iter().enumerate().map(|(cage, &sum)| {
            let terms = cx.board.digits().iter().map(|digit| {
                let (is_there, flag) =
                    (Formula::any(self.holders(cage, digit, cx)), cx.model.internal(ValueSet::range(0, 1)));
                let is_set = Formula::is(flag, 1);
                cx.model.require(Formula::all([is_set.clone().implies(is_there.clone()), is_there.implies(is_set)]));
                (digit, flag)
            });
            Formula::sum(terms.collect_vec(), sum.into()..=sum.into())
        }))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all((0..self.corners.len()).flat_map(|cage| {
            let (reach, size) = (self.reach(cage, cx.board), self.size as i64);
            let members = reach.iter().map(|&cell| self.is_in(cell, cage, cx)).collect_vec();
            let beyond = cx.board.grid_cells().into_iter().filter(|cell| reach.binary_search(cell).is_err());
            let edges = (0..reach.len()).tuple_combinations().filter(|&(a, b)| reach[a].is_adjacent(reach[b]));
            [
                self.is_in(self.corners[cage], cage, cx),
                !Formula::any(beyond.map(|cell| self.is_in(cell, cage, cx))),
                Formula::count(members.clone(), size..=size),
                Formula::connected(members, edges.collect()),
                Formula::all(
                    cx.board.digits().iter().map(|digit| Formula::count(self.holders(cage, digit, cx), 0..=1)),
                ),
            ]
        }))
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!(
            "Each small number is the total of a hidden cage of {} connected cells with different digits, and stands \
             in its first cell in reading order. Cages do not overlap{}.",
            self.size,
            if self.free.is_some() { ", nor cover grey cells" } else { "" }
        ))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let totals =
            self.corners.iter().zip(&self.sums).map(|(&cell, sum)| Mark::Pencil { cell, text: sum.to_string() });
        totals.chain(self.free.iter().map(|cells| Mark::Shade { cells: cells.to_vec(), tint: Tint::Grey })).collect()
    }
}
