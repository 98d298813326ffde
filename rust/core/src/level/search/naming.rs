//! Names a measured and swept move, and gives it its timing and hand targets.

use glam::{Affine3A, Mat3, Vec3};

use super::lips::Lip;
use super::top::{MIN_VAULT_SPRINT, Top};
use super::{Lane, walkers};
use crate::level::probe::Probe;
use crate::math::capsule::Hull;
use crate::model::pace::{Effort, Pace};
use crate::{HeightClass, Kind, Plan, Reason, Route};

/// From the middle of the body to each hand, in radii.
const HAND_SPREAD_RADII: f32 = 0.65;

/// The share of a walking speed that is left after pulling up.
const SPEED_KEPT: f32 = 0.6;

pub(super) fn plan(
    probe: &mut Probe,
    lane: &Lane,
    lip: &Lip,
    top: &Top,
    route: Route,
    crouched: bool,
) -> Result<Plan, Reason> {
    let (tuning, up, seeker) = (probe.tuning, lane.up, lane.seeker);
    let kind = kind_of(probe, lane, top, crouched);
    let ends_on_top = kind != Kind::Vault && top.floor.body != lip.body;
    let is_climbable = probe.is_marked
        || (probe.world.is_climbable(lip.body)
            && !walkers::is_on_walker(probe, lane, lip)
            && (!ends_on_top || probe.world.is_climbable(top.floor.body)));
    if !is_climbable {
        return Err(Reason::NotClimbable);
    }
    let enabled = match kind {
        Kind::Vault => tuning.vault_enabled,
        Kind::Crawl => tuning.crawl_enabled,
        _ => tuning.mantle_enabled,
    };
    if !(enabled || probe.is_marked) {
        return Err(Reason::Disabled);
    }
    let along_edge = up.right_of(lip.inward);
    let shift = along_edge * (top.poses[0] - lip.point).dot(along_edge);
    let edge = up.level_with(lip.point + shift, lane.axis(top.height));
    let height_class = HeightClass::of(top.height, tuning.standing_height);
    let running_speed = ((top.running && kind == Kind::Vault) || runs_up(probe, lane, top, kind))
        .then_some(lane.speed);
    let exit_speed = running_speed.unwrap_or_else(|| speed_kept(probe, lane, top, kind));
    let first_leg =
        route.legs().next().map_or(Vec3::ZERO, |(from, to)| (to - from).normalize_or_zero());
    let effort = Effort {
        height: top.height,
        class: height_class,
        from_air: !seeker.on_floor,
        running_speed,
        climb_length: route.length() - if top.far_edge.is_some() { drop_length(top) } else { 0.0 },
        entry_speed: running_speed.unwrap_or(lane.velocity.dot(first_leg).max(0.0)),
        exit_speed,
    };
    Ok(Plan {
        kind,
        height_class,
        height: top.height,
        caught: !seeker.on_floor,
        impact_speed: if seeker.on_floor { 0.0 } else { (-up.of(lane.velocity)).max(0.0) },
        edge: onto_surface(probe, edge),
        far_edge: top.far_edge,
        wall_normal: -lip.inward,
        crouched,
        hands: [-1.0, 1.0].map(|side| hand(probe, edge, lip.inward, along_edge * side)),
        held: None,
        base: lip.body,
        exit_velocity: top.direction * exit_speed,
        base_pose: probe.world.pose(lip.body).ok_or(Reason::BaseLost)?,
        pace: Pace::new(tuning, &route, &effort),
        route,
    })
}

fn kind_of(probe: &mut Probe, lane: &Lane, top: &Top, crouched: bool) -> Kind {
    let tuning = probe.tuning;
    // Coming down by less than a step, over a kerb or a sill, still leaves the body on top.
    let drop = top.height - lane.height_of(top.landing);
    let stepped_down = top.far_edge.is_none() || drop < tuning.step_height.max(tuning.min_tread());
    if !(stepped_down && drop < top.height / 2.0) {
        Kind::Vault
    } else if !crouched || probe.can_stand(top.landing) {
        Kind::Mantle
    } else {
        Kind::Crawl
    }
}

/// Whether it is a mantle that keeps a sprint's speed.
fn runs_up(probe: &mut Probe, lane: &Lane, top: &Top, kind: Kind) -> bool {
    let tuning = probe.tuning;
    tuning.sprint_mantle_enabled
        && kind == Kind::Mantle
        && top.far_edge.is_none()
        && top.height <= tuning.sprint_mantle_max_height + tuning.skin()
        && tuning.sprint_share(lane.speed) >= MIN_VAULT_SPRINT
        && speed_kept(probe, lane, top, kind) > 0.0
}

/// The last leg of a crossing.
fn drop_length(top: &Top) -> f32 {
    top.poses[top.poses.len() - 1].distance(top.landing)
}

/// A body that walked in walks on, unless that would take it off the top.
fn speed_kept(probe: &mut Probe, lane: &Lane, top: &Top, kind: Kind) -> f32 {
    let tuning = probe.tuning;
    let speed = SPEED_KEPT
        * lane.speed.min(if kind == Kind::Crawl { tuning.crouch_speed } else { tuning.walk_speed });
    let rise = tuning.slope_rise(tuning.radius);
    let ahead = top.landing + top.direction * tuning.radius;
    if speed > 0.0 && probe.floor(ahead, rise, 2.0 * rise).is_some() { speed } else { 0.0 }
}

/// On the top beside `edge`, or at `edge` itself where the top is too narrow or too thin for that.
fn hand(probe: &mut Probe, edge: Vec3, inward: Vec3, side: Vec3) -> Affine3A {
    let tuning = probe.tuning;
    let spread = HAND_SPREAD_RADII * tuning.radius;
    let inset = inward * tuning.skin();
    let rise = tuning.slope_rise(spread);
    let beside = edge + side * spread;
    let (place, normal) = match probe.ground(beside + inset, rise, rise) {
        Some(top) => (top.point - inset, top.normal),
        None => (onto_surface(probe, edge + side * tuning.skin()), probe.up.vector()),
    };
    let back = (-inward).reject_from_normalized(normal).normalize_or(-inward);
    Affine3A::from_mat3_translation(Mat3::from_cols(normal.cross(back), normal, back), place)
}

/// The nearest surface, for a `point` that hangs in the air. The edge of a rounded top can.
fn onto_surface(probe: &mut Probe, point: Vec3) -> Vec3 {
    let tuning = probe.tuning;
    // GodotPhysics3D misses a triangle whose edge goes through the centre of a sphere.
    let centre = point + probe.up.by(tuning.skin() / 2.0);
    if !probe.fits(Hull::sphere(2.0 * tuning.skin()), centre) {
        return point;
    }
    let mut spheres = [0.5, 1.0, 2.5].into_iter().map(|radii| Hull::sphere(radii * tuning.radius));
    spheres.find_map(|sphere| probe.contact_at(sphere, centre)).map_or(point, |hit| hit.point)
}
