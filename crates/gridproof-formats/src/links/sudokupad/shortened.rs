//! SudokuPad's shortened spelling of JSON: bare, abbreviated keys, single quotes, and no empty objects in lists.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 64;

const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("d", "duration"),
    ("d2", "d"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
    ("w", "width"),
    ("wp", "wayPoints"),
];

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

pub fn parse(text: &str) -> Result<Value, String> {
    let mut parser = Parser { text, rest: text };
    parser.expect('{')?;
    let value = parser.object(0)?;
    if parser.rest.trim().is_empty() { Ok(value) } else { Err(parser.fault("the end")) }
}

impl Parser<'_> {
    fn fault(&self, expected: &str) -> String {
        format!("expected {expected} at byte {}", self.text.len() - self.rest.len())
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, wanted: char) -> Result<(), String> {
        if self.eat(wanted) { Ok(()) } else { Err(self.fault(&format!("`{wanted}`"))) }
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if depth > MAX_DEPTH {
            return Err(self.fault(&format!("nesting within the limit of {MAX_DEPTH}")));
        }
        if self.eat('{') {
            return self.object(depth);
        }
        if self.eat('[') {
            return self.list(depth);
        }
        if let Some(text) = self.quoted()? {
            return Ok(text.into());
        }
        // Numbers stay text: an answer key is a run of digits that no number type could hold.
        Ok(match self.bare() {
            "" => Value::Object(Map::new()),
            "t" | "true" => true.into(),
            "f" | "false" => false.into(),
            "null" => Value::Null,
            word => word.into(),
        })
    }

    fn list(&mut self, depth: usize) -> Result<Value, String> {
        let mut items = vec![self.value(depth + 1)?];
        while self.eat(',') {
            items.push(self.value(depth + 1)?);
        }
        self.expect(']')?;
        Ok(if items == [Value::Object(Map::new())] { Value::Array(Vec::new()) } else { items.into() })
    }

    fn object(&mut self, depth: usize) -> Result<Value, String> {
        let mut fields = Map::new();
        while !self.eat('}') {
            if !fields.is_empty() {
                self.expect(',')?;
            }
            let key = self.quoted()?.unwrap_or_else(|| self.bare().into());
            let key = KEYS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| (*long).into());
            self.expect(':')?;
            fields.insert(key, self.value(depth + 1)?);
        }
        Ok(fields.into())
    }

    fn bare(&mut self) -> &str {
        let (word, rest) =
            self.rest.split_at(self.rest.find([',', ':', ']', '}', '[', '{']).unwrap_or(self.rest.len()));
        self.rest = rest;
        word.trim()
    }

    /// A string, if one comes next. Its escapes are JSON's, and `\'`.
    fn quoted(&mut self) -> Result<Option<String>, String> {
        let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.eat(quote)) else { return Ok(None) };
        let (mut json, mut symbols) = (String::from('"'), self.rest.chars());
        loop {
            match symbols.next().ok_or_else(|| self.fault("a string that ends"))? {
                symbol if symbol == quote => break,
                '"' => json.push_str("\\\""),
                '\n' => json.push_str("\\n"),
                '\\' => match symbols.next() {
                    Some('\'') => json.push('\''),
                    escaped => json.extend(['\\'].into_iter().chain(escaped)),
                },
                symbol => json.push(symbol),
            }
        }
        let text = serde_json::from_str(&(json + "\"")).map_err(|_| self.fault("a string with known escapes"))?;
        self.rest = symbols.as_str();
        Ok(Some(text))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_shortened_form_expands() {
        let text = r#"{ce:[[{v:1},,,]],metadata:{t:'It\'s "so"\n',solution:0123},o:[{r:t,c2:#F,c:1E5000}]}"#;
        let expanded = json!({
            "cells": [[{ "value": "1" }, {}, {}, {}]],
            "metadata": { "title": "It's \"so\"\n", "solution": "0123" },
            "overlays": [{ "rounded": true, "backgroundColor": "#F", "color": "1E5000" }],
        });
        assert_eq!(parse(text), Ok(expanded));
    }

    #[test]
    fn faults_are_refused() {
        for text in ["", "{ce:[1,2}", "{t:'open}", "{ce}", "{ce:1}x", &"{a:".repeat(100_000)] {
            assert!(parse(text).is_err(), "{text:.20}");
        }
    }
}
