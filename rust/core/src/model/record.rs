//! What the saved records share: checks of loaded numbers, and names in place of ids.
//!
//! A record is a Protocol Buffers message. A field that is missing reads as zero or empty, and one
//! that is unknown is skipped. So add a field under a new tag, and never reuse or retype a tag.
//! Each check gives `None` for a value that no game reaches.

use std::ops::RangeInclusive;

use glam::{Affine3A, Mat3, Vec3};

use super::things::{GripId, RailId};
use crate::{BodyId, LimbTarget, MISSING, MoveId};

/// Metres from the origin. Single precision is useless long before.
const MAX_COORDINATE: f32 = 1e9;

/// Metres within one move. The longest rope is 1,500.
const MAX_LENGTH: f32 = 1e4;

/// Metres a second.
pub(crate) const MAX_SPEED: f32 = 1e6;

/// The slowest climb that can be tuned takes seven hours.
const MAX_SECONDS: f32 = 1e7;

/// How far a scaled body's axes may be stretched or shrunk.
const MAX_SCALE: f32 = 1e6;

/// How far a unit vector's length may be from 1, or a right angle's cosine from 0.
const ROUNDING: f32 = 0.02;

/// A type that is saved as a record, apart from the fields that it works with.
pub(crate) trait Saved: Sized {
    type Record: prost::Message + Default;

    fn save(&self, names: &mut Namer) -> Self::Record;

    /// `None` for a record with an impossible value.
    fn load(saved: Self::Record, names: &mut Finder) -> Option<Self>;
}

/// Implements [`Saved`] for a type with nothing to save.
macro_rules! nothing_to_save {
    ($type:ty) => {
        impl $crate::model::record::Saved for $type {
            type Record = ();

            fn save(&self, _: &mut $crate::model::record::Namer) {}

            fn load((): (), _: &mut $crate::model::record::Finder) -> Option<Self> {
                Some(Self::default())
            }
        }
    };
}

pub(crate) use nothing_to_save;

nothing_to_save!(());

/// Something in the game that a memory refers to.
pub enum Reference<'a> {
    /// With a point that is near it.
    Body(&'a mut BodyId, Vec3),
    Grip(&'a mut GripId),
    Move(&'a mut MoveId),
    Rail(&'a mut RailId),
}

/// Turns ids into names that another process can find.
pub(crate) struct Namer<'a>(pub &'a mut dyn FnMut(&Reference) -> String);

impl Namer<'_> {
    pub fn body(&mut self, mut body: BodyId, near: Vec3) -> Option<String> {
        (body.0 != MISSING).then(|| self.0(&Reference::Body(&mut body, near)))
    }

    pub fn grip(&mut self, mut grip: GripId) -> Option<String> {
        (grip.0 != MISSING).then(|| self.0(&Reference::Grip(&mut grip)))
    }

    pub fn rail(&mut self, mut id: RailId) -> Option<String> {
        (id.0 != MISSING).then(|| self.0(&Reference::Rail(&mut id)))
    }

    pub fn custom(&mut self, mut id: MoveId) -> Option<String> {
        (id.0 != MISSING).then(|| self.0(&Reference::Move(&mut id)))
    }
}

/// Turns names back into ids. What is not found becomes [`MISSING`].
pub(crate) struct Finder<'a>(pub &'a mut dyn FnMut(&str, &Reference) -> Option<u64>);

impl Finder<'_> {
    pub fn body(&mut self, name: Option<String>, near: Vec3) -> BodyId {
        BodyId(self.find(name, &Reference::Body(&mut BodyId(MISSING), near)))
    }

    pub fn grip(&mut self, name: Option<String>) -> GripId {
        GripId(self.find(name, &Reference::Grip(&mut GripId(MISSING))))
    }

    pub fn rail(&mut self, name: Option<String>) -> RailId {
        RailId(self.find(name, &Reference::Rail(&mut RailId(MISSING))))
    }

    pub fn custom(&mut self, name: Option<String>) -> MoveId {
        MoveId(self.find(name, &Reference::Move(&mut MoveId(MISSING))))
    }

    fn find(&mut self, name: Option<String>, reference: &Reference) -> u64 {
        name.and_then(|name| self.0(&name, reference)).unwrap_or(MISSING)
    }
}

/// The default is saved as nothing.
pub(crate) fn save_if_any<T: Saved + Default + PartialEq>(
    value: &T,
    names: &mut Namer,
) -> Option<T::Record> {
    (*value != T::default()).then(|| value.save(names))
}

/// `Some(None)` for a record that is absent.
pub(crate) fn load_if_any<T: Saved>(
    saved: Option<T::Record>,
    names: &mut Finder,
) -> Option<Option<T>> {
    saved.map_or(Some(None), |saved| T::load(saved, names).map(Some))
}

/// Its place in `all`. One that is not listed is saved as a number that does not load.
pub(crate) fn number_of<T: PartialEq>(variant: T, all: &[T]) -> u32 {
    all.iter().take_while(|other| **other != variant).count() as u32
}

