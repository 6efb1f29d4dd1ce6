//! The checks that end a run: a turn that reaches too far, and a position that is not a number.

use std::fmt::Debug;

use super::Here;
use crate::agency::{AgentId, Culprit, Error};
use crate::space::engine::Pass;
use crate::space::geometry::Geometry;
use crate::space::{Distance, Place, Rules};

impl<R: Rules> Here<'_, R> {
    /// Checks a place that the model names, and returns it if it is in the space.
    #[inline(always)]
    pub(super) fn locate(&self, action: &str, place: Place<R>) -> Option<Place<R>> {
        self.check_number(action, place);
        let Pass { space, reach, .. } = *self.pass;
        let place = space.locate(place)?;
        self.check_reach(action, || space.distance(self.origin, place, reach));
        Some(place)
    }

    /// Checks all that is within `radius` of the agent, even where a wall cuts it off, so that a
    /// small world shows the fault as a large one would.
    #[inline(always)]
    pub(super) fn check_radius(&self, action: &str, radius: Distance<R>) {
        let Pass { space, reach, .. } = *self.pass;
        let radius = R::Space::length(radius);
        if radius.is_nan() || radius < 0.0 {
            not_a_distance(self.pass, self.id, radius);
        }
        if self.travelled + radius > reach {
            self.check_reach(action, || space.distance(self.origin, self.place, reach) + radius);
        }
    }

    #[inline(always)]
    pub(super) fn check_reach(&self, action: &str, distance: impl FnOnce() -> f64) {
        if self.pass.reach < f64::INFINITY {
            let distance = distance();
            if distance > self.pass.reach {
                out_of_reach(self.pass, self.id, action, distance);
            }
        }
    }

    #[inline(always)]
    pub(super) fn check_number(&self, action: &str, place: Place<R>) {
        if !R::Space::is_number(place) {
            not_a_position(self.pass, self.id, action, place);
        }
    }
}

#[cold]
fn out_of_reach<R: Rules>(pass: &Pass<'_, R>, id: u32, action: &str, distance: f64) -> ! {
    let reach = pass.rules.reach().map_or(pass.reach, R::Space::length);
    let how_far = if distance.is_finite() { format!("{distance} away") } else { "further".into() };
    let message = format!("the model's reach is {reach}, but it {action} {how_far}");
    abort(Error::OutOfReach { culprit: culprit::<R>(id), round: pass.round, message })
}

#[cold]
fn not_a_position<R: Rules>(pass: &Pass<'_, R>, id: u32, action: &str, place: impl Debug) -> ! {
    let message = format!("where it {action} is not a number: {place:?}");
    abort(Error::BadPosition { culprit: culprit::<R>(id), round: pass.round, message })
}

#[cold]
fn not_a_distance<R: Rules>(pass: &Pass<'_, R>, id: u32, radius: f64) -> ! {
    let message = format!("it looked within {radius}, which is not a distance");
    abort(Error::BadPosition { culprit: culprit::<R>(id), round: pass.round, message })
}

pub(in crate::space) fn culprit<R: Rules>(id: u32) -> Culprit {
    Culprit::Agent { id: AgentId(id), noun: R::NOUN }
}

/// Leaves the model's code by unwinding to the engine, which catches panics anyway. Returning an
/// error from every call would clutter every model, and no model could recover from these.
#[cold]
pub(super) fn abort(error: Error) -> ! {
    if cfg!(panic = "abort") {
        panic!("{error}");
    }
    std::panic::resume_unwind(Box::new(error))
}
