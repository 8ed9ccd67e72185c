//! A puzzle for a reader: the marks to draw for each clue, and the rules in words.
//!
//! Between them they state every clue. What a clue's marks leave unsaid is spelt out, and if that differs from clue to
//! clue, each gets a letter in the grid.

mod look;
mod qualifiers;
mod sentences;
mod spelling;
#[cfg(test)]
mod tests;

use gridproof_compile::marks::{Mark, Tint};
use gridproof_compile::{Board, Cell, Puzzle, Rule};
use itertools::Itertools;

/// The colours of lettered clues.
const TINTS: [Tint; 6] = [Tint::Teal, Tint::Purple, Tint::Orange, Tint::Green, Tint::Pink, Tint::Blue];

/// One paragraph of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub heading: String,
    pub text: String,
    /// The colour of the letter in the grid, or black.
    pub tint: Tint,
}

impl Entry {
    fn plain(heading: impl Into<String>, text: impl Into<String>) -> Self {
        Self { heading: heading.into(), text: text.into().replace('`', ""), tint: Tint::Black }
    }
}

pub struct Legend {
    /// The marks of each clue.
    pub marks: Vec<Vec<Mark>>,
    pub entries: Vec<Entry>,
}

/// A rule that is shown as one thing: a clue, or a part of an honest `All`.
struct Shown<'a> {
    clue: usize,
    rule: &'a Rule,
    marks: Vec<Mark>,
    cells: Vec<Cell>,
    unsaid: look::Unsaid,
    /// The rules round it that change how it is read, such as `OffByOne`.
    qualifiers: Vec<&'a Rule>,
    /// What is drawn in the place of its marks, if a qualifier has a say.
    redrawn: Option<Vec<Mark>>,
    /// What it says, if it has words of its own.
    sentence: Option<String>,
}

impl Shown<'_> {
    /// Clues that agree in this share a paragraph.
    fn topic(&self) -> (&str, Option<&str>) {
        (self.rule.own_name(), self.sentence.as_deref())
    }
}

impl Legend {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let mut legend = Self { marks: vec![Vec::new(); puzzle.clues().len()], entries: vec![sentences::board(board)] };
        let mut shown = Vec::new();
        for (position, (clue, suspect)) in puzzle.clues().iter().zip(puzzle.suspects()).enumerate() {
            collect(position, &clue.rule, suspect, board, &mut shown);
        }
        for item in &shown {
            legend.marks[item.clue].extend_from_slice(item.redrawn.as_ref().unwrap_or(&item.marks));
        }
        let qualifiers = qualifiers::entries(&shown, board);
        shown.retain(|item| !matches!(item.rule, Rule::Given(_)));

        let topics = shown.iter().map(Shown::topic).unique().collect_vec();
        let mut by_topic = shown.iter().into_group_map_by(|item| item.topic());
        let kinds = topics.iter().filter_map(|topic| by_topic.remove(topic)).collect_vec();
        let looks = kinds.iter().flat_map(|items| looks_of(items)).counts();
        let mut lettered = Vec::new();
        for items in &kinds {
            let is_mistakable = looks_of(items).any(|look| looks[&look] > 1);
            let (unclear, clear) = by_clarity(items, is_mistakable);
            let mut entry = describe_kind(items);
            entry.text += &particulars(&clear, is_mistakable, board);
            lettered.extend(unclear);
            legend.entries.push(entry);
        }
        legend.entries.extend(qualifiers);
        let inner = shown.iter().flat_map(|item| descendants(item.rule)).unique_by(|rule| rule.name());
        let inner =
            inner.filter(|rule| !topics.contains(&(rule.name(), None)) && rule.logic().sentence(board).is_none());
        legend.entries.extend(inner.map(|rule| Entry::plain(look::title(rule), rule.help().summary)));
        lettered.into_iter().enumerate().for_each(|(number, item)| legend.letter(number, item, board));
        legend.entries.extend(sentences::liars(puzzle));
        legend.entries.extend(puzzle.fog().map(sentences::fog));
        legend
    }

    /// Each entry as "Heading: text".
    pub fn paragraphs(&self) -> impl Iterator<Item = String> {
        self.entries.iter().map(|entry| format!("{}: {}", entry.heading, entry.text))
    }

    /// Puts a letter on a clue, outlines it if it has no look of its own, and spells it out.
    fn letter(&mut self, number: usize, item: &Shown<'_>, board: &Board) {
        let (letter, tint) = (letters(number), TINTS[number % TINTS.len()]);
        let marks = &mut self.marks[item.clue];
        if item.marks.is_empty() && !item.cells.is_empty() {
            marks.push(Mark::Outline { cells: item.cells.clone(), tint });
        }
        // Each alternative gets the letter too, since its marks look like a clue that holds.
        let children = item.rule.logic().children();
        let alternatives = children.iter().filter_map(|child| child.logic().cells(board).first().copied());
        let anchors = item.cells.first().copied().into_iter().chain(alternatives).chain(look::scattered(&item.marks));
        marks.extend(anchors.unique().map(|cell| Mark::Tag { cell, tint, letter: letter.clone() }));
        let text = if item.unsaid.is_brief && !item.unsaid.text.is_empty() {
            item.unsaid.text.clone()
        } else {
            spelling::spell_out(item.rule, board)
        };
        self.entries.push(Entry { heading: format!("[{letter}] {}", look::title(item.rule)), text, tint });
    }
}

