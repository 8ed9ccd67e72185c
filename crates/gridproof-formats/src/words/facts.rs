//! What is applied in a puzzle, under the names by which wordings ask for it.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::marks::Mark;
use gridproof_compile::rules::{Logic, Whisper, Windoku};
use gridproof_compile::{Board, Cell, Name, Puzzle, Rule};
use itertools::Itertools;

use super::sentences::{range, shape};

/// A mark between two cells: its term, the rules that draw it, and the fact that all such marks are given.
const MARKS: [(&str, [&str; 2], &str); 4] = [
    ("white", ["WhiteDot", "Difference"], "AllWhite"),
    ("black", ["BlackDot", "Ratio"], "AllBlack"),
    ("x", ["X", "X"], "AllX"),
    ("v", ["V", "V"], "AllV"),
];

/// The names of the applied rules and of what follows from them, each with its numbers.
#[derive(Default)]
pub struct Facts {
    numbers: BTreeMap<&'static str, BTreeSet<i32>>,
    /// One rule of each kind.
    pub rules: Vec<Rule>,
    board: Vec<(&'static str, String)>,
}

impl Facts {
    pub fn of(puzzle: &Puzzle, further: &[Rule]) -> Self {
        let (board, mut facts) = (puzzle.board(), Self::default());
        let (mut groups, mut whispers) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
        let mut rules = puzzle.clues().iter().map(|clue| &clue.rule).chain(further).collect_vec();
        while let Some(rule) = rules.pop() {
            if !facts.rules.iter().any(|seen| seen.own_name() == rule.own_name()) {
                facts.rules.push(rule.clone());
            }
            facts.add(rule.name(), number(rule));
            facts.add_consequences(rule);
            if matches!(rule, Rule::AllDifferent(_) | Rule::Killer(_) | Rule::Diagonal(_)) {
                groups.insert(rule.logic().cells(board).into_iter().sorted().collect_vec());
            }
            if let Rule::Whisper(Whisper { cells, gap }) = rule {
                whispers
                    .entry(*gap)
                    .or_default()
                    .extend(cells.iter().tuple_windows().map(|(&a, &b)| [a.min(b), a.max(b)]));
            }
            rules.extend(rule.logic().children());
        }
        facts.add_groups(&groups, board);
        for (name, step) in [("RisingWhispers", (1, -1)), ("FallingWhispers", (1, 1))] {
            let is_covered = |steps: &BTreeSet<_>| {
                board.pairs_at(&[step]).iter().all(|&[a, b]| steps.contains(&[a.min(b), a.max(b)]))
            };
            whispers.iter().filter(|(_, steps)| is_covered(steps)).for_each(|(&gap, _)| facts.add(name, Some(gap)));
        }
        facts.add_board(board);
        facts.add_if(
            "Diagonals",
            puzzle.clues().iter().filter(|clue| matches!(clue.rule, Rule::Diagonal(_))).count() > 1,
        );
        facts.add_if("Liars", !puzzle.liar_groups().is_empty());
        facts.add_if("NonConsecutive", facts.has("AllWhite") && !facts.has("WhiteDot|Difference"));
        facts.add_if("FreeDots", !facts.has("AllWhite AllBlack"));
        facts
    }

    fn add(&mut self, name: &'static str, number: Option<i32>) {
        self.numbers.entry(name).or_default().extend(number);
    }

    fn add_if(&mut self, name: &'static str, holds: bool) {
        if holds {
            self.add(name, None);
        }
    }

    fn add_consequences(&mut self, rule: &Rule) {
        let follows: &[(_, bool)] = match rule {
            Rule::GermanWhisper(_) => return self.add("Whisper", Some(5)),
            Rule::DutchWhisper(_) => return self.add("Whisper", Some(4)),
            Rule::ProductCage(cage) => &[("DistinctProducts", !cage.repeats), ("RepeatingProducts", cage.repeats)],
            Rule::RemainderCage(cage) => {
                &[("DistinctRemainders", !cage.repeats), ("RepeatingRemainders", cage.repeats)]
            }
            Rule::Whisper(line) => &[("GermanWhisper", line.gap == 5), ("DutchWhisper", line.gap == 4)],
            Rule::Modular(line) => &[("Modular3", line.modulus == 3), ("AlternatingParity", line.modulus == 2)],
            Rule::Difference(dot) => &[("WhiteDot", dot.by == 1)],
            Rule::Ratio(dot) => &[("BlackDot", dot.by == 2)],
            Rule::NonConsecutive(_) => &[("AllWhite", true)],
            Rule::StrictKropki(_) => &[("AllWhite", true), ("AllBlack", true)],
            Rule::StrictXV(_) => &[("AllX", true), ("AllV", true)],
            Rule::Unmarked(barred) => &[
                ("AllWhite", barred.differences.contains(&1)),
                ("AllBlack", barred.ratios.contains(&2)),
                ("AllX", barred.sums.contains(&10)),
                ("AllV", barred.sums.contains(&5)),
            ],
            Rule::NoTouch(_) => &[("AntiKing", true)],
            Rule::PillArrow(_) => &[("Arrow", true)],
            Rule::Fortress(_) => &[("Maximum", true)],
            Rule::AntiFortress(_) => &[("Minimum", true)],
            Rule::DisjointBoxes(_) => &[("DisjointGroups", true)],
            _ => &[],
        };
        follows.iter().for_each(|&(name, holds)| self.add_if(name, holds));
    }

