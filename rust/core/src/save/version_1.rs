//! Reads format version 1 into the records of version 2.
//!
//! Version 1 is postcard, which stores fields and variants by their order alone. So the types here
//! are frozen, and use nothing that could change.

use prost::Message;
use serde::Deserialize;

use super::SnapshotRecord;
use crate::body::buttons::{ButtonsRecord, NO_PRESS};
use crate::body::memory::BodyRecord;
use crate::character::{KeptRecord, MemoryRecord};
use crate::level::holds::record::HoldRecord;
use crate::model::pace::PaceRecord;
use crate::model::record::LimbRecord;
use crate::moves::{air, climb, dash, follow, grapple, hang, landing, slide, swim};

type Vector = [f32; 3];
/// Three axes and the origin.
type Pose = [f32; 12];
/// An index into [`Snapshot::names`].
type Name = u64;
/// Postcard stores a variant with no data as its number.
type Variant = u32;

#[derive(Deserialize)]
struct Snapshot {
    pose: Pose,
    velocity: Vector,
    floor: Option<Vector>,
    memory: Memory,
    names: Vec<String>,
}

#[derive(Deserialize)]
struct Memory {
    state: State,
    buttons: Buttons,
    catch_delay: f32,
    dash_cooldown: f32,
    slide_cooldown: f32,
    feet: Option<Vector>,
    velocity: Vector,
    heading: Vector,
    ticks_here: u8,
    fallen: f32,
    crouching: bool,
    eye_lag: f32,
    eye_speed: f32,
    stride: f32,
    air_dashes: u32,
    ticks: u64,
}

#[derive(Deserialize)]
struct Buttons {
    jump_held: bool,
    crouch_held: bool,
    dash_held: bool,
    grapple_held: bool,
    jump_waiting: Option<f32>,
    /// The presses of crouch, dash and the hook, which lasted only for their own tick.
    _pressed: [bool; 3],
}

#[derive(Deserialize)]
enum State {
    Ground,
    Air { jumping: bool, coyote_left: f32 },
    Traverse(Box<Traverse>),
    Slide { elapsed: f32 },
    Dash { elapsed: f32, direction: Vector, exit_speed: f32 },
    Land { elapsed: f32, speed: f32 },
    Grapple(Grapple),
    Swim { submerged: bool },
    Hang(Box<Hang>),
    Carried { order: Variant, vector: Vector },
}

#[derive(Deserialize)]
struct Traverse {
    kind: Variant,
    height_class: Variant,
    height: f32,
    caught: bool,
    edge: Vector,
    far_edge: Option<Vector>,
    wall_normal: Vector,
    route: Vec<Vector>,
    crouched: bool,
    hands: [Pose; 2],
    base: Name,
    exit_velocity: Vector,
    base_pose: Pose,
    pace: Pace,
    elapsed: f32,
    distance: f32,
    feet: Vector,
    ride: Pose,
    base_velocity: Vector,
}

#[derive(Deserialize)]
struct Pace {
    climb_length: f32,
    climb_time: f32,
    rise_share: f32,
    curve_weight: f32,
    entry_speed: f32,
    release_speed: f32,
    drop_acceleration: f32,
    drop_time: f32,
}

#[derive(Deserialize)]
struct Grapple {
    anchor: Vector,
    progress: f32,
    base: Name,
    local_anchor: Vector,
    local_normal: Vector,
    first_distance: f32,
    speed: f32,
    stalled_for: f32,
}

#[derive(Deserialize)]
struct Hang {
    hold: (Hold, Frame),
    offset: Vector,
    travel: Option<Travel>,
    input: [f32; 2],
    queued: Option<[f32; 2]>,
    refused: bool,
    shimmying: bool,
    braced: bool,
    /// Each with its weight.
    feet: [(Pose, f32); 2],
    base_velocity: Vector,
}

#[derive(Deserialize)]
enum Hold {
    Grip(Name),
    Ledge(Name, Pose),
}