fn is_composite(rule: &Rule) -> bool {
    !rule.logic().children().is_empty()
}

fn looks_of(items: &[&Shown<'_>]) -> impl Iterator<Item = String> {
    items.iter().filter(|item| !is_composite(item.rule)).filter_map(|item| look::describe(&item.marks)).unique()
}

/// The clues of one kind for which the marks and the kind's paragraph leave something open, and the others.
fn by_clarity<'a>(items: &[&'a Shown<'a>], is_mistakable: bool) -> (Vec<&'a Shown<'a>>, Vec<&'a Shown<'a>>) {
    let is_uniform = items.iter().map(|item| &item.unsaid.text).all_equal();
    items.iter().partition(|item| {
        let may_be_mixed_up = (items.len() > 1 || is_mistakable) && !look::scattered(&item.marks).is_empty();
        is_composite(item.rule)
            || !(is_uniform || item.unsaid.text.is_empty())
            || (!item.cells.is_empty() && (!item.unsaid.is_brief || may_be_mixed_up))
    })
}

fn describe_kind(items: &[&Shown<'_>]) -> Entry {
    let (title, looks) = (look::title(items[0].rule), looks_of(items).take(3).join("; "));
    Entry::plain(
        if looks.is_empty() || looks.eq_ignore_ascii_case(&title) { title } else { format!("{title} ({looks})") },
        items[0].sentence.as_deref().unwrap_or(items[0].rule.help().summary),
    )
}

/// The parameters that the clues of a kind share, and their places if another kind looks the same.
fn particulars(items: &[&Shown<'_>], is_mistakable: bool, board: &Board) -> String {
    let mut text = String::new();
    let Some(first) = items.first() else { return text };
    if !first.unsaid.text.is_empty() {
        text += &format!(" Here, {}.", first.unsaid.text);
    }
    if is_mistakable && !first.cells.is_empty() {
        let mut places = items.iter().filter_map(|item| look::place(item.rule, &item.marks, board)).unique();
        text += &format!(" It applies at {}.", places.join(", "));
    }
    text
}

fn collect<'a>(clue: usize, rule: &'a Rule, suspect: bool, board: &Board, shown: &mut Vec<Shown<'a>>) {
    if let (Rule::All(all), false) = (rule, suspect) {
        return all.0.iter().for_each(|part| collect(clue, part, false, board, shown));
    }
    let mut marks = rule.logic().marks(board);
    let first = shown.len();
    rule.logic().qualified().into_iter().for_each(|part| collect(clue, part, suspect, board, shown));
    if shown.len() > first {
        // The first part takes the marks of the whole.
        return shown[first..].iter_mut().for_each(|part| {
            part.qualifiers.push(rule);
            part.redrawn = Some(std::mem::take(&mut marks));
        });
    }
    for mark in marks.iter_mut().filter(|_| matches!(rule, Rule::Any(_) | Rule::Count(_))) {
        // An alternative must not look like a given.
        if let Mark::Digit { cell, digit } = *mark {
            *mark = Mark::Pencil { cell, text: format!("{digit}?") };
        }
    }
    let is_spelt_otherwise = matches!(rule, Rule::Given(_)) || is_composite(rule);
    let sentence = rule.logic().sentence(board);
    let unsaid = match sentence {
        Some(_) => look::Unsaid { text: String::new(), is_brief: true },
        None if is_spelt_otherwise => look::Unsaid::default(),
        None => look::unsaid(rule, &marks),
    };
    shown.push(Shown {
        clue,
        rule,
        marks,
        cells: rule.logic().cells(board),
        unsaid,
        sentence,
        qualifiers: Vec::new(),
        redrawn: None,
    });
}

fn descendants(rule: &Rule) -> Vec<&Rule> {
    let children = rule.logic().children().into_iter();
    children.flat_map(|child| std::iter::once(child).chain(descendants(child))).collect()
}

/// `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn letters(number: usize) -> String {
    let front = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{front}{}", char::from(b'a' + (number % 26) as u8))
}
