//! Decides whether a sentence says only what is applied.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use gridproof_compile::rules::{Entry, REGISTRY};
use gridproof_compile::{Puzzle, Rule};
use itertools::Itertools;

use super::courtesy;
use super::facts::Facts;
use super::lexicon::{ENGLISH, stem};
use super::phrase::{Mention, Terms, Topic, Wording};
use super::sentences;
use super::terms::{self, ALL_GIVEN, NOT_ALL_GIVEN, is_break};
use super::wordings::WORDINGS;
use crate::simple;

/// A longer sentence is no ordinary wording.
pub const MAX_WORDS: usize = 120;
/// The most stretches between commas and the like that make one clause.
const MAX_STRETCHES: usize = 12;
const GENERAL_PARTS: &str = "General parts";
const MARK_TERMS: [&str; 7] = ["dot", "white", "black", "kropki", "x", "v", "xv"];

/// The topics that the words so far may have been about, by position.
type Context = BTreeSet<usize>;

pub struct Judge {
    facts: Facts,
    applied: Vec<Topic>,
    lacking: OnceCell<Vec<Topic>>,
    /// The words of our own sentences about the applied rules.
    summaries: Vec<Vec<String>>,
    context: Context,
    is_in_credits: bool,
}

/// The terms between two breaks.
struct Stretch<'a> {
    terms: &'a [&'a str],
    /// Whether only a comma or "and" stands before it.
    is_joined: bool,
}

pub fn wordings() -> impl Iterator<Item = (&'static str, &'static Wording)> {
    let simple = simple::TABLE.iter().filter_map(|row| Some((row.name(), row.words.as_ref()?)));
    WORDINGS.iter().map(|(needs, wording)| (*needs, wording)).chain(simple)
}

/// The rules that setters know by name.
fn named_rules() -> impl Iterator<Item = &'static Entry> {
    let others = [GENERAL_PARTS, "Composition and liars", "Many clues at once"];
    REGISTRY.iter().filter(move |entry| !others.contains(&entry.group) && entry.name != "Given")
}

fn has_wording(entry: &Entry) -> bool {
    wordings().any(|(needs, _)| needs == entry.name)
}

/// Whether the rule's name is also an everyday word, as "arrow" is.
fn is_plain_word(entry: &Entry) -> bool {
    let kind = (entry.help)().kind;
    !kind.contains('_') && (kind.len() < 7 || ENGLISH.synonyms.knows(kind))
}

/// The name that a rule has without any wording.
fn own_name(kind: &str) -> Topic {
    let words = sentences::words(&kind.replace('_', " "));
    let terms = terms::of(&words).swap_remove(0).into_iter().filter(|term| !is_break(term)).collect_vec();
    // A name of nothing but filler would be found in every clause.
    if terms.iter().all(|&term| term == "digit") { Topic::default() } else { Topic::named(terms) }
}

impl Judge {
    /// A judge of the puzzle as it would be with these further rules.
    pub fn new(puzzle: &Puzzle, further: &[Rule]) -> Self {
        let facts = Facts::of(puzzle, further);
        let mut applied = Vec::new();
        for (needs, wording) in wordings().filter(|(needs, _)| facts.has(needs)) {
            let topic = |number| Topic::new(wording, |phrase| facts.fill(phrase, number));
            match &facts.numbers(needs)[..] {
                [] => applied.push(topic(None)),
                numbers => applied.extend(numbers.iter().map(|&number| topic(Some(number)))),
            }
        }
        // "Odd" is a heading, but "digits are odd" is none: such a name is left to the rule's wording.
        let is_worded = |entry: &Entry| is_plain_word(entry) && has_wording(entry);
        applied.extend(
            named_rules()
                .filter(|entry| facts.has(entry.name) && !is_worded(entry))
                .map(|entry| own_name((entry.help)().kind)),
        );
        let defined = facts.rules.iter().filter(|rule| matches!(rule, Rule::Defined(_)));
        applied.extend(defined.map(|rule| own_name(rule.own_kind())));
        let summaries = facts
            .rules
            .iter()
            .flat_map(|rule| [rule.help().summary.into()].into_iter().chain(rule.logic().sentence(puzzle.board())));
        let summaries = summaries
            .flat_map(|text| sentences::split(&text).map(|sentence| sentences::words(sentence.text)).collect_vec());
        let summaries = summaries.collect();
        Self { facts, applied, lacking: OnceCell::new(), summaries, context: Context::new(), is_in_credits: false }
    }

    /// The known rules that the puzzle lacks.
    fn lacking(&self) -> &[Topic] {
        self.lacking.get_or_init(|| {
            let lacking = wordings().filter(|(needs, _)| !self.facts.has(needs));
            lacking.map(|(_, wording)| Topic::new(wording, |phrase| self.facts.fill(phrase, None))).collect()
        })
    }

