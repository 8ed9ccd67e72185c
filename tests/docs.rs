//! The commands in the README and the manual print what those pages say.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{files_under, root, run};

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(&root().join("docs"));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    pages
}

#[test]
fn console_blocks_show_the_real_output() {
    // The commands run in a copy of the project's data, so that the files they write stay out of the checkout.
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
    let _ = fs::remove_dir_all(&copy);
    for file in ["docs", "examples"].into_iter().flat_map(|folder| files_under(&root().join(folder))) {
        let target = copy.join(file.strip_prefix(root()).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(&file, target).unwrap();
    }
    fs::create_dir(copy.join("target")).unwrap();
    // trycmd runs commands where the tests run. No other test uses a relative path.
    std::env::set_current_dir(copy).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("gridproof", Path::new(env!("CARGO_BIN_EXE_gridproof"))).env("NO_COLOR", "1");
    pages().iter().for_each(|page| _ = cases.case(page));
    cases.run();
}

#[test]
fn links_between_pages_lead_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
        let name = page.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(name == "README.md" || readme.contains(&format!("]({name})")), "the README does not list {name}");
    }
}

#[test]
fn the_readmes_puzzle_has_one_solution() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let puzzle = readme.split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    run(&["check", puzzle]).exits(0);
}
