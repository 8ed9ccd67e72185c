//! A digit that counts the leading flags that are set, in several rows of flags.

use super::prelude::*;

/// The variables are the digit, then the flags of each arm.
#[derive(Debug)]
pub struct Arms {
    /// The number of flags of each arm, which is below 64.
    pub lengths: Vec<usize>,
    /// What the digit counts besides.
    pub base: i32,
}

/// The numbers of leading flags that can be set.
fn runs(flags: &[IntVar], store: &Store) -> ValueSet {
    let longest = flags.iter().take_while(|&&flag| store.of(flag).contains(1)).count();
    let can_end = |run: usize| flags.get(run).is_none_or(|&next| store.of(next).contains(0));
    (0..=longest).map(|run| ValueSet::single_if(can_end(run), run)).collect()
}

impl Propagator for Arms {
    fn narrow(&self, vars: &[IntVar], _: bool, store: &mut Store) -> Narrowed {
        store.spend(4 * vars.len());
        let (mut rest, mut totals) = (&vars[1..], ValueSet::single(self.base));
        let mut arms = Vec::with_capacity(self.lengths.len());
        for &length in &self.lengths {
            let flags = rest.split_off(..length).unwrap_or_default();
            let runs = runs(flags, store);
            arms.push((flags, runs, totals));
            totals = runs.iter().map(|run| totals.shifted(run.into())).collect();
        }
        store.keep(vars[0], totals)?;
        let mut goals = store.of(vars[0]);
        for (flags, runs, before) in arms.into_iter().rev() {
            let runs = runs.filter(|run| before.shifted(run.into()).meets(goals));
            goals = runs.iter().map(|run| goals.shifted((-run).into())).collect();
            let (set, open) = flags.split_at(runs.lowest() as usize);
            set.iter().try_for_each(|&flag| store.keep(flag, ValueSet::single(1)))?;
            if let (Some(&next), false) = (open.first(), runs.has_several()) {
                store.keep(next, ValueSet::single(0))?;
            }
        }
        Ok(())
    }
}
