use crate::rules::prelude::*;
use crate::rules::shared::{composite, renumbered};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unknown {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called: Option<Name>,
    pub clues: Vec<Rule>,
}

form!(Unknown: typed);

impl Unknown {
    fn label(&self) -> String {
        self.called.map_or_else(|| "?".into(), |name| name.to_string())
    }

    /// Each clue, those of a shorthand included, with some number.
    fn members(&self, board: &Board) -> Vec<Rule> {
        composite::map_clues(&self.clues, board, renumbered::numbered)
    }
}

/// The addends of each clue, if all are totals.
fn totals(members: &[Rule], board: &Board) -> Option<Vec<Vec<(i32, Cell)>>> {
    members.iter().map(|clue| clue.logic().addends(board)).collect()
}

/// The choices of the clue that has the fewest.
fn choices(members: &[Rule], board: &Board) -> Vec<i32> {
    members.iter().map(|clue| clue.logic().number_choices(board)).min_by_key(Vec::len).unwrap_or_default()
}

/// Each number that has a meaning in all of the clues, with the clues that it makes.
fn readings(members: &[Rule], board: &Board) -> impl Iterator<Item = (i32, Vec<Rule>)> {
    choices(members, board).into_iter().filter_map(move |number| {
        let clues = members.iter().map(|clue| renumbered::alternatives(clue, vec![vec![number]], board).pop());
        Some((number, clues.collect::<Option<_>>()?))
    })
}

impl Logic for Unknown {
    fn help() -> Help {
        Help {
            kind: "unknown",
            summary: "Clues with the same sign in place of a number all have the same number, which is not given.",
            details: "The sign is the name in `called`, or else `?`. The numbers written in `clues` are ignored, and \
                      a cage needs none; `Cages` and `SideClues` may stand for their clues. The number is shown with \
                      the solution, and is no part of it.",
            lying: "No one number suits all of the clues.",
            reads: Reads::Parts,
            example: r#"Unknown(called: "X", clues: [Killer(cells: "r1c1 r1c2"), Killer(cells: "r5c4-r5c6")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let clues = (0..sampler.number(1..=2)).map(|_| renumbered::sample(sampler)).collect::<Option<_>>()?;
        Some(Self { called: sampler.random.coin().then_some(Name::known("X")), clues })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        composite::cells(&self.clues, board)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let members = self.members(board);
        Malformed::unless(!members.is_empty(), || "needs a clue".into())?;
        for clue in &members {
            renumbered::has_number(clue, board)?;
            Malformed::unless(clue.numbers().len() == 1, || format!("{} has several numbers", clue.name()))?;
        }
        if totals(&members, board).is_some() { Ok(()) } else { renumbered::few_enough(&[choices(&members, board)]) }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let members = self.members(grid.board);
        let number = match totals(&members, grid.board) {
            Some(totals) => {
                let add = |terms: &Vec<(i32, Cell)>| {
                    terms.iter().map(|&(weight, cell)| i64::from(weight) * i64::from(grid.value(cell))).sum::<i64>()
                };
                totals.iter().map(add).all_equal_value().ok().map(|total| grid.spell(total))
            }
            None => readings(&members, grid.board)
                .find(|(_, clues)| clues.iter().all(|clue| clue.logic().evaluate(grid).holds()))
                .map(|(number, _)| number.to_string()),
        };
        let broken = members.iter().map(|clue| clue.logic().evaluate(grid)).filter(|own| own.truth == Truth::Broken);
        let shared = match number {
            Some(number) => Outcome::TRUE.witness(format!("{} is {number}", self.label()), Vec::new()),
            None => Outcome::false_at(self.cells(grid.board), "no one number suits all of its clues".into()),
        };
        Outcome::all(broken.chain([shared]))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let members = self.members(cx.board);
        let Some(mut totals) = totals(&members, cx.board) else {
            let readings = readings(&members, cx.board);
            return Formula::any(readings.map(|(_, clues)| Formula::all(clues.iter().map(|clue| clue.claim(cx)))));
        };
        // The shortest has the fewest totals, so it makes the smallest sums.
        totals.sort_by_key(Vec::len);
        let shortest = totals[0].iter().map(|&(weight, cell)| (weight.saturating_neg(), cell));
        Formula::all(totals[1..].iter().map(|terms| cx.value_sum(terms.iter().copied().chain(shortest.clone()), 0..=0)))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        All(self.members(cx.board)).lower_firm(cx)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        self.members(board).iter().flat_map(|clue| renumbered::marks(clue, &[&self.label()], board)).collect()
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        self.clues.iter().flat_map(|clue| clue.logic().signs(board)).collect()
    }

    /// A lone `?` says nothing of another.
    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        let sign = self.called.or((self.clues.len() > 1).then_some(Name::MAIN));
        sign.into_iter().map(|name| [name.at(0, 0); 2]).collect()
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        let Rule::Unknown(later) = later else { return None };
        self.called.map(|_| Self { called: self.called, clues: [&self.clues[..], &later.clues].concat() }.into())
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        composite::doubts(&self.clues, board)
    }

    fn children(&self) -> Vec<&Rule> {
        self.clues.iter().collect()
    }

    fn qualified(&self) -> Vec<&Rule> {
        self.clues.iter().collect()
    }

    /// It stays one clue, with the clues of each shorthand written out.
    fn split(&self, board: &Board) -> Option<Vec<Rule>> {
        self.clues.iter().find(|clue| clue.logic().split(board).is_some())?;
        Some(vec![Self { called: self.called, clues: composite::map_clues(&self.clues, board, Rule::clone) }.into()])
    }
}
