//! A climb as bytes: a mark, a version, a Protocol Buffers message and a checksum.
//!
//! Add a field under a new tag, and never reuse or retype a tag.

use std::fmt;

use glam::{Affine3A, Quat, Vec3};
use prost::Message;

use super::{Activity, Climber, Outcome};
use crate::bend::Bend;
use crate::rig::Rig;
use crate::torso::TorsoPlace;
use crate::{Hold, HoldId, Limb, Tuning};

const MARK: &[u8; 4] = b"LIMB";
const VERSION: u8 = 1;

/// No saved number is larger. A drag's target is the largest.
const MAX_NUMBER: f32 = 1e10;

#[derive(Clone, Debug, PartialEq)]
pub enum LoadError {
    Damaged,
    Newer,
    /// With its name.
    MissingHold(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged => out.write_str("the bytes are damaged, or are not a saved climb"),
            Self::Newer => out.write_str("a newer version of the addon saved them"),
            Self::MissingHold(name) => {
                write!(out, "the hold {name:?} is missing, disabled or of another type")
            }
        }
    }
}

impl std::error::Error for LoadError {}

#[derive(Clone, PartialEq, Message)]
struct Record {
    /// In the order of [`settings`].
    #[prost(float, repeated, tag = "1")]
    settings: Vec<f32>,
    #[prost(bool, tag = "2")]
    turns_with_wall: bool,
    /// The climb's own space: its origin, and its rotation as an axis times an angle.
    #[prost(float, repeated, tag = "3")]
    space: Vec<f32>,
    /// The torso's centre and velocity, and the gaze.
    #[prost(float, repeated, tag = "4")]
    torso: Vec<f32>,
    /// The roll, the spin, the stamina and the seconds with no hold.
    #[prost(float, repeated, tag = "5")]
    numbers: Vec<f32>,
    #[prost(message, repeated, tag = "6")]
    limbs: Vec<LimbRecord>,
    #[prost(string, optional, tag = "7")]
    finish: Option<String>,
    #[prost(btree_map = "string, float", tag = "8")]
    wear: std::collections::BTreeMap<String, f32>,
    #[prost(uint32, tag = "9")]
    move_count: u32,
    /// Absent while the climb goes on.
    #[prost(bool, optional, tag = "10")]
    has_topped: Option<bool>,
    #[prost(uint32, tag = "11")]
    active: u32,
    #[prost(bool, tag = "12")]
    is_turning: bool,
    #[prost(string, repeated, tag = "13")]
    notes: Vec<String>,
}

#[derive(Clone, PartialEq, Message)]
struct LimbRecord {
    /// Its place, velocity and bend, and the target that it is dragged to or the gap to its hold.
    #[prost(float, repeated, tag = "1")]
    vectors: Vec<f32>,
    #[prost(bool, tag = "2")]
    is_dragged: bool,
    #[prost(bool, tag = "3")]
    is_holding: bool,
    #[prost(string, optional, tag = "4")]
    last_hold: Option<String>,
}

fn settings(it: &mut Tuning) -> [&mut f32; 10] {
    [
        &mut it.arm_length,
        &mut it.leg_length,
        &mut it.grab_radius,
        &mut it.strength,
        &mut it.one_arm_time,
        &mut it.recovery_time,
        &mut it.height,
        &mut it.shoulder_width,
        &mut it.hip_width,
        &mut it.mass,
    ]
}

fn flat(vectors: &[Vec3]) -> Vec<f32> {
    vectors.iter().flat_map(Vec3::to_array).collect()
}

fn numbers(saved: &[f32]) -> Result<&[f32], LoadError> {
    saved.iter().all(|it| it.abs() < MAX_NUMBER).then_some(saved).ok_or(LoadError::Damaged)
}

fn vectors<const N: usize>(saved: &[f32]) -> Result<[Vec3; N], LoadError> {
    let parts: Result<[[f32; 3]; N], _> = numbers(saved)?.as_chunks().0.try_into();
    parts.map(|parts| parts.map(Vec3::from)).or(Err(LoadError::Damaged))
}

