//! Turns the scan's faces into lips: the places where a face ends and a top may begin.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Lane;
use super::scan::{Face, Found, MAX_ROWS, Row, Scan};
use crate::level::probe::{Probe, SLACK};
use crate::math::capsule::Hull;
use crate::{BodyId, Hit, Reason};

/// How far behind a face its top is looked for, in skins. Past the 2 cm that Jolt rounds off a box.
const INSET_SKINS: f32 = 1.5;

/// Normals within this cosine (18 degrees) belong to one slope.
const SAME_SLOPE: f32 = 0.95;

/// A face whose normal rises by more than this sine (12 degrees) is a slope, not a wall.
const SLOPING: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Lip {
    pub point: Vec3,
    /// Horizontal, into the face.
    pub inward: Vec3,
    pub body: BodyId,
    /// Whether what is just behind it is too steep to stand on.
    pub steep: bool,
}

pub(super) type Lips = ArrayVec<Lip, MAX_ROWS>;

/// The lips in the lane, lowest first, and the reason to give if none of them is tried.
pub(super) fn find(probe: &mut Probe, lane: &Lane, scan: &Scan) -> (Lips, Reason) {
    let mut lips = Lips::new();
    let mut refusal = Reason::NoObstacle;
    for pair in scan.rows.windows(2) {
        let Some(face) = pair[0].face() else { continue };
        if lips.last().is_some_and(|last| last.point.distance(face.hit.point) < probe.tuning.skin())
        {
            continue;
        }
        match lip_above(probe, lane, scan, face, &pair[0], &pair[1]) {
            Ok(Some(lip))
                if lips
                    .last()
                    .is_none_or(|last| last.point.distance(lip.point) > scan.radius / 2.0) =>
            {
                lips.push(lip);
            }
            Ok(_) => {}
            Err(reason) => refusal = refusal.max(reason),
        }
    }
    if lips.is_empty() && refusal == Reason::NoObstacle {
        refusal = reason_for_no_lip(probe, lane, scan);
    }
    (lips, refusal)
}

fn reason_for_no_lip(probe: &Probe, lane: &Lane, scan: &Scan) -> Reason {
    let reason_for = |row: &Row| match row.found {
        Found::Face(face) if probe.tuning.is_walkable(face.hit.normal) => Reason::Walkable,
        Found::Face(face) if lane.height_of(face.hit.point) < lane.min_height => Reason::Walkable,
        Found::Face(_) => Reason::TooHigh,
        Found::Ceiling if lane.looks_up => Reason::NoHeadroom,
        Found::Ceiling | Found::Nothing => Reason::NoObstacle,
    };
    scan.rows.iter().map(reason_for).max().unwrap_or(Reason::NoObstacle)
}

/// The lip of `face` between its row and the next one up.
fn lip_above(
    probe: &mut Probe,
    lane: &Lane,
    scan: &Scan,
    face: Face,
    row: &Row,
    above: &Row,
) -> Result<Option<Lip>, Reason> {
    let over_face = lane.up.level_with(face.hit.point, lane.axis(above.height));
    let depth = above.height - row.height + scan.radius;
    let passed_over = match above.found {
        Found::Nothing => true,
        Found::Face(next) => next.distance > face.distance + scan.radius,
        Found::Ceiling => false,
    };
    let mut top = top_behind(probe, face, over_face, depth, scan.radius);
    if top.is_none() && passed_over {
        top = thin_top(probe, over_face, depth, scan.radius);
    }
    let Some(top) = top else { return Ok(None) };

    let height = lane.height_of(top.point);
    let slope_goes_on =
        above.face().is_some_and(|next| next.hit.normal.dot(top.normal) > SAME_SLOPE);
    let steep = !probe.tuning.is_walkable(top.normal);
    if steep && slope_goes_on {
        return Err(if lane.up.of(top.normal) > SLOPING {
            Reason::TooSteep
        } else {
            Reason::TooHigh
        });
    }
    if height > lane.max_height {
        return Err(Reason::TooHigh);
    }
    let point = lane.up.level_with(face.hit.point, top.point);
    Ok((steep || height > lane.min_height).then_some(Lip {
        point,
        inward: face.inward,
        body: top.body,
        steep,
    }))
}

/// A surface just behind the face that is open to this side, unlike a floor inside a solid.
fn top_behind(
    probe: &mut Probe,
    face: Face,
    over_face: Vec3,
    depth: f32,
    stand_off: f32,
) -> Option<Hit> {
    let inset = INSET_SKINS * probe.tuning.skin();
    let top = probe.ground(over_face + face.inward * inset, 0.0, depth)?;
    let over_top = top.point + probe.up.by(inset);
    let way_in = face.inward * (stand_off + inset);
    probe.ray(over_top - way_in, way_in).is_none().then_some(top)
}

/// The top of a rail or a pane, which a ray would miss.
fn thin_top(probe: &mut Probe, over_face: Vec3, depth: f32, radius: f32) -> Option<Hit> {
    let sphere = Hull::sphere(radius);
    if !probe.fits(sphere.grown(SLACK), over_face) {
        return None;
    }
    let (_, top) = probe.lower(sphere, over_face, depth)?;
    Some(Hit { normal: probe.up.vector(), ..top })
}
