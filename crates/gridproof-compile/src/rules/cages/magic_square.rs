use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MagicSquare(pub Cells);

form!(MagicSquare(Place::cage(9, 9..=9)));

impl MagicSquare {
    /// The rows, then the columns, then the diagonals.
    fn lines(&self) -> Result<Vec<Cells>, Malformed> {
        let (cells, side) = (self.0.iter().copied().sorted().collect_vec(), self.0.len().isqrt());
        let at = |row: usize, col: usize| cells[0].area().at(cells[0].row() + row, cells[0].col() + col);
        let rows = (0..side).map(|row| (0..side).map(|col| at(row, col)).collect::<Cells>()).collect_vec();
        Malformed::unless(rows.iter().flat_map(|row| row.iter()).eq(&cells), || "needs the cells of a square".into())?;
        let columns = (0..side).map(|col| (0..side).map(|row| at(row, col)).collect());
        let diagonals = [(0..side).map(|n| at(n, n)).collect(), (0..side).map(|n| at(n, side - 1 - n)).collect()];
        Ok(rows.into_iter().chain(columns).chain(diagonals).collect())
    }
}

impl Logic for MagicSquare {
    fn help() -> Help {
        Help {
            kind: "magic_square",
            summary: "The digits of a shaded square differ, and its rows, columns and two diagonals all have one \
                      total.",
            details: "With the digits 1 to 9 that total is 15. The square is 3x3 or larger. For \"one of these is \
                      magic\", use `Any`.",
            lying: "Two of the totals differ, or a digit repeats.",
            reads: Reads::WholeValues,
            example: r#"MagicSquare("r4c4..r6c6")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let corner = sampler.cell()?;
        let steps = (0..3).cartesian_product(0..3);
        steps.map(|by| sampler.board.step(corner, by)).collect::<Option<_>>().map(Self)
    }

    // That a line of a 3x3 square is three times its centre follows from the rest, but a solver is slow to see it.
    by_formula!(
        |rule, _| "distinct(digits(cells)) and equal([sum(line) for line in lines])
            and (len(cells) > 9 or all(sum(line) == 3 * lines[2][2] for line in lines))";
        lines = rule.lines()?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Yellow }]
    }
}
