//! Givens, cages, lines and dots.

use gridproof_compile::rules::shared::{domino, line};
use gridproof_compile::rules::*;
use gridproof_compile::{Cell, Cells, Name, Rule};
use itertools::Itertools;

use super::expand::Reader;
use super::token::{Token, Word, demand, first};
use super::tree::Node;
use crate::ReadError;
use crate::simple::{self, Form};

fn sum(cells: Cells, weights: Vec<i32>, total: i32) -> Rule {
    Sum { cells, weights, total: Some(total), at_least: None, at_most: None }.into()
}

impl Reader<'_> {
    pub fn local(&mut self, node: &Node<'_>, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        let rule: Rule = match node.name {
            "Given" => return args.iter().filter(|arg| !arg.is_empty()).map(|arg| self.given(arg)).collect(),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => return self.dots(node.name, args),
            "Indexing" => return self.indexers(args),
            "Between" if args.len() == 2 => {
                self.cells(args)?;
                self.warn(format!("{} has no cell between its ends, so it says nothing", node.token.excerpt()));
                return Ok(Vec::new());
            }
            // With no shaft, the circles add up to nothing.
            "Arrow" if args.len() == 1 => sum(self.cells(args)?, Vec::new(), 0),
            "DoubleArrow" if args.len() == 2 => sum(self.cells(args)?, Vec::new(), 0),
            "EqualSum" => EqualSum(self.segments(args)?.into_iter().filter(|cells| !cells.is_empty()).collect()).into(),
            "RegionSumLine" => self.region_sum_line(node.token, self.cells(args)?)?,
            "Renban" => self.renban(node.token, self.cells(args)?),
            name => match simple::from_iss(name) {
                Some(Form::Line(_, make) | Form::Set(make)) => make(self.cells(args)?),
                Some(Form::Cell(make)) => return Ok(self.cells(args)?.iter().copied().map(make).collect()),
                _ => {
                    let (head, rest) = first(args, "every argument")?;
                    self.with_parameter(name, head, rest)?
                }
            },
        };
        Ok(vec![rule])
    }

    /// A token whose first argument stands apart from the others.
    fn with_parameter(&mut self, name: &str, head: &Word<'_>, rest: &[Word<'_>]) -> Result<Rule, ReadError> {
        let cells = || self.cells(rest);
        Ok(match name {
            "Cage" => cage(if head.is_empty() { 0 } else { head.number()? }, cells()?),
            "ContainAtLeast" => ContainAtLeast { digits: self.values(head, head)?, cells: cells()? }.into(),
            "ContainExact" => ContainExact { digits: self.values(head, head)?, cells: cells()? }.into(),
            "CountDistinct" => CountDistinct { counted_by: self.cell(head)?, cells: cells()? }.into(),
            // In ISS the ends differ even if the gap is 0.
            "Lockout" => Lockout { gap: head.number()?.max(1), cells: cells()? }.into(),
            "LookAndSay" => LookAndSay { says: head.to_string(), cells: cells()? }.into(),
            "Lunchbox" => Lunchbox { sum: head.number()?, crusts: None, cells: cells()? }.into(),
            "Modular" => Modular { modulus: head.number()?, cells: cells()? }.into(),
            "PillArrow" => pill_arrow(head.number_in(2..=3)? as usize, cells()?)?,
            "Quad" => self.quadruple(head, rest)?,
            "RellikCage" => RellikCage { sum: head.number()?, cells: cells()? }.into(),
            "SameValues" => same_values(head, &cells()?)?,
            "Sum" => weighted_sum(head, cells()?)?,
            "SumLine" => {
                let closed = rest.last().is_some_and(|last| &**last == "LOOP");
                let cells = self.cells(&rest[..rest.len() - usize::from(closed)])?;
                SumLine { sum: head.number()?, cells, closed }.into()
            }
            "Whisper" if head.starts_with(char::is_alphabetic) => {
                GermanWhisper([self.cell(head)?].into_iter().chain(cells()?.0).collect()).into()
            }
            "Whisper" => match head.number()? {
                5 => GermanWhisper(cells()?).into(),
                gap => Whisper { gap, cells: cells()? }.into(),
            },
            _ => return Err(ReadError::new("this type is not supported")),
        })
    }

    fn given(&self, word: &Word<'_>) -> Result<Rule, ReadError> {
        let (id, list) = word.split_once('_').unwrap_or((word, ""));
        let cell = self.cell_in(id, word)?;
        // A chaos label has fewer values than the grid if there are fewer regions.
        let possible = self.values(list, word)?.into_iter().filter(|&digit| self.board.digits_of(cell).contains(digit));
        let digits = possible.unique().collect_vec();
        Ok(match digits[..] {
            [digit] => Given { cell, digit }.into(),
            _ => Pencilmark { cell, digits }.into(),
        })
    }

    fn dots(&self, name: &str, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        let (dot, is_strict): (fn(Cells) -> Rule, _) = match name {
            "WhiteDot" => (|cells| WhiteDot(cells).into(), self.setup.strict_kropki),
            "BlackDot" => (|cells| BlackDot(cells).into(), self.setup.strict_kropki),
            "X" => (|cells| X(cells).into(), self.setup.strict_xv),
            "V" => (|cells| V(cells).into(), self.setup.strict_xv),
            _ => (|cells| GreaterThan(cells).into(), false),
        };
        demand(!(is_strict && self.inside_or), "a strict rule cannot tell whether a mark inside Or is there")?;
        let pairs = domino::pairs(&self.cells(args)?).into_iter().filter(|[a, b]| a.is_adjacent(*b));
        let dots = pairs.map(|pair| dot(pair.to_vec().into())).collect_vec();
        demand(!dots.is_empty(), "no two of the cells share an edge")?;
        Ok(dots)
    }

    fn indexers(&self, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        let (axis, rest) = first(args, "R or C")?;
        if !["R", "C"].contains(&&**axis) {
            return Err(axis.error("is neither R nor C"));
        }
        let indexer = |word| match self.cell(word)? {
            cell if cell.area() != Name::MAIN => Err(word.error("is not a cell of the grid")),
            cell if &**axis == "R" => Ok(RowIndexer(cell).into()),
            cell => Ok(ColumnIndexer(cell).into()),
        };
        rest.iter().map(indexer).collect()
    }

    fn quadruple(&mut self, corner: &Word<'_>, values: &[Word<'_>]) -> Result<Rule, ReadError> {
        let cell = self.cell(corner)?;
        let square = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|by| self.board.step(cell, by));
        let cells = square.collect::<Option<_>>().ok_or_else(|| corner.error("is not the top left of a 2x2 square"))?;
        let (low, high) = self.board.layout().digits;
        let digits = values.iter().map(|value| value.number_in(low..=high)).try_collect()?;
        self.occupy(format!("quadruples at {cell}"));
        Ok(Quadruple { cells, digits }.into())
    }

    /// Our `Renban` takes a line that ends on its first cell for a loop. In ISS that cell must differ from itself.
    fn renban(&mut self, token: Token<'_>, mut cells: Cells) -> Rule {
        let open = line::open(&cells);
        if open.len() < cells.len() && open.iter().all_unique() {
            let fault = "ends on its first cell, so as in ISS it cannot hold; list each cell of a loop once";
            self.warn(format!("{} {fault}", token.excerpt()));
            cells.0[1..].rotate_right(1);
        }
        Renban(cells).into()
    }

    /// Our `RegionSumLine` joins the ends of a loop. ISS takes the list as it stands.
    fn region_sum_line(&mut self, token: Token<'_>, cells: Cells) -> Result<Rule, ReadError> {
        demand(!self.setup.has_chaos, "a region sum line cannot follow the regions of ChaosConstruction")?;
        if line::open(&cells).len() == cells.len() {
            return Ok(RegionSumLine(cells).into());
        }
        let fault = "ends on its first cell, which as in ISS counts twice; cut a loop at the border of a region";
        self.warn(format!("{} {fault}", token.excerpt()));
        let regions = self.board.regions_in(Name::MAIN);
        let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        Ok(EqualSum(cells.chunk_by(|a, b| region(a) == region(b)).map(|piece| piece.to_vec().into()).collect()).into())
    }
}

