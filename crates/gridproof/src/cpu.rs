//! CPU time, which other work on the machine disturbs less than wall time.

use std::time::Duration;

/// Linux counts in hundredths of a second.
const TICK_MS: u64 = 10;

/// What this process and the solvers that it has waited for have used. `None` unless the system is Linux.
pub fn time() -> Option<Duration> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    // Fields 14 to 17 are utime, stime, cutime and cstime. Field 2 is the program's name, which may hold spaces.
    let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
    let ticks: u64 = times.map(|field| field.parse::<u64>().ok()).sum::<Option<_>>()?;
    Some(Duration::from_millis(ticks * TICK_MS))
}
