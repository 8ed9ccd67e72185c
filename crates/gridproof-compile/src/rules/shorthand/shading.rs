use crate::rules::prelude::*;
use crate::rules::shared::letter_map;

/// The rules that can be typed as a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShadingRule {
    AllDifferent,
    AntiFortress,
    Escape,
    Even,
    Fortress,
    FortressOrAntiFortress,
    Maximum,
    Minimum,
    Odd,
    OddEven,
    Renban,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shading {
    pub rule: ShadingRule,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Cells>,
}

form!(Shading: typed);

impl ShadingRule {
    /// The clues for the cells of one symbol.
    fn clues(self, symbol: &str, cells: Cells) -> Result<Vec<Rule>, Malformed> {
        let each = |clue: fn(Cell) -> Rule| cells.iter().copied().map(clue).collect();
        Ok(match self {
            Self::AllDifferent => vec![AllDifferent(cells).into()],
            Self::AntiFortress => vec![AntiFortress(cells).into()],
            Self::Escape => vec![Escape(cells).into()],
            Self::Fortress => vec![Fortress(cells).into()],
            Self::FortressOrAntiFortress => vec![FortressOrAntiFortress(cells).into()],
            Self::Renban => vec![Renban(cells).into()],
            Self::Even => each(|cell| Even(cell).into()),
            Self::Maximum => each(|cell| Maximum(cell).into()),
            Self::Minimum => each(|cell| Minimum(cell).into()),
            Self::Odd => each(|cell| Odd(cell).into()),
            Self::OddEven => match symbol {
                "o" | "O" => Self::Odd.clues(symbol, cells)?,
                "e" | "E" => Self::Even.clues(symbol, cells)?,
                _ => {
                    return Err(Malformed::new(
                        "`OddEven` needs a map of `o` for odd, `e` for even and `.` for neither",
                    ));
                }
            },
        })
    }

    /// Whether different symbols mean different things. Elsewhere a second symbol is a slip, such as `0` for a blank.
    fn tells_symbols_apart(self) -> bool {
        matches!(self, Self::AllDifferent | Self::OddEven | Self::Renban)
    }
}

impl Composed for Shading {
    const SPLITS: bool = true;

    fn help() -> Help {
        Help {
            kind: "shading",
            summary: "Shaded or marked cells, typed as a map or as one list.",
            details: "Give either `map`, with a line for each row and `.` for a plain cell, or `cells`. If `rule` is \
                      `Fortress`, `AntiFortress`, `FortressOrAntiFortress` or `Escape`, the shading is one clue. For \
                      `Odd`, `Even`, `Maximum` and `Minimum`, each cell is a clue; `OddEven` reads `o` and `e` from \
                      one map. For `Renban` and `AllDifferent`, each letter is a clue. Ids follow the reading order of \
                      a map. `grid` names the labelled grid of a map.",
            lying: "Among `Liars`, each clue is a suspect of its own.",
            reads: Reads::Parts,
            example: r#"Shading(rule: Odd, cells: "r3c3 r3c4 r4c3..r4c4")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let rule = sampler.random.pick(&[ShadingRule::Fortress, ShadingRule::OddEven, ShadingRule::Renban])?;
        let (grid, map) = letter_map::sample(if rule.tells_symbols_apart() { &["o", "e"] } else { &["x"] }, sampler)?;
        Some(Self { rule, grid, map: Some(map), cells: None })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let groups = match (&self.map, &self.cells, self.grid) {
            (Some(map), None, _) => letter_map::read(map, self.grid, board)?,
            (None, Some(cells), None) => return self.rule.clues("", cells.clone()),
            _ => return Err(Malformed::new("give either `map`, perhaps with `grid`, or `cells`")),
        };
        if let ([(_, first), (_, second), ..], false) = (&groups[..], self.rule.tells_symbols_apart()) {
            return Err(Malformed::new(format!(
                "{} and {} have different symbols; use one for shading, and `.` for a plain cell",
                first[0], second[0]
            )));
        }
        let mut clues: Vec<Rule> =
            groups.into_iter().map(|(symbol, cells)| self.rule.clues(symbol, cells)).flatten_ok().try_collect()?;
        clues.sort_by_cached_key(|clue| clue.logic().cells(board).first().copied());
        Ok(clues)
    }
}
