//! A definition hides the built-in rule of its name, so that a file keeps its meaning when a release adds that rule.

use std::cell::RefCell;

use crate::language::Definitions;
use crate::rules::{Defined, Malformed};
use crate::{Board, Rule};

thread_local! {
    /// A derived `Deserialize` takes no argument, so the definitions are lent to the thread.
    static IN_SCOPE: RefCell<Definitions> = RefCell::default();
}

/// Puts the earlier definitions back, also after a panic.
struct Loan(Definitions);

impl Drop for Loan {
    fn drop(&mut self) {
        IN_SCOPE.set(std::mem::take(&mut self.0));
    }
}

impl Defined {
    /// Runs `read`, in which the name of a definition is read as that definition.
    pub fn in_scope<T>(definitions: &Definitions, read: impl FnOnce() -> T) -> T {
        let _loan = Loan(IN_SCOPE.replace(definitions.clone()));
        read()
    }

    pub(in crate::rules) fn is_in_scope(name: &str) -> bool {
        IN_SCOPE.with_borrow(|definitions| definitions.get(name).is_some())
    }

    /// Refuses a clue that uses a hidden rule. Written to a file, it would be read back as the definition.
    pub(crate) fn refuse_hidden(clue: &Rule, board: &Board) -> Result<(), Malformed> {
        let hidden = board.definitions().hidden();
        if hidden.is_empty() {
            return Ok(());
        }
        if let Some((name, own)) = hidden.iter().find(|(name, _)| *name == clue.name()) {
            let message = format!("this needs the built-in `{name}`, which the definition `{own}` hides; rename that");
            return Err(Malformed::new(message));
        }
        clue.logic().children().into_iter().try_for_each(|child| Self::refuse_hidden(child, board))
    }
}
