//! Runs one of a game's own moves, as a move like any other.

use glam::{Affine3A, Vec3};

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Posture, PostureRecord};
use crate::body::{Body, Interrupts, Role, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    Event, Facing, MoveId, Phase, Reason, Report, Rules, Showing, StateName, Technique, Verdict,
};

settings! {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Custom {
    pub id: MoveId,
    /// The rest is as the move's last call left it.
    rules: Rules,
    showing: Showing,
    on_floor: bool,
    /// While the addon places its limbs.
    posture: Option<Posture>,
}

impl Move for Custom {
    const KEY: &'static str = "custom";
    /// The game says what its moves are, so the dispatcher asks it.
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(self.rules.state)
    }

    fn traits(&self) -> Traits {
        let Self { rules, showing, on_floor, .. } = *self;
        let has_wall = showing.wall_normal != Vec3::ZERO;
        let is_holding = has_wall || showing.hands.iter().any(|hand| hand.weight > 0.0);
        let (support, technique) = match on_floor {
            true => (Support::Floor, Technique::Walk),
            false if is_holding => (Support::Air, Technique::Wall),
            false => (Support::Air, Technique::Fall),
        };
        let (support, technique) =
            (rules.support.unwrap_or(support), rules.technique.unwrap_or(technique));
        Traits {
            facing: rules.facing.unwrap_or(if has_wall { Facing::Hold } else { Facing::Steering }),
            climbs: rules.climbs,
            crouches: rules.crouches,
            lies: rules.lies,
            crouch_lets_go: rules.crouch_lets_go,
            role: Role::Independent,
            allows: rules.allows - Interrupts::LOWER,
            precedence: rules.precedence,
            drifts: rules.drifts,
            // Whatever it holds, the script moves it relative to the base that it started on.
            rides: true,
            ..Traits::new(support, technique, rules.camera)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let from = body.motor.feet();
        let verdict = body.customs.tick(self.id, body, delta);
        self.follow(body);
        self.on_floor = body.is_on_floor();
        self.step_limbs(body, body.motor.feet() - from, delta);
        match verdict {
            Verdict::Continue => Next::Continue,
            Verdict::End(reason) => Next::End(reason),
            Verdict::Climb(plan) => Next::Climb(plan),
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        let Showing { progress, hands, feet, wall_normal } = self.showing;
        (report.progress, report.wall_normal) = (progress, wall_normal);
        (report.hands, report.feet, report.custom) = (hands, feet, Some(self.id));
        if let Some(posture) = self.posture {
            posture.report(report);
            report.progress = progress.or(report.progress);
        }
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.rules.ends_on_impulse.then_some(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::CustomEnded(self.id, reason))
    }
}

impl Custom {
    /// `None` for a move that is gone.
    pub fn new(body: &Body, id: MoveId) -> Option<Self> {
        let (rules, showing) = body.customs.describe(id)?;
        Some(Self { id, rules, showing, on_floor: body.is_on_floor(), posture: None })
    }

    /// Takes in what the game's code has done, and says whether the move is still there.
    pub fn follow(&mut self, body: &Body) -> bool {
        let Some((rules, showing)) = body.customs.describe(self.id) else { return false };
        // The state keeps its name until it ends, and a loaded one has none yet.
        let state = if self.rules.state.is_empty() { rules.state } else { self.rules.state };
        (self.rules, self.showing) = (Rules { state, ..rules }, showing);
        true
    }

    /// Moves the limbs of a climber whose script gives them no targets, as the body has gone by `motion`.
    fn step_limbs(&mut self, body: &mut Body, motion: Vec3, delta: f32) {
        let Showing { hands, feet, wall_normal, .. } = self.showing;
        let technique = self.traits().technique;
        let is_left_to_us = matches!(
            self.rules.technique,
            Some(Technique::Ladder | Technique::Pole | Technique::Wall)
        ) && hands.iter().chain(&feet).all(|limb| limb.weight == 0.0);
        let Some(outward) = body.tuning.up.heading(wall_normal).filter(|_| is_left_to_us) else {
            self.posture = None;
            return;
        };
        let posture = self.posture.get_or_insert_with(|| Posture::new(body, Phase::Hold, outward));
        posture.carry(Affine3A::from_translation(body.memory.carried), delta);
        posture.outward = outward;
        posture.climb_freely(body, technique, outward, motion, delta);
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(string, optional, tag = "1")]
    name: Option<String>,
    #[prost(bool, tag = "2")]
    on_floor: bool,
    #[prost(message, optional, tag = "3")]
    posture: Option<PostureRecord>,
}

impl Saved for Custom {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        let posture = self.posture.map(|posture| posture.save(names));
        Record { name: names.custom(self.id), on_floor: self.on_floor, posture }
    }

    /// The rules are the game's, like the tuning, and are asked for when the state is restored.
    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            id: names.custom(saved.name),
            rules: Rules::new(""),
            showing: Showing::default(),
            on_floor: saved.on_floor,
            posture: record::load_if_any(saved.posture, names)?,
        })
    }
}
