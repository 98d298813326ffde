//! The settings that a game changes from tick to tick, which a state therefore has too.

use glam::Vec3;

use crate::{Tuning, Up, model::record};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub speed_scale: f32,
    pub traction: f32,
    pub gravity_scale: f32,
    pub external_velocity: Vec3,
    pub up: Vec3,
}

/// A field is left out when it has its default.
#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Record {
    #[prost(float, optional, tag = "1")]
    speed_scale: Option<f32>,
    #[prost(float, optional, tag = "2")]
    traction: Option<f32>,
    #[prost(float, optional, tag = "3")]
    gravity_scale: Option<f32>,
    #[prost(float, repeated, tag = "4")]
    external_velocity: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    up: Vec<f32>,
}

impl Conditions {
    /// `None` while one of them is impossible, so that the rest of the state can still be saved.
    pub fn of(tuning: &Tuning) -> Option<Self> {
        let Tuning { speed_scale, traction, gravity_scale, external_velocity, up, .. } = *tuning;
        Self { speed_scale, traction, gravity_scale, external_velocity, up: up.vector() }.checked()
    }

    fn checked(self) -> Option<Self> {
        let Self { speed_scale, traction, gravity_scale, external_velocity, up } = self;
        let (up, rest) = (Up::new(up)?, Tuning::DEFAULT);
        let tuning = Tuning { speed_scale, traction, gravity_scale, external_velocity, up, ..rest };
        tuning.problem().is_none().then_some(self)
    }

    pub(super) fn save(&self) -> Record {
        let unless_one = |scale: f32| (scale != 1.0).then_some(scale);
        Record {
            speed_scale: unless_one(self.speed_scale),
            traction: unless_one(self.traction),
            gravity_scale: unless_one(self.gravity_scale),
            external_velocity: record::of_vector(self.external_velocity),
            up: record::of_optional((self.up != Vec3::Y).then_some(self.up)),
        }
    }

    pub(super) fn load(saved: Record) -> Option<Self> {
        let loaded = Self {
            speed_scale: saved.speed_scale.unwrap_or(1.0),
            traction: saved.traction.unwrap_or(1.0),
            gravity_scale: saved.gravity_scale.unwrap_or(1.0),
            external_velocity: record::velocity(&saved.external_velocity)?,
            up: record::optional(&saved.up, record::unit)?.unwrap_or(Vec3::Y),
        };
        loaded.checked()
    }
}
