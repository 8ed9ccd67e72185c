//! `check` on one puzzle.

use serde_json::json;

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, command, digits, ids, ron, run, run_on};

#[test]
fn each_verdict_has_its_status_and_its_solutions() {
    for (grid, verdict, status, solutions) in
        [(UNIQUE, "unique", 0, 1), (MULTIPLE, "multiple", 1, 2), (NONE, "none", 1, 0)]
    {
        let answer = run_on(&["check", "--json", "-"], ron(grid, "")).exits(status).object();
        assert_eq!((&answer["source"], &answer["verdict"]), (&json!("-"), &json!(verdict)));
        assert_eq!(answer["solutions"].as_array().unwrap().len(), solutions);
        assert_eq!((&answer["skipped"], &answer["warnings"]), (&json!([]), &json!([])));
        assert!(["variables", "clauses", "ms"].iter().all(|field| answer["stats"][field].is_number()));
        assert!(answer.get("key").is_none() && answer.get("line").is_none());
    }
}

#[test]
fn a_puzzle_is_a_file_or_the_argument_itself() {
    let (scratch, text) = (Scratch::new(), ron(UNIQUE, ""));
    for argument in [scratch.file("puzzle", &text), text] {
        let answer = run(&["check", "--json", &argument]).exits(0).object();
        assert_eq!((digits(&answer["solutions"][0]), &answer["source"]), (SOLUTION.into(), &json!(argument)));
    }
}

#[test]
fn a_mistyped_path_is_no_parse_error() {
    for path in ["puzle.ron", "round-4-puzzle-number-12.ron", "examples/missing", "./.sudoku", "missing"] {
        run(&["check", path]).exits(2).complains("no such file").complains(path);
    }
}

#[test]
fn a_solution_names_its_liar() {
    let puzzle = ron(NONE, r#"rules: [Liars(exactly: 1, of: "givens")]"#);
    let answer = run(&["check", "--json", &puzzle]).exits(0).object();
    assert_eq!(ids(&answer["solutions"][0]["liars"]), ["r4c3"]);
    run(&["check", &puzzle]).prints("!3!").prints("Liar      r4c3: says 4, is 3");
}

#[test]
fn two_solutions_stand_side_by_side_with_the_differences_marked() {
    let report = run(&["check", MULTIPLE]).exits(1).prints("Differ    4 cells: r1c1 r1c2 r3c1 r3c2").stdout;
    let row = report.lines().find(|line| line.starts_with("│*")).unwrap();
    assert!(["│*1**2*│[3][4]│", "│*2**1*│[3][4]│"].iter().all(|solution| row.contains(solution)), "{report}");
}

#[test]
fn irregular_regions_and_black_cells_are_drawn() {
    let jigsaw = r#"Puzzle(size: 3, regions: "AAB ABB CCC", givens: "1.. ... 3..", black: "r3c3")"#;
    let drawn = [
        "┌───────┬───┐",
        "│[1]  3 │ 2 │",
        "│   ┌───┘   │",
        "│ 2 │ 1   3 │",
        "├───┴───────┤",
        "│[3]  2  ███│",
        "└───────────┘",
    ];
    run(&["check", jigsaw]).exits(0).prints(&drawn.join("\n"));
    assert_eq!(digits(&run(&["check", "--json", jigsaw]).object()["solutions"][0]), "13221332#");
}

#[test]
fn linked_grids_have_a_placement() {
    let puzzle = r#"Puzzle(size: 2, grids: {"A": "1. ..", "B": "2. .."}, slots: (1, 2),
        rules: [Given(cell: "slot.1.1:r1c1", digit: 2)])"#;
    let solution = json!({ "grids": { "A": [[1, 2], [2, 1]], "B": [[2, 1], [1, 2]] }, "placement": [["B", "A"]] });
    assert_eq!(run(&["check", "--json", puzzle]).exits(0).object()["solutions"], json!([solution]));
    run(&["check", puzzle]).prints("B          A\n").prints("Placement B A");
}

#[test]
fn the_reading_of_an_either_or_clue_is_shown() {
    let puzzle = ron(UNIQUE, r#"rules: [Any([Odd("r1c1"), Odd("r1c2")])]"#);
    let witness = &run(&["check", "--json", &puzzle]).exits(0).object()["solutions"][0]["witnesses"][0];
    let text = witness["text"].as_str().unwrap();
    assert!(witness["clue"] == "any.1" && text.contains("r1c1") && !text.contains("r1c2"), "{witness}");
    run(&["check", &puzzle]).prints(&format!("Witness   any.1: {text}"));
}

#[test]
fn slips_are_warnings_and_leave_the_status_alone() {
    let puzzle = ron(UNIQUE, r#"rules: [Thermo("r1c1 r2c3"), Killer(cells: "r1c1 r1c2", sum: 7)]"#);
    let answer = run(&["check", "--json", &puzzle]).exits(0).object();
    assert_eq!(answer["warnings"], json!(["thermo.1 jumps from r1c1 to r2c3"]));
    run(&["check", &puzzle]).prints("1 cage, 2 of 16 cells, total 7").prints("Warning   thermo.1 jumps");
}

#[test]
fn an_error_points_at_its_place() {
    let text = "Puzzle(\n  size: 4,\n  rules: [Renban(\"r1c1 r1c5\")],\n)";
    let refused = run_on(&["check", "-"], text).exits(2).complains("standard input:3:24: ").complains("     ^^^^\n");
    assert_eq!(refused.stdout, "");
    let object = run_on(&["check", "--json", "-"], text).exits(2).object();
    assert!(object["error"].as_str().unwrap().ends_with("(line 3, column 24)") && object.get("verdict").is_none());
}

#[test]
fn a_users_text_cannot_act_on_the_terminal() {
    let nasty = r#""a\u{1b}[2J\u{7}\r\u{202e}b""#;
    let puzzle = ron(UNIQUE, &format!("title: {nasty}, author: {nasty}, instructions: {nasty}, skipped: [{nasty}]"));
    let report = run(&["check", &puzzle]).exits(3).prints(r"a\u{1b}[2J");
    let error = run(&["check", "Puzzle(size: \u{1b}[2J)"]).exits(2);
    assert!(!(report.stdout + &error.stderr).contains(['\u{1b}', '\u{7}', '\r', '\u{202e}']));
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let mut command = command(&["check", UNIQUE]);
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]) && is_coloured(&["CLICOLOR_FORCE"]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
