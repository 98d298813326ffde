//! One attempt: the simulation, with the wall, the problem and the body that go with it.

use godot::prelude::*;
use traversal_core::Carry;
use traversal_core::network::GripId;
use traversal_limbs::{Climber, Event, Hold, HoldId, Limb};

use super::problem::BoulderProblem3D;
use super::wall::Wall;
use crate::body::TraversalBody3D;
use crate::convert::ToEngine;
use crate::networks;

pub struct Session {
    pub climber: Climber,
    pub problem: Option<Gd<BoulderProblem3D>>,
    /// Until it gets control back, with its count of handovers, which another climber's would raise.
    body: Option<(Gd<TraversalBody3D>, u64)>,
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
        let mut node = body.bind_mut();
        node.with_memory(|memory, events| memory.start_carry(torso, events));
        node.handovers += 1;
        let handover = node.handovers;
        drop(node);
        self.body = Some((body, handover));
    }

    pub fn tick(&mut self, space: Rid, mask: u32, delta: f32) {
        self.climber.follow_holds(hold_of);
        self.wall.follow(&mut self.climber, space, mask);
        self.climber.tick(delta);
        self.order(Carry::Follow(self.climber.torso().translation.into()));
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
            Event::Fell(velocity) => self.order(Carry::Drop(velocity)),
            Event::Topped => {
                if let Some(problem) =
                    self.problem.as_mut().filter(|problem| problem.is_instance_valid())
                {
                    problem.bind_mut().record(self.climber.move_count());
                }
                self.order(Carry::ClimbOut(-glam::Vec3::from(self.climber.torso().z_axis)));
            }
            _ => {}
        }
    }

    /// Gives the body back, unless it has been already.
    pub fn end(mut self) {
        self.order(Carry::Drop(self.climber.velocity()));
    }

    fn order(&mut self, order: Carry) {
        let body = self.body.as_mut().filter(|(body, _)| body.is_instance_valid());
        let still_ours = body.is_some_and(|(body, handover)| {
            let mut body = body.bind_mut();
            body.handovers == *handover
                && body.with_memory(|memory, _| memory.carry(order)) != Some(false)
        });
        if !(still_ours && matches!(order, Carry::Follow(_))) {
            self.body = None;
        }
    }
}
