//! One attempt: the simulation, with the wall, the problem and the body that go with it.

use godot::prelude::*;
use traversal_core::network::GripId;
use traversal_core::{Lead, Leader};
use traversal_limbs::{Climber, Event, Hold, HoldId, Limb};

use super::problem::BoulderProblem3D;
use super::wall::Wall;
use crate::body::TraversalBody3D;
use crate::convert::ToEngine;
use crate::networks;

pub struct Session {
    pub climber: Climber,
    pub problem: Option<Gd<BoulderProblem3D>>,
    /// Until it gets control back.
    body: Option<(Gd<TraversalBody3D>, Leader)>,
    wall: Wall,
}

fn hold_of(id: HoldId) -> Option<Hold> {
    id.to_engine()?.bind().hold()
}

impl Session {
    pub fn new(climber: Climber) -> Self {
        Self { climber, problem: None, body: None, wall: Wall::default() }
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
        self.climber.tick(delta);
        self.order(Lead::Follow(self.climber.torso().translation.into()));
    }

    pub fn release(&mut self, limb: Limb, space: Rid, grab_radius: f32) -> bool {
        let end = self.climber.end(limb);
        // A moving hold's place in the index may be a tick old, so the net is cast wide.
        let near: Vec<GripId> = networks::read(space, |network| {
            network.near(end, grab_radius + 0.5).map(|(id, _)| id).collect()
        })
        .unwrap_or_default();
        self.climber.release(limb, near.into_iter().filter_map(|id| hold_of(HoldId(id.0))))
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