    /// Whether the sentence is courtesy or true of the puzzle. If so, the next may go on about the same rule.
    pub fn accepts(&mut self, sentence: &str) -> bool {
        let words = sentences::words(sentence);
        if words.len() > MAX_WORDS {
            return false;
        }
        self.is_in_credits =
            courtesy::opens_credits(&words) || (self.is_in_credits && courtesy::is_credit(sentence, &words));
        if self.is_in_credits || self.summaries.contains(&words) || courtesy::is_courtesy(&words) {
            return true;
        }
        let halves: Option<Vec<_>> = terms::of(&words).iter().map(|terms| self.parse(terms, &self.context)).collect();
        halves.map(|halves| self.context = halves.into_iter().flatten().collect()).is_some()
    }

    /// Whether the words are true of the puzzle, whatever stands before them.
    pub fn accepts_alone(&self, words: &[String]) -> bool {
        self.summaries.iter().any(|summary| summary == words)
            || terms::of(words).iter().all(|terms| self.parse(terms, &Context::new()).is_some())
    }

    /// What follows a sentence that was not understood cannot lean on the one before it.
    pub fn forget(&mut self) {
        self.context.clear();
    }

    /// Whether the sentence names a known rule that the puzzle lacks, or describes one in full.
    pub fn names_lacking_rule(&self, sentence: &str) -> bool {
        let words = sentences::words(sentence);
        let is_spoken_of = |term: &str| {
            self.applied.iter().any(|topic| topic.has(term)) || self.summaries.iter().flatten().any(|word| word == term)
        };
        let has_general_parts = REGISTRY.iter().any(|entry| entry.group == GENERAL_PARTS && self.facts.has(entry.name));
        let halves = terms::of(&words[..words.len().min(MAX_WORDS)]);
        let stems = format!(" {} ", words.iter().map(|word| stem(word)).join(" "));
        let is_spelt_out = |entry: &Entry| {
            let kind = (entry.help)().kind;
            let is_part_of_another = || self.facts.rules.iter().any(|rule| rule.own_kind().contains(kind));
            stems.contains(&format!(" {} ", kind.split('_').map(stem).join(" "))) && !is_part_of_another()
        };
        let mut unworded =
            named_rules().filter(|entry| !is_plain_word(entry) && !self.facts.has(entry.name) && !has_wording(entry));
        if unworded.any(is_spelt_out) && !words.iter().any(|word| ["no", "not", "without"].contains(&word.as_str())) {
            return true;
        }
        halves.iter().flat_map(|terms| stretches(terms)).any(|Stretch { terms, .. }| {
            let clause: Terms<'_> = terms.iter().copied().collect();
            let is_denied = terms.first().is_some_and(|term| ["no", "not", "without"].contains(term))
                || (clause.contains("not") && clause.contains("rule"));
            let mut names = self.lacking().iter().flat_map(|topic| &topic.names);
            let is_named = names.any(|name| {
                let is_near = |terms: &[&str]| name.occurs_in(|term| terms.contains(&term));
                !name.occurs_in(is_spoken_of) && terms.windows(name.len().clamp(1, terms.len().max(1))).any(is_near)
            });
            let is_about = |topics: &[Topic]| topics.iter().any(|topic| topic.mention(&clause, false).is_some());
            let is_described = clause.len() > 1 && is_about(self.lacking()) && !is_about(&self.applied);
            let is_negative =
                clause.contains(ALL_GIVEN) && self.facts.completeness(|term| clause.contains(term)).contains(&false);
            (is_named && !is_denied) || (!has_general_parts && (is_described || is_negative))
        })
    }

    /// Cuts the sentence into clauses that are each true, if it can, and returns what the last is about.
    fn parse(&self, terms: &[&str], context: &Context) -> Option<Context> {
        let stretches = stretches(terms);
        // For each number of stretches and each way to have ended, the topics at hand.
        let mut reached: Vec<[Option<Context>; 2]> = vec![[None, None]; stretches.len() + 1];
        reached[0][Mention::Statement as usize] = Some(context.clone());
        for (start, last) in (0..stretches.len()).cartesian_product([Mention::Heading, Mention::Statement]) {
            let Some(context) = reached[start][last as usize].clone() else { continue };
            let mut clause = Terms::new();
            for (end, stretch) in stretches.iter().enumerate().skip(start).take(MAX_STRETCHES) {
                clause.extend(stretch.terms);
                for (topic, mention) in self.mentions(&clause, &context) {
                    // In "digits in cages and on arrows differ", the cages are no heading.
                    if start == 0
                        || !stretches[start].is_joined
                        || mention == last
                        || clause.contains("rule")
                        || clause.contains("example")
                        || self.is_list(terms)
                    {
                        reached[end + 1][mention as usize].get_or_insert_default().extend(topic);
                    }
                }
            }
        }
        reached.pop()?.into_iter().flatten().reduce(|first, second| &first | &second)
    }

