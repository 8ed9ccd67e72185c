//! Boards drawn with box-drawing characters.

use gridproof_compile::{Area, AreaKind, Board, Cell, MAX_SIDE};
use itertools::Itertools;

use super::page::{Ink, Page, WIDTH};

/// The gap between panels that stand side by side.
const GAP: usize = 3;
/// A group of extra cells whose rows are longer than any grid's is folded at this width.
const FOLDED: usize = 20;

/// How a cell stands out. Each look has its own brackets, so that colour is never needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    /// `[5]`
    Given,
    /// `*5*`
    Marked,
    /// `!5!`
    Wrong,
    /// `(5)`
    OnPath,
}

impl Look {
    const fn dress(self) -> (char, char, Ink) {
        match self {
            Self::Plain => (' ', ' ', Ink::Solved),
            Self::Given => ('[', ']', Ink::Strong),
            Self::Marked => ('*', '*', Ink::Doubtful),
            Self::Wrong => ('!', '!', Ink::Bad),
            Self::OnPath => ('(', ')', Ink::Good),
        }
    }
}

type Spans = Vec<(Ink, String)>;

/// A block of text that can stand beside others.
#[derive(Clone, Default)]
pub struct Panel {
    lines: Vec<Spans>,
}

fn width_of(line: &Spans) -> usize {
    line.iter().map(|(_, text)| text.chars().count()).sum()
}

impl Panel {
    /// Every grid and group of extra cells, with `entry` giving what stands in each cell that is not black.
    /// `placement` is a solution's, or empty to keep the grids in the order of their labels.
    pub fn board(board: &Board, placement: &[usize], entry: impl Fn(Cell) -> (String, Look)) -> Self {
        let draw = |area: &Area| Self::area(board, area, &entry).titled(area.name.as_str());
        let grids = match board.layout().slots.filter(|_| !placement.is_empty()) {
            Some((_, cols)) => {
                let row = |row: &[usize]| Self::flow(row.iter().map(|&grid| draw(&board.areas()[grid])));
                Self::stack(placement.chunks(cols).map(row))
            }
            None => Self::flow(board.areas_of(AreaKind::Grid).map(draw)),
        };
        Self::stack([grids, Self::flow(board.areas_of(AreaKind::Extra).map(draw))])
    }

    pub fn titled(mut self, title: &str) -> Self {
        if !title.is_empty() {
            self.lines.insert(0, vec![(Ink::Strong, title.into())]);
        }
        self
    }

    /// The panels side by side, going on below when the page is full.
    pub fn flow(panels: impl IntoIterator<Item = Self>) -> Self {
        let mut rows: Vec<Self> = Vec::new();
        for panel in panels {
            match rows.last_mut().filter(|row| row.width() + GAP + panel.width() <= WIDTH) {
                Some(row) => row.join(panel),
                None => rows.push(panel),
            }
        }
        Self::stack(rows)
    }

    fn stack(panels: impl IntoIterator<Item = Self>) -> Self {
        Self { lines: panels.into_iter().flat_map(|panel| panel.lines).collect() }
    }

    fn width(&self) -> usize {
        self.lines.iter().map(width_of).max().unwrap_or(0)
    }

    fn join(&mut self, right: Self) {
        let indent = self.width() + GAP;
        self.lines.resize(self.lines.len().max(right.lines.len()), Vec::new());
        for (line, more) in self.lines.iter_mut().zip(right.lines) {
            line.push((Ink::Plain, " ".repeat(indent - width_of(line))));
            line.extend(more);
        }
    }

