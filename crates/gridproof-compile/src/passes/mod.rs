//! Passes over primitives. They use only what holds unconditionally, and keep the set of solutions.

mod climber;
mod combined_sums;
mod equations;
mod implied_sums;
mod leftovers;
mod pieces;
mod planarity;
mod prune;
mod regions;
mod set_sizes;

use gridproof_encode::facts::Facts;
use gridproof_encode::{Formula, Halt, Model, Origin, Settings};

use crate::Board;
use equations::Equations;

pub fn run(model: &mut Model, board: &Board, settings: &Settings) -> Result<(), Halt> {
    let (options, interrupt) = (&settings.options, &settings.interrupt);
    if options.prune && prune::run(model, interrupt)? == prune::Outcome::Settled {
        return Ok(());
    }
    let has_sums = model.statements.iter().any(|statement| matches!(statement.formula, Formula::Sum(_)));
    let facts = Facts::of(model);
    let mut implied = Vec::new();
    if has_sums && (options.implied_sums || options.combined_sums) {
        let equations = Equations::of(model);
        if options.implied_sums {
            implied.extend(implied_sums::find(&equations, &facts, model, board, interrupt)?);
        }
        if options.combined_sums {
            implied.extend(combined_sums::find(&equations, &facts, model, interrupt)?);
        }
    }
    if options.leftovers {
        implied.extend(leftovers::find(&facts, model, board));
    }
    if options.set_sizes {
        set_sizes::run(model);
    }
    if options.planarity {
        implied.extend(planarity::find(model, board)?);
    }
    if options.pieces {
        model.partitions = pieces::find(&facts, model);
    }
    if !implied.is_empty() {
        implied.into_iter().for_each(|formula| model.require_from(Origin::Implied, formula));
        if options.prune {
            prune::run(model, interrupt)?;
        }
    }
    interrupt.check()
}
