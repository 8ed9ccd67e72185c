//! From the words of a sentence to its terms: the lexicon's passes, and the steps that need more than neighbouring words.

use itertools::Itertools;

use super::lexicon::ENGLISH;

/// "All dots are given", which is a negative rule.
pub const ALL_GIVEN: &str = "all-given";
/// "Not all dots are given."
pub const NOT_ALL_GIVEN: &str = "no-all-given";

pub fn is_break(term: &str) -> bool {
    term == ";" || term == ":"
}

/// The terms of a sentence. One that says two things at once ("odd/even", "respectively") gives two lists.
pub fn of(words: &[String]) -> Vec<Vec<&str>> {
    let words = words.iter().map(|word| ENGLISH.synonyms.corrected(word)).collect_vec();
    let mut terms = ENGLISH.synonyms.rewrite(&words);
    move_negation(&mut terms);
    mark_completeness(&mut terms);
    mark_converse(&mut terms);
    unzip(ENGLISH.leftovers.rewrite(&ENGLISH.idioms.rewrite(&terms)))
}

/// "No digit in a cage repeats" is "a digit in a cage does not repeat".
fn move_negation(terms: &mut Vec<&str>) {
    let Some(no) = terms.iter().position(|&term| term == "no") else { return };
    let is_subject = no == 0 || is_break(terms[no - 1]);
    let verb = terms[no..].iter().position(|term| ["repeat", "same", "consecutive", "sum", ":"].contains(term));
    let Some(verb) = verb.map(|offset| no + offset).filter(|&verb| is_subject && !["sum", ":"].contains(&terms[verb]))
    else {
        return;
    };
    let subject = terms[no + 1..verb].iter().copied().filter(|&term| term != "may").chain(["not"]).collect_vec();
    terms.splice(no..verb, subject);
}

/// Replaces "all … are given" and "not all … are given" by one term each.
fn mark_completeness(terms: &mut Vec<&str>) {
    let mut at = 0;
    while let Some(given) = terms[at..].iter().position(|&term| term == "given").map(|offset| at + offset) {
        at = given + 1;
        let start = terms[..given].iter().rposition(|&term| term == ":").map_or(0, |colon| colon + 1);
        let Some(every) = terms[start..given].iter().rposition(|&term| term == "every").map(|offset| start + offset)
        else {
            continue;
        };
        let is_last = terms.get(at).is_none_or(|term| is_break(term));
        let is_predicate = terms[every..given].iter().rev().take(2).contains(&"is");
        let is_about_marks = !terms[every..given].iter().any(|term| ["digit", "sum"].contains(term));
        if [is_last, is_predicate, is_about_marks].into_iter().filter(|&sign| sign).count() < 2 {
            continue;
        }
        let first = if terms[..every].last() == Some(&"not") { every - 1 } else { every };
        let is_denied = terms[first..given].contains(&"not");
        let marks =
            terms[every + 1..given].iter().copied().filter(|term| ![";", "/", "or", "not", "may"].contains(term));
        let marks = marks.chain([if is_denied { NOT_ALL_GIVEN } else { ALL_GIVEN }]).collect_vec();
        at = first + marks.len();
        terms.splice(first..=given, marks);
    }
}

/// "All consecutive digits have a dot" has the words of "all dots have consecutive digits", and is a negative rule.
fn mark_converse(terms: &mut Vec<&str>) {
    let is_dot = |term: &&str| ["dot", "x", "v"].contains(term);
    let is_mark = |term: &&str| is_dot(term) || ["circle", "square", "line"].contains(term);
    let is_relation = |term: &&str| ["consecutive", "ratio", "double", "odd", "even", "5", "10"].contains(term);
    let is_filler =
        |term: &&str| ["digit", "is", "given", "adjacent", "orthogonal", "sum", "to", "2", "1:2"].contains(term);
    let mut start = 0;
    for part in terms.clone().split(|&term| term == ":") {
        let (relation, mark) = (part.iter().position(is_relation), part.iter().position(is_mark));
        let after = |word| part.iter().position(|&term| term == word).map(|at| (at, &part[at + 1..]));
        let is_converse = after("every").is_some_and(|(every, rest)| {
            let next = rest.iter().find(|term| !is_filler(term) && **term != ";");
            // "All dots are in the grid", "dots mark all consecutive pairs", "all odd digits have a circle"
            (rest.iter().any(is_dot)
                && rest.iter().all(|term| is_dot(term) || ["is", "white", "black"].contains(term))
                && every == 0)
                || (next.is_some_and(is_relation) && (part.iter().any(is_dot) || mark > Some(every)))
        });
        let is_always =
            after("always").is_some_and(|(always, _)| relation.is_some_and(|at| at < always) && mark > Some(always));
        if let Some(mark) = mark.filter(|_| is_converse || is_always) {
            return terms.insert(start + mark, ALL_GIVEN);
        }
        start += part.len() + 1;
    }
}

/// "Circles/squares are odd/even" is "circles are odd" and "squares are even".
fn unzip(mut terms: Vec<&str>) -> Vec<Vec<&str>> {
    if let Some(at) = terms.iter().position(|&term| term == "respectively") {
        terms.remove(at);
        let last = terms.iter().rposition(|term| !is_break(term)).unwrap_or_default();
        terms[..last].iter_mut().filter(|term| [";", "or"].contains(term)).for_each(|term| *term = "/");
    }
    if !terms.contains(&"/") {
        return vec![terms];
    }
    let without_neighbour = |side: fn(usize) -> Option<usize>| {
        let is_kept = |&at: &usize| terms[at] != "/" && side(at).and_then(|slash| terms.get(slash)) != Some(&"/");
        (0..terms.len()).filter(is_kept).map(|at| terms[at]).collect_vec()
    };
    // The middle one of three alternatives would be in neither half.
    if terms.windows(3).any(|three| three[0] == "/" && three[2] == "/") {
        return vec![terms.into_iter().map(|term| if term == "/" { ";" } else { term }).collect()];
    }
    vec![without_neighbour(|at| at.checked_sub(1)), without_neighbour(|at| Some(at + 1))]
}
