//! `generate`: a seeded random puzzle to measure encodings on.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridproof_compile::Layout;
use gridproof_compile::rules::{Entry, REGISTRY};
use gridproof_compile::suggest::{excerpt, near_names};
use gridproof_formats::write_ron;
use gridproof_solve::Settings;
use gridproof_solve::lab::{GenerateError, Recipe, generate};

use crate::failure::{Failure, Status};
use crate::{args, interrupt, output};

#[derive(clap::Args)]
pub struct Args {
    /// The rules to draw clues from, in turn; `rules` lists them
    #[arg(required = true, value_name = "RULE", value_delimiter = ',', value_parser = rule)]
    rules: Vec<&'static Entry>,
    /// The side of the grid
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u8).range(1..=32))]
    size: u8,
    /// Clues for each cell of the grid
    #[arg(long, value_name = "SHARE", default_value_t = 0.25, value_parser = share)]
    density: f64,
    /// The share of cells that are given
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    givens: f64,
    /// Go on adding clues until there is one solution
    #[arg(long)]
    unique: bool,
    /// Equal seeds give equal puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Write to this file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn rule(name: &str) -> Result<&'static Entry, String> {
    let is_named = |entry: &&Entry| entry.name.eq_ignore_ascii_case(&name.replace(['_', '-'], ""));
    REGISTRY.iter().find(is_named).ok_or_else(|| {
        let near = near_names(name, REGISTRY.iter().map(|entry| entry.name), 1);
        let hint = near.first().map_or("`rules` lists them".into(), |near| format!("did you mean {near}?"));
        format!("there is no rule {:?}; {hint}", excerpt(name))
    })
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

pub fn run(args: &Args) -> Status {
    write(args).map_or_else(|failure| failure.report(), |()| Status::Answered)
}

fn write(args: &Args) -> Result<(), Failure> {
    let size = usize::from(args.size);
    let of_cells = |share: f64| (share * (size * size) as f64).round() as usize;
    let recipe = Recipe {
        layout: Layout::square(size),
        rules: args.rules.clone(),
        clues: of_cells(args.density),
        givens: of_cells(args.givens),
        unique: args.unique,
        seed: args.seed,
    };
    let mut settings = Settings::default();
    settings.interrupt = interrupt::at(args.timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
    let (puzzle, drawn) = generate(&recipe, &settings).map_err(|error| match error {
        GenerateError::Stopped(stop) => stop.into(),
        _ => Failure::bad_input(error),
    })?;
    if drawn < recipe.clues {
        output::eprint(&format!("note: found only {drawn} of the {} clues that the density asks for\n", recipe.clues));
    }
    let text = write_ron(&puzzle);
    match &args.out {
        Some(file) => output::write_file(file, text)?,
        None => _ = output::print(&text),
    }
    Ok(())
}
