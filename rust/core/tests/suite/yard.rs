//! A level with grips, water and moving bases, and a character that plays in it at any tick rate.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec2, Vec3};
use rapier3d::prelude::{Collider, ColliderBuilder, Pose, RigidBodyBuilder, RigidBodyHandle};
use traversal_core::level::network::{Grip, GripId, Link, LinkKind, Network};
use traversal_core::level::rails::{Line, Rail, RailId, RailKind};
use traversal_core::rapier::RapierMotor;
use traversal_core::save::{Reference, Snapshot};
use traversal_core::{BodyId, Character, Dispatcher, Event, Motor, MoveId, Report, StateName};

use crate::level::{Block, Level, block};
use crate::moves::own::Glide;

pub const RATES: [f32; 3] = [30.0, 60.0, 144.0];

/// Each tick rate with each of three headings, in degrees.
pub fn rates_and_headings() -> impl Iterator<Item = (f32, f32)> {
    RATES.into_iter().flat_map(|rate| [0.0, 37.0, 200.0].map(|heading| (rate, heading)))
}

pub struct Yard {
    pub level: Level,
    pub network: Network,
    water: Vec<Collider>,
    pub glide: Glide,
    pub delta: f32,
    /// The whole level is turned by this, and the character with it.
    pub turn: Quat,
}

impl Yard {
    pub fn new(rate: f32, heading: f32, blocks: &[Block]) -> Self {
        let turn = Quat::from_rotation_y(heading.to_radians());
        // No larger, since parry's overlap test is millimetres out on a box of 100 m.
        let floor = block(-12.0..12.0, -1.0..0.0, -10.0..26.0);
        let blocks: Vec<_> =
            blocks.iter().chain([&floor]).map(|it| it.turned(turn, Vec3::ZERO)).collect();
        let mut level = Level::new(&blocks);
        // The level's own floor is not turned.
        level.physics.remove_collider(level.colliders.pop().unwrap());
        level.intent.facing = turn * Vec3::NEG_Z;
        level.physics.integration_parameters.dt = 1.0 / rate;
        let (network, glide) = (Network::default(), Glide::default());
        let mut yard = Self { level, network, water: Vec::new(), glide, delta: 1.0 / rate, turn };
        yard.run(0.1);
        yard.level.events.clear();
        yard
    }

    pub fn flood(&mut self, volume: Block) {
        self.water.push(self.collider(volume).build());
    }

    /// `at` is right, up and ahead. The grip faces back.
    pub fn add_grip(&mut self, id: u64, at: [f32; 3], links: &[(u64, Vec2, LinkKind)]) {
        let pose = Affine3A::from_rotation_translation(self.turn, self.point(at));
        let grip = Grip { pose, enabled: true, can_hang: true, can_mount: true, hand_spacing: 0.3 };
        let link = |&(to, direction, kind)| Link { to: GripId(to), direction, kind, two_way: true };
        self.network.insert(GripId(id), grip, links.iter().map(link).collect());
    }

    /// `points` are right, up and ahead. Its +Z faces back.
    pub fn add_rail(&mut self, id: u64, kind: RailKind, points: &[[f32; 3]]) {
        let points = points.iter().map(|[right, up, ahead]| Vec3::new(*right, *up, -ahead));
        let line = Line::new(points.collect()).unwrap().into();
        self.network
            .rails
            .insert(RailId(id), Rail::new(kind, Affine3A::from_quat(self.turn), line));
    }

    /// Sets both intents from one stick: +Y is ahead, or up a wall.
    pub fn push_stick(&mut self, [right, ahead]: [f32; 2]) {
        self.steer([right, 0.0, ahead]);
        self.level.intent.climb_direction = Vec2::new(right, ahead);
    }

    /// Lets go of jump for a tick if need be, and then presses it for one.
    pub fn press_jump(&mut self) {
        if std::mem::take(&mut self.level.intent.jump) {
            self.run(self.delta);
        }
        self.level.intent.jump = true;
        self.run(self.delta);
    }

    pub fn is_in(&self, state: &str) -> bool {
        self.state().0 == state
    }

    /// A kinematic body that is at rest until it is driven.
    pub fn add_base(&mut self, blocks: &[Block]) -> RigidBodyHandle {
        let base = self.level.physics.insert_body(RigidBodyBuilder::kinematic_velocity_based());
        for &block in blocks {
            self.level.physics.insert_collider(self.collider(block), Some(base));
        }
        self.level.physics.step();
        base
    }

    pub fn drive(&mut self, base: RigidBodyHandle, velocity: [f32; 3]) {
        let velocity = self.point(velocity);
        self.level.physics.bodies[base].set_linvel(velocity, true);
    }

    fn collider(&self, block: Block) -> ColliderBuilder {
        let (block, half) = (block.turned(self.turn, Vec3::ZERO), block.size / 2.0);
        ColliderBuilder::cuboid(half.x, half.y, half.z)
            .position(Pose::from_parts(block.centre, block.rotation))
    }

