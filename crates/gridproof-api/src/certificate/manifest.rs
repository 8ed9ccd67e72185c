//! What a certificate claims. Later releases must go on reading this.

use std::fmt;

use gridproof_compile::{Area, AreaKind, Board, Cell, Options, Puzzle, Solution};
use gridproof_solve::proof::plain_encoding;
use gridproof_solve::{Found, Verdict};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::MAX_CUBES;
use super::lemmas::Lemmas;
use crate::json::Filling;

/// The versions of the folder's layout and of the manifest's fields. The second has lemmas, cubes or both.
const WHOLE: u64 = 1;
const IN_PIECES: u64 = 2;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    /// The release that wrote it.
    version: String,
    pub verdict: Claim,
    pub encoding: Encoding,
    pub grid_only: bool,
    pub skipped: Vec<String>,
    solutions: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lemmas: Option<Lemmas>,
    /// Each as DIMACS literals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cubes: Vec<Vec<i32>>,
}

/// A verdict that can be certified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    /// No solution.
    None,
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
}

impl Claim {
    pub(super) fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::None => Some(Self::None),
            Verdict::Unique => Some(Self::Unique),
            Verdict::Multiple => Some(Self::Multiple),
            _ => None,
        }
    }

    /// How many solutions it shows.
    fn solutions(self) -> usize {
        self as usize
    }
}

/// How a certificate's puzzle becomes its formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    /// A frozen encoding, by its number.
    Plain(u64),
    /// Each option as `name=value`. Only the release that wrote it is sure to give the same clauses.
    Tuned(String),
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(number) => write!(f, "plain encoding {number}"),
            Self::Tuned(_) => f.write_str("a tuned encoding"),
        }
    }
}

impl Manifest {
    pub fn new(puzzle: &Puzzle, verdict: Claim, solutions: &[Found], encoding: Encoding, grid_only: bool) -> Self {
        let (solutions, skipped) = (Self::spell(puzzle, solutions), puzzle.skipped().to_vec());
        let (version, lemmas, cubes) = (RELEASE.into(), None, Vec::new());
        Self { format: WHOLE, version, verdict, encoding, grid_only, skipped, solutions, lemmas, cubes }
    }

    /// Solutions as a manifest shows them.
    pub fn spell(puzzle: &Puzzle, solutions: &[Found]) -> Vec<Value> {
        solutions.iter().map(|found| json!(Filling::new(puzzle.board(), &found.solution))).collect()
    }

    /// The manifest of the verdict that these solutions give, if there is no other or there are two.
    pub fn showing(&self, mut solutions: Vec<Value>) -> Self {
        solutions.truncate(2);
        match [Claim::None, Claim::Unique, Claim::Multiple][solutions.len()] {
            verdict @ Claim::Multiple => {
                Self { format: WHOLE, verdict, solutions, lemmas: None, cubes: Vec::new(), ..self.clone() }
            }
            verdict => Self { verdict, solutions, ..self.clone() },
        }
    }

    pub fn set_lemmas(&mut self, lemmas: Lemmas) {
        (self.format, self.lemmas) = (IN_PIECES, Some(lemmas));
    }

    pub fn set_cubes(&mut self, cubes: Vec<Vec<i32>>) {
        (self.format, self.cubes) = (IN_PIECES, cubes);
    }

    /// Whether some cells are filled in order.
    pub fn is_ordered(&self) -> bool {
        self.lemmas.as_ref().is_some_and(|lemmas| !lemmas.in_order.is_empty())
    }

    /// What is wrong with the lemmas or the cubes, whatever the puzzle is.
    pub fn fault(&self) -> Option<String> {
        if self.format == WHOLE && (self.lemmas.is_some() || !self.cubes.is_empty()) {
            Some("layout 1 has no lemmas or cubes".into())
        } else if self.is_ordered() && self.verdict != Claim::None {
            Some("in_order drops solutions, so it can only show that there is none".into())
        } else if self.cubes.len() > MAX_CUBES {
            Some(format!("it has more cubes than the limit of {MAX_CUBES}"))
        } else {
            let misfit = self.cubes.iter().position(|cube| cube.contains(&0) || cube.contains(&i32::MIN));
            misfit.map(|index| format!("cube {} has a number that is no literal", index + 1))
        }
    }

    /// One field to a line, so that a grid does not take a line for each digit.
    pub fn to_text(&self) -> String {
        let fields = json!(self);
        let lines = fields.as_object().into_iter().flatten().map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", lines.format(",\n"))
    }

    /// The options that rebuild the formula, or why this release cannot.
    pub fn options(&self) -> Result<Options, String> {
        match &self.encoding {
            _ if ![WHOLE, IN_PIECES].contains(&self.format) => {
                Err(format!("this release does not know certificate format {}", self.format))
            }
            Encoding::Plain(number) => (usize::try_from(*number).ok().and_then(plain_encoding))
                .ok_or_else(|| format!("this release does not know plain encoding {number}")),
            Encoding::Tuned(_) if self.version != RELEASE => {
                Err(format!("it was tuned by another release than this one, {RELEASE}"))
            }
            Encoding::Tuned(choices) => crate::Choice::read_all(choices)
                .map_err(|_| "it was tuned with an option that this release lacks".into()),
        }
    }

    /// The filled boards that it shows, not yet held against the rules.
    pub fn solutions(&self, board: &Board) -> Result<Vec<Solution>, String> {
        let (shown, needed) = (self.solutions.len(), self.verdict.solutions());
        if shown != needed {
            return Err(format!("the number of solutions is {shown}, but its verdict needs {needed}"));
        }
        let read = |(index, stated)| {
            let solution =
                read_solution(board, stated).filter(|solution| json!(Filling::new(board, solution)) == *stated);
            solution.ok_or_else(|| format!("solution {} does not fit the board", index + 1))
        };
        self.solutions.iter().enumerate().map(read).collect()
    }
}

fn read_solution(board: &Board, stated: &Value) -> Option<Solution> {
    let labels = &board.layout().grids;
    let digit = |area: &Area, cell: Cell| {
        let rows = match area.kind {
            AreaKind::Extra => stated.get("extra")?.get(area.name.as_str()),
            _ if labels.is_empty() => stated.get("grid"),
            _ => stated.get("grids")?.get(area.name.as_str()),
        };
        let digit = i32::try_from(rows?.get(cell.row())?.get(cell.col())?.as_i64()?).ok()?;
        area.digits.contains(digit).then_some(digit)
    };
    let mut digits = Vec::new();
    for area in board.areas().iter().filter(|area| area.kind != AreaKind::Slot) {
        for cell in area.places() {
            digits.push(if board.has(cell) { digit(area, cell)? } else { 0 });
        }
    }
    let (rows, cols) = board.layout().slots.unwrap_or_default();
    let occupant = |(row, col): (usize, usize)| {
        let label = stated.get("placement")?.get(row)?.get(col)?.as_str()?;
        labels.iter().position(|known| known.as_str() == label)
    };
    let placement = (0..rows).cartesian_product(0..cols).map(occupant).collect::<Option<_>>()?;
    Some(Solution::new(board, placement, |index| digits[index]))
}
