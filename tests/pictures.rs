//! `draw`, `--picture`, `--report` and playable links.

use std::fs;

use roxmltree::{Document, Node, ParsingOptions};

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, root, run, run_on};

const RED: &str = "#cc2222";
const GREEN: &str = "#1d8533";

fn parse(xml: &str) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).unwrap_or_else(|error| panic!("{error}:\n{xml}"))
}

fn drawn(puzzle: &str) -> String {
    run_on(&["draw", "-", "--accept-skipped"], puzzle).exits(0).stdout
}

/// The picture that a command writes.
fn pictured(args: &[&str]) -> String {
    let scratch = Scratch::new();
    let file = scratch.path("answer.svg");
    let run = run(&[args, &["--picture", &file]].concat());
    fs::read_to_string(&file).unwrap_or_else(|_| panic!("{run:?}"))
}

/// What `read` finds in each element of a layer.
fn layer<T>(svg: &str, class: &str, read: impl Fn(Node<'_, '_>) -> Option<T>) -> Vec<T> {
    let document = parse(svg);
    let groups = document.descendants().filter(|node| node.attribute("class") == Some(class));
    groups.flat_map(|group| group.children()).filter(Node::is_element).filter_map(read).collect()
}

fn texts(svg: &str, class: &str) -> Vec<String> {
    layer(svg, class, |node| Some(node.text()?.into()))
}

/// The givens in a colour, each as `r1c2=3`. A cell is 50 pixels wide.
fn givens_in(svg: &str, colour: &str) -> Vec<String> {
    layer(svg, "givens", |node| {
        let [row, col] = ["y", "x"].map(|axis| (node.attribute(axis).unwrap().parse::<f64>().unwrap() / 50.0).ceil());
        (node.attribute("fill")? == colour).then(|| format!("r{row}c{col}={}", node.text().unwrap()))
    })
}

#[test]
fn the_example_of_every_rule_is_well_formed_and_changes_the_picture() {
    let blank = drawn("Puzzle()");
    for rule in run(&["rules", "--json"]).objects() {
        let example = rule["example"].as_str().unwrap();
        let svg =
            if example.starts_with("Puzzle") { drawn(example) } else { drawn(&format!("Puzzle(rules: [{example}])")) };
        assert!(parse(&svg).root_element().has_tag_name("svg") && svg != blank, "{example}");
        assert!(!svg.contains("NaN") && !svg.contains("inf\""), "{example}");
    }
}

