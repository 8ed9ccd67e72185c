use crate::rules::prelude::*;
use crate::rules::shared::line;
use crate::rules::shared::machine::Machine;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Automaton {
    pub segments: Vec<Cells>,
    pub machine: Machine,
}

form!(Automaton: typed);

impl Logic for Automaton {
    fn help() -> Help {
        Help {
            kind: "automaton",
            summary: "A finite automaton accepts the digits, read in order.",
            details: "The machine is a list of statements, ended by `;` or a line break: `start` and `accept` with \
                      state numbers, and for each state its moves, such as `0: 1-3,7>1 |>2`. The symbol `|` is read \
                      between two segments. There may be several starts, and several moves for one symbol.",
            lying: "No run of the machine ends in an accepting state.",
            reads: Reads::OnlyDigits,
            example: r#"Automaton(segments: ["r1c1-r1c4"], machine: "start 0; accept 1; 0: 1-8>0 9>1; 1: 1-9>1")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let symbols = sampler.board.digits().iter().chain([Machine::SEPARATOR]);
        let moves = itertools::iproduct!(0..3, symbols, 0..3).filter(|_| sampler.number(0..=2) == 0).collect_vec();
        let machine = Machine::new(0..sampler.number(1..=2), [sampler.number(0..=2)], moves).ok()?;
        let segments = (0..sampler.number(1..=2)).map(|_| sampler.scattered(0..=3)).collect::<Option<_>>()?;
        Some(Self { segments, machine })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.segments.iter().flat_map(|cells| cells.iter().copied()).collect()
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let words = self.segments.iter().map(|cells| grid.digits(cells)).collect_vec();
        Outcome::check(self.machine.accepts(&words.join(&Machine::SEPARATOR)), &self.cells(grid.board), || {
            format!("{} is not accepted", words.iter().map(|word| word.iter().join(" ")).join(" | "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut word = Vec::new();
        for (place, cells) in self.segments.iter().enumerate() {
            word.extend((place > 0).then(|| cx.model.constant(Machine::SEPARATOR)));
            word.extend(cx.vars(cells));
        }
        Formula::accepted(word, self.machine.automaton())
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.segments.iter().flat_map(|cells| line::plain(cells)).collect()
    }
}
