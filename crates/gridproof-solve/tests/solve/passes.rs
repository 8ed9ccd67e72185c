//! No pass changes the set of solutions.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gridproof_compile::compile::{Request, compile};
use gridproof_compile::evaluate::Filled;
use gridproof_compile::rules::{
    ChaosConstruction, Connected, Doppelganger, Given, Killer, Pairs, PillArrow, REGISTRY, RegionSameValues,
    Skyscraper, validate,
};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Cell, Cells, Edge, Extra, Layout, Name, Options, Puzzle, Rule, Side, Solution};
use gridproof_solve::Settings;
use gridproof_solve::session::Session;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{free, layouts, puzzle, random_filling, seeded};

/// The rules that the passes have most to say about.
const FAVOURITES: [&str; 17] = [
    "LittleKiller",
    "Arrow",
    "Renban",
    "Thermo",
    "RegionSumLine",
    "Zipper",
    "EqualSum",
    "Skyscraper",
    "HiddenSkyscraper",
    "Sandwich",
    "Lunchbox",
    "FullRank",
    "CountingCircles",
    "EqualityCage",
    "Nabner",
    "Pairs",
    "RellikCage",
];

fn jigsaw_6x6() -> Layout {
    let mut layout = Layout::square(6);
    let regions =
        ["r1c1-r1c4 r2c1 r2c2", "r1c5 r1c6 r2c3-r2c6", "r3c1..r4c3", "r3c4-r3c6 r4c5 r4c6 r5c6", "r5c1..r6c3"];
    let regions = regions.into_iter().chain(["r4c4-r6c4-r6c6 r5c5"]);
    (layout.boxes, layout.regions) = (None, regions.map(|cells| cells.parse::<Cells>().unwrap().0).collect());
    layout
}

/// Cages, other rules and givens, all true of one hidden filling; but one puzzle in four has a cage miscopied.
fn random_puzzle(layout: &Layout, seed: u64) -> Puzzle {
    let board = Board::new(layout.clone()).unwrap();
    let mut sampler = Sampler::new(&board, seed);
    let hidden = random_filling(&board, &mut sampler.random);
    let grid = Filled::new(&board, &hidden, &[]);
    let mut rules: Vec<Rule> = Vec::new();
    let mut caged = BTreeSet::new();
    let mut error = i32::from(sampler.number(0..=3) == 0);
    for _ in 0..sampler.number(0..=60) {
        let cells = sampler.cage(1..=5).unwrap();
        if grid.all_different(&cells).holds() && cells.iter().all(|cell| !caged.contains(cell)) {
            caged.extend(cells.iter().copied());
            let sum = Some(grid.total(&cells) as i32 + std::mem::take(&mut error));
            rules.push(Killer { cells, sum }.into());
        }
    }
    for entry in REGISTRY.iter().filter(|entry| FAVOURITES.contains(&entry.name)) {
        let wanted = sampler.number(0..=2);
        let sampled = (0..200).filter_map(|_| (entry.sample)(&mut sampler));
        rules.extend(
            sampled.filter(|rule| validate(rule, &board).is_ok() && rule.logic().evaluate(&grid).holds()).take(wanted),
        );
    }
    let mut open = board.grid_cells();
    sampler.random.shuffle(&mut open);
    // Few enough open cells that all solutions can be listed.
    let most_open = if layout.rows_and_columns && layout.slots.is_none() { 8 * board.rows() - 20 } else { 4 };
    for &cell in open.iter().skip(most_open) {
        rules.push(Given { cell, digit: grid.digit(cell) }.into());
    }
    puzzle(layout, rules)
}

/// Regions to be drawn over a filling of which the last row is open.
fn chaos(size: usize, digits: (i32, i32)) -> Puzzle {
    let labels = Extra { name: "CC".parse().unwrap(), count: size * size, cols: size, digits: (1, size as i32) };
    let mut layout = Layout::square(size);
    (layout.boxes, layout.digits, layout.extra) = (None, digits, vec![labels]);
    let given =
        |(row, col)| Rule::given(Cell::new(row, col), 1 + ((2 * row + row / 2 * (5 - size) + col) % size) as i32);
    puzzle(&layout, itertools::iproduct!(0..size - 1, 0..size).map(given).chain([ChaosConstruction.into()]).collect())
}

fn request(puzzle: &Puzzle, options: Options) -> Request {
    let draws_regions = puzzle.clues().iter().any(|clue| matches!(clue.rule, Rule::ChaosConstruction(_)));
    let mut request = Request { grid_only: !draws_regions, ..Request::default() };
    request.settings.options = options;
    request
}

/// Every solution, as the digits of the answer and the placement.
fn solutions(puzzle: &Puzzle, options: Options) -> BTreeSet<(Vec<Option<i32>>, Vec<usize>)> {
    let mut session = Session::open(puzzle, &request(puzzle, options), &Settings::default()).unwrap();
    let cells = session
        .compiled
        .variables
        .answers
        .iter()
        .map(|var| var.index())
        .filter(|&cell| cell < puzzle.board().cell_count());
    let cells: Vec<_> = cells.collect();
    let digits = |solution: &Solution| cells.iter().map(|&cell| solution.digit_at(cell)).collect();
    let mut all = BTreeSet::new();
    while let Some(found) = session.find(&[]).unwrap() {
        session.block(&found.solution);
        assert!(all.insert((digits(&found.solution), found.solution.placement().to_vec())));
    }
    all
}

fn passes() -> impl Iterator<Item = &'static str> {
    Options::TABLE.iter().filter(|option| option.is_pass).map(|option| option.name)
}

