use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShifterLine(pub Cells);

form!(ShifterLine(Place::line(2, 2..=3)));

impl Logic for ShifterLine {
    fn help() -> Help {
        Help {
            kind: "shifter_line",
            summary: "Within a box, neighbours on the line are alike both in being odd or even and in being low or \
                      high. Where the line enters another box, exactly one of the two changes.",
            details: "The middle digit, 5 on 9x9, is neither low nor high, so it is not on the line.",
            lying: "Some two neighbours change in the wrong way, or the middle digit is there.",
            reads: Reads::OnlyDigits,
            example: r#"ShifterLine("r1c2-r1c5")"#,
        }
    }

    by_formula!(|_, _| "all(2 * x != lowest + highest for x in cells) and all(
            odd(x + y) + ((2 * x < lowest + highest) != (2 * y < lowest + highest)) == (box(x) != box(y))
            for x, y in pairs(cells))");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Purple, Stroke::Dashed)]
    }
}
