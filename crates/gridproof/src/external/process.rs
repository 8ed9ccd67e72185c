//! Runs a solver to its end, or stops it.

use std::io::{self, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use gridproof_encode::Interrupt;
use gridproof_solve::backend::Account;
use gridproof_solve::dimacs::{Reply, ReplyError};

/// How often the interrupt is asked.
const POLL: Duration = Duration::from_millis(1);
/// How long a solver whose answer was unusable gets to exit and say why.
const GRACE: Duration = Duration::from_millis(100);
/// How much of its standard error is quoted.
const QUOTED_BYTES: u64 = 400;

pub enum Trouble {
    Interrupted,
    /// What the solver did, to follow its name.
    Failed(String),
}

/// Kills a solver that is still running, and the programs that it started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}

/// The thread is never joined: a program that the solver left behind may hold the pipe open.
fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver
}

fn first_words(mut stream: impl Read) -> String {
    let mut start = Vec::new();
    let _ =
        stream.by_ref().take(QUOTED_BYTES).read_to_end(&mut start).and_then(|_| io::copy(&mut stream, &mut io::sink()));
    String::from_utf8_lossy(&start).trim().into()
}

/// The solver's answer, if it `prints` one, and its exit status: 0, 10 or 20. Its comments go to `account`.
pub fn run(
    mut command: Command,
    prints: bool,
    account: &Arc<Mutex<Account>>,
    interrupt: &Interrupt,
) -> Result<(Option<Reply>, i32), Trouble> {
    crate::interrupt::catch_termination();
    command.stdin(Stdio::null()).stdout(if prints { Stdio::piped() } else { Stdio::null() }).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut solver = Running(command.spawn().map_err(|error| Trouble::Failed(format!("cannot be started: {error}")))?);
    let (stdout, stderr) = (solver.0.stdout.take(), solver.0.stderr.take());
    let complaint = in_background(|| stderr.map(first_words));
    let account = Arc::clone(account);
    let mut hear = move |line: &[u8]| account.lock().iter_mut().for_each(|account| account.hear(line));
    let reply =
        in_background(move || stdout.map(|out| Reply::read_showing(BufReader::new(out), &mut hear)).transpose());
    let failed = |what: String| match complaint.recv_timeout(GRACE).ok().flatten().filter(|said| !said.is_empty()) {
        Some(said) => Trouble::Failed(format!("{what}; it said {said:?}")),
        None => Trouble::Failed(what),
    };
    let unusable = |error: ReplyError| failed(format!("gave no usable answer: {error}"));
    let reply = loop {
        match reply.recv_timeout(POLL) {
            Ok(Err(babble @ ReplyError::Line { .. })) => return Err(unusable(babble)),
            Ok(reply) => break reply,
            Err(RecvTimeoutError::Timeout) if !interrupt.fired() => {}
            Err(RecvTimeoutError::Timeout) => return Err(Trouble::Interrupted),
            Err(RecvTimeoutError::Disconnected) => return Err(failed("could not be listened to".into())),
        }
    };
    let status = loop {
        match solver.0.try_wait().map_err(|error| failed(format!("could not be waited for: {error}")))? {
            Some(status) => break status,
            None if interrupt.fired() => return Err(Trouble::Interrupted),
            None => thread::sleep(POLL),
        }
    };
    match status.code() {
        Some(code @ (0 | 10 | 20)) => Ok((reply.map_err(unusable)?, code)),
        _ => Err(failed(format!("failed with {status}"))),
    }
}
