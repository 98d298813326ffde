//! One attempt at a climb. This file holds what a player does to it.

mod corners;
mod pose;
mod saving;
mod span;
mod step;

use std::fmt;

use glam::{Affine3A, Mat3, Vec3};
pub use saving::LoadError;

use crate::bend::Bend;
use crate::rig::Rig;
use crate::rock::Piece;
use crate::torso::{self, TorsoPlace};
use crate::{Hold, HoldId, Limb, Rock, STEP, Shape, SolidId, Tuning};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    HoldTaken(Limb, HoldId),
    HoldLeft(Limb, HoldId),
    HoldCrumbled(HoldId),
    /// With the torso's velocity.
    Fell(Vec3),
    Topped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Fell,
    Topped,
}

/// Why a limb does not take a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is not within the grab radius.
    TooFar,
    WrongLimb,
    Crumbled,
    /// The body is too short for it and the other holds at once.
    Overstretched,
}

impl Refusal {
    pub fn name(self) -> &'static str {
        ["too_far", "wrong_limb", "crumbled", "overstretched"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StartError {
    Tuning(String),
    NoHolds,
    WrongLimb(Limb),
    TooFarApart,
}

impl fmt::Display for StartError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tuning(problem) => out.write_str(problem),
            Self::NoHolds => out.write_str("no limb has a hold. Give at least one."),
            Self::WrongLimb(limb) => write!(out, "the hold for limb {} does not take it. Check its hold_type.", *limb as usize),
            Self::TooFarApart => out.write_str("the start holds are too far apart for arm_length and leg_length. Move them closer."),
        }
    }
}

impl std::error::Error for StartError {}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Activity {
    Dangling,
    /// Toward a point in the climb's own space.
    Dragged(Vec3),
    /// The hold is posed in the climb's own space. The limb may still be closing on it.
    Holding {
        hold: Hold,
        gap: Vec3,
    },
}

#[derive(Clone, Copy, Debug)]
struct LimbState {
    activity: Activity,
    /// Taking this one again is not a move.
    last_hold: Option<HoldId>,
    bend: Bend,
    /// In newtons, at the last step.
    pull: f32,
    /// While it is dragged round an edge: the normals of the wall that it is on, and of the next.
    detour: Option<[Vec3; 2]>,
}

impl LimbState {
    fn hold(&self) -> Option<Hold> {
        match self.activity {
            Activity::Holding { hold, .. } => Some(hold),
            Activity::Dangling | Activity::Dragged(_) => None,
        }
    }
}

#[derive(Clone)]
pub struct Climber {
    /// From 0 to 1. At 0 the climber falls.
    pub stamina: f32,
    /// Both hands on this is a top.
    pub finish: Option<HoldId>,
    tuning: Tuning,
    /// From the climb's own space to the world, and back.
    to_world: Affine3A,
    to_local: Affine3A,
    rig: Rig,
    limbs: [LimbState; 4],
    /// The limb that was last dragged, and the way that the head looks.
    active: Limb,
    gaze: Vec3,
    /// Seconds for which each crumbling hold has been held.
    wear: Vec<(HoldId, f32)>,
    move_count: u32,
    outcome: Option<Outcome>,
    /// Seconds: not yet stepped, without any hold, and without moving.
    owed: f32,
    unheld_for: f32,
    still_for: f32,
    /// Whether it is on its way to face another wall.
    is_turning: bool,
    /// Whether elbows, knees and the head are worked out. A trial has no use for them.
    pub(crate) is_shown: bool,
    events: Vec<Event>,
}

