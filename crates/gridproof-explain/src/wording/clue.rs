//! What one clue or one derived sum gives.

use gridproof_encode::combinations::{MAX_COMBINATIONS, with_total};
use gridproof_encode::{Formula, ValueSet};
use itertools::Itertools;

use super::Account;
use super::names::{a, clauses, list, sentence, set};
use crate::Technique;
use crate::theory::{DerivedSum, Relation, Source, Theory};

/// The most combinations, and the most cells that a clue's step depends on, that are spelt out.
const MAX_SETS: usize = 5;
const MAX_READS: usize = 6;
/// The most candidates of a cell that is named as a reason.
const MAX_MARKS: usize = 3;
/// The most cells among which digits are dealt to see whether a combination fits.
const MAX_DEALT: usize = 9;

/// Whether each domain can take a digit of its own from the set.
fn can_deal(domains: &[ValueSet], digits: ValueSet) -> bool {
    let Some((&first, rest)) = domains.split_first() else { return true };
    let all: ValueSet = domains.iter().copied().collect();
    digits.is_subset(all) && (first & digits).iter().any(|digit| can_deal(rest, digits - ValueSet::single(digit)))
}

impl Theory<'_> {
    /// "r1c6 + r4c9 = 15".
    fn equation(&self, sum: &DerivedSum) -> String {
        let side = |vars: &[usize]| vars.iter().map(|&var| self.name(var)).join(" + ");
        let (innies, outies, total) = (side(&sum.innies), side(&sum.outies), sum.of_houses - sum.of_clues);
        match total {
            _ if outies.is_empty() && innies.is_empty() => "no cell is left over".into(),
            _ if outies.is_empty() => format!("{innies} = {total}"),
            _ if innies.is_empty() => format!("{outies} = {}", -total),
            0 => format!("{innies} = {outies}"),
            1.. => format!("{innies} = {outies} + {total}"),
            _ => format!("{outies} = {innies} + {}", -total),
        }
    }

    /// Where a derived sum comes from.
    fn derivation(&self, sum: &DerivedSum) -> String {
        let (s, them) = if sum.groups.len() > 1 { ("", "them") } else { ("s", "it") };
        let count = sum.clues.len();
        let noun = if sum.clues.iter().all(|&clue| self.kind_name(clue) == "killer") { "cages" } else { "clues" };
        let clues = match sum.clues[..] {
            [clue] => self.clue_name(clue),
            _ if sum.outies.is_empty() => format!("the {count} {noun} inside"),
            _ if sum.innies.is_empty() => format!("the {count} {noun} that cover {them}"),
            _ => format!("{count} {noun} that reach into {them}"),
        };
        let houses = self.group_names(&sum.groups);
        format!("{houses} add{s} up to {} and {clues} to {}, so {}", sum.of_houses, sum.of_clues, self.equation(sum))
    }

    /// What a relation is called in the middle of a sentence.
    pub fn statement_name(&self, statement: usize) -> String {
        match &self.statements[statement].source {
            Source::Clue(clue) => self.clue_name(*clue),
            Source::Liars(_) => "the number of liars".into(),
            Source::Sum(sum) => format!("{} from {}", self.equation(sum), self.group_names(&sum.groups)),
            _ => "the board".into(),
        }
    }
}

