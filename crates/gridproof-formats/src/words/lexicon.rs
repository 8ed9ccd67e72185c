//! The rewriting passes of `english.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

/// One section of the file: from the stems of a wording to its terms.
#[derive(Default)]
pub struct Pass {
    wordings: HashMap<Vec<&'static str>, Vec<&'static str>>,
    /// The length of the longest wording that starts with a stem.
    longest: HashMap<&'static str, usize>,
    /// Wordings as they are spelt. They win over stems, which cannot tell "shows" from "shown" or "marks" from "marked".
    spelt: HashMap<&'static str, Vec<&'static str>>,
}

pub struct Lexicon {
    pub synonyms: Pass,
    pub idioms: Pass,
    pub leftovers: Pass,
}

pub static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut passes = include_str!("english.txt").split("\n==").skip(1).map(Pass::parse);
    let mut next = || passes.next().unwrap_or_default();
    Lexicon { synonyms: next(), idioms: next(), leftovers: next() }
});

impl Pass {
    fn parse(section: &'static str) -> Self {
        let mut pass = Self::default();
        for (terms, wordings) in section.lines().filter_map(|line| line.split_once(" <- ")) {
            let terms = terms.split(' ').filter(|&term| term != "_").collect_vec();
            for words in wordings.split(", ").flat_map(spellings) {
                if let [word] = words[..] {
                    pass.spelt.insert(word, terms.clone());
                }
                let stems = words.into_iter().map(stem).collect_vec();
                let longest = pass.longest.entry(stems[0]).or_default();
                *longest = stems.len().max(*longest);
                pass.wordings.entry(stems).or_insert_with(|| terms.clone());
            }
        }
        pass
    }

    pub fn rewrite<'a>(&self, words: &[&'a str]) -> Vec<&'a str> {
        let stems = words.iter().map(|word| stem(word)).collect_vec();
        let (mut terms, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let longest = self.longest.get(stems[at]).map_or(0, |&longest| longest.min(words.len() - at));
            let found = (1..=longest).rev().find_map(|length| {
                let spelt = self.spelt.get(words[at]).filter(|_| length == 1);
                Some((length, spelt.or_else(|| self.lookup(&stems[at..at + length]))?))
            });
            match found {
                Some((_, found)) => terms.extend(found),
                None => terms.push(words[at]),
            }
            at += found.map_or(1, |(length, _)| length);
        }
        terms
    }

    fn lookup<'a>(&'a self, stems: &[&'a str]) -> Option<&'a Vec<&'static str>> {
        let wordings: &HashMap<Vec<&'a str>, _> = &self.wordings;
        wordings.get(stems)
    }

    /// Whether a wording starts with this word.
    pub fn knows(&self, word: &str) -> bool {
        self.longest.contains_key(stem(word))
    }

    /// The listed word that a long one is a slip for. The ends must agree, which keeps "doublers" from "doubles".
    pub fn corrected<'a>(&self, word: &'a str) -> &'a str {
        if word.len() < 8 || self.knows(word) {
            return word;
        }
        let ends = |word: &str| (word.chars().next(), word.chars().rev().take(2).collect_vec());
        let near = self.spelt.keys().filter(|known| known.len().abs_diff(word.len()) <= 1 && ends(known) == ends(word));
        near.filter(|known| strsim::osa_distance(known, word) == 1).min().map_or(word, |known| known)
    }
}

/// Every way to say a wording.
fn spellings(wording: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let choices = wording.split(' ').map(|word| {
        let left_out = word.ends_with('?').then_some(None);
        word.trim_end_matches('?').split('|').map(Some).chain(left_out).collect_vec()
    });
    choices.multi_cartesian_product().map(|words| words.into_iter().flatten().collect())
}

/// A word without its ending. Short words keep theirs, so that "note" is not "not".
pub fn stem(word: &str) -> &str {
    let strip = |word, ending, least| str::strip_suffix(word, ending).filter(|rest: &&str| rest.len() >= least);
    let word = strip(word, "s", 3).filter(|rest| !rest.ends_with('s')).unwrap_or(word);
    let Some(rest) =
        [("ing", 3), ("ed", 3), ("ly", 5), ("e", 4)].iter().find_map(|&(end, least)| strip(word, end, least))
    else {
        return word;
    };
    rest.strip_suffix('m').filter(|rest| rest.ends_with('m')).unwrap_or(rest)
}
