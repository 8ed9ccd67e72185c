//! Every rule. A rule is one file in its group's folder, and one line below.

pub mod aliases;
mod constructors;
mod defined;
mod form;
mod place;
mod reads;
mod registry;
pub mod shared;
mod traits;
mod validation;

pub use defined::Defined;
pub use form::{Form, Formed, Kind, Number, Parameter};
pub use place::{Place, Shape, Site};
pub use reads::{Reading, Reads};
pub use registry::Entry;
pub use traits::{Composed, Help, Logic, Malformed, Sign};
pub(crate) use validation::validate_reading;
pub use validation::{board_for, validate};

registry::registry! {
    cells "Cells" {
        box_indexer::BoxIndexer,
        column_indexer::ColumnIndexer,
        even::Even,
        given::Given,
        maximum::Maximum,
        minimum::Minimum,
        n_mate::NMate,
        odd::Odd,
        pencilmark::Pencilmark,
        point_to_next::PointToNext,
        point_to_next_or_search_9::PointToNextOrSearch9,
        pointing_arrow::PointingArrow,
        pressure_gauge::PressureGauge,
        row_indexer::RowIndexer,
        search_9::Search9,
    }
    pairs "Pairs and squares" {
        battenburg::Battenburg,
        black_dot::BlackDot,
        david_and_goliath::DavidAndGoliath,
        determinant::Determinant,
        difference::Difference,
        domino_sum::DominoSum,
        exclusion::Exclusion,
        greater_than::GreaterThan,
        quadruple::Quadruple,
        ratio::Ratio,
        rhombus::Rhombus,
        v::V,
        white_dot::WhiteDot,
        x::X,
    }
    cages "Cages and shading" {
        absent_digits::AbsentDigits,
        all_paired::AllPaired,
        allowed_digits::AllowedDigits,
        anti_fortress::AntiFortress,
        cage_expression::CageExpression,
        cage_pair::CagePair,
        cage_shapes::CageShapes,
        clones::Clones,
        consecutive_clone::ConsecutiveClone,
        contain_at_least::ContainAtLeast,
        contain_exact::ContainExact,
        count_distinct::CountDistinct,
        counting_circles::CountingCircles,
        equality_cage::EqualityCage,
        escape::Escape,
        fortress::Fortress,
        fortress_or_anti_fortress::FortressOrAntiFortress,
        helping_cages::HelpingCages,
        killer::Killer,
        layered_cage::LayeredCage,
        look_and_say::LookAndSay,
        lunchbox::Lunchbox,
        magic_square::MagicSquare,
        molecules::Molecules,
        none_paired::NonePaired,
        product_cage::ProductCage,
        rellik_cage::RellikCage,
        remainder_cage::RemainderCage,
        same_class::SameClass,
        same_values::SameValues,
        sum_free_cage::SumFreeCage,
        vault::Vault,
    }
    lines "Lines" {
        almost_renban::AlmostRenban,
        alt_parity_or_german_whispers_or_renban::AltParityOrGermanWhispersOrRenban,
        alternating_parity::AlternatingParity,
        anti_renban::AntiRenban,
        arrow::Arrow,
        between::Between,
        between_or_else_lockout::BetweenOrElseLockout,
        bremban::Bremban,
        close_whisper::CloseWhisper,
        consecutive_line::ConsecutiveLine,
        coordinate_arrows::CoordinateArrows,
        double_arrow::DoubleArrow,
        dutch_whisper::DutchWhisper,
        entropic::Entropic,
        german_whisper::GermanWhisper,
        grouped_line::GroupedLine,
        index_line::IndexLine,
        limited_digits::LimitedDigits,
        lockout::Lockout,
        mean_lines::MeanLines,
        modular::Modular,
        nabner::Nabner,
        palindrome::Palindrome,
        parity_bridge::ParityBridge,
        pill_arrow::PillArrow,
        pointing_thermo::PointingThermo,
        primality::Primality,
        product_arrow::ProductArrow,
        region_sum_line::RegionSumLine,
        renban::Renban,
        run_sum::RunSum,
        sequence_line::SequenceLine,
        shifter_line::ShifterLine,
        slow_thermo::SlowThermo,
        split_pea::SplitPea,
        sum_line::SumLine,
        summit::Summit,
        thermo::Thermo,
        value_indexing::ValueIndexing,
        whisper::Whisper,
        zipper::Zipper,
    }
    outside "Outside clues" {
        descriptive_pair::DescriptivePair,
        doll_sum::DollSum,
        full_rank::FullRank,
        hidden_modular::HiddenModular,
        hidden_skyscraper::HiddenSkyscraper,
        little_killer::LittleKiller,
        numbered_room::NumberedRoom,
        ordered_block::OrderedBlock,
        outside_digits::Outside,
        prefix_sum::PrefixSum,
        sandwich::Sandwich,
        skyscraper::Skyscraper,
        skyscrapers_left_or_right::SkyscrapersLeftOrRight,
        three_is_a_crowd::ThreeIsACrowd,
        x_sum::XSum,
    }
    grid "The whole grid" {
        anti_diagonal::AntiDiagonal,
        anti_king::AntiKing,
        anti_knight::AntiKnight,
        anti_knight_or_no_touch_or_neither::AntiKnightOrNoTouchOrNeither,
        anti_taxicab::AntiTaxicab,
        diagonal::Diagonal,
        diagonal_lines::DiagonalLines,
        disjoint_boxes::DisjointBoxes,
        disjoint_groups::DisjointGroups,
        doppelganger::Doppelganger,
        dutch_flatmates::DutchFlatmates,
        global_entropy::GlobalEntropy,
        global_groups::GlobalGroups,
        global_mod::GlobalMod,
        no_rank_ties::NoRankTies,
        no_touch::NoTouch,
        non_consecutive::NonConsecutive,
        odd_labyrinth::OddLabyrinth,
        read_the_room::ReadTheRoom,
        region_same_values::RegionSameValues,
        rotational_sums::RotationalSums,
        scoped_move::ScopedMove,
        seven_or_eleven::SevenOrEleven,
        strict_battenburg::StrictBattenburg,
        strict_kropki::StrictKropki,
        strict_xv::StrictXV,
        unmarked::Unmarked,
        windoku::Windoku,
    }
    values "Values apart from digits" {
        doublers::Doublers,
        liar_cells::LiarCells,
        modifier::Modifier,
        negators::Negators,
        on_digits::OnDigits,
        on_values::OnValues,
        schroedinger::Schroedinger,
    }
    shading "Shading that the solver finds" {
        cave::Cave,
        connected_area::ConnectedArea,
        count_neighbours::CountNeighbours,
        japanese_sums::JapaneseSums,
        minesweeper::Minesweeper,
        no_2x2::No2x2,
        only_if::OnlyIf,
        seen_count::SeenCount,
        shade_run_sums::ShadeRunSums,
        shaded::Shaded,
        signed_shading_cage::SignedShadingCage,
        unshaded::Unshaded,
        yin_yang::YinYang,
    }
    loops "Loops and paths" {
        along_loop::AlongLoop,
        closed_loop::Loop,
        off_loop::OffLoop,
        on_loop::OnLoop,
        path::Path,
    }
    chaos "Chaos construction" {
        chaos_arrow::ChaosArrow,
        chaos_construction::ChaosConstruction,
        chaos_count::ChaosCount,
    }
    linked "Linked grids" {
        link::Link,
        meta_sudoku::MetaSudoku,
    }
    general "General parts" {
        all_different::AllDifferent,
        automaton::Automaton,
        connected::Connected,
        equal_sum::EqualSum,
        holds::Holds,
        leap_pair::LeapPair,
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
        cages::Cages,
        seam::Seam,
        shading::Shading,
        side_clues::SideClues,
    }
}

/// What a rule's file needs.
mod prelude {
    pub(crate) use {
        super::form::{Field, Numbers, choice, form, span},
        super::place::Located,
        super::shared::stated::by_formula,
        super::*,
        crate::evaluate::{Filled, Outcome, Truth},
        crate::lowering::Lowering,
        crate::marks::{Figure, Mark, Stroke, Tint},
        crate::sampler::Sampler,
        crate::{Board, Cell, Cells, Direction, Edge, Effect, Layer, Look, Name, Side},
        gridproof_encode::{Formula, ValueSet},
        itertools::Itertools,
        serde::{Deserialize, Serialize},
    };
}
