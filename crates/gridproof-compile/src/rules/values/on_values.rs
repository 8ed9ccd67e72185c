use crate::rules::prelude::*;
use crate::rules::shared::reading::reading;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnValues(pub Box<Rule>);

form!(OnValues: typed);

impl Logic for OnValues {
    fn help() -> Help {
        Help {
            kind: "on_values",
            summary: "The clue reads values wherever it speaks of digits.",
            details: "It matters only beside a modifier such as `Doublers`. In a cage, values then differ and digits may \
                      repeat. A rule whose page offers no values is refused.",
            lying: "The clue, read in this way, lies.",
            reads: Reads::Parts,
            example: r#"OnValues(Even("r1c1"))"#,
        }
    }

    reading!(Reading::Values);
}
