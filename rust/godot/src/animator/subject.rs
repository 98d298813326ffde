//! Takes a cue from the body or the limb climber that a figure shows.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use traversal_core::rails::{RUNG_SPACING, RailKind};
use traversal_core::{Capsule, Hit, Intent, Memory, Report, StateName, Tuning, Up};
use traversal_limbs::{Climber, Limb};
use traversal_pose::{Boulderer, Cue, Level, News};

use crate::body::TraversalBody3D;
use crate::bouldering::LimbClimber3D;
use crate::climb_rail::ClimbRail3D;
use crate::convert::{ToCore, ToEngine};
use crate::space::{Queries, Space};

/// Metres that a body goes between two cues at most, if it is ticked in process frames.
const MAX_STRAY: f32 = 0.75;

/// What is above the animator in the tree.
#[derive(Clone)]
pub enum Subject {
    Body(Gd<TraversalBody3D>),
    Climber(Gd<LimbClimber3D>),
}

impl Subject {
    pub fn above(node: &Node) -> Option<Self> {
        std::iter::successors(node.get_parent(), |node| node.get_parent()).find_map(|node| {
            let body = node.try_cast().map(Self::Body);
            body.or_else(|node| node.try_cast().map(Self::Climber)).ok()
        })
    }

    pub fn node(&self) -> Gd<Node3D> {
        match self {
            Self::Body(body) => body.clone().upcast(),
            Self::Climber(climber) => climber.clone().upcast(),
        }
    }
}

/// How many ticks, loads and teleports a body has had.
type Counts = (u64, u32, u32);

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
        let (Subject::Body(body), Some(seen)) = (&self.subject, self.seen) else { return false };
        body.bind().status.teleports != seen.2
            || body.get_global_position().distance_to(self.seen_at) > MAX_STRAY
    }

    /// `None` while there is nothing to show.
    pub fn with_cue<T>(&mut self, work: impl FnOnce(&Cue, &mut dyn Level) -> T) -> Option<T> {
        match self.subject.clone() {
            Subject::Body(body) => self.of_body(&body, work),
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
        let feet = body.feet(tuning.up);
        let mut cue = Cue::new(&tuning, &report, feet, intent.facing);
        (cue.look, cue.eye_height) = (intent.look(), status.eye_height);
        cue.velocity = Some(node.get_velocity().to_core()).filter(|it| it.is_finite())?;
        // A load gives back the state, and not always the engine's floor.
        cue.is_on_floor = match report.state {
            StateName::Ground | StateName::Land | StateName::Slide => true,
            StateName::Air => false,
            _ => node.is_on_floor(),
        };
        cue.news = self.news((status.ticks, status.loads, status.teleports));
        self.seen_at = pose.origin;
        cue.rail = rail_of(&report);
        let leader = status.leader.filter(|_| report.state == StateName::Boulder);
        let leader = leader.and_then(|id| Gd::<LimbClimber3D>::try_from_instance_id(id).ok());
        drop(body);
        cue.boulderer = leader.and_then(|leader| leader.bind().climber().map(boulderer));
        Some(work(&cue, &mut self.open(node, tuning.up)))
    }

    fn of_climber<T>(
        &mut self,
        node: &Gd<LimbClimber3D>,
        work: impl FnOnce(&Cue, &mut dyn Level) -> T,
    ) -> Option<T> {
        let climber = node.bind();
        let boulderer = boulderer(climber.climber()?);
        let mut tuning = Tuning::DEFAULT;
        tuning.up = Up::new(node.get_global_basis().col_b().to_core())?;
        let mut report = Memory::default().report(&tuning, &Intent::default(), Vec3::ZERO);
        report.state = StateName::Boulder;
        let feet =
            Vec3::from(boulderer.torso.translation) - tuning.up.by(tuning.standing_height / 2.0);
        let mut cue = Cue::new(&tuning, &report, feet, (-boulderer.torso.z_axis).into());
        (cue.boulderer, cue.velocity) = (Some(boulderer), climber.climber()?.velocity());
        let mut level = match climber.body() {
            Some(body) => self.open(&body, tuning.up),
            None => {
                let make = || Queries::without_body(&node.clone().upcast());
                let queries = self.queries_for(node.instance_id(), make);
                Surroundings(queries.open_in(climber.space(), climber.mask(), tuning.up))
            }
        };
        Some(work(&cue, &mut level))
    }

    fn news(&mut self, now: Counts) -> News {
        match self.seen.replace(now) {
            Some(seen) if seen.2 != now.2 => News::Teleported,
            Some(seen) if seen.1 != now.1 => News::Loaded,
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
}

fn rail_of(report: &Report) -> Option<(RailKind, f32)> {
    match report.rail?.to_engine()?.try_cast::<ClimbRail3D>() {
        Ok(node) => node.bind().rail().map(|rail| (rail.kind, rail.rung_spacing)),
        Err(_area) => Some((RailKind::Ladder, RUNG_SPACING)),
    }
}

fn boulderer(climber: &Climber) -> Boulderer {
    Boulderer {
        torso: climber.torso(),
        ends: Limb::ALL.map(|limb| climber.end(limb)),
        is_holding: Limb::ALL.map(|limb| climber.hold(limb).is_some()),
        gaze: climber.gaze_target(),
    }
}
