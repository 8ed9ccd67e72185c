//! What is one clue on paper is one clue.
//!
//! Two `Escape` clues draw as one shading, whose paths may share no cell; checked apart, they could. Such clues are
//! joined. Where that cannot be done, as for a suspect, the doubt is listed as skipped.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Puzzle;
use crate::{Cell, Rule};

/// A clue, or a part of one that is drawn like a clue.
#[derive(Clone, Copy)]
struct Printed<'a> {
    clue: usize,
    rule: &'a Rule,
}

impl Puzzle {
    #[doc(hidden)]
    pub fn joined_as_printed(mut self) -> Self {
        let (groups, suspects) = (self.look_alikes(), self.suspects());
        if groups.is_empty() {
            return self;
        }
        let is_plain =
            |part: &Printed<'_>| !suspects[part.clue] && std::ptr::eq(part.rule, &self.clues[part.clue].rule);
        let join = |group: &Vec<Printed<'_>>| {
            let first = group.iter().all(is_plain).then(|| group[0].rule.clone())?;
            let whole = group[1..].iter().try_fold(first, |whole, later| whole.logic().joined(later.rule))?;
            Some((whole, group.iter().map(|part| part.clue).collect_vec()))
        };
        let mut kept = vec![true; self.clues.len()];
        for (whole, members) in groups.iter().filter_map(join).collect_vec() {
            members[1..].iter().for_each(|&later| kept[later] = false);
            let (first, second) = (&self.clues[members[0]].id, &self.clues[members[1]].id);
            let others = if members.len() > 2 { format!(" and {} more", members.len() - 2) } else { String::new() };
            let warning = format!("{first} takes in {second}{others}, since on paper they are one clue");
            self.about.warnings.push(warning);
            self.clues[members[0]].rule = whole;
        }
        self.keeping(|clue| kept[clue]).with_doubts_in_print()
    }

    pub(super) fn with_doubts_in_print(mut self) -> Self {
        let mut doubts = self.doubts_in_print();
        doubts.retain(|doubt| !self.about.skipped.contains(doubt));
        self.about.skipped.extend(doubts);
        self
    }

    /// They name no ids, which change when the puzzle is written and read again.
    pub(super) fn doubts_in_print(&self) -> Vec<String> {
        let doubt = |group: &Vec<Printed<'_>>| {
            format!("several {} clues are checked apart, but are drawn as one clue", group[0].rule.name())
        };
        let differ = |group: &&Vec<Printed<'_>>| !group.iter().map(|part| part.rule).all_equal();
        self.look_alikes().iter().filter(differ).map(doubt).unique().collect()
    }

    /// Each set of several clues that look like one, in source order.
    fn look_alikes(&self) -> Vec<Vec<Printed<'_>>> {
        let mut parts = Vec::new();
        let mut first_with: FxHashMap<(&str, [Cell; 2]), usize> = FxHashMap::default();
        // For each part, an earlier one of its set, or itself.
        let mut earlier: Vec<usize> = Vec::new();
        let first_of = |mut part: usize, earlier: &[usize]| {
            while earlier[part] != part {
                part = earlier[part];
            }
            part
        };
        for (clue, whole) in self.clues.iter().enumerate() {
            each_printed(&whole.rule, &mut |rule| {
                let (footprint, own) = (rule.logic().footprint(&self.board), parts.len());
                if !footprint.is_empty() {
                    parts.push(Printed { clue, rule });
                    earlier.push(own);
                }
                for trace in footprint {
                    let other = *first_with.entry((rule.name(), trace)).or_insert(own);
                    let [a, b] = [own, other].map(|part| first_of(part, &earlier));
                    earlier[a.max(b)] = a.min(b);
                }
            });
        }
        let sets = parts.iter().enumerate().map(|(part, &printed)| (first_of(part, &earlier), printed));
        let sets = sets.into_group_map().into_iter().sorted_by_key(|&(first, _)| first);
        sets.map(|(_, set)| set).filter(|set| set.len() > 1).collect()
    }
}

/// The parts of an `All` are drawn with no sign of what holds them together.
fn each_printed<'a>(rule: &'a Rule, visit: &mut impl FnMut(&'a Rule)) {
    match rule {
        Rule::All(all) => all.0.iter().for_each(|part| each_printed(part, visit)),
        _ => {
            visit(rule);
            rule.logic().qualified().into_iter().for_each(|clue| each_printed(clue, visit));
        }
    }
}
