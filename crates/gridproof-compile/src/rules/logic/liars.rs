use crate::rules::prelude::*;
use crate::rules::shared::composite;
use crate::rules::shared::quota::Quota;

/// At the top of a puzzle this is no clue but a group of them, which [`crate::Puzzle`] keeps. The methods below serve
/// where it stands inside another rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Liars {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exactly: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted_by: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Cells>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub among: Vec<Rule>,
}

form!(Liars: typed);

impl Liars {
    pub fn new(quota: Quota, among: Vec<Rule>) -> Self {
        let (exactly, at_least, at_most, counted_by) = quota.to_fields();
        Self { all: quota == Quota::All, exactly, at_least, at_most, counted_by, of: None, within: None, among }
    }

    pub fn quota(&self) -> Result<Quota, Malformed> {
        if self.all {
            let is_alone = self.exactly.or(self.at_least).or(self.at_most).is_none() && self.counted_by.is_none();
            return Malformed::unless(is_alone, || "`all` takes no number of liars beside it".into())
                .map(|()| Quota::All);
        }
        Quota::from_fields(self.exactly, self.at_least, self.at_most, self.counted_by)
    }
}

impl Logic for Liars {
    fn help() -> Help {
        Help {
            kind: "liars",
            summary: "So many of the suspects are false, and the others are true.",
            details: "Give the number as `exactly`, as `at_least` and `at_most` (either or both), or as the digit in \
                      the cell `counted_by`; or say `all: true`. The suspects are the rules listed in `among`, each a clue with its own \
                      id, and the clues elsewhere in the puzzle that `of` names by kind or id: `of: \"givens\"`, \
                      `of: \"killer thermo.2 r1c1\"`. `within` keeps, of those that `of` names, the ones whose first \
                      cell it lists; so groups can overlap, as in \"one given lies in each row and column\". A liar \
                      is false, not switched off, and each rule's page says what that means for it. Use `OrElse` for \
                      a liar that obeys another rule. A group with no suspects says nothing.",
            lying: "Inside another `Liars`, where it is one clue: another number of its suspects lie.",
            reads: Reads::Parts,
            example: r#"Liars(exactly: 1, among: [Killer(cells: "r1c1 r1c2", sum: 3), Killer(cells: "r1c3 r1c4", sum: 4)])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let quota = if sampler.number(0..=3) == 0 { Quota::All } else { Quota::sample(sampler)? };
        Some(Self::new(quota, sampler.parts(0..=3)?))
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        composite::cells(&self.among, board).into_iter().chain(self.counted_by).unique().collect()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        self.quota()?;
        Malformed::unless(self.of.is_none() && self.within.is_none(), || {
            "`of` and `within` name clues, so they work only at the top of `rules`; use `among` here".into()
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let outcomes = composite::map_clues(&self.among, grid.board, |rule| rule.logic().evaluate(grid));
        let lies = outcomes.iter().filter(|outcome| !outcome.holds()).count();
        let miscount =
            self.quota().unwrap_or_default().objection(lies, outcomes.len(), grid).filter(|_| !outcomes.is_empty());
        let miscount = miscount.map(|found| Outcome::false_at(self.cells(grid.board), format!("liars: {found}")));
        Outcome::all(outcomes.into_iter().filter(|outcome| outcome.truth == Truth::Broken).chain(miscount))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let lies = composite::map_clues(&self.among, cx.board, |rule| !rule.logic().lower(cx));
        if lies.is_empty() { Formula::TRUE } else { self.quota().unwrap_or_default().lower(lies, cx) }
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.among.iter().map(|rule| rule.logic().lower_firm(cx)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        composite::marks(&self.among, board)
    }

    fn children(&self) -> Vec<&Rule> {
        self.among.iter().collect()
    }
}
