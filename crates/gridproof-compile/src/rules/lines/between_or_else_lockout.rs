use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BetweenOrElseLockout(pub Cells);

form!(BetweenOrElseLockout(Place::line(3, 3..=4)));

impl Composed for BetweenOrElseLockout {
    fn help() -> Help {
        Help {
            kind: "between_or_else_lockout",
            summary: "The digits on a line lie strictly between those in its circles or, if it is a liar, all outside \
                      their range.",
            details: "For the puzzle printed as Between (Lockout Liar), put the lines among `Liars`; anywhere else \
                      this is just `Between`. The liar's circles may be equal or consecutive. It is `OrElse` of \
                      `Between`, and `Lockout` with a gap of 0.",
            lying: "Every inner digit is below both circles or above both. Merely breaking the between line is not \
                    enough.",
            reads: Reads::Values,
            example: r#"Liars(exactly: 1, among: [BetweenOrElseLockout("r1c1-r1c4"), BetweenOrElseLockout("r5c2-r5c6")])"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let says = Box::new(Between(self.0.clone()).into());
        Ok(vec![OrElse { says, liar_obeys: Box::new(Lockout { cells: self.0.clone(), gap: 0 }.into()) }.into()])
    }
}
