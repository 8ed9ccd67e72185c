use crate::rules::prelude::*;
use crate::rules::shared::letter_map::objection;
use crate::rules::shared::renumbered;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cipher {
    /// One word for each number of the clue.
    pub says: String,
    pub clue: Box<Rule>,
}

form!(Cipher: typed);

const LONGEST_WORD: usize = 5;

/// The one cell that holds the figure for which a letter stands.
fn layer(letter: char) -> Layer {
    Layer { is_letter: true, ..Layer::list(Name::known(&format!("letter.{letter}")), 1, (0, 9)) }
}

fn cell_of(letter: char) -> Cell {
    layer(letter).name.at(0, 0)
}

/// The figure that each letter of the word stands for if it spells the number; `None` if it cannot.
fn decipher(word: &str, number: i32) -> Option<Vec<(char, i32)>> {
    let figures = Some(number.to_string()).filter(|figures| number >= 0 && figures.len() == word.len())?;
    let pairs = word.chars().zip(figures.chars()).filter(|&(sign, figure)| sign != '?' && sign != figure);
    pairs.map(|(sign, figure)| sign.is_ascii_uppercase().then_some((sign, figure as i32 - '0' as i32))).collect()
}

impl Cipher {
    fn words(&self) -> Vec<&str> {
        self.says.split_whitespace().collect()
    }

    /// For each word, the numbers that it can spell.
    fn readings(&self, board: &Board) -> Vec<Vec<i32>> {
        // Any gap or modulus may hold, however large.
        let is_open = matches!(self.clue.logic().form().number, Some(Number::Gap(_)));
        let choices = if is_open {
            (0..10_i32.pow(LONGEST_WORD as u32)).collect()
        } else {
            self.clue.logic().number_choices(board)
        };
        let spelt = |word: &str| {
            let short = choices.iter().copied().take_while(|&number| number < 10_i32.pow(word.len() as u32));
            short.filter(|&number| decipher(word, number).is_some()).collect()
        };
        self.words().into_iter().map(spelt).collect()
    }

    /// The addends of a total whose every figure is a letter or is stated.
    fn addends_of_clue(&self, board: &Board) -> Option<Vec<(i32, Cell)>> {
        self.clue.logic().addends(board).filter(|_| !self.says.contains('?'))
    }

    /// One sum, in which the letters have the weights of their places.
    fn lower_total(&self, mut terms: Vec<(i32, Cell)>, cx: &Lowering<'_>) -> Formula {
        let (word, mut stated) = (self.says.trim(), 0);
        for (sign, place) in word.chars().rev().zip(0..) {
            match sign.to_digit(10) {
                Some(figure) => stated += i64::from(figure) * 10_i64.pow(place),
                None => terms.push((-10_i32.pow(place), cell_of(sign))),
            }
        }
        let leading = word.chars().next().filter(|first| word.len() > 1 && first.is_ascii_uppercase());
        let nonzero = leading.map(|letter| !Formula::is(cx.var(cell_of(letter)), 0));
        Formula::all(nonzero.into_iter().chain([cx.value_sum(terms, stated..=stated)]))
    }
}

impl Logic for Cipher {
    fn help() -> Help {
        Help {
            kind: "cipher",
            summary: "Letters stand for the figures of the clue's number: equal letters for equal figures, and \
                      different letters for different ones. No number begins with 0.",
            details: "`says` is what is printed: capitals, figures, and `?` for any one figure, with one word for \
                      each number of the clue. The number written in `clue` is ignored, and a cage needs none. A \
                      letter means the same in every clue. It is part of the answer, as the cell `letter.A:1`.",
            lying: "The true number is not the one that the letters spell.",
            reads: Reads::Parts,
            example: r#"Cipher(says: "AB", clue: Killer(cells: "r1c1 r1c2 r2c1"))"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let says = sampler.random.pick(&["A", "B", "AB", "AA", "1A", "?", "A?"])?.into();
        Some(Self { says, clue: Box::new(renumbered::sample(sampler)?) })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        self.clue.logic().cells(board)
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        self.says.chars().filter(char::is_ascii_uppercase).unique().map(layer).collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let clue = renumbered::numbered(&self.clue);
        renumbered::has_number(&clue, board)?;
        let (words, numbers) = (self.words(), clue.numbers().len());
        Malformed::unless(words.len() == numbers, || {
            format!("`says` has {} words for {numbers} numbers", words.len())
        })?;
        let is_word = |word: &str| {
            let usable = word.chars().all(|sign| matches!(sign, 'A'..='Z' | '0'..='9' | '?'));
            usable && word.len() <= LONGEST_WORD && (word == "0" || !word.starts_with('0'))
        };
        if let Some(word) = words.into_iter().find(|word| !is_word(word)) {
            return Err(objection(word, "is not a number of at most five capitals, figures and `?`, such as AB"));
        }
        if self.addends_of_clue(board).is_some() { Ok(()) } else { renumbered::few_enough(&self.readings(board)) }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let figure =
            |sign: char| if sign.is_ascii_uppercase() { grid.entry(cell_of(sign)).to_string() } else { sign.into() };
        let spelt = self.words().into_iter().map(|word| word.chars().map(figure).join("")).collect_vec();
        let numbers = |(figures, open): (&String, Vec<i32>)| {
            let fits = |number: &i32| {
                let own = number.to_string();
                own.len() == figures.len()
                    && own.chars().zip(figures.chars()).all(|(own, due)| due == '?' || own == due)
            };
            figures.parse().map_or(open, |number| vec![number]).into_iter().filter(fits).collect()
        };
        let open = if self.says.contains('?') { self.readings(grid.board) } else { vec![Vec::new(); spelt.len()] };
        let alternatives =
            renumbered::alternatives(&self.clue, spelt.iter().zip(open).map(numbers).collect(), grid.board);
        let truth = alternatives.iter().find(|clue| clue.logic().evaluate(grid).holds());
        let reading = truth.map(|clue| format!("{} is {}", self.says, clue.numbers().iter().join(" ")));
        renumbered::outcome(&self.clue, reading, grid, || {
            format!("{} spells {}, which is wrong", self.says, spelt.join(" "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if let Some(terms) = self.addends_of_clue(cx.board) {
            return self.lower_total(terms, cx);
        }
        let alternatives = renumbered::alternatives(&self.clue, self.readings(cx.board), cx.board);
        Formula::any(alternatives.iter().map(|clue| {
            let letters =
                self.words().into_iter().zip(clue.numbers()).filter_map(|(word, &number)| decipher(word, number));
            let spelt =
                letters.flatten().map(|(letter, figure)| Formula::is(cx.var(cell_of(letter)), figure)).collect_vec();
            Formula::all(spelt.into_iter().chain([clue.claim(cx)]))
        }))
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        renumbered::numbered(&self.clue).logic().lower_firm(cx)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        renumbered::marks(&self.clue, &self.words(), board)
    }

    fn signs(&self, board: &Board) -> Vec<Sign> {
        self.clue.logic().signs(board)
    }

    fn doubts(&self, board: &Board) -> Vec<String> {
        self.clue.logic().doubts(board)
    }

    fn children(&self) -> Vec<&Rule> {
        vec![&self.clue]
    }

    fn qualified(&self) -> Vec<&Rule> {
        vec![&self.clue]
    }
}
