//! Who may talk to the server. Any page that the user has open can reach a local port, so loopback alone is not enough.

use hyper::header::{HOST, HeaderMap, ORIGIN};

/// Who sent a request, going by the headers that a browser does not let a page forge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// Our own page, or a program on this machine.
    Local,
    /// The f-puzzles site, which may use the socket.
    FPuzzles,
    /// Another site, or a name that has been pointed at this machine.
    Stranger,
}

impl Caller {
    pub fn of(headers: &HeaderMap) -> Self {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase());
        Self::judge(&text(HOST).unwrap_or_default(), text(ORIGIN).as_deref())
    }

    fn judge(host: &str, origin: Option<&str>) -> Self {
        let Some(port) = loopback_port(host) else { return Self::Stranger };
        match origin.map(|origin| origin.split_once("://")) {
            None => Self::Local,
            Some(Some(("http", authority))) if loopback_port(authority) == Some(port) => Self::Local,
            Some(Some(("https", site))) if site == "f-puzzles.com" || site.ends_with(".f-puzzles.com") => {
                Self::FPuzzles
            }
            Some(_) => Self::Stranger,
        }
    }
}

/// The port, if the authority names this machine. Through a tunnel it may be another than the server's.
fn loopback_port(authority: &str) -> Option<u16> {
    match ["127.0.0.1", "localhost", "[::1]"].iter().find_map(|name| authority.strip_prefix(name))? {
        "" => Some(80),
        rest => rest.strip_prefix(':')?.parse().ok(),
    }
}

#[test]
fn only_our_own_page_and_f_puzzles_are_known() {
    let cases = [
        ("localhost:4545", None, Caller::Local),
        ("[::1]:4545", Some("http://127.0.0.1:4545"), Caller::Local),
        ("localhost:4545", Some("https://f-puzzles.com"), Caller::FPuzzles),
        ("localhost:4545", Some("https://www.f-puzzles.com"), Caller::FPuzzles),
        ("localhost:4545", Some("http://localhost:8000"), Caller::Stranger),
        ("localhost:4545", Some("http://f-puzzles.com"), Caller::Stranger),
        ("localhost:4545", Some("https://notf-puzzles.com"), Caller::Stranger),
        ("localhost:4545", Some("https://f-puzzles.com.example"), Caller::Stranger),
        ("localhost:4545", Some("null"), Caller::Stranger),
        ("localhost:4545", Some(""), Caller::Stranger),
        ("localhost.example:4545", Some("http://localhost.example:4545"), Caller::Stranger),
        ("elsewhere.example:4545", None, Caller::Stranger),
        ("", None, Caller::Stranger),
    ];
    for (host, origin, caller) in cases {
        assert_eq!(Caller::judge(host, origin), caller, "{host} {origin:?}");
    }
}
