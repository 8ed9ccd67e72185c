use crate::rules::prelude::*;
use crate::rules::shared::reading::reading;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnDigits(pub Box<Rule>);

form!(OnDigits: typed);

impl Logic for OnDigits {
    fn help() -> Help {
        Help {
            kind: "on_digits",
            summary: "The clue reads digits, whatever their values.",
            details: "It matters only beside a modifier such as `Doublers`. Around a shorthand such as `Cages`, it goes to \
                      each clue.",
            lying: "The clue, read in this way, lies.",
            reads: Reads::Parts,
            example: r#"OnDigits(Thermo("r1c1-r1c4"))"#,
        }
    }

    reading!(Reading::Digits);
}
