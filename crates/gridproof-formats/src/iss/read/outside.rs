//! Clues outside the grid.

use gridproof_compile::rules::{FullRank, LittleKiller, Sandwich};
use gridproof_compile::{Direction, Edge, Name, Rule, Side};

use super::expand::Reader;
use super::token::{Word, at_most, first, optional};
use crate::ReadError;
use crate::simple::{self, Form};

impl Reader<'_> {
    pub fn outside(&mut self, name: &str, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        let (head, rest) = first(args, "every argument")?;
        if name == "Sandwich" || name == "LittleKiller" {
            at_most(args, 2)?;
            let (sum, place) = (head.number()?, first(rest, "the place of the clue")?.0);
            if name == "LittleKiller" {
                return Ok(vec![self.little_killer(sum, place)?]);
            }
            let [from, _] = self.ends_of(place)?;
            self.occupy(format!("Sandwich clues at {from}"));
            return Ok(vec![Sandwich::new(from, sum).into()]);
        }
        at_most(args, 3)?;
        let mut rules = Vec::new();
        for (position, from) in self.ends_of(head)?.into_iter().enumerate() {
            let Some(clue) = optional(rest, position) else { continue };
            let number = clue.number()?;
            self.occupy(format!("{name} clues at {from}"));
            if number < 1 && ["FullRank", "Skyscraper", "XSum"].contains(&name) {
                return Err(clue.error("is below 1; for no clue, leave the argument empty"));
            }
            rules.push(match simple::from_iss(name) {
                Some(Form::Outside(make)) => make(from, number),
                _ => FullRank { from, rank: number, may_tie: self.setup.ties == "any" }.into(),
            });
        }
        Ok(rules)
    }

    /// The left and right of `R3`, or the top and bottom of `C12`.
    fn ends_of(&self, line: &Word<'_>) -> Result<[Edge; 2], ReadError> {
        let ends = line.split_at_checked(1).and_then(|(axis, number)| {
            let sides = match axis {
                "R" | "r" => [Side::Left, Side::Right],
                "C" | "c" => [Side::Top, Side::Bottom],
                _ => return None,
            };
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            Some(sides.map(|side| Edge::new(side, index)))
        });
        ends.filter(|ends| self.board.beside(ends[0]).is_some())
            .ok_or_else(|| line.error("is not a row or column of the grid, such as R3 or C5"))
    }

    fn little_killer(&mut self, sum: i32, start: &Word<'_>) -> Result<Rule, ReadError> {
        let (from, bottom, right) = (self.cell(start)?, self.board.rows() - 1, self.board.cols() - 1);
        let toward = match (from.row(), from.col()) {
            _ if from.area() != Name::MAIN => None,
            (row, 0) if row < bottom => Some(Direction::DownRight),
            (0, 1..) => Some(Direction::DownLeft),
            (row, col) if col == right && row < bottom => Some(Direction::UpLeft),
            (row, col @ 1..) if row == bottom && col < right => Some(Direction::UpRight),
            _ => None,
        };
        let toward = toward.ok_or_else(|| start.error("is not a cell on the border at which ISS starts a diagonal"))?;
        self.occupy(format!("LittleKiller clues at {from}"));
        Ok(LittleKiller { from, toward, sum }.into())
    }
}
