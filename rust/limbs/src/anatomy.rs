use glam::Vec3;

pub(crate) const GRAVITY: f32 = 9.81;

/// In kilograms. The hands and feet stand for whole limbs, which also keeps the joints stiff.
pub(crate) const LIMB_MASS: f32 = 3.0;

/// The default body's, in newtons. Muscles are measured in it, so a heavier body is no stronger.
pub(crate) const WEIGHT: f32 = Tuning::DEFAULT.mass * GRAVITY;

/// The least and the most, in kilograms.
const MASSES: (f32, f32) = (25.0, 150.0);

/// In metres.
pub(crate) const END_RADIUS: f32 = 0.02;

/// In metres, at the default height. The last two are from the middle of the torso.
const TORSO_RADIUS: f32 = 0.14;
const TORSO_HALF_AXIS: f32 = 0.22;
const HALF_TRUNK: f32 = 0.25;
const HEAD: f32 = 0.47;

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

    /// The other hand, or the other foot.
    pub(crate) fn partner(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Turns a vector on the right side of the body into this limb's.
    pub(crate) fn mirror(self, vector: Vec3) -> Vec3 {
        if matches!(self, Self::LeftHand | Self::LeftFoot) {
            vector.with_x(-vector.x)
        } else {
            vector
        }
    }
}

/// The fields are the properties of `LimbClimber3D`, which describes each of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub arm_length: f32,
    pub leg_length: f32,
    pub grab_radius: f32,
    pub strength: f32,
    pub one_arm_time: f32,
    pub recovery_time: f32,
    pub height: f32,
    pub shoulder_width: f32,
    pub hip_width: f32,
    pub mass: f32,
    pub turns_with_wall: bool,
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
        height: 1.75,
        shoulder_width: 0.36,
        hip_width: 0.2,
        mass: 68.0,
        turns_with_wall: true,
    };

    pub fn length(&self, limb: Limb) -> f32 {
        if limb.is_hand() { self.arm_length } else { self.leg_length }
    }

    /// With the lengths and widths of a person of `height`.
    pub fn with_height(self, height: f32) -> Self {
        let (usual, scale) = (Self::DEFAULT, height / Self::DEFAULT.height);
        Self {
            height,
            arm_length: usual.arm_length * scale,
            leg_length: usual.leg_length * scale,
            shoulder_width: usual.shoulder_width * scale,
            hip_width: usual.hip_width * scale,
            ..self
        }
    }

    /// With the height and the mass of a person who has so many metres from the hips to the shoulders.
    pub fn with_trunk(self, trunk: f32) -> Self {
        let (usual, scale) = (Self::DEFAULT, trunk / (2.0 * HALF_TRUNK));
        // People's mass goes by about the square of their height.
        let mass = (usual.mass * scale * scale).clamp(MASSES.0, MASSES.1);
        Self { height: usual.height * scale, mass, ..self }
    }

    pub(crate) fn scale(&self) -> f32 {
        self.height / Self::DEFAULT.height
    }

    /// The shoulder or hip, in the torso's space: +Y is toward the head and -Z toward the wall.
    pub(crate) fn root(&self, limb: Limb) -> Vec3 {
        let (width, side) =
            if limb.is_hand() { (self.shoulder_width, 1.0) } else { (self.hip_width, -1.0) };
        limb.mirror(Vec3::new(width / 2.0, side * HALF_TRUNK * self.scale(), 0.0))
    }

    /// The furthest apart that two limbs get.
    pub(crate) fn span(&self, one: Limb, other: Limb) -> f32 {
        self.length(one) + self.root(one).distance(self.root(other)) + self.length(other)
    }

    pub(crate) fn head(&self) -> Vec3 {
        Vec3::Y * HEAD * self.scale()
    }

    pub(crate) fn torso_radius(&self) -> f32 {
        TORSO_RADIUS * self.scale()
    }

    pub(crate) fn torso_half_axis(&self) -> f32 {
        TORSO_HALF_AXIS * self.scale()
    }

    pub(crate) fn torso_mass(&self) -> f32 {
        self.mass - 4.0 * LIMB_MASS
    }

    /// 1 for the default body.
    pub(crate) fn heaviness(&self) -> f32 {
        self.mass / Self::DEFAULT.mass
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
            ("body_height", self.height, 0.6, 4.0),
            ("shoulder_width", self.shoulder_width, 0.05, 1.2),
            ("hip_width", self.hip_width, 0.05, 1.0),
            ("body_mass", self.mass, MASSES.0, MASSES.1),
        ];
        let (name, value, least, most) =
            ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value))?;
        Some(format!("{name} is {value}. Set it between {least} and {most}."))
    }
}
