use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AltParityOrGermanWhispersOrRenban(pub Vec<Cells>);

form!(AltParityOrGermanWhispersOrRenban: typed);

/// The line as each of the three types.
fn types(line: &Cells) -> [Rule; 3] {
    [AlternatingParity(line.clone()).into(), GermanWhisper(line.clone()).into(), Renban(line.clone()).into()]
}

fn exactly_one(among: Vec<Rule>) -> Rule {
    Count { exactly: Some(1), among, ..Count::default() }.into()
}

impl Composed for AltParityOrGermanWhispersOrRenban {
    fn help() -> Help {
        Help {
            kind: "alt_parity_or_german_whispers_or_renban",
            summary: "Of three lines, one alternates odd and even, one has neighbours at least 5 apart, and one holds \
                      consecutive digits in any order; no line is of two types.",
            details: "Our reading is uncertain. We take the ban on two types to be about the digits, so 3 4 5 6, which \
                      is a renban and alternates, fits no line. If it is only about labels, write `Any` of the six \
                      ways to give each line a type.",
            lying: "Some line is of no type or of several, or two lines are of one type.",
            reads: Reads::WholeValues,
            example: r#"AltParityOrGermanWhispersOrRenban(["r1c1-r1c4", "r4c2-r4c6", "r8c5-r8c9"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        (0..3).map(|_| sampler.line(2..=3)).collect::<Option<_>>().map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Malformed::unless(self.0.len() == 3, || format!("needs 3 lines, but has {}", self.0.len()))?;
        let by_line = self.0.iter().map(types).collect_vec();
        let of_each_type = (0..3).map(|kind| exactly_one(by_line.iter().map(|line| line[kind].clone()).collect()));
        Ok(of_each_type.chain(by_line.iter().map(|line| exactly_one(line.to_vec()))).collect())
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(self.0.iter().map(|line| Mark::line(line, Tint::Grey, Stroke::Thick)).collect())
    }

    fn own_doubts(&self, _: &Board) -> Vec<String> {
        self.0.iter().flat_map(|line| checks::jumps(line)).collect()
    }

    fn reading(&self, grid: &Filled<'_>) -> Option<String> {
        let held = self.0.iter().flat_map(types).filter(|rule| rule.logic().evaluate(grid).holds());
        Some(format!("holds as {}", held.map(|rule| shared::composite::describe(&rule, grid.board)).join(", ")))
    }
}
