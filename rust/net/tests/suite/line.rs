//! A server, an owner and a watcher, each with a toy body, on a line that delays and loses packets.

use glam::Vec3;
use traversal_core::Intent;
use traversal_net::{Command, Control, Frame, Glance, Mailroom, Pawn, Peer, Run, Saved, Session};

pub const OWNER: Peer = 2;
const KEY: [u8; 4] = [1, 2, 3, 4];

/// It goes a centimetre in each tick at full tilt, and counts its jumps.
#[derive(Default)]
pub struct Toy {
    pub wish: Intent,
    pub place: Vec3,
    pub edits: u32,
    pub jumps: u32,
    pub corrected: f32,
    velocity: Vec3,
    was_jumping: bool,
}

impl Toy {
    fn tick(&mut self, command: &Command) -> bool {
        let intent = command.intent();
        self.velocity = intent.move_direction;
        self.place += self.velocity / 100.0;
        !std::mem::replace(&mut self.was_jumping, intent.jump) && intent.jump
    }
}

impl Pawn for Toy {
    fn wish(&mut self) -> Command {
        Command::new(&self.wish, Vec::new())
    }

    fn run(&mut self, command: &Command, _: Run) {
        self.jumps += u32::from(self.tick(command));
    }

    fn wait(&mut self) {}

    fn slip_to(&mut self, relative: Vec3, _: Vec3) {
        self.place = relative;
    }

    fn put_at(&mut self, relative: Vec3) {
        self.place = relative;
    }

    fn glance(&mut self) -> Glance {
        let Self { place, velocity, edits, .. } = *self;
        Glance { place, relative: place, velocity, edits, ..Glance::default() }
    }

    fn save(&mut self) -> Option<Saved> {
        let state = postcard::to_stdvec(&(self.place, self.velocity, self.was_jumping)).ok()?;
        Some(Saved { state, ..Saved::default() })
    }

    fn rewind(&mut self, saved: &Saved, since: &mut [(Command, Glance)], is_first: bool) -> bool {
        let Ok(state) = postcard::from_bytes(&saved.state) else { return false };
        let before = self.place;
        (self.place, self.velocity, self.was_jumping) = state;
        for (command, glance) in since {
            self.tick(command);
            *glance = self.glance();
        }
        self.corrected += if is_first { 0.0 } else { before.distance(self.place) };
        true
    }
}

#[derive(Default)]
pub struct Machine {
    pub toy: Toy,
    pub mailroom: Mailroom,
    session: Session,
    frames: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub rate: u32,
    /// In ticks.
    pub latency: u64,
    pub jitter: u64,
    pub loss: f32,
}

pub struct Line {
    /// The server, the owner and the watcher.
    pub machines: [Machine; 3],
    pub quality: Quality,
    pub trusts_owner: bool,
    /// Every packet that the owner has sent.
    pub overheard: Vec<Vec<u8>>,
    now: u64,
    /// Each with when it is due, and its sender and receiver.
    flying: Vec<(u64, Peer, Peer, Vec<u8>)>,
    reliable_due: u64,
    random: fastrand::Rng,
}

impl Line {
    pub fn new(quality: Quality, trusts_owner: bool, seed: u64) -> Self {
        let (machines, overheard, flying) = Default::default();
        let random = fastrand::Rng::with_seed(seed);
        let mut line = Self {
            machines,
            quality,
            trusts_owner,
            overheard,
            now: 0,
            flying,
            reliable_due: 0,
            random,
        };
        line.run(4.0);
        line
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds * self.quality.rate as f32) as u32 {
            self.tick();
        }
    }

    pub fn tick(&mut self) {
        self.tick_only(&[1, OWNER, 3]);
    }

    pub fn tick_only(&mut self, peers: &[Peer]) {
        self.now += 1;
        for (_, from, to, bytes) in self.flying.extract_if(.., |packet| packet.0 <= self.now) {
            self.machines[to as usize - 1].mailroom.receive(from, &bytes);
        }
        for &id in peers {
            self.step(id);
        }
    }

    /// One physics frame of one machine.
    pub fn step(&mut self, own_id: Peer) {
        let Machine { toy, mailroom, session, frames } = &mut self.machines[own_id as usize - 1];
        let (control, Quality { rate, latency, jitter, loss }) =
            (Control { player: OWNER, trusts_owner: self.trusts_owner }, self.quality);
        *frames += 1;
        let frame = Frame {
            number: *frames,
            rate,
            own_id,
            control,
            is_online: true,
            is_far_from: &|_| false,
        };
        let letters =
            session.step(&frame, mailroom.collect(KEY, Session::source(own_id, control)), toy);
        mailroom.post(KEY, letters);
        for packet in mailroom.finish_frame() {
            let (mut due, is_lost) =
                (self.now + latency + self.random.u64(0..=jitter), self.random.f32() < loss);
            if own_id == OWNER {
                self.overheard.push(packet.bytes.clone());
            }
            if packet.is_reliable {
                due = self.reliable_due.max(due + if is_lost { 2 * latency } else { 0 });
                self.reliable_due = due;
            }
            if packet.is_reliable || !is_lost {
                self.flying.push((due, own_id, packet.to, packet.bytes));
            }
        }
    }

    pub fn toy(&mut self, id: Peer) -> &mut Toy {
        &mut self.machines[id as usize - 1].toy
    }

    /// Lets go of the controls, waits, and gives the most by which a peer differs from the server.
    pub fn settle(&mut self) -> f32 {
        self.toy(OWNER).wish = Intent::default();
        self.run(6.0);
        let place = self.toy(1).place;
        self.machines.iter().map(|it| it.toy.place.distance(place)).fold(0.0, f32::max)
    }
}