#[derive(Deserialize)]
struct Frame {
    point: Vector,
    /// The last axis of the basis.
    _outward: Vector,
    half_span: Vector,
    basis: [f32; 9],
    can_mount: bool,
}

#[derive(Deserialize)]
struct Travel {
    phase: Variant,
    from: Option<(Hold, Frame)>,
    from_offset: Vector,
    route: Vec<Vector>,
    turn: f32,
    elapsed: f32,
    duration: f32,
}

/// The numbers that version 1 had for reach, lower, shimmy and leap.
const TRAVEL_PHASES: [Variant; 4] = [10, 11, 13, 14];

pub(super) fn read(content: &[u8]) -> Option<SnapshotRecord> {
    let (Snapshot { pose, velocity, floor, memory, names }, []) =
        postcard::take_from_bytes(content).ok()?
    else {
        return None;
    };
    Some(SnapshotRecord {
        pose: pose.into(),
        velocity: velocity.into(),
        floor: listed(floor),
        memory: Some(memory.convert(&names)?),
        customs: Vec::new(),
        conditions: None,
    })
}

fn listed<const N: usize>(vector: Option<[f32; N]>) -> Vec<f32> {
    vector.into_iter().flatten().collect()
}

fn name(index: Name, names: &[String]) -> Option<String> {
    names.get(usize::try_from(index).ok()?).cloned()
}

impl Memory {
    fn convert(self, names: &[String]) -> Option<MemoryRecord> {
        let Buttons { jump_held, crouch_held, dash_held, grapple_held, jump_waiting, .. } =
            self.buttons;
        let held = [jump_held, false, crouch_held, dash_held, grapple_held];
        let body = BodyRecord {
            buttons: Some(ButtonsRecord {
                held: held.iter().enumerate().map(|(bit, held)| u64::from(*held) << bit).sum(),
                waited: vec![jump_waiting.unwrap_or(NO_PRESS)],
                ..Default::default()
            }),
            catch_delay: self.catch_delay,
            feet: listed(self.feet),
            velocity: self.velocity.into(),
            heading: self.heading.into(),
            ticks_here: self.ticks_here.into(),
            fallen: self.fallen,
            crouching: self.crouching,
            eye_lag: self.eye_lag,
            eye_speed: self.eye_speed,
            stride: self.stride,
            ticks: self.ticks,
            ..Default::default()
        };
        let dash = dash::KeptRecord { cooldown: self.dash_cooldown, air_dashes: self.air_dashes };
        let slide = slide::KeptRecord { cooldown: self.slide_cooldown };
        let kept = [("dash", dash.encode_to_vec()), ("slide", slide.encode_to_vec())];
        let (running, running_record) = self.state.convert(names)?;
        Some(MemoryRecord {
            body: Some(body),
            running: running.into(),
            running_record,
            kept: kept.map(|(key, record)| KeptRecord { key: key.into(), record }).into(),
        })
    }
}

impl State {
    /// The move's key and its record.
    fn convert(self, names: &[String]) -> Option<(&'static str, Vec<u8>)> {
        Some(match self {
            Self::Ground => ("ground", Vec::new()),
            Self::Air { jumping: true, .. } => ("jump", Vec::new()),
            Self::Air { coyote_left, .. } => {
                // In version 1 this timer goes on below zero.
                let coyote_left = if coyote_left < 0.0 { 0.0 } else { coyote_left };
                ("air", air::Record { coyote_left }.encode_to_vec())
            }
            Self::Traverse(traverse) => ("climb", traverse.convert(names).encode_to_vec()),
            Self::Slide { elapsed } => ("slide", slide::Record { elapsed }.encode_to_vec()),
            Self::Dash { elapsed, direction, exit_speed } => {
                let direction = direction.into();
                ("dash", dash::Record { elapsed, direction, exit_speed }.encode_to_vec())
            }
            Self::Land { elapsed, speed } => {
                ("land", landing::Record { elapsed, speed }.encode_to_vec())
            }
            Self::Grapple(grapple) => ("grapple", grapple.convert(names).encode_to_vec()),
            Self::Swim { submerged } => ("swim", swim::Record { submerged }.encode_to_vec()),
            Self::Hang(hang) => ("hang", hang.convert(names)?.encode_to_vec()),
            Self::Carried { order, vector } => {
                ("follow", follow::Record { order, vector: vector.into() }.encode_to_vec())
            }
        })
    }
}

