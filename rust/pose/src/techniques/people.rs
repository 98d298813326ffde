//! How real people's joints move over a stride.
//!
//! The curves are fitted to the mean strides of walks that Schreiber and Moissenet captured (2019), and
//! of runs that Hamner and Delp did (2013).

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2};

use crate::build::Build;

/// What a curve is of, for the left side. All but the hips' height are angles.
#[derive(Clone, Copy)]
pub(crate) enum Curve {
    Knee,
    /// Ahead of hanging, and up from standing flat.
    Thigh,
    Toes,
    /// In legs, from its mean.
    Hips,
    /// To the left, and with the right side up.
    PelvisYaw,
    PelvisRoll,
    ShouldersYaw,
    UpperArm,
    Elbow,
    Lean,
}

/// A mean, and the cosine and the sine of five harmonics. They are in degrees, or hundredths of a leg.
type Series = [f32; 11];

/// For 1.4, 3, 4 and 5 m/s, each [`Curve`]. The left foot lands at 0.
#[rustfmt::skip]
const CAPTURED: [[Series; 10]; 4] = [
    [
        [22.1, -7.9, -18.9, -7.4, 14.2, 3.2, 3.2, 0.0, 1.2, 0.7, 0.0],
        [5.3, 18.7, -10.4, -3.5, 1.7, 0.9, 1.4, 0.0, 0.3, 0.3, 0.2],
        [-14.6, 26.9, 15.2, 1.3, -19.4, -3.6, 0.9, 0.3, -2.8, -1.3, -0.1],
        [0.0, 0.0, -0.1, -2.2, 0.3, 0.0, 0.0, 0.1, 0.1, 0.0, 0.0],
        [0.0, -4.3, -1.0, -0.1, 0.2, -0.1, 1.0, 0.0, 0.1, -0.1, 0.3],
        [0.0, -1.7, -1.9, 0.0, 0.0, 0.8, -1.3, 0.0, 0.1, 0.2, -0.1],
        [0.0, 3.2, -1.9, -0.2, -0.1, 0.2, 0.0, 0.0, 0.0, -0.1, 0.0],
        [-8.9, -14.6, 4.0, -0.5, -0.4, -0.1, 0.3, 0.2, 0.0, 0.0, 0.1],
        [37.6, -15.2, 0.6, 2.8, -0.7, -0.4, -0.2, -0.1, 0.1, 0.0, -0.1],
        [3.2, -0.2, -0.1, -0.5, -0.6, 0.0, 0.0, -0.1, -0.2, 0.0, 0.0],
    ],
    [
        [45.5, -22.0, -20.4, 2.3, 23.1, -0.6, 4.0, 0.9, 0.2, 0.4, 0.5],
        [8.2, 13.7, -20.7, -0.7, 7.6, 0.3, 2.2, 0.0, 0.0, 0.2, 0.3],
        [-35.9, 49.4, -0.2, -5.5, -7.3, -3.8, -1.0, -1.7, -1.7, -0.6, 0.1],
        [0.0, 0.0, 0.1, -1.2, -4.8, 0.0, 0.0, 0.0, -0.2, 0.0, 0.0],
        [0.0, 1.9, 0.6, 0.1, 0.2, 0.1, 0.1, 0.2, 0.0, 0.2, 0.3],
        [0.0, -3.1, 0.9, 0.0, 0.0, 0.9, -1.5, 0.0, 0.0, -0.1, -0.1],
        [0.0, 7.0, -8.8, 0.1, 0.1, -0.1, 0.5, 0.0, 0.0, -0.1, 0.0],
        [-35.2, -9.5, 17.6, -0.9, 2.5, -0.4, 0.2, -0.5, 0.1, 0.0, 0.0],
        [110.8, -1.5, 6.7, -0.5, -7.4, 0.3, 0.5, 1.1, -0.4, -0.1, -0.1],
        [12.3, 0.1, 0.2, -0.5, 1.1, 0.0, 0.0, -0.2, -0.1, 0.0, 0.0],
    ],
    [
        [52.3, -30.5, -24.3, 6.0, 23.9, -1.4, 5.5, -0.1, 0.5, 0.8, 0.3],
        [9.3, 14.7, -27.2, -0.2, 7.9, 0.4, 3.1, -0.5, 0.2, 0.2, 0.3],
        [-42.7, 58.0, -5.1, -7.0, -6.5, -3.2, -0.5, -2.3, -2.1, -0.6, -0.6],
        [0.0, 0.1, 0.0, -1.5, -4.4, 0.0, 0.0, 0.0, -0.3, 0.0, 0.0],
        [0.0, 2.7, 1.1, 0.2, 0.2, 0.0, 0.2, 0.0, 0.0, 0.1, 0.2],
        [0.0, -3.6, 2.2, 0.0, -0.1, 0.6, -1.8, 0.1, 0.1, 0.1, 0.2],
        [0.0, 7.9, -10.4, 0.2, -0.2, 0.1, 0.3, 0.0, -0.1, -0.1, 0.0],
        [-36.2, -10.6, 21.2, -1.1, 1.7, -0.3, -0.1, -0.5, 0.0, -0.2, -0.2],
        [112.0, -1.3, 9.6, -2.1, -8.3, 0.7, 0.4, 1.0, -0.4, 0.0, 0.0],
        [12.7, 0.3, -0.1, -0.1, 1.6, 0.0, 0.0, -0.4, 0.0, 0.0, 0.0],
    ],
    [
        [56.6, -33.6, -25.6, 6.1, 24.4, -1.7, 5.8, -0.4, 0.1, 1.2, 0.0],
        [11.1, 16.3, -30.2, -1.0, 8.2, 0.4, 3.5, -0.6, -0.1, 0.5, 0.2],
        [-45.6, 63.6, -6.6, -8.7, -7.4, -3.3, -0.2, -2.6, -1.8, -0.6, -0.5],
        [0.0, -0.2, -0.1, -1.1, -3.7, 0.0, 0.0, 0.0, -0.2, 0.0, 0.0],
        [0.0, 3.7, 2.4, 0.2, 0.3, 0.5, 0.7, 0.0, 0.2, 0.1, 0.1],
        [0.0, -4.0, 2.0, 0.0, -0.2, 0.7, -2.5, 0.0, 0.0, -0.1, 0.2],
        [0.0, 8.0, -10.0, 0.0, 0.0, -0.2, 0.4, 0.0, -0.1, -0.1, -0.1],
        [-36.4, -10.4, 24.3, -1.7, 1.0, -0.1, -0.5, -0.8, -0.4, -0.3, -0.4],
        [107.1, -2.0, 11.0, -2.5, -8.6, 0.6, 0.9, 0.9, 0.0, -0.1, 0.1],
        [12.3, 0.3, 0.0, 0.0, 1.7, 0.0, 0.0, -0.5, -0.1, 0.1, 0.0],
    ],
];

