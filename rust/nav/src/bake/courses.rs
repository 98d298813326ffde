//! The courses that are worth a trial between two cells, the simplest first.

use glam::Vec3;
use traversal_core::Tuning;
use traversal_core::level::probe::Probe;

use super::prospects::{Effort, Prospect, may_land, may_skid};
use crate::chart::{CellId, Floors, SPACING, Terrain};
use crate::way::{Course, Guide, Method, Moment, Needs, Press};

/// Metres of floor that a sprint takes at most, and at least, and that a slide takes.
const RUN_UP: f32 = 2.5;
const SHORT_RUN_UP: f32 = 0.9;
const LONG_RUN_UP: f32 = 5.0;

/// Metres between the rays that feel for an edge.
const FEEL: f32 = 0.125;

/// Metres to each side of a gap in which a wall is looked for, and along it at which it is met.
const WALL_RANGE: f32 = 3.0;
const WALL_LEAD: f32 = 2.0;

/// Metres across the widest chimney that is tried.
const CHIMNEY: f32 = 4.0;

/// A course, with the cells that it starts and ends on.
pub type Try = (Course, [CellId; 2]);

/// One idea of how to get across. Each is wanted or not on its own, since an agent may be forbidden another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approach {
    Walk,
    Climb,
    Jump,
    AirJumps,
    Dash,
    Cliff,
    Kick,
    Chimney,
    WallRun,
    Hook,
    /// All that a player would try who knows of no other route.
    Utmost,
    /// What exploring has come upon.
    Explored,
    /// The same along a rail or grips that the body steps onto, which is counted apart from the stunts.
    Placed,
}

/// Those that suit a prospect, each with what it is likely to need.
pub fn approaches(
    floors: &Floors,
    tuning: &Tuning,
    prospect: &Prospect,
) -> impl Iterator<Item = (Approach, Needs)> {
    let apart = floors[prospect.to].feet - floors[prospect.from].feet;
    let (span, rise, effort) =
        (tuning.up.flat(apart).length(), tuning.up.of(apart), prospect.effort);
    let (step, jump) = (tuning.walkable_rise(), tuning.jump_rise(tuning.gravity_scale));
    let jumps = (1.0 + tuning.air_jumps as f32) * jump;
    let catch = |height: f32| if rise > height { Needs::CLIMB } else { Needs::empty() };
    let is_docking = [prospect.from, prospect.to].iter().any(|id| floors.deck(*id).is_some());
    let stride = if is_docking { 3.2 } else { 2.0 } * SPACING + (-rise).max(0.0).sqrt() * 1.2;
    let (is_plain, is_far) =
        (effort <= Effort::Leap, (Effort::Leap..=Effort::Feat).contains(&effort));
    let (is_up_a_wall, is_feat) = (span < RUN_UP && rise > jump, effort == Effort::Feat);
    let can_kick = tuning.wall_kick_enabled
        && rise < tuning.climb_max_height + tuning.wall_kick_height + jumps;
    [
        (
            effort < Effort::Leap && rise < step && (span < stride || may_skid(tuning, span, rise)),
            Approach::Walk,
            if rise < -step { Needs::DROP } else { Needs::empty() },
        ),
        (is_plain && Needs::met_by(tuning).contains(Needs::CLIMB), Approach::Climb, Needs::CLIMB),
        (is_plain && may_land(tuning, span, rise), Approach::Jump, Needs::JUMP),
        (
            is_far && tuning.air_jumps > 0 && rise < jumps + tuning.climb_max_height,
            Approach::AirJumps,
            Needs::JUMP | catch(jumps),
        ),
        (
            is_far && tuning.dash_enabled && span > RUN_UP,
            Approach::Dash,
            Needs::DASH | catch(jumps / 2.0),
        ),
        (is_feat && is_up_a_wall && tuning.surface_climb_enabled, Approach::Cliff, Needs::SURFACE),
        (is_far && rise > jump && can_kick, Approach::Kick, Needs::WALL | Needs::CLIMB),
        (
            is_feat && is_up_a_wall && tuning.wall_jump_enabled,
            Approach::Chimney,
            Needs::WALL | Needs::CLIMB,
        ),
        (
            is_feat && span > RUN_UP && tuning.wall_run_enabled,
            Approach::WallRun,
            Needs::WALL | catch(jump),
        ),
        (
            (effort >= Effort::Feat || (rise > tuning.climb_max_height && span < RUN_UP))
                && tuning.grapple_enabled
                && span.hypot(rise) < tuning.grapple_range,
            Approach::Hook,
            Needs::GRAPPLE,
        ),
    ]
    .into_iter()
    .filter_map(|(suits, approach, needs)| suits.then_some((approach, needs)))
}

