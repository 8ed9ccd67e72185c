//! `--jobs`, `job` and `gather`.

use serde_json::{Value, json};

use super::certificates::SEARCHED;
use super::*;
use crate::support::{MULTIPLE, NONE, Run, Scratch, UNIQUE, run};

struct Jobs {
    folder: String,
    scratch: Scratch,
}

impl Jobs {
    fn plan(args: &[&str]) -> Self {
        let scratch = Scratch::new();
        let folder = scratch.path("jobs");
        let planned = run(&[args, &["--jobs", &folder]].concat());
        assert!(planned.stdout.contains("Planned"), "{planned:?}");
        Self { folder, scratch }
    }

    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    fn pending(&self) -> Vec<String> {
        run(&["gather", &self.folder, "--pending"]).exits(0).stdout.lines().map(String::from).collect()
    }

    fn finished(self) -> Self {
        self.pending().iter().for_each(|job| _ = run(&["job", &self.folder, job]).exits(0).prints("is done"));
        self
    }

    fn gather(&self) -> Run {
        run(&["gather", &self.folder, "--json"])
    }

    fn faults(&self) -> Value {
        let gathered = self.gather().exits(3).object();
        assert!(gathered.get("count").is_none() && gathered.get("verdict").is_none());
        gathered["unfinished"].as_array().unwrap().iter().map(|job| json!([job["job"], job["fault"]])).collect()
    }
}

#[test]
fn the_counts_of_the_cubes_add_up() {
    for (index, (puzzle, count)) in COUNTED.into_iter().enumerate() {
        let jobs = Jobs::plan(&["count", puzzle, "--cubes", "5"]);
        for job in jobs.pending() {
            run(&["job", &jobs.folder, &job, "--engine", ["auto", "sat"][index % 2]]).exits(0);
        }
        assert_eq!(jobs.gather().exits(0).object()["count"], count, "{puzzle}");
    }
    assert_eq!(Jobs::plan(&["count", EXTRA, "--grid-only"]).finished().gather().exits(0).object()["count"], 1);
    assert_eq!(Jobs::plan(&["count", NONE]).finished().gather().exits(0).object()["count"], 0);
}

#[test]
fn the_jobs_of_a_proof_find_the_verdict_and_make_a_certificate() {
    let cases: [(&[&str], _, _); 8] = [
        (&[CAGES], 0, "unique"),
        (&[LIAR, "--tuned"], 0, "unique"),
        (&[EXTRA, "--grid-only"], 0, "unique"),
        (&[NONE], 1, "none"),
        (&[NO_LAYOUT], 1, "none"),
        // Its two solutions lie in different cubes.
        (&[MULTIPLE], 1, "multiple"),
        (&["Puzzle(size: 4)"], 1, "multiple"),
        (&[SKIPPING], 3, "unique"),
    ];
    for (args, status, verdict) in cases {
        let jobs = Jobs::plan(&[&["prove", "--cubes", "4"], args].concat()).finished();
        assert_eq!(jobs.gather().exits(status).object()["verdict"], verdict, "{args:?}");
        assert_eq!(run(&["verify", &jobs.folder, "--json", "--accept-skipped"]).exits(0).object()["verdict"], verdict);
    }
}

#[test]
fn a_study_in_jobs_has_the_rows_of_one_on_one_machine() {
    let study = ["encodings", LIAR, UNIQUE, "--vary", "cells", "--runs", "2"];
    let jobs = Jobs::plan(&study);
    run(&["job", &jobs.folder, "1", "--solver", "sh"]).exits(2).complains("planned for the solver");
    let jobs = jobs.finished();
    let facts = |row: &Value| ["encoding", "seed", "verdict", "formula_sha256"].map(|field| row[field].clone());
    let here: Vec<_> = run(&[&study[..], &["--json"]].concat()).exits(0).objects().iter().map(facts).collect();
    assert_eq!(jobs.gather().exits(0).object()["rows"].as_array().unwrap().iter().map(facts).collect::<Vec<_>>(), here);
    let csv = jobs.scratch.path("rows.csv");
    run(&["gather", &jobs.folder, "--csv", &csv]).exits(0).prints("cells=minimal");
    assert_eq!(read(csv).lines().count(), 9);
}

#[test]
fn results_that_cannot_be_used_are_named_and_only_they_are_made_again() {
    let jobs = Jobs::plan(&["count", "Puzzle(size: 4)", "--cubes", "6"]).finished();
    let other = Jobs::plan(&["count", COUNTED[2].0, "--cubes", "6"]).finished();
    fs::remove_file(jobs.path("result-1.json")).unwrap();
    fs::write(jobs.path("result-2.json"), read(jobs.path("result-2.json")).replace("\"count\":", "\"count\":1"))
        .unwrap();
    fs::write(jobs.path("result-3.json"), &read(jobs.path("result-3.json"))[..100]).unwrap();
    fs::copy(other.path("result-4.json"), jobs.path("result-4.json")).unwrap();
    fs::copy(jobs.path("result-6.json"), jobs.path("result-5.json")).unwrap();
    assert_eq!(jobs.faults(), json!([[1, "missing"], [2, "damaged"], [3, "damaged"], [4, "foreign"], [5, "foreign"]]));
    run(&["gather", &jobs.folder]).exits(3).prints("job 4, result-4.json: it is from another puzzle");
    assert_eq!(jobs.pending(), ["1", "2", "3", "4", "5"]);
    run(&["job", &jobs.folder, "6"]).exits(0).prints("done already");
    assert_eq!(jobs.finished().gather().exits(0).object()["count"], 288);
}

