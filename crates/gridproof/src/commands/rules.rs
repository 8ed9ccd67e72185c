//! `rules`: the rule reference.

use gridproof_api::rules::Rules;
use gridproof_api::{Status, json};

use crate::output;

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
    let question = Rules { name: (!args.name.is_empty()).then(|| args.name.join(" ")) };
    output::print(&match question.look_up() {
        Ok(reference) if args.json => reference.rules.iter().map(|rule| json::line(rule) + "\n").collect(),
        Ok(reference) if args.markdown => reference.markdown(),
        Ok(reference) => output::render(reference.text()),
        Err(failure) => return output::complain(&failure),
    });
    Status::Answered
}
