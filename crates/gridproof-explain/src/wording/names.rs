//! The words for cells, houses, clues and candidates.

use std::fmt::Display;

use gridproof_compile::marks::Mark;
use gridproof_compile::{Cell, Clue, Look, Name};
use gridproof_encode::ValueSet;
use itertools::Itertools;

use crate::theory::{Candidate, Group, Part, Shape, Subject, Theory};

/// "a", "a and b", "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((end, start @ [_, ..])) => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// Joins whole clauses, which may have commas of their own.
pub fn clauses(clauses: Vec<String>) -> String {
    let is_plain = !clauses.iter().any(|clause| clause.contains(',') || clause.contains(" and "));
    if is_plain { list(clauses, "and") } else { clauses.join("; ") }
}

/// "1, 2 or 5", or "3 to 7".
pub fn either(digits: ValueSet) -> String {
    let is_run = digits.len() > 3 && digits == ValueSet::range(digits.lowest(), digits.highest());
    if is_run { format!("{} to {}", digits.lowest(), digits.highest()) } else { list(digits.iter(), "or") }
}

/// "a 7", "an 8".
pub fn a(digit: i32) -> String {
    format!("{} {digit}", if matches!(digit, 8 | 11 | 18) { "an" } else { "a" })
}

/// "{1,2,5}", or "{3-7}".
pub fn set(digits: ValueSet) -> String {
    let is_run = digits.len() > 4 && digits == ValueSet::range(digits.lowest(), digits.highest());
    if is_run {
        format!("{{{}-{}}}", digits.lowest(), digits.highest())
    } else {
        format!("{{{}}}", digits.iter().join(","))
    }
}

/// With a capital and a full stop. A cell's name keeps its spelling.
pub fn sentence(text: &str) -> String {
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(|letter| letter.is_ascii_lowercase()));
    let (first, rest) = text.split_at(usize::from(is_word && !text.is_empty()));
    format!("{}{rest}.", first.to_uppercase())
}

/// What a path does at a cell that has one of these values, whose bit 1 is a step right and bit 2 a step down.
fn ways(values: ValueSet) -> String {
    let way =
        |value: i32| ["neither right nor down", "only right", "only down", "both right and down"][value as usize & 3];
    match values.iter().collect_vec()[..] {
        [1, 3] => "goes right".into(),
        [2, 3] => "goes down".into(),
        [0, 2] => "does not go right".into(),
        [0, 1] => "does not go down".into(),
        [0, 1, 2] => "does not go both right and down".into(),
        [1, 2, 3] => "goes right or down".into(),
        _ => format!("goes {}", list(values.iter().map(way), "or")),
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::At(cell) => write!(f, "the choice at {cell}"),
            Self::Number(number) => write!(f, "part {number}"),
        }
    }
}

impl Shape {
    /// The word for a house of the board.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Self::Box => Some("box"),
            Self::Region => Some("region"),
            Self::Row => Some("row"),
            Self::Column => Some("column"),
            Self::Clue(_) => None,
        }
    }
}

