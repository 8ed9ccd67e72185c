//! `encodings`: lists the encodings, or compares them on puzzles.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use clap::builder::PossibleValuesParser;
use gridproof_compile::Options;
use gridproof_solve::lab::{Trial, trial};
use gridproof_solve::{SolveError, Verdict};
use itertools::Itertools;
use serde_json::json;

use crate::args::{self, Common, Solving};
use crate::comparison::{self, Entrant, Formula, Row, cactus, summary};
use crate::failure::{Failure, Status};
use crate::job::{Job, Plan, Reply};
use crate::report::text::counted;
use crate::report::{Ink, Page};
use crate::{input, interrupt, output, progress};

type Choices = Vec<(String, String)>;

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles to compare the encodings on; with none, they are listed
    #[arg(value_name = "PUZZLE", conflicts_with = "watch")]
    puzzles: Vec<OsString>,
    /// Try each value of these options [default: of all that --encoding does not fix]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', hide_possible_values = true, requires = "puzzles")]
    #[arg(value_parser = PossibleValuesParser::new(Options::TABLE.iter().map(|option| option.name)))]
    vary: Vec<String>,
    /// Try these values together
    #[arg(long, value_name = "NAME=VALUE,…", value_parser = choices, requires = "puzzles")]
    compare: Vec<Choices>,
    /// Solve each formula in this many shuffled orders
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The seed of the first shuffle; the others count on from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Write a row for each run to this file
    #[arg(long, value_name = "FILE", requires = "puzzles")]
    csv: Option<PathBuf>,
    /// Write a cactus plot to this file, as SVG
    #[arg(long, value_name = "FILE", requires = "puzzles")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solving: Solving,
}

fn choices(text: &str) -> Result<Choices, String> {
    text.split([',', ' ']).filter(|choice| !choice.is_empty()).map(args::choice).collect()
}

pub fn run(args: &Args) -> Status {
    if args.puzzles.is_empty() {
        output::print(&list(args.common.json));
        return Status::Answered;
    }
    Failure::catching(|| compare(args)).unwrap_or_else(|failure| failure.report())
}

fn list(as_json: bool) -> String {
    let mut page = Page::new(crate::output::colour_on_stdout());
    let mut lines = String::new();
    for option in Options::TABLE {
        let values = option.values.iter().map(|(value, help)| json!({ "value": value, "help": help })).collect_vec();
        let (name, help, default) = (option.name, option.help, option.values[0].0);
        let fields =
            json!({ "name": name, "help": help, "pass": option.is_pass, "default": default, "values": values });
        lines += &format!("{fields}\n");
        page.push(Ink::Strong, format!("{name:18}")).push(Ink::Plain, help);
        let switch = option.is_pass.then(|| format!(" ({})", option.values.iter().map(|value| value.0).join(", ")));
        page.push(Ink::Faint, switch.unwrap_or_default()).end_line();
        if !option.is_pass {
            option
                .values
                .iter()
                .for_each(|(value, help)| page.push(Ink::Plain, format!("  {value:16}{help}")).end_line());
            page.gap();
        }
    }
    page.gap();
    page.say(Ink::Faint, "The first value is the default. Choose another with --encoding NAME=VALUE.");
    if as_json { lines } else { page.finish() }
}

/// The baseline, which `--encoding` sets, and each departure from it.
fn entrants(args: &Args) -> Result<Vec<Entrant>, Failure> {
    let is_fixed = |name: &str| args.solving.encoding.iter().any(|(fixed, _)| fixed == name);
    let is_varied = |name: &str| match args.vary.is_empty() && args.compare.is_empty() {
        true => !is_fixed(name),
        false => args.vary.iter().any(|varied| varied == name),
    };
    let varied = Options::TABLE.iter().filter(|option| is_varied(option.name));
    let varied =
        varied.flat_map(|option| option.values.iter().map(|&(value, _)| vec![(option.name.into(), value.into())]));
    let baseline = args.solving.options().unwrap_or_default();
    let entrant = |choices: Choices| {
        let mut options = baseline;
        for (name, value) in choices {
            if is_fixed(&name) {
                return Err(Failure::bad_input(format!(
                    "{name} is fixed by --encoding, so it cannot also be compared"
                )));
            }
            options.set(&name, &value).map_err(Failure::bad_input)?;
        }
        Ok(Entrant::new(options, &baseline))
    };
    let all: Vec<_> = [Vec::new()].into_iter().chain(varied).chain(args.compare.clone()).map(entrant).try_collect()?;
    Ok(all.into_iter().unique_by(|entrant| entrant.label.clone()).collect())
}

