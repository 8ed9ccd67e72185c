//! Boards, fillings and settings that the tests share.

use gridproof_compile::{Board, Cell, Draft, Extra, Layout, Options, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use proptest::test_runner::{Config, RngSeed};

/// A seeded proptest configuration that leaves no files behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn puzzle(layout: &Layout, rules: Vec<Rule>) -> Puzzle {
    let mut draft = Draft::new(layout.clone());
    draft.rules = rules;
    Puzzle::new(draft).unwrap()
}

fn changed(mut layout: Layout, change: impl FnOnce(&mut Layout)) -> Layout {
    change(&mut layout);
    layout
}

/// A board with no houses.
pub fn free(rows: usize, cols: usize, digits: (i32, i32)) -> Layout {
    changed(Layout::new(rows, cols), |layout| {
        (layout.digits, layout.rows_and_columns, layout.boxes) = (digits, false, None)
    })
}

/// Boards that between them have every feature that a rule must cope with.
pub fn layouts() -> Vec<Layout> {
    let extra = |name: &str, count, cols, digits| Extra { name: name.parse().unwrap(), count, cols, digits };
    let jigsaw = ["r1c1-r1c3 r2c2", "r1c4-r3c4 r2c3", "r2c1-r4c1 r3c2", "r3c3 r4c2-r4c4"];
    vec![
        Layout::square(4),
        free(3, 3, (1, 3)),
        Layout::square(9),
        changed(Layout::square(4), |layout| layout.digits = (0, 3)),
        Layout::square(6),
        free(2, 4, (1, 9)),
        changed(Layout::square(4), |layout| layout.digits = (0, 4)),
        changed(Layout::square(4), |layout| layout.black = vec![Cell::new(0, 1), Cell::new(2, 2)]),
        changed(Layout::square(4), |layout| {
            layout.boxes = None;
            layout.regions = jigsaw.map(|cells| cells.parse::<gridproof_compile::Cells>().unwrap().0).into();
        }),
        changed(Layout::square(4), |layout| {
            layout.boxes = None;
            layout.extra = vec![extra("CC", 16, 4, (1, 4))];
        }),
        changed(Layout::square(4), |layout| {
            layout.grids = ["A", "B", "C", "D"].map(|label| label.parse().unwrap()).into();
            layout.slots = Some((2, 2));
        }),
        Layout::square(4).overlapping(vec![Cell::new(0, 0), Cell::new(2, 2)]).unwrap(),
    ]
}

/// Fills boards by plain backtracking, so that the houses hold.
struct Filler<'a> {
    board: &'a Board,
    cells: Vec<usize>,
    digits: Vec<i32>,
    peers: Vec<Vec<usize>>,
}

impl<'a> Filler<'a> {
    fn new(board: &'a Board) -> Self {
        let own = board.areas().iter().filter(|area| area.kind != gridproof_compile::AreaKind::Slot);
        let cells = own.flat_map(|area| area.start..area.start + area.count).filter(|&cell| !board.is_black(cell));
        let mut peers = vec![Vec::new(); board.cell_count()];
        for house in board.houses() {
            house.iter().for_each(|&cell| peers[cell].extend(house.iter().filter(|&&peer| peer < cell)));
        }
        Self { board, cells: cells.collect(), digits: vec![0; board.cell_count()], peers }
    }

    /// Stops, returning true, once `visit` does.
    fn fill(&mut self, next: usize, order: &mut dyn FnMut(&mut [i32]), visit: &mut dyn FnMut(&[i32]) -> bool) -> bool {
        let Some(&cell) = self.cells.get(next) else { return visit(&self.digits) };
        let free = |digit: &i32| self.peers[cell].iter().all(|&peer| self.digits[peer] != *digit);
        let mut options: Vec<_> = self.board.digits_of(self.board.cell(cell)).iter().filter(free).collect();
        order(&mut options);
        options.into_iter().any(|digit| {
            self.digits[cell] = digit;
            self.fill(next + 1, order, visit)
        })
    }
}

pub fn random_filling(board: &Board, random: &mut Random) -> Solution {
    let mut placement: Vec<_> = (0..board.layout().slots.map_or(0, |(rows, cols)| rows * cols)).collect();
    random.shuffle(&mut placement);
    let mut filler = Filler::new(board);
    assert!(filler.fill(0, &mut |options| random.shuffle(options), &mut |_| true));
    Solution::new(board, placement, |cell| filler.digits[cell])
}

/// Every filling of a small board without slots.
pub fn all_fillings(board: &Board) -> Vec<Solution> {
    let mut fillings = Vec::new();
    Filler::new(board).fill(0, &mut |_| {}, &mut |digits| {
        fillings.push(Solution::new(board, Vec::new(), |cell| digits[cell]));
        false
    });
    fillings
}

/// The default, or every option drawn at random.
pub fn random_options(random: &mut Random) -> Options {
    let mut options = Options::default();
    if random.coin() {
        for option in Options::TABLE {
            options.set(option.name, random.pick(option.values).unwrap().0).unwrap();
        }
    }
    options
}

/// An interrupt that fires once it has been asked so many times.
pub fn after_polls(polls: u64) -> gridproof_encode::Interrupt {
    let asked = std::sync::atomic::AtomicU64::new(0);
    gridproof_encode::Interrupt::when(move || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= polls)
}
