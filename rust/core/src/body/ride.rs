//! What every move that holds a rail keeps and does.

use glam::{Affine3A, Vec3};

use crate::body::Body;
use crate::body::carrier::{Carrier, CarrierRecord};
use crate::body::contract::Next;
use crate::body::posture::{Posture, PostureRecord};
use crate::level::rails::{Rail, RailId};
use crate::model::record::{Finder, Namer, Saved};
use crate::{Event, Phase, Reason, Report};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ride {
    pub id: RailId,
    pub carrier: Carrier,
    pub posture: Posture,
}

impl Ride {
    pub fn begin(body: &mut Body, id: RailId, rail: &Rail, phase: Phase) -> Self {
        let posture = Posture::new(body, phase, Vec3::ZERO);
        Self { id, carrier: Carrier::take(body, rail.pose), posture }
    }

    /// Carries the body and its limbs to where the rail is now. Gives the rail and its motion, or
    /// why the body has to let go. `is_kind` is whether the move still suits the rail.
    pub fn follow(
        &mut self,
        body: &mut Body,
        is_kind: fn(&Rail) -> bool,
        delta: f32,
    ) -> Result<(Rail, Affine3A), Reason> {
        let rail = body.probe().rail(self.id)?;
        if !(body.tuning.rails_enabled && is_kind(&rail)) {
            return Err(Reason::Disabled);
        }
        let motion = self.carrier.follow(body, rail.pose, delta);
        self.posture.carry(motion, delta);
        if Carrier::is_pinned(body) || Self::is_locked_away(body, &rail) {
            return Err(Reason::PathBlocked);
        }
        Ok((rail, motion))
    }

    /// Whether the rail has gone out of reach along an axis that the body cannot follow it on.
    fn is_locked_away(body: &Body, rail: &Rail) -> bool {
        let (tuning, hands) = (body.tuning, body.hands());
        let reach = tuning.rail_reach + tuning.radius;
        tuning.locks.any() && tuning.locks.stray(rail.point_at(rail.nearest(hands)) - hands) > reach
    }

    /// Lets go at a `velocity` relative to the rail. Falling has the rest of the tick.
    pub fn leave(&self, body: &mut Body, reason: Reason, velocity: Vec3) -> Next {
        body.memory.reaching.leave(self.id);
        self.carrier.let_go(body, velocity);
        Next::End(reason)
    }

    /// [`Ride::leave`], with a `share` of a jump's upward speed added.
    pub fn jump_off(&self, body: &mut Body, velocity: Vec3, share: f32) -> Next {
        let (up, take_off) = (body.tuning.up, body.tuning.take_off_speed());
        body.announce(Event::Jumped);
        let rise = up.of(velocity).max(0.0) + take_off * share;
        self.leave(body, Reason::Released, up.flat(velocity) + up.by(rise))
    }

    pub fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        let rail = body.probe().rail(self.id);
        let is_shared =
            rail.is_ok_and(|rail| self.carrier.share_shift(body, rail.pose, shift, delta));
        self.posture.carry(Affine3A::from_translation(shift), 0.0);
        is_shared
    }

    pub fn report(&self, report: &mut Report) {
        self.posture.report(report);
        report.rail = Some(self.id);
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct RideRecord {
    #[prost(string, optional, tag = "1")]
    id: Option<String>,
    #[prost(message, optional, tag = "2")]
    carrier: Option<CarrierRecord>,
    #[prost(message, optional, tag = "3")]
    posture: Option<PostureRecord>,
}

impl Saved for Ride {
    type Record = RideRecord;

    fn save(&self, names: &mut Namer) -> RideRecord {
        RideRecord {
            id: names.rail(self.id),
            carrier: Some(self.carrier.save(names)),
            posture: Some(self.posture.save(names)),
        }
    }

    fn load(saved: RideRecord, names: &mut Finder) -> Option<Self> {
        Some(Self {
            id: names.rail(saved.id),
            carrier: Saved::load(saved.carrier?, names)?,
            posture: Saved::load(saved.posture?, names)?,
        })
    }
}
