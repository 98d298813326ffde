//! The engine's own move, made safe.

use glam::Vec3;

use crate::{Character, Slid};

/// Skins into the level at which a slide has gone wrong.
const SUNK_SKINS: f32 = 1.0;

/// [`crate::Motor::slide`], but never ending inside the level. GodotPhysics3D now and then leaves
/// a body several centimetres into a large face.
pub(super) fn move_by(character: &mut Character, velocity: Vec3, delta: f32) -> Slid {
    let tuning = character.tuning;
    let from = character.motor.feet();
    let slid = character.motor.slide(velocity, delta);
    let to = character.motor.feet();
    let hull = tuning.hull(character.memory.crouching);
    let inner = hull.grown(-SUNK_SKINS * tuning.skin());
    if to != from && !character.probe().fits(inner, to) && character.motor.is_overlapping() {
        let probe = &mut character.probe();
        // Lifting it out keeps the progress. Going back would only repeat the same slide.
        if let Some(free) = probe
            .unstick(hull, to, tuning.radius / 2.0)
            .or_else(|| (!probe.fits(inner, to) && probe.fits(inner, from)).then_some(from))
        {
            character.motor.place(free);
        }
    }
    slid
}
