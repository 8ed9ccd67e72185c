use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointToNextOrSearch9 {
    pub cell: Cell,
    pub toward: Direction,
}

form!(PointToNextOrSearch9 { cell: Place::CELL; toward });

impl Composed for PointToNextOrSearch9 {
    fn help() -> Help {
        Help {
            kind: "point_to_next_or_search_9",
            summary: "If a cell with an arrow holds X, then in the arrow's direction X + 1 occurs, or the first 9 is \
                      X steps away, or both.",
            details: "Each arrow chooses for itself. One that points off the grid cannot hold.",
            lying: "The arrow obeys neither.",
            reads: Reads::OnlyDigits,
            example: r#"PointToNextOrSearch9(cell: "r2c4", toward: Right)"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let Self { cell, toward } = *self;
        Ok(vec![Any(vec![PointToNext { cell, toward }.into(), Search9 { cell, toward }.into()]).into()])
    }
}
