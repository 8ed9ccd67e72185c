//! The lists of clues in f-puzzles' JSON.

use gridproof_compile::rules::shared::domino::Marker;
use gridproof_compile::{Cell, Cells, Direction, Rule, rules};
use itertools::Itertools;

use super::{cell, cells, spot};
use crate::ReadError;
use crate::links::import::{Import, distinct, edge_rule, whisper};
use crate::links::json::Node;
use crate::simple::{self, Form};

const LOOKS: &[&str] =
    &["outlineC", "fontC", "baseC", "width", "height", "size", "angle", "fromConstraint", "isNewConstraint"];
/// With digits above 9, each further cell of a pill doubles the ways to read it.
const LONGEST_WIDE_PILL: usize = 4;

type Reader = fn(&mut Import, &Node<'_>) -> Result<(), ReadError>;

/// The readers of the keys that the table of simple rules does not cover.
fn special(key: &str) -> Option<Reader> {
    Some(match key {
        "difference" => |import, clue| edge(import, clue, Marker::Difference),
        "ratio" => |import, clue| edge(import, clue, Marker::Ratio),
        "xv" => |import, clue| edge(import, clue, Marker::XV),
        "killercage" => killer_cage,
        "extraregion" => extra_region,
        "arrow" => arrow,
        "quadruple" => quadruple,
        "clone" => clone,
        "littlekillersum" => little_killer,
        "whispers" | "germanwhispers" => |import, clue| whispers(import, clue, 0),
        "dutchwhispers" => |import, clue| whispers(import, clue, 1),
        "regionsumline" => region_sum_line,
        "lockout" => lockout,
        _ => return None,
    })
}

pub fn read(import: &mut Import, key: &str, field: &Node<'_>) -> Result<(), ReadError> {
    match (special(key), simple::from_fpuzzles(key)) {
        (Some(read), _) => each(import, field, read)?,
        (None, Some(Form::Grid(make))) => field.flag()?.then(make).into_iter().for_each(|rule| import.add(field, rule)),
        (None, Some(form)) => each(import, field, |import, clue| simple_clue(import, clue, form))?,
        (None, None) => import.skip_unknown(field),
    }
    Ok(())
}

fn each(
    import: &mut Import,
    list: &Node<'_>,
    read: impl Fn(&mut Import, &Node<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    list.items()?.try_for_each(|clue| {
        clue.pass_over(LOOKS);
        read(import, &clue)
    })
}

fn simple_clue(import: &mut Import, clue: &Node<'_>, form: Form) -> Result<(), ReadError> {
    match form {
        Form::Outside(make) => {
            clue.pass_over(&["cells"]);
            import.add_outside(clue, spot(&clue.get("cell"))?, make)
        }
        Form::Line(least, make) => lines(import, clue, least, make)?,
        Form::Set(make) => lines(import, clue, 2, |cells| make(distinct(cells.0).into()))?,
        Form::Cell(make) if clue.has("cells") => {
            cells(import, &clue.get("cells"))?.into_iter().for_each(|cell| import.add(clue, make(cell)));
        }
        Form::Cell(make) => import.add(clue, make(cell(import, &clue.get("cell"))?)),
        Form::Grid(make) => import.add(clue, make()),
    }
    Ok(())
}

fn paths(import: &Import, clue: &Node<'_>) -> Result<Vec<Vec<Cell>>, ReadError> {
    let lines = clue.get("lines");
    if !clue.has("lines") {
        return Err(lines.fault("a list of paths"));
    }
    lines.map(|path| cells(import, path))
}

fn lines(import: &mut Import, clue: &Node<'_>, least: usize, rule: impl Fn(Cells) -> Rule) -> Result<(), ReadError> {
    paths(import, clue)?.into_iter().for_each(|path| import.add_line(clue, path, least, &rule));
    Ok(())
}

fn edge(import: &mut Import, clue: &Node<'_>, marker: Marker) -> Result<(), ReadError> {
    let (pair, value) = (cells(import, &clue.get("cells"))?, clue.get("value"));
    if pair.len() != 2 {
        return Err(clue.get("cells").fault("two cells"));
    }
    let number = match (marker, value.text().as_str()) {
        (Marker::Difference, "") => Some(1),
        (Marker::Ratio, "") => Some(2),
        (Marker::XV, "X" | "x") => Some(10),
        (Marker::XV, "V" | "v") => Some(5),
        (Marker::XV, "") => {
            import.warn_of_blank_mark(clue, pair[0]);
            import.unread_edges.push(pair.into());
            return Ok(());
        }
        (Marker::XV, _) => None,
        _ => value.as_number().filter(|&number| number > 0),
    };
    if let Some(number) = number {
        import.add(clue, edge_rule(marker, pair.into(), number));
    } else {
        import.skip(format!("{clue} at {} says {}, which has no known meaning", pair[0], value.quoted()));
        import.unread_edges.push(pair.into());
    }
    Ok(())
}

fn killer_cage(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    cells(import, &clue.get("cells")).map(|cells| import.add_killer(clue, cells))
}

fn extra_region(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    cells(import, &clue.get("cells"))
        .map(|cells| import.add_line(clue, cells, 2, |cells| rules::AllDifferent(cells).into()))
}

fn quadruple(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    let (cells, digits) = (cells(import, &clue.get("cells"))?.into(), clue.get("values").map(Node::number)?);
    import.add(clue, rules::Quadruple { cells, digits });
    Ok(())
}

fn clone(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    let (first, second) = (cells(import, &clue.get("cells"))?.into(), cells(import, &clue.get("cloneCells"))?.into());
    import.add(clue, rules::Clones { first, second });
    Ok(())
}

fn little_killer(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    // The cells repeat what the place and the direction say.
    clue.pass_over(&["cells"]);
    let direction = match clue.get("direction").text().as_str() {
        "UL" => Direction::UpLeft,
        "UR" => Direction::UpRight,
        "DL" => Direction::DownLeft,
        "DR" => Direction::DownRight,
        _ => return Err(clue.get("direction").fault("UL, UR, DL or DR")),
    };
    spot(&clue.get("cell")).map(|spot| import.add_little_killer(clue, spot, &[direction]))
}

/// The usual gap is half the size, rounded up, less `discount`.
fn whispers(import: &mut Import, clue: &Node<'_>, discount: i32) -> Result<(), ReadError> {
    let usual = import.board.rows().div_ceil(2) as i32 - discount;
    let gap = if clue.get("value").is_blank() { Some(usual) } else { import.clue_number(clue) };
    lines_with_gap(import, clue, gap, whisper)
}

fn lockout(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    let gap = if clue.get("value").is_blank() { Some(import.usual_lockout_gap()) } else { import.clue_number(clue) };
    lines_with_gap(import, clue, gap, |cells, gap| rules::Lockout { cells, gap }.into())
}

/// With no gap, the clue has been skipped.
fn lines_with_gap(
    import: &mut Import,
    clue: &Node<'_>,
    gap: Option<i32>,
    rule: fn(Cells, i32) -> Rule,
) -> Result<(), ReadError> {
    let Some(gap) = gap else {
        clue.dismiss();
        return Ok(());
    };
    lines(import, clue, 2, |cells| rule(cells, gap))
}

fn region_sum_line(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    let layout = import.board.layout();
    let in_regions = layout.boxes.is_none().then(|| layout.regions.iter().flatten().copied().sorted().collect_vec());
    for mut path in paths(import, clue)? {
        path.retain(|cell| in_regions.as_ref().is_none_or(|cells| cells.binary_search(cell).is_ok()));
        import.add_line(clue, path, 2, |cells| rules::RegionSumLine(cells).into());
    }
    Ok(())
}

fn arrow(import: &mut Import, clue: &Node<'_>) -> Result<(), ReadError> {
    let bulb = cells(import, &clue.get("cells"))?;
    let Some(&first) = bulb.first() else { return Err(clue.get("cells").fault("the cells of a bulb")) };
    // Each path starts in the bulb. If it passes through the bulb again, that cell counts.
    let shafts = clue.get("lines").map(|path| cells(import, path))?;
    let shafts = shafts.iter().filter_map(|path| path.get(1..)).filter(|shaft| !shaft.is_empty()).collect_vec();
    if shafts.is_empty() {
        import.warn(format!("{clue} at {first} has no arrow, so it says nothing"));
    } else if !bulb.is_sorted() {
        import
            .warn(format!("the pill of {clue} is read in the order stored, from {first}, which is not reading order"));
    }
    for shaft in shafts {
        match bulb.len() {
            1 => import.add(clue, rules::Arrow([&bulb, shaft].concat().into())),
            _ if import.board.rows() <= 9 => {
                import.add(clue, rules::PillArrow { pill: bulb.clone().into(), line: shaft.to_vec().into() })
            }
            ..=LONGEST_WIDE_PILL => import.add(clue, wide_pill(&bulb, shaft, import.board.digits().highest())),
            _ => import.skip(format!("{clue} at {first} has a pill of more than {LONGEST_WIDE_PILL} cells")),
        }
    }
    Ok(())
}

/// A pill whose cells are written side by side, so that 1 and 12 spell 112: one case for each choice of widths.
fn wide_pill(pill: &[Cell], shaft: &[Cell], highest: i32) -> Rule {
    let case = |widths: Vec<i32>| {
        let digits = |width| if width == 10 { 1..=9 } else { 10..=highest }.collect();
        let marks = pill[1..]
            .iter()
            .zip(&widths)
            .map(|(&cell, &width)| rules::Pencilmark { cell, digits: digits(width) }.into());
        let places = (0..pill.len()).map(|place| widths[place..].iter().product());
        let weights = places.chain(shaft.iter().map(|_| -1)).collect();
        let balance = rules::Sum { weights, ..rules::Sum::of([pill, shaft].concat().into(), 0) };
        rules::All(marks.chain([balance.into()]).collect()).into()
    };
    rules::Any(pill[1..].iter().map(|_| [10, 100]).multi_cartesian_product().map(case).collect()).into()
}
