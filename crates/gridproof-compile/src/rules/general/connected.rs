use rustc_hash::FxHashMap;

use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Connected {
    pub digits: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Cells>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<i32>,
}

form!(Connected: typed);

impl Connected {
    /// The sets of cells in each of which the rule holds.
    fn scopes(&self, board: &Board) -> Vec<Vec<Cell>> {
        match (&self.cells, self.area) {
            (Some(cells), _) => vec![cells.iter().copied().unique().collect()],
            (None, Some(area)) => vec![board.cells_in(area)],
            (None, None) => board.grids().map(|grid| board.cells_in(grid)).collect(),
        }
    }
}

impl Logic for Connected {
    fn help() -> Help {
        Help {
            kind: "connected",
            summary: "The cells that hold the listed digits form one group, connected by edges.",
            details: "There must be at least one such cell, and `size` of them if that is given. The rule looks at \
                      `cells`, or at the grid or group of extra cells named by `area`, or else at each whole grid.",
            lying: "There are no such cells, they fall apart, or their number is wrong.",
            reads: Reads::OnlyDigits,
            example: "Connected(digits: [1, 3, 5, 7, 9])",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let digits = (0..sampler.number(1..=3)).map(|_| sampler.digit()).collect();
        let cells = if sampler.board.rows() > 4 || sampler.random.coin() { Some(sampler.cage(3..=7)?) } else { None };
        let size = (sampler.number(0..=3) == 0).then(|| sampler.number(0..=4) as i32);
        Some(Self { digits, area: None, cells, size })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.as_ref().map_or_else(Vec::new, |cells| cells.to_vec())
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(self.area.is_none() || self.cells.is_none(), || "takes `area` or `cells`, not both".into())?;
        if let Some(area) = self.area.filter(|&area| board.area(area).is_none()) {
            return Err(Malformed::new(format!("there is no grid or group of extra cells called {area}")).at(area));
        }
        let held = self.scopes(board).concat().into_iter().map(|cell| board.digits_of(cell));
        checks::digits_fit(&self.digits, held.chain([board.digits()]).collect())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(self.scopes(grid.board).into_iter().flat_map(|mut members| {
            members.retain(|&cell| self.digits.contains(&grid.digit(cell)));
            let groups = checks::components(&members, Cell::is_adjacent).len();
            let joined = Outcome::check(groups == 1, &members, || format!("the cells form {groups} groups"));
            [joined].into_iter().chain(self.size.map(|size| Outcome::compare(size, members.len() as i32, &members)))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let digits: ValueSet = self.digits.iter().copied().collect();
        let sizes = self.size.map_or(1..=i64::MAX, |size| i64::from(size).max(1)..=size.into());
        Formula::all(self.scopes(cx.board).into_iter().flat_map(|cells| {
            let nodes: FxHashMap<_, _> = cells.iter().copied().zip(0..).collect();
            let around = |(node, &cell): (usize, &Cell)| cx.board.neighbours(cell).map(move |other| (node, other));
            let edges =
                cells.iter().enumerate().flat_map(around).filter_map(|(node, other)| Some((node, *nodes.get(&other)?)));
            let members = cells.iter().map(|&cell| Formula::within(cx.var(cell), digits)).collect_vec();
            [
                Formula::count(members.clone(), sizes.clone()),
                Formula::connected(members, edges.filter(|(a, b)| a < b).collect()),
            ]
        }))
    }
}
