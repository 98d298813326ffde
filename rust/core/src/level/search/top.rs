//! Measures a top by walking the crouched capsule over it until it can stand or drop.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::lips::Lip;
use super::{Lane, room};
use crate::level::probe::{Freedom, Probe, SLACK};
use crate::math::capsule::Hull;
use crate::{Hit, Reason};

/// A stride, in radii. The capsule's round foot sags by less than a skin between two of them.
const STRIDE_RADII: f32 = 0.55;

/// Strides to a place that can be stood on, or a drop. A sprinting vault adds its depth.
const MAX_STRIDES: usize = 10;

/// Covers `MAX_STRIDES` and the deepest allowed vault.
const MAX_POSES: usize = 40;

/// From this share of the way from a walk to a sprint, low thin tops are vaulted.
pub(super) const MIN_VAULT_SPRINT: f32 = 0.4;

/// The most that a sprinting vault flies on while it drops, in metres.
const MAX_FLIGHT: f32 = 1.5;

/// A floor within this cosine (1 degree) of level holds the capsule right under its axis.
const LEVEL: f32 = 0.9998;

pub(super) struct Top {
    /// Horizontal, the way that the move goes.
    pub direction: Vec3,
    /// Metres along `direction` that take the body one metre from the face.
    pub slant: f32,
    /// Free places for the feet, from over the lip to over the landing.
    pub poses: ArrayVec<Vec3, MAX_POSES>,
    /// Above the feet.
    pub height: f32,
    pub landing: Vec3,
    /// What the landing is on.
    pub floor: Hit,
    /// Set when the top is crossed.
    pub far_edge: Option<Vec3>,
    /// Whether it is vaulted at speed.
    pub running: bool,
}

pub(super) fn measure(
    probe: &mut Probe,
    lane: &Lane,
    lip: &Lip,
    direction: Vec3,
) -> Result<Top, Reason> {
    let tuning = probe.tuning;
    let hull = tuning.hull(true);
    let first = room::over(probe, lane, lip, direction)?;
    let height = lane.height_of(lip.point);
    let mut walk = Walk {
        lane,
        lip,
        hull,
        direction,
        slant: 1.0 / direction.dot(lip.inward),
        running: tuning.vault_enabled
            && tuning.sprint_share(lane.speed) >= MIN_VAULT_SPRINT
            && height <= tuning.vault_max_height,
        poses: [first].into_iter().collect(),
        height,
        surface: lip.point,
        footholds: 0,
        stand: None,
        far_edge: None,
        refusal: None,
    };
    let top = walk.cross(probe).or_else(|| walk.stand_on_top());
    match top {
        Some(top) if top.height <= lane.max_height => Ok(top),
        Some(_) => Err(Reason::TooHigh),
        None => Err(walk.refusal.unwrap_or_else(|| room::reason_for_no_fit(probe, lane, lip))),
    }
}

struct Walk<'a> {
    lane: &'a Lane<'a>,
    lip: &'a Lip,
    hull: Hull,
    direction: Vec3,
    slant: f32,
    running: bool,
    poses: ArrayVec<Vec3, MAX_POSES>,
    height: f32,
    /// The last point of the top that was under the body.
    surface: Vec3,
    /// Strides that ended over walkable floor.
    footholds: usize,
    /// The first place to stand: the number of poses up to it, the feet, and the floor there.
    stand: Option<(usize, Vec3, Hit)>,
    far_edge: Option<Vec3>,
    refusal: Option<Reason>,
}

