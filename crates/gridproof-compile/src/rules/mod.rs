//! Every rule. A rule is one file in its group's folder, and one line below.

mod registry;
pub mod shared;
mod traits;

pub use registry::Entry;
pub use traits::{Composed, Help, Logic, Malformed, Sign, validate};

registry::registry! {
    cells "Cells" {
        box_indexer::BoxIndexer,
        column_indexer::ColumnIndexer,
        even::Even,
        given::Given,
        maximum::Maximum,
        minimum::Minimum,
        odd::Odd,
        pencilmark::Pencilmark,
        row_indexer::RowIndexer,
    }
    pairs "Pairs and squares" {
        black_dot::BlackDot,
        difference::Difference,
        domino_sum::DominoSum,
        greater_than::GreaterThan,
        quadruple::Quadruple,
        ratio::Ratio,
        v::V,
        white_dot::WhiteDot,
        x::X,
    }
    cages "Cages and shading" {
        clones::Clones,
        contain_at_least::ContainAtLeast,
        contain_exact::ContainExact,
        count_distinct::CountDistinct,
        counting_circles::CountingCircles,
        equality_cage::EqualityCage,
        killer::Killer,
        look_and_say::LookAndSay,
        lunchbox::Lunchbox,
        rellik_cage::RellikCage,
        same_values::SameValues,
    }
    lines "Lines" {
        alternating_parity::AlternatingParity,
        anti_renban::AntiRenban,
        arrow::Arrow,
        between::Between,
        double_arrow::DoubleArrow,
        entropic::Entropic,
        german_whisper::GermanWhisper,
        grouped_line::GroupedLine,
        lockout::Lockout,
        modular::Modular,
        nabner::Nabner,
        palindrome::Palindrome,
        pill_arrow::PillArrow,
        region_sum_line::RegionSumLine,
        renban::Renban,
        sum_line::SumLine,
        value_indexing::ValueIndexing,
        sequence_line::SequenceLine,
        slow_thermo::SlowThermo,
        thermo::Thermo,
        whisper::Whisper,
        zipper::Zipper,
    }
    outside "Outside clues" {
        full_rank::FullRank,
        hidden_skyscraper::HiddenSkyscraper,
        little_killer::LittleKiller,
        numbered_room::NumberedRoom,
        sandwich::Sandwich,
        skyscraper::Skyscraper,
        x_sum::XSum,
    }
    grid "The whole grid" {
        anti_king::AntiKing,
        anti_knight::AntiKnight,
        anti_taxicab::AntiTaxicab,
        diagonal::Diagonal,
        disjoint_boxes::DisjointBoxes,
        disjoint_groups::DisjointGroups,
        doppelganger::Doppelganger,
        dutch_flatmates::DutchFlatmates,
        global_entropy::GlobalEntropy,
        global_groups::GlobalGroups,
        global_mod::GlobalMod,
        no_rank_ties::NoRankTies,
        region_same_values::RegionSameValues,
        non_consecutive::NonConsecutive,
        strict_kropki::StrictKropki,
        strict_xv::StrictXV,
        unmarked::Unmarked,
        windoku::Windoku,
    }
    chaos "Chaos construction" {
        chaos_arrow::ChaosArrow,
        chaos_construction::ChaosConstruction,
        chaos_count::ChaosCount,
    }
    linked "Linked grids" {
    }
    general "General parts" {
        all_different::AllDifferent,
        automaton::Automaton,
        connected::Connected,
        equal_sum::EqualSum,
        pairs::Pairs,
        regex::Regex,
        sum::Sum,
        table::Table,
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
