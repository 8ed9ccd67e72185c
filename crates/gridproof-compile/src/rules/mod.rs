//! Every rule. A rule is one file in its group's folder, and one line below.

mod registry;
pub mod shared;
mod traits;

pub use registry::Entry;
pub use traits::{Composed, Help, Logic, Malformed, Sign, validate};

registry::registry! {
    cells "Cells" {
        given::Given,
    }
    pairs "Pairs and squares" {
    }
    cages "Cages and shading" {
        killer::Killer,
    }
    lines "Lines" {
        renban::Renban,
    }
    outside "Outside clues" {
    }
    grid "The whole grid" {
        anti_knight::AntiKnight,
    }
    linked "Linked grids" {
    }
    general "General parts" {
    }
    logic "Composition and liars" {
        all::All,
        any::Any,
        count::Count,
        liars::Liars,
        not::Not,
        or_else::OrElse,
    }
    shorthand "Many clues at once" {
    }
}

/// What a rule's file needs.
mod prelude {
    #[allow(unused_imports)]
    pub(crate) use {
        super::*,
        crate::evaluate::{Filled, Outcome, Truth},
        crate::lowering::Lowering,
        crate::marks::{Figure, Mark, Stroke, Tint},
        crate::sampler::Sampler,
        crate::{Board, Cell, Cells, Direction, Edge, Name, Side},
        gridproof_encode::{Formula, ValueSet},
        itertools::Itertools,
        serde::{Deserialize, Serialize},
    };
}
