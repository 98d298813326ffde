//! A figure's measurements, in its own space as it stands.

use glam::Vec3;

/// Metres from the floor to the hip joints of the person that the poses are written for.
const USUAL_HIP_HEIGHT: f32 = 0.94;

#[derive(Clone, Debug)]
pub(crate) struct Build {
    /// From between the hip joints to the first bone of the spine, and so on to the chest's.
    pub spine: Vec<Vec3>,
    /// From the chest's bone to the head's.
    pub neck: Vec3,
    /// From the head's bone to the top of the head.
    pub crown: f32,
    pub limbs: [LimbBuild; 4],
    /// Above the sole.
    pub ankle: f32,
    /// From the ankle to the ball of the foot, where the toes bend.
    pub ball: Vec3,
    /// From the wrist to the knuckles.
    pub palm: f32,
    /// From the hips up to the shoulders.
    pub trunk: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LimbBuild {
    /// The shoulder from the chest's bone, or the hip joint from between the two.
    pub root: Vec3,
    /// What a shoulder shrugs round. Without a clavicle, it is `root`.
    pub pivot: Vec3,
    pub upper: f32,
    pub lower: f32,
}

/// What a climber needs to know of a figure, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Measurements {
    /// From the shoulder to the knuckles, and from the hip to the sole.
    pub arm: f32,
    pub leg: f32,
    /// From the hips up to the shoulders.
    pub trunk: f32,
    /// Between the joints.
    pub shoulder_width: f32,
    pub hip_width: f32,
}

impl Build {
    pub fn measurements(&self) -> Measurements {
        let width = |left: usize| self.limbs[left].root.distance(self.limbs[left + 1].root);
        Measurements {
            arm: self.arm() + self.palm,
            leg: self.hip_height(),
            trunk: self.trunk,
            shoulder_width: width(0),
            hip_width: width(2),
        }
    }

    pub fn length(&self, limb: usize) -> f32 {
        self.limbs[limb].upper + self.limbs[limb].lower
    }

    pub fn arm(&self) -> f32 {
        self.length(1)
    }

    pub fn leg(&self) -> f32 {
        self.length(3)
    }

    /// With straight legs.
    pub fn hip_height(&self) -> f32 {
        self.leg() + self.ankle
    }

    /// From the hips to the head's bone.
    pub fn back(&self) -> f32 {
        self.spine.iter().sum::<Vec3>().y + self.neck.y
    }

    /// Scales what is as thick as a limb or a trunk. It is 1 for a grown person.
    pub fn size(&self) -> f32 {
        (self.hip_height() + self.back() + self.crown) / (USUAL_HIP_HEIGHT + 0.86)
    }

    /// From 0 for a person to 1 for a cartoon with a big head, whose arms have to stand off.
    pub fn stockiness(&self) -> f32 {
        crate::math::ramp(self.back() / self.leg(), 0.95, 1.6)
    }

    /// From the ankle ahead to the tip of the toes.
    pub fn foot_length(&self) -> f32 {
        -1.45 * self.ball.z
    }
}
