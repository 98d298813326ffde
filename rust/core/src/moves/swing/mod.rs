//! Swinging on a bar or a rope.

mod pendulum;

use glam::{Affine3A, Vec3};
use pendulum::Pendulum;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Steps, facing};
use crate::body::reaching::DRAW_SPEED;
use crate::body::ride::{Ride, RideRecord};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::level::bends::Bends;
use crate::level::rails::{Rail, RailKind};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    Button, CameraSlot, Event, Phase, Reason, Report, StateName, Technique, Tuning, WayKind,
};

settings! {
    group "Swinging" {
        /// How hard input pumps a swing, in metres per second squared.
        swing_pump: f32 = 3.0, limits(0.0, 100.0), slider(0.0, 10.0, 0.1, or_greater, suffix = "m/s²");
        /// Seconds in which a swing with no input loses half of its size.
        swing_fade_time: f32 = 3.0, limits(0.05, 1000.0), slider(0.1, 20.0, 0.1, or_greater, suffix = "s");
        /// The speed up and down a rope, in metres per second.
        rope_climb_speed: f32 = 1.5, limits(0.05, 3.5), slider(0.1, 3.5, 0.1, suffix = "m/s");
    }
}

/// The share of a jump's upward speed that a jump off a swing adds.
const HOP: f32 = 0.6;

/// A view that is steeper than this sine (35 degrees) climbs a rope, in place of pumping it.
const LOOKING_ALONG: f32 = 0.57;

/// Input that goes along a bar by more than this travels along it.
const ALONG_BAR: f32 = 0.6;

/// Metres a second below which the body only hangs.
const STILL: f32 = 0.3;

/// From the middle to each hand on a bar, and how far the body goes as each moves once, in radii.
const SPREAD_RADII: f32 = 0.55;
const STRIDE_RADII: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Swing {
    ride: Ride,
    is_rope: bool,
    /// Along a bar, or down a rope, to the hands.
    distance: f32,
    /// Relative to the rail.
    velocity: Vec3,
    /// Of a rope.
    bends: Bends,
}

impl Move for Swing {
    const KEY: &'static str = "swing";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::HANG, precedence: precedence::RAIL, attempt: take }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let technique = if self.is_rope { Technique::Rope } else { Technique::Bar };
        Traits {
            precedence: precedence::RAIL,
            way: WayKind::Rail,
            ..Traits::new(Support::Hold, technique, CameraSlot::Swing)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        match self.ride.follow(body, swings, delta) {
            Err(reason) => self.ride.leave(body, reason, self.velocity),
            Ok(_) if body.take_jump_press() => self.ride.jump_off(body, self.velocity, HOP),
            Ok(_) if body.take_press(Button::Crouch, 0.0) => {
                self.ride.leave(body, Reason::Released, self.velocity)
            }
            Ok((rail, motion)) => {
                self.bends.carry(motion);
                self.swing(body, &rail, delta)
            }
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.ride.report(report);
    }

    fn bends(&self) -> Option<&Bends> {
        Some(&self.bends)
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        self.bends.carry(Affine3A::from_translation(shift));
        self.ride.on_shift(body, shift, delta)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.ride.id == other.ride.id
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::RailTaken(self.ride.id))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::RailReleased(self.ride.id, reason))
    }
}

fn swings(rail: &Rail) -> bool {
    matches!(rail.kind, RailKind::Bar | RailKind::Rope)
}

/// The body swings by its middle under a bar, and by its hands on a rope.
fn pendulum_of(body: &Body, rail: &Rail, bends: &Bends, distance: f32, velocity: Vec3) -> Pendulum {
    let (tuning, up) = (body.tuning, body.tuning.up);
    if rail.kind == RailKind::Rope {
        return Pendulum {
            arm: body.hands() - bends.pivot(rail.point_at(0.0)),
            axis: Vec3::ZERO,
            length: (distance - bends.length(rail.point_at(0.0))).max(tuning.min_tread()),
            velocity,
        };
    }
    let middle = tuning.standing_height / 2.0;
    let arm = body.motor.feet() + up.by(middle) - rail.point_at(distance);
    let along = rail.direction_at(distance);
    // A body that is locked to a plane swings in it, however the bar crosses it.
    let across_plane = up.heading(along - tuning.locks.free(along));
    let axis = across_plane.or(up.heading(along)).unwrap_or_default();
    Pendulum { arm, axis, length: tuning.hang_depth() - middle, velocity }
}

