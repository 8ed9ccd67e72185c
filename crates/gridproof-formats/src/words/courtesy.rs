//! Greetings, thanks and credits.

use super::lexicon::{ENGLISH, stem};

/// A courteous sentence has one of these.
const CUES: &str = "my me great enabled fun enjoy luck happy thank thanks welcome hope congratulations congrats hello hi hey cheers dedicated \
    inspired birthday christmas merry feedback comment by author setter url difficulty testing tester appreciated credit \
    sorry done spaß spass glück chance suerte glhf puzzling solving playing trying wishes regards greetings hints difficult tough gentle easy approachable beginner logic logically unique";

/// And beside them only these, and names.
const SMALL_TALK: &str = "a about all also always an and any anyone are as at be best big bonne buena can challenge check \
    constructed created day dear designed ever everyone everybody find first follow for friend from go good great gl hf hard \
    has have having help here hint holiday huge i if in is it join know leave let like list little look lot m made \
    mailing many me medium more most much my new nice of on one or our out over play please puzzle puzzling rate rating really \
    s see series set share so solution solvable solve solver sudoku special star suggestion take test that the this time \
    to today tricky try us ve very video viel visit was watch we weekly digest get well what will wish with year you your \
    estimated think ever fairly quite bit rather should would could love loved hear did free feel send any thoughts lovely \
    wonderful kind team community discord everyone support inspiration original idea written pleasant nice morning evening ; : / ?";

/// Names follow these.
const BEFORE_NAMES: [&str; 8] = ["by", "to", "thanks", "birthday", "author", "setter", "dear", "congratulations"];

fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| stem(listed) == stem(word))
}

pub fn is_courtesy(words: &[String]) -> bool {
    let (mut has_cue, mut names_left) = (false, 0);
    for (at, word) in words.iter().enumerate() {
        let is_cue = is_among(CUES, word);
        let is_rating =
            || has_cue && word.parse::<f32>().is_ok() && words[..at].iter().any(|word| word == "difficulty");
        if BEFORE_NAMES.contains(&word.as_str()) || (names_left > 0 && ["and", ";", ":", "&"].contains(&word.as_str()))
        {
            names_left = if word == ";" { 1 } else { 3 };
        } else if has_cue && word == "for" {
            names_left = 3;
        } else if is_cue || is_among(SMALL_TALK, word) || is_rating() {
            names_left *= usize::from(["the", "my", "our"].contains(&word.as_str()));
        } else if names_left > 0 && is_name(word) {
            names_left -= 1;
        } else {
            return false;
        }
        has_cue |= is_cue;
    }
    has_cue
}

/// "Set by:", above a list of names.
pub fn opens_credits(words: &[String]) -> bool {
    words.last().is_some_and(|word| word == ":") && is_courtesy(words)
}

/// A line of such a list.
pub fn is_credit(line: &str, words: &[String]) -> bool {
    (words.len() == 1 || words.len() == 2 && line.split(' ').all(|word| word.starts_with(char::is_uppercase)))
        && words.iter().all(|word| is_name(word))
}

/// No word that rules are written in is taken for a name.
fn is_name(word: &str) -> bool {
    let is_cell = word.starts_with('r') && word[1..].starts_with(|sign: char| sign.is_ascii_digit());
    word.starts_with(char::is_alphabetic) && !is_cell && !ENGLISH.synonyms.knows(word)
}
