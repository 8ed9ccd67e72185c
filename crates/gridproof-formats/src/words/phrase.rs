//! What a rule is called and what is said of it, as sets of terms.

use std::collections::BTreeSet;

use itertools::Itertools;

pub type Terms<'a> = BTreeSet<&'a str>;

/// What may be said of any kind of line.
const HOW_LINES_ARE_DRAWN: &str = "may pass|overlap|intersect|touch [or], straight [diagonal], not branch";

/// The ways to speak of one rule. Each string is a phrase: terms of `english.txt` in any order, where `a|b` is either or
/// both, `[…]` may be left out, and `{…}` is a number of the rule or of the board.
#[derive(Clone, Copy)]
pub struct Wording {
    /// Names that mean this rule and no other, apart by commas.
    pub names: &'static str,
    /// How its clues are pointed at, such as `cage`.
    pub look: &'static str,
    /// What is true of its clues, apart by commas. `_` says that the look alone is a heading.
    pub claims: &'static str,
}

pub const fn wording(names: &'static str, look: &'static str, claims: &'static str) -> Wording {
    Wording { names, look, claims }
}

#[derive(Clone, Default)]
pub struct Phrase {
    /// One term of each list must occur.
    required: Vec<Vec<String>>,
    allowed: BTreeSet<String>,
}

impl Phrase {
    pub fn parse(text: &str) -> Self {
        let mut phrase = Self::default();
        for (position, part) in text.split(['[', ']']).enumerate() {
            for choice in part.split_whitespace().filter(|&choice| choice != "_") {
                let terms = choice.split('|').map(String::from).collect_vec();
                phrase.allowed.extend(terms.iter().cloned());
                phrase.required.extend((position % 2 == 0).then_some(terms));
            }
        }
        phrase
    }

    fn exactly<'a>(terms: impl IntoIterator<Item = &'a str>) -> Self {
        let allowed: BTreeSet<_> = terms.into_iter().map(String::from).collect();
        Self { required: allowed.iter().map(|term| vec![term.clone()]).collect(), allowed }
    }

    pub fn occurs_in(&self, has: impl Fn(&str) -> bool) -> bool {
        self.required.iter().all(|choice| choice.iter().any(|term| has(term)))
    }

    /// How many terms it needs.
    pub fn len(&self) -> usize {
        self.required.len()
    }

    fn needs(&self, term: &str) -> bool {
        self.required.iter().flatten().any(|own| own == term)
    }

    fn allows(&self, term: &str) -> bool {
        self.allowed.contains(term)
    }
}

/// A [`Wording`] with its numbers filled in.
#[derive(Clone, Default)]
pub struct Topic {
    pub names: Vec<Phrase>,
    look: Phrase,
    claims: Vec<Phrase>,
}

/// How a clause speaks of a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// "Thermometers"
    Heading,
    /// "Digits rise along thermometers", or "thermometer rules apply".
    Statement,
}

impl Topic {
    pub fn new(wording: &Wording, fill: impl Fn(&str) -> String) -> Self {
        let list = |text| fill(text).split(',').filter(|text| !text.is_empty()).map(Phrase::parse).collect();
        let (look, mut claims): (_, Vec<_>) = (Phrase::parse(&fill(wording.look)), list(wording.claims));
        claims.extend(if look.needs("line") { list(HOW_LINES_ARE_DRAWN) } else { Vec::new() });
        Self { names: list(wording.names), look, claims }
    }

    /// A rule that is known by nothing but its name.
    pub fn named<'a>(name: impl IntoIterator<Item = &'a str>) -> Self {
        Self { names: vec![Phrase::exactly(name)], ..Self::default() }
    }

    /// Whether any of its phrases has the term.
    pub fn has(&self, term: &str) -> bool {
        self.names.iter().chain([&self.look]).chain(&self.claims).any(|phrase| phrase.allows(term))
    }

    /// Whether its clues stand somewhere, unlike the rules of the board.
    pub fn has_look(&self) -> bool {
        ["line", "cage", "circle", "square", "arrow", "outside"].into_iter().any(|term| self.look.needs(term))
    }

    /// Whether the term may serve to point at its clues.
    pub fn is_pointed_at_by(&self, term: &str) -> bool {
        self.names.iter().chain([&self.look]).any(|phrase| phrase.allows(term))
    }

    /// Whether the clause says nothing but what is true of this topic. If that is `at_hand`, it need not say of what.
    pub fn mention(&self, clause: &Terms<'_>, at_hand: bool) -> Option<Mention> {
        let has = |term: &str| clause.contains(term);
        let names = self.names.iter().filter(|name| name.occurs_in(has)).collect_vec();
        let has_look = self.look.occurs_in(has);
        if names.is_empty() && !has_look && !at_hand {
            return None;
        }
        let is_subject = |term: &str| match term {
            "rule" | "digit" => true,
            "sudoku" if (has_look && !self.look.required.is_empty()) || !names.is_empty() => true,
            "colour" => !self.look.required.is_empty() && (has_look || !names.is_empty()),
            _ => self.look.allows(term) || names.iter().any(|name| name.allows(term)),
        };
        let rest = clause.iter().copied().filter(|term| !is_subject(term)).collect_vec();
        let mut claims = self.claims.iter().filter(|claim| !claim.required.is_empty());
        if claims.any(|claim| claim.occurs_in(has) && rest.iter().all(|term| claim.allows(term))) {
            return Some(Mention::Statement);
        }
        // With "digit", a bare look may be the remains of a sentence: "the digit on an arrow shows its place".
        let is_bare_look = has_look && !has("digit") && self.claims.iter().any(|claim| claim.required.is_empty());
        let is_spare = |term: &&str| {
            !self.look.needs(term) && !names.iter().any(|name| name.allows(term)) && self.look.allows(term)
        };
        let says_more = has("digit") && clause.iter().any(is_spare);
        let is_name = !names.is_empty() && !says_more;
        let is_whole = has("rule") || has("sudoku");
        (rest.is_empty() && (is_bare_look || is_name)).then_some(if is_whole {
            Mention::Statement
        } else {
            Mention::Heading
        })
    }
}
