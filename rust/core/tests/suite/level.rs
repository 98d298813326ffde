//! A level of boxes with a character in it. The character starts at the origin and looks along -Z.

use std::ops::Range;

use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, Pose};
use traversal_core::rapier::{RapierBody, RapierMotor};
use traversal_core::{Character, Event, Intent, Memory, Plan, Reason, Tuning};

pub const TICK: f32 = 1.0 / 60.0;
pub const WIDE: Range<f32> = -9.0..9.0;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: Vec3,
    pub size: Vec3,
    pub rotation: Quat,
}

/// `ahead` counts along -Z.
pub fn block(right: Range<f32>, up: Range<f32>, ahead: Range<f32>) -> Block {
    let low = Vec3::new(right.start, up.start, -ahead.end);
    let high = Vec3::new(right.end, up.end, -ahead.start);
    Block { centre: low.midpoint(high), size: high - low, rotation: Quat::IDENTITY }
}

pub fn wall(height: f32, ahead: Range<f32>) -> Block {
    block(WIDE, 0.0..height, ahead)
}

/// A wall with a rectangular hole through it.
pub fn pierced(top: f32, ahead: Range<f32>, right: Range<f32>, up: Range<f32>) -> Vec<Block> {
    vec![
        block(WIDE.start..right.start, 0.0..top, ahead.clone()),
        block(right.end..WIDE.end, 0.0..top, ahead.clone()),
        block(right.clone(), up.end..top, ahead.clone()),
        block(right, 0.0..up.start, ahead),
    ]
}

impl Block {
    pub fn turned(self, rotation: Quat, pivot: Vec3) -> Self {
        Self {
            centre: pivot + rotation * (self.centre - pivot),
            rotation: rotation * self.rotation,
            ..self
        }
    }
}

pub struct Level {
    pub physics: PhysicsWorld,
    /// In the order given, then the floor.
    pub colliders: Vec<ColliderHandle>,
    pub tuning: Tuning,
    pub intent: Intent,
    pub body: RapierBody,
    pub memory: Memory,
    pub events: Vec<Event>,
}

impl Level {
    pub fn new(blocks: &[Block]) -> Self {
        let tuning = Tuning::DEFAULT;
        let mut level = Self {
            physics: PhysicsWorld::new(),
            colliders: Vec::new(),
            body: RapierBody::standing_at(Vec3::Y * 0.004, &tuning),
            tuning,
            intent: Intent::default(),
            memory: Memory::default(),
            events: Vec::new(),
        };
        for &block in blocks.iter().chain([&block(WIDE, -1.0..0.0, -9.0..20.0)]) {
            level.add(block);
        }
        level.tick(TICK);
        level.events.clear();
        level
    }

    pub fn add(&mut self, block: Block) {
        let half = block.size / 2.0;
        let collider = ColliderBuilder::cuboid(half.x, half.y, half.z)
            .position(Pose::from_parts(block.centre, block.rotation));
        self.colliders.push(self.physics.insert_collider(collider, None));
        self.physics.step();
    }

    pub fn motor(&mut self) -> RapierMotor<'_> {
        RapierMotor::unmarked(self.physics.query_pipeline(), &self.tuning, &mut self.body)
    }

    pub fn character<T>(&mut self, act: impl FnOnce(&mut Character) -> T) -> T {
        let level = self.physics.query_pipeline();
        act(&mut Character {
            motor: &mut RapierMotor::unmarked(level, &self.tuning, &mut self.body),
            tuning: &self.tuning,
            intent: self.intent,
            memory: &mut self.memory,
            events: &mut self.events,
        })
    }

    pub fn find(&mut self) -> Result<Plan, Reason> {
        self.character(|character| character.dispatcher().body().find_traversal())
    }

    pub fn start(&mut self) -> Plan {
        assert!(
            self.character(|character| character.dispatcher().try_traverse()),
            "{:?}",
            self.events
        );
        self.memory.plan().unwrap().clone()
    }

    pub fn tick(&mut self, delta: f32) {
        self.character(|character| character.dispatcher().tick(delta));
    }

    /// Ticks until the move ends, and gives the feet before the first tick and after each.
    pub fn play(&mut self, delta: f32) -> Vec<Vec3> {
        let mut trail = vec![self.body.feet];
        while self.memory.is_traversing() {
            self.tick(delta);
            trail.push(self.body.feet);
            assert!(trail.len() as f32 * delta < 10.0, "the move never ends");
        }
        trail
    }

    pub fn look_up(&mut self, degrees: f32) {
        self.intent.look_direction = Quat::from_rotation_x(degrees.to_radians()) * Vec3::NEG_Z;
    }

    /// Whether a capsule that is `margin` fatter than the body touches nothing. It shares no code
    /// with the search, and none with parry's contacts, which now and then are millimetres out.
    pub fn is_clear(&self, feet: Vec3, crouched: bool, margin: f32) -> bool {
        let (radius, height) = (self.tuning.radius, self.tuning.height(crouched));
        self.physics.all_colliders().all(|(_, collider)| {
            let half_size = collider.shape().as_cuboid().unwrap().half_extents;
            let axis = [radius, height - radius]
                .map(|rise| collider.position().inverse_transform_point(feet + Vec3::Y * rise));
            distance_to_box(axis, half_size) > radius + margin
        })
    }

    pub fn is_clear_between(&self, from: Vec3, to: Vec3, crouched: bool, margin: f32) -> bool {
        let samples = (from.distance(to) / 0.03).ceil().max(1.0);
        (0..=samples as usize)
            .rev()
            .all(|index| self.is_clear(from.lerp(to, index as f32 / samples), crouched, margin))
    }
}

/// From a segment to a box round the origin. Along the segment the distance is convex, so halving
/// toward where it falls finds the least.
fn distance_to_box([mut from, mut to]: [Vec3; 2], half_size: Vec3) -> f32 {
    let outside = |point: Vec3| point - point.clamp(-half_size, half_size);
    let along = to - from;
    for _ in 0..16 {
        let middle = from.midpoint(to);
        if outside(middle).dot(along) < 0.0 { from = middle } else { to = middle }
    }
    outside(from).length().min(outside(to).length())
}

#[test]
fn distances_to_a_box_are_exact() {
    let distance =
        |from: [f32; 3], to: [f32; 3]| distance_to_box([from.into(), to.into()], Vec3::ONE);
    assert_near(distance([0.0, 3.0, 0.0], [0.0, 1.5, 0.0]), 0.5, 1e-5);
    assert_near(distance([4.0, 0.0, 0.0], [-1.0, 5.0, 0.0]), 2f32.sqrt(), 1e-5);
    assert_near(distance([-5.0, 0.5, 0.0], [2.0, 0.0, 0.0]), 0.0, 1e-5);
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
