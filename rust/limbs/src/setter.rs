//! Sets a problem of a wanted grade: it lays out holds along a wandering line, solves them, and lays
//! them out again, harder or easier.

use fastrand::Rng;
use glam::{Affine3A, FloatExt, Mat3, Vec2, Vec3};

use crate::solver::{self, Solution};
use crate::{Climber, Hold, HoldId, HoldType, Rock, Tuning};

/// How many layouts are tried, and the share of the solver's limit that each gets.
const TRIES: u32 = 24;
const EFFORT: u32 = solver::LIMIT / 8;

/// In heights of the body: where the hands start, and how far under the hands' line the feet's runs.
const START: f32 = 1.03;
const FEET: f32 = 0.72;

/// Metres in front of the last hold's depth, and behind it, in which the wall is looked for.
const DEPTH: f32 = 1.2;

/// Metres that a hold keeps from the edges of the site, and from other holds.
const MARGIN: f32 = 0.15;
const APART: f32 = 0.22;

/// A surface whose normal is more upward than this is a floor.
const FLOOR: f32 = 0.8;

/// The part of a wall to set on.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// At the middle of the wall's foot, with +Y up and +Z out of it.
    pub pose: Affine3A,
    /// Its width and height.
    pub size: Vec2,
}

/// Each hold's id is its index.
#[derive(Clone, Debug)]
pub struct Route {
    /// Each with the index of its type.
    pub holds: Vec<(Hold, usize)>,
    pub start: [Option<HoldId>; 4],
    pub finish: HoldId,
    pub solution: Solution,
}

/// The route whose grade came nearest, or `None` if no layout could be climbed. The same seed gives the same one.
pub async fn set(
    tuning: &Tuning,
    (rock, site): (&Rock, Site),
    types: &[HoldType],
    (grade, seed): (u32, u64),
) -> Option<Route> {
    let (mut rng, mut best) = (Rng::with_seed(seed), None::<Route>);
    let mut hardness = grade as f32 / *solver::GRADES.end() as f32;
    for _ in 0..TRIES {
        let layout =
            Layout { tuning, rock, site, types, hardness, rng: rng.fork(), holds: Vec::new() };
        let route = layout.route().await;
        let error = |route: &Route| grade as f32 - route.solution.grade as f32;
        hardness =
            (hardness + route.as_ref().map_or(-0.08, |route| 0.09 * error(route))).clamp(0.0, 1.2);
        best =
            best.into_iter().chain(route).min_by(|a, b| error(a).abs().total_cmp(&error(b).abs()));
        if best.as_ref().is_some_and(|route| route.solution.grade == grade) {
            break;
        }
    }
    best
}

/// The pose of a hold at `place` on a surface, upright as far as that allows.
pub fn pose_on(place: Vec3, normal: Vec3, up: Vec3) -> Affine3A {
    let right = up.cross(normal).normalize_or(normal.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(right, normal.cross(right), normal), place)
}

struct Layout<'a> {
    tuning: &'a Tuning,
    rock: &'a Rock,
    site: Site,
    types: &'a [HoldType],
    /// From 0 to a little over 1.
    hardness: f32,
    rng: Rng,
    holds: Vec<(Hold, usize)>,
}

