//! The passing of time: pulling, tiring, slipping and falling.

use glam::Vec3;

use super::{Activity, Climber, Event, Outcome, STEP};
use crate::Limb;
use crate::strength::{self, Contact};

/// A drag's spring in N/m, and its damper in N s/m: near the stiffest that a hand is stable with at this step.
const STIFFNESS: f32 = 9000.0;
const DAMPING: f32 = 280.0;

/// Metres of the way to the target that the spring feels, so a far pointer is no stronger than a near one.
const MAX_LEAD: f32 = 0.15;

/// Metres a second at which a limb closes on the hold that it has taken.
pub(super) const CLOSING_SPEED: f32 = 1.2;

/// A hold that moves faster than this, in m/s, tears away from its limb.
const MAX_HOLD_SPEED: f32 = 15.0;

/// Metres of stretch at which a limb comes off its hold, or is taken back to its length.
pub(super) const MAX_STRETCH: f32 = 0.02;

/// Seconds with no hold in which a leaping climber may still catch one.
const LEAP_TIME: f32 = 0.35;

/// Seconds for which the body tumbles after a fall.
const TUMBLE_TIME: f32 = 4.0;

/// Slower than this many m/s for this many seconds, the body rests and costs nothing.
const REST_SPEED: f32 = 0.005;
const REST_TIME: f32 = 0.75;

/// The most seconds that one call simulates, so that a long frame cannot stall the next.
const MAX_DELTA: f32 = 1.0;

impl Climber {
    /// Takes the steps that fall due in `delta` more seconds.
    pub fn tick(&mut self, delta: f32) {
        self.owed += if delta > 0.0 { delta.min(MAX_DELTA) } else { 0.0 };
        // The margin keeps rounding from making a 60 Hz tick one step and then three.
        let steps = (self.owed / STEP + 0.01).floor();
        self.owed -= steps * STEP;
        for left in (1..=steps as u32).rev() {
            self.step(left);
        }
    }

    /// Whether it has stopped simulating until something changes.
    pub fn is_resting(&self) -> bool {
        self.still_for >= REST_TIME || self.unheld_for >= TUMBLE_TIME
    }

    /// `steps_left` counts this one: a hold's move is spread over the steps of a tick.
    fn step(&mut self, steps_left: u32) {
        let contacts = self.contacts();
        if !self.is_resting() {
            self.move_body(&contacts, steps_left);
            self.keep_lengths();
            self.lift_buried_limbs();
            self.slip_feet(&contacts);
            self.turn_to_holds();
            if self.is_shown {
                self.pose_for_show();
            }
            let dragging =
                self.limbs.iter().any(|state| matches!(state.activity, Activity::Dragged(_)));
            self.still_for = if dragging || self.is_turning || self.rig.top_speed() > REST_SPEED {
                0.0
            } else {
                self.still_for + STEP
            };
        }
        let holding = self.limbs.iter().any(|state| state.hold().is_some());
        self.unheld_for = if holding { 0.0 } else { self.unheld_for + STEP };
        if self.outcome.is_none() {
            self.wear_holds();
            let pull = self.limbs.iter().map(|state| state.pull).sum();
            // A stamina that a script has set to zero is not won back in the same step.
            let spent = self.stamina <= 0.0;
            self.stamina = (self.stamina
                + strength::stamina_rate(&self.tuning, &contacts, pull) * STEP)
                .clamp(0.0, 1.0);
            if spent || self.stamina <= 0.0 || self.unheld_for > LEAP_TIME {
                self.fall();
            }
        }
    }

    pub(crate) fn contacts(&self) -> [Option<Contact>; 4] {
        strength::contacts(&self.holds(), |limb| self.rig.root(limb))
    }

    pub(super) fn move_body(&mut self, contacts: &[Option<Contact>; 4], steps_left: u32) {
        for limb in Limb::ALL {
            self.drive(limb, contacts, steps_left);
        }
        self.rig.step(contacts.iter().flatten().count());
    }

    fn drive(&mut self, limb: Limb, contacts: &[Option<Contact>; 4], steps_left: u32) {
        let (end, velocity) = (self.rig.end(limb).translation(), self.rig.end(limb).linvel());
        let detour = self.detour(limb);
        let state = &mut self.limbs[limb as usize];
        match &mut state.activity {
            Activity::Dangling => {}
            Activity::Dragged(target) => {
                let lead = (*target + detour - end).clamp_length_max(MAX_LEAD);
                let cap = strength::max_pull(&self.tuning, contacts, lead.normalize_or_zero());
                let force = (lead * STIFFNESS - velocity * DAMPING).clamp_length_max(cap);
                state.pull = force.length();
                self.rig.pull(limb, force);
            }
            Activity::Holding { hold, gap } => {
                let travel = (hold.anchor() + *gap - end) / steps_left as f32;
                let closed = gap.move_towards(Vec3::ZERO, CLOSING_SPEED * STEP);
                if travel.length() > MAX_HOLD_SPEED * STEP {
                    return self.let_go(limb);
                }
                self.rig.move_held(limb, end + travel + closed - *gap);
                *gap = closed;
            }
        }
    }

    /// Feet cannot hold a body that hangs below them with no hand on.
    fn slip_feet(&mut self, contacts: &[Option<Contact>; 4]) {
        let held = contacts.iter().flatten();
        if held.clone().all(|contact| !contact.limb.is_hand() && contact.toward_chest.y < 0.0) {
            held.for_each(|contact| self.let_go(contact.limb));
        }
    }

    /// Metres by which it is over its length.
    pub(super) fn stretch(&self, limb: Limb) -> f32 {
        self.rig.reach(limb).length() - self.tuning.length(limb)
    }

    pub(super) fn keep_lengths(&mut self) {
        for limb in Limb::ALL {
            if self.stretch(limb) > MAX_STRETCH {
                if self.hold(limb).is_some() {
                    self.let_go(limb);
                }
                self.rig.shorten(limb, self.tuning.length(limb));
            }
        }
    }

    /// A limb that starts free hangs straight down, which from a low start is under the floor.
    fn lift_buried_limbs(&mut self) {
        for (limb, state) in Limb::ALL.into_iter().zip(self.limbs) {
            if state.last_hold.is_none() && state.activity == Activity::Dangling {
                self.rig.lift_onto_floor(limb);
            }
        }
    }

    fn wear_holds(&mut self) {
        let held = self.limbs.map(|state| state.hold().filter(|hold| hold.kind.crumble_time > 0.0));
        for (index, hold) in
            held.iter().enumerate().filter_map(|(index, hold)| Some((index, (*hold)?)))
        {
            if held[..index].iter().flatten().any(|earlier| earlier.id == hold.id) {
                continue;
            }
            match self.wear.iter_mut().find(|(id, _)| *id == hold.id) {
                Some((_, worn)) => *worn += STEP,
                None => self.wear.push((hold.id, STEP)),
            }
            if self.has_crumbled(&hold) {
                self.events.push(Event::HoldCrumbled(hold.id));
                Limb::ALL
                    .into_iter()
                    .filter(|&limb| held[limb as usize].is_some_and(|its| its.id == hold.id))
                    .for_each(|limb| self.let_go(limb));
            }
        }
    }

    fn fall(&mut self) {
        Limb::ALL.into_iter().for_each(|limb| self.let_go(limb));
        self.outcome = Some(Outcome::Fell);
        self.events.push(Event::Fell(self.velocity()));
    }
}
