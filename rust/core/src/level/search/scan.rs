//! Rows of spherecasts, from the feet to the top of reach, that find the faces ahead.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Lane;
use crate::Hit;
use crate::level::probe::{Freedom, Probe, SLACK};
use crate::math::capsule::Hull;

/// A row's radius, in body radii: thin enough to enter any opening that the body can.
const ROW_RADII: f32 = 0.6;

/// Between rows, in row radii. Under 2, so that no thin slab slips between them.
const ROW_SPACING: f32 = 1.7;

/// Covers the tallest allowed reach, twice over for a fall.
pub(super) const MAX_ROWS: usize = 52;

/// A wall that faces the lane by less than this cosine (65 degrees) is beside it, not ahead.
const GLANCING: f32 = 0.42;

/// A normal that is less horizontal than this sine does not say which way its face points.
const MIN_SIDEWAYS: f32 = 0.3;

/// What a row ran into.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub hit: Hit,
    /// Horizontal, into the face.
    pub inward: Vec3,
    /// Of the hit, from the body's axis.
    pub distance: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Found {
    Nothing,
    Face(Face),
    /// The row could not start, because something is over the body at this height.
    Ceiling,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Of its centre, above the feet.
    pub height: f32,
    pub found: Found,
}

impl Row {
    pub fn face(&self) -> Option<Face> {
        match self.found {
            Found::Face(face) => Some(face),
            Found::Nothing | Found::Ceiling => None,
        }
    }
}

pub(super) struct Scan {
    /// Lowest first. The last is wholly above reach, and only tells whether a top is open.
    pub rows: ArrayVec<Row, MAX_ROWS>,
    pub radius: f32,
}

impl Scan {
    /// `None` when there is nothing at all in the lane.
    pub fn of(probe: &mut Probe, lane: &Lane) -> Option<Self> {
        let radius = ROW_RADII * probe.tuning.radius;
        let lowest = lane.min_height.max(radius + probe.tuning.skin());
        let span = (lane.max_height + radius + probe.tuning.skin() - lowest).max(radius);
        let gaps = ((span / (ROW_SPACING * radius)).ceil() as usize).min(MAX_ROWS - 1);
        let sphere = Hull::sphere(radius);

        // One sweep of a capsule round all the rows rules out open ground, or shows where the rows can start.
        let pillar = sphere.stretched(span);
        let foot = lane.axis(lowest);
        let nearest = if probe.fits(pillar.grown(SLACK), foot) {
            Some(probe.cast(pillar, foot, lane.forward * lane.reach)?)
        } else {
            None
        };

        let mut met_face = true;
        let rows = (0..=gaps).map(|index| {
            let rise = span * index as f32 / gaps as f32;
            let found = match nearest {
                Some(stop) => {
                    let lift = lane.up.by(rise);
                    // Above an open row, the next is most likely open too.
                    let touched =
                        met_face.then(|| probe.contact_at(sphere, stop.touching + lift)).flatten();
                    cast_row(probe, lane, sphere, stop.clear + lift, touched)
                }
                None => start_row(probe, lane, sphere, lane.axis(lowest + rise)),
            };
            met_face = matches!(found, Found::Face(_));
            Row { height: lowest + rise, found }
        });
        Some(Self { rows: rows.collect(), radius })
    }

    /// Whether every row met one flat wall, with no opening beside where the view meets it.
    pub fn is_plain_wall(&self, probe: &mut Probe, lane: &Lane) -> bool {
        let Some(first) = self.rows[0].face() else { return false };
        let (skin, radius) = (probe.tuning.skin(), probe.tuning.radius);
        let look = lane.seeker.intent.look();
        let rise = first.distance * lane.up.of(look) / look.dot(lane.forward).max(f32::EPSILON);
        let viewed = (probe.tuning.eye_height(lane.seeker.crouching) + rise)
            .min(lane.max_height + radius)
            .max(lane.min_height);
        let middle = lane.up.level_with(first.hit.point, lane.axis(viewed));
        let along = lane.up.right_of(first.inward) * radius;
        let flush = |row: &Row| {
            row.face().is_some_and(|face| (face.distance - first.distance).abs() < skin)
        };
        let through = first.inward * 2.0 * skin;
        self.rows.iter().all(flush)
            && [along, -along]
                .into_iter()
                .all(|side| probe.ray(middle + side - through, through * 2.0).is_some())
    }

    /// Whether something is right over the body's axis.
    pub fn has_ceiling(&self) -> bool {
        self.rows.iter().any(|row| match row.found {
            Found::Ceiling => true,
            Found::Face(face) => face.distance < self.radius,
            Found::Nothing => false,
        })
    }

    /// Whether the first row above `height` met nothing.
    pub fn is_open_at(&self, height: f32) -> bool {
        self.rows.iter().find(|row| row.height > height).is_some_and(|row| row.face().is_none())
    }
}

/// Casts from the axis, or from beside it when a lip or a hatch's rim is in the way.
fn start_row(probe: &mut Probe, lane: &Lane, sphere: Hull, axis: Vec3) -> Found {
    let level = Freedom::Across(lane.up.vector());
    match probe.nudge(sphere, axis, level, probe.tuning.radius) {
        Some(from) => cast_row(probe, lane, sphere, from, None),
        None => Found::Ceiling,
    }
}

/// `touched` is a contact already known at `from`, which saves the cast.
fn cast_row(
    probe: &mut Probe,
    lane: &Lane,
    sphere: Hull,
    mut from: Vec3,
    mut touched: Option<Hit>,
) -> Found {
    let mut direction = lane.forward;
    // The second cast runs along a wall that the first one only glanced off.
    for _ in 0..2 {
        if touched.is_none() {
            let left = lane.reach - (from - lane.seeker.feet).dot(lane.forward);
            let Some(stop) = probe.cast(sphere, from, direction * left.max(0.0)) else { break };
            touched = probe.contact(sphere, stop.touching);
            from = stop.clear;
        }
        let Some(hit) = touched.take() else { break };
        let sideways = lane.up.flat(hit.normal);
        let inward =
            if sideways.length() > MIN_SIDEWAYS { -sideways.normalize() } else { direction };
        let distance = lane.distance_to(hit.point);
        if distance > lane.reach {
            break;
        }
        if inward.dot(lane.forward) > GLANCING {
            return Found::Face(Face { hit, inward, distance });
        }
        from -= inward * probe.tuning.skin();
        direction = direction.reject_from_normalized(inward).normalize_or(direction);
    }
    Found::Nothing
}
