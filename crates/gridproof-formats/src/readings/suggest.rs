//! Guesses at readings, from the conventions, the rules in words and the answer key.

use gridproof_compile::item::{Item, Thing};
use gridproof_compile::{Puzzle, Rule};
use itertools::Itertools;

use super::conventions::{self, NEGATIVE, WHOLE_GRID, colours_called};
use super::key::Answer;
use super::meaning::{Meaning, has_branches};
use super::review;
use crate::words::{Clause, Doubts};

/// Each guess costs a pass over the words, so only so many groups get any.
const MAX_GROUPS: usize = 24;
const MAX_DRAWINGS: usize = 2000;
/// Each has a name of its own among the conventions.
const SPELT_OTHERWISE: [&str; 3] = ["Whisper(gap: 4)", "Whisper(gap: 5)", "Modular(modulus: 2)"];

/// A likely reading of an item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The id of the item.
    pub id: String,
    /// The rule, as a reading spells it.
    pub means: String,
    /// Whether the rules in words name the rule.
    pub is_named: bool,
    /// Whether the rule usually has this look.
    pub is_usual: bool,
    /// Whether the answer key obeys it, if there is a whole one.
    pub is_obeyed: Option<bool>,
}

impl Suggestion {
    /// The evidence, as a sentence.
    pub fn why(&self) -> String {
        let reason = match (self.is_named, self.is_usual) {
            (true, _) => "The words name it",
            (false, true) => "That is its usual look",
            (false, false) => return "Of the usual rules, the key obeys only this.".into(),
        };
        let key =
            self.is_obeyed.map(|is_obeyed| if is_obeyed { " and the key obeys it" } else { ", but the key breaks it" });
        format!("{reason}{}.", key.unwrap_or_default())
    }
}

struct Guess<'a> {
    suggestion: Suggestion,
    meaning: Meaning,
    rules: Vec<Rule>,
    /// The skipped clauses that describe the rule, and no other that the drawings might stand for.
    clauses: Vec<&'a Clause>,
    /// The sentences of those that name the look too, by position among the items.
    stated_by: Vec<usize>,
}

impl Guess<'_> {
    fn name(&self) -> &str {
        self.suggestion.means.split('(').next().unwrap_or_default()
    }
}

struct Guesser<'a> {
    puzzle: &'a Puzzle,
    doubts: Doubts<'a>,
    answer: Option<Answer>,
    /// The unread drawings, with their positions among the items.
    groups: Vec<(usize, &'a Item)>,
}

