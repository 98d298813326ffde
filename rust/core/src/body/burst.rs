/// A push that covers a distance in a duration while fading steadily to nothing, as a jump's rise does.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub distance: f32,
    pub duration: f32,
}

impl Burst {
    pub fn speed_at(self, elapsed: f32) -> f32 {
        self.deceleration() * (self.duration - elapsed).max(0.0)
    }

    pub fn deceleration(self) -> f32 {
        2.0 * self.distance / self.duration.powi(2)
    }

    /// Over the tick that starts at `elapsed`, even if the burst ends part of the way through it.
    pub fn mean_speed(self, elapsed: f32, delta: f32) -> f32 {
        let active = (self.duration - elapsed).clamp(0.0, delta);
        self.speed_at(elapsed).midpoint(self.speed_at(elapsed + delta)) * active / delta
    }
}