impl Swing {
    /// The speed along the rail that the input asks for, and what is left of the input to pump with.
    fn read_input(&self, body: &Body, rail: &Rail) -> (f32, Vec3) {
        let (tuning, wish) = (body.tuning, body.wish());
        let stick = body.intent.climb_direction.clamp_length_max(1.0);
        if rail.kind == RailKind::Bar {
            let sideways = if wish == Vec3::ZERO {
                tuning.up.right_of(body.heading()) * stick.x
            } else {
                wish
            };
            let along = sideways.dot(rail.direction_at(self.distance));
            return (
                if along.abs() > ALONG_BAR { along * tuning.hang_move_speed } else { 0.0 },
                wish,
            );
        }
        match tuning.up.of(body.intent.look()) {
            rise if rise.abs() > LOOKING_ALONG => {
                (-stick.y * rise.signum() * tuning.rope_climb_speed, Vec3::ZERO)
            }
            _ if wish == Vec3::ZERO => (-stick.y * tuning.rope_climb_speed, wish),
            _ => (0.0, wish),
        }
    }

    fn swing(&mut self, body: &mut Body, rail: &Rail, delta: f32) -> Next {
        let tuning = body.tuning;
        self.is_rope = rail.kind == RailKind::Rope;
        let (speed, pump) = self.read_input(body, rail);
        let (from, to) = (self.distance, within(rail, tuning, self.distance + speed * delta));
        // The hands do not pass a bend.
        let bent = self.bends.length(rail.point_at(0.0));
        let to = if bent > 0.0 { to.max(from.min(bent + tuning.radius)) } else { to };
        let before = pendulum_of(body, rail, &self.bends, to, self.velocity);
        let gravity = tuning.up.by(-tuning.gravity() * body.gravity_scale());
        let after = before.drawn_in(DRAW_SPEED * delta).after(
            delta,
            gravity,
            pump * tuning.swing_pump,
            tuning,
        );
        let motion = after.arm - before.arm;
        let made = self.ride.carrier.advance(body, motion, delta);
        let hands = [body.hands() - made, body.hands()];
        if self.is_rope && !self.bends.follow(&mut body.probe(), rail.point_at(0.0), hands) {
            return self.ride.leave(body, Reason::PathBlocked, self.velocity);
        }
        let lost = motion - made;
        // Whatever it has run into takes the speed that went into it.
        let way_in =
            if lost.length() > tuning.skin() / 10.0 { lost.normalize() } else { Vec3::ZERO };
        self.velocity = after.velocity - way_in * after.velocity.dot(way_in).max(0.0);

        let error = pendulum_of(body, rail, &self.bends, to, Vec3::ZERO).error();
        let old_error = pendulum_of(body, rail, &self.bends, from, Vec3::ZERO).error();
        if error < tuning.min_tread() || error < old_error {
            self.distance = to;
        } else if speed > 0.0 && rail.kind == RailKind::Rope && body.step_down() {
            return self.ride.leave(body, Reason::Finished, Vec3::ZERO);
        }
        if error.min(old_error) > tuning.rail_reach + tuning.chest_height() {
            return self.ride.leave(body, Reason::PathBlocked, self.velocity);
        }
        self.show(body, rail, self.distance - from, delta);
        Next::Continue
    }

