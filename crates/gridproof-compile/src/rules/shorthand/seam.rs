use crate::AreaKind;
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seam {
    pub between: (Name, Name),
    pub at: Vec<usize>,
}

form!(Seam: typed);

/// The row and column of a slot in the template.
fn position(slot: Name, board: &Board) -> Result<(usize, usize), Malformed> {
    let (rows, cols) =
        board.layout().slots.ok_or_else(|| Malformed::new("needs labelled grids that are placed into `slots`"))?;
    let number = board.areas_of(AreaKind::Slot).position(|area| area.name == slot);
    let missing =
        || Malformed::new(format!("there is no {slot:?}: the slots are slot.1.1 to slot.{rows}.{cols}")).at(slot);
    number.map(|number| (number / cols, number % cols)).ok_or_else(missing)
}

impl Composed for Seam {
    const SPLITS: bool = true;

    fn help() -> Help {
        Help {
            kind: "seam",
            summary: "Links join facing cells across the seam between two neighbouring slots.",
            details: "`at` lists the rows that have a link if the slots are side by side, and the columns if one is \
                      above the other. Each is a `Link` with its own id.",
            lying: "Among `Liars`, each link is a suspect of its own.",
            reads: Reads::Parts,
            example: r#"Puzzle(size: 4, grids: {"A": "", "B": ""}, slots: (1, 2), rules: [Seam(between: ("slot.1.1", "slot.1.2"), at: [1, 3])])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let second = sampler.random.pick(&[Name::slot(0, 1), Name::slot(1, 0)])?;
        Some(Self { between: (Name::slot(0, 0), second), at: vec![sampler.number(1..=2), sampler.number(3..=4)] })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let (first, second) = self.between;
        let (here, there) = (position(first, board)?, position(second, board)?);
        let sides = match (there.0 as isize - here.0 as isize, there.1 as isize - here.1 as isize) {
            (0, 1) => [Side::Right, Side::Left],
            (0, -1) => [Side::Left, Side::Right],
            (1, 0) => [Side::Bottom, Side::Top],
            (-1, 0) => [Side::Top, Side::Bottom],
            _ => return Err(Malformed::new(format!("{first} and {second} are not neighbours")).at(second)),
        };
        let line = if sides[0].faces_rows() { "row" } else { "column" };
        if let Some(number) = self.at.iter().duplicates().next() {
            return Err(Malformed::new(format!("lists {line} {number} twice")));
        }
        let link = |&number: &usize| {
            let end = |(area, side)| board.beside(Edge { area, side, index: number.checked_sub(1)? });
            let ends: Option<Cells> = [first, second].into_iter().zip(sides).map(end).collect();
            ends.map(|ends| Link(ends).into())
                .ok_or_else(|| Malformed::new(format!("the grids have no {line} {number}")))
        };
        self.at.iter().map(link).collect()
    }
}