impl Walk<'_> {
    /// Walks until the top is crossed, or it is clear that it will not be.
    fn cross(&mut self, probe: &mut Probe) -> Option<Top> {
        let tuning = probe.tuning;
        let stride = STRIDE_RADII * tuning.radius * self.slant;
        let vault_depth = if self.running { tuning.vault_max_depth } else { 0.0 };
        let strides = MAX_STRIDES + (vault_depth / stride) as usize;
        for _ in 0..strides.min(MAX_POSES - 1) {
            let (pose, blocked) = self.advance(probe, stride)?;
            let below =
                self.lane.up.of(pose - self.surface) + tuning.slope_rise(stride) + tuning.skin();
            match probe.ground(pose, tuning.radius, below) {
                Some(ground) if tuning.is_walkable(ground.normal) => {
                    self.note_foothold(ground, tuning.skin());
                    if self.stand.is_none() && (self.footholds >= 2 || blocked) {
                        self.stand = self.rest_on(probe, pose, ground);
                    }
                    if self.stand.is_some() && self.depth_of(pose) > vault_depth {
                        return None;
                    }
                }
                Some(ground) => self.note_slope(ground)?,
                None => {
                    let far_edge = self.far_edge.unwrap_or_else(|| self.find_far_edge(probe, pose));
                    self.far_edge = Some(far_edge);
                    if self.stand.is_some() && self.depth_of(far_edge) > vault_depth {
                        return None;
                    }
                    let past_it =
                        self.depth_of(pose) - self.depth_of(far_edge) > tuning.radius + SLACK;
                    if (past_it || blocked)
                        && let Some(top) = self.drop_beyond(probe, pose)
                    {
                        return Some(top);
                    }
                }
            }
            if blocked {
                break;
            }
        }
        None
    }

    /// Takes a stride, or as much of one as there is room for, and says whether it was cut short.
    fn advance(&mut self, probe: &mut Probe, stride: f32) -> Option<(Vec3, bool)> {
        let tuning = probe.tuning;
        let from = *self.poses.last()?;
        let motion = self.direction * stride;
        let right = self.lane.up.right_of(self.direction);
        let next = probe
            .nudge(self.hull, from + motion, Freedom::Across(self.direction), tuning.max_nudge())
            .filter(|next| (*next - self.lip.point).dot(right).abs() <= tuning.max_nudge());
        let pose = next.unwrap_or_else(|| {
            let roomy = self.hull.grown(SLACK);
            let stop = probe.cast(roomy, from, motion).map_or(from + motion, |stop| stop.clear);
            stop.move_towards(from, 2.0 * SLACK)
        });
        self.poses.try_push(pose).ok()?;
        Some((pose, next.is_none()))
    }

    fn note_foothold(&mut self, ground: Hit, skin: f32) {
        let up = self.lane.up;
        if self.footholds == 0 {
            // The floor's plane, extended back to the lip, gives the height that a bevel hides.
            let back = up.flat(self.lip.point - ground.point);
            let at_lip =
                self.lane.height_of(ground.point) - ground.normal.dot(back) / up.of(ground.normal);
            // On a round top the plane overshoots, but the capsule is known to have cleared it.
            let cleared =
                self.lane.height_of(self.poses[0]).max(self.lane.height_of(ground.point) + skin)
                    - skin;
            self.height = self.height.max(at_lip.min(cleared));
        }
        self.footholds += 1;
        self.surface = ground.point;
        self.far_edge = None;
        self.refusal = None;
    }

    /// Lowers the capsule onto `floor`, stepping aside from anything steep that it would rest on.
    fn rest_on(&self, probe: &mut Probe, pose: Vec3, floor: Hit) -> Option<(usize, Vec3, Hit)> {
        let (up, hull) = (self.lane.up, self.hull.grown(SLACK));
        // A level floor with nothing on it needs no sweep, which costs as much as eight overlap tests.
        let on_it = up.level_with(pose, floor.point) + up.by(1.5 * SLACK);
        if up.of(floor.normal) > LEVEL
            && up.of(pose - on_it) < 2.0 * probe.tuning.skin()
            && probe.fits(hull, on_it)
        {
            return Some((self.poses.len(), on_it, floor));
        }
        let depth = up.of(pose - floor.point) + probe.tuning.skin();
        let (mut feet, mut support) = probe.lower(hull, pose, depth)?;
        if !probe.tuning.is_firm(support.normal) {
            let away = probe.tuning.locks.free(up.flat(support.normal));
            let clear_of_it = probe.tuning.radius * (1.0 - away.length()) + probe.tuning.skin();
            let aside = pose + away.try_normalize()? * clear_of_it;
            if !probe.passes(hull.grown(SLACK), aside, pose) {
                return None;
            }
            (feet, support) = probe.lower(hull, aside, depth)?;
        }
        probe.tuning.is_firm(support.normal).then_some((self.poses.len(), feet, floor))
    }

    /// `None` once the slope has risen out of reach.
    fn note_slope(&mut self, ground: Hit) -> Option<()> {
        self.surface = ground.point;
        self.refusal = Some(Reason::TooSteep);
        if self.stand.is_none() {
            self.height = self.height.max(self.lane.height_of(ground.point));
        }
        if self.height <= self.lane.max_height { Some(()) } else { None }
    }

    /// Looks back from a pose that is past the top, just under its surface.
    fn find_far_edge(&self, probe: &mut Probe, pose: Vec3) -> Vec3 {
        let up = self.lane.up;
        let skin = probe.tuning.skin();
        let from = up.level_with(pose, self.surface) - up.by(skin);
        let back = (self.surface - pose).dot(self.direction) - skin;
        probe.ray(from, self.direction * back).map_or(self.surface, |face| face.point + up.by(skin))
    }

    fn drop_beyond(&mut self, probe: &mut Probe, pose: Vec3) -> Option<Top> {
        let depth = self.lane.height_of(pose) + probe.tuning.vault_max_drop + probe.tuning.skin();
        let Some((mut landing, mut floor)) = self.land(probe, pose, depth) else {
            self.refusal = self.refusal.or(Some(Reason::NoLanding));
            return None;
        };
        if self.running
            && let Some(further) = self.fly_on(probe, pose, landing)
        {
            (landing, floor) = further;
        }
        Some(self.top(self.poses.len(), landing, floor, self.far_edge))
    }

    /// Where a body that keeps its speed through the drop comes down, if the floor goes that far.
    fn fly_on(&self, probe: &mut Probe, pose: Vec3, straight_down: Vec3) -> Option<(Vec3, Hit)> {
        let tuning = probe.tuning;
        let drop = self.lane.up.of(pose - straight_down);
        let flight =
            (self.lane.speed * (2.0 * drop / tuning.fall_gravity()).sqrt()).min(MAX_FLIGHT);
        let above = pose + self.direction * flight;
        if !probe.passes(self.hull.grown(2.0 * SLACK), pose, above) {
            return None;
        }
        let further = self.land(probe, above, drop + tuning.step_height)?;
        probe.passes(self.hull, pose, further.0).then_some(further)
    }

    fn stand_on_top(&mut self) -> Option<Top> {
        let (count, landing, floor) = self.stand?;
        self.running = false;
        Some(self.top(count, landing, floor, None))
    }

    /// Lowers the capsule onto something that it can stand on.
    fn land(&self, probe: &mut Probe, from: Vec3, depth: f32) -> Option<(Vec3, Hit)> {
        let (landing, support) = probe.lower(self.hull.grown(SLACK), from, depth)?;
        let tuning = probe.tuning;
        // An edge touches the round foot at any angle, so its slope is read a little way in.
        let inside =
            support.point - self.lane.up.flat(support.normal).normalize_or_zero() * tuning.skin();
        let firm = tuning.is_firm(support.normal)
            && self.depth_of(support.point) > self.depth_of(self.surface) + tuning.skin()
            && probe
                .ground(inside, tuning.min_tread(), tuning.min_tread())
                .is_none_or(|top| tuning.is_walkable(top.normal));
        // A body that is this far off an edge, over a drop, would roll off it.
        let is_perched = self.lane.up.flat(support.normal).length() * tuning.radius
            > tuning.max_overhang()
            && probe.ground(landing, tuning.radius, tuning.sill_depth()).is_none();
        (firm && !is_perched).then_some((landing, support))
    }

    fn top(&self, poses: usize, landing: Vec3, floor: Hit, far_edge: Option<Vec3>) -> Top {
        Top {
            direction: self.direction,
            slant: self.slant,
            poses: self.poses[..poses].iter().copied().collect(),
            height: self.height,
            landing,
            floor,
            far_edge,
            running: self.running,
        }
    }

    /// Metres behind the face.
    fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.lip.point).dot(self.lip.inward)
    }
}
