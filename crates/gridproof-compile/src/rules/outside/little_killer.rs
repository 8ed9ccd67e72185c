use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LittleKiller {
    pub from: Cell,
    pub toward: Direction,
    pub sum: i32,
}

form!(LittleKiller { from: Place::OUTSIDE_DIAGONAL, sum: Number::Total; toward });

impl Logic for LittleKiller {
    fn help() -> Help {
        Help {
            kind: "little_killer",
            summary: "The digits on the diagonal that the arrow points along add up to the clue.",
            details: "`from` is the first cell of the diagonal, on the border; `toward` is `DownRight`, `DownLeft`, \
                      `UpRight` or `UpLeft`. Digits may repeat. A corner cell alone is a diagonal too.",
            lying: "The total is another, by any amount.",
            reads: Reads::Values,
            example: r#"LittleKiller(from: "r1c3", toward: DownLeft, sum: 8)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let from = sampler.board.beside(sampler.edge()?)?;
        let aimed = Direction::DIAGONAL.map(|toward| Self { from, toward, sum: 0 });
        let sound = aimed.iter().filter(|clue| clue.validate(sampler.board).is_ok()).collect_vec();
        let clue = sampler.random.pick(&sound)?;
        Some(Self { sum: sampler.total(clue.cells(sampler.board).len()), ..*clue })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        // A start that is off the board is listed, so that it is reported like any other stray cell.
        if board.index(self.from).is_some() { board.ray(self.from, self.toward) } else { vec![self.from] }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let Self { from, toward, .. } = *self;
        if !Direction::DIAGONAL.contains(&toward) {
            return Err(Malformed::new(format!("{toward:?} is not a diagonal direction")).at(format!("{toward:?}")));
        }
        let (down, right) = toward.step();
        match from.moved(-down, -right).filter(|&before| board.index(before).is_some()) {
            Some(before) => {
                Err(Malformed::new(format!("{from} does not start a diagonal: {before} is before it")).at(from))
            }
            None => Ok(()),
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let cells = self.cells(grid.board);
        grid.makes(self.sum, &cells, &cells)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.total(&self.cells(cx.board), self.sum.into())
    }

    fn addends(&self, board: &Board) -> Option<Vec<(i32, Cell)>> {
        Some(self.cells(board).into_iter().map(|cell| (1, cell)).collect())
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Outside { first: self.from, direction: self.toward, label: self.sum.to_string() }]
    }
}
