//! The formulas that certificates are about, and their refutation in DRAT, whole or in cubes.

mod cube;
mod lemmas;
mod refutation;
mod split;

pub use cube::{Cube, count_in, solutions_in};
use gridproof_encode::Options;
#[doc(hidden)]
pub use lemmas::{Derivation, implied_sums, in_order};
pub use refutation::{Part, refute};
pub use split::{Cubes, split};

/// The plain encodings, numbered from 1. Stored certificates name them, so neither a row nor the clauses that it
/// leads to may ever change: add a row instead.
const PLAIN_ENCODINGS: &[&[&[(&str, &str)]]] = &[&[FIRST], &[FIRST, &[("complements", "on")]]];

const FIRST: &[(&str, &str)] = &[
    ("at-most-one", "pairwise"),
    ("count", "totalizer"),
    ("sum", "combinations"),
    ("table", "supports"),
    ("automaton", "edges"),
    ("connectivity", "elimination"),
    ("cells", "extended"),
];

/// The plain encoding of new certificates without lemmas, and of `--plain`.
pub const NEWEST_PLAIN: usize = 1;

/// That of new certificates with lemmas. It reads most of a house off the rest, without which a sum over whole houses
/// is far harder to refute.
pub const PLAIN_WITH_LEMMAS: usize = 2;

/// The frozen options of this number, with no pruning or implied constraint; `None` if this release does not know the
/// number.
pub fn plain_encoding(number: usize) -> Option<Options> {
    let mut options = Options::default().without_passes();
    let choices = PLAIN_ENCODINGS.get(number.checked_sub(1)?)?.concat();
    choices.iter().try_for_each(|(name, value)| options.set(name, value).ok())?;
    Some(options)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An option left out would follow the default, which may change.
    #[test]
    fn the_newest_plain_encoding_names_every_option() {
        for option in Options::TABLE.iter().filter(|option| !option.is_pass) {
            let named =
                PLAIN_ENCODINGS[NEWEST_PLAIN - 1].iter().copied().flatten().find(|(name, _)| *name == option.name);
            assert!(named.is_some_and(|&(_, value)| value != "auto"), "{} is not frozen", option.name);
        }
        assert!((1..=PLAIN_ENCODINGS.len()).all(|number| plain_encoding(number).is_some()));
    }
}
