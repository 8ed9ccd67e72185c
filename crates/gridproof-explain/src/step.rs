//! A step as it is shown.

use gridproof_compile::Cell;

/// One deduction, or a round of singles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What solvers call it.
    pub technique: Technique,
    /// The reasoning, in sentences.
    pub text: String,
    /// The statements from which it follows, together with the candidates that earlier steps have left.
    pub uses: Vec<Use>,
    /// The cells that a solver looks at to see it.
    pub cells: Vec<Cell>,
    /// The digits that it writes in.
    pub places: Vec<(Cell, i32)>,
    /// The candidates that it rules out, other than the rivals of what it places.
    pub removes: Vec<(Cell, i32)>,
    /// What else it settles.
    pub concludes: Vec<Conclusion>,
    /// How much must be held in mind at once: its statements, its cases, and the cells that a grid-wide rule reads.
    pub size: u32,
    /// How long a round of singles takes to spot.
    pub(crate) scanning: f64,
}

/// A statement that a step rests on. A clue is given by its position among the puzzle's clues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    /// The cell holds some digit.
    Cell(Cell),
    /// A house, such as `r1`, `c1`, `b1` or `region1`, holds the digit.
    House(String, i32),
    /// Cells that a clue makes into a house, such as a diagonal, hold the digit.
    ClueHouse(usize, i32),
    /// What the clue says.
    Clue(usize),
    /// The number of liars among these clues.
    Liars(Vec<usize>),
    /// The total of these houses, from which the step's clues are taken.
    Total(Vec<String>),
    /// The slot of this number holds some grid.
    Slot(usize),
    /// Something that the board requires, such as that each grid goes into one slot.
    Board,
}

/// Something other than a digit that a step settles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Conclusion {
    /// Whether a clue lies.
    Lies(usize, bool),
    /// Whether the alternative of this name holds in an either-or clue.
    Alternative(usize, String, bool),
    /// Whether the slot of the first number holds the grid of the second.
    Placement(usize, usize, bool),
}

/// The shape of a step. No rule has a technique of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A round of hidden and naked singles.
    Singles,
    /// Clues about one cell each.
    CellClues,
    /// One clue alone.
    Clue,
    /// The sets of digits that can fill one clue.
    Combinations,
    /// All places of a digit in a box, or all digits of a cell, bar something else.
    Pointing,
    /// All places of a digit in a line lie in one box.
    Claiming,
    /// The total of some houses, less the clues in them.
    InniesAndOuties,
    /// So many cells have only so many digits.
    NakedSubset(usize),
    /// So many digits have only so many cells.
    HiddenSubset(usize),
    /// A digit's places in so many lines lie in only so many others.
    Fish(usize),
    /// Two houses with few places for one digit, as in a skyscraper, a kite or an empty rectangle.
    TurbotFish,
    /// Three cells of two digits each.
    XyWing,
    /// The same with all three digits in the middle cell.
    XyzWing,
    /// Two cells with the same two digits, and a house in which one of those must see either.
    WWing,
    /// Which clues lie.
    Liar,
    /// An assumption and what follows from it, up to a conflict.
    Chain,
    /// A chain that splits into cases.
    Cases,
    /// Something that must hold cannot.
    Contradiction,
}

impl Technique {
    /// Its name, as at the start of a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Singles => "Singles",
            Self::CellClues => "Cell clues",
            Self::Clue => "Clue",
            Self::Combinations => "Combinations",
            Self::Pointing => "Pointing",
            Self::Claiming => "Claiming",
            Self::InniesAndOuties => "Innies and outies",
            Self::NakedSubset(2) => "Naked pair",
            Self::NakedSubset(3) => "Naked triple",
            Self::NakedSubset(_) => "Naked quad",
            Self::HiddenSubset(2) => "Hidden pair",
            Self::HiddenSubset(3) => "Hidden triple",
            Self::HiddenSubset(_) => "Hidden quad",
            Self::Fish(2) => "X-wing",
            Self::Fish(3) => "Swordfish",
            Self::Fish(_) => "Jellyfish",
            Self::TurbotFish => "Turbot fish",
            Self::XyWing => "XY-wing",
            Self::XyzWing => "XYZ-wing",
            Self::WWing => "W-wing",
            Self::Liar => "Liar",
            Self::Chain => "Chain",
            Self::Cases => "Cases",
            Self::Contradiction => "Contradiction",
        }
    }
}