    /// Right, up and ahead, in world space.
    pub fn point(&self, [right, up, ahead]: [f32; 3]) -> Vec3 {
        self.turn * Vec3::new(right, up, -ahead)
    }

    /// A world vector as right, up and ahead.
    pub fn local(&self, vector: Vec3) -> Vec3 {
        self.turn.inverse() * vector * Vec3::new(1.0, 1.0, -1.0)
    }

    pub fn feet(&self) -> Vec3 {
        self.local(self.level.body.feet)
    }

    pub fn velocity(&self) -> Vec3 {
        self.local(self.level.body.velocity)
    }

    pub fn state(&self) -> StateName {
        self.level.memory.state()
    }

    pub fn report(&self) -> Report {
        self.level.memory.report(&self.level.tuning, &self.level.intent, self.level.body.velocity)
    }

    pub fn steer(&mut self, direction: [f32; 3]) {
        self.level.intent.move_direction = self.point(direction);
    }

    pub fn teleport(&mut self, to: [f32; 3]) {
        self.level.memory.teleport(&mut self.level.events);
        (self.level.body.feet, self.level.body.velocity) = (self.point(to), Vec3::ZERO);
    }

    pub fn push(&mut self, change: [f32; 3]) {
        let (change, level) = (self.point(change), &mut self.level);
        level.body.velocity =
            level.memory.apply_impulse(level.body.velocity, change, &mut level.events);
    }

    pub fn act<T>(&mut self, act: impl FnOnce(&mut Dispatcher) -> T) -> T {
        let Level { physics, tuning, intent, body, memory, events, .. } = &mut self.level;
        let (level, network, water) = (physics.query_pipeline(), &self.network, &self.water);
        let motor = &mut RapierMotor { level, tuning, body, network: Some(network), water };
        act(&mut Character { motor, tuning, intent: *intent, memory, events }
            .with_moves(&self.glide))
    }

    pub fn tick(&mut self) {
        let delta = self.delta;
        self.level.physics.step();
        self.act(|dispatcher| dispatcher.tick(delta));
    }

    /// Ticks for that long, never into the level, and gives the highest that the feet get.
    #[track_caller]
    pub fn run(&mut self, seconds: f32) -> f32 {
        let mut highest = self.feet().y;
        for _ in 0..(seconds / self.delta).round() as u32 {
            self.tick();
            assert!(self.is_clear(), "inside at {} in {:?}", self.feet(), self.state());
            highest = highest.max(self.feet().y);
        }
        highest
    }

    /// Gives the seconds that it took.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> f32 {
        let mut seconds = 0.0;
        while !done(self) {
            assert!(seconds < 10.0, "still in {:?} at {}", self.state(), self.feet());
            self.run(self.delta);
            seconds += self.delta;
        }
        seconds
    }

    pub fn is_clear(&self) -> bool {
        self.level.is_clear(self.level.body.feet, self.level.memory.is_crouching(), -0.025)
    }

    pub fn heard(&self, event: &Event) -> usize {
        self.level.events.iter().filter(|heard| *heard == event).count()
    }

    pub fn landings(&self) -> Vec<f32> {
        let speed =
            |event: &Event| if let Event::Landed(speed) = event { Some(*speed) } else { None };
        self.level.events.iter().filter_map(speed).collect()
    }

    /// Things are named by their ids.
    pub fn save(&mut self) -> Vec<u8> {
        let id_of = |reference: &Reference| match reference {
            Reference::Body(BodyId(id), _)
            | Reference::Grip(GripId(id))
            | Reference::Rail(RailId(id))
            | Reference::Move(MoveId(id)) => id.to_string(),
        };
        let (body, floor) = (self.level.body, self.level.motor().floor());
        let pose = Affine3A::from_translation(body.feet);
        Snapshot::new(pose, body.velocity, floor, &self.level.memory, id_of).to_bytes()
    }

    pub fn restore(&mut self, snapshot: &Snapshot, find: impl Fn(&str) -> Option<u64>) {
        let memory = snapshot.memory(|name, _| find(name));
        let feet = snapshot.pose.translation.into();
        self.act(|dispatcher| {
            dispatcher.restore(memory, snapshot.floor, snapshot.velocity, |motor| motor.place(feet))
        });
    }
}

/// `count` steps across `right`, starting `ahead`, with a deep landing on top.
pub fn stairs(right: Range<f32>, ahead: f32, count: u8, [rise, tread]: [f32; 2]) -> Vec<Block> {
    let end = ahead + f32::from(count) * tread + 4.0;
    let step =
        |index: f32| block(right.clone(), 0.0..rise * (index + 1.0), ahead + index * tread..end);
    (0..count).map(f32::from).map(step).collect()
}
