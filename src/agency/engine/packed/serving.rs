//! The loops that serve requests: at once in a small crowd, and in a large one after collecting a
//! bucket's requests, so that the facilitator is held no longer than it must be.

use super::current::{CurrentAgent, FACILITATOR};
use super::steps::{CHUNK, PlanBits, places};
use crate::agency::agent::Member;
use crate::agency::output::StepOutput;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Demand, Facilitator, Purpose, RequestOf, RulesOf};

/// Requests, each with its seat.
pub type Requests<A> = Vec<(u32, RequestOf<A>)>;

#[inline(never)]
pub fn serve<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    plans: &[PlanBits],
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) -> StepOutput<A> {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
    let mut output = StepOutput::default();
    for (chunk, bits) in seats.chunks_mut(CHUNK).zip(plans) {
        for seat in places(bits.asks) {
            if let Some(request) = request_of(&chunk[seat], rules, context, current) {
                serve_one(
                    &mut chunk[seat],
                    request,
                    facilitator,
                    rules,
                    context,
                    &mut output,
                    current,
                );
            }
        }
    }
    output
}

#[inline(never)]
pub fn collect<A: Agent>(
    seats: &[Member<A>],
    plans: &[PlanBits],
    requests: &mut Requests<A>,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) -> Demand {
    let current = &mut CurrentAgent::stored_in(culprit);
    let (mut demand, mut collected) = (Demand::default(), std::mem::take(requests));
    for (first, (chunk, bits)) in (0..).step_by(CHUNK).zip(seats.chunks(CHUNK).zip(plans)) {
        for seat in places(bits.asks) {
            if let Some(request) = request_of(&chunk[seat], rules, context, current) {
                current.now = FACILITATOR;
                A::Facilitator::add_demand(&request, &mut demand);
                collected.push((first + seat as u32, request));
            }
        }
    }
    (*requests, current.now) = (collected, FACILITATOR);
    demand
}

#[inline(never)]
pub fn serve_collected<A: Agent, const RECORDING: bool>(
    seats: &mut [Member<A>],
    requests: &mut Requests<A>,
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    culprit: &mut AgentId,
) -> StepOutput<A> {
    let current = &mut CurrentAgent::stored_in(culprit);
    let context = RoundContext { recording: RECORDING, ..context };
    let mut output = StepOutput::default();
    for (seat, request) in requests.drain(..) {
        serve_one(
            &mut seats[seat as usize],
            request,
            facilitator,
            rules,
            context,
            &mut output,
            current,
        );
    }
    // A delegate is dropped next.
    current.now = FACILITATOR;
    output
}

/// Planning again is cheaper than a branch in the loop that plans.
#[inline(always)]
fn request_of<A: Agent>(
    member: &Member<A>,
    rules: &RulesOf<A>,
    context: RoundContext,
    current: &mut CurrentAgent,
) -> Option<RequestOf<A>> {
    current.now = member.id;
    member.agent.plan(&context.planning_turn(rules, member.id)).request
}

#[inline(always)]
fn serve_one<A: Agent>(
    member: &mut Member<A>,
    request: RequestOf<A>,
    facilitator: &mut A::Facilitator,
    rules: &RulesOf<A>,
    context: RoundContext,
    output: &mut StepOutput<A>,
    current: &mut CurrentAgent,
) {
    let id = member.id;
    current.now = FACILITATOR;
    let grant = facilitator.serve(request, id, &mut context.key.dice(Purpose::Serve, id.0));
    current.now = id;
    member.agent.accept(grant, &mut context.turn(rules, id, None, Purpose::Accept, output));
}
