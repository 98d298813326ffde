//! The one solver for elbows and knees.

use glam::Vec3;

/// From a limb's root to its middle joint, when its end is at `reach` from the root. `bend` is the
/// unit vector, at right angles to `reach`, along which the joint stands out.
pub fn middle_joint([upper, lower]: [f32; 2], reach: Vec3, bend: Vec3) -> Vec3 {
    let span_squared = reach.length_squared();
    let share = 0.5 + (upper * upper - lower * lower) / (2.0 * span_squared).max(f32::MIN_POSITIVE);
    reach * share + bend * (upper * upper - share * share * span_squared).max(0.0).sqrt()
}
