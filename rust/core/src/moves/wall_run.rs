//! Running along a wall, in an arc.

use glam::{Affine3A, Vec3};

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Posture, PostureRecord, facing};
use crate::body::{Body, Interrupts, MIN_WISH, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    Button, CameraSlot, Event, Facing, Hit, Kind, LimbTarget, Phase, Reason, Report, Slid,
    StateName, Technique, Tuning, WayKind,
};

settings! {
    group "Wall Running" {
        /// Whether a body that flies along a wall at speed runs on it.
        wall_run_enabled: bool = false;
        /// The speed that a wall-run or a wall-kick needs, in metres per second. Keep it between a walk and a sprint.
        wall_min_speed: f32 = 5.0,
            limits(0.1, 200.0), slider(0.1, 20.0, 0.1, or_greater, suffix = "m/s");
        /// Seconds that a run lasts. It ends at the height that it began at.
        wall_run_duration: f32 = 1.2,
            limits(0.1, 60.0), slider(0.2, 4.0, 0.01, or_greater, suffix = "s");
        /// How high the run's arc rises, in metres.
        wall_run_height: f32 = 1.0,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "m");
    }
}

/// A flight that meets a wall within this sine (50 degrees) of along it runs on it.
const MAX_APPROACH: f32 = 0.77;

/// One that leaves the wall by more than this sine (10 degrees) does not.
const MAX_DEPARTURE: f32 = 0.17;

/// A fall of more than this many take-off speeds is too fast to run out of.
const MAX_FALL: f32 = 2.0;

/// A wall that turns by more than this cosine (40 degrees) at once has ended.
const MAX_BEND: f32 = 0.77;

/// The room between the capsule and the wall, in radii, which takes it past panels that stand proud.
const GAP_RADII: f32 = 0.3;

/// Metres a second at which the body closes up to that.
const CLOSING_SPEED: f32 = 2.0;

/// Input that points out of the wall by more than this lets go of it.
const STEERING_AWAY: f32 = 0.55;

/// A run that makes less than this share of its way has met an obstacle.
const MIN_SHARE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallRun {
    elapsed: f32,
    /// Along the wall, in m/s.
    speed: f32,
    /// Its phase is the wall's side.
    posture: Posture,
}

impl Move for WallRun {
    const KEY: &'static str = "wall_run";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::WALL, precedence: precedence::WALL_RUN, attempt: start }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::IN_FLIGHT;
        Traits {
            allows,
            precedence: precedence::WALL_RUN,
            strides: true,
            facing: Facing::Travel,
            crouch_lets_go: true,
            way: WayKind::Wall,
            ..Traits::new(Support::Air, Technique::WallRun, CameraSlot::WallRun)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        match self.wall_to_go_on(body) {
            Ok(wall) => self.run(body, wall, delta),
            Err(reason) => Next::End(reason),
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.posture.report(report);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    /// It finds its wall anew in each tick, and ends if that has not come along.
    fn on_shift(&mut self, body: &mut Body, _: Vec3, _: f32) -> bool {
        self.find_wall(body).is_some()
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::WallRunStarted(self.posture.outward))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::WallRunEnded(reason))
    }
}

impl WallRun {
    fn way(&self, tuning: &Tuning) -> Vec3 {
        tuning.up.right_of(self.posture.outward)
            * if self.posture.phase == Phase::Right { 1.0 } else { -1.0 }
    }

    /// Beside the body, or else just ahead or behind, which bridges the gap between two panels.
    fn find_wall(&self, body: &mut Body) -> Option<Hit> {
        let (outward, radius) = (self.posture.outward, body.tuning.radius);
        let (way, reach) = (self.way(body.tuning), 2.0 * radius + body.wall_reach());
        [0.0, radius, -radius / 2.0].into_iter().find_map(|ahead| {
            body.wall_along(way * ahead, -outward * reach)
                .filter(|hit| hit.normal.dot(outward) > MAX_BEND)
        })
    }

    fn wall_to_go_on(&self, body: &mut Body) -> Result<Hit, Reason> {
        let wish = body.wish();
        if !body.tuning.wall_run_enabled {
            return Err(Reason::Disabled);
        } else if wish.dot(self.posture.outward) > STEERING_AWAY
            || wish.dot(self.way(body.tuning)) < -STEERING_AWAY
            || body.take_press(Button::Crouch, 0.0)
        {
            return Err(Reason::Released);
        }
        let Some(wall) = self.find_wall(body) else {
            body.memory.walls.allow_again(Kind::WallRun);
            return Err(Reason::Finished);
        };
        body.permit(Kind::WallRun, wall).and(Ok(wall))
    }

