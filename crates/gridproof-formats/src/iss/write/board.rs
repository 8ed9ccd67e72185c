//! The tokens that describe the board, and the names that they give its cells.

use std::collections::HashMap;

use gridproof_compile::rules::shared::chaos;
use gridproof_compile::{Area, AreaKind, Board, Cell, Layout, Name};
use itertools::Itertools;

use crate::WriteError;
use crate::iss::MAX_SIDE;

/// The most cells that ISS takes, extra ones included.
const MAX_CELLS: usize = 1000;

/// A group of extra cells as ISS knows it.
struct Group {
    prefix: String,
    cols: usize,
    count: usize,
    /// Whether its cells have the same neighbours there as here.
    keeps_shape: bool,
}

pub struct Plan {
    pub tokens: Vec<String>,
    /// Whether ISS has the same boxes and regions, rather than `AllDifferent`s in their place.
    pub keeps_regions: bool,
    /// Whether the labels of a chaos construction are ISS's own `CC` cells.
    pub has_chaos: bool,
    pub region_size: usize,
    groups: HashMap<Name, Group>,
}

fn demand(condition: bool, what: impl std::fmt::Display) -> Result<(), WriteError> {
    if condition { Ok(()) } else { Err(WriteError::new(format!("ISS text cannot express {what}"))) }
}

impl Plan {
    pub fn new(board: &Board, has_chaos: bool) -> Result<Self, WriteError> {
        let (layout, (low, high)) = (board.layout(), board.layout().digits);
        let side = layout.rows.max(layout.cols);
        demand(layout.grids.is_empty(), "labelled grids")?;
        demand(layout.overlap.is_none(), "overlapping grids")?;
        demand(layout.black.is_empty(), "black cells")?;
        demand(side <= MAX_SIDE, "a grid with a side of more than 16")?;
        demand(low <= 1 && board.digits().len() <= MAX_SIDE, "digits other than at most 16 that start at 0 or 1")?;
        demand(board.cell_count() <= MAX_CELLS, "more than 1,000 cells")?;
        let range = if (low, high) == (1, side as i32) { String::new() } else { format!("~{low}-{high}") };
        let kind = if layout.rows_and_columns { range } else { format!("~{low}-{high}~Raw") };
        let labels = board.area(chaos::labels()).filter(|_| has_chaos && layout.rows_and_columns);
        let labels = labels.filter(|area| area.digits.lowest() == low && area.digits.is_subset(board.digits()));
        let chaos_size = labels.map(|area| area.count / area.digits.len()).filter(|&size| size >= 2);
        let mut plan = Self {
            tokens: vec![format!(".Shape~{}x{}{kind}", layout.rows, layout.cols)],
            keeps_regions: layout.rows_and_columns,
            has_chaos: chaos_size.is_some(),
            region_size: chaos_size.or(layout.boxes.map(|(height, width)| height * width)).unwrap_or(side),
            groups: HashMap::new(),
        };
        plan.add_regions(board);
        board.areas_of(AreaKind::Extra).try_for_each(|area| plan.add_group(area, board))?;
        Ok(plan)
    }

    fn add_regions(&mut self, board: &Board) {
        let layout = board.layout();
        let (mut boxes, mut regions) = (board.boxes_in(Name::MAIN), board.irregular_regions_in(Name::MAIN));
        if layout.rows_and_columns {
            if self.region_size != layout.rows.max(layout.cols) {
                self.tokens.push(format!(".RegionSize~{}", self.region_size));
            }
            if layout.boxes == Layout::usual_boxes(layout.rows, layout.cols, self.region_size) {
                boxes.clear();
            } else {
                self.tokens.push(".NoBoxes".into());
            }
            if let Some(token) = self.jigsaw(&regions, board) {
                self.tokens.push(token);
                regions.clear();
            }
        }
        self.keeps_regions &= boxes.is_empty() && regions.is_empty();
        for house in boxes.iter().chain(&regions).filter(|house| house.len() > 1) {
            self.tokens.push(self.token("AllDifferent", house));
        }
    }

