//! Plays the moves of a path forwards, checks each, and puts it into words.

use gridproof_encode::Interrupt;
use gridproof_solve::Stop;
use itertools::Itertools;

use crate::moves::{Kind, Move};
use crate::position::Position;
use crate::prover::{Consequences, Proof, Prover};
use crate::theory::{Source, Theory};
use crate::trim::Found;
use crate::wording::{self, Account};
use crate::{Step, verify};

/// The cases allowed for the words of a step, if the position after trimming takes more than its own did.
const SPARE_CASES: u32 = 2000;
/// So many open cells, or so many filled ones, that a grid-wide rule reads count as one more statement.
const OPEN_CELLS_A_STATEMENT: usize = 4;
const FILLED_CELLS_A_STATEMENT: usize = 16;
/// The most open cells of a derived sum that counts as one statement.
const EASY_SUM: usize = 3;
/// So many cases inside one clue count as one more statement, and each doubling as another.
const CASES_A_STATEMENT: u32 = 6;

/// Adds each step to `shown` with the position after it. At the end the fog has lifted `last_lifted` times.
pub fn replay(
    path: Vec<Found>,
    mut position: Position,
    prover: &mut Prover<'_>,
    interrupt: &Interrupt,
    last_lifted: usize,
    shown: &mut Vec<(Step, Position)>,
) -> Result<(), Stop> {
    let theory = prover.theory;
    let mut last = None;
    let lifts = path.iter().skip(1).map(|found| found.before.lifted).chain([last_lifted]).collect_vec();
    for (Found { mut step, .. }, lifted) in path.into_iter().zip(lifts) {
        let (before, is_last) = (position.clone(), step.is_contradiction());
        prover.load(&before);
        step.removes.retain(|&removed| before.has(removed));
        if !step.removes.is_empty() && !step.is_wide(theory) {
            widen(&mut step, prover)?;
        }
        step.make(&mut position, theory);
        position.lift(lifted, theory);
        if step.is_contradiction() && !is_last {
            continue;
        }
        let account = account(&step, &before, &position, prover)?;
        if !verify::follows(&step, &account.linking, &before, theory, interrupt)? {
            return Err(Stop::fault(format!("a step does not follow from what it names: {}", account.tell().text)));
        }
        let (told, run) = (account.tell(), wording::run_of(&step, theory));
        let is_sequel = shown.last().is_some_and(|(earlier, _)| wording::is_sequel(&told, earlier));
        match shown.last_mut().filter(|_| is_sequel || run.is_some() && run == last) {
            Some((earlier, after)) => {
                wording::merge(earlier, told, &position, theory);
                after.clone_from(&position);
            }
            None => shown.push((told, position.clone())),
        }
        last = run.filter(|_| !is_sequel);
    }
    Ok(())
}

/// A solver who sees a pattern or reads a clue takes all that it gives, and not just what is needed later.
fn widen(step: &mut Move, prover: &mut Prover<'_>) -> Result<(), Stop> {
    let theory = prover.theory;
    let is_whole = step.kind != Kind::Argument || wording::wing(&step.statements, prover.root(), theory).is_some();
    if (is_whole || step.cases == 0 && step.removes.iter().any(|removed| theory.is_lie(removed.var)))
        && let Consequences::Removes(removes) = prover.consequences(&step.statements, step.cases)?
    {
        let more = removes.into_iter().filter(|removed| is_whole || theory.is_lie(removed.var));
        step.removes = step.removes.iter().copied().chain(more).sorted().dedup().collect();
    }
    Ok(())
}

/// Finds out what there is to say about a move. The prover is at `before`.
fn account<'a, 't: 'a>(
    step: &'a Move,
    before: &'a Position,
    after: &'a Position,
    prover: &mut Prover<'t>,
) -> Result<Account<'a>, Stop> {
    let theory = prover.theory;
    let targets = step.targets();
    let mut proofs = Vec::new();
    for &target in &targets {
        let proof = prover.refute_by(&step.statements, target, step.cases)?;
        proofs.extend(
            proof.map_or_else(|| prover.refute_by(&step.statements, target, SPARE_CASES), |one| Ok(Some(one)))?,
        );
    }
    let linking = match proofs.len() == targets.len() {
        true => proofs.iter().flat_map(|proof| proof.linking.iter().copied()).collect_vec(),
        false => linking_near(step, theory, before),
    };
    let own = step.statements.iter().filter_map(|&statement| theory.clue_of(statement));
    let linking = own.chain(linking).unique().collect();
    let reads = step.reads(before, prover)?;
    let size = size(step, &proofs, &reads, before, theory);
    Ok(Account { theory, step, before, after, proofs, linking, reads, size })
}

/// Every clue that links a candidate of the move's statements.
fn linking_near(step: &Move, theory: &Theory<'_>, before: &Position) -> Vec<usize> {
    let read = step.statements.iter().flat_map(|&statement| theory.statements[statement].candidates(&before.domains));
    read.flat_map(|read| theory.links.of(read.var, before.lifted)).filter_map(|link| link.clue).collect()
}

fn size(step: &Move, proofs: &[Proof], reads: &[usize], before: &Position, theory: &Theory<'_>) -> u32 {
    let statements = step.statements.iter().map(|&statement| &theory.statements[statement]);
    let weight: u32 = statements.clone().map(|statement| statement.weight).sum();
    let cases = proofs.iter().map(|proof| proof.cases).max().unwrap_or(step.cases);
    let filled = reads.iter().filter(|&&var| before.placed[var]).count();
    let reading = (reads.len() - filled) / OPEN_CELLS_A_STATEMENT + filled / FILLED_CELLS_A_STATEMENT;
    let reading = if step.is_wide(theory) { reading as u32 } else { 0 };
    match step.kind {
        Kind::Singles => 1,
        Kind::Pattern => weight,
        Kind::Lone => {
            let own = match &theory.statements[step.statements[0]].source {
                Source::Sum(sum) => {
                    1 + u32::from(before.open_among(&sum.innies) + before.open_among(&sum.outies) > EASY_SUM)
                }
                _ => weight.max(1),
            };
            own + (1 + cases / CASES_A_STATEMENT).ilog2() + reading
        }
        Kind::Argument => weight + cases + reading,
    }
}