impl<'a> Guesser<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let is_open = |item: &Item| item.reading.is_none() && !conventions::of(&item.thing).0.is_empty();
        let groups = puzzle.items().iter().enumerate().filter(|(_, item)| is_open(item)).collect();
        Self { puzzle, doubts: Doubts::new(puzzle), answer: Answer::of(puzzle), groups }
    }

    fn each_group(&self) -> impl Iterator<Item = (usize, &'a Item)> {
        self.groups.iter().copied().filter(|(_, item)| item.thing.each().len() <= MAX_DRAWINGS).take(MAX_GROUPS)
    }

    fn guess(&self, item: &Item, means: String, is_usual: bool) -> Option<Guess<'_>> {
        let meaning = Meaning::parse(&means).ok()?;
        let rules = meaning.rules(&item.thing, None, self.puzzle.board()).ok().filter(|rules| are_built_in(rules))?;
        let is_obeyed = self
            .answer
            .as_ref()
            .map(|answer| answer.breach(&rules, self.puzzle.board(), self.puzzle.clues()).is_none());
        let suggestion = Suggestion { id: item.id.clone(), means, is_named: false, is_usual, is_obeyed };
        Some(Guess { suggestion, meaning, clauses: self.doubts.described_by(&rules), rules, stated_by: Vec::new() })
    }

    fn guesses(&self, item: &Item) -> Vec<Guess<'_>> {
        let is_usual = |colours: &str| colours == "*" || colours.split_whitespace().contains(&colour_of(item));
        let numbers = self.doubts.numbers();
        let meanings = conventions::of(&item.thing).0.iter().flat_map(|&(means, colours)| {
            let filled = numbers.iter().map(move |number| means.replace("{n}", &number.to_string()));
            filled
                .chain([means.into()])
                .filter(|means| !SPELT_OTHERWISE.contains(&means.as_str()))
                .map(move |means| (means, colours))
        });
        let meanings = meanings.filter(|(means, _)| !means.contains("{n}")).unique_by(|(means, _)| means.clone());
        let mut guesses =
            meanings.filter_map(|(means, colours)| self.guess(item, means, is_usual(colours))).collect_vec();
        // "Digits may repeat on a line" is true of many rules, and so names none.
        let claims = guesses
            .iter()
            .flat_map(|guess| guess.clauses.iter().map(|&clause| (&clause.words, guess.name().to_owned())));
        let vague = claims.unique().map(|(words, _)| words).duplicates().collect_vec();
        let counts =
            guesses.iter().map(|guess| (guess.name().to_owned(), guess.clauses.len())).into_grouping_map().max();
        // Of two forms of one rule, the words mean the one that accounts for more of them.
        guesses.retain(|guess| guess.clauses.len() == counts[guess.name()]);
        let mut guesses = guesses.into_iter().unique_by(|guess| guess.name().to_owned()).collect_vec();
        // A part of a sentence names no rule if the whole describes another.
        let wholes =
            guesses.iter().flat_map(|guess| &guess.clauses).filter(|clause| clause.is_whole).map(|clause| clause.item);
        let wholes = wholes.collect_vec();
        for guess in &mut guesses {
            let own = guess.clauses.iter().filter(|clause| clause.is_whole).map(|clause| clause.item).collect_vec();
            guess.clauses.retain(|clause| own.contains(&clause.item) || !wholes.contains(&clause.item));
            guess.clauses.retain(|clause| !vague.contains(&&clause.words));
            guess.stated_by =
                guess.clauses.iter().filter(|clause| self.is_meant(item, clause)).map(|clause| clause.item).collect();
            guess.suggestion.is_named =
                !guess.stated_by.is_empty() || guess.clauses.iter().any(|clause| colours(clause).next().is_none());
        }
        guesses
    }

    /// The skipped sentences that speak of these drawings, by position among the items.
    fn sentences_about(&self, item: &Item) -> Vec<usize> {
        self.doubts.clauses().iter().filter(|clause| self.is_meant(item, clause)).map(|clause| clause.item).collect()
    }

    /// Whether the clause names the look of these drawings, and of no others.
    fn is_meant(&self, item: &Item, clause: &Clause) -> bool {
        let nouns = conventions::of(&item.thing).1;
        let alike = self.groups.iter().map(|&(_, other)| other);
        let mut alike = alike
            .filter(|other| conventions::of(&other.thing).1.iter().any(|noun| nouns.contains(noun) && clause.has(noun)))
            .collect_vec();
        // "X" and "V" are told apart by what they say, and dots and circles by where they stand.
        alike.retain(|other| conventions::of(&other.thing).0 == conventions::of(&item.thing).0);
        for called in colours(clause) {
            let found = called.iter().find(|colour| alike.iter().any(|other| colour_of(other) == **colour));
            alike.retain(|other| Some(&colour_of(other)) == found);
        }
        matches!(alike[..], [only] if only.id == item.id)
    }
}

fn colours(clause: &Clause) -> impl Iterator<Item = &'static [&'static str]> {
    clause.words.iter().map(|word| colours_called(word)).filter(|colours| !colours.is_empty())
}

/// A convention speaks of a built-in rule, and so says nothing for a definition that hides it.
fn are_built_in(rules: &[Rule]) -> bool {
    !rules.iter().any(|rule| matches!(rule, Rule::Defined(_)))
}

fn colour_of(item: &Item) -> &str {
    if let Thing::Drawings { colour, .. } = &item.thing { colour } else { "" }
}

