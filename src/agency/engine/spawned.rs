//! What `tasks` and `free` share: a runtime, the facilitator's actor, and the caller's line to it.

use std::sync::{Arc, Mutex};

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::sync::{lock, spawn};
use super::{Report, Setback};
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::turn::Stage;
use crate::agency::{AgentId, Culprit, Error, Facilitator, Settings, Survivors};

/// The agents' tasks, as the facilitator's actor commands them.
pub trait Crew<F: Facilitator>: Send + 'static {
    fn play(
        &mut self,
        stage: Stage,
    ) -> impl Future<Output = Result<Report<F::Event>, Setback>> + Send;

    /// Ends every agent's task, and returns the agents that had not left.
    fn disband(self) -> impl Future<Output = Vec<Member<F::Agent>>> + Send;
}

/// The facilitator, and so whatever it shares out, behind a mutex.
pub struct Host<F>(Arc<Mutex<Option<F>>>);

impl<F> Clone for Host<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: Facilitator> Host<F> {
    pub fn new(facilitator: F) -> Self {
        Self(Arc::new(Mutex::new(Some(facilitator))))
    }

    pub fn serve(
        &self,
        request: F::Request,
        asker: AgentId,
        stage: Stage,
    ) -> Result<F::Grant, Error> {
        let mut dice = stage.key.dice(Purpose::Serve, asker.0);
        Culprit::Facilitator
            .watch(stage.round, || self.with(|host| host.serve(request, asker, &mut dice)))
    }

    fn with<T>(&self, act: impl FnOnce(&mut F) -> T) -> T {
        act(lock(&self.0).as_mut().expect("the facilitator stays until the run is consumed"))
    }
}

/// The runtime that a run's tasks live on.
pub struct Workers {
    pub handle: Handle,
    owned: Option<Runtime>,
}

impl Workers {
    pub fn start(settings: &Settings) -> Result<Self, Error> {
        if let Some(handle) = &settings.runtime {
            return Ok(Self { handle: handle.clone(), owned: None });
        }
        let build = || Builder::new_multi_thread().worker_threads(settings.thread_count()).build();
        // tokio panics when the system refuses it a thread.
        let runtime = std::panic::catch_unwind(std::panic::AssertUnwindSafe(build))
            .map_err(|_| Error::Threads("the system refused a thread".to_owned()))?
            .map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(Self { handle: runtime.handle().clone(), owned: Some(runtime) })
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        // Waiting for the threads, as a plain drop does, is forbidden in async code.
        if let Some(runtime) = self.owned.take_if(|_| Handle::try_current().is_ok()) {
            runtime.shutdown_background();
        }
    }
}

enum Answer<F: Facilitator> {
    Played(Result<Report<F::Event>, Setback>),
    Disbanded(Vec<Member<F::Agent>>),
}

/// The caller's end of a run made of tasks. At most one order is ever under way.
pub struct Spawned<F: Facilitator> {
    host: Host<F>,
    orders: Option<UnboundedSender<Stage>>,
    answers: UnboundedReceiver<Answer<F>>,
    /// Lets a cancelled `play` be called again without ordering a second round.
    awaiting_round: bool,
    workers: Workers,
}

impl<F: Facilitator> Spawned<F> {
    /// About what a task, its mailbox and its seat take, beside the agent itself.
    pub const BYTES_A_TASK: usize = 800;

    pub(super) fn start(workers: Workers, host: Host<F>, crew: impl Crew<F>) -> Self {
        let (orders, inbox) = mpsc::unbounded_channel();
        let (outbox, answers) = mpsc::unbounded_channel();
        spawn(&workers.handle, facilitate(crew, inbox, outbox));
        Self { host, orders: Some(orders), answers, awaiting_round: false, workers }
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        self.host.with(|facilitator| look(facilitator))
    }

    pub fn blocking_could_deadlock(&self) -> bool {
        self.workers.owned.is_none() && Handle::try_current().is_ok()
    }

    pub async fn play(&mut self, stage: Stage) -> Result<Report<F::Event>, Setback> {
        if let (false, Some(orders)) = (self.awaiting_round, &self.orders) {
            orders.send(stage).map_err(|_| runtime_gone())?;
            self.awaiting_round = true;
        }
        let answer = self.answers.recv().await;
        self.awaiting_round = false;
        match answer {
            Some(Answer::Played(played)) => played,
            _ => Err(runtime_gone().into()),
        }
    }

    /// Tells every task to end, without waiting for it.
    pub fn dismiss(&mut self) {
        self.orders = None;
    }

    pub async fn disband(mut self) -> Result<(F, Survivors<F::Agent>), Error> {
        self.dismiss();
        while let Some(answer) = self.answers.recv().await {
            if let Answer::Disbanded(members) = answer {
                let facilitator = lock(&self.host.0).take().ok_or_else(runtime_gone)?;
                return Ok((facilitator, Survivors { groups: vec![members] }));
            }
        }
        Err(runtime_gone())
    }
}

/// The facilitator's actor: plays each round it is told to, and disbands when the caller hangs up.
async fn facilitate<F: Facilitator>(
    mut crew: impl Crew<F>,
    mut orders: UnboundedReceiver<Stage>,
    answers: UnboundedSender<Answer<F>>,
) {
    // A send fails only when the caller has gone, and then nobody needs the answer.
    while let Some(stage) = orders.recv().await {
        let _ = answers.send(Answer::Played(crew.play(stage).await));
    }
    let _ = answers.send(Answer::Disbanded(crew.disband().await));
}

pub fn runtime_gone() -> Error {
    Error::Threads("the runtime has shut down".to_owned())
}
