//! varisat on a thread of its own, which an interrupt leaves running.
//!
//! The proof by which varisat is otherwise stopped costs about a tenth of a search. A process that ends with its
//! answer can do without.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use gridproof_compile::compile::Compiled;
use gridproof_encode::{Interrupt, Lit};

use super::varisat::config_for;
use super::{Answer, Backend, Varisat};
use crate::Stop;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

enum Order {
    Add(Vec<Lit>),
    Solve(Vec<Lit>),
}

pub struct Detached {
    orders: Sender<Order>,
    answers: Receiver<Result<Answer, Stop>>,
    interrupt: Interrupt,
    /// Once set, an answer on its way would be that of an earlier call.
    stopped: bool,
}

impl Detached {
    /// `None` if the system refuses a thread.
    pub fn load(compiled: &Compiled, interrupt: &Interrupt) -> Option<Result<Self, Stop>> {
        let ((orders, inbox), (outbox, answers)) = (channel(), channel());
        let (cnf, config) = (compiled.encoded.cnf.clone(), config_for(compiled));
        let serve = move || {
            let mut solver = Varisat::configured(&cnf, None, &config)?;
            drop(cnf);
            // Nobody listens after an interrupt, and the orders end with the next look at them.
            let _ = outbox.send(Ok(Answer::Satisfiable(Vec::new())));
            for order in inbox {
                match order {
                    Order::Add(clause) => solver.add_clause(&clause),
                    Order::Solve(assumptions) => drop(outbox.send(solver.solve(&assumptions))),
                }
            }
            Ok::<_, Stop>(())
        };
        std::thread::Builder::new().spawn(serve).ok()?;
        let mut detached = Self { orders, answers, interrupt: interrupt.clone(), stopped: false };
        // The first answer only says that loading is over.
        Some(detached.wait().map(|_| detached))
    }

    fn wait(&mut self) -> Result<Answer, Stop> {
        while !self.stopped && !self.interrupt.fired() {
            match self.answers.recv_timeout(POLL_INTERVAL) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::fault("the solver's thread failed")),
            }
        }
        self.stopped = true;
        Err(Stop::Interrupted)
    }
}

/// An order that cannot be sent shows as a failed thread at the next wait.
impl Backend for Detached {
    fn add_clause(&mut self, clause: &[Lit]) {
        let _ = self.orders.send(Order::Add(clause.to_vec()));
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Stop> {
        let _ = self.orders.send(Order::Solve(assumptions.to_vec()));
        self.wait()
    }
}
