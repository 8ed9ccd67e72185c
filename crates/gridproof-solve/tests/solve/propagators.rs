//! The rules' own propagators against their evaluators: each keeps every solution, and rejects every other filling.

use gridproof_compile::compile::{Request, Target, lower};
use gridproof_compile::evaluate::Filled;
use gridproof_compile::rules::{
    ChaosArrow, ChaosConstruction, ChaosCount, Entry, Logic, REGISTRY, SameValues, validate,
};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Cell, Extra, Layout, Name, Puzzle, Rule, Solution};
use gridproof_encode::facts::Facts;
use gridproof_encode::propagation::{Network, Outcome};
use gridproof_encode::random::Random;
use gridproof_encode::{IntVar, Interrupt, Model, ValueSet};
use gridproof_solve::session::Session;
use gridproof_solve::{Settings, Verdict, check};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{after_polls, layouts, puzzle, random_filling, seeded};

const WITH_PROPAGATORS: [&str; 11] = [
    "Between",
    "BetweenOrElseLockout",
    "CountingCircles",
    "FullRank",
    "HiddenSkyscraper",
    "Lockout",
    "Lunchbox",
    "Sandwich",
    "Skyscraper",
    "SkyscrapersLeftOrRight",
    "SumLine",
];
const ENDLESS: u64 = 1 << 60;

/// The model for a search, if it has a propagator.
fn propagated(puzzle: &Puzzle) -> Option<Model> {
    let request = Request { target: Target::Search, ..Request::default() };
    Some(lower(puzzle, &request).unwrap().model).filter(|model| format!("{:?}", model.statements).contains("Custom"))
}

/// Narrows the answers towards the filling, by a few random values at a time, and returns whether it survives.
fn survives(model: &Model, filling: &Solution, random: &mut Random) -> bool {
    let never = Interrupt::default();
    let mut network = Network::of(model, &Facts::of(model), &never).unwrap();
    let steps = model.answers().iter().cartesian_product([false, true]);
    let mut steps: Vec<(&IntVar, bool)> = steps.collect();
    random.shuffle(&mut steps);
    for (&var, is_last) in steps {
        let others = ValueSet::ALL.filter(|_| !is_last && random.coin());
        network.restrict(var, others | ValueSet::single(filling.digit_at(var.index()).unwrap()));
        network.settle(ENDLESS, &never).unwrap();
    }
    can_be_completed(&mut network)
}

/// Whether the variables that are no answers can be given values too.
fn can_be_completed(network: &mut Network) -> bool {
    let outcome = network.settle(ENDLESS, &Interrupt::default()).unwrap();
    let vars = (0..).map(IntVar::from_index).zip(network.domains().to_vec());
    let open =
        vars.filter(|&(var, domain)| network.matters(var) && domain.has_several()).min_by_key(|open| open.1.len());
    let (Outcome::Open, Some((var, domain))) = (outcome, open) else { return outcome != Outcome::Refuted };
    let level = network.level();
    domain.iter().any(|value| {
        network.backtrack(level);
        network.push_level();
        network.restrict(var, ValueSet::single(value));
        can_be_completed(network)
    })
}

/// Returns how many of the fillings are solutions, or `None` if the puzzle has no propagator.
fn compare(puzzle: &Puzzle, fillings: &[Solution], random: &mut Random) -> Result<Option<usize>, TestCaseError> {
    let (Some(model), mut solutions) = (propagated(puzzle), 0) else { return Ok(None) };
    for filling in fillings {
        let holds = puzzle.audit(filling).violations.is_empty();
        prop_assert_eq!(survives(&model, filling, random), holds, "{:?} with {:?}", filling, puzzle.clues());
        solutions += usize::from(holds);
    }
    Ok(Some(solutions))
}