impl Climber {
    /// Hangs a climber on `holds`, which are in the order of [`Limb::ALL`].
    pub fn start(tuning: Tuning, up: Vec3, holds: [Option<Hold>; 4]) -> Result<Self, StartError> {
        tuning.problem().map_or(Ok(()), |problem| Err(StartError::Tuning(problem)))?;
        if let Some(limb) = Limb::ALL
            .into_iter()
            .find(|&limb| holds[limb as usize].is_some_and(|hold| !hold.takes(limb)))
        {
            return Err(StartError::WrongLimb(limb));
        }
        let origin = holds.iter().flatten().next().ok_or(StartError::NoHolds)?.anchor();
        let up = up.normalize_or(Vec3::Y);
        let outward =
            holds.iter().flatten().map(Hold::outward).sum::<Vec3>().reject_from_normalized(up);
        let outward = outward.normalize_or(up.any_orthonormal_vector());
        let to_world = Affine3A::from_mat3_translation(
            Mat3::from_cols(up.cross(outward), up, outward),
            origin,
        );
        let holds = holds.map(|hold| hold.map(|hold| hold.moved(to_world.inverse())));
        let anchors = torso::anchors(&tuning, &holds);
        let torso_place = TorsoPlace::hanging(&tuning, &anchors).ok_or(StartError::TooFarApart)?;
        let rig = Rig::new(&tuning, torso_place, anchors.map(|anchor| Some(anchor?.place)));
        Ok(Self::new(tuning, to_world, rig, holds))
    }

    /// `holds` are in the climb's own space.
    fn new(tuning: Tuning, to_world: Affine3A, mut rig: Rig, holds: [Option<Hold>; 4]) -> Self {
        let limbs = Limb::ALL.map(|limb| {
            let hold = holds[limb as usize];
            rig.set_held(limb, hold.is_some());
            LimbState {
                activity: hold
                    .map_or(Activity::Dangling, |hold| Activity::Holding { hold, gap: Vec3::ZERO }),
                last_hold: hold.map(|hold| hold.id),
                bend: Bend::natural(limb, rig.rotation(), rig.reach(limb)),
                pull: 0.0,
                detour: None,
            }
        });
        Self {
            stamina: 1.0,
            finish: None,
            tuning,
            to_world,
            to_local: to_world.inverse(),
            rig,
            limbs,
            active: Limb::RightHand,
            gaze: Vec3::NEG_Z,
            wear: Vec::new(),
            move_count: 0,
            outcome: None,
            owed: 0.0,
            unheld_for: 0.0,
            still_for: 0.0,
            is_turning: false,
            is_shown: true,
            events: Vec::new(),
        }
    }

    /// Takes the limb off its hold, and pulls it toward `target` until it is released.
    /// False once the climb is over, or for a target that is not finite.
    pub fn drag(&mut self, limb: Limb, target: Vec3) -> bool {
        // Far enough to keep its direction, and near enough to square without overflowing.
        let target =
            self.to_local.transform_point3(target / (target.abs().max_element() / 1e9).max(1.0));
        let accepted = self.outcome.is_none() && target.is_finite();
        if accepted {
            self.let_go(limb);
            self.limbs[limb as usize].activity = Activity::Dragged(target);
            self.active = limb;
        }
        accepted
    }

    /// Puts a free limb on the nearest of `holds` that is under it, or lets it dangle. Says whether it is on a hold.
    pub fn release(&mut self, limb: Limb, holds: impl IntoIterator<Item = Hold>) -> bool {
        if self.hold(limb).is_some() || self.outcome.is_some() {
            return self.hold(limb).is_some();
        }
        self.let_go(limb);
        self.limbs[limb as usize].detour = None;
        let Some((hold, None)) = self.choose(limb, holds) else { return false };
        self.take(limb, hold);
        let last = self.limbs[limb as usize].last_hold.replace(hold.id);
        self.move_count += u32::from(last != Some(hold.id));
        self.events.push(Event::HoldTaken(limb, hold.id));
        if [Limb::LeftHand, Limb::RightHand]
            .iter()
            .all(|&hand| self.finish.is_some() && self.hold(hand) == self.finish)
        {
            self.outcome = Some(Outcome::Topped);
            self.events.push(Event::Topped);
        }
        true
    }

    /// The one of `holds` that [`Self::release`] would take now. Failing that it is the nearest, with the reason.
    pub fn preview_release(
        &self,
        limb: Limb,
        holds: impl IntoIterator<Item = Hold>,
    ) -> Option<(HoldId, Option<Refusal>)> {
        let chosen = || self.choose(limb, holds).map(|(hold, refusal)| (hold.id, refusal));
        self.hold(limb).map(|held| (held, None)).or_else(chosen).filter(|_| self.outcome.is_none())
    }

