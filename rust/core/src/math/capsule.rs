//! The shapes that the level is asked about.

use glam::Vec3;

/// An upright capsule. It is a sphere when `height` is twice `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub radius: f32,
    /// From tip to tip.
    pub height: f32,
}

impl Capsule {
    /// One that is too low for its `radius` is a smaller sphere.
    pub fn within(radius: f32, height: f32) -> Self {
        Self { radius: radius.min(height / 2.0), height }
    }
}

/// A capsule, and how far its centre is above the point that places it.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub capsule: Capsule,
    pub lift: f32,
}

impl Hull {
    /// Placed by its lowest point.
    pub fn on_feet(radius: f32, height: f32) -> Self {
        Self { capsule: Capsule::within(radius, height), lift: height / 2.0 }
    }

    /// Placed by its centre.
    pub fn sphere(radius: f32) -> Self {
        Self { capsule: Capsule { radius, height: 2.0 * radius }, lift: 0.0 }
    }

    /// Extended upwards by `length`.
    pub fn stretched(mut self, length: f32) -> Self {
        self.capsule.height += length;
        self.lift += length / 2.0;
        self
    }

    /// Fatter all round by `margin`.
    pub fn grown(mut self, margin: f32) -> Self {
        self.capsule.radius += margin;
        self.capsule.height += 2.0 * margin;
        self
    }
}

/// How far an axis may be from unit length. Godot's inspector rounds to three decimals.
const SCALE_TOLERANCE: f32 = 0.005;

/// Whether a basis with these axes leaves a capsule its size.
pub fn is_unscaled(axes: [Vec3; 3]) -> bool {
    axes.iter().all(|axis| (axis.length() - 1.0).abs() <= SCALE_TOLERANCE)
}
