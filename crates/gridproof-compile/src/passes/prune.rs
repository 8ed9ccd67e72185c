//! Narrows each variable's values by what the statements force, and drops what has become certain.

use gridproof_encode::combinations::{MAX_COMBINATIONS, fits, with_total};
use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, Pair, Statement, Sum, ValueSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is no solution, or every variable has one value.
    Settled,
    Open,
}

pub fn run(model: &mut Model, interrupt: &Interrupt) -> Result<Outcome, Halt> {
    loop {
        if let Some(statement) = narrow_to_fixpoint(model, interrupt)? {
            let origin = model.statements[statement].origin;
            model.statements = vec![Statement { formula: Formula::FALSE, origin }];
            model.partitions.clear();
            return Ok(Outcome::Settled);
        }
        if !simplify_statements(model) {
            let fixed = model.domains.iter().all(|domain| domain.len() == 1);
            return Ok(if fixed { Outcome::Settled } else { Outcome::Open });
        }
    }
}

/// Returns the statement that left a variable with no value, if one did.
fn narrow_to_fixpoint(model: &mut Model, interrupt: &Interrupt) -> Result<Option<usize>, Halt> {
    let has_cages = model.statements.iter().any(|s| matches!(s.formula, Formula::Sum(_) | Formula::ValueSets(..)));
    let facts = has_cages.then(|| Facts::of(model));
    let mut narrower = Narrower { changed_at: vec![1; model.domains.len()], domains: &mut model.domains, now: 1 };
    let mut visited_at = vec![0; model.statements.len()];
    loop {
        let round_began = narrower.now;
        for (index, statement) in model.statements.iter().enumerate() {
            if index % 256 == 255 {
                interrupt.check()?;
            }
            if narrower.is_stale(&statement.formula, visited_at[index]) {
                visited_at[index] = narrower.now;
                if narrower.narrow(&statement.formula, facts.as_ref()).is_none() {
                    return Ok(Some(index));
                }
            }
        }
        if narrower.now == round_began {
            return Ok(None);
        }
        interrupt.check()?;
    }
}

/// Returns whether a part of some disjunction has become a statement of its own.
fn simplify_statements(model: &mut Model) -> bool {
    let mut uncovered = false;
    for Statement { formula, origin } in std::mem::take(&mut model.statements) {
        let was_choice = matches!(formula, Formula::Any(_));
        let formula = simplified(formula, &model.domains);
        uncovered |= was_choice && !matches!(formula, Formula::Any(_) | Formula::Constant(true));
        model.require_from(origin, formula);
    }
    uncovered
}

fn simplified(formula: Formula, domains: &[ValueSet]) -> Formula {
    match formula {
        Formula::Within(var, values) if domains[var.index()].is_subset(values) => Formula::TRUE,
        Formula::Within(var, values) if !domains[var.index()].meets(values) => Formula::FALSE,
        Formula::All(parts) => Formula::all(parts.into_iter().map(|part| simplified(part, domains))),
        Formula::Any(parts) => Formula::any(parts.into_iter().map(|part| simplified(part, domains))),
        Formula::Pair(ref pair) => {
            let [first, second] = pair.vars.map(|var| domains[var.index()]);
            if first.iter().all(|value| !pair.partners(value).meets(second)) { Formula::FALSE } else { formula }
        }
        Formula::Sum(ref sum) => {
            let (least, most) = total_bounds(sum, domains);
            if most < sum.low || least > sum.high { Formula::FALSE } else { formula }
        }
        _ => formula,
    }
}

fn term_bounds(weight: i64, domain: ValueSet) -> (i64, i64) {
    let [a, b] = [domain.lowest(), domain.highest()].map(|value| weight * i64::from(value));
    (a.min(b), a.max(b))
}

fn total_bounds(sum: &Sum, domains: &[ValueSet]) -> (i64, i64) {
    let bounds = sum.terms.iter().map(|&(weight, var)| term_bounds(weight, domains[var.index()]));
    bounds.fold((0, 0), |total, term| (total.0 + term.0, total.1 + term.1))
}

/// Its methods return `None` on finding that there is no solution.
struct Narrower<'a> {
    domains: &'a mut [ValueSet],
    /// The time of each variable's last change. Time passes with each change.
    changed_at: Vec<u32>,
    now: u32,
}