impl Layout<'_> {
    async fn route(mut self) -> Option<Route> {
        let (tuning, hardness) = (self.tuning, self.hardness);
        let (size, line) = (tuning.arm_length / Tuning::DEFAULT.arm_length, self.line()?);
        let (first, last) = (line[0], *line.last()?);
        let beside = |side: f32| Vec3::X * side * 0.25 * size;
        let under = |point: Vec3| {
            (point - Vec3::Y * FEET * tuning.height).max(Vec3::new(f32::MIN, MARGIN, f32::MIN))
        };
        let finish = self.bolt(last, true, 0.0)?;
        let hands = [-1.0, 1.0].map(|side| self.bolt(first + beside(side), true, hardness / 2.0));
        let feet = [-1.0, 1.0].map(|side| self.bolt(under(first) + beside(side), false, hardness));
        for is_for_hands in [true, false] {
            let spacing = size
                * if is_for_hands { 0.36.lerp(0.55, hardness) } else { 0.33.lerp(0.7, hardness) };
            let (mut from, mut side) = (first, if self.rng.bool() { 1.0 } else { -1.0 });
            for point in &line {
                if point.distance(from) > spacing {
                    let stray =
                        Vec3::new(self.rng.f32() - 0.5, self.rng.f32() - 0.5, 0.0) * 0.2 * size;
                    let at =
                        if is_for_hands { *point } else { under(*point) } + beside(side) + stray;
                    if !is_for_hands || at.y < last.y - MARGIN {
                        self.bolt(at, is_for_hands, hardness);
                    }
                    (from, side) = (*point, -side);
                }
            }
        }
        let start = [hands[0].or(hands[1]), hands[1].or(hands[0]), feet[0], feet[1]];
        let holds: Vec<Hold> = self.holds.iter().map(|(hold, _)| *hold).collect();
        let held = start.map(|id| Some(holds[id?.0 as usize]));
        let mut climber = Climber::start(*tuning, self.site.pose.y_axis.into(), held).ok()?;
        climber.finish = Some(finish);
        climber.add_rock(self.rock);
        let solution = solver::solve_with_ease(&climber, &holds, EFFORT).await.ok()?;
        Some(Route { holds: self.holds, start, finish, solution })
    }

    /// Points on the wall, in the site's space, from the start to as high as it goes.
    fn line(&mut self) -> Option<Vec<Vec3>> {
        let (low, high) = (START * self.tuning.height, self.site.size.y - MARGIN);
        let room = (self.site.size.x / 2.0 - 3.0 * MARGIN)
            .max(0.0)
            .min((high - low) * 0.3.lerp(1.0, self.hardness));
        let [from, bend, to] = [(); 3].map(|()| (2.0 * self.rng.f32() - 1.0) * room);
        let (mut line, mut depth) = (Vec::new(), 0.0);
        for height in (1..).map(|count| count as f32 * MARGIN / 3.0).take_while(|it| *it <= high) {
            let share = ((height - low) / (high - low)).max(0.0);
            let across = from.lerp(bend, share).lerp(bend.lerp(to, share), share);
            let Some((place, _)) = self.surface(Vec3::new(across, height, depth)) else { continue };
            let point = self.site.pose.inverse().transform_point3(place);
            depth = point.z;
            line.extend((height >= low).then_some(point));
        }
        // Clear of the lip of a wall that is lower than the site.
        line.pop();
        line.first()
            .zip(line.last())
            .is_some_and(|(a, b)| a.distance(*b) > 2.0 * APART)
            .then_some(line)
    }

    fn surface(&self, near: Vec3) -> Option<(Vec3, Vec3)> {
        let [from, to] =
            [DEPTH, -DEPTH].map(|it| self.site.pose.transform_point3(near + Vec3::Z * it));
        self.rock
            .ray(from, to)
            .filter(|(_, normal)| normal.dot(self.site.pose.y_axis.into()) < FLOOR)
    }

    fn bolt(&mut self, near: Vec3, is_for_hands: bool, hardness: f32) -> Option<HoldId> {
        let edge = (self.site.size.x / 2.0 - MARGIN).max(0.0);
        let (place, normal) = self.surface(near.with_x(near.x.clamp(-edge, edge)))?;
        let apart = APART.max(1.5 * self.tuning.grab_radius.min(Tuning::DEFAULT.grab_radius));
        if self.holds.iter().any(|(hold, _)| hold.place().distance(place) <= apart) {
            return None;
        }
        let kind = self.choose(is_for_hands, hardness)?;
        let id = HoldId(self.holds.len() as u64);
        let pose = pose_on(place, normal, self.site.pose.y_axis.into());
        self.holds.push((Hold { id, pose, kind: self.types[kind] }, kind));
        Some(id)
    }

    /// The type whose grip suits `hardness`, give or take.
    fn choose(&mut self, is_for_hands: bool, hardness: f32) -> Option<usize> {
        let grips = || self.types.iter().map(|kind| kind.grip);
        let (best, worst) = (grips().reduce(f32::max)?, grips().reduce(f32::min)?);
        let luck = if hardness > 0.0 { 0.5 * (self.rng.f32() - 0.5) } else { 0.0 };
        // Feet get small holds of their own, unless the problem is very easy or hard.
        let wanted = best.lerp(worst, if is_for_hands { 1.3 * hardness } else { hardness } + luck);
        // The ends are the first holds to be bolted, and they have to last.
        let may_crumble = is_for_hands && self.holds.len() > 2;
        let suits = |(_, kind): &(usize, &HoldType)| {
            (may_crumble || kind.crumble_time <= 0.0)
                && if is_for_hands { kind.takes_hands } else { kind.takes_feet }
        };
        let misfit = |kind: &HoldType| {
            (kind.grip - wanted).abs() + 0.15 * f32::from(kind.takes_hands && !is_for_hands)
        };
        let suited = self.types.iter().enumerate().filter(suits);
        suited.min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1))).map(|(index, _)| index)
    }
}