/// The last floor along `way` from `feet`.
fn brink(probe: &mut Probe, feet: Vec3, way: Vec3) -> Vec3 {
    let reach = probe.tuning.radius;
    let points = (1..=4).map(|count| feet + way * FEEL * count as f32);
    points.take_while(|point| probe.floor(*point, reach, reach).is_some()).last().unwrap_or(feet)
}

/// A course that sprints along `way` and takes off at the brink by `rim`, with the cell that it starts on.
pub fn run_up(
    probe: &mut Probe,
    floors: &Floors,
    rim: CellId,
    way: Vec3,
    length: f32,
) -> (Course, CellId) {
    let (near, behind) = (floors[rim].feet, floors.along(rim, -way, length));
    let has_run_up =
        floors[behind].feet.distance(near) > SHORT_RUN_UP && floors[rim].terrain == Terrain::Open;
    let first = if has_run_up { behind } else { rim };
    let (take_off, is_crouched) = (brink(probe, near, way), floors[rim].terrain == Terrain::Low);
    (
        Course {
            take_off,
            is_crouched,
            ..Course::new(Method::Run, floors[first].feet, take_off + way)
        },
        first,
    )
}

/// Whether anything could fly from one place to the other, judged by a few rays.
pub fn has_room(probe: &mut Probe, from: Vec3, to: Vec3) -> bool {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    let (high, low) = if up.of(to - from) > 0.0 { (to, from) } else { (from, to) };
    [
        0.6 * tuning.crouch_height,
        tuning.standing_height,
        tuning.standing_height + tuning.jump_height,
    ]
    .into_iter()
    .any(|height| {
        let [high, low] = [high, low].map(|feet| feet + up.by(height));
        let bend = up.level_with(low, high);
        let mut is_clear = |from: Vec3, to: Vec3| {
            // A mesh is seen from its outside only.
            probe.ray(from, to - from).is_none() && probe.ray(to, from - to).is_none()
        };
        let is_open = is_clear(low - up.by(height - tuning.radius), low)
            && is_clear(high - up.by(height - tuning.radius), high);
        is_open && (is_clear(low, high) || (is_clear(low, bend) && is_clear(bend, high)))
    })
}

/// Two cells that a way might join, as seen from the first.
struct Gap<'a, 'b> {
    probe: &'a mut Probe<'b>,
    floors: &'a Floors,
    from: CellId,
    /// Past the far edge, where there is floor to spare.
    to: CellId,
    near: Vec3,
    far: Vec3,
    /// Level, toward the far side.
    way: Vec3,
    span: f32,
    rise: f32,
}

