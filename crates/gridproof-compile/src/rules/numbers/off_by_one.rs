use crate::rules::prelude::*;
use crate::rules::shared::renumbered;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OffByOne(pub Box<Rule>);

form!(OffByOne: typed);

impl OffByOne {
    fn neighbours(&self) -> Vec<Vec<i32>> {
        self.0
            .numbers()
            .iter()
            .map(|number| [-1, 1].into_iter().filter_map(|by| number.checked_add(by)).collect())
            .collect()
    }

    /// Each clue of a shorthand, off by one if it has a number.
    fn parts(&self, board: &Board) -> Option<Vec<Rule>> {
        let wrap = |clue: Rule| if clue.numbers().is_empty() { clue } else { Self(Box::new(clue)).into() };
        Some(self.0.logic().split(board)?.into_iter().map(wrap).collect())
    }
}

impl Logic for OffByOne {
    fn help() -> Help {
        Help {
            kind: "off_by_one",
            summary: "The number on the clue is 1 more or 1 less than the true one.",
            details: "Also known as Knapp Daneben. It takes any clue with a number; of several numbers, each is off \
                      by one. Around a shorthand such as `Cages` or `SideClues`, it goes to each clue.",
            lying: "The true number is neither of the two.",
            reads: Reads::Parts,
            example: r#"OffByOne(Killer(cells: "r1c1 r1c2 r2c1", sum: 12))"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let clue = if sampler.number(0..=4) == 0 { sampler.rule("Cages") } else { renumbered::sample(sampler) };
        clue.map(|clue| Self(Box::new(clue)))
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.0.logic().cells(board)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        if let Some(parts) = self.parts(board) {
            return parts.iter().try_for_each(|part| part.logic().validate(board));
        }
        renumbered::has_number(&self.0, board)?;
        renumbered::few_enough(&self.neighbours())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        if let Some(parts) = self.parts(grid.board) {
            return All(parts).evaluate(grid);
        }
        let alternatives = renumbered::alternatives(&self.0, self.neighbours(), grid.board);
        let truth = alternatives.iter().find(|clue| clue.logic().evaluate(grid).holds());
        let reading = truth.map(|clue| format!("is really {}", clue.numbers().iter().join(" ")));
        renumbered::outcome(&self.0, reading, grid, || {
            format!("{} is not off by one", self.0.numbers().iter().join(" "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if let Some(parts) = self.parts(cx.board) {
            return All(parts).lower(cx);
        }
        // The bounds follow, and narrow a total before the solver has chosen a side.
        let printed = i64::from(self.0.numbers()[0]);
        let bounds = self.0.logic().addends(cx.board).map(|terms| cx.value_sum(terms, printed - 1..=printed + 1));
        let alternatives = renumbered::alternatives(&self.0, self.neighbours(), cx.board);
        let either = Formula::any(alternatives.iter().map(|clue| clue.claim(cx)));
        Formula::all(bounds.into_iter().chain([either]))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        self.0.logic().lower_firm(cx)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let mut marks = self.0.logic().marks(board);
        if let [Mark::Digit { cell, digit }] = marks[..] {
            marks = vec![Mark::Pencil { cell, text: format!("{digit}±1") }];
        }
        marks
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        self.0.logic().signs(board)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.0.logic().doubts(board)
    }

    fn children(&self) -> Vec<&Rule> {
        vec![&self.0]
    }

    fn qualified(&self) -> Vec<&Rule> {
        vec![&self.0]
    }

    fn split(&self, board: &Board) -> Option<Vec<Rule>> {
        self.parts(board)
    }
}
