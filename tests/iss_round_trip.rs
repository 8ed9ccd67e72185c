//! Every rule that fits a small board, written as ISS text and read back, allows the same fillings as before.

use gridproof_compile::rules::{ChaosConstruction, Entry, REGISTRY, board_for, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Draft, Interrupt, Layout, Puzzle, Rule, Solution};
use gridproof_formats::{iss, read};
use gridproof_solve::{Settings, check};
use itertools::Itertools;

/// The rules that need connectivity or a route where ISS has none, and those that change values.
const NEVER_WRITTEN: [&str; 13] = [
    "CageShapes",
    "Escape",
    "OddLabyrinth",
    "Doublers",
    "LiarCells",
    "Modifier",
    "Negators",
    "Schroedinger",
    "Cave",
    "ConnectedArea",
    "YinYang",
    "Loop",
    "Path",
];

const BOARDS: [&str; 7] = [
    "size: 4",
    "size: 4, digits: (0, 4)",
    "size: 4, regions: \"AAAB CABB CCDB CDDD\"",
    "size: 4, boxes: None, extra: [(name: \"CC\", count: 16, columns: 4)]",
    "size: 4, boxes: (2, 2), rows_and_columns: false, digits: (0, 3)",
    "size: (2, 3), boxes: None, rows_and_columns: false, digits: (1, 9), extra: [(name: \"x\", count: 2, digits: (2, 3))]",
    "size: (3, 4), boxes: None",
];

fn puzzle(layout: &Layout, rules: Vec<Rule>) -> Puzzle {
    let mut draft = Draft::new(layout.clone());
    draft.rules = rules;
    Puzzle::new(draft).unwrap()
}

/// Up to two solutions, found within a number of steps that is the same on every run.
fn some_solutions(puzzle: &Puzzle) -> Vec<Solution> {
    let (asked, mut settings) = (std::sync::atomic::AtomicU32::new(0), Settings::default());
    settings.interrupt = Interrupt::when(move || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 200);
    check(puzzle, &settings).unwrap().solutions.into_iter().map(|found| found.solution).collect()
}

/// The same filling with the grid's digits shuffled.
fn relabelled(filling: &Solution, sampler: &mut Sampler<'_>) -> Solution {
    let board = sampler.board;
    let mut digits: Vec<_> = board.digits().iter().collect();
    sampler.random.shuffle(&mut digits);
    Solution::new(board, Vec::new(), |cell| match filling.digit_at(cell).unwrap() {
        digit if cell < board.rows() * board.cols() => digits[(digit - board.digits().lowest()) as usize],
        digit => digit,
    })
}

/// Whether the rule, asserted, could be written on this board; `None` if it has no sample there.
fn try_rule(entry: &Entry, board: &Board, seed: u64) -> Option<bool> {
    let mut sampler = Sampler::new(board, seed);
    let rule = (entry.sample)(&mut sampler).filter(|rule| validate(rule, board).is_ok())?;
    let other = sampler.part().unwrap();
    let layered = board_for(std::slice::from_ref(&rule), board).unwrap();
    sampler.board = &layered;
    // ISS has chaos clues only beside the construction.
    let beside = Vec::from_iter(entry.name.starts_with("Chaos").then(|| Rule::from(ChaosConstruction)));
    let uses = [
        rule.clone(),
        !rule.clone(),
        Rule::any([rule.clone(), other.clone()]),
        Rule::liars(1, [Rule::all([rule]), other]),
    ];
    // Asserted, and in one of the other ways in turn.
    let uses = [0, 1 + seed as usize % 3].map(|way| uses[way].clone());
    let mut fillings = some_solutions(&puzzle(board.layout(), Vec::new()));
    fillings.retain(|_| layered.cell_count() == board.cell_count());
    let mut written = Vec::new();
    for used in uses {
        let original = puzzle(board.layout(), [beside.clone(), vec![used]].concat());
        let text = iss::write(&original);
        written.push(text.is_ok());
        let text = match text {
            Ok(text) => text,
            Err(error) => {
                let layers = layered.layers().iter().map(|layer| layer.name.as_str());
                let mut names = original.clues().iter().map(|clue| clue.id.as_str()).chain(layers);
                assert!(names.any(|name| error.message.contains(name)), "{error}");
                continue;
            }
        };
        let again = iss::read(&text).unwrap();
        fillings.extend([&original, &again].into_iter().flat_map(some_solutions));
        let shuffled: Vec<_> = fillings.iter().map(|filling| relabelled(filling, &mut sampler)).collect();
        for filling in fillings.iter().chain(&shuffled).unique() {
            let [before, after] = [&original, &again].map(|puzzle| puzzle.audit(filling).violations.is_empty());
            assert_eq!(before, after, "{:?}\n{text:.2000}\n{filling:?}", original.clues());
        }
    }
    Some(written[0])
}

#[test]
fn rules_keep_their_meaning() {
    let boards = BOARDS.map(|fields| read(&format!("Puzzle({fields})"), None).unwrap().0.board().clone());
    let mut never_written = Vec::new();
    for (number, entry) in (0..).zip(REGISTRY) {
        let tries = (0..).zip(&boards).filter_map(|(seed, board)| try_rule(entry, board, 100 * number + seed));
        if tries.max() == Some(false) {
            never_written.push(entry.name);
        }
    }
    assert_eq!(never_written, NEVER_WRITTEN);
}
