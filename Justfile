# List the tasks
default:
    @just --list

# Run the program, as in `just run check puzzle.ron`
[positional-arguments]
run *args:
    @cargo run --quiet --release -- "$@"

# Run the tests, or those whose names hold the filter
test filter="":
    cargo test --workspace {{ filter }}

# Format the sources; `cargo fmt` misses the rule files, whose modules a macro declares
fmt:
    git ls-files -z --cached --others --exclude-standard '*.rs' | xargs -0 rustfmt --edition 2024

# Check formatting, lints and the API documentation; needs shellcheck
lint:
    .ci/lint

# Check every example but the setter's guide's two drafts, which are unsound on purpose
examples:
    cargo run --quiet --release -- check $(find examples -name '*.ron' ! -name sketch.ron ! -name miscopied.ron ! -path '*/definitions/*' ! -path '*/readings/*' | sort)

# Time each booklet example, and show how the cost grows with the board
bench:
    cargo run --quiet --release -- check --threads 1 --stats examples/gp23/*.ron examples/asc26/*.ron
    cargo bench --quiet --package gridproof-solve --bench growth

# Repeat the study of encodings in docs/study.md, into target/study; needs cadical
study:
    cargo build --release
    GRIDPROOF="$PWD/target/release/gridproof" crates/gridproof/benches/study/run target/study

# Generate docs/rules.md from the rules' help
rules-page:
    GRIDPROOF_BLESS=1 cargo test --workspace --test end_to_end rules::the_reference

# Replace the output in the docs' console blocks, and the pinned formula sizes, with what the program gives now
bless: rules-page
    GRIDPROOF_BLESS=1 TRYCMD=overwrite cargo test --workspace --test end_to_end -- docs:: sizes::

# Write the plain encoding's missing pins; `rewrite` is only for an encoding number that no release has had
pins mode="add":
    GRIDPROOF_PINS={{ mode }} cargo test --workspace --test end_to_end proofs::pins

# Run the tests that need `cadical`, `minizinc` and `rate` on the PATH
test-outside:
    cargo test --workspace --test end_to_end -- --ignored proofs::outside proofs::minizinc

# Build the static page into target/page; needs Rust's wasm32-unknown-unknown target, and binaryen
site:
    crates/gridproof-wasm/build-site

# Lint the page, and drive it both ways in Chromium; needs Node
page-test: site
    cargo build --release
    cd tests/page && npm ci && npm run lint && npm test

# Time the page's answers, and measure the static folder
page-bench: site
    cargo build --release
    cd tests/page && npm ci && npm run bench

# Install the program
install:
    cargo install --locked --path crates/gridproof

# Everything that CI runs
ci:
    .ci/run
