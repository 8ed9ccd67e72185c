//! A solver's own figures.

/// What a solver says of itself and its work. `None` stands for what it does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Its version.
    pub version: Option<String>,
    /// The conflicts that it has met.
    pub conflicts: Option<u64>,
    /// The decisions that it has made.
    pub decisions: Option<u64>,
    /// The literals that it has propagated.
    pub propagations: Option<u64>,
}

impl Account {
    /// Takes note of a line of a solver's output, if it is a comment such as `c Version 2.1.3` or `c conflicts: 12`.
    pub fn hear(&mut self, line: &[u8]) {
        let Some(comment) = line.strip_prefix(b"c ").map(String::from_utf8_lossy) else { return };
        let mut words = comment.split([' ', '\t', '\r', '\n', ':']).filter(|word| !word.is_empty());
        let counter = match words.clone().next() {
            Some("conflicts") => &mut self.conflicts,
            Some("decisions") => &mut self.decisions,
            Some("propagations") => &mut self.propagations,
            _ => {
                let named = words.skip_while(|word| !word.eq_ignore_ascii_case("version")).nth(1);
                let is_version = |word: &&str| word.len() <= 40 && word.contains(|c: char| c.is_ascii_digit());
                self.version = self.version.take().or(named.filter(is_version).map(String::from));
                return;
            }
        };
        *counter = words.nth(1).and_then(|count| count.parse().ok()).or(*counter);
    }

    /// Adds the account of a later run of the same solver.
    pub fn add(&mut self, later: Self) {
        let total = |a: Option<u64>, b| a.into_iter().chain(b).reduce(u64::saturating_add);
        self.version = self.version.take().or(later.version);
        self.conflicts = total(self.conflicts, later.conflicts);
        self.decisions = total(self.decisions, later.decisions);
        self.propagations = total(self.propagations, later.propagations);
    }
}

#[test]
fn figures_are_taken_from_comments_and_added_over_runs() {
    let heard = |text: &str| {
        let mut account = Account::default();
        text.lines().for_each(|line| account.hear(line.as_bytes()));
        account
    };
    let mut account = heard("c this version of it\nc Version 2.1.3 abc\nc conflicts:  12  3.4 per second\nv 1 0");
    account.add(heard("c conflicts : 1\nc conflicts : 30\nc conflicts restarts\nc decisions: 7\npropagations: 9"));
    let expected =
        Account { version: Some("2.1.3".into()), conflicts: Some(42), decisions: Some(7), propagations: None };
    assert_eq!(account, expected);
}