impl Narrower<'_> {
    fn is_stale(&self, formula: &Formula, visited_at: u32) -> bool {
        let changed = |var: &IntVar| self.changed_at[var.index()] > visited_at;
        match formula {
            Formula::AllDifferent(vars) | Formula::ValueSets(vars, _) => vars.iter().any(changed),
            Formula::Pair(pair) => pair.vars.iter().any(changed),
            Formula::Sum(sum) => sum.terms.iter().any(|term| changed(&term.1)),
            _ => visited_at == 0,
        }
    }

    #[inline]
    fn domain(&self, var: IntVar) -> ValueSet {
        self.domains[var.index()]
    }

    #[inline]
    fn keep(&mut self, var: IntVar, values: ValueSet) -> Option<()> {
        let domain = self.domain(var);
        if !domain.meets(values) {
            return None;
        }
        if !domain.is_subset(values) {
            self.now += 1;
            self.changed_at[var.index()] = self.now;
            self.domains[var.index()] &= values;
        }
        Some(())
    }

    fn narrow(&mut self, formula: &Formula, facts: Option<&Facts>) -> Option<()> {
        match (formula, facts) {
            (Formula::Constant(false), _) => None,
            (Formula::Within(var, values), _) => self.keep(*var, *values),
            (Formula::AllDifferent(vars), _) => self.singles(vars),
            (Formula::Pair(pair), _) => self.partners(pair),
            (Formula::Sum(sum), Some(facts)) => self.sum(sum, facts),
            (Formula::ValueSets(vars, sets), Some(facts)) => self.one_of_sets(vars, sets, facts),
            _ => Some(()),
        }
    }

    /// Naked singles, and hidden ones if every value must occur.
    fn singles(&mut self, vars: &[IntVar]) -> Option<()> {
        let (mut once, mut twice, mut placed) = (ValueSet::EMPTY, ValueSet::EMPTY, ValueSet::EMPTY);
        for &var in vars {
            let domain = self.domain(var);
            twice |= once & domain;
            once |= domain;
            if domain.only().is_some() {
                if placed.meets(domain) {
                    return None;
                }
                placed |= domain;
            }
        }
        if once.len() < vars.len() {
            return None;
        }
        let hidden = if once.len() == vars.len() { once - twice } else { ValueSet::EMPTY };
        for &var in vars {
            let domain = self.domain(var);
            match (domain & hidden).len() {
                _ if domain.only().is_some() => {}
                0 => self.keep(var, !placed)?,
                1 => self.keep(var, hidden)?,
                _ => return None,
            }
        }
        Some(())
    }

    fn partners(&mut self, pair: &Pair) -> Option<()> {
        let [first, second] = pair.vars;
        let others = self.domain(second);
        self.keep(first, self.domain(first).filter(|value| pair.partners(value).meets(others)))?;
        self.keep(second, self.domain(first).iter().map(|value| pair.partners(value)).collect())
    }

    fn sum(&mut self, sum: &Sum, facts: &Facts) -> Option<()> {
        let sum = sum.without_fixed(self.domains);
        let (least, most) = total_bounds(&sum, self.domains);
        if most < sum.low || least > sum.high {
            return None;
        }
        for &(weight, var) in &sum.terms {
            let (low, high) = term_bounds(weight, self.domain(var));
            let allowed = sum.low - (most - high)..=sum.high - (least - low);
            self.keep(var, self.domain(var).filter(|value| allowed.contains(&(weight * i64::from(value)))))?;
        }
        if let [(a, first), (b, second)] = sum.terms[..] {
            let distinct = facts.differ(first, second);
            let allows =
                |x, y| (sum.low..=sum.high).contains(&(a * i64::from(x) + b * i64::from(y))) && !(distinct && x == y);
            self.partners(&Pair::new([first, second], [self.domain(first), self.domain(second)], allows))?;
        }
        let Some((vars, total)) = sum.plain().filter(|(vars, _)| facts.all_differ(vars)) else { return Some(()) };
        let domains: Vec<_> = vars.iter().map(|&var| self.domain(var)).collect();
        with_total(&domains, &total, MAX_COMBINATIONS).map_or(Some(()), |sets| self.one_of_sets(&vars, &sets, facts))
    }

    /// Keeps the values of some possible set. A value of every possible set is barred from whatever sees all its places.
    fn one_of_sets(&mut self, vars: &[IntVar], sets: &[ValueSet], facts: &Facts) -> Option<()> {
        let domains: Vec<_> = vars.iter().map(|&var| self.domain(var)).collect();
        let possible = sets.iter().filter(|&&set| fits(&domains, set));
        let (some, every) = possible.map(|&set| (set, set)).reduce(|a, b| (a.0 | b.0, a.1 & b.1))?;
        vars.iter().try_for_each(|&var| self.keep(var, some))?;
        for value in every.iter() {
            let places: Vec<_> = vars.iter().copied().filter(|&var| self.domain(var).contains(value)).collect();
            if let [only] = places[..] {
                self.keep(only, ValueSet::single(value))?;
            } else {
                facts.common_peers(&places).try_for_each(|peer| self.keep(peer, !ValueSet::single(value)))?;
            }
        }
        Some(())
    }
}
