//! How hard a path is.

use crate::{Step, Technique};

/// The least difficulty of the hardest step in each band after the first.
const FLOORS: [f64; 4] = [2.0, 3.2, 5.0, 7.0];
/// The work at which half a point is added, of one at most: for singles alone, and with other steps.
const USUAL_SCANNING: f64 = 2.0;
const USUAL_THINKING: f64 = 60.0;

/// How hard a puzzle is, going by the path that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Rises with difficulty, from about 1 to about 10.
    pub score: f64,
    /// The score in words.
    pub band: Band,
    /// The position of the first of the hardest steps: the break-in. `None` if there are no steps.
    pub hardest: Option<usize>,
}

/// A range of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    /// Singles alone.
    Easy,
    /// One clue at a time, pointing and pairs.
    Moderate,
    /// Triples, fish, wings and the shortest chains.
    Hard,
    /// Chains.
    VeryHard,
    /// Long chains, and cases within them.
    Extreme,
    /// The path is unfinished for want of a step, so the score is only a floor.
    Beyond,
}

impl Band {
    /// From the easiest.
    pub const ALL: [Self; 6] = [Self::Easy, Self::Moderate, Self::Hard, Self::VeryHard, Self::Extreme, Self::Beyond];

    /// `easy`, `moderate`, `hard`, `very hard`, `extreme` or `beyond this grader`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Moderate => "moderate",
            Self::Hard => "hard",
            Self::VeryHard => "very hard",
            Self::Extreme => "extreme",
            Self::Beyond => "beyond this grader",
        }
    }
}

impl Step {
    /// How hard it is to find, on the scale of the score. The figures for named patterns follow those that solvers of
    /// classics are used to.
    pub fn difficulty(&self) -> f64 {
        let size = f64::from(self.size.max(1));
        match self.technique {
            Technique::Singles | Technique::CellClues => 1.0,
            Technique::Pointing | Technique::Claiming => 2.0,
            Technique::NakedSubset(size) | Technique::HiddenSubset(size) => 1.8 + 0.6 * size as f64,
            Technique::Fish(size) => 2.2 + 0.6 * size as f64,
            Technique::XyWing | Technique::XyzWing => 4.2,
            Technique::TurbotFish | Technique::WWing | Technique::Chain | Technique::Cases => 3.0 + 1.5 * size.log2(),
            Technique::Clue
            | Technique::Combinations
            | Technique::InniesAndOuties
            | Technique::Liar
            | Technique::Contradiction => 2.0 + 1.5 * size.log2(),
        }
    }
}

impl Grade {
    /// The hardest step sets the score, and all the work on the way adds to it.
    pub(crate) fn of(steps: &[Step], is_finished: bool) -> Self {
        let peak = steps.iter().map(Step::difficulty).fold(1.0, f64::max);
        let hardest = steps.iter().position(|step| step.difficulty() == peak);
        let scanning: f64 = steps.iter().map(|step| step.scanning).sum();
        let thinking: f64 = steps.iter().map(|step| (step.difficulty() - 1.0).powi(2)).sum();
        let length =
            if peak == 1.0 { scanning / (scanning + USUAL_SCANNING) } else { thinking / (thinking + USUAL_THINKING) };
        let score = ((peak + length) * 1000.0).round() / 1000.0;
        let band = Band::ALL[FLOORS.iter().filter(|&&floor| peak >= floor).count()];
        Self { score, band: if is_finished { band } else { Band::Beyond }, hardest }
    }
}
