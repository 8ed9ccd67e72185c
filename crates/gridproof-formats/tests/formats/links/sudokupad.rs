use gridproof_formats::links::{self, lz_string};
use serde_json::{Value, json};

use super::{expect, key, read, refusal, visible, warns, with};

/// A 4x4 grid with its boxes, inside a ring of this width.
pub fn pad(ring: usize, fields: Value) -> Value {
    let region = |number: usize| {
        (0..4).map(|place| [ring + number / 2 * 2 + place / 2, ring + number % 2 * 2 + place % 2]).collect::<Vec<_>>()
    };
    let side = 4 + 2 * ring;
    with(
        json!({ "cells": vec![vec![json!({}); side]; side], "regions": (0..4).map(region).collect::<Vec<_>>() }),
        fields,
    )
}

pub const SHORTENED: &str = "{ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:'4'}]],re:[[[0,0],[0,1],[1,0],[1,1]]],\
    ca:[{v:'title: It\\'s small'},{ce:[[0,1],[0,2]],v:5,sum:5,unique:t}],metadata:{solution:1234341221434321}}";

#[test]
fn the_shortened_form_is_read() {
    let puzzle = links::read(&format!("https://sudokupad.app/scl{}", lz_string::compress(SHORTENED))).unwrap();
    expect(
        &puzzle,
        r#"Given(cell: "r1c1", digit: 1), Given(cell: "r4c4", digit: 4), Killer(cells: "r1c2 r1c3", sum: 5)"#,
        &[],
    );
    assert_eq!((puzzle.about().title.as_str(), key(&puzzle).as_str()), ("It's small", "1234341221434321"));
}

#[test]
fn a_cage_means_only_what_its_fields_state() {
    let cells = json!([[1, 1], [2, 2]]);
    let cages = json!([
        { "cells": cells, "unique": true, "hidden": true }, { "cells": cells, "unique": false, "sum": 4 },
        { "cells": cells, "sum": 4 }, { "cells": cells, "unique": true, "value": "4" }, { "cells": cells, "value": "4" },
    ]);
    let rules = r#"AllDifferent("r2c2 r3c3"), Sum(cells: "r2c2 r3c3", total: 4), Sum(cells: "r2c2 r3c3", total: 4), Killer(cells: "r2c2 r3c3")"#;
    expect(&read(&pad(0, json!({ "cages": cages }))), rules, &["may repeat", "labelled", "drawing"]);
}

#[test]
fn drawings_and_the_words_for_them_are_skipped() {
    let fields =
        json!({ "lines": [{ "wayPoints": [] }], "metadata": { "rules": "Lines are lucky.", "msgcorrect": "Yes" } });
    expect(&read(&pad(0, fields)), "", &["1 shape", "Lines are lucky."]);
    let fields =
        json!({ "global": ["nonconsecutive", "antixv"], "metadata": { "antiking": true }, "foglight": [[0, 0]] });
    expect(&read(&pad(0, fields)), "NonConsecutive, AntiKing", &["antixv"]);
}

#[test]
fn cages_are_read_as_their_converter_meant_them() {
    let killer = json!([{ "cells": [[0, 0], [0, 1]], "unique": true, "value": 3 }]);
    expect(&read(&pad(0, json!({ "id": "sxsm_me", "cages": killer }))), r#"Killer(cells: "r1c1 r1c2", sum: 3)"#, &[]);
    let cages = json!([
        { "cells": [[0, 0], [3, 3]], "style": "extraregion", "unique": true, "sum": 3 },
        { "cells": [[1, 1]], "unique": false, "hidden": true },
    ]);
    expect(&read(&pad(0, json!({ "cages": cages }))), r#"AllDifferent("r1c1 r4c4")"#, &[]);
}

#[test]
fn metadata_is_quiet_only_under_known_names() {
    let metadata = json!({ "msgincorrect": "No", "source": "Me", "bgimage": "a.png", "identical": "r1c1 r2c3" });
    expect(&read(&pad(0, json!({ "metadata": metadata }))), "", &["background image", "identical"]);
}

#[test]
fn fog_moves_with_the_grid_inside_a_ring() {
    let trigger = json!({ "trigger": { "type": "cellvalue", "cell": "r2c2r2c3" }, "effect": { "type": "foglight", "cells": "r5c4-r6c6" } });
    let puzzle = read(&pad(1, json!({ "foglight": [[0, 0], [1, 1]], "triggereffect": [trigger] })));
    expect(&puzzle, "", &[]);
    assert_eq!([visible(&puzzle, "r1c1"), visible(&puzzle, "r1c1 r1c2")], ["r1c1", "r1c1 r4c3 r4c4"]);
}

#[test]
fn a_ring_round_the_grid_is_left_out() {
    let mut document = pad(1, json!({ "metadata": { "solution": "...... .1234. .3412. .2143. .432?. ......" } }));
    document["cells"][1][2] = json!({ "value": 2 });
    document["cells"][0][1] = json!({ "value": 7 });
    let puzzle = read(&document);
    expect(&puzzle, r#"Given(cell: "r1c2", digit: 2)"#, &["outside the grid"]);
    assert_eq!(*puzzle.board().layout(), gridproof_compile::Layout::square(4));
    assert!(warns(&puzzle, "left out") && key(&puzzle) == "123434122143432");
}

#[test]
fn a_packed_grid_has_its_letters_and_title() {
    let puzzle = links::read("https://sudokupad.app/scfB7*wtTwo**stars*aMe").unwrap();
    expect(&puzzle, r#"Given(cell: "r1c1", digit: 1), Given(cell: "r1c3", digit: 7), Windoku"#, &[]);
    assert_eq!((puzzle.about().title.as_str(), puzzle.about().author.as_str()), ("Two*stars", "Me"));
    let empty = format!("scf{}K", "o".repeat(13));
    expect(&links::read(&format!("{empty}xq")).unwrap(), r#"Diagonal("r1c1-r9c9"), Diagonal("r9c1-r1c9")"#, &["'q'"]);
    assert!(refusal("https://sudokupad.app/scf12345678912345678").contains("cut off"));
}
