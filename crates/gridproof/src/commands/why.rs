//! `why`, which shows its clash while it still looks for repairs.

use std::sync::{Arc, OnceLock};

use gridproof_api::questions::Why;
use gridproof_api::{Progress, Status};

use crate::args::{Picture, Solved};
use crate::guard::{Files, Kind};
use crate::reply::{Outputs, Reply};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        self.solved.inputs().writing(&self.picture.picture, Kind::Svg)
    }
}

pub fn run(Args { picture, solved }: &Args) -> Status {
    let outputs = Outputs { picture: picture.picture.as_deref(), product: None };
    solved.run(|mut job| {
        let shown = Arc::new(OnceLock::<String>::new());
        if !solved.common.json {
            let shown = shown.clone();
            job.host.listener = Some(Arc::new(move |job, news| match news {
                Progress::Clash(clash) => {
                    let opening = shown.get_or_init(|| output::render(Why::opening(job, clash)));
                    Reply::new(Status::Answered, opening.clone()).print();
                }
                news => progress::hear(news),
            }));
        }
        let mut reply = outputs.answer(job, &Why::default(), &solved.common)?;
        if let Some(rest) = shown.get().and_then(|shown| reply.stdout.strip_prefix(shown)) {
            reply.stdout = rest.into();
        }
        Ok(reply)
    })
}