#[test]
fn the_smallest_and_the_largest_grid_are_drawn() {
    for size in [1, 32] {
        let svg = drawn(&format!(r#"Puzzle(size: {size}, rules: [Given(cell: "r{size}c{size}", digit: {size})])"#));
        assert_eq!(givens_in(&svg, "#000000"), [format!("r{size}c{size}={size}")]);
    }
}

#[test]
fn the_text_of_users_stays_text() {
    let puzzle = r#"Puzzle(size: 4, title: "<script>a & b\u{1b}\u{ffff}", skipped: ["</text>\"\u{0}"])"#;
    let legend = texts(&drawn(puzzle), "legend");
    assert_eq!(legend[..2], ["<script>a & b\u{fffd}\u{fffd}", "Skipped: </text>\"\u{fffd}"]);

    let scratch = Scratch::new();
    run_on(&["check", "-", "--report", &scratch.path("round.html")], puzzle).exits(3);
    let html = fs::read_to_string(scratch.path("round.html")).unwrap();
    assert!(parse(&html).descendants().any(|node| node.text() == Some("<script>a & b\u{fffd}\u{fffd}")));
    assert!(!html.contains("<script"));
}

#[test]
fn outside_clues_at_one_place_do_not_overlap() {
    let svg = drawn(
        r#"Puzzle(rules: [
            Sandwich(from: "top c3", sum: 11), XSum(from: "top c3", sum: 22), Skyscraper(from: "left r5", sees: 3),
            LittleKiller(from: "r1c2", toward: DownLeft, sum: 14), LittleKiller(from: "r1c4", toward: DownRight, sum: 35),
            LittleKiller(from: "r4c1", toward: UpRight, sum: 16), LittleKiller(from: "r6c1", toward: DownRight, sum: 27),
        ])"#,
    );
    let labels = layer(&svg, "labels", |node| {
        let [x, y, size] = ["x", "y", "font-size"].map(|name| node.attribute(name)?.parse::<f64>().ok());
        Some((x?, y?, node.text()?.len() as f64 * 0.64 * size?, size?))
    });
    assert_eq!(labels.len(), 7);
    for (position, a) in labels.iter().enumerate() {
        for b in &labels[..position] {
            assert!((a.0 - b.0).abs() > (a.2 + b.2) / 2.0 || (a.1 - b.1).abs() > a.3.max(b.3), "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_solution_stands_apart_from_the_givens() {
    let svg = pictured(&["check", UNIQUE]);
    let solved = SOLUTION.chars().zip(UNIQUE.chars()).filter(|&(_, given)| given == '.');
    assert_eq!(texts(&svg, "answer").concat(), solved.map(|(digit, _)| digit).collect::<String>());
    assert_eq!(texts(&svg, "givens").concat(), UNIQUE.replace('.', ""));
}

#[test]
fn the_cells_that_differ_show_both_digits() {
    for command in ["check", "candidates"] {
        let mut digits = texts(&pictured(&[command, MULTIPLE]), "answer");
        digits.sort();
        assert_eq!(digits.concat(), "11112222", "{command}");
    }
}

#[test]
fn liars_repairs_and_spare_clues_are_coloured() {
    let liar = pictured(&["liar", NONE, "--among", "r4c3"]);
    assert_eq!(givens_in(&liar, RED), ["r4c3=4"]);
    assert!(texts(&liar, "legend").contains(&"r4c3 lies: says 4, is 3".into()));
    assert_eq!(givens_in(&pictured(&["why", "1..1............"]), RED), ["r1c1=1", "r1c4=1"]);
    assert_eq!(givens_in(&pictured(&["spare", SOLUTION]), GREEN).len(), 16);
}

#[test]
fn routes_and_placements_are_drawn() {
    let escape = pictured(&["check", "examples/gp23/gp23-14-escape.ron"]);
    assert_eq!(layer(&escape, "cages", |path| Some(path.attribute("d")?.matches('M').count())), [4]);
    let linked = pictured(&["check", "examples/asc26/asc26-6.1-interconnected-example.ron"]);
    assert!(texts(&linked, "labels").contains(&"slot.1.2 = C".into()));
}

#[test]
fn a_report_has_every_puzzle_even_one_that_cannot_be_read() {
    let scratch = Scratch::new();
    let (bad, report) = (scratch.file("bad.ron", "Puzzle(size: 99)"), scratch.path("round.html"));
    run(&["check", UNIQUE, &bad, NONE, "--code", "r2", "--report", &report]).exits(2);
    let html = fs::read_to_string(report).unwrap();
    let document = parse(&html);
    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let cells: Vec<_> = named("td").map(|cell| cell.text().unwrap_or_default()).collect();
    assert_eq!((&cells[1..3], cells[7]), (&["Exactly one solution.", "r2:\u{a0}2143"][..], "No solution."));
    assert!(cells[4].starts_with("Not checked"));
    assert_eq!((named("section").count(), named("svg").count()), (3, 3));
}

#[test]
fn files_that_would_mislead_or_destroy_are_refused() {
    let scratch = Scratch::new();
    let puzzle = scratch.file("puzzle.txt", UNIQUE);
    run(&["draw", &puzzle, "-o", &scratch.path("a.png")]).exits(2).complains("SVG");
    run(&["check", UNIQUE, NONE, "--picture", &scratch.path("a.svg")]).exits(2).complains("--report");
    for option in ["--picture", "--report"] {
        run(&["check", &puzzle, option, &puzzle]).exits(2).complains("cannot write");
    }
    assert_eq!(fs::read_to_string(&puzzle).unwrap(), UNIQUE);
}

#[test]
fn a_booklet_puzzle_survives_its_link_or_has_rules_skipped() {
    for file in
        ["asc26", "gp23"].into_iter().flat_map(|booklet| root().join("examples").join(booklet).read_dir().unwrap())
    {
        let path = file.unwrap().path().to_str().unwrap().to_string();
        let converted = run(&["convert", &path, "--to", "sudokupad", "--embed-key"]);
        if path.contains("interconnected") {
            converted.exits(2).complains("linked grids");
        } else if path.ends_with(".ron") {
            let answer = run_on(&["check", "-", "--json"], converted.exits(0).stdout).object();
            let is_same = answer["verdict"] == "unique" && answer["key"] == "matches";
            assert!(is_same || answer["skipped"][0].is_string(), "{path}: {answer}");
        }
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let commands = [
        ("candidates.svg", "candidates examples/guide/sketch.ron --settle --picture"),
        ("liar.svg", "liar examples/guide/miscopied.ron --picture"),
        ("finished.svg", "draw examples/guide/finished.ron -o"),
    ];
    let scratch = Scratch::new();
    for (name, command) in commands {
        let fresh = scratch.path(name);
        run(&command.split(' ').chain([fresh.as_str()]).collect::<Vec<_>>()).exits(0);
        let [fresh, kept] =
            [fresh.into(), root().join("docs/pictures").join(name)].map(fs::read_to_string::<std::path::PathBuf>);
        assert!(fresh.unwrap().lines().eq(kept.unwrap().lines()), "run: gridproof {command} docs/pictures/{name}");
    }
}
