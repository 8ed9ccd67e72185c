//! The words round a picture: its title above, and the notes and rules below.

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_formats::legend::Entry;
use itertools::Itertools;

use super::geometry::{Point, point};
use super::svg::{BLACK, Canvas, Font, Layer};

const TEXT_SIZE: f64 = 0.26;
const LEAST_WIDTH: f64 = 8.0;
/// A picture is for looking at: `clues` and `convert` have the whole of a long text.
const MOST_LINES_OF_A_PARAGRAPH: usize = 24;
const MOST_PARAGRAPHS: usize = 60;

/// A column of paragraphs.
struct Column<'a> {
    canvas: &'a mut Canvas,
    next: Point,
    width: f64,
}

impl Column<'_> {
    fn write(&mut self, text: &str, font: Font) {
        for line in wrap(text, font, self.width) {
            self.canvas.text(Layer::Legend, self.next, &line, font);
            self.next.y += font.size * 1.3;
        }
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        for item in items.iter().take(MOST_PARAGRAPHS) {
            write(self, item);
            self.next.y += 0.12;
        }
        if items.len() > MOST_PARAGRAPHS {
            self.write(&format!("… and {} more", items.len() - MOST_PARAGRAPHS), body(BLACK));
        }
    }
}

fn body(colour: &'static str) -> Font {
    Font::new(TEXT_SIZE, colour).flush_left()
}

/// Writes round what the canvas holds so far.
pub fn write(canvas: &mut Canvas, puzzle: &Puzzle, notes: &[(Tint, String)], rules: &[Entry]) {
    let (top_left, bottom_right) = canvas.bounds();
    let width = (bottom_right.x - top_left.x).max(LEAST_WIDTH);
    let about = puzzle.about();
    let heading = [&about.title, &about.author].into_iter().filter(|text| !text.trim().is_empty()).join(" by ");
    let font = Font::new(0.4, BLACK).bold().flush_left();
    let height = wrap(&heading, font, width).len() as f64 * font.size * 1.3;
    let mut column = Column { canvas, next: top_left - point(0.0, height), width };
    column.write(&heading, font);

    column.next.y = bottom_right.y + 0.5;
    column.list(notes, |column, (tint, note)| column.write(note, body(tint.dark())));
    column.list(puzzle.skipped(), |column, rule| column.write(&format!("Skipped: {rule}"), body(Tint::Red.dark())));
    let readings =
        puzzle.items().iter().filter_map(|item| Some(format!("Read: {} as {}", item.thing, item.reading.as_ref()?)));
    column.list(&readings.collect_vec(), |column, reading| column.write(reading, body(Tint::Grey.dark())));
    let instructions = super::instructions(puzzle).collect_vec();
    if !instructions.is_empty() {
        column.write("In the setter's words", body(BLACK).bold());
    }
    column.list(&instructions, |column, paragraph| column.write(paragraph, body(BLACK)));
    column.list(rules, |column, entry| {
        column.write(&entry.heading, body(entry.tint.dark()).bold());
        column.write(&entry.text, body(BLACK));
    });
}

/// Breaks text into lines no wider than `width`, between words where it can.
fn wrap(text: &str, font: Font, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| font.width_of(line) + font.width_of(" ") + font.width_of(word) <= width) {
            Some(line) => line.push(' '),
            None => lines.push(String::new()),
        }
        for character in word.chars() {
            if lines.len() > MOST_LINES_OF_A_PARAGRAPH {
                lines.truncate(MOST_LINES_OF_A_PARAGRAPH);
                lines[MOST_LINES_OF_A_PARAGRAPH - 1].push('…');
                return lines;
            }
            match lines.last_mut().filter(|line| font.width_of(line) < width) {
                Some(line) => line.push(character),
                None => lines.push(character.into()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_between_words_then_inside_them_and_then_stops() {
        let lines = |text: &str| wrap(text, Font::new(1.0, BLACK), 3.0);
        assert_eq!(lines("12 34\n56 1234567"), ["12 34", "56", "12345", "67"]);
        let long = lines(&"1".repeat(100_000));
        assert_eq!((long.len(), long[MOST_LINES_OF_A_PARAGRAPH - 1].as_str()), (MOST_LINES_OF_A_PARAGRAPH, "11111…"));
    }
}