fn compare(args: &Args) -> Result<Status, Failure> {
    let entrants = entrants(args)?;
    let solver = args.solving.backend().map_or("varisat".into(), |(_, name)| name);
    let plan = Plan::new(&args.common, &args.solving, None);
    let (mut rows, mut status, mut puzzles, mut page) =
        (Vec::new(), Status::Answered, 0, Page::new(crate::output::colour_on_stdout()));
    for entry in args.puzzles.iter().flat_map(|puzzle| input::entries(puzzle, &args.common)) {
        let measured = plan.load(&entry, 1).and_then(|job| {
            [&args.csv, &args.plot].into_iter().flatten().try_for_each(|file| job.refuse_own_file(file))?;
            let skipped = job.puzzle.skipped().iter().map(|message| format!("{}: {message}", job.origin));
            page.caveats(&skipped.collect_vec(), &[]);
            measure(args, &job, &entrants, &solver)
        });
        status = status.max(match measured {
            Ok((measured, status)) => {
                rows.extend(measured);
                puzzles += 1;
                status
            }
            Err(failure) => Reply::failed(&failure, &entry.origin, args.common.json).print(),
        });
        if interrupt::is_stopped() {
            break;
        }
    }
    if !rows.is_empty() {
        let ranked = summary::ranked(&entrants, &rows, args.solving.timeout);
        let runs =
            format!("{} with {solver}, {} each", counted(puzzles, "puzzle"), counted(args.runs.into(), "shuffle"));
        page.field(Ink::Strong, "Runs", runs);
        page.field(Ink::Strong, "Baseline", entrants[0].options.to_string());
        page.gap();
        summary::write(&mut page, &ranked);
        output::print(&if args.common.json { String::new() } else { page.finish() });
        args.csv.iter().try_for_each(|file| output::write_file(file, comparison::csv(&rows)))?;
        args.plot.iter().try_for_each(|file| output::write_file(file, cactus::svg(&ranked)))?;
    }
    Ok(status)
}

/// Every run on one puzzle, one at a time so that none disturbs another.
fn measure<'a>(
    args: &Args,
    job: &Job<'_>,
    entrants: &'a [Entrant],
    solver: &'a str,
) -> Result<(Vec<Row<'a>>, Status), Failure> {
    let (mut rows, mut status) = (Vec::new(), Status::Answered);
    let mut formulas = vec![None; entrants.len()];
    let mut first: Option<(&Entrant, Trial)> = None;
    for seed in (u64::from(args.seed)..).take(args.runs.into()) {
        for (entrant, formula) in entrants.iter().zip(&mut formulas) {
            progress::note(|| format!("{}: {}, seed {seed}", job.origin, entrant.label));
            let mut trial = run_once(args, job, entrant, seed)?;
            if let Some(compiled) = trial.compiled.take() {
                formula.get_or_insert_with(|| Formula::of(job.puzzle.board(), &compiled));
            }
            let formula = formula.clone().filter(|_| trial.stats != Default::default());
            let Trial { verdict, stats, .. } = trial;
            let row = Row { puzzle: job.origin.to_string(), entrant, solver, seed, verdict, stats, formula };
            status = status.max(job.bare_reply(Status::Answered, None, || row.fields(), |_| {}).print());
            rows.push(row);
            match &first {
                Some((other, earlier)) if trial.contradicts(earlier) => {
                    let [ours, theirs] = [(entrant, &trial), (other, earlier)]
                        .map(|(entrant, trial)| format!("{} finds {}", entrant.label, trial.verdict.as_str()));
                    return Err(SolveError::Fault(format!("two encodings disagree: {ours}, but {theirs}")).into());
                }
                None if verdict != Verdict::Unknown => first = Some((entrant, trial)),
                _ => {}
            }
        }
    }
    Ok((rows, if first.is_some() { status } else { Status::Unsettled }))
}

fn run_once(args: &Args, job: &Job<'_>, entrant: &Entrant, seed: u64) -> Result<Trial, Failure> {
    let mut settings = job.settings.clone();
    settings.options = Some(entrant.options);
    settings.interrupt = interrupt::at(args.solving.timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
    let trial = trial(&job.puzzle, &settings, seed)?;
    // A run cut short by Ctrl-C is no time-out, and half a puzzle's runs would skew the table.
    if interrupt::is_stopped() { Err(gridproof_compile::Halt::Interrupted.into()) } else { Ok(trial) }
}
