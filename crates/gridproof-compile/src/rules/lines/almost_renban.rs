use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlmostRenban(pub Cells);

form!(AlmostRenban(Place::line(2, 2..=4).distinct()));

impl Logic for AlmostRenban {
    fn help() -> Help {
        Help {
            kind: "almost_renban",
            summary: "All digits on the line but one form a run, and that one differs by 2 or more from each of them.",
            details: "The odd one out is compulsory, so a plain renban fails. It may be above or below the run, and \
                      anywhere on the line.",
            lying: "No digit can be left out in this way.",
            reads: Reads::WholeValues,
            example: r#"AlmostRenban("r5c1-r8c1")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.0);
        let is_outlier = |&place: &usize| {
            let mut rest = digits.clone();
            let outlier = rest.remove(place);
            rest.sort_unstable();
            rest.windows(2).all(|pair| pair[0] + 1 == pair[1]) && rest.iter().all(|digit| digit.abs_diff(outlier) >= 2)
        };
        // No line that is longer than the digits are many can hold, so the search stays short.
        match (0..digits.len().min(128)).find(is_outlier) {
            Some(place) => Outcome::TRUE.witness(format!("the odd one out is {}", self.0[place]), Vec::new()),
            None => {
                Outcome::false_at(self.0.to_vec(), format!("{} is not a run and an outlier", digits.iter().join(" ")))
            }
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if !cx.is_plain() {
            let with_outlier = |&outlier: &Cell| {
                let rest = self.0.iter().copied().filter(|&cell| cell != outlier).collect_vec();
                let apart = rest.iter().map(|&cell| cx.value_pair(cell, outlier, |a, b| a.abs_diff(b) >= 2));
                Formula::all(apart.chain([line::run(&rest, cx)]))
            };
            let fits = self.0.len() <= cx.values_among(&self.0).len();
            return Formula::any(self.0.iter().filter(|_| fits).map(with_outlier));
        }
        let (digits, length) = (cx.digits_among(&self.0), self.0.len() as i32 - 1);
        let mut sets = Vec::new();
        for low in digits.iter() {
            let run = ValueSet::range(low, low + length - 1);
            if run.len() == length as usize && run.is_subset(digits) {
                let outliers = digits - ValueSet::range(low - 1, low + length);
                sets.extend(outliers.iter().map(|outlier| run | ValueSet::single(outlier)));
            }
        }
        Formula::all([cx.all_different(&self.0), Formula::value_sets(cx.vars(&self.0), sets)])
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Pink, Stroke::Thick)]
    }
}
