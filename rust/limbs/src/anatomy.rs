use glam::Vec3;

pub(crate) const GRAVITY: f32 = 9.81;

/// In kilograms. The hands and feet stand for whole limbs, which also keeps the joints stiff.
pub(crate) const TORSO_MASS: f32 = 56.0;
pub(crate) const LIMB_MASS: f32 = 3.0;

/// The whole body's, in newtons.
pub(crate) const WEIGHT: f32 = (TORSO_MASS + 4.0 * LIMB_MASS) * GRAVITY;

/// In metres.
pub(crate) const TORSO_RADIUS: f32 = 0.14;
pub(crate) const TORSO_HALF_AXIS: f32 = 0.22;
pub(crate) const END_RADIUS: f32 = 0.02;

/// In the torso's space, where +Y is toward the head and -Z toward the wall.
pub(crate) const HEAD: Vec3 = Vec3::new(0.0, 0.47, 0.0);
const SHOULDER: Vec3 = Vec3::new(0.18, 0.25, 0.0);
const HIP: Vec3 = Vec3::new(0.1, -0.25, 0.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limb {
    LeftHand,
    RightHand,
    LeftFoot,
    RightFoot,
}

impl Limb {
    pub const ALL: [Self; 4] = [Self::LeftHand, Self::RightHand, Self::LeftFoot, Self::RightFoot];

    pub fn is_hand(self) -> bool {
        matches!(self, Self::LeftHand | Self::RightHand)
    }

    /// Turns a vector on the right side of the body into this limb's.
    pub(crate) fn mirror(self, vector: Vec3) -> Vec3 {
        if matches!(self, Self::LeftHand | Self::LeftFoot) {
            vector.with_x(-vector.x)
        } else {
            vector
        }
    }

    /// The shoulder or hip, in the torso's space.
    pub(crate) fn root(self) -> Vec3 {
        self.mirror(if self.is_hand() { SHOULDER } else { HIP })
    }
}

/// The fields are the properties of `LimbClimber3D`, which describes each of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    pub arm_length: f32,
    pub leg_length: f32,
    pub grab_radius: f32,
    pub strength: f32,
    pub one_arm_time: f32,
    pub recovery_time: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        arm_length: 0.7,
        leg_length: 0.9,
        grab_radius: 0.15,
        strength: 1.0,
        one_arm_time: 12.0,
        recovery_time: 5.0,
    };

    pub fn length(&self, limb: Limb) -> f32 {
        if limb.is_hand() { self.arm_length } else { self.leg_length }
    }

    /// The first impossible setting, and its cure.
    pub fn problem(&self) -> Option<String> {
        let ranges = [
            ("arm_length", self.arm_length, 0.2, 2.0),
            ("leg_length", self.leg_length, 0.2, 2.0),
            ("grab_radius", self.grab_radius, 0.02, 0.5),
            ("strength", self.strength, 0.1, 2.0),
            ("one_arm_time", self.one_arm_time, 0.5, 10_000.0),
            ("recovery_time", self.recovery_time, 0.1, 10_000.0),
        ];
        let (name, value, least, most) =
            ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value))?;
        Some(format!("{name} is {value}. Set it between {least} and {most}."))
    }
}