    /// The hands have just `gone` that far along the rail.
    fn show(&mut self, body: &mut Body, rail: &Rail, gone: f32, delta: f32) {
        let (tuning, up, heading) = (body.tuning, body.tuning.up, body.heading());
        let pendulum = pendulum_of(body, rail, &self.bends, self.distance, self.velocity);
        let (posture, is_rope) = (&mut self.ride.posture, rail.kind == RailKind::Rope);
        let is_still =
            self.velocity.length() < STILL && up.flat(pendulum.arm).length() < tuning.min_tread();
        posture.phase = match gone != 0.0 {
            true if is_rope => Phase::Climb,
            true => Phase::Shimmy,
            false if is_still => Phase::Hold,
            false => Phase::Swing,
        };
        let (stride, down) =
            (STRIDE_RADII * tuning.radius, pendulum.arm.normalize_or(-up.vector()));
        posture.progress = (0.5 + down.dot(heading) / 2.0).clamp(0.0, 1.0);
        if is_rope {
            // The limbs swing with the rope, each at its own distance down it.
            let top = self.bends.pivot(rail.point_at(0.0));
            let length = rail.length() - self.bends.length(rail.point_at(0.0));
            let on_rope =
                |point: Vec3| facing(up, -heading, top + down * point.distance(top).min(length));
            posture
                .limbs
                .iter_mut()
                .for_each(|limb| limb.pose = on_rope(limb.pose.translation.into()));
            let (hands, gap) = (pendulum.arm.length(), tuning.min_tread());
            let feet = hands + tuning.hang_depth() - tuning.radius;
            let homes = [hands, hands + gap, feet, feet + gap]
                .map(|it| (it <= length + gap).then_some(top + down * it));
            posture.step(body, Steps { homes, motion: down * gone, stride }, delta, |_, guess| {
                Some(on_rope(guess))
            });
        } else {
            let way = rail.direction_at(self.distance);
            let across = up.heading(up.right_of(way)).unwrap_or(heading);
            let back = -across * across.dot(heading).signum();
            let spread = SPREAD_RADII * tuning.radius * way.dot(up.right_of(-back)).signum();
            let hand = |side: f32| Some(rail.point_at(self.distance + spread * side));
            let steps =
                Steps { homes: [hand(-1.0), hand(1.0), None, None], motion: way * gone, stride };
            posture.step(body, steps, delta, |_, guess| {
                Some(facing(up, back, rail.point_at(rail.nearest(guess))))
            });
        }
    }
}

/// The nearest `distance` that both hands have room at.
fn within(rail: &Rail, tuning: &Tuning, distance: f32) -> f32 {
    let margin = (SPREAD_RADII * tuning.radius).min(rail.length() / 2.0);
    match rail.kind {
        RailKind::Rope => distance.clamp((2.0 * margin).min(rail.length()), rail.length()),
        _ if rail.is_closed() => distance.rem_euclid(rail.length()),
        _ => distance.clamp(margin, rail.length() - margin),
    }
}

/// From its top to the hands. From a floor, it is short enough for the feet to swing clear of that.
fn length_of_rope(body: &Body, rail: &Rail) -> f32 {
    let (tuning, arm) = (body.tuning, rail.point_at(0.0) - body.hands());
    if body.is_on_floor() { tuning.up.of(arm) - tuning.min_tread() } else { arm.length() }
}

fn take(body: &mut Body, (): &mut ()) -> Option<Swing> {
    if !body.asks_for_rail() {
        return None;
    }
    body.find_rail(|body, id, rail| {
        let (tuning, reached) = (body.tuning, swings(rail).then(|| body.reach_to(rail))??);
        if rail.is_too_low(&mut body.probe(), reached) {
            return None;
        }
        let is_rope = rail.kind == RailKind::Rope;
        let distance =
            within(rail, tuning, if is_rope { length_of_rope(body, rail) } else { reached });
        let velocity = body.velocity().clamp_length_max(tuning.momentum_limit());
        let bends = Bends::default();
        let velocity =
            pendulum_of(body, rail, &bends, distance, velocity).caught(tuning.up).velocity;
        Some(Swing {
            ride: Ride::begin(body, id, rail, Phase::Swing),
            is_rope,
            distance,
            velocity,
            bends,
        })
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(message, optional, tag = "1")]
    ride: Option<RideRecord>,
    #[prost(float, tag = "2")]
    distance: f32,
    #[prost(float, repeated, tag = "3")]
    velocity: Vec<f32>,
    #[prost(bool, tag = "4")]
    is_rope: bool,
    #[prost(float, repeated, tag = "5")]
    bends: Vec<f32>,
}

impl Saved for Swing {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            ride: Some(self.ride.save(names)),
            is_rope: self.is_rope,
            bends: self.bends.save(),
            distance: self.distance,
            velocity: record::of_vector(self.velocity),
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            ride: Saved::load(saved.ride?, names)?,
            is_rope: saved.is_rope,
            bends: Bends::load(&saved.bends)?,
            distance: record::length(saved.distance)?,
            velocity: record::velocity(&saved.velocity)?,
        })
    }
}