#[test]
fn a_proof_that_is_missing_cut_off_or_swapped_is_made_again() {
    let jobs = Jobs::plan(&["prove", SEARCHED, "--cubes", "4"]);
    run(&["job", &jobs.folder, "1", "--timeout", "0"]).exits(3);
    assert_eq!(file_names(&jobs.folder), ["jobs.json"]);
    let jobs = jobs.finished();
    fs::rename(jobs.path("cube-1.drat"), jobs.path("cube-2.drat")).unwrap();
    fs::write(jobs.path("cube-3.drat"), &fs::read(jobs.path("cube-3.drat")).unwrap()[..50]).unwrap();
    assert_eq!(jobs.faults(), json!([[1, "missing"], [2, "damaged"], [3, "damaged"]]));
    assert!(!Path::new(&jobs.path("manifest.json")).exists());
    let jobs = jobs.finished();
    jobs.gather().exits(0);
    run(&["verify", &jobs.folder]).exits(0).prints("in 4 cubes");
}

#[test]
fn a_folder_holds_one_plan() {
    let jobs = Jobs::plan(&["count", MULTIPLE]).finished();
    run(&["count", MULTIPLE, "--jobs", &jobs.folder]).exits(0);
    assert!(jobs.pending().is_empty());
    run(&["count", UNIQUE, "--jobs", &jobs.folder]).exits(2).complains("other jobs");
    for number in ["0", "3"] {
        run(&["job", &jobs.folder, number]).exits(2).complains("numbered from 1 to 2");
    }
    run(&["job", &jobs.folder, "1", "--grid-only"]).exits(2).complains("fixed when the jobs are planned");
    run(&["gather", &jobs.folder, "--csv", &jobs.scratch.path("rows.csv")]).exits(2).complains("for a study");
    fs::write(jobs.path("jobs.json"), read(jobs.path("jobs.json")).replacen("[-", "[", 1)).unwrap();
    jobs.gather().exits(2).prints("has been changed");
    run(&["gather", &jobs.scratch.path("")]).exits(2).complains("there is none");
}

/// Runs the block of docs/jobs.md that holds a text, in the folder of the jobs.
#[cfg(unix)]
fn documented(text: &str, jobs: &Jobs) -> std::process::Command {
    let page = read(crate::support::root().join("docs/jobs.md"));
    let script = page.split("```").filter_map(|block| block.strip_prefix("sh\n")).find(|sh| sh.contains(text)).unwrap();
    let installed = Path::new(env!("CARGO_BIN_EXE_gridproof")).parent().unwrap();
    let folders = [jobs.scratch.path("bin"), installed.display().to_string(), std::env::var("PATH").unwrap()];
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, "script", "jobs"]).current_dir(jobs.scratch.path("")).env("PATH", folders.join(":"));
    shell.env("PARALLEL_HOME", jobs.scratch.path("")).env("SHELL", "/bin/sh");
    shell
}

#[test]
#[cfg(unix)]
fn the_documented_slurm_script_does_the_job_of_its_task() {
    let jobs = Jobs::plan(&["count", MULTIPLE]);
    Run::from(documented("#SBATCH", &jobs).env("SLURM_ARRAY_TASK_ID", "2").output().unwrap()).exits(0);
    assert_eq!(jobs.pending(), ["1"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_finishes_after_a_job_is_killed() {
    use std::os::unix::fs::PermissionsExt;
    let jobs = Jobs::plan(&["prove", SEARCHED, "--cubes", "6"]);
    // In place of the program: job 3 is killed once, when half of its proof is written.
    let killer = r#"for proof; do :; done; printf 'a\002' > "$proof"; kill -9 $PPID"#;
    let wrapper = format!(
        "#!/bin/sh\n[ \"$1\" = job ] && echo \"$3\" >> started\n\
         [ \"$1 $3\" = 'job 3' ] && mkdir killed && set -- \"$@\" --solver sh --solver-arg killer.sh\n\
         exec '{}' \"$@\"\n",
        env!("CARGO_BIN_EXE_gridproof")
    );
    fs::create_dir(jobs.scratch.path("bin")).unwrap();
    jobs.scratch.file("killer.sh", killer);
    fs::set_permissions(jobs.scratch.file("bin/gridproof", wrapper), fs::Permissions::from_mode(0o755)).unwrap();
    let recipe = || Run::from(documented("| parallel", &jobs).output().unwrap());

    recipe().exits(3).prints("job 3, result-3.json: there is no such file");
    assert!(file_names(&jobs.folder).iter().any(|name| name.starts_with(".gridproof-")), "no job died at work");
    assert_eq!(read(jobs.scratch.path("started")).lines().count(), 6);
    fs::remove_file(jobs.scratch.path("started")).unwrap();
    recipe().exits(0).prints("exactly one solution");
    assert_eq!(read(jobs.scratch.path("started")), "3\n");
    run(&["verify", &jobs.folder]).exits(0).prints("in 6 cubes");
}
