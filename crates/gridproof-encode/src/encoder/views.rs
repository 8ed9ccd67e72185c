//! Literals that describe variables: one value, a set of values, a bound, a value among several variables.

use std::rc::Rc;

use super::Encoder;
use crate::{IntVar, Lit, Model, ValueSet};

/// For each variable that has been used, a literal for each value up to its highest.
#[derive(Clone, Debug)]
pub(super) struct Views {
    spans: Vec<Option<(u32, u32)>>,
    lits: Vec<Lit>,
}

impl Views {
    pub fn new(variables: usize) -> Self {
        Self { spans: vec![None; variables], lits: Vec::new() }
    }

    #[inline]
    pub fn of(&self, var: IntVar) -> &[Lit] {
        self.spans[var.index()].map_or(&[], |(start, end)| &self.lits[start as usize..end as usize])
    }

    #[inline]
    pub fn get(&self, var: IntVar, value: i32) -> Lit {
        self.of(var).get(value as usize).copied().unwrap_or(Lit::FALSE)
    }

    fn set(&mut self, var: IntVar, values: ValueSet, mut lit: impl FnMut(i32) -> Lit) {
        let start = self.lits.len() as u32;
        let lits = (0..=values.highest()).map(|value| if values.contains(value) { lit(value) } else { Lit::FALSE });
        self.lits.extend(lits);
        self.spans[var.index()] = Some((start, self.lits.len() as u32));
    }
}

/// For each value, the literal "it occurs among these variables".
#[derive(Clone)]
pub(super) struct Presence(Rc<[Lit]>);

impl Presence {
    #[inline]
    pub fn of(&self, value: i32) -> Lit {
        self.0.get(value as usize).copied().unwrap_or(Lit::FALSE)
    }
}

