use crate::rules::prelude::*;
use crate::rules::shared::digit_sets;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EqualityCage(pub Cells);

form!(EqualityCage(Place::cage(2, 2..=4)));

impl Logic for EqualityCage {
    fn help() -> Help {
        Help {
            kind: "equality_cage",
            summary: "The digits in the cage differ; half are odd and half even, half are low and half high.",
            details: "With digits 1 to 9, low is 1 to 4 and high is 6 to 9: a middle digit is neither, so it is barred.",
            lying: "Odd and even, or low and high, are not half each. The digits still differ.",
            reads: Reads::OnlyDigits,
            example: r#"EqualityCage("r1c1..r2c2")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let size = 2 * sampler.number(1..=2);
        sampler.cage(size..=size).map(Self)
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        Malformed::unless(self.0.len().is_multiple_of(2), || format!("{} cells have no halves", self.0.len()))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (digits, all) = (grid.digits(&self.0), grid.board.digits().iter().collect_vec());
        let half = |name: &str, test: &dyn Fn(&i32) -> bool| {
            let found = digits.iter().filter(|digit| test(digit)).count();
            Outcome::check(2 * found == digits.len(), &self.0, || {
                format!("{found} of {} digits are {name}", digits.len())
            })
        };
        Outcome::all([
            grid.all_different(&self.0).firm(),
            half("odd", &|digit| digit % 2 == 1),
            half("low", &|digit| all[..all.len() / 2].contains(digit)),
            half("high", &|digit| all[all.len().div_ceil(2)..].contains(digit)),
        ])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (digits, half) = (cx.board.digits(), self.0.len() as i64 / 2);
        let ends = digits.lowest() + digits.highest();
        let (low, high) = (digits.filter(|digit| 2 * digit < ends), digits.filter(|digit| 2 * digit > ends));
        let members = |set| self.0.iter().map(|&cell| Formula::within(cx.var(cell), set)).collect_vec();
        let halves = [ValueSet::ALL.filter(|digit| digit & 1 == 1), low, high];
        Formula::all(halves.map(|set| Formula::count(members(set), half..=half)).into_iter().chain(members(low | high)))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (digits, half) = (cx.board.digits(), self.0.len() / 2);
        let ends = digits.lowest() + digits.highest();
        let (low, high) = (digits.filter(|digit| 2 * digit < ends), digits.filter(|digit| 2 * digit > ends));
        let odd = ValueSet::ALL.filter(|digit| digit & 1 == 1);
        let fits = |set: ValueSet| {
            set.is_subset(low | high) && [odd, !odd, low, high].iter().all(|&kind| (set & kind).len() <= half)
        };
        digit_sets::one_of(&self.0, fits, cx)
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.0)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.0.to_vec(), label: "=".into() }]
    }
}
