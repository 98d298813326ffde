//! What the body remembers, whichever move is running.

use glam::Vec3;

use super::buttons::{Buttons, ButtonsRecord};
use super::eyes::Lag;
use super::reaching::{Reaching, ReachingRecord};
use super::walls::{WallMemory, WallRecord};
use super::weight::{Load, LoadRecord};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::{BodyId, MAX_DELTA, MISSING, Tuning};

/// Far more ticks than a game runs, and far fewer than overflow.
const MAX_TICKS: u64 = 1 << 48;

/// Seconds after a cancelled move before a ledge is caught again, so that the body really falls.
const CATCH_DELAY: f32 = 0.4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BodyMemory {
    pub buttons: Buttons,
    /// Seconds until a ledge or a grip may be caught again.
    pub catch_delay: f32,
    /// Where the last tick left the feet.
    pub feet: Option<Vec3>,
    /// The velocity that the last tick left.
    pub velocity: Vec3,
    /// Where the view pointed in the last tick.
    pub heading: Vec3,
    /// Ticks since the body was spawned or teleported, up to 255.
    pub ticks_here: u8,
    /// Whether the floor contact is still that of the place before a teleport.
    pub displaced: bool,
    /// Metres fallen in the last tick.
    pub fallen: f32,
    pub crouching: bool,
    /// A prone body counts as crouching too.
    pub prone: bool,
    pub crushed: bool,
    pub eye_lag: Lag,
    pub step_lag: Lag,
    /// Steps, from 0 to 2. A foot lands on each whole number.
    pub stride: f32,
    pub ticks: u64,
    /// The moving floor that the body stands on.
    pub base: Option<BodyId>,
    /// That floor's velocity. In the air, what is kept of the last base's.
    pub base_velocity: Vec3,
    /// How far the base carried the body in the last tick.
    pub carried: Vec3,
    pub walls: WallMemory,
    pub reaching: Reaching,
    /// The share of the grip's stamina that has been used.
    pub fatigue: f32,
    pub load: Load,
}

impl BodyMemory {
    /// Of the capsule.
    pub fn height(&self, tuning: &Tuning) -> f32 {
        if self.prone { tuning.prone_hull().capsule.height } else { tuning.height(self.crouching) }
    }

    pub fn delay_catch(&mut self) {
        self.catch_delay = CATCH_DELAY;
    }

    pub fn set_stamina(&mut self, share: f32) {
        if !share.is_nan() {
            self.fatigue = 1.0 - share.clamp(0.0, 1.0);
        }
    }

    /// Above the feet, eased through crouching and steps.
    pub fn eye_height(&self, tuning: &Tuning) -> f32 {
        self.height(tuning) - tuning.eye_depth() + self.eye_lag.metres
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct BodyRecord {
    #[prost(message, optional, tag = "1")]
    pub buttons: Option<ButtonsRecord>,
    #[prost(float, tag = "2")]
    pub catch_delay: f32,
    #[prost(float, repeated, tag = "3")]
    pub feet: Vec<f32>,
    #[prost(float, repeated, tag = "4")]
    pub velocity: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    pub heading: Vec<f32>,
    #[prost(uint32, tag = "6")]
    pub ticks_here: u32,
    #[prost(float, tag = "7")]
    pub fallen: f32,
    #[prost(bool, tag = "8")]
    pub crouching: bool,
    #[prost(float, tag = "9")]
    pub eye_lag: f32,
    #[prost(float, tag = "10")]
    pub eye_speed: f32,
    #[prost(float, tag = "11")]
    pub stride: f32,
    #[prost(uint64, tag = "12")]
    pub ticks: u64,
    #[prost(bool, tag = "13")]
    pub displaced: bool,
    #[prost(bool, tag = "14")]
    pub crushed: bool,
    #[prost(string, optional, tag = "15")]
    pub base: Option<String>,
    #[prost(float, repeated, tag = "16")]
    pub base_velocity: Vec<f32>,
    #[prost(float, repeated, tag = "17")]
    pub carried: Vec<f32>,
    #[prost(message, optional, tag = "18")]
    pub walls: Option<WallRecord>,
    #[prost(message, optional, tag = "19")]
    pub reaching: Option<ReachingRecord>,
    #[prost(float, tag = "20")]
    pub fatigue: f32,
    #[prost(float, tag = "21")]
    pub step_lag: f32,
    #[prost(float, tag = "22")]
    pub step_speed: f32,
    #[prost(bool, tag = "23")]
    pub prone: bool,
    #[prost(message, optional, tag = "24")]
    pub load: Option<LoadRecord>,
}

impl Saved for BodyMemory {
    type Record = BodyRecord;

    fn save(&self, names: &mut Namer) -> BodyRecord {
        BodyRecord {
            buttons: Some(self.buttons.save()),
            catch_delay: self.catch_delay,
            feet: record::of_optional(self.feet),
            velocity: record::of_vector(self.velocity),
            heading: record::of_vector(self.heading),
            ticks_here: self.ticks_here.into(),
            fallen: self.fallen,
            crouching: self.crouching,
            eye_lag: self.eye_lag.metres,
            eye_speed: self.eye_lag.speed,
            step_lag: self.step_lag.metres,
            step_speed: self.step_lag.speed,
            stride: self.stride,
            ticks: self.ticks,
            displaced: self.displaced,
            crushed: self.crushed,
            base: self.base.and_then(|base| names.body(base, self.feet.unwrap_or_default())),
            base_velocity: record::of_vector(self.base_velocity),
            carried: record::of_vector(self.carried),
            walls: record::save_if_any(&self.walls, names),
            reaching: record::save_if_any(&self.reaching, names),
            fatigue: self.fatigue,
            prone: self.prone,
            load: record::save_if_any(&self.load, names),
        }
    }

    fn load(saved: BodyRecord, names: &mut Finder) -> Option<Self> {
        let lag = |metres: f32, speed: f32| {
            record::speed(speed.abs())?;
            Some(Lag { metres: record::height(metres)?, speed })
        };
        let feet = record::optional(&saved.feet, record::place)?;
        Some(Self {
            base: Some(names.body(saved.base, feet.unwrap_or_default()))
                .filter(|id| id.0 != MISSING),
            base_velocity: record::velocity(&saved.base_velocity)?,
            carried: record::place(&saved.carried)?,
            walls: Saved::load(saved.walls.unwrap_or_default(), names)?,
            reaching: Saved::load(saved.reaching.unwrap_or_default(), names)?,
            fatigue: record::share(saved.fatigue)?,
            buttons: Buttons::load(&saved.buttons.unwrap_or_default())?,
            catch_delay: record::seconds(saved.catch_delay)?,
            feet,
            velocity: record::velocity(&saved.velocity)?,
            heading: record::unit_or_zero(&saved.heading)?,
            ticks_here: saved.ticks_here.try_into().ok()?,
            displaced: saved.displaced,
            fallen: record::within(saved.fallen, 0.0..=record::MAX_SPEED * MAX_DELTA)?,
            crouching: saved.crouching || saved.prone,
            prone: saved.prone,
            load: Saved::load(saved.load.unwrap_or_default(), names)?,
            crushed: saved.crushed,
            eye_lag: lag(saved.eye_lag, saved.eye_speed)?,
            step_lag: lag(saved.step_lag, saved.step_speed)?,
            stride: record::within(saved.stride, 0.0..=2.0)?,
            ticks: Some(saved.ticks).filter(|ticks| *ticks <= MAX_TICKS)?,
        })
    }
}
