//! Random 4x4 puzzles, and their solutions by the plain evaluators alone.

use std::sync::{Arc, LazyLock};

use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Given, Liars, REGISTRY, StrictKropki, StrictXV, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Board, Layout, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use gridproof_solve::cdcl::Steerable;
use gridproof_solve::{Settings, Verdict};

use crate::support::{after_polls, all_fillings, puzzle, random_options};

static BOARD: LazyLock<Board> = LazyLock::new(|| Board::new(Layout::square(4)).unwrap());
static FILLINGS: LazyLock<Vec<Solution>> = LazyLock::new(|| all_fillings(&BOARD));

const KINDS: [&str; 7] = ["Given", "Killer", "Thermo", "Renban", "WhiteDot", "X", "Any"];

/// Every solution, in ascending order.
pub fn brute_force(puzzle: &Puzzle) -> Vec<&'static Solution> {
    FILLINGS.iter().filter(|filling| puzzle.audit(filling).violations.is_empty()).collect()
}

pub fn verdict(solutions: usize) -> Verdict {
    [Verdict::None, Verdict::Unique, Verdict::Multiple][solutions.min(2)]
}

/// A puzzle, settings, and the same settings with an interrupt that fires early.
pub struct Case {
    pub puzzle: Puzzle,
    pub settings: Settings,
    pub hurried: Settings,
}

impl Case {
    /// Clues about a hidden filling: so many true ones, perhaps a group of suspects or a negative rule that it obeys,
    /// and so many false ones.
    pub fn new(seed: u64, true_clues: usize, false_clues: usize) -> Self {
        let mut maker = Maker::new(seed);
        let mut rules = maker.clues(true_clues, true);
        if maker.sampler.random.coin() {
            rules.push(maker.group());
        }
        if maker.sampler.number(0..=2) == 0 {
            rules.extend(maker.negative_rule());
        }
        rules.extend(maker.clues(false_clues, false));
        let random = &mut maker.sampler.random;
        random.shuffle(&mut rules);
        let mut settings = Settings::default();
        settings.options = Some(random_options(random));
        if random.below(3) == 0 {
            // Like an external solver, this gets a compile for each question and counts by blocking.
            settings.backend = Some(Arc::new(Steerable));
        }
        settings.threads = 1 + random.below(2);
        let mut hurried = settings.clone();
        hurried.interrupt = after_polls(random.below(120) as u64);
        Self { puzzle: puzzle(&Layout::square(4), rules), settings, hurried }
    }

    pub fn without(&self, removed: usize) -> Puzzle {
        self.puzzle.keeping(|clue| clue != removed)
    }

    pub fn clues(&self) -> std::ops::Range<usize> {
        0..self.puzzle.clues().len()
    }
}

struct Maker {
    sampler: Sampler<'static>,
    hidden: Solution,
}

impl Maker {
    fn new(seed: u64) -> Self {
        Self { hidden: Random::new(!seed).pick(&FILLINGS).unwrap(), sampler: Sampler::new(&BOARD, seed) }
    }

    fn obeys(&self, rules: &[Rule]) -> bool {
        puzzle(&Layout::square(4), rules.to_vec()).audit(&self.hidden).violations.is_empty()
    }

    fn sample(&mut self, names: &[&str]) -> Option<Rule> {
        let name = self.sampler.random.pick(names)?;
        let rule = (REGISTRY.iter().find(|entry| entry.name == name).unwrap().sample)(&mut self.sampler)?;
        validate(&rule, &BOARD).is_ok().then_some(rule)
    }

    fn clues(&mut self, count: usize, truth: bool) -> Vec<Rule> {
        let mut clues = Vec::new();
        while clues.len() < count {
            clues.extend(self.sample(&KINDS).filter(|rule| self.obeys(std::slice::from_ref(rule)) == truth));
        }
        clues
    }

    fn group(&mut self) -> Rule {
        let (honest, lying) = (self.sampler.number(1..=2), self.sampler.number(0..=2));
        let among = [self.clues(honest, true), self.clues(lying, false)].concat();
        let quota = [Quota::exactly(lying as u32), Quota::Between(lying as u32, 2), Quota::Between(0, 2)];
        let of = (self.sampler.number(0..=3) == 0).then(|| "given".into());
        let cell = self.sampler.cell().unwrap();
        let given = Given { cell, digit: self.hidden.digit(&BOARD, cell).unwrap() }.into();
        Liars { of, ..Liars::new(self.sampler.random.pick(&quota).unwrap(), [among, vec![given]].concat()) }.into()
    }

    /// "All are given", with all that the hidden filling has.
    fn negative_rule(&mut self) -> Vec<Rule> {
        let (rule, names): (Rule, _) = match self.sampler.number(0..=3) {
            0 => (StrictKropki.into(), ["WhiteDot", "BlackDot"]),
            _ => (StrictXV.into(), ["X", "V"]),
        };
        let mut rules = vec![rule];
        let faults = |maker: &Self, rules: &[Rule]| {
            let audit = puzzle(&Layout::square(4), rules.to_vec()).audit(&maker.hidden);
            audit.outcomes[0].at_fault.len()
        };
        for _ in 0..400 {
            let Some(mark) = self.sample(&names).filter(|mark| self.obeys(std::slice::from_ref(mark))) else {
                continue;
            };
            let marked = [rules.clone(), vec![mark]].concat();
            if faults(self, &marked) < faults(self, &rules) {
                rules = marked;
            }
        }
        rules
    }
}
