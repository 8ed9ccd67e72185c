use gridproof_compile::rules::REGISTRY;

use super::*;

fn puzzle(rules: &str, prose: &str) -> Puzzle {
    let mut draft = crate::read(&format!("Puzzle(rules: [{rules}])"), None).unwrap().0.to_draft();
    draft.prose = prose.into();
    Puzzle::new(draft).unwrap()
}

/// `cases.txt` has rules after `@`, then texts that they account for after `+`, and texts that they do not after `-`.
#[test]
fn ordinary_wordings_pass_and_any_twist_is_doubted() {
    let (mut rules, mut wrong) = ("", Vec::new());
    for line in include_str!("cases.txt").lines().filter(|line| !line.is_empty()) {
        let (sign, text) = line.split_at(1);
        if sign == "@" {
            rules = text;
        } else if doubt(puzzle(rules, &text.replace('¶', "\n"))).skipped().is_empty() != (sign == "+") {
            let words = sentences::words(text);
            wrong.push(format!("{line}\n      {}", terms::of(&words).concat().join(" ")));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn each_doubted_sentence_is_quoted_under_an_id_that_stays() {
    let prose = "Normal rules apply. Cells a knight's move apart differ.\n• Every 3 has a 1 below it.";
    let doubted = doubt(puzzle("", prose));
    assert_eq!(doubted.items().iter().map(|item| &item.id).collect_vec(), ["sentence.2", "sentence.3"]);
    assert_eq!(doubted.skipped()[1], "sentence.3: \"Every 3 has a 1 below it.\" may state a rule that is not applied");
    let edited = crate::write_ron(&doubted).replace("size: 9,", "rules: [AntiKnight],");
    assert_eq!(crate::read(&edited, None).unwrap().0.skipped(), &doubted.skipped()[1..]);
}

#[test]
fn instructions_count_only_where_they_name_a_rule_that_is_lacking() {
    let counts = |rules, prose| !doubt_instructions(puzzle(rules, prose)).skipped().is_empty();
    for slip in [
        "Anti-knight: see page 2.",
        "Mind the thermometers!",
        "No digit repeats on the main diagonals.",
        "One clue is a liar.",
    ] {
        assert!(counts("", slip), "{slip}");
    }
    assert!(counts(r#"WhiteDot("r1c1 r1c2")"#, "All dots are given."));
    for harmless in
        ["Worth 40 points.", "Enter row 3 and column 5.", "Anti-king does not apply.", "Every 3 has a 1 below it."]
    {
        assert!(!counts("", harmless), "{harmless}");
    }
    assert!(!counts(r#"Any([AntiKnight, Thermo("r1c1-r1c3")])"#, "Either anti-knight holds or the thermometer does."));
    assert!(!counts(r#"LittleKiller(from: "r1c3", toward: DownLeft, sum: 8)"#, "Little killers: follow each arrow."));
}

#[test]
fn the_words_of_our_own_links_are_accounted_for() {
    let (mut read_back, mut doubted) = (0, Vec::new());
    for example in REGISTRY.iter().map(|entry| (entry.help)().example) {
        let text = if example.starts_with("Puzzle") { example.into() } else { format!("Puzzle(rules: [{example}])") };
        let Ok(link) = crate::playable::link(&crate::read(&text, None).unwrap().0, false) else { continue };
        let again = crate::read(&link, None).unwrap().0;
        if !again.skipped().iter().any(|message| message.contains(crate::playable::IN_WORDS_ONLY)) {
            doubted.extend_from_slice(again.skipped());
            read_back += 1;
        }
    }
    assert!(read_back > 30 && doubted.is_empty(), "{doubted:#?}");
}

#[test]
fn wordings_ask_for_facts_that_exist() {
    let facts = include_str!("facts.rs");
    for need in judge::wordings().flat_map(|(needs, _)| needs.split([' ', '|'])).filter(|need| !need.is_empty()) {
        assert!(REGISTRY.iter().any(|entry| entry.name == need) || facts.contains(&format!("\"{need}\"")), "{need}");
    }
}

#[test]
fn a_flood_of_sentences_is_listed_in_part_and_none_is_lost() {
    let prose = (0..5000).map(|number| format!("Rule {number} holds.")).join(" ");
    let doubted = doubt(puzzle("", &prose));
    assert_eq!(doubted.skipped().len(), MAX_ITEMS + 1);
    assert!(sentence_of(&doubted.items()[MAX_ITEMS]).unwrap().ends_with("Rule 4999 holds."));
}
