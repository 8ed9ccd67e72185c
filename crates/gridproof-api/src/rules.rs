//! The rule reference, from the registry.

use gridproof_compile::rules::aliases::{self, folded};
use gridproof_compile::rules::{Entry, Parameter, REGISTRY, Shape};
use gridproof_compile::suggest::{excerpt, near_names};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::text::{Ink, Page, WIDTH, wrapped};

/// In the listing, a longer name gets a line to itself.
const NAME_WIDTH: usize = 18;

/// Which rules are there, and how is one written?
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// One rule, as in `LittleKiller`, `little_killer` or `little killer`, or another name that setters use; `None` for all.
    pub name: Option<String>,
}

/// The answer to [`Rules`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reference {
    /// The rules, group by group.
    pub rules: Vec<RuleHelp>,
}

/// What the reference says of one rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleHelp {
    /// As written in a puzzle file.
    pub name: &'static str,
    /// The kind of its clues, with which their ids begin.
    pub kind: &'static str,
    /// The heading that it stands under.
    pub group: &'static str,
    /// One sentence that a solver could play by.
    pub summary: &'static str,
    /// The parameters and the corner cases.
    pub details: &'static str,
    /// What is the case when it lies.
    pub lying: &'static str,
    /// The rule in RON for a 9x9 grid, or a whole puzzle if it needs another board.
    pub example: &'static str,
    /// What a setter draws to make a clue.
    pub shape: Shape,
    /// What a clue has besides its place.
    pub parameters: &'static [Parameter],
}

impl Rules {
    /// Finds the rules. An unknown name is a failure that suggests others.
    pub fn look_up(&self) -> Result<Reference, Failure> {
        let entries = self.name.as_deref().map_or_else(|| Ok(REGISTRY.iter().collect()), meanings)?;
        Ok(Reference { rules: entries.into_iter().map(RuleHelp::new).collect() })
    }
}

/// The first rule that a name means.
pub(crate) fn find(typed: &str) -> Result<&'static Entry, Failure> {
    let rule = meanings(typed)?.into_iter().find(|meant| REGISTRY.iter().any(|entry| entry.name == meant.name));
    rule.ok_or_else(|| Failure::bad_input(format!("{:?} is a field of a puzzle file, not a rule", excerpt(typed))))
}

fn meanings(typed: &str) -> Result<Vec<&'static Entry>, Failure> {
    let wanted = folded(typed);
    Some(aliases::look_up(typed)).filter(|meant| !meant.is_empty()).ok_or_else(|| {
        let mentions = |entry: &&Entry| {
            let help = (entry.help)();
            wanted.len() > 2 && [entry.name, help.summary, help.details].iter().any(|t| folded(t).contains(&wanted))
        };
        let near = near_names(&wanted, REGISTRY.iter().map(|entry| entry.name), 3).into_iter();
        let near = near.chain(REGISTRY.iter().filter(mentions).map(|entry| entry.name)).unique().take(8).join(", ");
        let hint =
            if near.is_empty() { "`gridproof rules` lists them all".into() } else { format!("did you mean {near}?") };
        Failure::bad_input(format!("there is no rule {:?}; {hint}", excerpt(typed)))
    })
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

impl Reference {
    /// For people: one rule explained, or a line for each.
    pub fn text(&self) -> Page {
        if let [rule] = &self.rules[..] {
            return rule.explanation();
        }
        let mut page = Page::default();
        for group in self.groups() {
            page.say(Ink::Strong, group[0].group);
            group.iter().for_each(|rule| rule.list(&mut page));
            page.gap();
        }
        page.say(Ink::Plain, "`gridproof rules NAME` explains one, with an example.");
        page
    }

    /// As Markdown: one rule's section, or the whole page.
    pub fn markdown(&self) -> String {
        if let [rule] = &self.rules[..] {
            return rule.markdown();
        }
        let link = |rule: &RuleHelp| format!("[{}](#{})", rule.name, rule.name.to_lowercase());
        let row = |group: &[RuleHelp]| format!("| {} | {} |\n", group[0].group, group.iter().map(link).join(", "));
        let section = |group: &[RuleHelp]| {
            format!("\n## {}\n\n{}", group[0].group, group.iter().map(RuleHelp::markdown).join("\n"))
        };
        [INTRODUCTION.to_owned()].into_iter().chain(self.groups().map(row)).chain(self.groups().map(section)).collect()
    }

    fn groups(&self) -> impl Iterator<Item = &[RuleHelp]> {
        self.rules.chunk_by(|a, b| a.group == b.group)
    }
}

impl RuleHelp {
    fn new(entry: &Entry) -> Self {
        let help = (entry.help)();
        Self {
            name: entry.name,
            kind: help.kind,
            group: entry.group,
            summary: help.summary,
            details: help.details,
            lying: help.lying,
            example: help.example,
            shape: entry.form.place.shape,
            parameters: entry.form.parameters,
        }
    }

    fn list(&self, page: &mut Page) {
        let mut name = self.name;
        if name.len() > NAME_WIDTH {
            page.push(Ink::Solved, format!("  {}", std::mem::take(&mut name))).end_line();
        }
        for line in wrapped(self.summary, WIDTH - NAME_WIDTH - 4) {
            let name = std::mem::take(&mut name);
            page.push(Ink::Solved, format!("  {name:NAME_WIDTH$}  ")).push(Ink::Plain, line).end_line();
        }
    }

    fn explanation(&self) -> Page {
        let mut page = Page::default();
        page.say(Ink::Strong, self.name);
        page.say(Ink::Plain, self.summary);
        page.gap();
        self.example.lines().for_each(|line| page.push(Ink::Solved, format!("    {line}")).end_line());
        page.gap();
        page.field(Ink::Strong, "Details", self.details);
        page.field(Ink::Strong, "Lying", self.lying);
        page.field(Ink::Strong, "Kind", self.kind);
        page
    }

    fn markdown(&self) -> String {
        let paragraphs = [
            format!("### {}", self.name),
            self.summary.into(),
            format!("```ron\n{}\n```", self.example),
            self.details.into(),
            format!("**As a liar:** {}", self.lying),
            format!("**Kind:** `{}`", self.kind),
        ];
        paragraphs.iter().filter(|paragraph| !paragraph.is_empty()).join("\n\n") + "\n"
    }
}