    /// Tells where each held hold is now. One for which `find` gives `None` is gone, and is let go of.
    pub fn follow_holds(&mut self, mut find: impl FnMut(HoldId) -> Option<Hold>) {
        for limb in Limb::ALL {
            let Activity::Holding { hold, .. } = &mut self.limbs[limb as usize].activity else {
                continue;
            };
            match find(hold.id).filter(|now| now.takes(limb)).map(|now| now.moved(self.to_local)) {
                Some(now) if now == *hold => {}
                Some(now) => (*hold, self.still_for) = (now, 0.0),
                None => self.let_go(limb),
            }
        }
    }

    /// Adds a part of the wall, or replaces it. `pose` has no scale.
    pub fn add_solid(&mut self, id: SolidId, shape: Shape, pose: Affine3A) {
        self.rig.add_solid(id, Piece::of(shape), pose, self.to_local);
        self.still_for = 0.0;
    }

    /// Adds each of its solids.
    pub fn add_rock(&mut self, rock: &Rock) {
        for (id, piece, pose) in &rock.solids {
            self.rig.add_solid(*id, piece.clone(), *pose, self.to_local);
        }
        self.still_for = 0.0;
    }

    pub fn move_solid(&mut self, id: SolidId, pose: Affine3A) {
        if self.rig.move_solid(id, pose, self.to_local) {
            self.still_for = 0.0;
        }
    }

    pub fn remove_solid(&mut self, id: SolidId) {
        self.rig.remove_solid(id);
        self.still_for = 0.0;
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The hold is in the climb's own space.
    fn choose(
        &self,
        limb: Limb,
        holds: impl IntoIterator<Item = Hold>,
    ) -> Option<(Hold, Option<Refusal>)> {
        let distance = |hold: &Hold| hold.anchor().distance(self.rig.end(limb).translation());
        let holds = holds.into_iter().map(|hold| hold.moved(self.to_local));
        let judged = holds.filter(|hold| hold.pose.is_finite()).map(|hold| {
            let refusal = match () {
                _ if !hold.takes(limb) => Some(Refusal::WrongLimb),
                _ if self.has_crumbled(&hold) => Some(Refusal::Crumbled),
                _ if distance(&hold) > self.tuning.grab_radius => Some(Refusal::TooFar),
                _ => (!self.can_span(limb, &hold)).then_some(Refusal::Overstretched),
            };
            (hold, refusal)
        });
        judged.min_by(|a, b| {
            a.1.is_some().cmp(&b.1.is_some()).then(distance(&a.0).total_cmp(&distance(&b.0)))
        })
    }

    /// In the climb's own space.
    pub(crate) fn holds(&self) -> [Option<Hold>; 4] {
        self.limbs.each_ref().map(LimbState::hold)
    }

    pub(crate) fn drop_dragged_limbs(&mut self) {
        let free = Limb::ALL.map(|limb| self.hold(limb).is_none().then_some(limb));
        free.into_iter().flatten().for_each(|limb| self.let_go(limb));
    }

    /// The holds that crumble and have been held.
    pub fn worn_holds(&self) -> impl Iterator<Item = HoldId> + '_ {
        self.wear.iter().map(|(id, _)| *id)
    }

    /// Seconds for which a hold that crumbles has been held.
    pub(crate) fn wear_of(&self, hold: HoldId) -> f32 {
        self.wear.iter().find(|(id, _)| *id == hold).map_or(0.0, |(_, worn)| *worn)
    }

    /// `hold` is in the climb's own space. The limb then closes on it.
    fn take(&mut self, limb: Limb, hold: Hold) {
        let gap = self.rig.end(limb).translation() - hold.anchor();
        self.limbs[limb as usize].activity = Activity::Holding { hold, gap };
        self.rig.set_held(limb, true);
    }

    fn let_go(&mut self, limb: Limb) {
        let state = &mut self.limbs[limb as usize];
        if let Some(hold) = state.hold() {
            self.rig.set_held(limb, false);
            self.events.push(Event::HoldLeft(limb, hold.id));
        }
        (state.activity, state.pull, self.still_for) = (Activity::Dangling, 0.0, 0.0);
        self.rig.pull(limb, Vec3::ZERO);
    }

    pub fn has_crumbled(&self, hold: &Hold) -> bool {
        self.wear.iter().any(|&(id, worn)| id == hold.id && worn >= hold.kind.crumble_time)
    }
}
