//! Random formulas: what they compile to must agree with their interpreter, and so must what is found from it.

use std::collections::BTreeSet;

use gridproof_compile::compile::Request;
use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Holds, Liars, validate};
use gridproof_compile::{Board, Cell, Layout, Puzzle, Rule};
use gridproof_encode::random::Random;
use gridproof_solve::Settings;
use gridproof_solve::backend::Answer;
use gridproof_solve::session::Session;

use crate::rules::compare;
use crate::support::{all_fillings, free, puzzle, random_filling, random_options};

/// In a template, `$` is a number, `?` a condition, `@` a cell, `~` a list of cells, `&` any list, and `#` a small
/// whole number. `x` is used only where a `for` has named it.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "($ + $)", "($ - $)", "(# * $ - $)", "$ * $", "$ * $ * $", "($ % (# + 1))", "($ % $)", "($ // $)", "($ // -2)",
    "abs($ - $)", "-$", "min($, $)", "max($, $, $)", "($ if ? else $)", "(?)", "($) ** 2", "sum(&)", "product(&)",
    "min(&)", "max(&)", "len(&)", "count(x > $ for x in &)", "number(~)", "different(~)", "index(~, $)", "~[@]",
    "~[@ - #]", "row(~[@])", "at(@, #)", "step(@, # - 1, @ - 2)", "digit(@ if ? else @)", "box(@)",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "$ == $", "$ != $", "$ < $", "$ >= $", "$ <= $ < $", "$ in &", "$ not in &", "(? and ?)", "(? or ? or ?)",
    "(not ?)", "(? if ? else ?)", "even($)", "prime($)", "distinct(&)", "distinct($, $, $)", "equal(~)",
    "all(x != $ for x in &)", "any(x * y > $ for x, y in pairs(~))", "count(?, ?, ?) == $", "(?) - (?) >= 0",
    "any(sum(w) == $ for w in windows(~, 2))", "all(x + y != # for x, y in combinations(~, 2))",
    "any(x == y for x, y in zip(~, reversed(~)))", "equal([sum(s) for s in segments(~)])",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "~", "[$, $]", "[x for x in ~ if x != $]", "[x * @ for x in & if ?]", "part(~, @, -1)", "part(~, 1, @)", "inner(~)",
    "neighbours(@)", "around(~[@])", "ray(@, 0, 1)", "(1..@)", "(~ if ? else ~)",
];

struct Writer {
    random: Random,
    cells: Vec<Cell>,
}

impl Writer {
    fn fill(&mut self, template: &str, depth: usize) -> String {
        let mut part = |sign: char| {
            let choices: &[&str] = match (sign, depth) {
                ('@', _) => return self.random.pick(&self.cells).unwrap().to_string(),
                ('#', _) => return self.random.between(0, 3).to_string(),
                ('~', _) => &["[@, @]", "[@, @, @]", "[@, @, @, @, @]"],
                ('$', 0) => &["@", "@", "@", "#"],
                ('?', 0) => &["@ > 2", "@ == @", "@ <= @"],
                ('&', 0) => &["~"],
                ('$', _) => NUMBERS,
                ('?', _) => CONDITIONS,
                ('&', _) => LISTS,
                _ => return sign.into(),
            };
            let (chosen, depth) =
                (self.random.pick(choices).unwrap(), self.random.below(depth + 1).min(depth.max(1) - 1));
            self.fill(chosen, depth)
        };
        template.chars().map(&mut part).collect()
    }
}

/// Valid clues from a template. Some that are drawn divide by zero, overflow or the like.
fn clues(template: &str, depth: usize, board: &Board, seed: u64) -> impl Iterator<Item = Rule> {
    let mut writer = Writer { random: Random::new(seed), cells: board.grid_cells() };
    let drawn = std::iter::repeat_with(move || Rule::from(Holds(writer.fill(template, depth).into())));
    drawn.take(10_000).filter(|rule| validate(rule, board).is_ok())
}

fn count(puzzle: &Puzzle) -> usize {
    gridproof_solve::count(puzzle, None, &Settings::default(), |_| {}).unwrap().count as usize
}

#[test]
fn small_boards_have_the_solutions_that_the_interpreter_accepts() {
    let (mut random, mut divisive) = (Random::new(16), 0);
    for layout in [Layout::square(4), free(2, 2, (0, 3))] {
        let board = Board::new(layout.clone()).unwrap();
        let fillings = all_fillings(&board);
        for rule in clues("?", 3, &board, 1).take(60) {
            let mut request = Request::default();
            request.settings.options = random_options(&mut random);
            let lying = puzzle(&layout, vec![Rule::liars(1, [rule.clone()])]);
            compare(&lying, &request, &fillings).unwrap_or_else(|error| panic!("{rule:?}: {error}"));
            let honest = puzzle(&layout, vec![rule.clone()]);
            let accepted = fillings.iter().filter(|filling| honest.audit(filling).violations.is_empty()).count();
            assert_eq!(count(&honest), accepted, "{rule:?}");
            divisive += usize::from(0 < accepted && accepted < fillings.len());
        }
    }
    assert!(divisive > 60, "only {divisive} formulas were sometimes true and sometimes false");
}

/// These are too large for any table or automaton.
#[test]
fn long_arithmetic_agrees_with_the_interpreter() {
    let templates = [
        "number(@, @, @) * number(@, @) > number(@, @, @, @, @)",
        "number(@, @, @, @, @) % number(@, @) < 25",
        "(number(@, @, @, @) - 5000) // (number(@, @) - 50) > @ - 5",
        "(number(@, @, @, @) - 5000) % (@ * @ - 20) > 0",
        "abs(number(@, @, @, @) - number(@, @, @, @)) < min(number(@, @, @, @), 3000 + $)",
        "sum(number(x, y, @) for x, y in pairs([@, @, @, @, @]) if x > y) % 2 == (number(@, @, @, @, @) > 55555)",
        "product(@, @, @, @, @, @) > product(@, @, @, @, @, @) + $",
    ];
    let (layout, mut random) = (Layout::square(9), Random::new(9));
    let board = Board::new(layout.clone()).unwrap();
    let fillings: Vec<_> = (0..24).map(|_| random_filling(&board, &mut random)).collect();
    for (template, seed) in templates.into_iter().zip(0..) {
        let rule = clues(template, 1, &board, seed).next().unwrap();
        // A suspect that may lie or not is stated both ways, and bars no grid.
        let suspected = puzzle(&layout, vec![Liars::new(Quota::Between(0, 1), vec![rule.clone()]).into()]);
        let mut session = Session::open(&suspected, &Request::default(), &Settings::default()).unwrap();
        let truths = fillings.iter().map(|filling| {
            let lies = suspected.audit(filling).liars == [0];
            for claimed in [false, true] {
                let assumed =
                    [session.compiled.answer_lits(filling), vec![session.compiled.lying(0).is(claimed)]].concat();
                let allowed = matches!(session.solve(&assumed).unwrap(), Answer::Satisfiable(_));
                assert_eq!(allowed, claimed == lies, "{rule:?} of {filling:?}");
            }
            lies
        });
        assert_eq!(truths.collect::<BTreeSet<_>>().len(), 2, "{rule:?} is always true or always false");
        // With the grid given, the helper variables must neither bar it nor count it twice.
        let given = |cell| Rule::given(cell, fillings[0].digit(&board, cell).unwrap());
        let filled = puzzle(&layout, board.grid_cells().into_iter().map(given).chain([rule.clone()]).collect());
        assert_eq!(count(&filled), usize::from(filled.audit(&fillings[0]).violations.is_empty()), "{rule:?}");
    }
}
