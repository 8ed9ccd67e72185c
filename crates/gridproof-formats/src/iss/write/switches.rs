//! The rules that ISS knows by name at the top level only.

use gridproof_compile::rules::shared::chaos;
use gridproof_compile::rules::shared::domino::Marker;
use gridproof_compile::rules::{BlackDot, Connected, Diagonal, DisjointBoxes, V, WhiteDot, X};
use gridproof_compile::{Cell, Layout, Name, Rule};
use itertools::Itertools;

use super::Writer;
use crate::simple::{Form, Simple};

impl Writer<'_> {
    /// The token for a top-level rule, if ISS has one with exactly its meaning on this board.
    pub fn switch(&self, rule: &Rule) -> Option<String> {
        let (board, plan) = (self.cx.board, &self.plan);
        let (layout, side) = (board.layout(), board.rows());
        let (is_sudoku, is_classic) = (layout.rows_and_columns, layout.digits == (1, 9));
        let is_square = is_sudoku && side == board.cols();
        let boxes = Layout::usual_boxes(side, side, plan.region_size).filter(|_| is_square);
        let has_usual_houses = is_square && plan.keeps_regions && plan.region_size == side;
        let name = match rule {
            Rule::AntiKing(_) | Rule::AntiKnight(_) if !is_sudoku => return None,
            Rule::AntiTaxicab(_) if layout.digits.0 != 1 => return None,
            Rule::ChaosArrow(arrow) if plan.has_chaos => {
                let arms = arrow.arms.iter().map(|arm| plan.list(&labels(arm))).join("~-");
                return Some(format!(".ChaosArrow~{}~{}{arms}", plan.id(arrow.cell), u8::from(arrow.others_only)));
            }
            Rule::ChaosConstruction(_) if plan.has_chaos => "ChaosConstruction",
            Rule::ChaosCount(count) if plan.has_chaos => {
                let head = format!("ChaosCount~{}~{}", plan.id(count.cell), u8::from(count.others_only));
                return Some(plan.token(head, &labels(&count.among)));
            }
            Rule::Connected(Connected { digits, area, cells: None, size }) if size.is_none_or(|size| size > 0) => {
                let group = plan.shaped_prefix(area.unwrap_or(Name::MAIN)).filter(|_| !digits.is_empty())?;
                let size = size.map(|size| format!("~{size}")).unwrap_or_default();
                return Some(format!(".ConnectedValues~{group}~{}{size}", digits.iter().unique().join("_")));
            }
            Rule::Diagonal(line) if is_square && *line == Diagonal::rising(side) => "Diagonal~1",
            Rule::Diagonal(line) if is_square && *line == Diagonal::falling(side) => "Diagonal~-1",
            Rule::DisjointBoxes(DisjointBoxes { height, width }) if boxes == Some((*height, *width)) => "DisjointSets",
            Rule::DisjointGroups(_) if boxes.is_some() && boxes == layout.boxes => "DisjointSets",
            Rule::Doppelganger(_) if has_usual_houses => "Doppelganger",
            Rule::GlobalEntropy(_) if !is_classic => return None,
            Rule::GlobalMod(_) if board.digits().len() != 9 => return None,
            Rule::NoRankTies(_) => "FullRankTies~none",
            Rule::RegionSameValues(_) if plan.keeps_regions => "RegionSameValues",
            Rule::StrictKropki(_) if !self.writes_all_dots(&[Marker::Difference, Marker::Ratio]) => return None,
            Rule::StrictXV(_) if !self.writes_all_dots(&[Marker::XV]) => return None,
            Rule::Windoku(_) if has_usual_houses && board.digits().len() == side && boxes.is_some() => "Windoku",
            _ => Simple::of(rule, board).filter(|row| matches!(row.form, Form::Grid(_)))?.iss?,
        };
        Some(format!(".{name}"))
    }

    /// Whether ISS will see every mark of these families, and so free the same pairs from a strict rule.
    fn writes_all_dots(&self, markers: &[Marker]) -> bool {
        let prints = |rule: &Rule| {
            let signs = rule.logic().signs(self.cx.board);
            signs.iter().any(|sign| markers.iter().any(|marker| marker.family() == sign.family))
        };
        let mut printers =
            self.puzzle.clues().iter().zip(self.puzzle.suspects()).filter(|(clue, _)| prints(&clue.rule));
        printers.all(|(clue, is_suspect)| match &clue.rule {
            Rule::WhiteDot(WhiteDot(cells))
            | Rule::BlackDot(BlackDot(cells))
            | Rule::X(X(cells))
            | Rule::V(V(cells)) => !is_suspect && self.are_dots(cells),
            _ => false,
        })
    }
}

fn labels(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().map(chaos::label_of).collect()
}
