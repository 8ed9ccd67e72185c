//! Sudoku Maker's fog: its lights, and its own ways to clear it.

use std::collections::BTreeMap;

use gridproof_compile::fog::{Reach, Trigger};
use itertools::Itertools;

use super::{Constraint, places};
use crate::ReadError;
use crate::links::import::{Import, distinct};
use crate::links::json::Node;

pub const LIGHTS: i32 = 4000;
pub const TRIGGERS: i32 = 4001;
/// By their numbers in `patterns`.
pub const PATTERNS: [Reach; 6] =
    [Reach::Itself, Reach::Orthogonal, Reach::Diagonal, Reach::Knight, Reach::Row, Reach::Column];

pub fn read(import: &mut Import, constraints: &[Constraint<'_>]) -> Result<(), ReadError> {
    // The patterns of all constraints together replace the usual ones.
    let mut patterns: Option<Vec<Reach>> = None;
    for Constraint { kind, data, .. } in constraints {
        if *kind == LIGHTS {
            let lights = places::cells(import, &data.get("cells"))?;
            import.light(lights);
            if let Some(own) = old_triggers(import, data)? {
                patterns.get_or_insert_default().extend(own);
            }
        } else if *kind == TRIGGERS {
            let pattern = |number: &Node<'_>| Ok(PATTERNS[number.index(PATTERNS.len(), "a pattern from 0 to 5")?]);
            patterns.get_or_insert_default().extend(data.get("patterns").map(pattern)?);
            triggers(import, data)?;
        }
    }
    if let Some(patterns) = patterns {
        import.fog().clears = patterns.into_iter().sorted().dedup().collect();
    }
    Ok(())
}

/// A trigger and its effects share a label.
fn triggers(import: &mut Import, data: &Node<'_>) -> Result<(), ReadError> {
    data.pass_over(&["editor"]);
    let mut effects = BTreeMap::<_, Vec<_>>::new();
    for effect in data.get("effects").items()? {
        effects.entry(effect.get("label").text()).or_default().extend(places::cells(import, &effect.get("cells"))?);
    }
    // Of two triggers with one label, the editor keeps the last.
    let mut causes = BTreeMap::new();
    for cause in data.get("triggers").items()? {
        causes.insert(cause.get("label").text(), places::cells(import, &cause.get("cells"))?);
    }
    let except = places::cells(import, &data.get("overrides"))?;
    let fog = import.fog();
    fog.except = distinct([&fog.except[..], &except].concat()).into();
    for (label, solved) in causes {
        let clears = distinct(effects.remove(&label).unwrap_or_default()).into();
        fog.triggers.push(Trigger { solved: distinct(solved).into(), clears });
    }
    Ok(())
}

/// Format 1.4 kept triggers with the lights, as a map from a cell to those that it clears. Gives their patterns.
fn old_triggers(import: &mut Import, data: &Node<'_>) -> Result<Option<Vec<Reach>>, ReadError> {
    let (map, keeps_usual) = (data.get("triggers"), data.get("useDefaults").flag()?);
    for (number, cleared) in map.fields()? {
        let cell = number.parse().ok().and_then(|index: usize| import.board.grid_cells().get(index).copied());
        let cell = cell.ok_or_else(|| map.fault("a map from the numbers of cells"))?;
        let clears = distinct(places::cells(import, &cleared)?).into();
        import.fog().triggers.push(Trigger { solved: vec![cell].into(), clears });
        import.fog().except.0.extend(keeps_usual.then_some(cell));
    }
    Ok((keeps_usual || !map.is_blank()).then(|| PATTERNS[..if keeps_usual { 3 } else { 0 }].to_vec()))
}
