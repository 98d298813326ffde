//! Plays one move over and over in a level of its own, so that a figure can be seen in it with no game running.

mod acts;

use std::sync::Arc;

pub use acts::{ACTS, Act};
use acts::{Key, Place};
use glam::{Affine3A, Vec2, Vec3};
use rapier3d::prelude::{Collider, ColliderBuilder, PhysicsWorld};
use traversal_core::level::network::Network;
use traversal_core::level::rails::{Line, Rail, RailId};
use traversal_core::rapier::{RapierBody, RapierMotor};
use traversal_core::{Button, Character, Intent, Memory, Motor, Report, Tuning};

use crate::{Animator, Clips, Cue, News, Style};

/// In seconds: a tick, and the wait before an act's first key.
pub const TICK: f32 = 1.0 / 60.0;
const OPENING: f32 = 0.5;

const FLOOR: [Place; 2] = [[-6.0, -1.0, -6.0], [6.0, 0.0, 40.0]];
const BLOW: Vec3 = Vec3::new(0.0, 2.0, 4.0);

/// The body has the default size, starts at the origin and faces -Z.
pub struct Rehearsal {
    act: &'static Act,
    tuning: Tuning,
    physics: PhysicsWorld,
    network: Network,
    water: Vec<Collider>,
    body: RapierBody,
    memory: Memory,
    /// For each tick.
    script: Vec<&'static [Key]>,
    ticks: usize,
    report: Report,
}

fn point([right, up, ahead]: Place) -> Vec3 {
    Vec3::new(right, up, -ahead)
}

fn cuboid(corners: [Place; 2]) -> Collider {
    let [one, other] = corners.map(point);
    let half = (other - one).abs() / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(one.midpoint(other)).build()
}

fn intent_of(keys: &[Key]) -> Intent {
    let tilt = |key| f32::from(keys.contains(&key));
    let mut intent = Intent {
        move_direction: Vec3::NEG_Z * tilt(Key::Ahead),
        climb_direction: Vec2::new(tilt(Key::Right), tilt(Key::Up)),
        jump: keys.contains(&Key::Jump),
        sprint: keys.contains(&Key::Sprint),
        crouch: keys.contains(&Key::Crouch),
        dash: keys.contains(&Key::Dash),
        ..Intent::default()
    };
    if keys.contains(&Key::Prone) {
        intent.hold(Button::named(Button::PRONE));
    }
    intent
}

impl Rehearsal {
    pub fn new(act: &'static Act) -> Self {
        let tuning = Tuning {
            ledge_hang_enabled: true,
            wall_run_enabled: true,
            prone_enabled: true,
            ..Tuning::DEFAULT
        };
        let mut physics = PhysicsWorld::new();
        for block in act.blocks.iter().chain([&FLOOR]) {
            physics.insert_collider(cuboid(*block), None);
        }
        physics.step();
        let mut network = Network::default();
        if let Some((kind, ends)) = act.rail
            && let Some(line) = Line::new(ends.map(point).into())
        {
            network.rails.insert(RailId(1), Rail::new(kind, Affine3A::IDENTITY, Arc::new(line)));
        }
        let pool = [FLOOR[0], [FLOOR[1][0], act.water_depth, FLOOR[1][2]]];
        let water = Vec::from_iter((act.water_depth > 0.0).then(|| cuboid(pool)));
        let beats = [(OPENING, &[][..])].into_iter().chain(act.beats.iter().copied());
        let script = beats
            .flat_map(|(seconds, keys)| {
                std::iter::repeat_n(keys, ((seconds / TICK) as usize).max(1))
            })
            .collect();
        let (body, memory) = (RapierBody::standing_at(Vec3::Y * 0.004, &tuning), Memory::default());
        let report = memory.report(&tuning, &Intent::default(), Vec3::ZERO);
        Self { act, tuning, physics, network, water, body, memory, script, ticks: 0, report }
    }

    pub fn act(&self) -> &'static Act {
        self.act
    }

    pub fn feet(&self) -> Vec3 {
        self.body.feet
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// After the act's last tick it begins again.
    pub fn tick(&mut self, animator: &mut Animator, style: Style, clips: Clips) {
        if self.ticks == self.script.len() {
            *self = Self::new(self.act);
        }
        let keys = self.script[self.ticks];
        let (tuning, intent, memory) = (&self.tuning, intent_of(keys), &mut self.memory);
        let events = &mut Vec::new();
        if keys.contains(&Key::KnockDown) {
            self.body.velocity = memory.knock_down(self.body.velocity, BLOW, false, events);
        }
        let (level, network) = (self.physics.query_pipeline(), Some(&self.network));
        let motor =
            &mut RapierMotor { level, tuning, body: &mut self.body, network, water: &self.water };
        Character { motor, tuning, intent, memory, events }.dispatcher().tick(TICK);
        self.report = memory.report(tuning, &intent, motor.velocity());
        let mut cue = Cue::new(tuning, &self.report, motor.body.feet, intent.facing);
        (cue.velocity, cue.clips) = (motor.velocity(), clips);
        cue.news = if self.ticks == 0 { News::Jumped } else { News::Ticked(1) };
        animator.tick(&cue, style, motor, TICK);
        self.ticks += 1;
    }

    /// The edges of the blocks, the rail, and a line across the floor or the water at every metre.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let edges = self.act.blocks.iter().flat_map(|corners| {
            let corner = |bits: usize| point([0, 1, 2].map(|axis| corners[bits >> axis & 1][axis]));
            let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
            pairs.filter(|(from, to)| from != to).map(move |(from, to)| [corner(from), corner(to)])
        });
        let rails = self.network.rails.all().flat_map(|(_, rail)| rail.tubes());
        let near = -self.feet().z.round();
        let marks = (-3..=3).map(|metres| {
            [-1.0, 1.0].map(|right| point([right, self.act.water_depth, near + metres as f32]))
        });
        edges.chain(rails).chain(marks).collect()
    }
}
