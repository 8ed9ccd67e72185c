//! The board, from the tokens that describe it.

use std::collections::BTreeMap;

use gridproof_compile::rules::shared::chaos;
use gridproof_compile::rules::shared::part::SHADING;
use gridproof_compile::{Board, Cell, Extra, Layout, MAX_CELLS, Name};
use itertools::Itertools;

use super::token::{Word, at_most, demand, first, optional};
use super::tree::{Item, Node};
use crate::ReadError;
use crate::iss::MAX_SIDE;

/// The cells in which ISS keeps a Yin-Yang's colours. They are only made on demand.
pub const COLOURS: Name = Name::known("YY");

pub struct Setup {
    pub board: Board,
    /// What `RegionSize` says, if anything.
    pub stated_region_size: Option<usize>,
    /// The argument of `FullRankTies`.
    pub ties: String,
    pub has_chaos: bool,
    pub strict_kropki: bool,
    pub strict_xv: bool,
    /// Jigsaw pieces that overlap earlier ones, and so cannot be regions of the board.
    pub overlapping: Vec<Vec<Cell>>,
    pub warnings: Vec<String>,
}

fn nodes<'n, 'a>(items: &'n [Item<'a>]) -> impl Iterator<Item = &'n Node<'a>> {
    items.iter().filter_map(|item| if let Item::Constraint(node) = item { Some(node) } else { None })
}

