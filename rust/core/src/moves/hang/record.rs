//! A hang in a saved state.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Hang;
use super::grasp::Grasp;
use super::travel::Travel;
use crate::level::holds::record::HoldRecord;
use crate::model::record::{self, Finder, LimbRecord, Namer, Saved};
use crate::{Phase, Route};

/// By the numbers that they are saved as.
const TRAVEL_PHASES: [Phase; 4] = [Phase::Reach, Phase::Lower, Phase::Shimmy, Phase::Leap];

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(message, optional, tag = "1")]
    pub hold: Option<HoldRecord>,
    #[prost(float, repeated, tag = "2")]
    pub offset: Vec<f32>,
    #[prost(message, optional, tag = "3")]
    pub travel: Option<TravelRecord>,
    #[prost(float, repeated, tag = "4")]
    pub input: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    pub queued: Vec<f32>,
    #[prost(bool, tag = "6")]
    pub refused: bool,
    #[prost(bool, tag = "7")]
    pub shimmying: bool,
    #[prost(bool, tag = "8")]
    pub braced: bool,
    #[prost(message, repeated, tag = "9")]
    pub feet: Vec<LimbRecord>,
    #[prost(float, repeated, tag = "10")]
    pub base_velocity: Vec<f32>,
    #[prost(float, tag = "11")]
    pub impact_speed: f32,
    #[prost(float, repeated, tag = "12")]
    pub left_offset: Vec<f32>,
    #[prost(float, repeated, tag = "13")]
    pub right_offset: Vec<f32>,
    #[prost(float, tag = "14")]
    pub cycle: f32,
    #[prost(bool, tag = "15")]
    pub goes_left: bool,
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct TravelRecord {
    #[prost(uint32, tag = "1")]
    pub phase: u32,
    #[prost(message, optional, tag = "2")]
    pub from: Option<HoldRecord>,
    #[prost(float, repeated, tag = "3")]
    pub from_offset: Vec<f32>,
    #[prost(float, repeated, tag = "4")]
    pub route: Vec<f32>,
    #[prost(float, tag = "5")]
    pub turn: f32,
    #[prost(float, tag = "6")]
    pub elapsed: f32,
    #[prost(float, tag = "7")]
    pub duration: f32,
}

impl Saved for Hang {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            travel: self.travel.as_ref().map(|travel| travel.save(names)),
            hold: Some((self.hold, self.frame).save(names)),
            offset: record::of_vector(self.offset),
            input: self.input.to_array().into(),
            queued: self.queued.iter().flat_map(Vec2::to_array).collect(),
            refused: self.refused,
            shimmying: self.shimmying,
            braced: self.braced,
            feet: record::of_limbs(self.feet),
            base_velocity: record::of_vector(self.base_velocity),
            impact_speed: self.impact_speed,
            left_offset: record::of_vector(self.grasp.offsets[0]),
            right_offset: record::of_vector(self.grasp.offsets[1]),
            cycle: self.grasp.cycle,
            goes_left: self.grasp.goes_left,
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        let travel = record::load_if_any(saved.travel, names)?;
        let (hold, frame) = Saved::load(saved.hold?, names)?;
        Some(Self {
            hold,
            frame,
            offset: record::offset(&saved.offset)?,
            travel,
            input: input(&saved.input)?.unwrap_or_default(),
            queued: input(&saved.queued)?,
            refused: saved.refused,
            shimmying: saved.shimmying,
            grasp: Grasp {
                offsets: [
                    record::offset(&saved.left_offset)?,
                    record::offset(&saved.right_offset)?,
                ],
                cycle: record::share(saved.cycle)?,
                goes_left: saved.goes_left,
            },
            braced: saved.braced,
            feet: record::limbs(&saved.feet)?,
            base_velocity: record::velocity(&saved.base_velocity)?,
            impact_speed: record::speed(saved.impact_speed)?,
        })
    }
}

fn input(saved: &[f32]) -> Option<Option<Vec2>> {
    match *saved {
        [] => Some(None),
        [x, y] if x.is_finite() && y.is_finite() => Some(Some(Vec2::new(x, y))),
        _ => None,
    }
}

impl Saved for Travel {
    type Record = TravelRecord;

    fn save(&self, names: &mut Namer) -> TravelRecord {
        TravelRecord {
            phase: record::number_of(self.phase, &TRAVEL_PHASES),
            from: self.from.map(|from| from.save(names)),
            from_offset: record::of_vector(self.from_offset),
            route: self.route.save(),
            turn: self.turn,
            elapsed: self.elapsed,
            duration: self.duration,
        }
    }

    fn load(saved: TravelRecord, names: &mut Finder) -> Option<Self> {
        Some(Self {
            phase: *TRAVEL_PHASES.get(saved.phase as usize)?,
            from: record::load_if_any(saved.from, names)?,
            from_offset: record::offset(&saved.from_offset)?,
            route: Route::load(&saved.route)?,
            turn: record::within(saved.turn, -TAU..=TAU)?,
            elapsed: record::seconds(saved.elapsed)?,
            duration: record::duration(saved.duration)?,
        })
    }
}
