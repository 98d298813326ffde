//! A script and the effects both change the field of view.

use glam::FloatExt;
use traversal_core::camera::Fov;

use crate::level::assert_near;

const FRAMES: usize = 1500;

/// Runs `script` on every `stride`th frame under an effect. Gives what is drawn in each frame, and
/// the camera's value once the effect is over.
fn play(added: f32, stride: usize, script: impl Fn(f32, f32) -> f32) -> (Vec<f32>, f32) {
    let mut fov = Fov::default();
    let (mut now, mut drawn) = (fov.show(75.0, 0.0, 0.0).kept, Vec::new());
    for frame in 0..FRAMES {
        if frame % stride == 0 && frame > 30 {
            now = script(now, (frame as f32 / 500.0).min(1.0));
        }
        let widths = fov.show(now, added * (frame as f32 / 20.0).min(1.0), 1.0 / 60.0);
        now = widths.kept;
        drawn.push(widths.drawn);
    }
    (drawn, fov.show(now, 0.0, 1.0).kept)
}

#[test]
fn easing_it_arrives_smoothly_and_keeps_the_effect() {
    for (added, stride) in [(3.0, 1), (6.0, 2), (15.0, 5), (-8.0, 1)] {
        for (target, weight) in [(75.0, 0.05), (75.0, 0.1), (50.0, 0.05), (95.0, 0.1)] {
            let (drawn, at_rest) = play(added, stride, |now, _| now.lerp(target, weight));
            assert_near(drawn[FRAMES - 1], target + added, 0.01);
            assert_near(at_rest, target, 0.01);
            assert!(drawn.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 2.5), "{drawn:?}");
        }
    }
}

#[test]
fn a_value_that_is_set_or_tweened_is_kept() {
    for (added, stride) in [(3.0, 1), (6.0, 2), (15.0, 5)] {
        for target in [50.0, 75.0, 110.0] {
            let set = play(added, stride, |_, _| target);
            let tweened = play(added, stride, |_, share| 75f32.lerp(target, share));
            for (drawn, at_rest) in [set, tweened] {
                assert_near(drawn[FRAMES - 1], target + added, 0.01);
                assert_near(at_rest, target, 1e-3);
            }
        }
    }
}
