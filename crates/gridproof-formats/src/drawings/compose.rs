//! Puts together the drawings that a player sees as one: a bulb with its line, a circle with its digits.

use std::collections::{HashMap, HashSet};

use gridproof_compile::item::{Shape, Spot};
use gridproof_compile::{Board, Cell};
use itertools::Itertools;

use super::{Graphic, Point, colour_name};

/// How far from the middle of a symbol its text may stand, as the digits of a quadruple do.
const LABEL_REACH: f64 = 0.2;
/// A branch repeats the stem that it grows from, so longer stems get none.
const LONGEST_STEM: usize = 64;
/// Each line looks at all symbols at its ends, so any beyond these stay apart.
const MOST_IN_A_CELL: usize = 8;

/// The row and column of the cell, perhaps outside the grid, in which a point lies.
type Square = (i32, i32);

/// The positions of drawings, by where they stand.
type BySquare = HashMap<Square, Vec<usize>>;
type Look = (Shape, [String; 3]);
/// For the look of a line and a cell on it: what it became, and its cells before that one.
type Stems = HashMap<(Look, Square), (Shape, Vec<Square>)>;

impl Graphic {
    fn look(&self) -> Look {
        (self.shape, [self.colour.clone(), self.style.clone(), self.name.clone()])
    }
}

fn square((down, right): Point) -> Square {
    (down.floor() as i32, right.floor() as i32)
}

fn centre((row, col): Square) -> Point {
    (f64::from(row) + 0.5, f64::from(col) + 0.5)
}

fn square_of(cell: Cell) -> Square {
    (cell.row() as i32, cell.col() as i32)
}

/// The drawings in their order. One that has become part of another is `None`.
struct Scene<'a> {
    board: &'a Board,
    graphics: Vec<Option<Graphic>>,
}

/// A graphic of `Shape::Arrow` comes in as any line with a head, and stays one only if it starts in a circle.
pub fn compose(graphics: Vec<Graphic>, board: &Board) -> Vec<Graphic> {
    let mut scene = Scene { board, graphics: graphics.into_iter().map(Some).collect() };
    scene.graphics.iter_mut().flatten().for_each(through_diagonal);
    scene.attach_labels();
    scene.attach_bulbs();
    scene.aim_outside_labels();
    for graphic in scene.graphics.iter_mut().flatten() {
        // X and V are two rules.
        if graphic.shape == Shape::Text && ["X", "V", "x", "v"].contains(&graphic.label.trim()) {
            graphic.style += &graphic.label.trim().to_uppercase();
        }
    }
    scene.graphics.into_iter().flatten().collect()
}

/// A diagonal is drawn from corner to corner, and means the cells between.
fn through_diagonal(graphic: &mut Graphic) {
    let corner = |&(down, right): &Point| {
        let nearest = (down.round(), right.round());
        ((down - nearest.0).abs().max((right - nearest.1).abs()) < 0.15).then_some(nearest)
    };
    if let (Shape::Line, Some(Some(from)), Some(Some(to))) =
        (graphic.shape, graphic.points.first().map(corner), graphic.points.last().map(corner))
    {
        let (down, right) = (to.0 - from.0, to.1 - from.1);
        let is_on_the_way =
            |point: &Point| ((point.0 - from.0) * right.signum() - (point.1 - from.1) * down.signum()).abs() < 0.2;
        if down.abs() == right.abs() && down.abs() >= 2.0 && graphic.points.iter().all(is_on_the_way) {
            let inward = (0.5_f64.copysign(down), 0.5_f64.copysign(right));
            graphic.points = vec![(from.0 + inward.0, from.1 + inward.1), (to.0 - inward.0, to.1 - inward.1)];
        }
    }
}

