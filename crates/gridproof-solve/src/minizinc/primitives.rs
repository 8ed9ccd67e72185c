//! Formulas as MiniZinc expressions, some of which call `library.mzn`.

use gridproof_encode::diagram::Diagram;
use gridproof_encode::{Automaton, Connected, Formula, Halt, IntVar, Interrupt, MAX_STATES, Model, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub struct Writer<'a> {
    model: &'a Model,
    names: &'a [String],
    interrupt: &'a Interrupt,
    /// The text of each different table, with its number.
    tables: FxHashMap<String, usize>,
}

pub fn set(values: ValueSet) -> String {
    match values.len() > 2 && values == ValueSet::range(values.lowest(), values.highest()) {
        true => format!("{}..{}", values.lowest(), values.highest()),
        false => format!("{{{}}}", values.iter().join(", ")),
    }
}

/// "The total of the terms is from `low` to `high`". It can be from `least` to `most`, which keeps the bounds small.
fn total_within(terms: Vec<String>, (least, most): (i64, i64), low: i64, high: i64) -> String {
    match (low.max(least), high.min(most)) {
        (low, high) if low > high => "false".into(),
        bounds if bounds == (least, most) => "true".into(),
        (low, high) if low == high => format!("sum([{}]) = {low}", terms.join(", ")),
        (low, high) => format!("sum([{}]) in {low}..{high}", terms.join(", ")),
    }
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model, names: &'a [String], interrupt: &'a Interrupt) -> Self {
        Self { model, names, interrupt, tables: FxHashMap::default() }
    }

    /// The declarations of the tables that the expressions so far name.
    pub fn tables(&self) -> impl Iterator<Item = String> {
        let tables = self.tables.iter().sorted_by_key(|&(_, number)| number);
        tables.map(|(rows, number)| format!("array[int, int] of int: table{number} = [| {rows} |];"))
    }

    /// For a formula that must hold. Only there can every solver take a global constraint.
    pub fn required(&mut self, formula: &Formula) -> Result<String, Halt> {
        self.expression(formula, true)
    }

    fn expression(&mut self, formula: &Formula, is_required: bool) -> Result<String, Halt> {
        let model = self.model;
        Ok(match formula {
            Formula::Constant(value) => value.to_string(),
            Formula::Within(var, values) => match *values & self.domain(*var) {
                values if values.len() == 1 => format!("{} = {}", self.name(*var), values.lowest()),
                values => format!("{} in {}", self.name(*var), set(values)),
            },
            Formula::Not(inner) => format!("not ({})", self.expression(inner, false)?),
            Formula::All(parts) => format!("forall([{}])", self.each(parts)?.join(", ")),
            Formula::Any(parts) => format!("exists([{}])", self.each(parts)?.join(", ")),
            Formula::Pair(pair) => {
                // On the declared values, the pairs of one rule share a table.
                let [first, second] = pair.vars.map(|var| model.values(var).iter().collect_vec());
                let rows = first.into_iter().cartesian_product(second).filter(|&(a, b)| pair.allows(a, b));
                self.one_of(self.list(&pair.vars), rows.map(|(a, b)| vec![a, b]).collect(), is_required)
            }
            Formula::Table(vars, rows) => {
                let fits = |row: &&Vec<i32>| vars.iter().zip(*row).all(|(&var, &at)| model.values(var).contains(at));
                self.one_of(self.list(vars), rows.iter().filter(fits).cloned().collect(), is_required)
            }
            Formula::ValueSets(vars, sets) => {
                let values: ValueSet = vars.iter().map(|&var| model.values(var)).collect();
                let row = |chosen: &ValueSet| values.iter().map(|value| chosen.contains(value).into()).collect();
                let rows = sets.iter().filter(|chosen| chosen.is_subset(values)).map(row).collect();
                self.one_of(format!("occurrences({}, {})", self.list(vars), set(values)), rows, is_required)
            }
            Formula::Sum(sum) => {
                let bounds = sum.terms.iter().map(|&(weight, var)| self.domain(var).bounds_times(weight));
                let bounds = bounds.fold((0, 0), |total, term| (total.0 + term.0, total.1 + term.1));
                let term = |&(weight, var): &(i64, IntVar)| match weight {
                    1 => self.name(var).into(),
                    _ => format!("{weight} * {}", self.name(var)),
                };
                total_within(sum.terms.iter().map(term).collect(), bounds, sum.low, sum.high)
            }
            Formula::Count(count) => {
                let items = self.each(&count.items)?.into_iter().map(|item| format!("bool2int({item})"));
                let terms = items.chain(count.less.map(|var| format!("-{}", self.name(var)))).collect();
                let (least, most) = count.less.map_or((0, 0), |var| self.domain(var).bounds_times(-1));
                total_within(terms, (least, most + count.items.len() as i64), count.low, count.high)
            }
            Formula::AllDifferent(vars) => format!("all_different({})", self.list(vars)),
            Formula::Accepted(vars, automaton) => self.accepted(vars, automaton, is_required)?,
            Formula::Connected(connected) => self.joined(connected)?,
            _ => unreachable!("witnesses have become variables, and no rule has brought its own propagator"),
        })
    }

    fn each(&mut self, parts: &[Formula]) -> Result<Vec<String>, Halt> {
        parts.iter().map(|part| self.expression(part, false)).collect()
    }

    fn domain(&self, var: IntVar) -> ValueSet {
        self.model.domains[var.index()]
    }

    fn name(&self, var: IntVar) -> &'a str {
        &self.names[var.index()]
    }

    fn list(&self, vars: &[IntVar]) -> String {
        format!("[{}]", vars.iter().map(|&var| self.name(var)).join(", "))
    }

    fn table(&mut self, rows: &[Vec<i32>]) -> String {
        let (text, next) = (rows.iter().map(|row| row.iter().join(", ")).join(" | "), self.tables.len() + 1);
        format!("table{}", self.tables.entry(text).or_insert(next))
    }

    fn one_of(&mut self, list: String, rows: Vec<Vec<i32>>, is_required: bool) -> String {
        match rows.first() {
            None => "false".into(),
            Some(row) if row.is_empty() => "true".into(),
            Some(_) => format!("{}({list}, {})", if is_required { "table" } else { "is_row" }, self.table(&rows)),
        }
    }

    /// A path is a witness, so inside another formula the word is followed through the complement, which is
    /// deterministic. Node 0 is then where the word has left it.
    fn accepted(&mut self, vars: &[IntVar], automaton: &Automaton, is_required: bool) -> Result<String, Halt> {
        let domains = vars.iter().map(|&var| self.domain(var)).collect_vec();
        let mut diagram = Diagram::unroll(automaton, &domains, self.interrupt)?;
        if !is_required {
            diagram = Diagram::complement(diagram.as_ref(), &domains, MAX_STATES, self.interrupt)?;
        }
        let Some(Diagram { layers }) = diagram.as_ref().filter(|_| !vars.is_empty()) else {
            return Ok((diagram.is_some() == is_required).to_string());
        };
        let mut moves = Vec::new();
        for (layer, (nodes, &domain)) in (1..).zip(layers.iter().zip(&domains)) {
            for (node, edges) in (0..).zip([&Vec::new()].into_iter().chain(nodes)) {
                let taken: ValueSet = edges.iter().map(|&(values, _)| values).collect();
                let leaving = (!is_required).then_some((domain - taken, 0));
                for (values, next) in edges.iter().map(|&(values, next)| (values, next as i32 + 1)).chain(leaving) {
                    moves.extend(values.iter().map(|value| vec![layer, node, value, next]));
                }
            }
        }
        Ok(format!("last_node({}, {}) = {}", self.list(vars), self.table(&moves), u8::from(is_required)))
    }

    fn joined(&mut self, Connected { members, edges, terminals, .. }: &Connected) -> Result<String, Halt> {
        if terminals.len() < 2 {
            return Ok("true".into());
        }
        let mut neighbours = vec![Vec::new(); members.len()];
        edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).for_each(|(from, to)| neighbours[from].push(to));
        let nodes = |nodes: &Vec<usize>| format!("{{{}}}", nodes.iter().map(|node| node + 1).join(", "));
        let (members, neighbours) = (self.each(members)?.join(", "), neighbours.iter().map(nodes).join(", "));
        Ok(format!("joined([{members}], [{neighbours}], {})", nodes(terminals)))
    }
}
