use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battenburg(pub Cells);

form!(Battenburg(Place::CORNER));

impl Battenburg {
    pub const SIGN: &str = "battenburg";

    /// The four cells in reading order, if they are a 2x2 square.
    fn square(&self) -> Result<Cells, Malformed> {
        let cells: Cells = self.0.iter().copied().sorted().collect();
        let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| cells.first()?.moved(down, right));
        Malformed::unless(cells.iter().copied().map(Some).eq(square), || "needs the cells of a 2x2 square".into())?;
        Ok(cells)
    }
}

impl Logic for Battenburg {
    fn help() -> Help {
        Help {
            kind: "battenburg",
            summary: "Odd and even digits form a chequerboard in the four cells round a mark.",
            details: "The cells of the 2x2 square may be listed in any order. Add `StrictBattenburg` if all marks are \
                      given.",
            lying: "Two of the cells that share an edge are both odd or both even.",
            reads: Reads::Digits,
            example: r#"Battenburg("r1c1 r1c2 r2c1 r2c2")"#,
        }
    }

    by_formula!(|rule, _| "odd(a + b) and odd(a + c) and odd(b + d) and odd(c + d)"; cells = rule.square()?);

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&self.0, Figure::Disc, Tint::Pink, "▚")]
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        vec![Sign { family: Self::SIGN, cells: self.0.iter().copied().sorted().collect() }]
    }
}
