use rustc_hash::FxHashMap;

use crate::rules::prelude::*;
use crate::rules::shared::letter_map::{self, objection};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cages {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Name>,
    pub map: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totals: Option<String>,
}

form!(Cages: typed);

/// The total of each letter; `None` for a cage that has none.
fn read_totals<'a>(text: &'a str, cages: &[(&str, Cells)]) -> Result<FxHashMap<&'a str, Option<i32>>, Malformed> {
    let mut totals = FxHashMap::default();
    for item in text.split(|c: char| c.is_whitespace() || c == ',').filter(|item| !item.is_empty()) {
        let read = |(letter, total): (&'a str, &str)| {
            Some((letter, if total == "." { None } else { Some(total.parse().ok()?) }))
        };
        let (letter, total) = item
            .rsplit_once('=')
            .and_then(read)
            .ok_or_else(|| objection(item, "is not a letter and its total, such as a=12"))?;
        if cages.iter().all(|(known, _)| *known != letter) {
            return Err(objection(item, "names no cage of the map"));
        }
        if totals.insert(letter, total).is_some() {
            return Err(objection(item, "is a second total for its cage"));
        }
    }
    Ok(totals)
}

impl Composed for Cages {
    const SPLITS: bool = true;

    fn help() -> Help {
        Help {
            kind: "cages",
            summary: "Killer cages, typed as a map with one letter for each cage.",
            details: "`map` has a line for each row, and `.` outside all cages. Capitals differ from small letters; \
                      longer labels need spaces between all cells. `totals` must name every cage, with `a=.` for one \
                      that has no total; leave it out if none has. Each cage is a `Killer` with its own id, in the \
                      reading order of their first cells. `grid` names a labelled grid.",
            lying: "Among `Liars`, each cage is a suspect of its own.",
            reads: Reads::Parts,
            example: r#"Puzzle(size: 4, rules: [Cages(map: "aab. ..b. cc.. c...", totals: "a=3 b=5 c=.")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (grid, map) = letter_map::sample(&["a", "b"], sampler)?;
        Some(Self { grid, map, totals: Some(format!("a={} b=.", sampler.total(2))) })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let cages = letter_map::read(&self.map, self.grid, board)?;
        let totals = self.totals.as_ref().map(|text| read_totals(text, &cages)).transpose()?;
        let killer = |(letter, cells): (&str, Cells)| {
            let missing = || {
                Malformed::new(format!(
                    "the cage at {} has no total; write `.` as its total if that is meant",
                    cells[0]
                ))
            };
            let sum = totals.as_ref().map_or(Ok(None), |totals| totals.get(letter).copied().ok_or_else(missing))?;
            Ok(Killer { cells, sum }.into())
        };
        cages.into_iter().map(killer).collect()
    }
}