impl Traverse {
    fn convert(self, names: &[String]) -> climb::record::Record {
        let pace = self.pace;
        climb::record::Record {
            kind: self.kind,
            height_class: self.height_class,
            height: self.height,
            caught: self.caught,
            edge: self.edge.into(),
            far_edge: listed(self.far_edge),
            wall_normal: self.wall_normal.into(),
            route: self.route.concat(),
            crouched: self.crouched,
            left_hand: self.hands[0].into(),
            right_hand: self.hands[1].into(),
            base: name(self.base, names),
            exit_velocity: self.exit_velocity.into(),
            base_pose: self.base_pose.into(),
            pace: Some(PaceRecord {
                climb_length: pace.climb_length,
                climb_time: pace.climb_time,
                rise_share: pace.rise_share,
                curve_weight: pace.curve_weight,
                entry_speed: pace.entry_speed,
                release_speed: pace.release_speed,
                drop_acceleration: pace.drop_acceleration,
                drop_time: pace.drop_time,
                running_speed: 0.0,
            }),
            elapsed: self.elapsed,
            distance: self.distance,
            feet: self.feet.into(),
            ride: self.ride.into(),
            first_base_velocity: self.base_velocity.into(),
            base_velocity: self.base_velocity.into(),
            ..Default::default()
        }
    }
}

impl Grapple {
    fn convert(self, names: &[String]) -> grapple::Record {
        grapple::Record {
            anchor: self.anchor.into(),
            progress: self.progress,
            base: name(self.base, names),
            local_anchor: self.local_anchor.into(),
            local_normal: self.local_normal.into(),
            first_distance: self.first_distance,
            speed: self.speed,
            stalled_for: self.stalled_for,
        }
    }
}

impl Hang {
    fn convert(self, names: &[String]) -> Option<hang::record::Record> {
        let travel = match self.travel {
            None => None,
            Some(travel) => Some(hang::record::TravelRecord {
                phase: TRAVEL_PHASES.iter().position(|phase| *phase == travel.phase)? as u32,
                from: travel.from.map(|from| convert_hold(from, names)),
                from_offset: travel.from_offset.into(),
                route: travel.route.concat(),
                turn: travel.turn,
                elapsed: travel.elapsed,
                duration: travel.duration,
            }),
        };
        Some(hang::record::Record {
            hold: Some(convert_hold(self.hold, names)),
            offset: self.offset.into(),
            travel,
            input: self.input.into(),
            queued: listed(self.queued),
            refused: self.refused,
            shimmying: self.shimmying,
            braced: self.braced,
            feet: self.feet.map(|(pose, weight)| LimbRecord { pose: pose.into(), weight }).into(),
            base_velocity: self.base_velocity.into(),
            ..Default::default()
        })
    }
}

fn convert_hold((hold, frame): (Hold, Frame), names: &[String]) -> HoldRecord {
    let (index, ledge_pose) = match hold {
        Hold::Grip(index) => (index, None),
        Hold::Ledge(index, pose) => (index, Some(pose)),
    };
    HoldRecord {
        name: name(index, names),
        is_ledge: ledge_pose.is_some(),
        ledge_pose: listed(ledge_pose),
        pose: [&frame.basis[..], &frame.point].concat(),
        half_span: frame.half_span.into(),
        can_mount: frame.can_mount,
        is_rail: false,
    }
}
