//! A character with a figure, among boxes, and the rules that the figure keeps in every tick.

use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose};
use traversal_core::rapier::{RapierBody, RapierMotor};
use traversal_core::{Character, Intent, Memory, Motor, StateName, Tuning};
use traversal_limbs::{Climber, Limb};
use traversal_pose::{
    Animator, Boulderer, Cue, Measurements, News, Part, Rig, Skeleton, Style, Timing,
};

use crate::dummy::{self, Dummy};

/// Two corners, each as right, up and ahead.
pub type Block = [[f32; 3]; 2];

const FLOOR: Block = [[-12.0, -1.0, -12.0], [12.0, 0.0, 30.0]];
const FLIP: Vec3 = Vec3::new(1.0, 1.0, -1.0);
const ENDS: [Part; 4] = [Part::Hand(0), Part::Hand(1), Part::Foot(0), Part::Foot(1)];

pub struct Stage {
    pub intent: Intent,
    pub body: RapierBody,
    pub style: Style,
    pub news: News,
    pub memory: Memory,
    pub turn: Quat,
    /// For each tick: the state, and which hands and feet were planted.
    pub ticks: Vec<(StateName, [bool; 4])>,
    pub steps: usize,
    /// How many more ticks may break a rule.
    pub pardons: usize,
    pub delta: f32,
    physics: PhysicsWorld,
    blocks: Vec<Block>,
    tuning: Tuning,
    skeleton: Skeleton,
    animator: Animator,
    places: Vec<Vec3>,
    title: String,
}

impl Stage {
    /// The level is turned by `heading`, in degrees.
    pub fn new(dummy: Dummy, rate: f32, heading: f32, blocks: &[Block]) -> Self {
        let (turn, mut physics) =
            (Quat::from_rotation_y(heading.to_radians()), PhysicsWorld::new());
        let title = format!(
            "{} x {}, {rate} Hz, {heading} degrees, {:?}",
            dummy.arms,
            dummy.legs,
            blocks.first()
        );
        let blocks = [blocks, &[FLOOR]].concat();
        for [low, high] in blocks.iter().map(|block| block.map(Vec3::from)) {
            let (half, centre) = ((high - low) / 2.0, turn * (low.midpoint(high) * FLIP));
            let cuboid = ColliderBuilder::cuboid(half.x, half.y, half.z);
            physics.insert_collider(cuboid.position(Pose::from_parts(centre, turn)), None);
        }
        physics.step();
        let (tuning, skeleton) = (Tuning::DEFAULT, dummy.skeleton());
        let mut stage = Self {
            intent: Intent { facing: turn * Vec3::NEG_Z, ..Intent::default() },
            body: RapierBody::standing_at(Vec3::Y * 0.004, &tuning),
            style: Style::DEFAULT,
            news: News::Ticked(1),
            memory: Memory::default(),
            turn,
            ticks: Vec::new(),
            steps: 0,
            pardons: 0,
            animator: Animator::new(Rig::read(&skeleton, &[]).unwrap()),
            places: Vec::new(),
            delta: 1.0 / rate,
            physics,
            blocks,
            tuning,
            skeleton,
            title,
        };
        stage.run(0.4);
        stage.ticks.clear();
        stage
    }

