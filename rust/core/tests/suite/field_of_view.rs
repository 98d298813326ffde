//! A script and the effects both change the field of view.

use glam::FloatExt;
use traversal_core::camera::Fov;

use crate::level::assert_near;

/// Runs `script` on every `stride`th frame under an effect, and gives the widest value and the one at rest.
fn play(added: f32, stride: usize, script: impl Fn(f32, f32) -> f32) -> (f32, f32) {
    let mut fov = Fov::default();
    let (mut now, mut widest) = (fov.show(75.0, 0.0), 0f32);
    for frame in 0..600 {
        if frame % stride == 0 && frame > 30 {
            now = script(now, (frame as f32 / 500.0).min(1.0));
        }
        now = fov.show(now, added * (frame as f32 / 20.0).min(1.0));
        widest = widest.max(now);
    }
    (widest, fov.show(now, 0.0))
}

#[test]
fn easing_it_does_not_ratchet() {
    for (added, stride) in [(3.0, 1), (6.0, 2), (15.0, 5)] {
        for (target, weight) in [(75.0, 0.02), (75.0, 0.1), (60.0, 0.05), (90.0, 0.1)] {
            let (widest, at_rest) = play(added, stride, |now, _| now.lerp(target, weight));
            assert!(widest <= target.max(75.0) + 2.0 * added, "{widest}");
            assert_near(at_rest, target, added * 1.5);
        }
    }
}

#[test]
fn a_value_that_is_set_or_tweened_is_kept() {
    for (added, stride) in [(3.0, 1), (6.0, 2), (15.0, 5)] {
        for target in [50.0, 75.0, 110.0] {
            assert_near(play(added, stride, |_, _| target).1, target, 1e-3);
            assert_near(play(added, stride, |_, share| 75f32.lerp(target, share)).1, target, 1e-3);
        }
    }
}
