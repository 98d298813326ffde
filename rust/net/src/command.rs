//! One tick's intent, rounded so that every peer runs the same numbers.

use std::f32::consts::PI;
use std::rc::Rc;

use glam::{Vec2, Vec3};
use traversal_core::{Button, Intent, MAX_EXTRA_BUTTONS};

/// The numbers of a command. Those that change most come first, so that their bits share a byte.
const FACING_YAW: usize = 0;
const LOOK_PITCH: usize = 1;
const LOOK_TURN: usize = 2;
const MOVE_TURN: usize = 3;
const THROTTLE: usize = 4;
const CLIMB_X: usize = 5;
const CLIMB_Y: usize = 6;
const BUTTONS: usize = 7;
const FACING_PITCH: usize = 8;
const MOVE_PITCH: usize = 9;
/// Whether there is a spot, and then its three coordinates in millimetres. They wrap round.
const SPOT: usize = 10;
const NUMBERS: usize = 14;

/// Metres from the body past which a spot is taken to be in another base's space.
const MAX_SPOT_DISTANCE: f32 = 1.0;

/// Steps in half a turn, and in a stick's full tilt.
const HALF_TURN: f32 = 32768.0;
const FULL_TILT: f32 = 250.0;

/// A button with a longer name, in bytes, is not sent.
pub const MAX_NAME_BYTES: usize = 64;

/// The most commands in one message.
pub(crate) const MAX_RUN: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    numbers: [i16; NUMBERS],
    /// The names of the held buttons that [`Intent`] has no field for.
    pub extra_buttons: Rc<[String]>,
}

impl Command {
    pub fn new(intent: &Intent, mut extra_buttons: Vec<String>) -> Self {
        let [facing, look, way] = [intent.facing, intent.look(), intent.move_direction].map(angles);
        let steps = |angle: f32| (angle / PI * HALF_TURN).round() as i32 as i16;
        let tilt = |share: f32| (share.clamp(-1.0, 1.0) * FULL_TILT).round() as i16;
        let mut numbers = [0; NUMBERS];
        (numbers[FACING_YAW], numbers[FACING_PITCH]) = (steps(facing.x), steps(facing.y));
        // From the facing, so that these stay the same while the mouse turns all three.
        (numbers[LOOK_TURN], numbers[LOOK_PITCH]) = (steps(look.x - facing.x), steps(look.y));
        numbers[THROTTLE] = tilt(intent.move_direction.length());
        if numbers[THROTTLE] != 0 {
            (numbers[MOVE_TURN], numbers[MOVE_PITCH]) = (steps(way.x - facing.x), steps(way.y));
        }
        let climb = intent.climb_direction / intent.climb_direction.abs().max_element().max(1.0);
        (numbers[CLIMB_X], numbers[CLIMB_Y]) = (tilt(climb.x), tilt(climb.y));
        for (bit, (button, _)) in Button::STANDARD.into_iter().enumerate() {
            numbers[BUTTONS] |= i16::from(intent.holds(button)) << bit;
        }
        extra_buttons.retain(|name| name.len() <= MAX_NAME_BYTES);
        extra_buttons.truncate(MAX_EXTRA_BUTTONS);
        Self { numbers, extra_buttons: extra_buttons.into() }
    }

    /// Any numbers give an intent that a player could have.
    pub fn intent(&self) -> Intent {
        let numbers = self.numbers;
        let way = |turn: i16, pitch: usize| {
            let yaw = numbers[FACING_YAW].wrapping_add(turn);
            direction(Vec2::new(yaw.into(), numbers[pitch].into()) * PI / HALF_TURN)
        };
        let tilt = |index: usize| (f32::from(numbers[index]) / FULL_TILT).clamp(-1.0, 1.0);
        let [jump, sprint, crouch, dash, grapple] =
            std::array::from_fn(|bit| numbers[BUTTONS] >> bit & 1 == 1);
        Intent {
            move_direction: way(numbers[MOVE_TURN], MOVE_PITCH) * tilt(THROTTLE),
            look_direction: way(numbers[LOOK_TURN], LOOK_PITCH),
            facing: way(0, FACING_PITCH),
            climb_direction: Vec2::new(tilt(CLIMB_X), tilt(CLIMB_Y)),
            jump,
            sprint,
            crouch,
            dash,
            grapple,
            extra: self.extra_buttons.iter().map(|name| Button::named(name)).collect(),
        }
    }