/// The likeliest reading of each skipped item that has one.
pub fn suggest(puzzle: &Puzzle) -> Vec<Suggestion> {
    if puzzle.items().iter().all(|item| item.reading.is_some()) {
        return Vec::new();
    }
    let guesser = Guesser::new(puzzle);
    let likeliest = |(_, item)| {
        // Where the words say something else of the drawings, their look is no evidence.
        best(guesser.guesses(item)).filter(|likely| likely.is_named || guesser.sentences_about(item).is_empty())
    };
    let mut suggestions = guesser.each_group().filter_map(likeliest).collect_vec();
    let (rows, cols) = (puzzle.board().rows(), puzzle.board().cols());
    let diagonals = format!("[Diagonal(\"r1c1-r{rows}c{cols}\"), Diagonal(\"r{rows}c1-r1c{cols}\")]");
    for means in
        WHOLE_GRID.iter().chain(NEGATIVE).copied().chain([diagonals.as_str()]).filter(|_| !guesser.doubts.is_empty())
    {
        let Some(rules) = crate::read_rules(means, puzzle.board()).ok().filter(|rules| are_built_in(rules)) else {
            continue;
        };
        for clause in guesser
            .doubts
            .described_by(&rules)
            .into_iter()
            .filter(|clause| clause.is_whole && clause.is_negative() == NEGATIVE.contains(&means))
        {
            let is_obeyed =
                guesser.answer.as_ref().map(|answer| answer.breach(&rules, puzzle.board(), puzzle.clues()).is_none());
            let id = puzzle.items()[clause.item].id.clone();
            suggestions.push(Suggestion { id, means: means.into(), is_named: true, is_usual: false, is_obeyed });
        }
    }
    suggestions.into_iter().unique_by(|suggestion| suggestion.id.clone()).collect()
}

fn best(guesses: Vec<Guess<'_>>) -> Option<Suggestion> {
    let obeyed = guesses.iter().filter(|guess| guess.suggestion.is_obeyed == Some(true)).count();
    let rank = |Guess { suggestion, stated_by, .. }: &Guess<'_>| {
        let is_broken = suggestion.is_obeyed == Some(false);
        (stated_by.is_empty(), is_broken, !suggestion.is_named, !suggestion.is_usual)
    };
    // A key obeys a rule on a few cells by chance.
    let is_telling =
        |guess: &Guess<'_>| obeyed == 1 && guess.suggestion.is_obeyed == Some(true) && guess.rules.len() >= 3;
    let likely =
        guesses.into_iter().filter(|guess| guess.suggestion.is_named || guess.suggestion.is_usual || is_telling(guess));
    likely.min_by_key(rank).map(|guess| guess.suggestion)
}

/// Applies each reading for which a sentence names both the look and the rule, and which the key, if there is one, obeys.
pub fn apply_what_the_words_say(puzzle: Puzzle) -> Puzzle {
    let has_open = |kind| puzzle.items().iter().any(|item| item.reading.is_none() && item.thing.kind() == kind);
    if !has_open("drawing") || !has_open("sentence") {
        return puzzle;
    }
    let guesser = Guesser::new(&puzzle);
    let mut certain = Vec::new();
    for (position, item) in guesser.each_group() {
        let stated = guesser.guesses(item).into_iter().filter(|guess| !guess.stated_by.is_empty());
        if let Ok(guess) = stated.exactly_one()
            && guess.suggestion.is_obeyed.unwrap_or(puzzle.about().key.is_none())
            && (guess.meaning.is_blind_to_branches() || !has_branches(&item.thing))
        {
            certain.push((position, guess, guesser.sentences_about(item)));
        }
    }
    // Another clause or sentence may change the rule, so all that is said of the drawings must be accounted for.
    while !certain.is_empty() {
        let mut items = puzzle.items().to_vec();
        for (position, guess, _) in &certain {
            items[*position].reading = Some(format!("{}, as the words say", guess.suggestion.means));
        }
        let rules = certain.iter().flat_map(|(_, guess, _)| guess.rules.clone());
        let Ok(read) = puzzle.clone().with(rules.collect()).map(|read| review(read.with_items(items))) else { break };
        let is_left = |&sentence: &usize| read.items().iter().any(|item| item.id == puzzle.items()[sentence].id);
        let count = certain.len();
        certain.retain(|(.., sentences)| !sentences.iter().any(is_left));
        if certain.len() == count {
            return read;
        }
    }
    puzzle
}
