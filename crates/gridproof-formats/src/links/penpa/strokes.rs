//! Joins loose strokes into lines and outlines.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_compile::{Board, Cell};
use itertools::Itertools;

use super::lattice::Node;

/// Strokes of one look, as the neighbours of each point.
pub struct Strokes(BTreeMap<Node, BTreeSet<Node>>);

pub struct Line {
    pub nodes: Vec<Node>,
    /// Whether it ends where others of its look fork, so that it may be only a part of its clue.
    pub is_branch: bool,
}

impl Strokes {
    pub fn new(strokes: impl IntoIterator<Item = [Node; 2]>) -> Self {
        let mut neighbours: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (from, to) in strokes.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
            neighbours.entry(from).or_default().insert(to);
        }
        Self(neighbours)
    }

    /// Where a line that comes from one point through the next goes on: round any bend, and straight over a crossing.
    fn onward(&self, from: Node, at: Node) -> Option<Node> {
        let ways = &self.0[&at];
        let opposite = |node: Node| Node(2 * at.0 - node.0, 2 * at.1 - node.1);
        match ways.len() {
            2 => ways.iter().copied().find(|&way| way != from),
            4 if ways.iter().all(|&way| ways.contains(&opposite(way))) => Some(opposite(from)),
            _ => None,
        }
    }

    /// Each stroke is in one line. A loop ends on the point where it began.
    pub fn lines(&self) -> Vec<Line> {
        let all = || self.0.iter().flat_map(|(&from, ways)| ways.iter().map(move |&to| (from, to)));
        let ends = all().filter(|&(from, to)| self.onward(to, from).is_none());
        let (mut lines, mut used) = (Vec::new(), BTreeSet::new());
        for (start, second) in ends.chain(all()) {
            let steps = std::iter::successors(Some((start, second)), |&(from, at)| Some((at, self.onward(from, at)?)));
            let fresh = steps.take_while(|&(from, to)| used.insert((from.min(to), from.max(to))));
            let nodes = std::iter::once(start).chain(fresh.map(|(_, to)| to)).collect_vec();
            if let [first, second, ..] = nodes[..] {
                let forks = |from, at| self.0[&at].len() > 2 && self.onward(from, at).is_none();
                let is_branch = forks(second, first) || forks(nodes[nodes.len() - 2], nodes[nodes.len() - 1]);
                lines.push(Line { nodes, is_branch });
            }
        }
        lines
    }
}

/// The cells of each cage that these outlines draw: those that they pass through, and those that they enclose.
/// Outlines that share a cell are one cage, which may have a hole.
pub fn cages(outlines: Vec<Line>, board: &Board) -> Vec<Vec<Cell>> {
    let mut cages: Vec<(BTreeSet<Cell>, Vec<Line>)> = Vec::new();
    for outline in outlines {
        let mut cage = (
            outline
                .nodes
                .iter()
                .filter_map(|node| node.cell())
                .filter(|&cell| board.has(cell))
                .collect::<BTreeSet<_>>(),
            vec![outline],
        );
        for (cells, lines) in cages.extract_if(.., |(cells, _)| !cells.is_disjoint(&cage.0)).collect_vec() {
            cage.0.extend(cells);
            cage.1.extend(lines);
        }
        cages.extend((!cage.0.is_empty()).then_some(cage));
    }
    let filled = |(mut cells, lines): (BTreeSet<Cell>, Vec<Line>)| {
        let is_closed = lines.iter().all(|line| line.nodes.first() == line.nodes.last());
        let strokes = lines.iter().flat_map(|line| line.nodes.iter().tuple_windows()).collect_vec();
        let is_inside = |cell: &Cell| {
            let centre = Node::centre_of(*cell);
            strokes.iter().filter(|(a, b)| (a.0 < centre.0) != (b.0 < centre.0) && a.1 < centre.1).count() % 2 == 1
        };
        // One cell is enclosed only by an outline through eight.
        if is_closed && cells.len() >= 8 {
            cells.extend(board.grid_cells().into_iter().filter(is_inside));
        }
        cells.into_iter().collect()
    };
    cages.into_iter().map(filled).collect()
}