pub fn between(
    probe: &mut Probe,
    floors: &Floors,
    prospect: &Prospect,
    approach: Approach,
) -> Vec<Try> {
    let Prospect { from, to, effort, .. } = *prospect;
    let (near, far, up) = (floors[from].feet, floors[to].feet, probe.tuning.up);
    let ((way, span), rise) = (up.flat(far - near).normalize_and_length(), up.of(far - near));
    let to = floors.along(to, way, if span > 2.0 * SPACING || rise > 0.0 { SPACING } else { 0.0 });
    let mut gap = Gap { probe, floors, from, to, near, far, way, span, rise };
    match approach {
        Approach::Walk => vec![gap.walking()],
        Approach::Climb if gap.may_climb() => gap.jumping(effort),
        Approach::Jump => {
            let refuses_climbs = gap.may_climb();
            let tries = gap.jumping(effort).into_iter();
            tries.map(|(course, cells)| (Course { refuses_climbs, ..course }, cells)).collect()
        }
        Approach::AirJumps | Approach::Kick if span < RUN_UP => Vec::from(
            [(RUN_UP, 1.0), (LONG_RUN_UP, 0.5), (LONG_RUN_UP, 1.5)].map(|it| gap.kicking(it)),
        ),
        Approach::AirJumps | Approach::Kick | Approach::Dash => {
            vec![gap.running(Method::Boost, RUN_UP)]
        }
        Approach::Cliff => Vec::from_iter(gap.is_cliff().then(|| gap.standing(Method::Jump))),
        Approach::Chimney => Vec::from_iter(gap.bouncing()),
        Approach::WallRun => gap.along_walls(),
        Approach::Hook => gap.swinging().into_iter().chain(gap.hooking()).collect(),
        Approach::Utmost => gap.utmost(),
        Approach::Climb | Approach::Explored | Approach::Placed => Vec::new(),
    }
}

impl Gap<'_, '_> {
    fn guided(&self, method: Method, points: &[Vec3]) -> Try {
        let course = Course {
            guides: points.iter().copied().map(Guide::from).collect(),
            is_crouched: self.floors[self.from].terrain == Terrain::Low,
            ..Course::new(method, self.near, self.floors[self.to].feet)
        };
        (course, [self.from, self.to])
    }

    fn standing(&self, method: Method) -> Try {
        self.guided(method, &[])
    }

    fn walking(&self) -> Try {
        let (mut course, cells) = self.standing(Method::Walk);
        course.is_crouched |= self.floors[self.to].terrain == Terrain::Low && self.rise > -1.0;
        (course, cells)
    }

    /// With a run-up, if there is floor for one.
    fn running(&mut self, method: Method, length: f32) -> Try {
        let (course, first) = run_up(self.probe, self.floors, self.from, self.way, length);
        (Course { method, end: self.floors[self.to].feet, ..course }, [first, self.to])
    }

    /// Whether a press of jump is likely to start a climb.
    fn may_climb(&mut self) -> bool {
        let tuning = self.probe.tuning;
        let (knee, ahead) =
            (self.near + tuning.up.by(tuning.walkable_rise()), self.way * self.span);
        let is_far = self.span > RUN_UP && self.rise > -tuning.standing_height;
        Needs::met_by(tuning).contains(Needs::CLIMB)
            && (self.rise > tuning.walkable_rise()
                || is_far
                || self.probe.ray(knee, ahead).is_some())
    }

    fn jumping(&mut self, effort: Effort) -> Vec<Try> {
        let mut tries =
            Vec::from_iter((effort < Effort::Leap).then(|| self.standing(Method::Jump)));
        tries.extend((effort > Effort::Step).then(|| self.running(Method::Run, RUN_UP)));
        // A standing jump would fall short of a level gap's far side, and have to catch it.
        if self.span > RUN_UP && self.rise.abs() < self.probe.tuning.jump_height {
            tries.reverse();
        }
        tries
    }

    fn wall(&mut self) -> Option<traversal_core::Hit> {
        let tuning = self.probe.tuning;
        self.probe.ray(self.near + tuning.up.by(tuning.standing_height), self.way * RUN_UP)
    }

    fn is_cliff(&mut self) -> bool {
        let anywhere = self.probe.tuning.surface_climb_anywhere;
        self.wall().is_some_and(|wall| anywhere || self.probe.world.is_climbing_surface(wall.body))
    }