impl Theory<'_> {
    /// What a variable is called.
    pub fn name(&self, var: usize) -> String {
        let board = self.puzzle.board();
        match &self.subjects[var] {
            Subject::Cell(cell) => match board.under(*cell) {
                Some(under) if self.state_name(*cell).is_some() => under.to_string(),
                Some(under) => format!("the {} at {under}", cell.area()),
                None => cell.to_string(),
            },
            Subject::Slot(slot) => {
                let cols = board.layout().slots.map_or(1, |(_, cols)| cols);
                format!("slot {}.{}", slot / cols + 1, slot % cols + 1)
            }
            Subject::Alternative { part: Some(part @ Part::At(_)), .. } => part.to_string(),
            Subject::Alternative { clue, part: Some(part), .. } => format!("{part} of {}", self.clue_name(*clue)),
            Subject::Lies(clue) | Subject::Alternative { clue, .. } => self.clue_name(*clue),
            Subject::Helper => "something".into(),
        }
    }

    pub fn names(&self, vars: impl IntoIterator<Item = usize>, last: &str) -> String {
        list(vars.into_iter().map(|var| self.name(var)), last)
    }

    /// What a cell is while this cell of a layer over it is set, if the layer is just a yes or no.
    fn state_name(&self, cell: Cell) -> Option<String> {
        let layer = self.puzzle.board().layer(cell.area()).filter(|layer| layer.values == (0, 1))?;
        Some(if matches!(layer.look, Look::Shade(_)) { "shaded".into() } else { format!("among the {}", layer.name) })
    }

    fn is_path(&self, cell: Cell) -> bool {
        self.puzzle.board().layer(cell.area()).is_some_and(|layer| matches!(layer.look, Look::Path(_)))
    }

    pub fn kind_name(&self, clue: usize) -> String {
        match self.puzzle.clues()[clue].kind() {
            "any" => "either-or clue".into(),
            kind @ ("all" | "not" | "count" | "holds") => format!("\"{kind}\" clue"),
            kind => kind.replace('_', " "),
        }
    }

    /// "the 12 cage at r1c1", "the thermo at r2c3", "the anti knight rule".
    pub fn clue_name(&self, clue: usize) -> String {
        let (board, clues, kind) = (self.puzzle.board(), self.puzzle.clues(), self.kind_name(clue));
        let cells = clues[clue].cells(board);
        let Some(first) = cells.first() else { return format!("the {kind} rule") };
        let is_twin = |other: &&Clue| other.kind() == clues[clue].kind() && other.cells(board).first() == Some(first);
        let place = match cells[..] {
            [first, second] => format!("{first}-{second}"),
            [first, .., last] if clues.iter().filter(is_twin).nth(1).is_some() => format!("{first}..{last}"),
            _ => first.to_string(),
        };
        let is_number = |label: &str| label.parse::<i64>().is_ok();
        match &clues[clue].rule.logic().marks(board)[..] {
            [Mark::Digit { digit, .. }] => format!("the {kind} {digit} at {place}"),
            [Mark::Cage { label, .. }] if is_number(label) && kind == "killer" => {
                format!("the {label} cage at {place}")
            }
            [Mark::Cage { label, .. } | Mark::Outside { label, .. }] if is_number(label) => {
                format!("the {kind} {label} at {place}")
            }
            _ => format!("the {kind} at {place}"),
        }
    }

    /// The label of a group's grid, if there are several.
    fn grid_of(&self, group: &Group) -> Option<Name> {
        self.cell(*group.vars.first()?).map(Cell::area).filter(|&grid| grid != Name::MAIN)
    }

    /// "row 3", "box 1", "the diagonal at r1c1".
    pub fn group_name(&self, group: usize) -> String {
        let group = &self.groups[group];
        if let Some((word, [first, last])) = group.shape.word().zip(self.ends_among_grids(group)) {
            return format!("the {word} from {first} to {last}");
        }
        match group.shape {
            Shape::Clue(clue) if self.groups.iter().filter(|other| other.shape == group.shape).count() == 1 => {
                self.clue_name(clue)
            }
            Shape::Clue(clue) => {
                let ends = [group.vars.first(), group.vars.last()].into_iter().flatten();
                format!("the {} house from {}", self.kind_name(clue), self.names(ends.copied(), "to"))
            }
            shape => {
                let grid = self.grid_of(group).map_or_else(String::new, |grid| format!(" of grid {grid}"));
                format!("{} {}{grid}", shape.word().unwrap_or_default(), group.number + 1)
            }
        }
    }

    /// "rows 1, 2 and 3", or each by its name.
    pub fn group_names(&self, groups: &[usize]) -> String {
        let groups = || groups.iter().map(|&group| (group, &self.groups[group]));
        match groups().map(|(_, group)| (group.shape.word(), self.grid_of(group))).all_equal_value() {
            Ok((Some(word), None)) if groups().len() > 1 && self.puzzle.board().layout().overlap.is_none() => {
                let numbers = list(groups().map(|(_, group)| group.number + 1), "and");
                format!("{word}{} {numbers}", if word == "box" { "es" } else { "s" })
            }
            _ => list(groups().map(|(group, _)| self.group_name(group)), "and"),
        }
    }

    /// The first and last cell of a row, column or box of overlapping grids, where a number would not tell which it is.
    fn ends_among_grids(&self, group: &Group) -> Option<[String; 2]> {
        let is_rectangle = matches!(group.shape, Shape::Row | Shape::Column | Shape::Box);
        let ends = [group.vars.first()?, group.vars.last()?];
        (is_rectangle && self.puzzle.board().layout().overlap.is_some()).then(|| ends.map(|&var| self.name(var)))
    }

    /// `r1`, `c1`, `b1` or `region1`, with the label of its grid in front; for a clue's house, the clue's id. On
    /// overlapping grids it is a rectangle of cells, such as `r7c7..r7c15`.
    pub fn group_id(&self, group: usize) -> String {
        let group = &self.groups[group];
        if let Some(ends) = self.ends_among_grids(group) {
            return ends.join("..");
        }
        let letter = match group.shape {
            Shape::Box => "b",
            Shape::Region => "region",
            Shape::Row => "r",
            Shape::Column => "c",
            Shape::Clue(clue) => return self.puzzle.clues()[clue].id.clone(),
        };
        let grid = self.grid_of(group).map_or_else(String::new, |grid| format!("{grid}:"));
        format!("{grid}{letter}{}", group.number + 1)
    }

    /// "r1c1 is 4", "the 12 cage at r1c1 lies".
    pub fn is(&self, candidate: Candidate) -> String {
        self.says(&[candidate.var], ValueSet::single(candidate.value), true)
    }

    /// That each of some variables of one kind has one of the values, or has none of them.
    pub fn says(&self, vars: &[usize], values: ValueSet, has: bool) -> String {
        let subject = self.names(vars.iter().copied(), "and");
        let (is, s) = if vars.len() > 1 { ("are", "") } else { ("is", "s") };
        let (is_set, not) = (values.contains(1) == has, if has { "" } else { " not" });
        match &self.subjects[vars[0]] {
            Subject::Lies(_) if is_set => format!("{subject} lie{s}"),
            Subject::Lies(_) => format!("{subject} {is} true"),
            Subject::Alternative { .. } => {
                let name = |&var: &usize| match &self.subjects[var] {
                    Subject::Alternative { name, .. } => format!("\"{name}\""),
                    _ => String::new(),
                };
                let (names, verb) = (list(vars.iter().map(name), "and"), if is_set { "hold" } else { "fail" });
                format!("option{} {names} of {} {verb}{s}", if s.is_empty() { "s" } else { "" }, self.name(vars[0]))
            }
            Subject::Slot(_) => {
                let grids = self.puzzle.board().grids().collect_vec();
                format!("{subject} {is}{not} grid {}", list(values.iter().map(|grid| grids[grid as usize]), "or"))
            }
            Subject::Cell(cell) if self.is_path(*cell) => {
                let ways = ways(if has { values } else { self.declared()[vars[0]] - values });
                let places = vars.iter().filter_map(|&var| self.puzzle.board().under(self.cell(var)?));
                format!("from {} the {} {ways}", list(places, "and"), cell.area())
            }
            _ => match self.cell(vars[0]).and_then(|cell| self.state_name(cell)) {
                Some(state) => format!("{subject} {is}{} {state}", if is_set { "" } else { " not" }),
                None if has => format!("{subject} {is} {}", either(values)),
                None => format!("{subject} {is} not {}", list(values.iter(), "or")),
            },
        }
    }

    /// Says of each variable that it has one of its values, or none of them. Those that are alike share a phrase.
    pub fn phrases(&self, facts: impl IntoIterator<Item = (usize, ValueSet, bool)>) -> Vec<String> {
        let kind = |var: usize| match &self.subjects[var] {
            Subject::Cell(cell) => format!("cell {}", cell.area()),
            Subject::Alternative { clue, part, .. } => format!("alternative {clue} {part:?}"),
            Subject::Lies(_) => "lies".into(),
            Subject::Slot(_) | Subject::Helper => String::new(),
        };
        let mut alike: Vec<(_, Vec<usize>)> = Vec::new();
        for (var, values, has) in facts {
            let key = (kind(var), values, has);
            match alike.iter_mut().find(|(other, _)| *other == key) {
                Some((_, vars)) => vars.push(var),
                None => alike.push((key, vec![var])),
            }
        }
        alike.iter().map(|((_, values, has), vars)| self.says(vars, *values, *has)).collect()
    }

    /// Whether the variable is a cell that holds a number, and so can be spoken of by its pencil marks.
    pub fn has_marks(&self, var: usize) -> bool {
        self.cell(var).is_some_and(|cell| self.puzzle.board().under(cell).is_none())
    }

    /// "r1c1=4 and r1c2 {1,2}".
    pub fn marks(&self, vars: &[usize], domains: &[ValueSet]) -> String {
        let marks = |&var: &usize| match domains[var].only() {
            Some(digit) => format!("{}={digit}", self.name(var)),
            None => format!("{} {}", self.name(var), set(domains[var])),
        };
        list(vars.iter().map(marks), "and")
    }

    /// "r1c1 and r1c2 are not 4", and so on.
    pub fn denials(&self, removes: &[Candidate]) -> Vec<String> {
        let by_var = removes.iter().sorted().chunk_by(|removed| removed.var);
        let facts =
            by_var.into_iter().map(|(var, removed)| (var, removed.map(|removed| removed.value).collect(), false));
        self.phrases(facts.collect_vec())
    }
}
