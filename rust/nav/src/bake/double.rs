//! The body's double in the replica.

use glam::Vec3;
use traversal_core::{Button, Character, Event, Intent, Memory, Motor};

use super::Site;
use super::play::{Actor, LONG_TICK, State};
use crate::chart::{Cell, Terrain};
use crate::mechanism::Term;
use crate::replica::Walker;

/// Ticks that a walk to the next cell may take, and the metres from it that count as there.
const WALKING_TICKS: usize = 16;
const WALKED: f32 = 0.12;

#[derive(Clone)]
pub struct Double<'a> {
    pub walker: Walker<'a>,
    pub memory: Memory,
}

impl<'a> Double<'a> {
    pub(super) fn new(site: Site<'a>) -> Self {
        Self::of(Walker::new(site.replica, site.tuning))
    }

    pub fn of(walker: Walker<'a>) -> Self {
        Self { walker, memory: Memory::default() }
    }

    /// Has only these parts there, each at its first stop.
    pub(super) fn pose(&mut self, terms: impl IntoIterator<Item = Term>) {
        let parts = &self.walker.replica.level.parts;
        let posed = |term: Term| {
            (term.mechanism as usize, parts[term.mechanism as usize].stops[term.first_stop()])
        };
        self.walker.set_parts(terms.into_iter().map(posed));
    }

    /// Whether the body walks from one cell up to the next.
    pub(super) fn walks(&mut self, low: &Cell, high: &Cell) -> bool {
        let (tuning, crouch) =
            (self.walker.tuning, [low, high].iter().any(|it| it.terrain == Terrain::Low));
        self.put(low.feet, low.terrain);
        let mut nearest = (f32::INFINITY, 0);
        for tick in 0..WALKING_TICKS {
            let way = high.feet - self.walker.feet();
            let (direction, left) = tuning.up.flat(way).normalize_and_length();
            if left < WALKED {
                return tuning.up.of(way).abs() < tuning.radius;
            }
            nearest = if left < nearest.0 - 0.01 { (left, tick) } else { nearest };
            if tick > nearest.1 + 2 || self.memory.is_traversing() {
                break;
            }
            let mut intent = Intent {
                move_direction: direction,
                look_direction: direction,
                crouch,
                ..Intent::default()
            };
            if [low, high].iter().any(|it| it.terrain == Terrain::Slot) {
                intent.hold(Button::named(Button::PRONE));
            }
            self.tick(intent, LONG_TICK, &mut Vec::new());
        }
        false
    }
}

impl Actor for Double<'_> {
    fn put(&mut self, feet: Vec3, terrain: Terrain) {
        self.memory = Memory::new(terrain == Terrain::Low);
        let Self { walker, memory } = self;
        let (tuning, intent, events) = (walker.tuning, Intent::default(), &mut Vec::new());
        let mut character = Character { motor: walker, tuning, intent, memory, events };
        character.dispatcher().put(feet, terrain == Terrain::Water);
    }

    fn tick(&mut self, intent: Intent, delta: f32, events: &mut Vec<Event>) -> State {
        let Self { walker, memory } = self;
        let tuning = walker.tuning;
        Character { motor: walker, tuning, intent, memory, events }.dispatcher().tick(delta);
        let (feet, velocity) = (walker.feet(), walker.velocity());
        State { report: memory.report(tuning, &intent, velocity), feet, velocity }
    }
}
