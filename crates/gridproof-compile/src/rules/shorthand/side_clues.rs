use crate::rules::prelude::*;
use crate::rules::shared::letter_map::objection;
use crate::rules::shared::{digit_list, margin};

/// The rules whose clues stand outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SideRule {
    DescriptivePair,
    HiddenSkyscraper,
    LittleKiller(Direction),
    NumberedRoom,
    Outside,
    Sandwich,
    Skyscraper,
    SkyscrapersLeftOrRight,
    XSum,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideClues {
    pub rule: SideRule,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Name>,
    pub side: Side,
    pub clues: String,
}

form!(SideClues: typed);

impl SideRule {
    fn clue(self, from: Edge, text: &str, board: &Board) -> Result<Rule, Malformed> {
        let number = || text.parse().map_err(|_| objection(text, "is not a number, nor `.` for no clue"));
        Ok(match self {
            Self::DescriptivePair => DescriptivePair { from, digits: digit_list::read(text, board)? }.into(),
            Self::HiddenSkyscraper => HiddenSkyscraper { from, digit: number()? }.into(),
            Self::LittleKiller(toward) => {
                let ((down, right), inward) = (toward.step(), from.side.inward().step());
                let first = board.beside(from).filter(|_| down * inward.0 + right * inward.1 > 0);
                let astray = || {
                    objection(
                        &format!("{toward:?}"),
                        &format!("does not point into the grid from the {}", from.side.word()),
                    )
                };
                LittleKiller { from: first.ok_or_else(astray)?, toward, sum: number()? }.into()
            }
            Self::NumberedRoom => NumberedRoom { from, digit: number()? }.into(),
            Self::Outside => Outside::new(from, digit_list::read(text, board)?).into(),
            Self::Sandwich => Sandwich::new(from, number()?).into(),
            Self::Skyscraper => Skyscraper { from, sees: number()? }.into(),
            Self::SkyscrapersLeftOrRight => SkyscrapersLeftOrRight { from, sees: number()? }.into(),
            Self::XSum => XSum { from, sum: number()? }.into(),
        })
    }
}

impl Composed for SideClues {
    const SPLITS: bool = true;

    fn help() -> Help {
        Help {
            kind: "side_clues",
            summary: "The outside clues of one side, typed as one row.",
            details: "`rule` is `DescriptivePair`, `HiddenSkyscraper`, \
                      `NumberedRoom`, `Outside`, `Sandwich`, `Skyscraper`, \
                      `SkyscrapersLeftOrRight`, `XSum`, or `LittleKiller` with its direction, as in \
                      `LittleKiller(DownLeft)`. `side` is `Top`, `Bottom`, `Left` or `Right`. `clues` has one item for \
                      each column from the left, or each row from the top, and `.` where there is no clue. A little \
                      killer stands at the first cell of its diagonal. Several digits are typed as `123`, or as `9,10` \
                      where digits go past 9. Each clue has its own id. `grid` names a labelled grid.",
            lying: "Among `Liars`, each clue is a suspect of its own.",
            reads: Reads::Parts,
            example: r#"SideClues(rule: XSum, side: Top, clues: ". 20 . . 15 . . . 45")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let edge = sampler.edge()?;
        let rules = [SideRule::XSum, SideRule::Outside, SideRule::LittleKiller(Direction::DownRight)];
        let clues = margin::sample_row(edge.side, sampler, |sampler| sampler.digit().to_string());
        Some(Self { rule: sampler.random.pick(&rules)?, grid: margin::grid_label(edge), side: edge.side, clues })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let clues = margin::row_of_clues(self.grid, self.side, &self.clues, board)?;
        clues.into_iter().map(|(from, text)| self.rule.clue(from, text, board)).collect()
    }
}
