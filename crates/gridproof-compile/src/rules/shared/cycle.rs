//! Lines along which classes of digits take turns.

use crate::rules::prelude::*;

/// Two cells of the line share a class exactly if their distance is a multiple of the period.
pub struct Cycle<'a, Class> {
    pub cells: &'a [Cell],
    /// At least 1.
    pub period: usize,
    /// The class of a digit; `None` bars it from the line.
    pub class: Class,
}

impl<Class: Fn(i32) -> Option<usize>> Cycle<'_, Class> {
    pub fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.digits(self.cells);
        let classes: Option<Vec<_>> = digits.iter().map(|&digit| (self.class)(digit)).collect();
        let holds = classes.is_some_and(|classes| {
            let round = &classes[..self.period.min(classes.len())];
            round.iter().all_unique() && classes.iter().zip(round.iter().cycle()).all(|(is, due)| is == due)
        });
        Outcome::check(holds, self.cells, || format!("the groups do not take turns in {}", digits.iter().join(" ")))
    }

    pub fn lower(&self, cx: &Lowering<'_>) -> Formula {
        let Self { cells, period, class } = self;
        if cells.len().min(*period) > cx.digits_among(cells).len() {
            return Formula::FALSE;
        }
        let classes: Vec<_> = (0..=cx.digits_among(cells).highest()).map(class).collect();
        let mut parts = Vec::new();
        for (position, &cell) in cells.iter().enumerate() {
            parts.push(cx.such_that(cell, |digit| class(digit).is_some()));
            for (distance, &later) in (1..=*period).zip(&cells[position + 1..]) {
                let same = distance == *period;
                parts.push(cx.pair(cell, later, |a, b| (classes[a as usize] == classes[b as usize]) == same));
            }
        }
        Formula::all(parts)
    }
}