impl Climber {
    /// All but the solids. `name` names a hold, if it still exists. `notes` are the caller's own.
    pub fn save(&self, name: impl Fn(HoldId) -> Option<String>, notes: Vec<String>) -> Vec<u8> {
        let (torso_place, motion) = (self.rig.torso_place(), self.rig.motion());
        let (_, rotation, origin) = self.to_world.to_scale_rotation_translation();
        let limb = |limb: Limb| {
            let (state, end) = (self.limbs[limb as usize], self.rig.end(limb).translation());
            let aim = match state.activity {
                Activity::Dangling => Vec3::ZERO,
                Activity::Dragged(aim) | Activity::Holding { gap: aim, .. } => aim,
            };
            LimbRecord {
                vectors: flat(&[end, motion[limb as usize], state.bend.0, aim]),
                is_dragged: matches!(state.activity, Activity::Dragged(_)),
                is_holding: state.hold().is_some(),
                last_hold: state.last_hold.and_then(&name),
            }
        };
        let record = Record {
            settings: settings(&mut { self.tuning }).map(|setting| *setting).into(),
            turns_with_wall: self.tuning.turns_with_wall,
            space: flat(&[origin, rotation.to_scaled_axis()]),
            torso: flat(&[torso_place.centre, motion[4], self.gaze]),
            numbers: vec![torso_place.roll, self.rig.spin(), self.stamina, self.unheld_for],
            limbs: Limb::ALL.map(limb).into(),
            finish: self.finish.and_then(&name),
            wear: self.wear.iter().filter_map(|(id, worn)| Some((name(*id)?, *worn))).collect(),
            move_count: self.move_count,
            has_topped: self.outcome.map(|outcome| outcome == Outcome::Topped),
            active: self.active as u32,
            is_turning: self.is_turning,
            notes,
        };
        let mut bytes = [MARK.as_slice(), &[VERSION], &record.encode_to_vec()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// With the notes. `find` gives the hold of a name, as it is now.
    pub fn load(
        bytes: &[u8],
        find: impl Fn(&str) -> Option<Hold>,
    ) -> Result<(Self, Vec<String>), LoadError> {
        let record = read(bytes)?;
        let mut tuning = Tuning { turns_with_wall: record.turns_with_wall, ..Tuning::DEFAULT };
        settings(&mut tuning)
            .into_iter()
            .zip(&record.settings)
            .for_each(|(it, saved)| *it = *saved);
        let ([origin, turn], [centre, velocity, gaze]) =
            (vectors(&record.space)?, vectors(&record.torso)?);
        let (&[roll, spin, stamina, unheld_for], [_, _, _, _], None) =
            (numbers(&record.numbers)?, &record.limbs[..], tuning.problem())
        else {
            return Err(LoadError::Damaged);
        };
        let to_world = Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn), origin);
        let need = |name: &String| find(name).ok_or_else(|| LoadError::MissingHold(name.clone()));
        let (mut holds, mut limbs) = ([None; 4], [[Vec3::ZERO; 4]; 4]);
        for (limb, saved) in Limb::ALL.into_iter().zip(&record.limbs) {
            limbs[limb as usize] = vectors(&saved.vectors)?;
            if let Some(name) = saved.last_hold.as_ref().filter(|_| saved.is_holding) {
                holds[limb as usize] = Some(need(name)?.moved(to_world.inverse()));
            }
        }
        let mut rig =
            Rig::new(&tuning, TorsoPlace { centre, roll }, limbs.map(|[end, ..]| Some(end)));
        rig.set_motion(
            std::array::from_fn(|part| limbs.get(part).map_or(velocity, |it| it[1])),
            spin,
        );
        let mut climber = Self::new(tuning, to_world, rig, holds);
        for ((state, saved), [_, _, bend, aim]) in
            climber.limbs.iter_mut().zip(&record.limbs).zip(limbs)
        {
            state.activity = match state.hold() {
                Some(hold) => Activity::Holding { hold, gap: aim },
                None if saved.is_dragged => Activity::Dragged(aim),
                None => Activity::Dangling,
            };
            state.bend = Bend(bend.normalize_or(Vec3::Z));
            state.last_hold = saved.last_hold.as_deref().and_then(&find).map(|hold| hold.id);
        }
        let climber = Self {
            stamina: stamina.clamp(0.0, 1.0),
            finish: record.finish.as_ref().map(need).transpose()?.map(|hold| hold.id),
            wear: record
                .wear
                .iter()
                .filter_map(|(name, worn)| Some((find(name)?.id, *worn)))
                .collect(),
            move_count: record.move_count.min(i32::MAX as u32),
            outcome: record.has_topped.map(|has| if has { Outcome::Topped } else { Outcome::Fell }),
            active: Limb::ALL[record.active as usize % 4],
            is_turning: record.is_turning,
            unheld_for,
            gaze,
            ..climber
        };
        Ok((climber, record.notes))
    }
}

fn read(bytes: &[u8]) -> Result<Record, LoadError> {
    let (content, sum) = bytes.split_last_chunk().ok_or(LoadError::Damaged)?;
    let is_whole = crc32fast::hash(content).to_le_bytes() == *sum;
    match content.strip_prefix(MARK).filter(|_| is_whole) {
        Some([VERSION, message @ ..]) => Record::decode(message).or(Err(LoadError::Damaged)),
        Some([version, ..]) if *version > VERSION => Err(LoadError::Newer),
        _ => Err(LoadError::Damaged),
    }
}
