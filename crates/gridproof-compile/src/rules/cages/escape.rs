use gridproof_encode::Witnesses;

use crate::rules::prelude::*;
use crate::rules::shared::routes;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape(pub Cells);

form!(Escape(Place::shading(1..=3)));

fn is_on_border(cell: Cell, board: &Board) -> bool {
    let beyond = |way: Direction| cell.moved(way.step().0, way.step().1).and_then(|place| board.index(place));
    Direction::STRAIGHT.into_iter().any(|way| beyond(way).is_none())
}

/// The cells of one grid as numbered nodes.
struct Terrain {
    shaded: Vec<bool>,
    /// For each node: it is on the border, and holds the lowest digit.
    exits: Vec<Formula>,
    /// From, to, and "the digit falls by 1".
    steps: Vec<(usize, usize, Formula)>,
}

impl Terrain {
    fn new(shaded: &[Cell], cx: &Lowering<'_>) -> Self {
        let cells = cx.board.cells_in(shaded[0].area());
        let lowest = cx.board.digits_of(shaded[0]).lowest();
        let exit = |&cell: &Cell| Formula::all([is_on_border(cell, cx.board).into(), cx.value(cell).is(lowest)]);
        let mut steps = Vec::new();
        for (from, &cell) in cells.iter().enumerate() {
            for to in cx.board.neighbours(cell).filter_map(|neighbour| cells.binary_search(&neighbour).ok()) {
                steps.push((from, to, cx.value_pair(cell, cells[to], |here, there| here == there + 1)));
            }
        }
        Self {
            shaded: cells.iter().map(|cell| shaded.contains(cell)).collect(),
            exits: cells.iter().map(exit).collect(),
            steps,
        }
    }

    /// Chosen steps lead on from each shaded cell to an exit, and enter no cell twice. Digits fall, so they cannot circle.
    fn routes(&self, witnesses: &mut Witnesses<'_>) -> Formula {
        let mut entering = self.shaded.iter().map(|&shaded| vec![Formula::from(shaded)]).collect_vec();
        let mut leaving = self.exits.iter().map(|exit| vec![exit.clone()]).collect_vec();
        let mut demands = Vec::new();
        for (from, to, falls) in self.steps.iter().filter(|step| !self.shaded[step.1]) {
            let taken = witnesses.flag();
            demands.push(taken.clone().implies(falls.clone()));
            entering[*to].push(taken.clone());
            leaving[*from].push(taken);
        }
        for (ways_in, ways_out) in entering.into_iter().zip(leaving) {
            demands.push(Formula::any(ways_in.clone()).implies(Formula::any(ways_out)));
            demands.push(Formula::count(ways_in, 0..=1));
        }
        Formula::all(demands)
    }

    /// The same with no stray steps, so that a route can be followed backwards too, and with enough exits for all.
    /// `is_high_enough` says of each node that its digit can last as far as the border.
    fn tight_routes(&self, is_high_enough: Vec<Formula>, witnesses: &mut Witnesses<'_>) -> Formula {
        let used =
            self.shaded.iter().map(|&shaded| if shaded { Formula::TRUE } else { witnesses.flag() }).collect_vec();
        let mut entering = self.shaded.iter().map(|&shaded| vec![Formula::from(shaded)]).collect_vec();
        let mut leaving = self.exits.iter().map(|exit| vec![exit.clone()]).collect_vec();
        let mut demands = vec![Formula::count(self.exits.clone(), self.starts()..=self.exits.len() as i64)];
        for (from, to, falls) in self.steps.iter().filter(|step| !self.shaded[step.1]) {
            let taken = witnesses.flag();
            demands.extend([falls, &used[*to], &used[*from]].map(|needed| taken.clone().implies(needed.clone())));
            entering[*to].push(taken.clone());
            leaving[*from].push(taken);
        }
        for (used, is_high_enough, ways_in, ways_out) in itertools::izip!(used, is_high_enough, entering, leaving) {
            demands.push(used.clone().implies(is_high_enough));
            for ways in [ways_out, ways_in] {
                demands.extend([used.clone().implies(Formula::any(ways.clone())), Formula::count(ways, 0..=1)]);
            }
        }
        Formula::all(demands)
    }