    /// With the same view, and the hands off the controls.
    pub fn released(&self) -> Self {
        let mut numbers = self.numbers;
        numbers[MOVE_TURN..=BUTTONS].fill(0);
        numbers[SPOT..].fill(0);
        Self { numbers, extra_buttons: Rc::default() }
    }

    /// With the place where it left a body that ran into something which other peers have elsewhere.
    pub(crate) fn with_spot(mut self, spot: Option<Vec3>) -> Self {
        self.numbers[SPOT] = spot.is_some().into();
        self.numbers[SPOT + 1..].copy_from_slice(&millimetres(spot.unwrap_or_default()));
        self
    }

    /// That place, for a body that is `near` it.
    pub(crate) fn spot(&self, near: Vec3) -> Option<Vec3> {
        let here = millimetres(near);
        let way = std::array::from_fn(|axis| {
            self.numbers[SPOT + 1 + axis].wrapping_sub(here[axis]).into()
        });
        let way = Vec3::from_array(way) / 1000.0;
        (self.numbers[SPOT] != 0 && way.length() <= MAX_SPOT_DISTANCE).then_some(near + way)
    }

    /// Each as a mask of what differs from the one before, and then those differences.
    pub fn pack<'a>(commands: impl IntoIterator<Item = &'a Self>) -> Vec<u8> {
        let (mut bytes, mut before) = (Vec::new(), &Self::default());
        for command in commands {
            let changes: [i16; NUMBERS] =
                std::array::from_fn(|at| command.numbers[at].wrapping_sub(before.numbers[at]));
            let has_other_names = command.extra_buttons != before.extra_buttons;
            let bits = changes.iter().map(|change| *change != 0).chain([has_other_names]);
            write(&mut bytes, &bits.rev().fold(0_u16, |mask, bit| mask << 1 | u16::from(bit)));
            for change in changes.iter().filter(|change| **change != 0) {
                write(&mut bytes, change);
            }
            if has_other_names {
                write(&mut bytes, &&*command.extra_buttons);
            }
            before = command;
        }
        bytes
    }

    /// `None` for bytes that [`Command::pack`] does not make, or for too many commands.
    pub fn unpack(mut bytes: &[u8]) -> Option<Vec<Self>> {
        let mut commands: Vec<Self> = Vec::new();
        while !bytes.is_empty() {
            let mut command = commands.last().cloned().unwrap_or_default();
            let mask: u16 = read(&mut bytes)?;
            for at in (0..NUMBERS).filter(|at| mask >> at & 1 == 1) {
                command.numbers[at] = command.numbers[at].wrapping_add(read(&mut bytes)?);
            }
            if mask >> NUMBERS == 1 {
                command.extra_buttons = read::<Vec<String>>(&mut bytes)?.into();
            }
            let names = &command.extra_buttons;
            if commands.len() == MAX_RUN
                || names.len() > MAX_EXTRA_BUTTONS
                || names.iter().any(|name| name.len() > MAX_NAME_BYTES || name.contains('\0'))
            {
                return None;
            }
            commands.push(command);
        }
        Some(commands)
    }
}

fn millimetres(place: Vec3) -> [i16; 3] {
    place.to_array().map(|metres| (f64::from(metres) * 1000.0).round() as i64 as i16)
}

/// The yaw from -Z, and the pitch.
fn angles(way: Vec3) -> Vec2 {
    Vec2::new((-way.x).atan2(-way.z), way.y.atan2(way.x.hypot(way.z)))
}

fn direction(Vec2 { x: yaw, y: pitch }: Vec2) -> Vec3 {
    Vec3::new(-yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

pub(crate) fn write(bytes: &mut Vec<u8>, value: &impl serde::Serialize) {
    postcard::to_io(value, bytes).expect("a Vec takes any plain value");
}

pub(crate) fn read<T: serde::de::DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
