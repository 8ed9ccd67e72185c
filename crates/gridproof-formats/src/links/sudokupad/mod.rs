//! SudokuPad's own JSON. It states givens, regions and cages; most other rules it only draws.

mod drawings;
mod frame;
pub mod packed;
pub mod shortened;

use gridproof_compile::item::Shape;
use gridproof_compile::{Cell, rules};

use super::fog;
use super::import::{Import, distinct};
use super::json::Node;
use super::metadata::{self, Metadata};
use crate::ReadError;
use crate::drawings::Graphic;
use frame::Frame;

const HARMLESS: &[&str] = &["id", "cellSize", "settings", "videos", "duration"];
const CAGE_LOOKS: &[&str] = &["fontC", "outlineC", "textColor", "borderColor", "style", "type", "hidden", "feature"];

pub fn read(root: &Node<'_>) -> Result<Import, ReadError> {
    let metadata = Metadata::of(root, &root.get("cages"))?;
    let key = metadata::key_entries(&metadata.get("solution").unwrap_or_else(|| root.get("solution")));
    let (frame, mut import) = Frame::read(root, &key, !metadata.is_on("norowcol"))?;
    import.draft.title = root.get("title").text();
    import.draft.author = root.get("author").text();
    import.draft.prose = root.get("rules").text();
    root.pass_over(HARMLESS);
    root.pass_over(&["solution"]);
    let source = metadata.get("source").map(|source| source.text()).unwrap_or_default();
    let is_from_maker = source.starts_with("Sudoku Maker") || root.get("id").text().starts_with("sxsm_");
    root.get("cages").items()?.try_for_each(|cage| read_cage(&mut import, &frame, &cage, is_from_maker))?;
    read_fog(&mut import, &frame, root)?;
    read_global_rules(&mut import, root)?;
    metadata.apply(&mut import, frame.corner());
    drawings::read(&mut import, root, frame.corner(), is_from_maker)?;
    if !key.is_empty() {
        import.set_key(frame.crop(key));
    }
    Ok(import)
}

fn read_fog(import: &mut Import, frame: &Frame, root: &Node<'_>) -> Result<(), ReadError> {
    // An empty list is fog with no lights. The converter from f-puzzles puts an empty place into it.
    if root.get("foglight").value().is_array() {
        let lights = root.get("foglight").map(|place| if place.is_blank() { Ok(None) } else { frame.cell(place) })?;
        import.light(lights.into_iter().flatten());
    }
    fog::read_triggers(import, &root.get("triggereffect"), frame.corner())
}

/// Sudoku Maker publishes a killer's total as the label of a `unique` cage, and never as its `sum`.
fn read_cage(import: &mut Import, frame: &Frame, cage: &Node<'_>, is_from_maker: bool) -> Result<(), ReadError> {
    cage.pass_over(CAGE_LOOKS);
    let (label, unique, stated) = (cage.get("value"), cage.get("unique"), cage.get("sum"));
    if metadata::in_cage(cage).is_some() || cage.get("cells").is_blank() {
        cage.dismiss();
        return Ok(());
    }
    let listed = cage.get("cells").map(|place| frame.cell(place))?;
    if metadata::read_fog_light(import, cage, &listed.iter().copied().flatten().collect::<Vec<_>>()) {
        return Ok(());
    }
    let is_hidden = cage.get("hidden").flag()?;
    // The converter from f-puzzles gathers the cells of no region in such a cage.
    if is_hidden && unique.value() == false && stated.is_blank() && label.is_blank() {
        return Ok(());
    }
    let Some(cells) = listed.into_iter().collect::<Option<Vec<Cell>>>().map(distinct) else {
        import.skip(format!("{cage} reaches outside the grid"));
        return Ok(());
    };
    // It gives an extra region of k cells the total of 1 to k, which the player is never shown.
    let (first, is_region) = (cells[0], cage.get("style").text() == "extraregion");
    let sum = match stated.is_blank() {
        true => label.as_number().filter(|&sum| is_from_maker && unique.value() == true && sum > 0),
        false => Some(stated.number()?).filter(|_| !is_region),
    };
    let cannot_repeat =
        import.board.houses().iter().any(|house| {
            cells.iter().all(|&cell| import.board.index(cell).is_some_and(|index| house.contains(&index)))
        });
    match (unique.flag()?, sum) {
        (true, None) if is_hidden || is_region => import.add(cage, rules::AllDifferent(cells.into())),
        (true, sum) => import.add(cage, rules::Killer { cells: cells.into(), sum }),
        (false, Some(sum)) if cannot_repeat => import.add(cage, rules::Killer { cells: cells.into(), sum: Some(sum) }),
        (false, Some(sum)) => {
            import.add(cage, rules::Sum::of(cells.into(), sum));
            if unique.value().is_null() {
                import.skip(format!(
                    "{cage} at {first} does not say whether its digits may repeat; they were allowed to"
                ));
            }
        }
        (false, None) => {
            import.draw(Graphic {
                label: label.text(),
                ..Graphic::over(Shape::Cage, &cells, cage.get("outlineC").text())
            });
            return Ok(());
        }
    }
    if !label.is_blank() && (sum.is_none() || label.as_number() != sum) {
        import.skip(format!(
            "{cage} at {first} is labelled {}, which the data does not state as its total",
            label.quoted()
        ));
    }
    Ok(())
}

/// The dots that make way for a negative rule are only drawn, so such a rule is certain only where nothing is.
fn read_global_rules(import: &mut Import, root: &Node<'_>) -> Result<(), ReadError> {
    for entry in root.get("global").items()? {
        match entry.text().as_str() {
            "antiknight" => import.add(&entry, rules::AntiKnight),
            "antiking" => import.add(&entry, rules::AntiKing),
            "disjoint" | "disjointgroups" => import.add(&entry, rules::DisjointGroups),
            "nonconsecutive" if root.get("overlays").is_blank() => import.add(&entry, rules::NonConsecutive),
            "nonconsecutive" | "antiratio" | "antixv" | "antidifference" => {
                import.skip(format!("the negative rule {} depends on marks that are only drawn", entry.quoted()))
            }
            _ => import.skip_unknown(&entry),
        }
    }
    Ok(())
}
