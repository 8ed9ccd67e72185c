//! Digits as the heights of buildings in a line.

use super::prelude::*;

fn above(height: i32) -> ValueSet {
    ValueSet::range(height + 1, 63)
}

fn below(height: i32) -> ValueSet {
    ValueSet::range(0, height - 1)
}

/// So many buildings are taller than all before them, and than 0.
#[derive(Debug)]
pub struct Visible(pub usize);

impl Propagator for Visible {
    fn narrow(&self, line: &[IntVar], differ: bool, store: &mut Store) -> Narrowed {
        let (wanted, width) = (self.0, self.0 + 2);
        // The numbers seen before a position from which the wanted one is within reach.
        let counts = |position: usize| wanted.saturating_sub(line.len() - position)..wanted.min(position) + 1;
        let hiding = |heights: ValueSet| above(heights.lowest() - i32::from(!differ || heights.contains(0)));
        // By position and number seen: what the tallest building so far may be.
        let mut tallest = vec![ValueSet::EMPTY; (line.len() + 1) * width];
        tallest[0] = ValueSet::single(0);
        let mut met = ValueSet::EMPTY;
        for (position, heights) in line.iter().map(|&var| store.of(var)).enumerate() {
            met |= heights;
            let roomy = above(if differ { met.iter().nth(position).ok_or(Conflict)? - 1 } else { -1 });
            for at in counts(position).map(|seen| position * width + seen) {
                let before = tallest[at];
                tallest[at + width] |= before & hiding(heights) & roomy;
                tallest[at + width + 1] |= heights & above(before.lowest()) & roomy;
            }
        }
        let mut goals = vec![ValueSet::EMPTY; width];
        goals[wanted] = tallest[line.len() * width + wanted];
        for (position, &var) in line.iter().enumerate().rev() {
            let (heights, mut kept) = (store.of(var), ValueSet::EMPTY);
            for seen in 0..=wanted {
                let before = tallest[position * width + seen];
                let (stays, rises) = (before & hiding(heights) & goals[seen], heights & above(before.lowest()));
                let rises = rises & goals[seen + 1];
                kept |= rises | below(stays.highest() + i32::from(!differ || stays.highest() == 0));
                goals[seen] = stays | before & below(rises.highest());
            }
            store.keep(var, kept)?;
        }
        store.spend(4 * line.len() * width);
        Ok(())
    }
}

/// The first building that is lower than one before it has this height.
#[derive(Debug)]
pub struct FirstHidden(pub i32);

impl Propagator for FirstHidden {
    fn narrow(&self, line: &[IntVar], differ: bool, store: &mut Store) -> Narrowed {
        let hidden = ValueSet::single(self.0);
        let others = if differ { !hidden } else { ValueSet::ALL };
        // By position: what the last height may be if none has been hidden, and whether the hidden one can be there.
        let mut rising = Vec::with_capacity(line.len());
        let mut last = ValueSet::single(0);
        for (position, heights) in line.iter().map(|&var| store.of(var)).enumerate() {
            rising.push((last, heights.meets(hidden) && last.meets(above(self.0))));
            last = heights & others & above(last.lowest() - i32::from(!differ || position == 0));
        }
        store.spend(6 * line.len());
        let first = rising.iter().position(|&(_, hides)| hides).ok_or(Conflict)?;
        let mut goals = ValueSet::EMPTY;
        for (position, (&var, &(last, hides))) in line.iter().zip(&rising).enumerate().rev() {
            let when = |condition, values| if condition { values } else { ValueSet::EMPTY };
            store.keep(var, goals | when(hides, hidden) | when(position > first, others))?;
            goals = last & (when(hides, above(self.0)) | below(goals.highest() + i32::from(!differ)));
        }
        Ok(())
    }
}
