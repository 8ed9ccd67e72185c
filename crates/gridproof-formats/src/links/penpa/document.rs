//! Unpacks a link's data into its header, layers and answer.

use std::collections::BTreeMap;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gridproof_compile::suggest::excerpt;
use itertools::Itertools;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{MAX_TEXT, ReadError};

/// The most values in the question layer, with its history of edits.
const MAX_VALUES: usize = 1_000_000;

/// What `z` and one more character stand for, in double quotes.
const WORDS: &str = "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial Bboard \
    Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows Ddirection 0squareframe \
    5polygon 4deletelineE 6killercages 7nobulbthermo ___a";

/// Things by the index of their point, or by `a,b` for a stroke between two.
pub type Marks = BTreeMap<String, Value>;
/// Lists of points. An erased one stays as an empty list.
pub type Paths = Vec<Option<Vec<Value>>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub surface: Marks,
    pub number: Marks,
    #[serde(rename = "numberS")]
    pub small_number: Marks,
    pub symbol: Marks,
    pub line: Marks,
    #[serde(rename = "lineE")]
    pub edge_line: Marks,
    pub freeline: Marks,
    #[serde(rename = "freelineE")]
    pub free_edge_line: Marks,
    #[serde(rename = "deletelineE")]
    pub erased_line: Marks,
    pub wall: Marks,
    pub cage: Marks,
    pub killercages: Paths,
    pub thermo: Paths,
    pub nobulbthermo: Paths,
    pub arrows: Paths,
    pub direction: Paths,
    pub squareframe: Paths,
    pub polygon: Paths,
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

pub struct Document {
    /// Whether the grid was made by the editor's Sudoku template.
    pub is_sudoku: bool,
    /// With the margins.
    pub rows: usize,
    pub cols: usize,
    pub quarter_turns: usize,
    /// Left to right, and top to bottom.
    pub is_mirrored: [bool; 2],
    pub title: String,
    pub author: String,
    pub rules: String,
    pub tags: Vec<String>,
    pub has_background: bool,
    /// The indices of the board's cells.
    pub cells: Vec<i64>,
    pub question: Layer,
    /// The digits of the answer layer.
    pub entered: Marks,
    /// The setter's own colours, shaped like the question layer.
    pub colours: Value,
    /// The digits of the answer check, as `index,digit`. `None` if it lists alternatives.
    pub answer: Option<Vec<String>>,
}

fn damaged(part: &str) -> ReadError {
    ReadError::new(format!("the Penpa+ link is damaged or cut off: {part} cannot be read"))
}

fn too_long() -> ReadError {
    ReadError::new("the link's data unpacks to more than the limit of 32 MiB")
}

fn inflate(data: &str, part: &str) -> Result<String, ReadError> {
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let engine = GeneralPurpose::new(&STANDARD, lenient.with_decode_allow_trailing_bits(true));
    let packed = engine.decode(data).map_err(|_| damaged(part))?;
    let bytes = decompress_to_vec_with_limit(&packed, MAX_TEXT)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_long() } else { damaged(part) })?;
    String::from_utf8(bytes).map_err(|_| damaged(part))
}

fn expand(text: &str) -> Result<String, ReadError> {
    let words: BTreeMap<_, _> = WORDS.split(' ').map(|word| word.split_at(1)).collect();
    let mut pieces = text.split('z');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_at_checked(1) {
            Some(("Z", rest)) => expanded.extend(["z", rest]),
            Some(("O", rest)) => expanded.extend(["null", rest]),
            Some((letter, rest)) if words.contains_key(letter) => expanded.extend(["\"", words[letter], "\"", rest]),
            _ => expanded.extend(["z", piece]),
        }
        if expanded.len() > MAX_TEXT {
            return Err(too_long());
        }
    }
    Ok(expanded)
}

/// A line of JSON. One that is empty or missing, as in an old link, has its default.
fn json<T: DeserializeOwned + Default>(line: Option<&&str>, part: &str) -> Result<T, ReadError> {
    line.filter(|line| !line.is_empty())
        .map_or_else(|| Ok(T::default()), |line| serde_json::from_str(line).map_err(|_| damaged(part)))
}

/// Other programs that write these links give an unused tool the wrong kind of brackets, so those are left out.
fn layer(line: &str, part: &str) -> Result<Layer, ReadError> {
    let mut tools: Map<String, Value> = json(Some(&line), part)?;
    tools
        .retain(|_, used| !(used.as_object().is_some_and(Map::is_empty) || used.as_array().is_some_and(Vec::is_empty)));
    serde_json::from_value(tools.into()).map_err(|_| damaged(part))
}