/// Up to so many solutions, as the solver finds them without much work.
fn some_solutions(puzzle: &Puzzle, most: usize) -> Vec<Solution> {
    let mut request = Request::default();
    request.settings.interrupt = after_polls(100);
    let Ok(mut session) = Session::open(puzzle, &request, &Settings::default()) else { return Vec::new() };
    let next = || Some(session.find(&[]).ok()??.solution).inspect(|solution| session.block(solution));
    std::iter::from_fn(next).take(most).collect()
}

#[test]
fn each_propagator_agrees_with_its_evaluator() {
    for entry in REGISTRY.iter().filter(|entry| WITH_PROPAGATORS.contains(&entry.name)) {
        let solutions = std::cell::Cell::new(0);
        for layout in layouts().into_iter().filter(|layout| layout.slots.is_none()) {
            let board = Board::new(layout.clone()).unwrap();
            let test = |seed| {
                let (mut sampler, mut random) = (Sampler::new(&board, seed), Random::new(seed));
                let mut fillings = (0..4).map(|_| random_filling(&board, &mut random)).collect_vec();
                let (hidden, wanted) = (fillings[0].clone(), random.coin());
                let is_true = |rule: &Rule| rule.logic().evaluate(&Filled::new(&board, &hidden, &[])).holds();
                let sampled = (0..60).filter_map(|_| (entry.sample)(&mut sampler));
                let valid = sampled.filter(|rule| validate(rule, &board).is_ok() && (!wanted || is_true(rule)));
                let Some((first, second)) = valid.take(2).collect_tuple() else { return Ok(()) };
                fillings.extend(some_solutions(&puzzle(&layout, vec![first.clone()]), 2));
                for used in [first.clone(), !first.clone(), Rule::any([first, second])] {
                    let kept = compare(&puzzle(&layout, vec![used]), &fillings, &mut random)?;
                    solutions.set(solutions.get() + kept.unwrap_or(0));
                }
                Ok(())
            };
            let result = TestRunner::new(seeded(6)).run(&any::<u64>(), test);
            result.unwrap_or_else(|error| panic!("{} on {layout:?}: {error}", entry.name));
        }
        assert!(solutions.get() > 100, "{} was propagated for only {} solutions", entry.name, solutions.get());
    }
}

#[test]
fn no_propagator_goes_untested() {
    let has_propagator = |entry: &&Entry| {
        layouts().iter().any(|layout| {
            let board = Board::new(layout.clone()).unwrap();
            let rule = (entry.sample)(&mut Sampler::new(&board, 1)).filter(|rule| validate(rule, &board).is_ok());
            // The propagators of rules inside it are theirs.
            let own = rule.filter(|rule| rule.logic().children().is_empty());
            own.is_some_and(|rule| propagated(&puzzle(layout, vec![rule])).is_some())
        })
    };
    let names = REGISTRY.iter().filter(has_propagator).map(|entry| entry.name);
    assert_eq!(names.filter(|name| !WITH_PROPAGATORS.contains(name)).collect_vec(), ["ChaosConstruction"]);
}

fn labels() -> Name {
    "CC".parse().unwrap()
}

fn with_labels(rows: usize, cols: usize, digits: (i32, i32), regions: i32) -> Layout {
    let mut layout = Layout::new(rows, cols);
    (layout.boxes, layout.digits) = (None, digits);
    layout.extra = vec![Extra { name: labels(), count: rows * cols, cols, digits: (1, regions) }];
    layout
}

/// The rule of the regions, and up to so many clues on them that are true of a solution.
fn region_clues(board: &Board, hidden: &Solution, most: usize, seed: u64) -> Vec<Rule> {
    let (mut sampler, grid) = (Sampler::new(board, seed), Filled::new(board, hidden, &[]));
    let sample = |_| {
        let [a, b] = [sampler.cell()?, sampler.cell()?].map(|cell| labels().at(cell.row(), cell.col()));
        let same: Rule = SameValues(vec![vec![a].into(), vec![b].into()]).into();
        match sampler.number(0..=9) {
            0..4 => ChaosArrow::sample(&mut sampler).map(Rule::from),
            4..7 => ChaosCount::sample(&mut sampler).map(Rule::from),
            7 => Some(!same),
            _ => Some(same),
        }
    };
    let is_true = |rule: &Rule| validate(rule, board).is_ok() && rule.logic().evaluate(&grid).holds();
    (0..20 * most).filter_map(sample).filter(is_true).take(most).chain([ChaosConstruction.into()]).collect()
}