impl Scene<'_> {
    /// The positions of the drawings of some shapes that stand at one point, with that point.
    fn symbols<'s>(&'s self, shapes: &'s [Shape]) -> impl Iterator<Item = (usize, Point)> + 's {
        self.graphics.iter().enumerate().filter_map(|(position, graphic)| match graphic.as_ref()? {
            Graphic { shape, points, .. } if shapes.contains(shape) && points.len() == 1 => Some((position, points[0])),
            _ => None,
        })
    }

    fn get(&self, position: usize) -> Option<&Graphic> {
        self.graphics[position].as_ref()
    }

    /// Text on a blank symbol is its label. Several texts are joined in reading order.
    fn attach_labels(&mut self) {
        let node = |(down, right): Point| ((2.0 * down).round() as i32, (2.0 * right).round() as i32);
        let blank = |&(position, _): &(usize, Point)| self.get(position).is_some_and(|symbol| symbol.label.is_empty());
        let symbols = self.symbols(&[Shape::Circle, Shape::Square, Shape::Diamond]).filter(blank);
        let hosts: HashMap<_, _> = symbols.map(|(position, at)| (node(at), (position, at))).collect();
        let texts =
            self.symbols(&[Shape::Text]).sorted_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (position, at) in texts {
            let is_near =
                |&&(_, middle): &&(usize, Point)| (at.0 - middle.0).abs().max((at.1 - middle.1).abs()) <= LABEL_REACH;
            if let Some(&(host, _)) = hosts.get(&node(at)).filter(is_near)
                && let (Some(text), Some(host)) = (self.graphics[position].take(), &mut self.graphics[host])
            {
                host.label.extend([" ", text.label.trim()]);
            }
        }
    }

    /// A number outside the grid looks where the small arrow beside it points.
    fn aim_outside_labels(&mut self) {
        let is_outside = |&(_, at): &(usize, Point)| {
            Cell::new(0, 0).moved(square(at).0, square(at).1).is_none_or(|cell| self.board.index(cell).is_none())
        };
        let by_square = |shape| {
            self.symbols(&[shape]).filter(is_outside).map(|(position, at)| (square(at), position)).into_group_map()
        };
        let (texts, pointers) = (by_square(Shape::Text), by_square(Shape::Pointer));
        for (at, texts) in texts {
            if let ([text], Some([pointer])) = (&texts[..], pointers.get(&at).map(Vec::as_slice))
                && let (Some(pointer), Some(text)) = (self.graphics[*pointer].take(), &mut self.graphics[*text])
            {
                (text.toward, text.points) = (pointer.toward, vec![centre(at)]);
                text.style += " pointing";
            }
        }
    }

    /// The cells of a line, whose ends may stop short of their centres to meet a circle or to leave room for a head.
    fn path(&self, graphic: &Graphic, circles: &BySquare) -> Option<Vec<Square>> {
        let mut points = graphic.points.clone();
        let last = points.len().checked_sub(1)?;
        for end in [0, last] {
            if graphic.shape == Shape::Arrow || circles.contains_key(&square(points[end])) {
                points[end] = centre(square(points[end]));
            }
        }
        let (_, cells, _) = Graphic::new(Shape::Line, points, "").locate(self.board)?;
        (cells.len() > 1).then(|| cells.into_iter().map(square_of).collect())
    }

    /// The symbols of a shape that stand in a cell and have no label.
    fn blank_symbols(&self, shape: Shape) -> BySquare {
        let fits =
            |symbol: &Graphic| symbol.label.is_empty() && matches!(symbol.locate(self.board), Some((Spot::Cells, ..)));
        let shapes = [shape];
        let symbols = self.symbols(&shapes).filter(|&(position, _)| self.get(position).is_some_and(fits));
        let mut found = symbols.map(|(position, at)| (square(at), position)).into_group_map();
        found.values_mut().for_each(|positions| positions.truncate(MOST_IN_A_CELL));
        found
    }

    /// The circles that may be bulbs. If one is at the end of no line, all that look the same are clues by themselves.
    fn bulbs(&self, circles: &BySquare) -> BySquare {
        let lines = self.graphics.iter().flatten().filter(|graphic| graphic.shape == Shape::Line);
        let ends: HashSet<_> = lines
            .flat_map(|line| line.points.first().into_iter().chain(line.points.last()))
            .copied()
            .map(square)
            .collect();
        let look = |&circle: &usize| self.get(circle).map(Graphic::look);
        let apart: HashSet<_> =
            circles.iter().filter(|(at, _)| !ends.contains(at)).flat_map(|(_, all)| all).map(look).collect();
        let kept = |all: &Vec<usize>| all.iter().copied().filter(|circle| !apart.contains(&look(circle))).collect();
        circles.iter().map(|(&at, all)| (at, kept(all))).collect()
    }

    /// The largest circle of a wanted colour in a cell, as often as it is drawn: each branch may draw it again.
    fn largest(&self, circles: &BySquare, at: Square, is_wanted: impl Fn(String) -> bool) -> Vec<usize> {
        let all = circles.get(&at).into_iter().flatten().filter_map(|&position| Some((position, self.get(position)?)));
        let wanted = all.filter(|(_, circle)| is_wanted(colour_name(&circle.colour)));
        wanted.max_set_by_key(|(_, circle)| &circle.style).into_iter().map(|(position, _)| position).collect()
    }

    fn attach_bulbs(&mut self) {
        let (circles, heads) = (self.blank_symbols(Shape::Circle), self.blank_symbols(Shape::Pointer));
        let discs = self.bulbs(&circles);
        let (mut absorbed, mut loose, mut stems) = (Vec::new(), Vec::new(), Stems::new());
        for position in 0..self.graphics.len() {
            let Some(line) = self.get(position).filter(|line| matches!(line.shape, Shape::Line | Shape::Arrow)) else {
                continue;
            };
            let mut path = self.path(line, &circles).unwrap_or_default();
            let colour = colour_name(&line.colour);
            let bulb = |at| self.largest(&discs, at, |fill| fill == colour && fill != "white");
            let ring = |at| self.largest(&circles, at, |fill| fill == colour || fill == "white");
            let ends = path.first().copied().zip(path.last().copied());
            let mut ways = ends.into_iter().flat_map(|(first, last)| [(first, last, false), (last, first, true)]);
            let found = ways.find_map(|(start, tip, is_backwards)| {
                let (shape, parts) = match (line.shape, heads.get(&tip)) {
                    (Shape::Arrow, _) => (Shape::Arrow, if is_backwards { Vec::new() } else { ring(start) }),
                    (_, Some(head)) if !ring(start).is_empty() => (Shape::Arrow, [&ring(start), &head[..1]].concat()),
                    _ => (Shape::Thermometer, if bulb(tip).is_empty() { bulb(start) } else { Vec::new() }),
                };
                (!parts.is_empty()).then_some((shape, parts, is_backwards))
            });
            let Some((shape, parts, is_backwards)) = found else {
                loose.push((position, path));
                continue;
            };
            if is_backwards {
                path.reverse();
            }
            absorbed.extend(parts);
            for (place, &at) in path.iter().enumerate().take(LONGEST_STEM) {
                stems.entry((line.look(), at)).or_insert_with(|| (shape, path[..place].to_vec()));
            }
            self.reshape(position, shape, &path);
        }
        loose.into_iter().for_each(|(position, path)| self.attach_branch(position, path, &stems));
        absorbed.into_iter().for_each(|position| self.graphics[position] = None);
    }

    /// A line with no bulb of its own may grow from one that looks the same. If not, it is a plain line.
    fn attach_branch(&mut self, position: usize, mut path: Vec<Square>, stems: &Stems) {
        let Some(line) = &mut self.graphics[position] else { return };
        let look = line.look();
        let stem = |at: Option<&Square>| stems.get(&(look.clone(), *at?));
        let has_head = line.shape == Shape::Arrow;
        let found = match (stem(path.first()), stem(path.last())) {
            (Some(stem), last) if has_head || last.is_none() => Some(stem),
            (None, Some(stem)) if !has_head => {
                path.reverse();
                Some(stem)
            }
            _ => None,
        };
        match found.filter(|(shape, _)| has_head || *shape == Shape::Thermometer) {
            Some((shape, stem)) => self.reshape(position, *shape, &[&stem[..], &path].concat()),
            None => {
                line.style += if has_head { " with a head" } else { "" };
                self.reshape(position, Shape::Line, &path);
            }
        }
    }

    /// With no path, the points stay as they are.
    fn reshape(&mut self, position: usize, shape: Shape, path: &[Square]) {
        if let Some(line) = &mut self.graphics[position] {
            line.shape = shape;
            if !path.is_empty() {
                line.points = path.iter().copied().map(centre).collect();
            }
        }
    }
}
