use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HelpingCages {
    pub cages: Vec<Cells>,
    pub clues: Vec<i32>,
}

form!(HelpingCages: typed);

impl HelpingCages {
    fn clues(&self) -> Result<Vec<i32>, Malformed> {
        let (cages, clues) = (self.cages.len(), self.clues.len());
        Malformed::unless(cages == clues, || format!("has {clues} clues for {cages} cages"))
            .map(|()| self.clues.clone())
    }
}

impl Logic for HelpingCages {
    fn help() -> Help {
        Help {
            kind: "helping_cages",
            summary: "Each cage's clue is its own total plus that of one other cage, which helps it. Every cage helps \
                      exactly one other, no two have the same total, and none adds up to its own clue.",
            details: "The digits in a cage differ. `clues` has a number for each of `cages`, in order. All the cages \
                      are one clue.",
            lying: "The cages cannot help one another so. The digits in each still differ.",
            reads: Reads::WholeValues,
            example: r#"HelpingCages(cages: ["r1c1 r1c2", "r3c3 r3c4", "r5c5 r6c5"], clues: [9, 16, 13])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let clue = sampler.total(2);
        Some(Self { cages: vec![sampler.cage(1..=1)?, sampler.cage(1..=2)?], clues: vec![clue; 2] })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cages.iter().flat_map(|cage| cage.to_vec()).collect()
    }

    by_formula!(
        |rule, _| "distinct(sum(x) for x in cages) and all(sum(x) != clues[i]
            and any(sum(x) + sum(y) == clues[i] for j, y in enumerate(cages) if j != i)
            and count(sum(x) + sum(y) == clues[j] for j, y in enumerate(cages) if j != i) == 1
            for i, x in enumerate(cages))",
        always "all(distinct(digits(cage)) for cage in cages)";
        cages = stated::groups(&rule.cages, 2, 1)?, clues = rule.clues()?
    );

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let cages = self.cages.iter().zip(&self.clues);
        cages.map(|(cells, clue)| Mark::Cage { cells: cells.to_vec(), label: clue.to_string() }).collect()
    }
}