    fn starts(&self) -> i64 {
        self.shaded.iter().filter(|&&shaded| shaded).count() as i64
    }

    /// By Menger's theorem there are no such routes exactly if fewer cells than are shaded block every way out.
    fn cut(&self, witnesses: &mut Witnesses<'_>) -> Formula {
        let blocked = self.shaded.iter().map(|_| witnesses.flag()).collect_vec();
        let reached =
            self.shaded.iter().map(|&shaded| if shaded { Formula::TRUE } else { witnesses.flag() }).collect_vec();
        let passed = |node: usize| Formula::all([reached[node].clone(), !blocked[node].clone()]);
        let spreads = self
            .steps
            .iter()
            .map(|(from, to, falls)| Formula::all([passed(*from), falls.clone()]).implies(reached[*to].clone()));
        let stays_in = self.exits.iter().enumerate().map(|(node, exit)| passed(node).implies(!exit.clone()));
        Formula::all(spreads.chain(stays_in).chain([Formula::count(blocked.clone(), 0..=self.starts() - 1)]))
    }
}

impl Logic for Escape {
    fn help() -> Help {
        Help {
            kind: "escape",
            summary: "From each shaded cell a path of digits that fall by 1 a step leads to a 1 on the border, and no \
                      two paths share a cell.",
            details: "All shaded cells of a grid are one clue. Steps go between cells that share an edge, and may run along \
                      the border. Each path needs a 1 of its own, and crosses no other shaded cell. If the digits \
                      start at 0, paths end on a 0. The paths are shown with the solution, and are no part of it.",
            lying: "There is no such choice of paths.",
            reads: Reads::WholeValues,
            example: r#"Escape("r4c5 r5c4 r5c6 r6c5")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let board = grid.board;
        let downhill = |cell| board.neighbours(cell).filter(|&next| grid.value(next) == grid.value(cell) - 1).collect();
        let is_exit = |cell| grid.value(cell) == board.digits_of(cell).lowest() && is_on_border(cell, board);
        let paths = routes::disjoint(&self.0, downhill, is_exit);
        if paths.len() < self.0.len() {
            let trapped = self.0.iter().copied().filter(|&cell| paths.iter().all(|path| path[0] != cell));
            return Outcome::false_at(trapped, format!("only {} of {} can escape at once", paths.len(), self.0.len()));
        }
        Outcome::TRUE.witness("escapes by these paths".into(), paths)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let terrain = Terrain::new(&self.0, cx);
        cx.model.witnessed(|witnesses| terrain.routes(witnesses), |witnesses| terrain.cut(witnesses))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let (terrain, cells) = (Terrain::new(&self.0, cx), cx.board.cells_in(self.0[0].area()));
        let border = cells.iter().filter(|&&cell| is_on_border(cell, cx.board)).collect_vec();
        let lowest = cx.board.digits_of(self.0[0]).lowest();
        let is_high_enough = |&cell: &Cell| {
            let distances = border.iter().map(|exit| exit.row().abs_diff(cell.row()) + exit.col().abs_diff(cell.col()));
            let least = lowest + distances.min().unwrap_or(0) as i32;
            cx.value(cell).such_that(|digit| digit >= least)
        };
        let is_high_enough = cells.iter().map(is_high_enough).collect();
        let routes = |witnesses: &mut Witnesses<'_>| terrain.tight_routes(is_high_enough, witnesses);
        Some(cx.model.witnessed(routes, |witnesses| terrain.cut(witnesses)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Grey }]
    }

    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        vec![[self.0[0].area().at(0, 0); 2]]
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        Some(Self(shapes::union(&self.0, later)?).into())
    }
}
