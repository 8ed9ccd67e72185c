//! Tells a title or a caption from a rule in words.

use itertools::Itertools;

use super::Doubt;

/// What a caption or a statistic is about. After one of these and a colon, even the name of a rule is harmless:
/// "Hardest technique: Skyscraper".
const TOPICS: &str = "author by copyright created creator credit credits date difficulty generated givens grade id \
    level licence license number page points pts published rated rating score seed setter source stars symmetry \
    technique techniques time url version auteur autor dificultad difficulté fuente niveau nivel quelle schwierigkeit";

/// The other words by which a caption shows.
const CAPTIONS: &str = "beginner clues diabolical easy end enjoy evil expert extreme fiendish fun gentle hard \
    intermediate luck medium moderate puzzle round simple solution solutions solved sudoku thanks tough tricky unique \
    difficile difícil fácil facile leicht mittel moyen schwer \
    monday tuesday wednesday thursday friday saturday sunday \
    january february march april may june july august september october november december";

/// Words that rules are made of. One makes a caption doubtful, and two a title.
const RULE_WORDS: &str = "add adds adjacent allowed also apart cannot cell cells circle circles column columns \
    consecutive constraint constraints contain contains differ different digit digits dot dots equal equals even extra \
    forbidden greater grey gray increase larger less marked must neighbors neighbours never next not odd product region \
    regions repeat row rows rule rules same shaded smaller sum sums total totals touch touching variant";

/// How the names of variants begin.
const VARIANTS: &str = "anti argyle arrow asterisk cage diagonal disjoint entrop fortress girandola hyper irregular \
    jigsaw killer king knight kropki nonconsec palindrom renban samurai sandwich skyscraper thermo whisper windoku \
    xv zipper springer käfig cavalier";

const KEY_LABELS: [&str; 7] = ["answer key", "answer", "key", "solution", "solved", "lösung", "solución"];

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// Why the words may state a rule, if they may. Where it `is_strict`, whatever is no caption may.
pub fn doubt(text: &str, is_strict: bool) -> Option<Doubt> {
    let text = text.to_lowercase();
    let all = words(&text);
    let is_topic = |label: &str| words(label).iter().any(|word| has(TOPICS, word)) && !label.contains("rule");
    let is_statistic = text.split_once(": ").is_some_and(|(label, value)| {
        is_topic(label) && label.len() <= 40 && words(value).len() <= 4 && !value.contains([',', ';', ':'])
    });
    if is_statistic {
        return None;
    }
    let names_variant = all.iter().any(|word| VARIANTS.split(' ').any(|name| word.starts_with(name)))
        || all.iter().tuple_windows().any(|pair| matches!(pair, (&"sudoku", &"x") | (&"x", &"sudoku")));
    let rule_words = all.iter().filter(|word| has(RULE_WORDS, word)).count();
    let is_caption = text.contains('©') || all.iter().any(|word| has(TOPICS, word) || has(CAPTIONS, word));
    let length = text.split(' ').count();
    let may_be_rule = if is_strict {
        // "v1.2" and "ED=7.1/1.2" are no words.
        let is_code = length == 1 && text.contains(char::is_numeric) && text.contains('.');
        rule_words > 0 || length > 12 || !(is_caption || is_code)
    } else {
        let is_sentence = text.ends_with('。') || text.ends_with('.') && length >= 5 || length > 12;
        rule_words > 1 || is_sentence && (rule_words > 0 || !is_caption)
    };
    match (may_be_rule, names_variant) {
        (true, true) if length <= 3 => Some(Doubt::Name),
        (true, _) => Some(Doubt::Sentence),
        (false, _) => names_variant.then_some(Doubt::Name),
    }
}

/// What follows a word such as "Solution:", if the line starts with one. It is empty if the line is only that.
pub fn after_key_label(line: &str) -> Option<&str> {
    let is_layout = |c: char| c.is_whitespace() || ":=[],;\"".contains(c);
    let line = line.trim_start_matches(is_layout);
    let rest = KEY_LABELS.iter().find_map(|label| {
        line.split_at_checked(label.len()).filter(|(start, _)| start.to_lowercase() == *label).map(|(_, rest)| rest)
    })?;
    let rest = rest.trim_matches(is_layout);
    let is_grid = rest.matches(char::is_numeric).count() >= 16 && !rest.contains(char::is_lowercase);
    (rest.is_empty() || is_grid).then_some(rest)
}
