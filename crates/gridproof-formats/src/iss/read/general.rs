//! Pair tables, regular expressions and automata.

use std::collections::hash_map::Entry;

use base64::Engine;
use gridproof_compile::Rule;
use gridproof_compile::rules::{Automaton, Pairs, Regex};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::expand::Reader;
use super::token::{Word, demand, first};
use super::tree::Node;
use crate::ReadError;
use crate::iss::{bit_table, nfa};

impl Reader<'_> {
    /// One rule for each list of cells. An empty argument ends a list, and so does a name, which begins with `_`.
    pub fn general(&mut self, node: &Node<'_>, args: &[Word<'_>]) -> Result<Vec<Rule>, ReadError> {
        let (head, rest) = first(args, "every argument")?;
        let lists = rest.split(|item| item.is_empty() || item.starts_with('_')).filter(|list| !list.is_empty());
        let copies = lists.clone().count();
        match node.name {
            "NFA" => {
                let nfa::Decoded { machine, symbols } = self.machine(node, head)?;
                let automaton = |list| {
                    let segments = self.segments(list)?;
                    let readable = segments.len() == 1 || symbols > self.board.digits().len();
                    demand(readable, "the cells are in segments, but the automaton has no symbol for a break")?;
                    Ok(Automaton { segments, machine: machine.clone() }.into())
                };
                lists.map(automaton).collect()
            }
            "Regex" => {
                let pattern = pattern(head)?;
                self.spend(copies.saturating_mul(pattern.len()))?;
                lists.map(|list| Ok(Regex { cells: self.cells(list)?, pattern: pattern.clone() }.into())).collect()
            }
            name => {
                let (allowed, all_pairs) = (self.pair_table(head, name.starts_with("Binary"))?, name.ends_with('X'));
                if all_pairs && !allowed.iter().all(|&(a, b)| allowed.binary_search(&(b, a)).is_ok()) {
                    return Err(head.error("is not symmetric, as a table for all pairs must be"));
                }
                self.spend(copies.saturating_mul(size_of_val(&allowed[..])))?;
                lists
                    .map(|list| Ok(Pairs { cells: self.cells(list)?, allowed: allowed.clone(), all_pairs }.into()))
                    .collect()
            }
        }
    }

    fn machine(&mut self, node: &Node<'_>, text: &Word<'_>) -> Result<nfa::Decoded, ReadError> {
        Ok(match self.machines.entry(node.token.start) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                let decoded = nfa::decode(text, self.board.digits());
                place.insert(decoded.map_err(|fault| text.error(format!("is an automaton that {fault}")))?).clone()
            }
        })
    }

    /// The allowed pairs, sorted. The older spelling exchanges the last two letters of the alphabet.
    fn pair_table(&self, key: &Word<'_>, is_old: bool) -> Result<Vec<(i32, i32)>, ReadError> {
        let (low, values) = (self.board.digits().lowest(), self.board.digits().len());
        if key.len() > (values * values).div_ceil(6) {
            return Err(key.error(format!("is too long for a table of pairs of {values} values")));
        }
        let respelt = key.chars().map(|letter| match letter {
            '-' if is_old => '_',
            '_' if is_old => '-',
            _ => letter,
        });
        let bits =
            bit_table::decode(&respelt.collect::<String>()).ok_or_else(|| key.error("is not a table of pairs"))?;
        let pair = |bit: usize| (low + (bit / values) as i32, low + (bit % values) as i32);
        Ok(bits.into_iter().filter(|&bit| bit < values * values).map(pair).collect_vec())
    }
}

fn pattern(word: &Word<'_>) -> Result<String, ReadError> {
    let bytes =
        if word.contains('%') { Some(percent_decode_str(word).collect()) } else { nfa::BASE64.decode(&**word).ok() };
    let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(text.ok_or_else(|| word.error("is not a pattern in base64url"))?.split_whitespace().collect())
}
