use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Molecules {
    pub atoms: Vec<Cells>,
    pub sum: i32,
    pub low: i32,
}

form!(Molecules: typed);

impl Molecules {
    /// The cells that are round no atom.
    fn others(&self, board: &Board) -> Cells {
        let own = self.cells(board).into_iter().sorted().collect_vec();
        board.grid_cells().into_iter().filter(|cell| own.binary_search(cell).is_err()).collect()
    }
}

impl Logic for Molecules {
    fn help() -> Help {
        Help {
            kind: "molecules",
            summary: "Some of the cells round each atom are its electrons, and they add up to the total. Every low \
                      digit there is an electron, and atoms that share a cell agree about it.",
            details: "Each of `atoms` lists the cells round one atom. The digits up to `low` are the low ones. The \
                      electrons are part of the answer, as the layer `electron`. All the atoms are one clue.",
            lying: "The electrons of some atom have another total. The low digits are still electrons.",
            reads: Reads::WholeValues,
            example: r#"Molecules(atoms: ["r1c1..r2c2", "r2c2..r3c3"], sum: 8, low: 3)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { atoms: vec![sampler.square()?, sampler.square()?], sum: sampler.total(2), low: sampler.digit() })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.atoms.iter().flat_map(|atom| atom.to_vec()).unique().collect()
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![Layer::over_grid("electron", (0, 1), Look::Ring(Tint::Blue))]
    }

    by_formula!(
        |rule, board| "all(sum(x for x in atom if layer(electron, x) == 1) == total for atom in atoms)",
        always "all(x > low or layer(electron, x) == 1 for x in cells) and all(layer(electron, x) == 0 for x in others)";
        atoms = stated::groups(&rule.atoms, 1, 1)?, total = rule.sum, low = rule.low, others = rule.others(board)
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!(
            "Some of the cells round each atom are its electrons, and they add up to {}. Every digit up to {} there is \
             an electron, and atoms that share a cell agree about it.",
            self.sum, self.low
        ))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.atoms.iter().map(|atom| Mark::figure(atom, Figure::Disc, Tint::Blue, "")).collect()
    }
}
