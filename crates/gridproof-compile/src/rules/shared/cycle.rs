//! Lines along which classes of digits take turns.

use crate::rules::prelude::*;

/// Two cells of the line share a class exactly if their distance is a multiple of the period.
pub struct Cycle<'a, Class> {
    pub cells: &'a [Cell],
    /// At least 1.
    pub period: usize,
    /// Whether the classes are of values rather than digits.
    pub of_values: bool,
    /// The class of a number; `None` bars it from the line.
    pub class: Class,
}

impl<Class: Fn(i32) -> Option<usize>> Cycle<'_, Class> {
    pub fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = if self.of_values { grid.values(self.cells) } else { grid.digits(self.cells) };
        let classes: Option<Vec<_>> = digits.iter().map(|&digit| (self.class)(digit)).collect();
        let holds = classes.is_some_and(|classes| {
            let round = &classes[..self.period.min(classes.len())];
            round.iter().all_unique() && classes.iter().zip(round.iter().cycle()).all(|(is, due)| is == due)
        });
        Outcome::check(holds, self.cells, || format!("the groups do not take turns in {}", digits.iter().join(" ")))
    }

    pub fn lower(&self, cx: &Lowering<'_>) -> Formula {
        let Self { cells, period, class, .. } = self;
        let number = |cell| if self.of_values { cx.value(cell) } else { cx.digit(cell) };
        let areas = cells.iter().unique_by(|cell| cell.area());
        if cells.len().min(*period) > areas.flat_map(|&cell| number(cell).numbers()).unique().count() {
            return Formula::FALSE;
        }
        let mut parts = Vec::new();
        for (position, &cell) in cells.iter().enumerate() {
            parts.push(number(cell).such_that(|own| class(own).is_some()));
            for (distance, &later) in (1..=*period).zip(&cells[position + 1..]) {
                let same = distance == *period;
                parts.push(cx.relate(number(cell), number(later), |a, b| (class(a) == class(b)) == same));
            }
        }
        Formula::all(parts)
    }
}