/// Compares the solutions under each pass alone and under all but it. A pass that changes the formula leaves `idle`.
fn compare(puzzle: &Puzzle, idle: &mut BTreeSet<&str>) -> Result<(), TestCaseError> {
    let plain = Options::default().without_passes();
    let formula = |options| compile(puzzle, &request(puzzle, options)).unwrap().encoded.cnf;
    let expected = solutions(puzzle, plain);
    prop_assert_eq!(&solutions(puzzle, Options::default()), &expected);
    for pass in passes() {
        let (mut alone, mut others) = (plain, Options::default());
        alone.set(pass, "on").unwrap();
        others.set(pass, "off").unwrap();
        prop_assert_eq!(&solutions(puzzle, alone), &expected, "only {}", pass);
        prop_assert_eq!(&solutions(puzzle, others), &expected, "all but {}", pass);
        if idle.contains(pass) && formula(alone) != formula(plain) {
            idle.remove(pass);
        }
    }
    Ok(())
}

#[test]
fn no_pass_changes_the_solutions() {
    // These keep only the verdict. They belong to the search, and are tested there.
    let idle = RefCell::new(
        passes()
            .filter(|pass| !["symmetry", "lookahead", "long-lookahead", "sketches", "bitboards"].contains(pass))
            .collect::<BTreeSet<_>>(),
    );
    for layout in layouts().into_iter().chain([jigsaw_6x6()]) {
        let test = |seed| compare(&random_puzzle(&layout, seed), &mut idle.borrow_mut());
        TestRunner::new(seeded(8)).run(&any::<u64>(), test).unwrap_or_else(|error| panic!("{layout:?}: {error}"));
    }
    // Random clues never ask for two connected sets. Digit 3 is in neither.
    for (layout, size) in [(free(3, 4, (1, 2)), None), (free(3, 3, (1, 3)), None), (free(3, 3, (1, 3)), Some(4))] {
        let connected = |digit| Connected { digits: vec![digit], area: None, cells: None, size }.into();
        let shaded = puzzle(&layout, vec![Rule::given(Cell::new(0, 0), 1), connected(1), connected(2)]);
        compare(&shaded, &mut idle.borrow_mut()).unwrap_or_else(|error| panic!("{layout:?}: {error}"));
    }
    let either = |side, sees: [i32; 2]| {
        Rule::any(sees.map(|sees| Skyscraper { from: Edge { area: Name::MAIN, side, index: 1 }, sees }.into()))
    };
    let skyline = puzzle(&Layout::square(4), vec![either(Side::Left, [1, 3]), either(Side::Top, [2, 4])]);
    compare(&skyline, &mut idle.borrow_mut()).unwrap();
    let allowed = [(1, 2), (1, 4), (2, 4), (2, 5), (4, 5), (3, 5)].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let mutual = Pairs { cells: "r1c1-r1c3".parse().unwrap(), allowed: allowed.collect(), all_pairs: true };
    compare(&puzzle(&free(1, 3, (1, 5)), vec![mutual.into()]), &mut idle.borrow_mut()).unwrap();
    let alike = vec![RegionSameValues.into(), Rule::given(Cell::new(0, 0), 2), Rule::given(Cell::new(1, 1), 4)];
    let mut spare_digits = Layout::square(3);
    (spare_digits.boxes, spare_digits.digits) = (None, (1, 5));
    compare(&puzzle(&spare_digits, alike), &mut idle.borrow_mut()).unwrap();
    let mut with_zero = Layout::square(4);
    with_zero.digits = (0, 4);
    let zeros = [(0, 0), (1, 2), (2, 1)].map(|(row, col)| Rule::given(Cell::new(row, col), 0));
    let first_row = (1..4).map(|col| Rule::given(Cell::new(0, col), col as i32));
    let ghostly = puzzle(&with_zero, zeros.into_iter().chain(first_row).chain([Doppelganger.into()]).collect());
    assert!(solutions(&ghostly, Options::default()).len() > 1);
    compare(&ghostly, &mut idle.borrow_mut()).unwrap();
    for (rows, digits) in [(4, (1, 4)), (4, (0, 4)), (5, (1, 5))] {
        let drawn = chaos(rows, digits);
        assert!(solutions(&drawn, Options::default()).len() > 1);
        compare(&drawn, &mut idle.borrow_mut()).unwrap_or_else(|error| panic!("{digits:?}: {error}"));
    }
    assert_eq!(idle.into_inner(), BTreeSet::new(), "these passes changed no formula, so they went untested");
}

fn pill_arrow(size: usize, line: &str) -> Puzzle {
    let arrow = PillArrow { pill: "r1c1 r1c2".parse().unwrap(), line: line.parse().unwrap() };
    puzzle(&Layout::square(size), vec![arrow.into()])
}

#[test]
fn houses_cancel_against_a_long_pill_arrow() {
    // Two rows total 90, so the pill's digits have 11a + 2b = 90.
    let two_rows = pill_arrow(9, "r1c3-r1c9 r2c9-r2c1");
    let compiled = compile(&two_rows, &request(&two_rows, Options::default())).unwrap();
    let digits =
        |cell: usize| compiled.values_of(compiled.variables.answers[cell]).map(|(digit, _)| digit).collect::<Vec<_>>();
    assert_eq!([digits(0), digits(1)], [[8], [1]]);

    let all_but_one = pill_arrow(4, "r1c3 r1c4 r2c4-r2c1 r3c1-r3c4 r4c3-r4c1");
    assert!(solutions(&all_but_one, Options::default()).len() > 1);
    compare(&all_but_one, &mut BTreeSet::new()).unwrap();
}