impl Encoder<'_> {
    /// Gives the variables that the caller reads their literals, the answers first.
    pub(super) fn declare(&mut self, model: &Model) {
        if self.settings.explicit_answers {
            for &var in model.answers() {
                self.views.set(var, model.values(var), |_| self.cnf.fresh());
            }
            for &var in model.answers() {
                for value in (model.values(var) - self.domain(var)).iter() {
                    self.clause([!self.views.get(var, value)]);
                }
                self.one_value(var);
            }
        }
        for &var in model.answers().iter().chain(model.observed_vars()) {
            self.ensure_view(var);
        }
    }

    #[inline]
    fn ensure_view(&mut self, var: IntVar) {
        if self.views.spans[var.index()].is_none() {
            self.create_view(var);
        }
    }

    fn create_view(&mut self, var: IntVar) {
        let domain = self.domain(var);
        match domain.len() {
            1 => self.views.set(var, domain, |_| Lit::TRUE),
            2 => {
                let high = self.fresh();
                self.views.set(var, domain, |value| high.is(value == domain.highest()));
            }
            _ => {
                self.views.set(var, domain, |_| self.cnf.fresh());
                self.one_value(var);
            }
        }
    }

    fn one_value(&mut self, var: IntVar) {
        let lits: Vec<_> = self.domain(var).iter().map(|value| self.views.get(var, value)).collect();
        self.clause(lits.iter().copied());
        self.at_most_one(Lit::TRUE, &lits);
    }

    /// Defines "the variable has this value".
    #[inline]
    pub(super) fn is(&mut self, var: IntVar, value: i32) -> Lit {
        let domain = self.domain(var);
        if !domain.contains(value) {
            return Lit::FALSE;
        }
        if domain.only().is_some() {
            return Lit::TRUE;
        }
        self.ensure_view(var);
        self.views.get(var, value)
    }

    /// The clause "if all of `premises`, the variable has one of `values`".
    pub(super) fn implies_within<const N: usize>(&mut self, premises: [Lit; N], var: IntVar, values: ValueSet) {
        let domain = self.domain(var);
        let (inside, outside) = (domain & values, domain - values);
        if let Some(value) = outside.only() {
            let banned = self.is(var, value);
            self.implies_any(premises, [!banned]);
        } else if !outside.is_empty() {
            self.ensure_view(var);
            let mut options = [Lit::FALSE; 64];
            options.iter_mut().zip(inside.iter()).for_each(|(slot, value)| *slot = self.views.get(var, value));
            self.implies_any(premises, options[..inside.len()].iter().copied());
        }
    }

    /// Asserts that the variable has one of `values`.
    pub(super) fn assert_within(&mut self, guard: Lit, var: IntVar, values: ValueSet) {
        let domain = self.domain(var);
        let outside = domain - values;
        if guard != Lit::TRUE && outside.len() > 1 {
            let within = self.within(var, values);
            return self.clause([!guard, within]);
        }
        for value in outside.iter() {
            let banned = self.is(var, value);
            self.clause([!guard, !banned]);
        }
    }

    /// Defines "the variable has one of `values`".
    pub(super) fn within(&mut self, var: IntVar, values: ValueSet) -> Lit {
        let domain = self.domain(var);
        let (inside, outside) = (domain & values, domain - values);
        if inside.is_empty() || outside.is_empty() {
            return Lit::constant(!inside.is_empty());
        }
        if let Some(value) = inside.only() {
            return self.is(var, value);
        }
        if let Some(value) = outside.only() {
            return !self.is(var, value);
        }
        // A set and its complement share a literal, kept under the side without the lowest value.
        if inside.contains(domain.lowest()) {
            return !self.within(var, outside);
        }
        if let Some(&known) = self.memberships.get(&(var, inside)) {
            return known;
        }
        if inside.lowest() > outside.highest() {
            self.define_order(var);
            return self.memberships[&(var, inside)];
        }
        let within = self.fresh();
        for value in domain.iter() {
            let is = self.is(var, value);
            self.clause([!is, within.is(inside.contains(value))]);
        }
        self.implies_within([within], var, inside);
        self.implies_within([!within], var, outside);
        self.memberships.insert((var, inside), within);
        within
    }

    /// Defines "the variable is at least `bound`".
    pub(super) fn at_least(&mut self, var: IntVar, bound: i32) -> Lit {
        self.within(var, ValueSet::range(bound, 63))
    }

    /// The order view: a ladder of "at least" literals, of which the two ends are direct literals.
    fn define_order(&mut self, var: IntVar) {
        let domain = self.domain(var);
        let values: Vec<_> = domain.iter().collect();
        let mut this = !self.is(var, values[0]);
        for index in 1..values.len() - 1 {
            let next = if index + 2 == values.len() { self.is(var, values[index + 1]) } else { self.fresh() };
            self.memberships.insert((var, domain & ValueSet::range(values[index + 1], 63)), next);
            let is = self.is(var, values[index]);
            self.clause([!next, this]);
            self.clause([!is, this]);
            self.clause([!is, !next]);
            self.clause([!this, next, is]);
            this = next;
        }
    }

    /// Defines, for each value, "it occurs among the variables", which must be sorted.
    pub(super) fn presence(&mut self, vars: &[IntVar]) -> Presence {
        if let Some(known) = self.presences.get(vars) {
            return known.clone();
        }
        let possible: ValueSet = vars.iter().map(|&var| self.domain(var)).collect();
        let placed: ValueSet = vars.iter().filter_map(|&var| self.domain(var).only()).collect();
        let values = 0..=possible.highest();
        let presence = Presence(if placed.is_empty() {
            let elsewhere = self.smaller_rest_of_house(vars).map(|(rest, _)| self.presence(&rest));
            values.map(|value| self.define_present(vars, value, elsewhere.as_ref())).collect()
        } else {
            let open: Vec<_> = vars.iter().copied().filter(|&var| self.domain(var).len() > 1).collect();
            let among_open = self.presence(&open);
            values.map(|value| if placed.contains(value) { Lit::TRUE } else { among_open.of(value) }).collect()
        });
        self.presences.insert(vars.to_vec(), presence.clone());
        presence
    }

    fn define_present(&mut self, vars: &[IntVar], value: i32, elsewhere: Option<&Presence>) -> Lit {
        let holders = self.holders(vars, value);
        let Some(elsewhere) = elsewhere.filter(|_| !holders.is_empty()) else { return self.any(&holders) };
        let present = !elsewhere.of(value);
        self.equate_with_any(present, &holders);
        present
    }

    /// If the variables are most of the open ones of some house: the other open ones, and the values of both together.
    /// A value is then among the variables exactly if it is not among the rest.
    pub(super) fn smaller_rest_of_house(&self, vars: &[IntVar]) -> Option<(Vec<IntVar>, ValueSet)> {
        let mut houses = self.facts.houses_around(vars).filter(|_| self.options.complements);
        houses.find_map(|house| {
            let others = house.vars.iter().copied().filter(|var| !vars.contains(var));
            let placed: ValueSet = others.clone().filter_map(|var| self.domain(var).only()).collect();
            let rest: Vec<_> = others.filter(|&var| self.domain(var).len() > 1).collect();
            let placed_is_gone = vars.iter().all(|&var| !self.domain(var).meets(placed));
            (rest.len() < vars.len() && placed_is_gone).then_some((rest, house.values - placed))
        })
    }
}
