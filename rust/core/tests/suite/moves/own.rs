//! A game's own move, behind the same trait as a script's.

use std::cell::Cell;

use glam::Vec3;
use traversal_core::{
    Body, Button, CustomMoves, Event, Interrupts, MoveId, Reason, Rules, Showing, StateName,
    Verdict, precedence,
};

use crate::level::{assert_near, wall};
use crate::yard::{Yard, rates_and_headings};

const ID: MoveId = MoveId(7);
pub const GLIDING: StateName = StateName("glide");

/// Starts in the air on a buffered press of its own button, and lasts while that is held.
pub struct Glide {
    pub rules: Rules,
    pub velocity: Vec3,
    pub starts: Cell<usize>,
}

impl Default for Glide {
    fn default() -> Self {
        Self { rules: Rules::new("glide"), velocity: Vec3::new(0.0, -1.0, -3.0), starts: 0.into() }
    }
}

impl CustomMoves for Glide {
    fn ranked(&self, index: usize) -> Option<(MoveId, i32)> {
        (index == 0).then_some((ID, self.rules.precedence))
    }

    fn describe(&self, id: MoveId) -> Option<(Rules, Showing)> {
        (id == ID).then_some((self.rules, Showing::default()))
    }

    fn should_start(&self, _: MoveId, body: &mut Body) -> bool {
        !body.is_on_floor() && body.take_press(Button::named("glide"), 0.2)
    }

    fn start(&self, _: MoveId, _: &mut Body) {
        self.starts.update(|starts| starts + 1);
    }

    fn tick(&self, _: MoveId, body: &mut Body, delta: f32) -> Verdict {
        if !body.holds(Button::named("glide")) {
            return Verdict::End(Reason::Released);
        }
        body.move_freely(self.velocity, delta);
        if body.is_on_floor() { Verdict::End(Reason::Finished) } else { Verdict::Continue }
    }
}

pub fn hold_glide(yard: &mut Yard, held: bool) {
    yard.level.intent.extra = held.then(|| Button::named("glide")).into_iter().collect();
}

fn gliding(rate: f32, blocks: &[crate::level::Block]) -> Yard {
    let mut yard = Yard::new(rate, 0.0, blocks);
    yard.teleport([0.0, 3.0, 0.0]);
    hold_glide(&mut yard, true);
    yard.tick();
    assert_eq!(yard.state(), GLIDING);
    yard
}

#[test]
fn it_has_no_gravity_keeps_other_moves_out_and_lands() {
    for rate in crate::yard::RATES {
        let mut yard = gliding(rate, &[]);
        (yard.level.intent.dash, yard.level.intent.jump) = (true, true);
        assert_near(yard.run_until(|yard| yard.state() != GLIDING), 3.0, 0.08);
        assert_eq!((yard.state(), yard.landings()), (StateName("ground"), vec![1.0]));
        assert_eq!(
            (yard.glide.starts.get(), yard.heard(&Event::CustomEnded(ID, Reason::Finished))),
            (1, 1)
        );
    }
}

#[test]
fn it_lets_in_the_moves_that_it_allows() {
    for (allows, state) in
        [(Interrupts::DASH, StateName("dash")), (Interrupts::JUMP, StateName("air"))]
    {
        let mut yard = gliding(60.0, &[]);
        yard.glide.rules.allows = allows;
        yard.tick();
        (yard.level.intent.dash, yard.level.intent.jump) = (true, true);
        yard.tick();
        assert_eq!(
            (yard.state(), yard.heard(&Event::CustomEnded(ID, Reason::Interrupted))),
            (state, 1)
        );
    }
}

#[test]
fn its_precedence_decides_both_a_tie_and_an_interruption() {
    for (rank, state) in [(precedence::DASH, StateName("dash")), (precedence::DASH + 1, GLIDING)] {
        for head_start in [0.0, 0.05] {
            let mut yard = Yard::new(60.0, 0.0, &[]);
            yard.glide.rules.precedence = rank;
            yard.teleport([0.0, 9.0, 0.0]);
            yard.level.intent.dash = true;
            yard.run(head_start);
            hold_glide(&mut yard, true);
            yard.tick();
            assert_eq!(yard.state(), state);
        }
    }
}

#[test]
fn its_press_waits_for_its_buffer_time() {
    for (rate, heading) in rates_and_headings() {
        for (early, starts) in [(0.1, 1), (0.3, 0)] {
            let mut yard = Yard::new(rate, heading, &[]);
            hold_glide(&mut yard, true);
            yard.run(early);
            yard.level.intent.jump = true;
            yard.run(0.1);
            assert_eq!(yard.glide.starts.get(), starts);
        }
    }
}

#[test]
fn a_tick_in_which_it_ends_unmoved_is_not_lost() {
    let mut yard = gliding(60.0, &[]);
    let before = yard.feet();
    hold_glide(&mut yard, false);
    yard.tick();
    assert_near(yard.feet().z - before.z, 3.0 / 60.0, 1e-4);
}

#[test]
fn it_stops_at_glass_at_any_speed() {
    for rate in crate::yard::RATES {
        for speed in [5.0, 200.0, 5000.0] {
            let mut yard = gliding(rate, &[wall(9.0, 2.0..2.02)]);
            yard.glide.velocity = Vec3::NEG_Z * speed;
            yard.run(0.5);
            assert_near(yard.feet().z, 1.65, 0.02);
        }
    }
}

#[test]
fn its_probes_measure_from_the_capsule() {
    let mut yard = Yard::new(60.0, 0.0, &[wall(9.0, 0.6..2.0), wall(0.3, -3.0..-0.5)]);
    yard.act(|dispatcher| {
        let body = dispatcher.body();
        assert!(body.fits(Vec3::NEG_Z * 0.2) && !body.fits(Vec3::NEG_Z * 0.3));
        assert_near(body.sweep(Vec3::NEG_Z).unwrap().travel.z, -0.25, 0.01);
        assert_eq!(body.sweep(Vec3::X), None);
        assert_near(body.find_wall(Vec3::NEG_Z, 0.3).unwrap().travel.z, -0.25, 0.01);
        assert_eq!([body.find_wall(Vec3::NEG_Z, 0.2), body.find_wall(Vec3::Z, 1.0)], [None; 2]);
    });
}