/// For the same speeds: the hips' mean height over the ankles in legs, and when the foot leaves.
const HEIGHTS: [f32; 4] = [0.972, 0.978, 0.972, 0.966];
const TOE_OFFS: [f32; 4] = [0.55, 0.3, 0.29, 0.29];

/// The stride of one speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct People {
    /// How much each captured speed counts.
    weights: [f32; 4],
    /// The share of a stride for which the figure's own foot is down.
    duty: f32,
}

impl People {
    /// `speed` is that of a grown person, and `run` goes from 0 for a walk to 1.
    pub fn new(speed: f32, run: f32, duty: f32) -> Self {
        // A sprint goes on a little past the fastest capture.
        let (four, five) = (
            (speed - 3.0).clamp(0.0, 1.0),
            (speed - 4.0).clamp(0.0, 1.0) + 0.4 * (speed - 5.0).clamp(0.0, 2.5),
        );
        Self { weights: [1.0 - run, run * (1.0 - four), run * (four - five), run * five], duty }
    }

    fn mixed(&self, values: impl Fn(usize) -> f32) -> f32 {
        (0..4)
            .filter(|speed| self.weights[*speed] != 0.0)
            .map(|speed| values(speed) * self.weights[speed])
            .sum()
    }

    /// In radians or legs, at a `phase` of the figure's own stride.
    pub fn at(&self, curve: Curve, phase: f32) -> f32 {
        let (first, mut wave) = (Vec2::from_angle(TAU * phase), Vec2::X);
        let waves = [(); 5].map(|()| {
            wave = wave.rotate(first);
            wave
        });
        let value = self.mixed(|speed| {
            let [mean, harmonics @ ..] = &CAPTURED[speed][curve as usize];
            let pairs = harmonics.as_chunks().0.iter().zip(waves);
            mean + pairs.map(|(pair, wave)| Vec2::from_array(*pair).dot(wave)).sum::<f32>()
        });
        if matches!(curve, Curve::Hips) { value / 100.0 } else { value.to_radians() }
    }

    /// The captured phase at which a leg is, `share` of the way through its swing.
    pub fn swinging(&self, share: f32) -> f32 {
        self.standing(1.0).lerp(1.0, share)
    }

    /// The same for a leg that is down.
    pub fn standing(&self, share: f32) -> f32 {
        self.duty.max(self.mixed(|speed| TOE_OFFS[speed])) * share
    }

    /// In legs, over the ankles.
    pub fn hips_height(&self, phase: f32) -> f32 {
        self.mixed(|speed| HEIGHTS[speed]) + self.at(Curve::Hips, phase)
    }

    /// Metres ahead of the hips, and above its place in a flat foot.
    pub fn ankle(&self, build: &Build, phase: f32) -> Vec2 {
        let (thigh, sizes) = (self.at(Curve::Thigh, phase), &build.limbs[3]);
        let hanging = |angle: f32| Vec2::new(angle.sin(), -angle.cos());
        let shin = thigh - self.at(Curve::Knee, phase);
        hanging(thigh) * sizes.upper
            + hanging(shin) * sizes.lower
            + Vec2::Y * self.hips_height(phase) * build.leg()
    }
}
