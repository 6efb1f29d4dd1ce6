//! What `tasks` and `free` share: the facilitator's actor, and the caller's line to it.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::sync::lock;
use super::workers::Workers;
use super::{Report, Setback};
use crate::agency::agent::Member;
use crate::agency::dice::Purpose;
use crate::agency::turn::Stage;
use crate::agency::{AgentId, Culprit, Error, Facilitator, Survivors};

/// The agents' tasks, as the facilitator's actor commands them.
pub(super) trait Crew<F: Facilitator>: Send + 'static {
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

/// What the agents' tasks share.
pub trait Close {
    /// Makes every task hand back its agent and end.
    fn close(&self);
}

/// The actor's hold on what the tasks share. However it is lost, no task is left behind.
pub struct Lease<T: Close>(Arc<T>);

impl<T: Close> Lease<T> {
    pub fn new(shared: T) -> Self {
        Self(Arc::new(shared))
    }

    pub fn share(&self) -> Arc<T> {
        Arc::clone(&self.0)
    }
}

impl<T: Close> Deref for Lease<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Close> Drop for Lease<T> {
    fn drop(&mut self) {
        self.0.close();
    }
}

enum Order {
    Play(Stage),
    Disband,
}

enum Answer<F: Facilitator> {
    Played(Result<Report<F::Event>, Setback>),
    Disbanded(Vec<Member<F::Agent>>),
}

/// The caller's end of a run made of tasks. At most one order is ever under way.
pub struct Spawned<F: Facilitator> {
    host: Host<F>,
    orders: Option<UnboundedSender<Order>>,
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
        workers.spawn(facilitate(crew, inbox, outbox));
        Self { host, orders: Some(orders), answers, awaiting_round: false, workers }
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&F) -> T) -> T {
        self.host.with(|facilitator| look(facilitator))
    }

    pub fn blocking_could_deadlock(&self) -> bool {
        self.workers.blocking_could_deadlock()
    }

    /// Whether a round was ordered by a `play` that was then cancelled.
    pub fn is_mid_round(&self) -> bool {
        self.awaiting_round
    }

    pub async fn play(&mut self, stage: Stage) -> Result<Report<F::Event>, Setback> {
        if let (false, Some(orders)) = (self.awaiting_round, &self.orders) {
            orders.send(Order::Play(stage)).map_err(|_| runtime_gone())?;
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
        let orders = self.orders.take().ok_or_else(runtime_gone)?;
        orders.send(Order::Disband).map_err(|_| runtime_gone())?;
        let Some(Answer::Disbanded(members)) = self.answers.recv().await else {
            return Err(runtime_gone());
        };
        let facilitator = lock(&self.host.0).take().ok_or_else(runtime_gone)?;
        Ok((facilitator, Survivors { groups: vec![members] }))
    }
}

/// The facilitator's actor: does as it is told, and drops the crew if the caller hangs up.
async fn facilitate<F: Facilitator>(
    mut crew: impl Crew<F>,
    mut orders: UnboundedReceiver<Order>,
    answers: UnboundedSender<Answer<F>>,
) {
    // A send fails only when the caller has gone, and then nobody needs the answer.
    while let Some(order) = orders.recv().await {
        let Order::Play(stage) = order else {
            let _ = answers.send(Answer::Disbanded(crew.disband().await));
            return;
        };
        let _ = answers.send(Answer::Played(crew.play(stage).await));
    }
}

pub fn runtime_gone() -> Error {
    Error::Threads("the runtime has shut down".to_owned())
}