pub(crate) fn within(value: f32, range: RangeInclusive<f32>) -> Option<f32> {
    range.contains(&value).then_some(value)
}

pub(crate) fn seconds(value: f32) -> Option<f32> {
    within(value, 0.0..=MAX_SECONDS)
}

/// Seconds that are divided by.
pub(crate) fn duration(value: f32) -> Option<f32> {
    within(value, 1e-6..=MAX_SECONDS)
}

pub(crate) fn length(value: f32) -> Option<f32> {
    within(value, 0.0..=MAX_LENGTH)
}

/// A length that may be negative.
pub(crate) fn height(value: f32) -> Option<f32> {
    within(value, -MAX_LENGTH..=MAX_LENGTH)
}

pub(crate) fn speed(value: f32) -> Option<f32> {
    within(value, 0.0..=MAX_SPEED)
}

pub(crate) fn share(value: f32) -> Option<f32> {
    within(value, 0.0..=1.0)
}

/// Zero is saved as nothing.
pub(crate) fn of_vector(vector: Vec3) -> Vec<f32> {
    if vector == Vec3::ZERO { Vec::new() } else { vector.to_array().into() }
}

fn vector(saved: &[f32], most: f32) -> Option<Vec3> {
    let parts: [f32; 3] = if saved.is_empty() { [0.0; 3] } else { saved.try_into().ok()? };
    parts.iter().all(|part| part.abs() <= most).then_some(parts.into())
}

pub(crate) fn place(saved: &[f32]) -> Option<Vec3> {
    vector(saved, MAX_COORDINATE)
}

/// For a vector that is saved even when it is zero, and is otherwise absent.
pub(crate) fn optional(
    saved: &[f32],
    check: impl FnOnce(&[f32]) -> Option<Vec3>,
) -> Option<Option<Vec3>> {
    if saved.is_empty() { Some(None) } else { check(saved).map(Some) }
}

pub(crate) fn of_optional(vector: Option<Vec3>) -> Vec<f32> {
    vector.iter().flat_map(Vec3::to_array).collect()
}

pub(crate) fn offset(saved: &[f32]) -> Option<Vec3> {
    vector(saved, MAX_LENGTH)
}

pub(crate) fn velocity(saved: &[f32]) -> Option<Vec3> {
    vector(saved, MAX_SPEED)
}

pub(crate) fn unit(saved: &[f32]) -> Option<Vec3> {
    unit_or_zero(saved).filter(|unit| *unit != Vec3::ZERO)
}

pub(crate) fn unit_or_zero(saved: &[f32]) -> Option<Vec3> {
    vector(saved, 2.0).filter(|it| *it == Vec3::ZERO || (it.length() - 1.0).abs() <= ROUNDING)
}

/// The identity is saved as nothing.
pub(crate) fn of_pose(pose: Affine3A) -> Vec<f32> {
    if pose == Affine3A::IDENTITY { Vec::new() } else { pose.to_cols_array().into() }
}

/// A transform of any shape, even a flat one.
pub(crate) fn transform(saved: &[f32]) -> Option<Affine3A> {
    if saved.is_empty() {
        return Some(Affine3A::IDENTITY);
    }
    let parts: &[f32; 12] = saved.try_into().ok()?;
    let (axes, origin) = parts.split_at(9);
    place(origin)?;
    axes.iter().all(|part| part.abs() <= MAX_SCALE).then(|| Affine3A::from_cols_array(parts))
}

/// A transform that may be scaled, and has an inverse.
pub(crate) fn pose(saved: &[f32]) -> Option<Affine3A> {
    transform(saved).filter(|pose| {
        pose.matrix3.inverse_or_zero() != glam::Mat3A::ZERO
            && pose.matrix3.inverse().to_cols_array().iter().all(|part| part.abs() <= MAX_SCALE)
    })
}

/// A transform that only turns and moves.
pub(crate) fn rigid_pose(saved: &[f32]) -> Option<Affine3A> {
    transform(saved).filter(|pose| {
        let [x, y, z] = Mat3::from(pose.matrix3).to_cols_array_2d().map(Vec3::from);
        crate::is_unscaled([x, y, z])
            && [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() <= ROUNDING)
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct LimbRecord {
    #[prost(float, repeated, tag = "1")]
    pub pose: Vec<f32>,
    #[prost(float, tag = "2")]
    pub weight: f32,
}

pub(crate) fn of_limbs(pair: [LimbTarget; 2]) -> Vec<LimbRecord> {
    let saved = pair.map(|limb| LimbRecord { pose: of_pose(limb.pose), weight: limb.weight });
    if pair == [LimbTarget::default(); 2] { Vec::new() } else { saved.into() }
}

pub(crate) fn limbs(saved: &[LimbRecord]) -> Option<[LimbTarget; 2]> {
    let [left, right] = [0, 1].map(|side| {
        let Some(limb) = saved.get(side) else { return Some(LimbTarget::default()) };
        Some(LimbTarget { pose: transform(&limb.pose)?, weight: share(limb.weight)? })
    });
    Some([left?, right?])
}