    fn run(&mut self, body: &mut Body, wall: Hit, delta: f32) -> Next {
        let (tuning, up) = (body.tuning, body.tuning.up);
        body.ride_wall(wall);
        body.touch_wall(wall);
        body.memory.walls.follow(wall.normal);
        self.posture.outward = up.heading(wall.normal).unwrap_or(self.posture.outward);
        let (way, outward) = (self.way(tuning), self.posture.outward);
        let excess = body.gap_to(wall) - GAP_RADII * tuning.radius;
        let closing = (excess / delta).clamp(-CLOSING_SPEED, CLOSING_SPEED);
        // A parabola that rises by the height and comes back down in the duration.
        let (height, duration) = (tuning.wall_run_height, tuning.wall_run_duration);
        let rise_at = |time: f32| 4.0 * height / duration * (1.0 - 2.0 * time / duration);
        let mean =
            way * self.speed + up.by(rise_at(self.elapsed + delta / 2.0)) - outward * closing;
        self.elapsed += delta;

        let from = body.motor.feet();
        let slid = body.slide(mean, delta);
        let is_blocked = (body.motor.feet() - from).dot(way) < MIN_SHARE * self.speed * delta;
        let velocity = way * self.speed + up.by(rise_at(self.elapsed));
        body.motor.set_velocity(if is_blocked { slid.velocity } else { velocity });
        body.land_if_down(mean, Slid { velocity, ..slid });
        self.show(body, wall, velocity, delta);
        if is_blocked {
            return Next::End(Reason::PathBlocked);
        }
        Next::finish_if(self.elapsed >= duration || (body.is_on_floor() && up.of(mean) <= 0.0))
    }

    fn show(&mut self, body: &Body, wall: Hit, velocity: Vec3, delta: f32) {
        let (tuning, up, outward) = (body.tuning, body.tuning.up, self.posture.outward);
        let on_wall = |height: f32| {
            let beside = body.motor.feet() + up.by(height);
            let gap = (beside - wall.point).dot(wall.normal) / outward.dot(wall.normal);
            facing(up, outward, beside - outward * gap)
        };
        let inner = usize::from(self.posture.phase == Phase::Right);
        let spread = up.by(tuning.radius / 4.0) * if inner == 1 { 1.0 } else { -1.0 };
        self.posture.carry(Affine3A::IDENTITY, delta);
        self.posture.progress = (self.elapsed / tuning.wall_run_duration).min(1.0);
        self.posture.run(body, on_wall(tuning.radius), spread, velocity);
        self.posture.limbs[inner] =
            LimbTarget { pose: on_wall(tuning.chest_height() + tuning.radius / 2.0), weight: 1.0 };
    }
}

fn start(body: &mut Body, (): &mut ()) -> Option<WallRun> {
    let (tuning, up) = (body.tuning, body.tuning.up);
    let is_flying = body.traits.support == Support::Air && !body.traits.strides;
    if !(tuning.wall_run_enabled && is_flying && body.memory.catch_delay <= 0.0)
        || body.memory.crouching
    {
        return None;
    }
    let (way, speed) = body.flat_velocity().normalize_and_length();
    if speed < tuning.wall_min_speed
        || body.wish().dot(way) < MIN_WISH
        || body.is_launched()
        || up.of(body.velocity()) < -MAX_FALL * tuning.take_off_speed()
    {
        return None;
    }
    let reach = 1.5 * (tuning.radius + body.wall_reach());
    let head = up.by(tuning.standing_height / 2.0 - tuning.radius);
    let (wall, phase) =
        [(1.0, Phase::Right), (-1.0, Phase::Left)].into_iter().find_map(|(side, phase)| {
            let wall =
                body.wall_along(Vec3::ZERO, (up.right_of(way) * side + way / 2.0) * reach)?;
            let is_along = (-MAX_APPROACH..MAX_DEPARTURE).contains(&way.dot(wall.normal))
                && body.wish().dot(wall.normal) < STEERING_AWAY
                && body.gap_to(wall) <= body.wall_reach();
            // Beside the head too, so that it is no railing and has begun.
            (is_along && body.wall_along(head, -wall.normal * reach).is_some())
                .then_some((wall, phase))
        })?;
    let speed = up.flat(body.velocity_against(wall)).length();
    // After a gap it goes on from the top of the arc, or a row of panels would be a lift.
    let elapsed = if body.memory.walls.is_resumed(wall.normal) {
        tuning.wall_run_duration / 2.0
    } else {
        0.0
    };
    (speed >= tuning.wall_min_speed).then(|| body.claim_wall(Kind::WallRun, wall))??;
    Some(WallRun { elapsed, speed, posture: Posture::new(body, phase, up.heading(wall.normal)?) })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    elapsed: f32,
    #[prost(float, tag = "2")]
    speed: f32,
    #[prost(message, optional, tag = "3")]
    posture: Option<PostureRecord>,
}

impl Saved for WallRun {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record { elapsed: self.elapsed, speed: self.speed, posture: Some(self.posture.save(names)) }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            elapsed: record::seconds(saved.elapsed)?,
            speed: record::speed(saved.speed)?,
            posture: Saved::load(saved.posture?, names)?,
        })
    }
}