    /// "Normal rules for renban and kropki apply" names rules and says nothing of them.
    fn is_list(&self, terms: &[&str]) -> bool {
        let is_name = |term: &&str| is_break(term) || self.applied.iter().any(|topic| topic.is_pointed_at_by(term));
        terms.iter().all(|term| *term == "rule" || (is_name(term) && *term != "differ"))
    }

    /// Each way in which the clause is true, and the topic that it leaves at hand.
    fn mentions(&self, clause: &Terms<'_>, context: &Context) -> Vec<(Option<usize>, Mention)> {
        let unchanged =
            || context.iter().map(|&topic| Some(topic)).chain([None]).map(|topic| (topic, Mention::Statement));
        if clause.contains(ALL_GIVEN) || clause.contains(NOT_ALL_GIVEN) {
            return if self.is_completeness_true(clause, context) { unchanged().collect() } else { Vec::new() };
        }
        if self.is_example(clause, context) || self.is_denial(clause) {
            return unchanged().collect();
        }
        let topics = self.applied.iter().enumerate();
        topics.filter_map(|(at, topic)| Some((Some(at), topic.mention(clause, context.contains(&at))?))).collect()
    }

    /// "All dots are given" needs a negative rule, and "not all dots are given" needs none.
    fn is_completeness_true(&self, clause: &Terms<'_>, context: &Context) -> bool {
        let rest: Terms<'_> =
            clause.iter().copied().filter(|term| ![ALL_GIVEN, NOT_ALL_GIVEN, "rule"].contains(term)).collect();
        let mut given = self.facts.completeness(|term| rest.contains(term));
        if rest.is_empty() {
            given =
                self.facts.completeness(|term| context.iter().any(|&topic| self.applied[topic].is_pointed_at_by(term)));
            if given.is_empty() && context.iter().all(|&topic| !self.applied[topic].has_look()) {
                given = self.facts.completeness_of_drawn();
            }
        }
        let is_true = |topic: &Topic| topic.mention(&rest, false).is_some();
        if clause.contains(ALL_GIVEN) {
            let is_about_marks = rest.iter().all(|term| MARK_TERMS.contains(term))
                || (given.len() == 1 && self.applied.iter().any(is_true));
            return is_about_marks && !clause.contains(NOT_ALL_GIVEN) && !given.is_empty() && !given.contains(&false);
        }
        let is_mark = |term: &&str| {
            ["colour", "digit", "line", "cage", "circle", "square"].contains(term)
                || MARK_TERMS.contains(term)
                || self.applied.iter().any(|topic| topic.is_pointed_at_by(term))
        };
        (given.is_empty() || given.contains(&false)) && rest.iter().all(is_mark)
    }

    /// "For example, 3 and 6" adds only numbers and cells to what has been said.
    fn is_example(&self, clause: &Terms<'_>, context: &Context) -> bool {
        let is_instance = |term: &str| term.contains(|sign: char| sign.is_ascii_digit());
        let is_harmless = |term: &&str| {
            is_instance(term)
                || ["example", "digit", "may", "or", "+", "even"].contains(term)
                || context.iter().any(|&topic| self.applied[topic].has(term))
        };
        clause.contains("example") && !context.is_empty() && clause.iter().all(is_harmless)
    }

    /// "Anti-king does not apply", where it does not.
    fn is_denial(&self, clause: &Terms<'_>) -> bool {
        let rest: Terms<'_> = clause.iter().copied().filter(|term| !["not", "no"].contains(term)).collect();
        let is_named = |topic: &Topic| {
            rest.iter().all(|&term| term == "rule" || topic.is_pointed_at_by(term))
                && topic.mention(&rest, false).is_some()
        };
        rest.len() < clause.len()
            && rest.contains("rule")
            && self.lacking().iter().any(is_named)
            && !self.applied.iter().any(is_named)
    }
}

fn stretches<'a>(terms: &'a [&'a str]) -> Vec<Stretch<'a>> {
    let (mut stretches, mut is_joined) = (Vec::new(), true);
    for run in terms.chunk_by(|a, b| is_break(a) == is_break(b)) {
        if is_break(run[0]) {
            is_joined = !run.contains(&":");
        } else {
            stretches.push(Stretch { terms: run, is_joined });
        }
    }
    stretches
}
