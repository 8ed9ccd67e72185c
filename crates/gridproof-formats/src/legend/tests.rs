use super::*;

fn legend(rules: &str) -> Legend {
    Legend::new(&crate::read(&format!("Puzzle(rules: [{rules}])"), None).unwrap().0)
}

fn text(legend: &Legend) -> String {
    legend.entries.iter().map(|entry| format!("{}: {}", entry.heading, entry.text)).join("\n")
}

fn tags(legend: &Legend) -> String {
    let tag =
        |mark: &Mark| if let Mark::Tag { cell, letter, .. } = mark { Some(format!("{letter}@{cell}")) } else { None };
    legend.marks.iter().flatten().filter_map(tag).join(" ")
}

#[test]
fn a_parameter_that_is_not_drawn_is_said_once_or_for_each_clue() {
    let same = legend(r#"Whisper(cells: "r1c1 r1c2", gap: 3), Whisper(cells: "r2c1 r2c2", gap: 3)"#);
    assert!(text(&same).ends_with("Here, gap 3.") && tags(&same).is_empty());
    let different = legend(r#"Whisper(cells: "r1c1 r1c2", gap: 3), Whisper(cells: "r2c1 r2c2", gap: 6)"#);
    assert!(text(&different).ends_with("[a] Whisper: gap 3\n[b] Whisper: gap 6"));
    assert_eq!(tags(&different), "a@r1c1 b@r2c1");
}

#[test]
fn alternatives_and_negations_do_not_pass_for_clues_that_hold() {
    let legend = legend(r#"Any([Odd("r1c1"), Even("r5c5")]), Not(Renban("r9c1-r9c3"))"#);
    assert_eq!(tags(&legend), "a@r1c1 a@r5c5 b@r9c1");
    assert!(matches!(legend.marks[1][..], [Mark::Outline { .. }, Mark::Tag { .. }]));
    assert!(
        text(&legend).contains("[b] Not: this is false: (renban, on r9c1-r9c3)")
            && text(&legend).contains("\nRenban: ")
    );
}

#[test]
fn kinds_that_look_alike_are_told_apart_by_place() {
    let skyscraper = r#"Skyscraper(from: "top c2", sees: 3)"#;
    assert!(!text(&legend(skyscraper)).contains("top c2"));
    assert!(text(&legend(&format!(r#"{skyscraper}, XSum(from: "left r1", sum: 9)"#))).contains("at top c2 (3)."));
}

#[test]
fn only_a_cage_in_pieces_gets_letters() {
    assert_eq!(tags(&legend(r#"Killer(cells: "r1c1 r1c2"), Killer(cells: "r5c5 r7c7")"#)), "a@r5c5 a@r7c7");
}

#[test]
fn suspects_are_named_by_kind_or_by_place() {
    let text = text(&legend(r#"Odd("r1c1"), Liars(at_most: 1, among: [Odd("r2c2"), Even("r3c3")])"#));
    assert!(
        text.contains("Among all even clues and the odd at r2c2, the number that are false is at most 1."),
        "{text}"
    );
}

#[test]
fn letters_go_on_past_z() {
    assert_eq!([0, 25, 26, 27, 702].map(letters), ["a", "z", "aa", "ab", "aaa"]);
}

#[test]
fn formulas_are_put_into_words() {
    let said =
        text(&legend(r#"Holds("r1c1 * r1c2 % 3 != abs(r2c2 - 2)"), Not(Holds("all(odd(x) for x in r1c1..r2c2)"))"#));
    assert!(said.contains("Holds: (r1c1 × r1c2 mod 3) ≠ |r2c2 − 2|."), "{said}");
    assert!(said.contains("this is false: (for every x in the cells from r1c1 to r2c2, x is odd)"), "{said}");
}

#[test]
fn a_defined_rule_has_its_own_words_and_look() {
    let file = r#"Puzzle(define: [
        (name: "FarApart", on: Edge, with: ["gap"], holds: "abs(a - b) > gap", says: "Over {gap} apart.", look: "red dot"),
        (name: "Slope", on: Line, with: ["rise"], holds: "last - first == rise"),
    ], rules: [FarApart("r1c1 r1c2", 2), FarApart("r2c1 r2c2", 3), Slope("r5c1-r5c4", 4)])"#;
    let said = text(&Legend::new(&crate::read(file, None).unwrap().0));
    assert!(said.contains("\nFar apart (red dot): Over the clue's number apart.\nSlope"), "{said}");
    assert!(
        said.ends_with("(grey line): Along a line: the last cell − the first cell = rise. Here, rise is 4."),
        "{said}"
    );
}