    pub fn steer(&mut self, right: f32, ahead: f32) {
        self.intent.move_direction = self.turn * Vec3::new(right, 0.0, -ahead);
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.delta).round() as usize).for_each(|_| self.tick());
    }

    /// As right, up and ahead.
    pub fn place(&self, part: Part) -> Vec3 {
        self.places[self.animator.rig().bone(part).unwrap()]
    }

    /// The share of a state's ticks in which each hand and foot was planted.
    pub fn planted(&self, state: StateName) -> [f32; 4] {
        let ticks: Vec<_> = self.ticks.iter().filter(|tick| tick.0 == state).collect();
        assert!(!ticks.is_empty(), "never in {state:?}: {}", self.title);
        [0, 1, 2, 3]
            .map(|limb| ticks.iter().filter(|it| it.1[limb]).count() as f32 / ticks.len() as f32)
    }

    pub fn tick(&mut self) {
        let (tuning, intent, memory) = (&self.tuning, self.intent, &mut self.memory);
        let level = self.physics.query_pipeline();
        let motor = &mut RapierMotor::unmarked(level, tuning, &mut self.body);
        Character { motor, tuning, intent, memory, events: &mut Vec::new() }
            .dispatcher()
            .tick(self.delta);
        let report = memory.report(tuning, &intent, motor.velocity());
        let mut cue = Cue::new(tuning, &report, motor.body.feet, intent.facing);
        let news = std::mem::replace(&mut self.news, News::Ticked(1));
        (cue.velocity, cue.look, cue.news) = (motor.velocity(), intent.look(), news);
        let steps = self.animator.tick(&cue, self.style, motor, self.delta);
        self.steps += steps.into_iter().filter(|step| *step).count();
        self.draw(report.state, news);
    }

    /// In place of [`Stage::tick`], for a figure that follows `climber`.
    pub fn follow(&mut self, climber: &Climber) {
        let (tuning, torso) = (&self.tuning, climber.torso());
        let report = traversal_core::Report::of_leader();
        let feet = Vec3::from(torso.translation) - Vec3::Y * tuning.standing_height / 2.0;
        let mut cue = Cue::new(tuning, &report, feet, (-torso.z_axis).into());
        let news = std::mem::replace(&mut self.news, News::Ticked(1));
        (cue.velocity, cue.news) = (climber.velocity(), news);
        cue.boulderer = Some(Boulderer {
            torso,
            ends: Limb::ALL.map(|limb| climber.end(limb)),
            is_holding: Limb::ALL.map(|limb| climber.hold(limb).is_some()),
            gaze: climber.gaze_target(),
        });
        let level = self.physics.query_pipeline();
        let motor = &mut RapierMotor::unmarked(level, tuning, &mut self.body);
        self.animator.tick(&cue, self.style, motor, self.delta);
        self.draw(report.state, news);
    }

    pub fn measurements(&self) -> Measurements {
        self.animator.rig().measurements()
    }

    /// From a `part` to a `point` in world space.
    pub fn distance(&self, part: Part, point: Vec3) -> f32 {
        self.place(part).distance(self.turn.inverse() * point * FLIP)
    }

    fn draw(&mut self, state: StateName, news: News) {
        let pose = self
            .animator
            .pose(Timing { fraction: 1.0, interpolates_bases: true }, None, [None; 2])
            .unwrap();
        let places = dummy::places(&self.skeleton, self.animator.rig(), &pose);
        let places = places.iter().map(|place| self.turn.inverse() * *place * FLIP).collect();
        let before = std::mem::replace(&mut self.places, places);
        if !before.is_empty() && news != News::Jumped {
            self.judge(state, &before);
        }
    }

    fn judge(&mut self, state: StateName, before: &[Vec3]) {
        let rig = self.animator.rig();
        let was = |part: Part| before[rig.bone(part).unwrap()];
        let hips = self.place(Part::UpperLeg(0)).midpoint(self.place(Part::UpperLeg(1)));
        let moved = hips - was(Part::UpperLeg(0)).midpoint(was(Part::UpperLeg(1)));
        let mut faults = Vec::new();
        for part in Part::all().filter(|part| rig.bone(*part).is_some()) {
            let (depth, way) = (-self.gap(self.place(part)), self.place(part) - was(part) - moved);
            faults.extend((depth > 0.04).then(|| format!("{part:?} is {depth} m inside")));
            faults.extend(
                (way.length() > 20.0 * self.delta).then(|| format!("{part:?} jumps by {way}")),
            );
        }
        let right = (self.place(Part::UpperLeg(1)) - self.place(Part::UpperLeg(0))).normalize();
        for side in 0..2 {
            let leg =
                [Part::UpperLeg, Part::LowerLeg, Part::Foot].map(|part| self.place(part(side)));
            let [thigh, shin] = [leg[1] - leg[0], leg[2] - leg[1]].map(Vec3::normalize);
            faults.extend(
                (thigh.cross(shin).dot(right) < -0.15)
                    .then(|| format!("knee {side} bends backward")),
            );
        }
        if !faults.is_empty() {
            assert!(
                self.pardons > 0,
                "{faults:?} in tick {} of {state:?}, {}",
                self.ticks.len(),
                self.title
            );
            self.pardons -= 1;
        }
        let planted = ENDS.map(|end| {
            self.place(end).distance(was(end)) < 0.5 * self.delta && self.gap(self.place(end)) < 0.2
        });
        self.ticks.push((state, planted));
    }

    /// To the nearest box. It is negative inside one.
    pub fn gap(&self, point: Vec3) -> f32 {
        let gaps = self.blocks.iter().map(|[low, high]| {
            let beyond = (Vec3::from(*low) - point).max(point - Vec3::from(*high));
            beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
        });
        gaps.fold(f32::INFINITY, f32::min)
    }
}
