//! `rules`: the rule reference, from the registry.

use gridproof_compile::rules::{Entry, REGISTRY};
use gridproof_compile::suggest::{excerpt, near_names};
use itertools::Itertools;
use serde_json::json;

use crate::failure::{Failure, Status};
use crate::output;
use crate::report::text::wrapped;
use crate::report::{Ink, Page, WIDTH};

/// In the listing, a longer name gets a line to itself.
const NAME_WIDTH: usize = 18;

#[derive(clap::Args)]
pub struct Args {
    /// A rule, as in LittleKiller, little_killer or "little killer"
    name: Vec<String>,
    /// Print one line of JSON for each rule
    #[arg(long)]
    json: bool,
    /// Print whole pages as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(args: &Args) -> Status {
    let entries = match &args.name[..] {
        [] => REGISTRY.iter().collect(),
        words => match find(&words.join(" ")) {
            Ok(entry) => vec![entry],
            Err(failure) => return failure.report(),
        },
    };
    output::print(&match entries[..] {
        _ if args.json => entries.iter().map(|entry| json_line(entry)).collect(),
        [entry] if args.markdown => markdown_section(entry),
        [entry] => explanation(entry),
        _ if args.markdown => markdown_reference(),
        _ => listing(),
    });
    Status::Answered
}

/// The letters and digits of a name, in lower case.
fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn find(typed: &str) -> Result<&'static Entry, Failure> {
    let wanted = folded(typed);
    let bare = ["s", "sudoku", "line", "lines", "cage", "cages"].iter().filter_map(|end| wanted.strip_suffix(end));
    let called = |name: &str| {
        let by_name = REGISTRY.iter().find(|entry| folded(entry.name) == name);
        by_name.or_else(|| REGISTRY.iter().find(|entry| folded((entry.help)().kind) == name))
    };
    [&wanted[..]].into_iter().chain(bare).find_map(called).ok_or_else(|| {
        let mentions = |entry: &&Entry| {
            let help = (entry.help)();
            wanted.len() > 2 && [entry.name, help.summary, help.details].iter().any(|t| folded(t).contains(&wanted))
        };
        let near = near_names(&wanted, REGISTRY.iter().map(|entry| entry.name), 3).into_iter();
        let near = near.chain(REGISTRY.iter().filter(mentions).map(|entry| entry.name)).unique().take(8).join(", ");
        let hint = if near.is_empty() { "`gridproof rules` lists them all".into() } else { format!("try {near}") };
        Failure::bad_input(format!("there is no rule {:?}; {hint}", excerpt(typed)))
    })
}

fn groups() -> impl Iterator<Item = &'static [Entry]> {
    REGISTRY.chunk_by(|a, b| a.group == b.group)
}

fn listing() -> String {
    let mut page = Page::new(crate::output::colour_on_stdout());
    for group in groups() {
        page.say(Ink::Strong, group[0].group);
        for entry in group {
            let mut name = entry.name;
            if name.len() > NAME_WIDTH {
                page.push(Ink::Solved, format!("  {}", std::mem::take(&mut name))).end_line();
            }
            for line in wrapped((entry.help)().summary, WIDTH - NAME_WIDTH - 4) {
                let name = std::mem::take(&mut name);
                page.push(Ink::Solved, format!("  {name:NAME_WIDTH$}  ")).push(Ink::Plain, line).end_line();
            }
        }
        page.gap();
    }
    page.say(Ink::Plain, "`gridproof rules NAME` explains one, with an example.");
    page.finish()
}

fn explanation(entry: &Entry) -> String {
    let (help, mut page) = ((entry.help)(), Page::new(crate::output::colour_on_stdout()));
    page.say(Ink::Strong, entry.name);
    page.say(Ink::Plain, help.summary);
    page.gap();
    help.example.lines().for_each(|line| page.push(Ink::Solved, format!("    {line}")).end_line());
    page.gap();
    page.field(Ink::Strong, "Details", help.details);
    page.field(Ink::Strong, "Lying", help.lying);
    page.field(Ink::Strong, "Kind", help.kind);
    page.finish()
}

fn json_line(entry: &Entry) -> String {
    let help = (entry.help)();
    let fields = json!({
        "name": entry.name,
        "kind": help.kind,
        "group": entry.group,
        "summary": help.summary,
        "details": help.details,
        "lying": help.lying,
        "example": help.example,
    });
    format!("{fields}\n")
}

const INTRODUCTION: &str = "\
# Rules

Every rule that can stand under `rules` in a puzzle file. `gridproof rules NAME` prints the same text. The examples are
for a 9x9 grid unless they give a whole puzzle. Any rule can go inside `Not`, `Any`, `All`, `Count` and `Liars`;
\"As a liar\" says what holds when it lies. The kind names its clues: the third `Killer` has the id `killer.3`.

This page is generated from the rules' own help by `just rules-page`.

| Group | Rules |
|---|---|
";

fn markdown_reference() -> String {
    let link = |entry: &Entry| format!("[{}](#{})", entry.name, entry.name.to_lowercase());
    let index = groups().map(|group| format!("| {} | {} |\n", group[0].group, group.iter().map(link).join(", ")));
    let sections =
        groups().map(|group| format!("\n## {}\n\n{}", group[0].group, group.iter().map(markdown_section).join("\n")));
    [INTRODUCTION.to_owned()].into_iter().chain(index).chain(sections).collect()
}

fn markdown_section(entry: &Entry) -> String {
    let help = (entry.help)();
    let paragraphs = [
        format!("### {}", entry.name),
        help.summary.into(),
        format!("```ron\n{}\n```", help.example),
        help.details.into(),
        format!("**As a liar:** {}", help.lying),
        format!("**Kind:** `{}`", help.kind),
    ];
    paragraphs.iter().filter(|paragraph| !paragraph.is_empty()).join("\n\n") + "\n"
}
