//! A level of boxes and rails, and its survey. It can be turned, so places go through [`Yard::at`].

use std::ops::Range;
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use glam::{Affine3A, Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose};
use traversal_core::level::form::Form;
use traversal_core::level::network::Network;
use traversal_core::level::rails::{Line, Rail, RailId, RailKind};
use traversal_core::rapier::{RapierBody, RapierMotor};
use traversal_core::task::{Crew, run_while};
use traversal_core::{Character, Event, Intent, Memory, Tuning, World};
use traversal_nav::bake::{Actor, Order, Plot, Results, Scout, State, desk};
use traversal_nav::chart::Terrain;
use traversal_nav::query::Map;
use traversal_nav::replica::{Bounds, Level, Material, Part, Solid};

/// Degrees by which a sweep turns its level, each with a tick rate.
pub const SWEEP: [(f32, f32); 3] = [(0.0, 60.0), (33.0, 30.0), (200.0, 144.0)];

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub pose: Affine3A,
    pub half_size: Vec3,
}

impl Block {
    pub fn collider(&self) -> ColliderBuilder {
        let Vec3 { x, y, z } = self.half_size;
        ColliderBuilder::cuboid(x, y, z).position(pose_of(self.pose))
    }

    fn solid(&self, pose: Affine3A) -> Solid {
        Solid {
            form: Arc::new(Form::Box { half_size: self.half_size }),
            pose,
            material: Material::PLAIN,
        }
    }
}

pub fn pose_of(pose: Affine3A) -> Pose {
    Pose::from_parts(pose.translation.into(), Quat::from_affine3a(&pose))
}

#[derive(Clone)]
pub struct Yard {
    pub tuning: Tuning,
    pub blocks: Vec<Block>,
    /// Each with its stops.
    pub parts: Vec<(Block, Vec<Affine3A>)>,
    pub network: Network,
    turn: Quat,
}

impl Yard {
    /// For a body with no dash and no hook, which would make most other ways needless.
    pub fn turned(degrees: f32) -> Self {
        let tuning = Tuning { dash_enabled: false, grapple_enabled: false, ..Tuning::DEFAULT };
        let turn = Quat::from_rotation_y(degrees.to_radians());
        Self { tuning, blocks: Vec::new(), parts: Vec::new(), network: Network::default(), turn }
    }

    pub fn at(&self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.turn * Vec3::new(right, up, -ahead)
    }

    pub fn shape(&self, right: Range<f32>, up: Range<f32>, ahead: Range<f32>) -> Block {
        let middle = self
            .at(right.start, up.start, ahead.start)
            .midpoint(self.at(right.end, up.end, ahead.end));
        let half_size = Vec3::from([right, up, ahead].map(|it| it.end - it.start)) / 2.0;
        Block { pose: Affine3A::from_rotation_translation(self.turn, middle), half_size }
    }

    pub fn block(&mut self, right: Range<f32>, up: Range<f32>, ahead: Range<f32>) {
        self.blocks.push(self.shape(right, up, ahead));
    }

    /// A floor 6 m wide.
    pub fn island(&mut self, ahead: Range<f32>, height: f32) {
        self.block(-3.0..3.0, height.min(0.0) - 1.0..height, ahead);
    }

    /// A wall 6 m high across the level, with an opening `width` wide in the middle.
    pub fn doorway(&mut self, ahead: Range<f32>, width: f32) {
        self.block(-9.0..-width / 2.0, -2.0..6.0, ahead.clone());
        self.block(width / 2.0..9.0, -2.0..6.0, ahead.clone());
        self.block(-width..width, 2.3..6.0, ahead);
    }

    /// Its first stop is where `block` is, and each other is a step from there.
    pub fn part(&mut self, block: Block, steps: &[[f32; 3]]) {
        let moved = |&[right, up, ahead]: &[f32; 3]| {
            Affine3A::from_translation(self.at(right, up, ahead)) * block.pose
        };
        self.parts.push((block, [block.pose].into_iter().chain(steps.iter().map(moved)).collect()));
    }

