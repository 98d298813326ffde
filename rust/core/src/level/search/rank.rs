//! Orders lips by what the view says that the player means.

use super::Lane;
use super::lips::{Lip, Lips};
use crate::level::probe::Probe;

/// Looking up takes the highest lip first. Otherwise an opening that is looked into comes first,
/// and then the lowest lip, which is the order that they come in.
pub(super) fn sort(probe: &mut Probe, lane: &Lane, lips: &mut Lips) {
    if lane.looks_up {
        lips.reverse();
    } else if let Some(index) =
        (1..lips.len()).rev().find(|&index| is_looked_into(probe, lane, &lips[index]))
    {
        lips[..=index].rotate_right(1);
    }
}

/// Whether the view passes over `lip` and under a roof.
fn is_looked_into(probe: &mut Probe, lane: &Lane, lip: &Lip) -> bool {
    let tuning = probe.tuning;
    let eye = lane.axis(tuning.eye_height(lane.seeker.crouching));
    let look = lane.seeker.intent.look();
    let inside = lip.point + lip.inward * tuning.min_tread();
    let view = look * (inside - eye).dot(lip.inward) / look.dot(lip.inward).max(f32::EPSILON);
    let above_lip = lane.up.of(eye + view - lip.point);
    let opening = 0.0..tuning.standing_height;
    opening.contains(&above_lip)
        && probe.ray(eye, view).is_none()
        && probe.ray(eye + view, lane.up.by(opening.end - above_lip)).is_some()
}
