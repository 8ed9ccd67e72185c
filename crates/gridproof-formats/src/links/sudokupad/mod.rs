//! SudokuPad's own JSON. It states givens, regions and cages; most other rules it only draws.

mod frame;
pub mod packed;
pub mod shortened;

use gridproof_compile::{Cell, rules};

use super::import::{Import, distinct};
use super::json::Node;
use super::metadata::{self, Metadata};
use crate::ReadError;
use frame::Frame;

const READ: &[&str] =
    &["cells", "regions", "cages", "metadata", "metaData", "global", "title", "author", "rules", "solution"];
const DRAWINGS: &[&str] = &["lines", "arrows", "overlays", "underlays"];
const HARMLESS: &[&str] =
    &["id", "cellSize", "settings", "videos", "duration", "foglight", "fogofwar", "triggereffect", "foglink"];

pub fn read(root: &Node<'_>) -> Result<Import, ReadError> {
    let metadata = Metadata::of(root, &root.get("cages"))?;
    let key = metadata::key_entries(&metadata.get("solution").unwrap_or_else(|| root.get("solution")));
    let (frame, mut import) = Frame::read(root, &key, !metadata.is_on("norowcol"))?;
    import.draft.title = root.get("title").text();
    import.draft.author = root.get("author").text();
    import.draft.prose = root.get("rules").text();
    root.get("cages").items()?.try_for_each(|cage| read_cage(&mut import, &frame, &cage))?;
    read_global_rules(&mut import, root)?;
    metadata.apply(&mut import);
    for &key in DRAWINGS {
        import.skip_drawings(&root.get(key), root.get(key).items()?.filter(|item| !item.is_blank()).count(), None);
    }
    import.skip_other_fields(root, &[READ, DRAWINGS, HARMLESS])?;
    if !key.is_empty() {
        import.set_key(frame.crop(key));
    }
    Ok(import)
}

fn read_cage(import: &mut Import, frame: &Frame, cage: &Node<'_>) -> Result<(), ReadError> {
    if metadata::in_cage(cage).is_some() || cage.get("cells").is_blank() || metadata::is_fog_light(cage) {
        return Ok(());
    }
    let listed = cage.get("cells").map(|place| frame.cell(place))?;
    let Some(cells) = listed.into_iter().collect::<Option<Vec<Cell>>>().map(distinct) else {
        import.skip(format!("{cage} reaches outside the grid"));
        return Ok(());
    };
    let (first, label, unique) = (cells[0], cage.get("value"), cage.get("unique"));
    let sum = (!cage.get("sum").is_blank()).then(|| cage.get("sum").number()).transpose()?;
    let cannot_repeat =
        import.board.houses().iter().any(|house| {
            cells.iter().all(|&cell| import.board.index(cell).is_some_and(|index| house.contains(&index)))
        });
    match (unique.flag()?, sum) {
        (true, None) if cage.get("hidden").flag()? => import.add(cage, rules::AllDifferent(cells.into())),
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
            import.skip_drawings(cage, 1, Some(first));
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