/// The text of a header field, which has its own escapes and may be HTML.
fn unescape(field: &str) -> String {
    let text = field.replace("%2C", ",").replace("%2D", "\n").replace("%2E", "&").replace("%2F", "=");
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = |tag: &str| tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default().to_lowercase();
        match piece.split_once('>').map(|(tag, rest)| (name(tag), rest)) {
            Some((name, rest)) if ["br", "p", "div", "li", "ul", "ol"].contains(&name.as_str()) => {
                plain.extend(["\n", rest])
            }
            Some((name, rest)) if ["a", "b", "i", "u", "em", "strong", "span", "font"].contains(&name.as_str()) => {
                plain += rest
            }
            _ => plain.extend(["<", piece]),
        }
    }
    plain.replace("&nbsp;", " ").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").trim().to_owned()
}

impl Document {
    pub fn new(data: &str, answer: Option<&str>) -> Result<Self, ReadError> {
        let text = inflate(data, "its data")?;
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(ReadError::new("the link is of the first Penpa; open it in Penpa+ and share it again"));
        }
        let text = expand(&text)?;
        let lines = text.splitn(20, '\n').collect_vec();
        let header = lines[0].splitn(100, ',').collect_vec();
        if !matches!(header[0], "square" | "sudoku") {
            return Err(ReadError::new(format!(
                "the Penpa+ grid is of the kind {:?}, which is no Sudoku",
                excerpt(header[0])
            )));
        }
        let field = |at: usize| header.get(at).copied().unwrap_or_default();
        let side = |at: usize| {
            field(at).parse().ok().filter(|side| (1..=1000).contains(side)).ok_or_else(|| damaged("its size"))
        };
        let turn =
            field(4).parse().ok().filter(|degrees: &i32| degrees % 90 == 0).ok_or_else(|| damaged("its turn"))?;
        // Commas in the address of the source shift the rules, which stand just before this switch.
        let switch = (19..header.len()).rfind(|&at| matches!(field(at), "ON" | "OFF")).unwrap_or(19);
        let has_background = inflate(field(switch + 2), "its picture").is_ok_and(|picture| {
            serde_json::from_str(&picture)
                .is_ok_and(|picture: Value| picture["url"].as_str().is_some_and(|url| !url.is_empty()))
        });
        if lines.len() < 6 {
            return Err(damaged("its board"));
        }
        if lines[3].matches(',').count() > MAX_VALUES {
            return Err(ReadError::new("the link's drawing has more than the limit of 1,000,000 values"));
        }
        let steps: Vec<i64> = json(lines.get(5), "its board")?;
        let cells = steps.iter().scan(0_i64, |index, step| {
            *index = index.saturating_add(*step);
            Some(*index)
        });
        let answer = match answer.filter(|answer| !answer.is_empty()) {
            Some(_) if field(switch + 1) == "true" => None,
            Some(answer) => {
                let lists: Vec<Value> = json(Some(&inflate(answer, "its answer")?.as_str()), "its answer")?;
                let digits = lists.get(4).and_then(Value::as_array).into_iter().flatten();
                Some(digits.filter_map(Value::as_str).map(str::to_owned).collect())
            }
            None => Some(Vec::new()),
        };
        let has_colours = lines.get(13).is_some_and(|switch| switch.trim_matches('"') == "1");
        Ok(Self {
            is_sudoku: header[0] == "sudoku",
            rows: side(2)?,
            cols: side(1)?,
            quarter_turns: (turn / 90).rem_euclid(4) as usize,
            is_mirrored: [5, 6].map(|at| field(at) == "-1"),
            title: unescape(field(15).trim_start_matches("Title:")),
            author: unescape(field(16).trim_start_matches("Author:")),
            rules: unescape(field(switch - 1)),
            tags: json(lines.get(17), "its tags")?,
            has_background,
            cells: cells.collect(),
            question: layer(lines[3], "its drawing")?,
            entered: serde_json::from_value(json::<Value>(lines.get(4), "its answer layer")?["number"].clone())
                .unwrap_or_default(),
            colours: json(lines.get(14).filter(|_| has_colours), "its colours")?,
            answer,
        })
    }
}

/// A number or a text, as text. The editor stores digits and styles both ways.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
