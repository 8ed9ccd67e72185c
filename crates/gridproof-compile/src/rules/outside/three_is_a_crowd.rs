use gridproof_encode::random::Random;

use crate::rules::prelude::*;
use crate::rules::shared::{digit_list, margin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreeIsACrowd {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Name>,
    pub side: Side,
    pub clues: String,
}

form!(ThreeIsACrowd: typed);

impl ThreeIsACrowd {
    fn triples(&self, board: &Board) -> Result<Vec<Outside>, Malformed> {
        let triple = |(from, text)| {
            let digits = digit_list::read(text, board)?;
            let is_triple = digits.len() == 3 && digits.iter().all_unique();
            Malformed::unless(is_triple, || format!("the clue at \"{from}\" is not three different digits"))
                .map_err(|fault| fault.at(text))?;
            Ok(Outside::new(from, digits))
        };
        margin::row_of_clues(self.grid, self.side, &self.clues, board)?.into_iter().map(triple).collect()
    }
}

fn is_near(triple: &Outside, digit: i32) -> Rule {
    Outside::new(triple.from, vec![digit]).into()
}

impl Composed for ThreeIsACrowd {
    fn help() -> Help {
        Help {
            kind: "three_is_a_crowd",
            summary: "Of each three digits outside the grid, exactly two are in the first box along that line; the \
                      liars of one side all differ.",
            details: "One side is one clue. `clues` is its row of triples, typed as for `SideClues`. The liar of a \
                      triple may be elsewhere in the box. Different sides may have the same liars.",
            lying: "Some triple does not have exactly one liar, or two have the same.",
            reads: Reads::HeldDigits,
            example: r#"ThreeIsACrowd(side: Top, clues: "123 125 389 . . . . . .")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (edge, digits) = (sampler.edge()?, sampler.board.digits());
        let clues = margin::sample_row(edge.side, sampler, |sampler| {
            let mut digits = digits.iter().collect_vec();
            sampler.random.shuffle(&mut digits);
            digits.iter().take(3).join(",")
        });
        Some(Self { grid: margin::grid_label(edge), side: edge.side, clues })
    }

    fn guess(&self, grid: &Filled<'_>, random: &mut Random) -> Option<Rule> {
        let (mut triples, mut liars) = (self.triples(grid.board).ok()?.into_iter(), Vec::new());
        let mut guess = |triple: Outside| {
            let mut digits = grid.board.digits().iter().collect_vec();
            random.shuffle(&mut digits);
            let (near, far): (Vec<_>, Vec<_>) =
                digits.into_iter().partition(|&digit| is_near(&triple, digit).logic().evaluate(grid).holds());
            let liar = far.iter().find(|digit| !liars.contains(*digit)).or(far.first()).copied();
            liars.extend(liar);
            near.into_iter().take(2).chain(liar).sorted().join(if grid.board.digits().highest() > 9 { "," } else { "" })
        };
        let items = self
            .clues
            .split_whitespace()
            .map(|item| if item == "." { Some(".".into()) } else { triples.next().map(&mut guess) });
        Some(Self { clues: items.collect::<Option<Vec<_>>>()?.join(" "), ..self.clone() }.into())
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let triples = self.triples(board)?;
        let two_are_near = triples.iter().map(|triple| {
            let among = triple.digits.iter().map(|&digit| is_near(triple, digit)).collect();
            Count { exactly: Some(2), among, ..Count::default() }.into()
        });
        let lies_once = triples.iter().flat_map(|triple| &triple.digits).duplicates().map(|&digit| {
            let naming = triples.iter().filter(|triple| triple.digits.contains(&digit));
            let among = naming.map(|triple| Not(Box::new(is_near(triple, digit))).into()).collect();
            Count { at_most: Some(1), among, ..Count::default() }.into()
        });
        Ok(two_are_near.chain(lies_once).collect())
    }

    fn own_marks(&self, board: &Board) -> Option<Vec<Mark>> {
        Some(self.triples(board).ok()?.iter().flat_map(|triple| triple.marks(board)).collect())
    }

    fn reading(&self, grid: &Filled<'_>) -> Option<String> {
        let liar = |triple: &Outside| {
            triple.digits.iter().copied().find(|&digit| !is_near(triple, digit).logic().evaluate(grid).holds())
        };
        let liars = self.triples(grid.board).ok()?.iter().filter_map(liar).join(" ");
        Some(format!("the liars on the {} are {liars}", self.side.word()))
    }

    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        vec![[self.grid.unwrap_or_default().at(self.side as usize, 0); 2]]
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        let Rule::ThreeIsACrowd(later) = later else { return None };
        let either = |(own, other)| match (own, other) {
            (".", item) | (item, ".") => Some(item),
            _ => (own == other).then_some(own),
        };
        let items: Option<Vec<_>> =
            self.clues.split_whitespace().zip(later.clues.split_whitespace()).map(either).collect();
        Some(Self { clues: items?.join(" "), ..*self }.into())
    }
}