/// A cell that is listed twice counts twice in the total, and need not differ from itself.
fn cage(total: i32, cells: Cells) -> Rule {
    let members: Cells = cells.iter().copied().unique().collect();
    if total != 0 && members.len() < cells.len() {
        return All(vec![Killer { cells: members, sum: None }.into(), sum(cells, Vec::new(), total)]).into();
    }
    Killer { cells: members, sum: (total != 0).then_some(total) }.into()
}

fn pill_arrow(length: usize, mut cells: Cells) -> Result<Rule, ReadError> {
    demand(cells.len() > length, "the arrow has no cell beyond its pill")?;
    let line = cells.0.split_off(length).into();
    cells.0.sort_unstable();
    let is_joined = cells.windows(2).all(|step| step[0].touches(step[1]) && step[0].col() <= step[1].col());
    demand(is_joined, "each cell of a pill must be right of, below, or below and right of the one before")?;
    Ok(PillArrow { pill: cells, line }.into())
}

fn same_values(lists: &Word<'_>, cells: &[Cell]) -> Result<Rule, ReadError> {
    demand(!cells.is_empty(), "the cells are missing")?;
    let count = usize::try_from(lists.number()?).unwrap_or(0).min(cells.len());
    if !cells.len().is_multiple_of(count) {
        return Err(lists.error(format!("is not a number of equal lists that {} cells can make", cells.len())));
    }
    Ok(SameValues(cells.chunks(cells.len() / count).map(|list| list.to_vec().into()).collect()).into())
}

/// `head` is the total, or `total_=_weight_weight…`.
fn weighted_sum(head: &Word<'_>, cells: Cells) -> Result<Rule, ReadError> {
    let Some((total, weights)) = head.split_once("_=_") else { return Ok(sum(cells, Vec::new(), head.number()?)) };
    match (total.parse(), weights.split('_').map(str::parse).try_collect()) {
        (Ok(total), Ok(weights)) => Ok(sum(cells, weights, total)),
        _ => Err(head.error("is not a total with weights, such as 0_=_2_-1")),
    }
}