    fn area(board: &Board, area: &Area, entry: &impl Fn(Cell) -> (String, Look)) -> Self {
        let walls = Walls::new(board, area);
        let entries = area.places().map(|cell| board.has(cell).then(|| entry(cell))).collect_vec();
        let width = |col| entries.iter().skip(col).step_by(walls.cols).flatten().map(|e| e.0.chars().count()).max();
        let widths = (0..walls.cols).map(|col| width(col).unwrap_or(1)).collect_vec();
        // A gap between two columns or rows is drawn only if a wall stands somewhere in it.
        let gutters = (0..=walls.cols).map(|col| (0..walls.rows).any(|row| walls.left_of(row, col))).collect_vec();
        let line = |edge: &dyn Fn(usize) -> char, inside: &dyn Fn(usize, usize) -> (Ink, String)| {
            let edge = |col: usize| gutters[col].then(|| (Ink::Faint, edge(col).to_string()));
            let column = |col| edge(col).into_iter().chain(widths.get(col).map(|&width| inside(col, width)));
            (0..=walls.cols).flat_map(column).collect()
        };
        let mut lines = Vec::new();
        for row in 0..=walls.rows {
            if (0..walls.cols).any(|col| walls.above(row, col)) {
                let rule = |col, width| (Ink::Faint, if walls.above(row, col) { "─" } else { " " }.repeat(width + 2));
                lines.push(line(&|col| walls.corner(row, col), &rule));
            }
            let cell = |col: usize, width: usize| match entries.get(row * walls.cols + col) {
                Some(Some((text, look))) => {
                    let (open, close, ink) = look.dress();
                    (ink, format!("{:>1$}", format!("{open}{text}{close}"), width + 2))
                }
                Some(None) if !board.layout().is_gap(area.name.at(row, col)) => (Ink::Faint, "█".repeat(width + 2)),
                _ => (Ink::Plain, " ".repeat(width + 2)),
            };
            if row < walls.rows {
                lines.push(line(&|col| if walls.left_of(row, col) { '│' } else { ' ' }, &cell));
            }
        }
        Self { lines }
    }
}

type Region = (Vec<usize>, Option<usize>);

/// The borders between an area's regions.
struct Walls {
    rows: usize,
    cols: usize,
    /// Each cell's boxes and irregular region, or `None` for a gap between overlapping grids.
    regions: Vec<Option<Region>>,
}

impl Walls {
    fn new(board: &Board, area: &Area) -> Self {
        let is_grid = area.kind == AreaKind::Grid;
        let cols = if area.cols > MAX_SIDE && !is_grid { FOLDED } else { area.cols }.min(area.count);
        let mut regions = vec![None; area.count];
        let (layout, place) = (board.layout(), |cell: Cell| cell.row() * cols + cell.col());
        if is_grid {
            let frames = layout.frames().into_iter();
            let boxes = frames.flat_map(|frame| frame.blocks(layout.boxes.unwrap_or((frame.rows, frame.cols))));
            for (number, block) in boxes.enumerate() {
                block
                    .places(area.name)
                    .for_each(|cell| regions[place(cell)].get_or_insert_with(Region::default).0.push(number));
            }
            for (number, region) in layout.regions.iter().enumerate() {
                region.iter().for_each(|&cell| regions[place(cell)].iter_mut().for_each(|own| own.1 = Some(number)));
            }
        } else {
            regions.fill(Some(Region::default()));
        }
        Self { rows: area.count.div_ceil(cols), cols, regions }
    }

    /// `None` outside the area, where row and column -1 wrap round to.
    fn region(&self, row: usize, col: usize) -> Option<&Region> {
        (row < self.rows && col < self.cols).then(|| self.regions.get(row * self.cols + col)?.as_ref()).flatten()
    }

    fn left_of(&self, row: usize, col: usize) -> bool {
        self.region(row, col) != self.region(row, col.wrapping_sub(1))
    }

    fn above(&self, row: usize, col: usize) -> bool {
        self.region(row, col) != self.region(row.wrapping_sub(1), col)
    }

    /// The character at a cell's top left corner.
    fn corner(&self, row: usize, col: usize) -> char {
        const BY_ARMS: [char; 16] = [' ', '╶', '╴', '─', '╷', '┌', '┐', '┬', '╵', '└', '┘', '┴', '│', '├', '┤', '┼'];
        let (up, down) = (self.left_of(row.wrapping_sub(1), col), self.left_of(row, col));
        let (left, right) = (self.above(row, col.wrapping_sub(1)), self.above(row, col));
        BY_ARMS[[up, down, left, right].into_iter().fold(0, |index, arm| 2 * index + usize::from(arm))]
    }
}

impl Page {
    pub(crate) fn panel(&mut self, panel: &Panel) {
        for line in &panel.lines {
            line.iter().for_each(|(ink, text)| _ = self.push(*ink, text));
            self.end_line();
        }
    }
}
