use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiKnightOrNoTouchOrNeither;

form!(AntiKnightOrNoTouchOrNeither);

/// Each kind of digit, with whether it has a pair a knight's move apart, and a pair that touch.
const KINDS: [(&str, bool, bool); 3] =
    [("anti-knight", false, true), ("no touch", true, false), ("neither", true, true)];

fn is_of_kind(digit: i32, knight: bool, touch: bool) -> Rule {
    let pair = |leap, wanted: bool| {
        let pair = Rule::from(LeapPair { digit, leap });
        if wanted { pair } else { Not(Box::new(pair)).into() }
    };
    All(vec![pair((1, 2), knight), pair((1, 1), touch)]).into()
}

impl Composed for AntiKnightOrNoTouchOrNeither {
    fn help() -> Help {
        Help {
            kind: "anti_knight_or_no_touch_or_neither",
            summary: "Three digits repeat somewhere at touching corners but never a knight's move apart, three the \
                      other way round, and three repeat in both ways.",
            details: "A digit that does not obey a rule breaks it somewhere, so each of the last three has a pair a \
                      knight's move apart and a pair that touch at a corner. On other sizes each group is a third of \
                      the digits. It is a `Count` over `LeapPair` for each group.",
            lying: "The digits do not split in this way.",
            reads: Reads::Digits,
            example: "AntiKnightOrNoTouchOrNeither",
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let digits = board.digits();
        Malformed::unless(digits.len().is_multiple_of(3), || {
            format!("{} digits do not make three equal groups", digits.len())
        })?;
        let group = |(_, knight, touch)| {
            let among = digits.iter().map(|digit| is_of_kind(digit, knight, touch)).collect();
            Count { exactly: Some(digits.len() as u32 / 3), among, ..Count::default() }.into()
        };
        Ok(KINDS.map(group).into())
    }

    fn reading(&self, grid: &Filled<'_>) -> Option<String> {
        let group = |(name, knight, touch)| {
            let members =
                grid.board.digits().filter(|digit| is_of_kind(digit, knight, touch).logic().evaluate(grid).holds());
            format!("{name}: {}", members.iter().join(" "))
        };
        Some(KINDS.map(group).join("; "))
    }
}
