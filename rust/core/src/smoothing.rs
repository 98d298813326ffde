//! The one place at which a body is drawn: between its ticks, and eased over corrections.

use glam::{FloatExt, Quat, Vec3};

use crate::Up;

/// Metres off its course beyond which a body has been put somewhere else, and is not eased there.
pub const MAX_JUMP: f32 = 1.0;

/// Seconds in which nine tenths of a correction are eased out.
const CORRECTION_TIME: f32 = 0.3;

/// Metres a second at which that goes at most, and the metres past which a correction is a cut.
const MAX_CORRECTION_SPEED: f32 = 5.0;
const MAX_CORRECTION: f32 = 4.0;

/// Metres of a correction that are too little to see.
const SETTLED: f32 = 1e-4;

/// Seconds for which a body that is only ever loaded is taken to go on. Then it comes back.
const MAX_GUESS_TIME: f32 = 0.25;

/// Seconds from the present within which a loaded state is a correction, and not a saved game.
const RECENT: std::ops::Range<f32> = -0.25..1.0;

/// What is drawn of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drawn {
    /// Of the capsule.
    pub feet: Vec3,
    /// These two are in metres above `feet`. The first is [`crate::Report::step_lag`].
    pub step_lag: f32,
    pub eye_height: f32,
    /// [`crate::Report::stride`].
    pub stride: f32,
    pub up: Vec3,
}

impl Drawn {
    /// From the body's real `up` to the drawn one.
    pub fn tilt_from(&self, up: Up) -> Quat {
        // Quat::from_rotation_arc takes a small angle for none.
        let (axis, cosine) = (up.vector().cross(self.up), up.of(self.up));
        Quat::from_scaled_axis(axis.normalize_or_zero() * axis.length().atan2(cosine))
    }
}

/// A body as it really is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub actual: Drawn,
    /// Relative to the base.
    pub velocity: Vec3,
    pub base_velocity: Vec3,
    pub ticks: u64,
    /// The engine's count of physics frames, and the seconds in each.
    pub frame: u64,
    pub delta: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Track {
    last: Sample,
    /// At the end of the last physics frame but one, and of the last.
    drawn: [Drawn; 2],
    /// From the body to where it is drawn, for the sake of corrections.
    error: Vec3,
    /// Metres that the level lets it be drawn away from the body.
    room: Option<f32>,
    /// Seconds since a load, while no tick has followed it.
    since_load: Option<f32>,
    /// Whether loads alone move it, as they do another player's body.
    is_streamed: bool,
    cuts: u32,
}

impl Track {
    fn offset(&self) -> Vec3 {
        let time = self.since_load.filter(|_| self.is_streamed).unwrap_or(0.0);
        let ridden = self.last.base_velocity * time.min(MAX_GUESS_TIME);
        let own = self.last.velocity * time.min(2.0 * MAX_GUESS_TIME - time).max(0.0);
        self.error + ridden + own
    }

    fn redraw(&mut self) {
        let offset = self.offset().clamp_length_max(self.room.unwrap_or(f32::INFINITY));
        self.drawn[1] = Drawn { feet: self.last.actual.feet + offset, ..self.last.actual };
    }

    fn cut(&mut self, last: Sample) {
        let cuts = self.cuts.wrapping_add(1);
        *self = Self { last, drawn: [last.actual; 2], cuts, ..Self::default() };
    }

    fn has_jumped(&self, now: &Sample) -> bool {
        let speed = |it: &Sample| it.velocity.length() + it.base_velocity.length();
        let time = 2.0 * now.delta + self.since_load.unwrap_or(0.0).min(RECENT.end);
        let reach = MAX_JUMP + speed(now).max(speed(&self.last)) * time;
        now.actual.feet.distance(self.last.actual.feet) > reach
    }

    fn start_frame(&mut self, delta: f32) {
        self.drawn[0] = self.drawn[1];
        let closed = self.error * (1.0 - 0.1_f32.powf(delta / CORRECTION_TIME));
        self.error -= closed.clamp_length_max(MAX_CORRECTION_SPEED * delta);
        if self.error.length() < SETTLED {
            self.error = Vec3::ZERO;
        }
        self.since_load = self.since_load.map(|time| time + delta);
    }

