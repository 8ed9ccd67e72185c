use crate::rules::prelude::*;
use crate::rules::shared::part::{Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct YinYang;
form!(YinYang);

impl Composed for YinYang {
    fn help() -> Help {
        Help {
            kind: "yin_yang",
            summary: "Shade some cells, so that the shaded cells are connected by edges, the unshaded cells are too, \
                      and no 2x2 square is of one colour.",
            details: "The shading is part of the answer, as the cells `shading:r1c1` and so on, with 1 for shaded. \
                      Unless a clue tells the colours apart, they can be exchanged, which gives a second solution.",
            lying: "A colour is missing or in pieces, or fills a 2x2 square.",
            reads: Reads::Nothing,
            example: "YinYang",
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let colours = [Part::Shaded, Part::Unshaded].into_iter();
        Ok(colours.flat_map(|colour| [ConnectedArea(colour).into(), No2x2(colour).into()]).collect())
    }
}
