//! A climb in a saved state.

use super::Climb;
use crate::model::pace::{Pace, PaceRecord};
use crate::model::record::{self, Finder, LimbRecord, Namer, Saved};
use crate::{HeightClass, Kind, LimbTarget, Plan, Route};

/// By the numbers that they are saved as.
const KINDS: [Kind; 3] = [Kind::Mantle, Kind::Vault, Kind::Crawl];
const HEIGHT_CLASSES: [HeightClass; 3] = [HeightClass::Step, HeightClass::Box, HeightClass::Wall];

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(uint32, tag = "1")]
    pub kind: u32,
    #[prost(uint32, tag = "2")]
    pub height_class: u32,
    #[prost(float, tag = "3")]
    pub height: f32,
    #[prost(bool, tag = "4")]
    pub caught: bool,
    #[prost(float, repeated, tag = "5")]
    pub edge: Vec<f32>,
    #[prost(float, repeated, tag = "6")]
    pub far_edge: Vec<f32>,
    #[prost(float, repeated, tag = "7")]
    pub wall_normal: Vec<f32>,
    #[prost(float, repeated, tag = "8")]
    pub route: Vec<f32>,
    #[prost(bool, tag = "9")]
    pub crouched: bool,
    #[prost(float, repeated, tag = "10")]
    pub left_hand: Vec<f32>,
    #[prost(float, repeated, tag = "11")]
    pub right_hand: Vec<f32>,
    #[prost(string, optional, tag = "12")]
    pub base: Option<String>,
    #[prost(float, repeated, tag = "13")]
    pub exit_velocity: Vec<f32>,
    #[prost(float, repeated, tag = "14")]
    pub base_pose: Vec<f32>,
    #[prost(message, optional, tag = "15")]
    pub pace: Option<PaceRecord>,
    #[prost(float, tag = "16")]
    pub elapsed: f32,
    #[prost(float, tag = "17")]
    pub distance: f32,
    #[prost(float, repeated, tag = "18")]
    pub feet: Vec<f32>,
    #[prost(float, repeated, tag = "19")]
    pub ride: Vec<f32>,
    #[prost(float, repeated, tag = "20")]
    pub base_velocity: Vec<f32>,
    #[prost(float, tag = "21")]
    pub impact_speed: f32,
    #[prost(float, repeated, tag = "22")]
    pub first_base_velocity: Vec<f32>,
    #[prost(message, repeated, tag = "23")]
    pub held: Vec<LimbRecord>,
}

impl Saved for Climb {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        let plan = &self.plan;
        Record {
            kind: record::number_of(plan.kind, &KINDS),
            height_class: record::number_of(plan.height_class, &HEIGHT_CLASSES),
            height: plan.height,
            caught: plan.caught,
            edge: record::of_vector(plan.edge),
            far_edge: record::of_optional(plan.far_edge),
            wall_normal: record::of_vector(plan.wall_normal),
            route: plan.route.save(),
            crouched: plan.crouched,
            left_hand: record::of_pose(plan.hands[0]),
            right_hand: record::of_pose(plan.hands[1]),
            base: names.body(plan.base, self.ride.transform_point3(plan.edge)),
            exit_velocity: record::of_vector(plan.exit_velocity),
            base_pose: record::of_pose(plan.base_pose),
            pace: Some(plan.pace.save()),
            elapsed: self.elapsed,
            distance: self.distance,
            feet: record::of_vector(self.feet),
            ride: record::of_pose(self.ride),
            base_velocity: record::of_vector(self.base_velocity),
            impact_speed: plan.impact_speed,
            first_base_velocity: record::of_vector(self.first_base_velocity),
            held: plan.held.map_or_else(Vec::new, |held| {
                record::of_limbs(held.map(|pose| LimbTarget { pose, weight: 1.0 }))
            }),
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        let (edge, ride) = (record::place(&saved.edge)?, record::pose(&saved.ride)?);
        let plan = Plan {
            kind: *KINDS.get(saved.kind as usize)?,
            height_class: *HEIGHT_CLASSES.get(saved.height_class as usize)?,
            height: record::height(saved.height)?,
            caught: saved.caught,
            impact_speed: record::speed(saved.impact_speed)?,
            edge,
            far_edge: record::optional(&saved.far_edge, record::place)?,
            wall_normal: record::unit(&saved.wall_normal)?,
            route: Route::load(&saved.route)?,
            crouched: saved.crouched,
            hands: [record::transform(&saved.left_hand)?, record::transform(&saved.right_hand)?],
            held: (!saved.held.is_empty())
                .then_some(record::limbs(&saved.held)?.map(|hand| hand.pose)),
            base: names.body(saved.base, ride.transform_point3(edge)),
            exit_velocity: record::velocity(&saved.exit_velocity)?,
            base_pose: record::pose(&saved.base_pose)?,
            pace: Pace::load(saved.pace?)?,
        };
        Some(Self {
            plan,
            elapsed: record::seconds(saved.elapsed)?,
            distance: record::length(saved.distance)?,
            feet: record::place(&saved.feet)?,
            ride,
            base_velocity: record::velocity(&saved.base_velocity)?,
            first_base_velocity: record::velocity(&saved.first_base_velocity)?,
        })
    }
}