/// Reads each top-level token of a type.
fn each<T>(
    items: &[Item<'_>],
    name: &str,
    mut read: impl FnMut(&[Word<'_>]) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let tokens = nodes(items).filter(|node| node.name == name).map(|node| node.token);
    tokens.map(|token| read(&token.args()).map_err(|error| token.blame(error))).collect()
}

/// Of several settings for one thing, the last counts.
fn last_of<T: PartialEq>(mut settings: Vec<T>, what: &str, warnings: &mut Vec<String>) -> Option<T> {
    if !settings.iter().all_equal() {
        warnings.push(format!("{what} is set more than once; the last setting counts, as in ISS"));
    }
    settings.pop()
}

impl Setup {
    pub fn new(items: &[Item<'_>]) -> Result<Self, ReadError> {
        let has = |name| nodes(items).any(|node| node.name == name);
        let mut warnings = Vec::new();
        let mut layout = frame(items)?;
        let sizes = each(items, "RegionSize", |args| {
            at_most(args, 1)?;
            Ok(first(args, "the size")?.0.number_in(1..=MAX_SIDE as i32)? as usize)
        })?;
        let stated_region_size = last_of(sizes, "RegionSize", &mut warnings);
        let size = stated_region_size.unwrap_or(layout.rows.max(layout.cols));
        let mut pieces = each(items, "Jigsaw", |args| jigsaw(args, &layout, size))?.concat();
        let mut has_boxes = layout.rows_and_columns && !has("NoBoxes");
        for item in items {
            if let Item::Compact(draft, _) = item {
                pieces.extend(draft.layout.regions.iter().cloned());
                has_boxes &= draft.layout.regions.is_empty();
            }
        }
        layout.boxes = Layout::usual_boxes(layout.rows, layout.cols, size).filter(|_| has_boxes);
        let mut overlapping = Vec::new();
        for piece in pieces.into_iter().unique() {
            let overlaps = layout.regions.iter().flatten().any(|cell| piece.contains(cell));
            if overlaps { overlapping.push(piece) } else { layout.regions.push(piece) }
        }
        let has_chaos = has("ChaosConstruction");
        layout.extra.extend(each(items, "ChaosConstruction", |_| labels(&layout, size))?.pop());
        if has("Doppelganger") && nodes(items).any(|node| names_cell_of(node, "DG")) {
            layout.extra.extend(doppelganger_cells(&layout));
        }
        if has("YinYang") && nodes(items).any(|node| names_cell_of(node, COLOURS.as_str())) {
            layout.extra.push(Extra {
                name: COLOURS,
                count: layout.rows * layout.cols,
                cols: layout.cols,
                digits: (1, 2),
            });
        }
        let mut groups = BTreeMap::<Name, Vec<Extra>>::new();
        for group in each(items, "Var", |args| variables(args, &layout))? {
            groups.entry(group.name).or_default().push(group);
        }
        for (name, versions) in groups {
            layout.extra.extend(last_of(versions, &format!("the size of {name}"), &mut warnings));
        }
        let modes = each(items, "FullRankTies", |args| match optional(args, 0) {
            Some(mode) if !["any", "none", "only-unclued"].contains(&&**mode) => {
                Err(mode.error("is not any, none or only-unclued"))
            }
            mode => Ok(mode.map_or("only-unclued", |mode| mode).to_owned()),
        })?;
        let ties = last_of(modes, "FullRankTies", &mut warnings).unwrap_or_default();
        let board = Board::new(layout).and_then(|board| match has("YinYang") {
            true => Ok(board.with_layer(SHADING)?.unwrap_or(board)),
            false => Ok(board),
        });
        let board = board.map_err(|error| ReadError::new(error.message))?;
        let (strict_kropki, strict_xv) = (has("StrictKropki"), has("StrictXV"));
        Ok(Self { board, stated_region_size, ties, has_chaos, strict_kropki, strict_xv, overlapping, warnings })
    }
}

/// The size, digits and type of the grid, on which every `Shape` and compact section must agree.
fn frame(items: &[Item<'_>]) -> Result<Layout, ReadError> {
    let mut stated: Option<Layout> = None;
    each(items, "Shape", |args| {
        let layout = shape(args)?;
        demand(*stated.get_or_insert_with(|| layout.clone()) == layout, "an earlier Shape describes another grid")
    })?;
    for item in items {
        let Item::Compact(draft, span) = item else { continue };
        let Layout { rows, cols, .. } = draft.layout;
        let layout = stated.get_or_insert_with(|| Layout::new(rows, cols));
        if (layout.rows, layout.cols) != (rows, cols) {
            let message = format!("this grid is {rows}x{cols}, but the puzzle is {}x{}", layout.rows, layout.cols);
            return Err(ReadError::new(message).at(span.clone()));
        }
    }
    Ok(stated.unwrap_or_else(|| Layout::square(9)))
}

/// A number too large to hold is as good as the largest.
fn count(text: &str) -> Option<usize> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(usize::MAX))
}

fn dimensions(text: &str) -> Option<(usize, usize)> {
    text.split_once('x').and_then(|(rows, cols)| count(rows).zip(count(cols)))
}

fn shape(args: &[Word<'_>]) -> Result<Layout, ReadError> {
    at_most(args, 3)?;
    let size = first(args, "the size")?.0;
    let fits = |&(rows, cols): &(usize, usize)| [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side));
    let (rows, cols) = dimensions(size).filter(fits).ok_or_else(|| size.error("is not a size from 1x1 to 16x16"))?;
    let mut layout = Layout::new(rows, cols);
    layout.rows_and_columns = match optional(args, 2) {
        Some(kind) if &**kind == "Raw" => false,
        Some(kind) if &**kind != "Sudoku" => return Err(kind.error("is neither Sudoku nor Raw")),
        _ => true,
    };
    if let Some(range) = optional(args, 1) {
        let (low, high) = range.split_once('-').unwrap_or(("1", range));
        let sound = |&(low, high): &(usize, usize)| low <= 1 && (low..low + MAX_SIDE).contains(&high);
        let (low, high) = (count(low).zip(count(high)).filter(sound))
            .ok_or_else(|| range.error("is not a range of at most 16 values from 0 or 1, such as 9 or 0-8"))?;
        if layout.rows_and_columns && high - low + 1 < rows.max(cols) {
            return Err(range.error(format!("has too few values for a {rows}x{cols} Sudoku")));
        }
        layout.digits = (low as i32, high as i32);
    }
    Ok(layout)
}

fn jigsaw(args: &[Word<'_>], layout: &Layout, size: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    at_most(args, 2)?;
    // The old form names the grid first.
    let map = optional(args, 1).map_or_else(|| first(args, "the layout").map(|(map, _)| map), Ok)?;
    let (found, cells) = (map.chars().count(), layout.rows * layout.cols);
    if found != cells {
        return Err(map.error(format!("has {found} characters for {cells} cells")));
    }
    let cell = |place| Cell::new(place / layout.cols, place % layout.cols);
    let piece = |symbol| map.chars().positions(|other| other == symbol).map(cell).collect_vec();
    let pieces = map.chars().unique().map(piece).filter(|piece| piece.len() < cells);
    let region_like = layout.rows.max(layout.cols)..=(layout.digits.1 - layout.digits.0 + 1) as usize;
    let (regions, rest): (Vec<_>, Vec<_>) = pieces.partition(|piece| region_like.contains(&piece.len()));
    match regions.iter().find(|region| region.len() != size).or(rest.get(1)) {
        Some(odd) => Err(map.error(format!("has a region of {} cells at {}, where {size} are due", odd.len(), odd[0]))),
        None => Ok(regions),
    }
}

fn labels(layout: &Layout, size: usize) -> Result<Extra, ReadError> {
    let (count, low) = (layout.rows * layout.cols, layout.digits.0);
    demand(size >= 2 && count.is_multiple_of(size), "the region size must be 2 or more, and divide the grid")?;
    Ok(Extra { name: chaos::labels(), count, cols: layout.cols, digits: (low, low + (count / size) as i32 - 1) })
}

fn names_cell_of(node: &Node<'_>, group: &str) -> bool {
    node.token.words().any(|word| word.starts_with(group))
        || node.children.iter().any(|child| names_cell_of(child, group))
}

/// The cells in which ISS keeps the digits that houses lack. The grid decides them, so they are only made on demand.
fn doppelganger_cells(layout: &Layout) -> Vec<Extra> {
    let side = layout.rows;
    let group = |name: &str, count, cols, digits| Some(Extra { name: name.parse().ok()?, count, cols, digits });
    let of_boxes = Layout::usual_boxes(side, side, side)
        .and_then(|(_, width)| group("DGB", side, width, if layout.boxes.is_some() { layout.digits } else { (0, 0) }));
    let of_lines = ["DGC", "DGR"].map(|name| group(name, side, side, layout.digits));
    [of_boxes].into_iter().chain(of_lines).chain([group("DGZ", 1, 1, (0, 0))]).flatten().collect()
}

fn variables(args: &[Word<'_>], layout: &Layout) -> Result<Extra, ReadError> {
    at_most(args, 3)?;
    let prefix = first(args, "the prefix")?.0;
    let is_capitals = !prefix.is_empty() && prefix.bytes().all(|byte| byte.is_ascii_uppercase());
    let name = is_capitals.then(|| format!("V{}", &**prefix).parse().ok()).flatten();
    let name = name.ok_or_else(|| prefix.error("is not a prefix of 1 to 15 capital letters"))?;
    let size = args.get(2).map_or("", |size| size);
    let (count, cols) = match (dimensions(size), count(size)) {
        (Some((rows, cols)), _) => (rows.saturating_mul(cols), cols),
        (None, count) => (count.unwrap_or(1), layout.cols),
    };
    if !(1..=MAX_CELLS).contains(&count) {
        return Err(args[2].error("is not from 1 to the limit of 10,000 cells"));
    }
    Ok(Extra { name, count, cols: cols.min(count), digits: layout.digits })
}