    fn follow(&mut self, now: Sample) {
        if self.has_jumped(&now) {
            // It may be a shift of the world's origin, which changes nothing else about a figure.
            *self = Self { last: now, drawn: [now.actual; 2], cuts: self.cuts, ..Self::default() };
        }
        if now.ticks != self.last.ticks || now.actual.feet != self.last.actual.feet {
            (self.since_load, self.is_streamed) = (None, false);
        }
        self.last = now;
        self.redraw();
    }

    /// Takes a body that has been put at `now`, and goes on drawing it where it was.
    fn correct(&mut self, now: Sample) {
        if self.drawn[1].feet.distance(now.actual.feet) > MAX_CORRECTION {
            return self.cut(now);
        }
        (self.error, self.room) = (self.drawn[1].feet - now.actual.feet, None);
        (self.last, self.since_load) = (now, None);
        self.redraw();
    }

    fn load(&mut self, now: Sample) {
        let ahead = (now.ticks as f64 - self.last.ticks as f64) as f32 * now.delta;
        let is_streamed = self.since_load.is_some() && ahead > 0.0;
        if RECENT.contains(&ahead) && !self.has_jumped(&now) {
            self.correct(now);
        } else {
            self.cut(now);
        }
        (self.since_load, self.is_streamed) = (Some(0.0), is_streamed);
    }
}

/// Show it the body in each physics frame, and after each tick and load.
#[derive(Clone, Copy, Debug, Default)]
pub struct Smoother {
    track: Track,
    /// A replay in the same frame may undo a load, so what was drawn before it is kept.
    before_load: Option<Track>,
}

impl Smoother {
    pub fn new(now: Sample) -> Self {
        let mut smoother = Self::default();
        smoother.cut(now);
        smoother
    }

    /// Takes in whatever has happened to the body.
    pub fn follow(&mut self, now: Sample) {
        if now.frame != self.track.last.frame {
            self.before_load = None;
            self.track.start_frame(now.delta);
        }
        match self.before_load {
            Some(before) if now.ticks != self.track.last.ticks => {
                self.track = before;
                if now.ticks == before.last.ticks {
                    self.before_load = None;
                    self.track.correct(now);
                } else {
                    self.track.load(now);
                    self.track.is_streamed = false;
                }
            }
            _ => self.track.follow(now),
        }
    }

    /// A state has just been loaded. [`Self::follow`] has to have seen the body just before.
    pub fn load(&mut self, now: Sample) {
        self.track = *self.before_load.get_or_insert(self.track);
        self.track.load(now);
    }

    /// Eases the drawn place after a body that has just been moved. It too comes after a `follow`.
    pub fn correct(&mut self, now: Sample) {
        self.before_load = None;
        self.track.correct(now);
    }

    /// Draws the body where it is, with nothing in between.
    pub fn cut(&mut self, now: Sample) {
        self.before_load = None;
        self.track.cut(now);
    }

    /// [`Self::follow`], for a body that ticks in every drawn frame and has no frames between ticks.
    pub fn skip_to(&mut self, now: Sample) {
        self.follow(now);
        self.track.drawn[0] = self.track.drawn[1];
    }

    /// Keeps the drawn place out of the level. `room_for` gives as much of an offset as is free.
    pub fn keep_inside(&mut self, room_for: impl FnOnce(Vec3) -> Vec3) {
        let offset = self.track.offset();
        self.track.room = (offset != Vec3::ZERO).then(|| room_for(offset).length());
        self.track.redraw();
    }

    /// It changes with each teleport, load or correction that is not eased.
    pub fn cuts(&self) -> u32 {
        self.track.cuts
    }

    /// At `fraction` of the way through the last physics frame. Unless `interpolates_bases`, a
    /// moving base is drawn where that frame left it, and the body has to stay on it.
    pub fn at(&self, fraction: f32, interpolates_bases: bool) -> Drawn {
        let ([mut from, to], last) = (self.track.drawn, &self.track.last);
        if !interpolates_bases && from.feet != to.feet {
            from.feet += last.base_velocity * last.delta;
        }
        Drawn {
            feet: from.feet.lerp(to.feet, fraction),
            up: from.up.lerp(to.up, fraction).normalize_or(to.up),
            step_lag: from.step_lag.lerp(to.step_lag, fraction),
            eye_height: from.eye_height.lerp(to.eye_height, fraction),
            stride: from.stride + (to.stride - from.stride).rem_euclid(2.0) * fraction,
        }
    }
}