#[test]
fn propagated_regions_agree_with_their_evaluator() {
    let shapes = [(4, 4, (1, 4), 4), (4, 4, (0, 4), 4), (5, 5, (1, 5), 5), (4, 6, (1, 6), 4), (4, 3, (1, 4), 4)];
    for layout in shapes.map(|(rows, cols, digits, regions)| with_labels(rows, cols, digits, regions)) {
        let (board, solutions) = (Board::new(layout.clone()).unwrap(), std::cell::Cell::new(0));
        let test = |seed| {
            let mut random = Random::new(seed);
            let start = random_filling(&board, &mut random);
            let given = |cell| random.coin().then(|| Rule::given(cell, start.digit(&board, cell).unwrap()));
            let rules = board.grid_cells().into_iter().filter_map(given).take(6).chain([ChaosConstruction.into()]);
            let mut fillings = some_solutions(&puzzle(&layout, rules.collect()), 6);
            let Some(hidden) = fillings.last().cloned() else { return Ok(()) };
            // The same regions over other digits, and the same digits under regions that have swapped two cells.
            let size = board.grid_cells().len();
            let swapped = [size + random.below(size), size + random.below(size)];
            let moved = |cell| swapped.iter().position(|&own| own == cell).map_or(cell, |side| swapped[1 - side]);
            let mixed = |cell| if cell < size { &start } else { &hidden }.digit_at(cell).unwrap();
            fillings.push(Solution::new(&board, Vec::new(), mixed));
            fillings.push(Solution::new(&board, Vec::new(), |cell| hidden.digit_at(moved(cell)).unwrap()));
            let clued = puzzle(&layout, region_clues(&board, &hidden, random.below(8), seed));
            solutions.set(solutions.get() + compare(&clued, &fillings, &mut random)?.unwrap());
            Ok(())
        };
        TestRunner::new(seeded(16)).run(&any::<u64>(), test).unwrap_or_else(|error| panic!("{layout:?}: {error}"));
        assert!(solutions.get() > 15, "{layout:?} had only {} solutions", solutions.get());
    }
}

#[test]
fn regions_are_found_across_the_words_of_a_large_board() {
    for (height, width) in [(3, 3), (3, 4)] {
        let side = height * width;
        let layout = with_labels(side, side, (1, side as i32), side as i32);
        let board = Board::new(layout.clone()).unwrap();
        let hidden = Solution::new(&board, Vec::new(), |index| {
            let (row, col) = (index / side % side, index % side);
            let (digit, label) = ((row * width + row / height + col) % side, row / height * height + col / width);
            1 + if index < side * side { digit } else { label } as i32
        });
        let mut rules = region_clues(&board, &hidden, 20, 1);
        let label = |cell: Cell| labels().at(cell.row(), cell.col());
        // Over half of each box is tied together, in pieces that do not all touch.
        for cells in board.blocks_in(Name::MAIN, (height, width)) {
            rules.push(
                SameValues(cells.iter().step_by(2).chain(&cells[..3]).map(|&cell| vec![label(cell)].into()).collect())
                    .into(),
            );
        }
        rules.extend(
            board
                .grid_cells()
                .into_iter()
                .skip(side)
                .map(|cell| Rule::given(cell, hidden.digit(&board, cell).unwrap())),
        );
        let drawn = puzzle(&layout, rules);
        let checked = check(&drawn, &Settings::default()).unwrap();
        assert_eq!((checked.verdict, checked.stats.clauses), (Verdict::Unique, 0));
        assert_eq!(checked.solutions[0].solution, hidden);
    }
}
