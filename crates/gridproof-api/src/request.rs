//! A question as one JSON object, and its reply as another.

use gridproof_compile::suggest::{excerpt, near_names, shortened};
use gridproof_formats::MAX_TEXT;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::edit::Edit;
use crate::rules::Rules;
use crate::{Failure, Generate, Host, Job, Options, Origin, Question, Reading, Report, Solving, Source, Status, json};

/// The most bytes of one request: room for the longest puzzle, with its quotes and line ends escaped.
pub const MAX_REQUEST: usize = 2 * MAX_TEXT;

/// More fields than any command has.
const MAX_FIELDS: usize = 64;

/// The commands that are no [`Question`].
const OTHER_COMMANDS: [&str; 3] = ["rules", "generate", "edit"];

type Fields = Map<String, Value>;

/// A puzzle, a question about it, and the options.
#[derive(Clone, Deserialize)]
pub struct Request {
    /// The puzzle itself in any format, never a path.
    pub puzzle: String,
    /// How it is read.
    #[serde(flatten)]
    pub reading: Reading,
    /// How it is solved.
    #[serde(flatten)]
    pub solving: Solving,
    /// The command, with the options of its own.
    // This comes last, so that it is left with the fields that nothing else has taken, and refuses unknown ones.
    #[serde(flatten)]
    pub question: Question,
}

impl Request {
    /// Reads the puzzle and answers the question.
    pub fn ask(&self, host: &Host) -> Result<Report, Failure> {
        let entry = Source::Text.entry(Ok(self.puzzle.as_bytes()), self.reading.format, false);
        let options = Options { reading: self.reading.clone(), solving: self.solving.clone() };
        Job::read(&entry, &options, host)?.ask(&self.question)
    }
}

/// A request, and the forms of its report that are wanted besides JSON.
#[derive(Deserialize)]
struct Order {
    #[serde(default)]
    picture: bool,
    #[serde(default)]
    plain_text: bool,
    #[serde(default)]
    board: bool,
    #[serde(flatten)]
    request: Request,
}

#[derive(Serialize)]
struct Delivery<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plain_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

/// Answers one JSON request with one line of JSON. Whatever goes wrong becomes a reply with `error`.
///
/// ```
/// let request = r#"{"id": 7, "command": "count", "puzzle": "..343412..434321", "timeout": 2}"#;
/// let reply = gridproof_api::respond(request.as_bytes(), &Default::default());
/// assert!(reply.starts_with(r#"{"id":7,"status":0,"#) && reply.contains(r#""count":2,"exact":true"#));
/// ```
pub fn respond(request: &[u8], host: &Host) -> String {
    let mut id = Value::Null;
    let reply = Failure::catching(|| {
        let mut fields = fields(request)?;
        id = fields.remove("id").unwrap_or_default();
        dispatch(&id, fields, host)
    });
    reply.unwrap_or_else(|failure| failed(&id, &failure))
}

/// The reply to a request that is turned away unread.
pub fn refusal(failure: &Failure) -> String {
    failed(&Value::Null, failure)
}

fn failed(id: &Value, failure: &Failure) -> String {
    reply(id, failure.status, failure.object(&Origin::from(Source::Text)))
}

fn dispatch(id: &Value, mut fields: Fields, host: &Host) -> Result<String, Failure> {
    let Some(command) = fields.get("command").and_then(Value::as_str).map(str::to_owned) else {
        return Err(Failure::bad_input(r#"a request needs a `command`, such as "check""#));
    };
    if Question::COMMANDS.contains(&command.as_str()) {
        let Order { picture, plain_text, board, request } = typed(fields)?;
        let report = &request.ask(host)?;
        let (picture, plain_text) = (picture.then(|| report.picture()), plain_text.then(|| report.text().to_string()));
        return Ok(reply(
            id,
            report.status(),
            Delivery { report, picture, plain_text, board: board.then(|| report.board()) },
        ));
    }
    fields.remove("command");
    match command.as_str() {
        "rules" => Ok(reply(id, Status::Answered, typed::<Rules>(fields)?.look_up()?)),
        "generate" => Ok(reply(id, Status::Answered, typed::<Generate>(fields)?.run(host)?)),
        "edit" => Ok(reply(id, Status::Answered, typed::<Edit>(fields)?.apply(host)?)),
        _ => Err(unknown_command(&command)),
    }
}

fn unknown_command(command: &str) -> Failure {
    let known = [Question::COMMANDS, &OTHER_COMMANDS].concat();
    let hint = match near_names(command, known.iter().copied(), 1)[..] {
        [near] => format!("did you mean {near}?"),
        _ => format!("there are {}", known.join(", ")),
    };
    Failure::bad_input(format!("no command {:?} is served; {hint}", excerpt(command)))
}

fn reply(id: &Value, status: Status, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Reply<'a, T> {
        id: &'a Value,
        status: u8,
        #[serde(flatten)]
        body: T,
    }
    json::line(&Reply { id, status: status as u8, body })
}

/// The request's fields. A name may be spelt with the hyphens of its flag, and `null` stands for the default.
fn fields(request: &[u8]) -> Result<Fields, Failure> {
    if request.len() > MAX_REQUEST {
        return Err(Failure::bad_input(format!("the request is longer than the limit of {} MiB", MAX_REQUEST >> 20)));
    }
    let request = request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request);
    let fields = match serde_json::from_slice(request) {
        Ok(Value::Object(fields)) => fields,
        Ok(_) => return Err(Failure::bad_input("a request must be a JSON object")),
        Err(error) => return Err(Failure::bad_input(format!("the request is not JSON: {error}"))),
    };
    Ok(fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name.replace('-', "_"), value))
        .collect())
}

/// The fields as a `T`, or a failure that names the one at fault.
fn typed<T: DeserializeOwned>(fields: Fields) -> Result<T, Failure> {
    if fields.len() > MAX_FIELDS {
        return Err(Failure::bad_input(format!("the request has more than the limit of {MAX_FIELDS} fields")));
    }
    T::deserialize(&fields).map_err(|error| {
        // serde names no field within flattened structs. The culprit is the one that draws the same message alone.
        let message = error.to_string();
        let command = fields.get("command").map(|command| ("command".into(), command.clone()));
        let is_culprit = |(name, value): &(&String, &Value)| {
            let mut alone: Fields = command.iter().cloned().collect();
            alone.extend(command.as_ref().map(|_| ("puzzle".into(), "".into())));
            alone.insert(name.to_string(), (*value).clone());
            T::deserialize(&alone).is_err_and(|error| error.to_string() == message)
        };
        Failure::bad_input(match fields.iter().find(is_culprit).map(|(name, _)| excerpt(name)) {
            Some(name) if message.starts_with("unknown field") => format!("this command has no option `{name}`"),
            Some(name) if !message.starts_with("missing field") => format!("`{name}`: {}", shortened(&message, 300)),
            _ => shortened(&message, 300).into(),
        })
    })
}
