//! A character's state as bytes: "TRV", the format version, postcard, and a CRC-32 of all that.
//!
//! The postcard part follows the order of the fields in [`Snapshot`] and everything in it. Any change
//! to those needs a new `VERSION` and a migration.

use std::fmt;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::character::State;
use crate::network::GripId;
use crate::{ANY_FLOOR, BodyId, Carry, Character, Event, Memory, Motor, Reason};

const MAGIC: &[u8; 3] = b"TRV";
const VERSION: u8 = 1;

/// Several times the longest route with the longest names.
const MAX_BYTES: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub pose: Affine3A,
    pub velocity: Vec3,
    /// The floor's normal, on one.
    pub floor: Option<Vec3>,
    /// Each id in it is an index into `names`.
    memory: Memory,
    names: Vec<String>,
}

/// Something in the level that a memory refers to.
pub enum Reference<'a> {
    /// With a point that is near it.
    Body(&'a mut BodyId, Vec3),
    Grip(&'a mut GripId),
}

impl Reference<'_> {
    fn id(&mut self) -> &mut u64 {
        match self {
            Self::Body(BodyId(id), _) | Self::Grip(GripId(id)) => id,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadError {
    TooLong(usize),
    NotAState,
    Newer(u8),
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLong(length) => {
                write!(out, "{length} bytes are more than the {MAX_BYTES} that a state has at most")
            }
            Self::NotAState => out.write_str("these bytes are not a saved state"),
            Self::Newer(version) => write!(
                out,
                "the format is version {version}, and this addon reads up to {VERSION}; update it"
            ),
            Self::Damaged => out.write_str("the bytes are cut short or corrupt"),
        }
    }
}

impl std::error::Error for LoadError {}

impl Snapshot {
    /// `name_of` gives each thing that `memory` refers to a name that another process can find it by.
    pub fn new(
        pose: Affine3A,
        velocity: Vec3,
        floor: Option<Vec3>,
        memory: &Memory,
        mut name_of: impl FnMut(&Reference) -> String,
    ) -> Self {
        let (mut memory, mut names) = (memory.clone(), Vec::new());
        memory.each_reference(|mut reference| {
            names.push(name_of(&reference));
            *reference.id() = names.len() as u64 - 1;
        });
        Self { pose, velocity, floor, memory, names }
    }

    /// `find` turns each name back into an id, or gives `None` for a thing that is gone.
    pub fn memory(&self, mut find: impl FnMut(&str, &Reference) -> Option<u64>) -> Memory {
        let mut memory = self.memory.clone();
        memory.each_reference(|mut reference| {
            let name = self.names.get(*reference.id() as usize);
            *reference.id() = name.and_then(|name| find(name, &reference)).unwrap_or(0);
        });
        memory
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            postcard::to_extend(self, [&MAGIC[..], &[VERSION]].concat()).unwrap_or_default();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.len() > MAX_BYTES {
            return Err(LoadError::TooLong(bytes.len()));
        }
        match bytes.strip_prefix(MAGIC).ok_or(LoadError::NotAState)?.first() {
            Some(&VERSION) => {}
            Some(&newer) if newer > VERSION => return Err(LoadError::Newer(newer)),
            _ => return Err(LoadError::Damaged),
        }
        let (content, _) = bytes
            .split_last_chunk()
            .filter(|(content, sum)| crc32fast::hash(content).to_le_bytes() == **sum)
            .ok_or(LoadError::Damaged)?;
        match content.get(MAGIC.len() + 1..).map(postcard::take_from_bytes::<Self>) {
            Some(Ok((snapshot, []))) if snapshot.is_sound() => Ok(snapshot),
            _ => Err(LoadError::Damaged),
        }
    }

    fn is_sound(&self) -> bool {
        // A NaN anywhere makes a value unequal to its own copy.
        *self == self.clone() && self.pose.is_finite() && self.velocity.is_finite()
    }
}

impl Character<'_> {
    /// Becomes what `snapshot` holds, with `memory` from [`Snapshot::memory`]. `place` gives the body its pose.
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        memory: Memory,
        place: impl FnOnce(&mut dyn Motor),
    ) {
        self.memory.load(memory, self.events);
        self.motor.lift_off();
        self.motor.set_height(self.tuning.height(self.memory.crouching));
        place(self.motor);
        if snapshot.floor.is_some() {
            self.motor.settle(ANY_FLOOR);
        }
        self.motor.set_velocity(snapshot.velocity);
    }
}

fn start_of(state: &State) -> Option<Event> {
    Some(match state {
        State::Traverse(traverse) => Event::TraversalStarted(Box::new(traverse.plan.clone())),
        State::Slide(_) => Event::SlideStarted,
        State::Dash(dash) => Event::DashStarted(dash.direction),
        State::Grapple(grapple) => Event::GrappleStarted(grapple.anchor),
        State::Swim(_) => Event::SwimStarted,
        State::Hang(hang) => Event::GripTaken(hang.grip()),
        State::Ground | State::Air(_) | State::Land(_) | State::Carried(_) => return None,
    })
}

impl Memory {
    /// Becomes `loaded`. Going back or forward within one move is silent, and any other change of
    /// state is reported, so that each start still has its end.
    pub fn load(&mut self, mut loaded: Self, events: &mut Vec<Event>) {
        // A limb climber is not saved, so with none at work the body would hover for ever.
        if !matches!(self.state, State::Carried(Carry::Follow(_))) {
            loaded.carry(Carry::Drop(loaded.velocity));
        }
        if self.state() != loaded.state() || self.plan() != loaded.plan() {
            self.cancel(Reason::Loaded, events);
            self.enter_because(Reason::Loaded, loaded.state.clone(), events);
            events.extend(start_of(&loaded.state));
        }
        *self = loaded;
    }

    fn each_reference(&mut self, mut visit: impl FnMut(Reference)) {
        match &mut self.state {
            State::Traverse(traverse) => visit(traverse.base()),
            State::Grapple(grapple) => visit(Reference::Body(&mut grapple.body, grapple.anchor)),
            State::Hang(hang) => hang.references().for_each(visit),
            _ => {}
        }
    }
}
