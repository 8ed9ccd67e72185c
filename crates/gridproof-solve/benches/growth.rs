//! How the cost of `check` grows with the board, on seeded puzzles that are made here.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use gridproof_compile::rules::{Killer, Link};
use gridproof_compile::{Cell, Draft, Interrupt, Layout, Name, Puzzle, Rule};
use gridproof_encode::random::Random;
use gridproof_solve::{Settings, check};
use itertools::Itertools;

const SEEDS: u64 = 3;
const TIMEOUT: Duration = Duration::from_secs(10);

/// A full grid with boxes of this side: a pattern with its digits, lines and bands shuffled.
fn solved(side: usize, random: &mut Random) -> Vec<Vec<i32>> {
    let mut shuffled = |count: usize| {
        let mut order = (0..count).collect_vec();
        random.shuffle(&mut order);
        order
    };
    let digits = shuffled(side * side);
    let [rows, cols] = [(); 2].map(|()| {
        let bands = shuffled(side).into_iter();
        bands.flat_map(|band| shuffled(side).into_iter().map(move |line| band * side + line)).collect_vec()
    });
    let digit = |row: usize, col: usize| digits[(row % side * side + row / side + col) % (side * side)] as i32 + 1;
    rows.iter().map(|&row| cols.iter().map(|&col| digit(row, col)).collect()).collect()
}

fn givens(label: Name, grid: &[Vec<i32>], percent: usize, random: &mut Random) -> Vec<Rule> {
    let places = (0..grid.len()).cartesian_product(0..grid.len()).filter(|_| random.below(100) < percent);
    places.map(|(row, col)| Rule::given(label.at(row, col), grid[row][col])).collect()
}

fn classic(side: usize, random: &mut Random) -> Draft {
    let mut draft = Draft::new(Layout::square(side * side));
    draft.rules = givens(Name::MAIN, &solved(side, random), 35, random);
    draft
}

/// Cages of up to three cells cover the grid, and no digit is given.
fn killer(side: usize, random: &mut Random) -> Draft {
    let (grid, size) = (solved(side, random), side * side);
    let digit = |cell: &Cell| grid[cell.row()][cell.col()];
    let mut draft = Draft::new(Layout::square(size));
    let mut caged = HashSet::new();
    for (row, col) in (0..size).cartesian_product(0..size) {
        let (mut next, mut cage) = (Cell::new(row, col), Vec::new());
        while cage.len() < 3
            && next.row().max(next.col()) < size
            && !cage.iter().any(|cell| digit(cell) == digit(&next))
            && caged.insert(next)
        {
            cage.push(next);
            let down = usize::from(random.coin());
            next = Cell::new(next.row() + down, next.col() + 1 - down);
        }
        if !cage.is_empty() {
            draft.rules.push(Killer { sum: Some(cage.iter().map(digit).sum()), cells: cage.into() }.into());
        }
    }
    draft
}

/// A square of 9x9 grids with two fifths of their digits given, and four links across each seam.
fn linked(side: usize, random: &mut Random) -> Draft {
    let mut draft = Draft::new(Layout::square(9));
    let labels: Vec<Name> = (0..side * side).filter_map(|number| format!("G{number}").parse().ok()).collect();
    let grids = labels.iter().map(|_| solved(3, random)).collect_vec();
    labels.iter().zip(&grids).for_each(|(&label, grid)| draft.rules.extend(givens(label, grid, 40, random)));
    for ((row, col), down) in (0..side).cartesian_product(0..side).cartesian_product([false, true]) {
        let next = if down { (row + 1, col) } else { (row, col + 1) };
        let end = |(row, col): (usize, usize), depth: usize, along: usize| {
            let (r, c) = if down { (depth, along) } else { (along, depth) };
            (Name::slot(row, col).at(r, c), grids[row * side + col][r][c])
        };
        for along in (1..9).step_by(2).filter(|_| next.0.max(next.1) < side) {
            let (near, digit) = end((row, col), 8, along);
            let far = (0..9).map(|along| end(next, 0, along)).filter(|far| far.1 == digit);
            draft.rules.extend(far.map(|far| Rule::from(Link(vec![near, far.0].into()))));
        }
    }
    (draft.layout.grids, draft.layout.slots) = (labels, Some((side, side)));
    draft
}

fn measure(name: &str, make: impl Fn(&mut Random) -> Draft) {
    let runs = (0..SEEDS).map(|seed| {
        let puzzle = Puzzle::new(make(&mut Random::new(seed))).expect("the generators make sound puzzles");
        let (mut settings, start) = (Settings::default(), Instant::now());
        settings.interrupt = Interrupt::when(move || start.elapsed() > TIMEOUT);
        let answer = check(&puzzle, &settings).expect("no limit is near");
        (start.elapsed().as_secs_f64() * 1000.0, answer.stats.clauses, answer.verdict.as_str())
    });
    let runs = runs.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    let ((median, clauses, _), (slowest, ..)) = (runs[runs.len() / 2], runs[runs.len() - 1]);
    let verdicts = runs
        .iter()
        .map(|run| run.2)
        .sorted()
        .dedup_with_count()
        .map(|(count, word)| format!("{count} {word}"))
        .join(", ");
    println!("{name:16}{clauses:>10}{median:>12.1}{slowest:>12.1}  {verdicts}");
}

fn main() {
    println!("{:16}{:>10}{:>12}{:>12}  verdicts", "puzzle", "clauses", "median ms", "slowest ms");
    for side in 3..=5 {
        measure(&format!("classic {0}x{0}", side * side), |random| classic(side, random));
    }
    for side in 3..=5 {
        measure(&format!("killer {0}x{0}", side * side), |random| killer(side, random));
    }
    for side in 2..=4 {
        measure(&format!("{} linked grids", side * side), |random| linked(side, random));
    }
}
