//! The rules that ISS knows by name wherever they stand.

use base64::Engine;
use gridproof_compile::rules::shared::{domino, line};
use gridproof_compile::rules::*;
use gridproof_compile::{Cell, Cells, Direction, Edge, Name, Rule, Side};
use itertools::Itertools;

use super::{Place, Writer};
use crate::iss::nfa;
use crate::simple::{Form, Simple};

/// The highest total of a sum line in ISS.
const MAX_LINE_SUM: i32 = 30;

fn joined(digits: &[i32]) -> String {
    digits.iter().join("_")
}

impl Writer<'_> {
    /// One token, if ISS has one with exactly the rule's meaning on this board and no known fault there.
    pub fn named(&mut self, rule: &Rule, place: Place) -> Option<String> {
        self.listing(rule, place).or_else(|| self.shaped(rule)).or_else(|| self.outside(rule, place))
    }

    /// Whether ISS finds the same pairs among the cells.
    pub fn are_dots(&self, cells: &[Cell]) -> bool {
        domino::pairs(cells).iter().all(|[a, b]| a.is_adjacent(*b))
            && cells.iter().all_unique()
            && self.keep_shape(cells)
    }

    fn keep_shape(&self, cells: &[Cell]) -> bool {
        cells.iter().all(|cell| self.plan.shaped_prefix(cell.area()).is_some())
    }

    /// A token that is the rule's cells after a head.
    fn listing(&self, rule: &Rule, place: Place) -> Option<String> {
        let (board, name) = (self.cx.board, rule.name());
        let (digits, is_sudoku) = (board.digits(), board.layout().rows_and_columns);
        let (mut cells, from_one) = (rule.logic().cells(board), digits.lowest() == 1);
        let fit = |listed: &[i32]| !listed.is_empty() && listed.iter().all(|&digit| digits.contains(digit));
        let (is_set, in_grid) = (cells.iter().all_unique(), cells.iter().all(|cell| cell.area() == Name::MAIN));
        let head: String = match rule {
            Rule::Given(given) => return Some(self.plan.given(given.cell, [given.digit])),
            Rule::ColumnIndexer(_) if is_sudoku && in_grid => "Indexing~C".into(),
            Rule::RowIndexer(_) if is_sudoku && in_grid => "Indexing~R".into(),
            _ if cells.len() < 2 => return None,
            Rule::CountDistinct(_) if is_set => name.into(),
            // A strict rule in ISS refuses dots inside Or.
            Rule::WhiteDot(_) | Rule::BlackDot(_) | Rule::X(_) | Rule::V(_) | Rule::GreaterThan(_) => {
                (place != Place::InOr && self.are_dots(&cells)).then(|| name.into())?
            }
            Rule::AlternatingParity(_) => "Modular~2".into(),
            Rule::ContainAtLeast(ContainAtLeast { digits, .. }) | Rule::ContainExact(ContainExact { digits, .. }) => {
                (is_set && fit(digits) && digits.len() <= cells.len()).then(|| format!("{name}~{}", joined(digits)))?
            }
            Rule::Entropic(_) if board.layout().digits != (1, 9) => return None,
            Rule::GermanWhisper(_) => "Whisper~5".into(),
            Rule::Killer(Killer { sum, .. }) if sum.is_none_or(|sum| sum > 0) => format!("Cage~{}", sum.unwrap_or(0)),
            Rule::Lockout(Lockout { gap: gap @ 1.., .. }) => format!("Lockout~{gap}"),
            Rule::LookAndSay(LookAndSay { says, .. }) => {
                let counted = says.bytes().skip(1).step_by(2).map(|byte| i32::from(byte - b'0')).collect_vec();
                (is_set && fit(&counted) && counted.iter().all_unique()).then(|| format!("LookAndSay~{says}"))?
            }
            // ISS loses solutions of some lunchboxes whose digits start at 0.
            Rule::Lunchbox(Lunchbox { sum: sum @ 0.., crusts: None, .. }) if from_one => format!("Lunchbox~{sum}"),
            Rule::Modular(Modular { modulus, .. }) => format!("Modular~{modulus}"),
            // ISS matches too much where an optional group ends in a repeat.
            Rule::Regex(Regex { pattern, .. }) if !pattern.is_empty() && !pattern.contains(')') => {
                format!("Regex~{}", nfa::BASE64.encode(pattern))
            }
            Rule::RegionSumLine(_) => {
                let is_open = line::open(&cells).len() == cells.len();
                (is_open && self.plan.keeps_regions && !self.plan.has_chaos).then(|| name.into())?
            }
            Rule::RellikCage(RellikCage { sum: sum @ 1.., .. }) if place != Place::InOr => format!("RellikCage~{sum}"),
            Rule::Renban(_) => {
                cells.truncate(line::open(&cells).len());
                cells.iter().all_unique().then(|| name.into())?
            }
            Rule::SameValues(SameValues(lists)) if is_set && lists.len() > 1 => format!("SameValues~{}", lists.len()),
            Rule::SumLine(SumLine { sum: sum @ 1..=MAX_LINE_SUM, closed, .. }) => {
                return Some(self.plan.token(format!("SumLine~{sum}"), &cells) + if *closed { "~LOOP" } else { "" });
            }
            Rule::Whisper(Whisper { gap, .. }) => format!("Whisper~{gap}"),
            _ => match Simple::of(rule, board)? {
                Simple { form: Form::Line(..), iss, .. } => (*iss)?.into(),
                Simple { form: Form::Set(_), iss, .. } if is_set => (*iss)?.into(),
                _ => return None,
            },
        };
        Some(self.plan.token(head, &cells))
    }

    /// A token whose cells stand in segments, or must lie in a certain way.
    fn shaped(&mut self, rule: &Rule) -> Option<String> {
        let (plan, digits) = (&self.plan, self.cx.board.digits());
        let segments = |lists: &[Cells]| lists.iter().map(|cells| plan.list(cells)).join("~-");
        let is_filled = |lists: &[Cells]| !lists.is_empty() && lists.iter().all(|cells| !cells.is_empty());
        match rule {
            Rule::Automaton(Automaton { segments: lists, machine }) if is_filled(lists) => {
                Some(format!(".NFA~{}~_{}", nfa::encode(machine, digits, lists.len() > 1)?, segments(lists)))
            }
            Rule::EqualSum(EqualSum(lists)) if lists.len() > 1 && is_filled(lists) => {
                Some(format!(".EqualSum{}", segments(lists)))
            }
            Rule::Pairs(Pairs { cells, allowed, all_pairs }) if cells.len() > 1 && cells.iter().all_unique() => {
                let is_symmetric = allowed.iter().all(|&(a, b)| allowed.contains(&(b, a)));
                let name = if *all_pairs { is_symmetric.then_some("PairX")? } else { "Pair" };
                Some(self.pair_token(name, cells, |a, b| allowed.contains(&(a, b))))
            }
            Rule::PillArrow(PillArrow { pill, line }) if (2..=3).contains(&pill.len()) && self.keep_shape(pill) => {
                let is_onward = |step: &[Cell]| step[0] < step[1] && step[0].col() <= step[1].col();
                let is_joined = pill.windows(2).all(|step| step[0].touches(step[1]) && is_onward(step));
                is_joined.then(|| plan.token(format!("PillArrow~{}", pill.len()), pill) + &plan.list(line))
            }
            Rule::Quadruple(Quadruple { cells, digits })
                if (1..=4).contains(&digits.len()) && self.keep_shape(cells) =>
            {
                let corner = *cells.iter().min()?;
                let square = [(0, 1), (1, 0), (1, 1)].map(|(down, right)| corner.moved(down, right));
                let head = format!(".Quad~{}", plan.id(corner));
                let is_square = square.iter().all(|cell| cell.is_some_and(|cell| cells.contains(&cell)));
                (is_square && self.taken.insert(head.clone())).then(|| format!("{head}~{}", digits.iter().join("~")))
            }
            _ => None,
        }
    }

    fn outside(&mut self, rule: &Rule, place: Place) -> Option<String> {
        let (board, name) = (self.cx.board, rule.name());
        let digits = board.digits();
        let (from, clue) = match *rule {
            _ if !board.layout().rows_and_columns => return None,
            Rule::LittleKiller(ref clue) => return self.little_killer(clue),
            Rule::FullRank(FullRank { from, rank, may_tie }) if (1..=4 * digits.len() as i32).contains(&rank) => {
                return self.full_rank(from, rank, may_tie, place);
            }
            Rule::HiddenSkyscraper(HiddenSkyscraper { from, digit })
            | Rule::NumberedRoom(NumberedRoom { from, digit }) => digits.contains(digit).then_some((from, digit))?,
            Rule::Sandwich(Sandwich { from, sum: sum @ 0.., crusts: None }) if digits.lowest() == 1 => {
                let line = line_name(from)?;
                return self.taken.insert(format!("Sandwich {line}")).then(|| format!(".Sandwich~{sum}~{line}"));
            }
            Rule::Skyscraper(Skyscraper { from, sees: sees @ 1.. }) if sees as usize <= board.line_from(from).len() => {
                (from, sees)
            }
            Rule::XSum(XSum { from, sum: sum @ 1.. }) => (from, sum),
            _ => return None,
        };
        self.one_sided(name, from, clue)
    }

    fn one_sided(&mut self, name: &str, from: Edge, clue: i32) -> Option<String> {
        let line = line_name(from)?;
        let sides = if matches!(from.side, Side::Top | Side::Left) { format!("{clue}~") } else { format!("~{clue}") };
        self.taken.insert(format!("{name} {from}")).then(|| format!(".{name}~{line}~{sides}"))
    }

    /// ISS has one setting for the ties of all clues, which follows the first top-level one.
    fn full_rank(&mut self, from: Edge, rank: i32, may_tie: bool, place: Place) -> Option<String> {
        if self.honest.iter().any(|rule| matches!(rule, Rule::NoRankTies(_))) {
            return self.one_sided("FullRank", from, rank);
        }
        let first = self.honest.iter().find_map(|rule| if let Rule::FullRank(clue) = rule { Some(clue) } else { None });
        let allows_ties = first.is_some_and(|clue| clue.may_tie);
        if may_tie != allows_ties || (may_tie && place != Place::Top) {
            return None;
        }
        let token = self.one_sided("FullRank", from, rank)?;
        Some(if may_tie && self.taken.insert("ties".into()) { format!(".FullRankTies~any{token}") } else { token })
    }

    /// ISS names each diagonal by one of its ends.
    fn little_killer(&mut self, clue: &LittleKiller) -> Option<String> {
        let board = self.cx.board;
        let cells = board.ray(clue.from, clue.toward);
        let (bottom, right) = (board.rows() - 1, board.cols() - 1);
        let (upper, lower) = cells.iter().copied().minmax().into_option().filter(|_| cells.len() > 1)?;
        let start = match clue.toward {
            _ if upper.area() != Name::MAIN => None,
            Direction::DownRight | Direction::UpLeft if upper.col() == 0 => Some(upper),
            Direction::DownRight | Direction::UpLeft => (lower.row() < bottom).then_some(lower),
            _ if upper.row() == 0 => Some(upper),
            _ => (lower.row() == bottom && (1..right).contains(&lower.col())).then_some(lower),
        };
        let start = self.plan.id(start?);
        self.taken.insert(format!("LittleKiller {start}")).then(|| format!(".LittleKiller~{}~{start}", clue.sum))
    }
}

fn line_name(from: Edge) -> Option<String> {
    (from.area == Name::MAIN).then(|| format!("{}{}", if from.side.faces_rows() { 'R' } else { 'C' }, from.index + 1))
}