impl Account<'_> {
    /// A part of a relation as it stands now that some flags are settled; `None` if those satisfy it.
    fn in_force<'f>(&self, formula: &'f Formula) -> Option<&'f Formula> {
        let Formula::Any(parts) = formula else { return Some(formula) };
        let [Formula::Within(flag, values), rest] = &parts[..] else { return Some(formula) };
        match self.before.value(flag.index()) {
            Some(value) => (!values.contains(value)).then_some(rest),
            None => Some(formula),
        }
    }

    /// The sets of digits that the open cells can hold, if the relation is about such a set and they are few.
    fn combinations(&self, relation: &Relation) -> Option<Vec<ValueSet>> {
        let (theory, before) = (self.theory, self.before);
        let cells = relation.scope.iter().filter(|&&var| !theory.is_lie(var));
        let (open, filled): (Vec<usize>, Vec<usize>) = cells.partition(|&&var| !before.placed[var]);
        let cells = open.len() + filled.len();
        let differ = |(&var, &other): (&usize, &usize)| {
            theory.links.of(var, before.lifted).any(|link| link.other == other && link.is_difference())
        };
        if !(2..=MAX_DEALT).contains(&open.len()) || !open.iter().tuple_combinations().all(differ) {
            return None;
        }
        let domains = open.iter().map(|&var| before.domains[var]).collect_vec();
        let placed = filled.iter().filter_map(|&var| before.value(var));
        let claims = relation.formulas.iter().filter_map(|formula| self.in_force(formula));
        let claims = claims.filter(|formula| !matches!(formula, Formula::AllDifferent(_)));
        let mut sets = match claims.exactly_one().ok()? {
            Formula::Sum(sum) if sum.terms.len() == cells => {
                let (rest, (_, total)) = (i64::from(placed.sum::<i32>()), sum.plain()?);
                with_total(&domains, &(total.start() - rest..=total.end() - rest), MAX_COMBINATIONS)?
            }
            Formula::ValueSets(vars, sets) if vars.len() == cells && sets.iter().all(|set| set.len() == cells) => {
                let placed: ValueSet = placed.collect();
                sets.iter().filter(|&&set| placed.is_subset(set)).map(|&set| set - placed).collect()
            }
            _ => return None,
        };
        sets.retain(|&set| can_deal(&domains, set));
        (1..=MAX_SETS).contains(&sets.len()).then_some(sets)
    }

    /// "with r1c1=4, ": the nearly settled cells that the move depends on, other than the one that it narrows.
    fn premises(&self, relation: &Relation) -> String {
        let (theory, domains) = (self.theory, &self.before.domains);
        let narrowed = self.step.removes.iter().map(|removed| removed.var).filter(|var| relation.scope.contains(var));
        let target = narrowed.dedup().exactly_one().ok();
        // Where no cell is narrowed, the cells are the whole reason.
        let is_verdict = self.step.removes.iter().all(|removed| theory.is_flag(removed.var));
        let most = if is_verdict { usize::MAX } else { MAX_MARKS };
        let is_telling = |&var: &usize| Some(var) != target && (1..=most).contains(&domains[var].len());
        let reads = self.reads.iter().copied().filter(is_telling).collect_vec();
        if reads.len() > MAX_READS {
            return String::new();
        }
        let (cells, others): (Vec<_>, Vec<_>) = reads.into_iter().partition(|&var| theory.has_marks(var));
        let others = others.into_iter().filter(|&var| !theory.is_lie(var));
        let others = theory.phrases(others.map(|var| (var, domains[var], true)));
        let since = (!others.is_empty()).then(|| format!("as {}, ", clauses(others)));
        let with = (!cells.is_empty()).then(|| format!("with {}, ", theory.marks(&cells, domains)));
        since.into_iter().chain(with).collect()
    }

    /// What a statement is called, and whether it lies if that is in doubt for its kind.
    fn title(&self, id: usize, relation: &Relation) -> String {
        let (theory, name) = (self.theory, self.theory.statement_name(id));
        let lie = relation.scope.iter().find(|&&var| theory.is_lie(var)).and_then(|&var| self.before.value(var));
        match lie {
            Some(1) => format!("{name}, as a lie,"),
            _ => name,
        }
    }

    pub(super) fn clue(&self, relation: &Relation) -> (Technique, String) {
        let (theory, id) = (self.theory, self.step.statements[0]);
        let sum = match &theory.statements[id].source {
            Source::Liars(group) => return (Technique::Liar, self.liar_count(*group)),
            Source::Sum(sum) => Some(sum),
            _ => None,
        };
        let (name, premises) =
            (if sum.is_some() { "that".into() } else { self.title(id, relation) }, self.premises(relation));
        let narrowed = relation.scope.iter().copied().filter(|&var| self.step.removes.iter().any(|one| one.var == var));
        let (cells, others): (Vec<_>, Vec<_>) = narrowed.partition(|&var| theory.has_marks(var));
        let mut left = self.before.clone();
        self.step.removes.iter().for_each(|&removed| left.remove(removed));
        let marks = theory.marks(&cells, &left.domains);
        let mut sentences = sum.map(|sum| theory.derivation(sum)).into_iter().collect_vec();
        let sets = self.combinations(relation);
        if let Some(sets) = &sets {
            let open = relation.scope.iter().copied().filter(|&var| !self.before.placed[var]).collect_vec();
            let digits: ValueSet = sets.iter().copied().collect();
            let is_all_said = open.iter().all(|&var| left.domains[var] == self.before.domains[var] & digits);
            let subject = match relation.scope.iter().any(|&var| theory.has_marks(var) && self.before.placed[var]) {
                _ if sum.is_some() => theory.names(open, "and"),
                true => format!("the rest of {name}"),
                false => name.clone(),
            };
            let reason = format!("{subject} can only be {}", list(sets.iter().copied().map(set), "or"));
            sentences.push(if is_all_said { reason } else { format!("{reason}, which leaves {marks}") });
        } else if !(cells.is_empty() || sum.is_some() && relation.scope.len() == 1) {
            sentences.push(format!("{premises}{name} leaves {marks}"));
        }
        let lie = self.step.places.iter().find(|placed| theory.is_lie(placed.var));
        if let Some(lie) = lie.filter(|_| cells.is_empty()) {
            let verdict =
                if lie.value == 1 { "cannot be met, so it lies" } else { "is bound to be met, so it is true" };
            sentences = vec![format!("{premises}{name} {verdict}")];
        } else if !others.is_empty() {
            let by =
                if others.iter().all(|&var| theory.is_flag(var)) { String::new() } else { format!(" (by {name})") };
            let start = if cells.is_empty() { &premises } else { "so " };
            sentences.push(format!("{start}{}{by}", clauses(self.results(others.into_iter()))));
        }
        let subject = match &sentences[..] {
            [] => premises + &name,
            _ if sum.is_some() => "the sum".into(),
            _ => "it".into(),
        };
        sentences.extend(self.beyond(relation, &subject));
        if let Some(last) = sentences.last_mut() {
            *last += &self.by_links();
        }
        let technique = match () {
            () if sum.is_some() => Technique::InniesAndOuties,
            () if lie.is_some() => Technique::Liar,
            () if sets.is_some() => Technique::Combinations,
            () => Technique::Clue,
        };
        (technique, sentences.iter().map(|text| sentence(text)).join(" "))
    }

    /// What the relation takes from cells outside it.
    fn beyond(&self, relation: &Relation, subject: &str) -> Option<String> {
        let outside = self.step.removes.iter().copied().filter(|removed| !relation.scope.contains(&removed.var));
        let outside = outside.filter(|&removed| !self.goes_without_saying(removed)).collect_vec();
        let denials = clauses(self.theory.denials(&outside));
        let digits: ValueSet = outside.iter().map(|removed| removed.value).collect();
        let is_plain = !outside.iter().any(|removed| self.theory.links.has_tables(removed.var));
        (!outside.is_empty()).then(|| match is_plain {
            true => format!("{subject} needs {}, so {denials}", list(digits.iter().map(a), "and")),
            false => format!("{subject} must be filled somehow, so {denials}"),
        })
    }

    /// Why a lone statement cannot hold.
    pub(super) fn lone_conflict(&self, id: usize) -> String {
        let premises = self.theory.statements[id].relation().map(|relation| self.premises(relation));
        let conflict = premises.unwrap_or_default() + &self.conflict(id) + &self.by_links();
        match &self.theory.statements[id].source {
            Source::Sum(sum) => format!("{} {}", sentence(&self.theory.derivation(sum)), sentence(&conflict)),
            _ => sentence(&conflict),
        }
    }
}
