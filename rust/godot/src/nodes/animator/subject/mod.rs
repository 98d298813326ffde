//! Takes a cue from the body or the limb climber that a figure shows.

#[cfg(feature = "limb-climber")]
pub mod climber;

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use traversal_core::level::network::Network;
use traversal_core::{BodyId, Button, Capsule, Hit, Report, Support, Up};
use traversal_pose::{Cue, Level, News};

use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::climb_rail::ClimbRail3D;
use crate::physics::networks;
use crate::physics::space::{Queries, Space};

/// Metres that a body goes between two cues at most, if it is ticked in process frames.
const MAX_STRAY: f32 = 0.75;

/// What is above the animator in the tree.
#[derive(Clone)]
pub enum Subject {
    Body(Gd<TraversalBody3D>),
    #[cfg(feature = "limb-climber")]
    Climber(Gd<crate::nodes::bouldering::LimbClimber3D>),
}

impl Subject {
    pub fn above(node: &Node) -> Option<Self> {
        std::iter::successors(node.get_parent(), |node| node.get_parent()).find_map(|node| {
            let found = node.try_cast().map(Self::Body);
            #[cfg(feature = "limb-climber")]
            let found = found.or_else(|node| node.try_cast().map(Self::Climber));
            found.ok()
        })
    }

    pub fn body(&self) -> Option<&Gd<TraversalBody3D>> {
        match self {
            Self::Body(body) => Some(body),
            #[cfg(feature = "limb-climber")]
            Self::Climber(_) => None,
        }
    }

    pub fn node(&self) -> Gd<Node3D> {
        match self {
            Self::Body(body) => body.clone().upcast(),
            #[cfg(feature = "limb-climber")]
            Self::Climber(climber) => climber.clone().upcast(),
        }
    }
}

/// How many ticks a body has had, and how often its drawn place has jumped.
type Counts = (u64, u32);

/// Watches a subject from tick to tick.
pub struct Watcher {
    pub subject: Subject,
    seen: Option<Counts>,
    seen_at: Vector3,
    /// With the node that they were made for.
    queries: Option<(InstanceId, Queries)>,
}

impl Watcher {
    pub fn new(subject: Subject) -> Self {
        Self { subject, seen: None, seen_at: Vector3::ZERO, queries: None }
    }

    /// Whether the body has been put somewhere else since the last cue.
    pub fn is_out_of_date(&self) -> bool {
        let (Some(body), Some(seen)) = (self.subject.body(), self.seen) else { return false };
        body.bind().drawn().is_none_or(|(_, cuts)| cuts != seen.1)
            || body.get_global_position().distance_to(self.seen_at) > MAX_STRAY
    }

    /// `None` while there is nothing to show.
    pub fn with_cue<T>(&mut self, work: impl FnOnce(&Cue, &mut dyn Level) -> T) -> Option<T> {
        match self.subject.clone() {
            Subject::Body(body) => self.of_body(&body, work),
            #[cfg(feature = "limb-climber")]
            Subject::Climber(climber) => self.of_climber(&climber, work),
        }
    }

    fn of_body<T>(
        &mut self,
        node: &Gd<TraversalBody3D>,
        work: impl FnOnce(&Cue, &mut dyn Level) -> T,
    ) -> Option<T> {
        let (pose, body) = (node.get_global_transform(), node.bind());
        let (tuning, status) = (body.tuning(), &body.status);
        if tuning.problem().is_some() || !pose.is_finite() {
            return None;
        }
        let (report, intent) = (status.report, body.intent(pose.basis));
        let (drawn, cuts) = body.drawn()?;
        let mut cue = Cue::new(&tuning, &report, drawn.feet, intent.facing);
        (cue.look, cue.eye_height) = (intent.look(), status.eye_height);
        cue.velocity = Some(node.get_velocity().to_core()).filter(|it| it.is_finite())?;
        // A load gives back the state, and not always the engine's floor.
        cue.is_on_floor = match report.traits.support {
            Support::Floor => true,
            Support::Air => false,
            _ => node.is_on_floor(),
        };
        cue.is_aiming = intent.holds(Button::named(Button::AIM));
        cue.news = self.news((status.ticks, cuts));
        self.seen_at = pose.origin;
        cue.rung_spacing = rung_spacing(&report).unwrap_or(cue.rung_spacing);
        drop(body);
        #[cfg(feature = "limb-climber")]
        climber::add_leader(node, &mut cue);
        Some(work(&cue, &mut self.open(node, tuning.up)))
    }

    fn news(&mut self, now: Counts) -> News {
        match self.seen.replace(now) {
            Some(seen) if seen.1 != now.1 => News::Jumped,
            Some(seen) => News::Ticked(now.0.saturating_sub(seen.0) as u32),
            None => News::Ticked(1),
        }
    }

    fn open(&mut self, body: &Gd<TraversalBody3D>, up: Up) -> Surroundings<'_> {
        let mut body: Gd<CharacterBody3D> = body.clone().upcast();
        let queries = self.queries_for(body.instance_id(), || Queries::of(&body));
        Surroundings(queries.open(&mut body, up))
    }

    fn queries_for(&mut self, owner: InstanceId, make: impl FnOnce() -> Queries) -> &mut Queries {
        self.queries.take_if(|(made_for, _)| *made_for != owner);
        &mut self.queries.get_or_insert_with(|| (owner, make())).1
    }
}

/// A body that is out of the space has an empty level.
struct Surroundings<'a>(Option<Space<'a>>);

impl Level for Surroundings<'_> {
    fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.0.as_mut().filter(|_| from != to && (to - from).is_finite())?.ray(from, to)
    }

    fn touch(&mut self, centre: Vec3, radius: f32) -> Option<Hit> {
        let space = self.0.as_mut().filter(|_| centre.is_finite())?;
        space.contact(Capsule { radius, height: 2.0 * radius }, centre)
    }

    fn holds_near(&mut self, centre: Vec3, radius: f32) -> Vec<Vec3> {
        let find = |network: &Network| {
            let rails = network.rails.near(centre, radius).into_iter();
            rails.filter_map(|id| network.rails.get(id)?.hold_near(centre)).collect()
        };
        self.0.as_ref().and_then(|space| networks::read(space.rid(), find)).unwrap_or_default()
    }

    fn spin(&mut self, body: BodyId) -> Vec3 {
        let state = self.0.as_mut().and_then(|space| space.state_of(body));
        state.map_or(Vec3::ZERO, |state| state.get_angular_velocity().to_core())
    }
}

fn rung_spacing(report: &Report) -> Option<f32> {
    let node = report.rail?.to_engine()?.try_cast::<ClimbRail3D>().ok()?;
    node.bind().rail().map(|rail| rail.rung_spacing)
}
