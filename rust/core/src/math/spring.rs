use std::ops::{Add, Mul, Sub};

/// Moves `value` toward `target` as a critically damped spring, exactly for any `delta`. Neither
/// the value nor its speed ever jumps. It is nine tenths of the way there after `time` seconds.
pub fn ease<T>(value: &mut T, speed: &mut T, target: T, time: f32, delta: f32)
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    /// Solves (1 + x) / e^x = 0.1.
    const NINE_TENTHS: f32 = 3.89;
    let rate = NINE_TENTHS / time;
    let offset = *value - target;
    let drift = (*speed + offset * rate) * delta;
    let decay = (-rate * delta).exp();
    *value = target + (offset + drift) * decay;
    *speed = (*speed - drift * rate) * decay;
}

/// From 0 to 1 as `share` goes from 0 to 1, starting and ending at rest.
pub const fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
