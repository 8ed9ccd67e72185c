//! ISS text means what it means in ISS. Each count is also ISS's, unless the test says otherwise.

use crate::support::run;

#[track_caller]
fn counts(cases: &[(&str, u64)]) {
    for (text, count) in cases {
        assert_eq!(run(&["count", "--json", text]).exits(0).object()["count"], *count, "{text}");
    }
}

#[test]
fn totals_of_zero_and_repeated_cells() {
    counts(&[
        (".Shape~1x2~0-2~Raw.Cage~0~R1C1~R1C2", 6),
        (".Shape~1x2~0-2~Raw.Sum~0~R1C1~R1C2", 1),
        (".Shape~1x2~4~Raw.Cage~6~R1C1~R1C2~R1C2", 1),
        (".Shape~1x2~4~Raw.AllDifferent~R1C1~R1C2~R1C2", 12),
        (".Shape~1x2~0-2~Raw.DoubleArrow~R1C1~R1C2", 1),
        (".Shape~1x2~0-2~Raw.SumLine~3~R1C1~R1C2", 3),
        (".Shape~1x2~0-2~Raw.SumLine~3~R1C1~R1C2~LOOP", 2),
        (".Shape~1x2~3~Raw.EqualSum~R1C1~-~R1C2~-", 3),
        (".Shape~1x3~3~Raw.Lockout~0~R1C1~R1C2~R1C3", 4),
    ]);
}

#[test]
fn loops_are_taken_as_listed() {
    counts(&[
        (".Shape~1x3~3~Raw.Renban~R1C1~R1C2~R1C3~R1C1", 0),
        (".Shape~4x4.RegionSumLine~R3C2~R3C3~R4C3~R4C2~R3C2", 0),
        (".Shape~1x3~3~Raw.SumLine~3~R1C1~R1C2~R1C3", 6),
        (".Shape~1x3~3~Raw.SumLine~3~R1C1~R1C2~R1C3~LOOP", 8),
    ]);
}

#[test]
fn a_token_of_several_constraints_is_one_branch() {
    counts(&[
        (".Shape~1x2~3~Raw.Or.~R1C1_1~R1C2_2.~R1C1_3.End", 4),
        (".Shape~1x2~3~Raw.Or.End", 0),
        (".Shape~1x2~3~Raw.And.End", 9),
    ]);
}

#[test]
fn replication_moves_cells_and_nests() {
    counts(&[
        (".Shape~1x3~3~Raw.Replicate~D.Thermo~R1C1~R1C2.End", 1),
        (".Shape~1x3~3~Raw.Replicate~C.Thermo~R1C1~R1C2.End", 9),
        (".Shape~1x3~3~Raw.~R1C1_2.Replicate~C.Replicate~D.~R1C1_1.End.End", 1),
        (".Shape~1x1~2~Raw.Var~A~~2x2.Replicate~F~VA1.Thermo~VA1~VA2.End", 2),
    ]);
}

#[test]
fn general_parts_read_values_from_the_lowest() {
    counts(&[
        // Bit 1 alone: the lowest value, then the next.
        (".Shape~1x2~0-2~Raw.Pair~C~_x~R1C1~R1C2.~R1C1_0~R1C2_1", 1),
        (".Shape~1x2~0-2~Raw.Pair~C~_x~R1C1~R1C2.~R1C1_1", 0),
        // 0+[12]
        (".Shape~1x3~0-2~Raw.Regex~MCtbMTJd~R1C1~R1C2~R1C3", 2),
    ]);
}

#[test]
fn a_chaos_partition_counts_once() {
    // Two dominoes side by side, or one above the other, in each of two grids.
    counts(&[(".Shape~2x2.ChaosConstruction", 4), (".Shape~2x2.ChaosConstruction.SameValues~2~CC1~CC2", 2)]);
}

/// ISS keeps only the later clue of each pair.
#[test]
fn two_clues_in_one_place_both_apply() {
    counts(&[(".Shape~4x4.XSum~R2~1~.XSum~R2~10~", 0), (".Shape~2x2~2~Raw.Quad~R1C1~1.Quad~R1C1~2", 14)]);
}

#[test]
fn converting_names_the_clue_that_iss_cannot_express() {
    let puzzle = r#"Puzzle(size: 4, rules: [AntiKnight, Not(Connected(digits: [1, 2]))])"#;
    run(&["convert", "--to", "iss", puzzle]).exits(2).complains("not.1");
}