    /// ISS tells regions from the cells in none by their number, which must leave no doubt.
    fn jigsaw(&self, regions: &[Vec<Cell>], board: &Board) -> Option<String> {
        let (cells, region_like) = (board.grid_cells(), board.rows().max(board.cols())..=board.digits().len());
        let is_plain = regions.iter().all(|region| region.len() == self.region_size && region.len() < cells.len())
            && region_like.contains(&self.region_size)
            && !region_like.contains(&(cells.len() - regions.concat().len()));
        let symbol = |cell| {
            let region = regions.iter().position(|region| region.contains(cell));
            region.and_then(|number| char::from_digit(number as u32, 36)).unwrap_or('z')
        };
        (is_plain && !regions.is_empty()).then(|| format!(".Jigsaw~{}", cells.iter().map(symbol).join("")))
    }

    fn add_group(&mut self, area: &Area, board: &Board) -> Result<(), WriteError> {
        let Area { name, cols, count, .. } = *area;
        if self.has_chaos && name == chaos::labels() {
            self.groups.insert(name, Group { prefix: name.to_string(), cols, count, keeps_shape: true });
            return Ok(());
        }
        demand(
            area.digits.is_subset(board.digits()),
            format!("the extra cells {name}: they hold digits that the grid lacks"),
        )?;
        let is_rectangle = count.is_multiple_of(cols) && cols <= MAX_SIDE;
        let is_usual = cols.min(count) == board.cols().min(count);
        let size = if is_rectangle && !is_usual { format!("{}x{cols}", count / cols) } else { count.to_string() };
        let prefix = self.prefix_for(name, board);
        self.tokens.push(format!(".Var~{}~{name}~{size}", &prefix[1..]));
        self.groups.insert(name, Group { prefix, cols, count, keeps_shape: is_rectangle || is_usual });
        if area.digits != board.digits() {
            self.tokens.push(area.places().map(|cell| self.given(cell, area.digits.iter())).collect());
        }
        Ok(())
    }

    /// The name itself if it is `V` and capitals, else the first such name that is free.
    fn prefix_for(&self, name: Name, board: &Board) -> String {
        let letters = name.as_str().strip_prefix('V').unwrap_or_default();
        if !letters.is_empty() && letters.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return name.to_string();
        }
        let mut spare = (1..=3).flat_map(|length| (0..length).map(|_| 'A'..='Z').multi_cartesian_product());
        let is_free = |prefix: &String| {
            !board.areas().iter().any(|area| area.name.as_str() == prefix)
                && !self.groups.values().any(|group| group.prefix == *prefix)
        };
        spare.find_map(|letters| Some(format!("V{}", letters.iter().join(""))).filter(is_free)).unwrap_or_default()
    }

    /// What `ConnectedValues` calls the area, if ISS gives its cells the same neighbours.
    pub fn shaped_prefix(&self, area: Name) -> Option<&str> {
        self.groups.get(&area).map_or(Some(""), |group| group.keeps_shape.then_some(&group.prefix))
    }

    pub fn id(&self, cell: Cell) -> String {
        let place = |index: usize| char::from_digit(index as u32 + 1, 17).unwrap_or('?');
        match self.groups.get(&cell.area()) {
            None => format!("R{}C{}", place(cell.row()), place(cell.col())),
            Some(group) if group.count == 1 => group.prefix.clone(),
            Some(group) => format!("{}{}", group.prefix, cell.row() * group.cols + cell.col() + 1),
        }
    }

    /// Each cell as an argument.
    pub fn list(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| format!("~{}", self.id(cell))).join("")
    }

    /// `head` is the type and the arguments before the cells.
    pub fn token(&self, head: impl std::fmt::Display, cells: &[Cell]) -> String {
        format!(".{head}{}", self.list(cells))
    }

    pub fn given(&self, cell: Cell, digits: impl IntoIterator<Item = i32>) -> String {
        format!(".~{}{}", self.id(cell), digits.into_iter().map(|digit| format!("_{digit}")).join(""))
    }
}
