//! One attempt: the simulation, with the wall, the problem and the body that go with it.

use godot::prelude::*;
use traversal_core::{Lead, Leader};
use traversal_limbs::solver::Playback;
use traversal_limbs::{Climber, Event, Hold, HoldId, Limb, Refusal};

use super::problem::BoulderProblem3D;
use super::wall::{Wall, hold_of, holds_near};
use crate::convert::ToEngine;
use crate::nodes::body::TraversalBody3D;

/// Metres beyond the grab radius in which holds are looked for. A moving hold's place in the index
/// may be a tick old.
const NET: f32 = 0.5;

pub struct Session {
    pub climber: Climber,
    pub problem: Option<Gd<BoulderProblem3D>>,
    /// Until it gets control back.
    body: Option<(Gd<TraversalBody3D>, Leader)>,
    pub playback: Option<Playback>,
    wall: Wall,
    /// The holds that it has hidden.
    crumbled: Vec<HoldId>,
}

impl Session {
    pub fn new(climber: Climber) -> Self {
        let (wall, crumbled) = Default::default();
        let mut session =
            Self { climber, problem: None, body: None, playback: None, wall, crumbled };
        session.hide_crumbled();
        session
    }

    pub fn take_over(&mut self, mut body: Gd<TraversalBody3D>) {
        let torso = self.climber.torso().translation.into();
        let leader = body.bind_mut().with_memory(|memory, events| memory.start_lead(torso, events));
        self.body = leader.map(|leader| (body, leader));
    }

    pub fn body(&self) -> Option<Gd<TraversalBody3D>> {
        self.body.as_ref().map(|(body, _)| body).filter(|body| body.is_instance_valid()).cloned()
    }

    pub fn tick(&mut self, space: Rid, mask: u32, delta: f32) {
        self.climber.follow_holds(hold_of);
        self.wall.follow(&mut self.climber, space, mask);
        match &mut self.playback {
            Some(playback) => playback.tick(&mut self.climber, delta, hold_of),
            None => self.climber.tick(delta),
        }
        self.playback.take_if(|playback| playback.is_over());
        self.hide_crumbled();
        self.order(Lead::Follow(self.climber.torso().translation.into()));
    }

    pub fn release(&mut self, limb: Limb, space: Rid) -> bool {
        self.climber.release(limb, self.holds_under(limb, space))
    }

    pub fn preview(&self, limb: Limb, space: Rid) -> Option<(HoldId, Option<Refusal>)> {
        self.climber.preview_release(limb, self.holds_under(limb, space))
    }

    fn holds_under(&self, limb: Limb, space: Rid) -> Vec<Hold> {
        holds_near(space, self.climber.end(limb), self.climber.tuning().grab_radius + NET)
    }

    fn hide_crumbled(&mut self) {
        for hold in self.climber.worn_holds().filter_map(hold_of) {
            if self.climber.has_crumbled(&hold) && !self.crumbled.contains(&hold.id) {
                self.crumbled.push(hold.id);
                if let Some(mut it) = hold.id.to_engine() {
                    it.bind_mut().crumble(1);
                }
            }
        }
    }

    /// Acts on a fall or a top.
    pub fn conclude(&mut self, event: Event) {
        match event {
            Event::Fell(velocity) => self.order(Lead::Drop(velocity)),
            Event::Topped => {
                if let Some(problem) =
                    self.problem.as_mut().filter(|problem| problem.is_instance_valid())
                {
                    problem.bind_mut().record(self.climber.move_count());
                }
                self.order(Lead::ClimbOut(-glam::Vec3::from(self.climber.torso().z_axis)));
            }
            _ => {}
        }
    }

    /// Gives the body back, unless it has been already.
    pub fn end(mut self) {
        self.order(Lead::Drop(self.climber.velocity()));
        let hidden = self.crumbled.into_iter().filter_map(ToEngine::to_engine);
        hidden.for_each(|mut point| point.bind_mut().crumble(-1));
    }

    fn order(&mut self, order: Lead) {
        let body = self.body.as_mut().filter(|(body, _)| body.is_instance_valid());
        let still_ours = body.is_some_and(|(body, leader)| {
            body.bind_mut().with_memory(|memory, _| memory.lead(*leader, order)) != Some(false)
        });
        if !(still_ours && matches!(order, Lead::Follow(_))) {
            self.body = None;
        }
    }
}