    /// Diagonals, windows and extra regions are known by their cells, whichever rule keeps their digits apart.
    fn add_groups(&mut self, groups: &BTreeSet<Vec<Cell>>, board: &Board) {
        let size = board.rows();
        let diagonal = |col: &dyn Fn(usize) -> usize| (0..size).map(|row| Cell::new(row, col(row))).collect_vec();
        let (falling, rising) = (diagonal(&|row| row), diagonal(&|row| size - 1 - row));
        self.add_if("Falling", groups.contains(&falling));
        self.add_if("Rising", groups.contains(&rising));
        let windows = Windoku.marks(board).into_iter().filter_map(|mark| match mark {
            Mark::Shade { cells, .. } => Some(cells),
            _ => None,
        });
        let windows = windows.collect_vec();
        let is_extra = |group: &&Vec<Cell>| group.len() == board.digits().len() && ![&falling, &rising].contains(group);
        let extra = groups.iter().filter(is_extra).count();
        if self.has("Windoku") || (!windows.is_empty() && windows.iter().all(|window| groups.contains(window))) {
            self.add("Windoku", Some(windows.len() as i32));
            self.add("ExtraRegion", Some(windows.len() as i32));
        }
        if extra > 0 {
            self.add("ExtraRegion", Some(extra as i32));
        }
    }

    fn add_board(&mut self, board: &Board) {
        let layout = board.layout();
        let has_regions = !board.regions_in(Name::MAIN).is_empty() || self.has("ExtraRegion|ChaosConstruction");
        self.add_if("Rows", layout.has_lines());
        self.add_if("Regions", has_regions);
        self.add_if("Irregular", !layout.regions.is_empty() || (layout.boxes.is_none() && has_regions));
        self.add_if("Boxes", layout.boxes.is_some());
        let (low, high) = layout.digits;
        self.board = vec![
            ("{digits}", range(low, high)),
            ("{low}", low.to_string()),
            ("{high}", high.to_string()),
            ("{side}", board.digits().len().to_string()),
            ("{size}", shape(layout.rows, layout.cols)),
            ("{box}", layout.boxes.map_or("_".into(), |(rows, cols)| shape(rows, cols))),
        ];
    }

    /// `A B|C` asks for A, and for B or C.
    pub fn has(&self, needs: &str) -> bool {
        needs.split_whitespace().all(|choice| choice.split('|').any(|name| self.numbers.contains_key(name)))
    }

    /// The values of `{n}`: the numbers of the first fact that is asked for.
    pub fn numbers(&self, needs: &str) -> Vec<i32> {
        let first = needs.split([' ', '|']).next().and_then(|name| self.numbers.get(name));
        first.into_iter().flatten().copied().take(64).collect()
    }

    pub fn fill(&self, phrase: &str, number: Option<i32>) -> String {
        if !phrase.contains('{') {
            return phrase.into();
        }
        let phrase = phrase.replace("{n}", &number.map_or("{n}".into(), |number| number.to_string()));
        self.board.iter().fold(phrase, |phrase, (name, value)| phrase.replace(name, value))
    }

    /// For each kind of mark that the terms speak of, whether all such marks are given. A family ("dots") stands for those
    /// of its kinds that are drawn.
    pub fn completeness(&self, has: impl Fn(&str) -> bool) -> Vec<bool> {
        let mut given = Vec::new();
        for (family, words) in MARKS.chunks(2).zip([["dot", "kropki"], ["xv", "xv"]]) {
            let mut marks = family.iter().filter(|mark| has(mark.0)).collect_vec();
            if marks.is_empty() && words.into_iter().any(&has) {
                marks.extend(family.iter().filter(|mark| mark.1.iter().any(|name| self.has(name))));
                if marks.is_empty() {
                    marks.extend(family);
                }
            }
            given.extend(marks.into_iter().map(|mark| self.has(mark.2)));
        }
        given
    }

    /// Whether all marks are given, for each kind that is drawn.
    pub fn completeness_of_drawn(&self) -> Vec<bool> {
        self.completeness(|term| MARKS.iter().any(|mark| mark.0 == term && mark.1.iter().any(|name| self.has(name))))
    }
}

/// The number that the words state once for all clues of the kind.
fn number(rule: &Rule) -> Option<i32> {
    match rule {
        Rule::Whisper(line) => Some(line.gap),
        Rule::CloseWhisper(line) => Some(line.gap),
        Rule::RemainderCage(cage) => Some(cage.modulus),
        Rule::Lockout(line) => Some(line.gap),
        Rule::Modular(line) => Some(line.modulus),
        Rule::SumLine(line) => Some(line.sum),
        Rule::Difference(dot) => Some(dot.by),
        Rule::Ratio(dot) => Some(dot.by),
        Rule::DominoSum(pair) => Some(pair.sum),
        _ => None,
    }
}