    pub fn rail(&mut self, kind: RailKind, points: [[f32; 3]; 2]) {
        let line =
            Line::new(points.map(|[right, up, ahead]| Vec3::new(right, up, -ahead)).to_vec());
        let id = RailId(1 + self.network.rails.all().count() as u64);
        self.network
            .rails
            .insert(id, Rail::new(kind, Affine3A::from_quat(self.turn), Arc::new(line.unwrap())));
    }

    /// With the fixed blocks.
    pub fn physics(&self) -> PhysicsWorld {
        let mut physics = PhysicsWorld::new();
        self.blocks.iter().for_each(|block| _ = physics.insert_collider(block.collider(), None));
        physics.step();
        physics
    }

    pub fn level(&self) -> Level {
        let part = |(block, stops): &(Block, Vec<Affine3A>)| Part {
            solids: vec![block.solid(Affine3A::IDENTITY)],
            stops: stops.clone(),
        };
        Level {
            solids: self.blocks.iter().map(|block| block.solid(block.pose)).collect(),
            parts: self.parts.iter().map(part).collect(),
            network: self.network.clone(),
            ..Level::default()
        }
    }

    pub fn order(&self) -> Order {
        let each = self.blocks.iter().map(|it| Bounds::of_box(it.pose, 2.0 * it.half_size));
        let bounds = each.fold(Bounds::default(), Bounds::with).grown(3.0);
        let plot = Plot {
            frame: Affine3A::from_translation(bounds.middle()),
            size: bounds.size(),
            spacing: 1.0,
        };
        Order::new(plot, &self.tuning).unwrap()
    }

    pub fn carry_out(&self, order: Order, threads: usize) -> Results {
        let ((desk, mut clerk), tuning, crew) =
            (desk(), order.tuning.clone(), Crew { threads, ..Crew::default() });
        let body = RapierBody::standing_at(Vec3::ZERO, &tuning);
        let mut scout =
            Understudy { physics: self.physics(), yard: self, body, memory: Memory::default() };
        let serve = || {
            while clerk.serve(&mut scout, &tuning, Instant::now()) {}
            true
        };
        run_while(pin!(order.survey(self.level(), &crew, &desk)), serve).unwrap()
    }

    pub fn survey(&self) -> Results {
        self.carry_out(self.order(), 0)
    }

    pub fn map(&self) -> Map {
        Map::of(self.survey().chart)
    }
}

struct Understudy<'a> {
    physics: PhysicsWorld,
    yard: &'a Yard,
    body: RapierBody,
    memory: Memory,
}

impl Understudy<'_> {
    fn act(&mut self, intent: Intent, events: &mut Vec<Event>, work: impl FnOnce(&mut Character)) {
        let (tuning, network) = (&self.yard.tuning, Some(&self.yard.network));
        let motor = &mut RapierMotor {
            network,
            ..RapierMotor::unmarked(self.physics.query_pipeline(), tuning, &mut self.body)
        };
        work(&mut Character { motor, tuning, intent, memory: &mut self.memory, events });
    }
}

impl Actor for Understudy<'_> {
    fn put(&mut self, feet: Vec3, terrain: Terrain) {
        self.memory = Memory::new(terrain == Terrain::Low);
        self.act(Intent::default(), &mut Vec::new(), |it| it.dispatcher().put(feet, false));
    }

    fn tick(&mut self, intent: Intent, delta: f32, events: &mut Vec<Event>) -> State {
        self.act(intent, events, |it| it.dispatcher().tick(delta));
        let RapierBody { feet, velocity, .. } = self.body;
        State { report: self.memory.report(&self.yard.tuning, &intent, velocity), feet, velocity }
    }
}

impl Scout for Understudy<'_> {
    fn can_play(&self) -> bool {
        true
    }

    fn look(&mut self, question: &mut dyn FnMut(&mut dyn World)) {
        self.act(Intent::default(), &mut Vec::new(), |it| question(it.motor));
    }
}