    /// With so many metres of run-up, and a take-off so far before the foot of the wall.
    fn kicking(&mut self, (length, lead): (f32, f32)) -> Try {
        let (course, cells) = self.running(Method::Boost, length);
        (Course { take_off: self.near.move_towards(course.start, lead), ..course }, cells)
    }

    fn bouncing(&mut self) -> Option<Try> {
        let wall = self.wall()?;
        let behind = self.probe.ray(wall.point + wall.normal * FEEL, wall.normal * CHIMNEY)?;
        Some(self.guided(Method::Bounce, &[wall.point, behind.point]))
    }

    fn along_walls(&mut self) -> Vec<Try> {
        let ((course, [from, _]), floors) = (self.running(Method::Run, RUN_UP), self.floors);
        let by_wall = |guide: Guide| {
            // The run ends on a floor beside the wall.
            let to_wall = floors.up.flat(guide.point - floors[self.to].feet).reject_from(self.way);
            let to = floors.along(
                self.to,
                to_wall.normalize_or_zero(),
                (to_wall.length() - SPACING).max(0.0),
            );
            (Course { guides: vec![guide], end: floors[to].feet, ..course.clone() }, [from, to])
        };
        walls_beside(self.probe, course.take_off, self.way, self.span)
            .into_iter()
            .map(by_wall)
            .collect()
    }

    /// The hook is aimed just under the far lip.
    fn hooking(&mut self) -> Option<Try> {
        let tuning = self.probe.tuning;
        let (eye, lip) =
            (self.near + tuning.up.by(tuning.eye_height(false)), self.far - tuning.up.by(FEEL));
        let hit = self.probe.ray(eye, (lip - eye) * 1.05)?;
        let holds =
            hit.point.distance(lip) < 2.0 * SPACING && self.probe.world.is_hookable(hit.body);
        holds.then(|| self.guided(Method::Hook, &[hit.point]))
    }

    /// The hook is aimed at whatever is over the middle of the gap, or a little past that.
    fn swinging(&mut self) -> Option<Try> {
        let tuning = Some(self.probe.tuning).filter(|it| it.grapple_swing_enabled)?;
        let anchor = [0.55, 0.45, 0.65, 0.35, 0.75].into_iter().find_map(|share| {
            let under = self.near.lerp(self.far, share) + tuning.up.by(tuning.standing_height);
            self.probe.ray(under, tuning.up.by(tuning.grapple_range))
        })?;
        self.probe
            .world
            .is_hookable(anchor.body)
            .then(|| self.guided(Method::Hook, &[anchor.point]))
    }

    /// With the longest run-up, and out of a slide.
    fn utmost(&mut self) -> Vec<Try> {
        let (course, cells) = self.running(Method::Boost, LONG_RUN_UP);
        let press = Some(Press { button: "crouch".into(), from: Moment::RunUp });
        let can_slide =
            self.probe.tuning.slide_enabled && course.start.distance(course.take_off) > RUN_UP;
        let sliding = can_slide.then(|| (Course { press, ..course.clone() }, cells));
        [(course, cells)].into_iter().chain(sliding).collect()
    }
}

/// Where to meet each wall that runs along a gap.
pub fn walls_beside(probe: &mut Probe, edge: Vec3, way: Vec3, span: f32) -> Vec<Guide> {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    let sides = [-1.0, 1.0].map(|side| up.right_of(way) * side * WALL_RANGE);
    let mut beside = |side: Vec3, metres: f32| {
        probe.ray(edge + way * metres + up.by(tuning.standing_height), side)
    };
    let walls = sides.into_iter().filter(|_| tuning.wall_run_enabled).filter_map(|side| {
        let aside = (beside(side, 0.5 * span)?.point - edge).dot(side) / WALL_RANGE;
        let lead = WALL_LEAD.max(1.2 * aside);
        let wall = beside(side, lead).or_else(|| beside(side, lead + WALL_LEAD / 2.0))?;
        Some((wall.point + wall.normal * 0.5 * tuning.radius).into())
    });
    walls.collect()
}
