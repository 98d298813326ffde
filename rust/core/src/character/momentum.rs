//! What a body with mass does to loose things, and what they do to it.

use glam::Vec3;

use super::Dispatcher;
use crate::model::record::{Namer, Reference};
use crate::{BodyId, Event, Holder, MISSING, Reason, Support};

/// Metres a second of a knock that hands hold on through.
const GRIP: f32 = 2.0;

impl Dispatcher<'_> {
    /// After the move. The events of this tick start at `heard`.
    pub(super) fn trade_momentum(&mut self, heard: usize, delta: f32) {
        let (mut blow, mut has_jumped) = (0.0, false);
        for event in &self.body.events[heard..] {
            match event {
                Event::Landed(speed) | Event::FallCaught(speed) => blow = *speed,
                Event::Jumped => has_jumped = true,
                _ => {}
            }
        }
        let body = &mut self.body;
        let bearer = if body.is_on_floor() {
            body.loose_floor(blow > 0.0)
        } else if has_jumped {
            blow = body.tuning.up.of(body.velocity()).max(0.0);
            let (feet, depth) = (body.motor.feet(), blow * delta + body.tuning.min_tread());
            body.probe().ground(feet, 0.0, depth).map(|hit| (hit.body, hit.point))
        } else {
            self.held()
        };
        self.body.weigh_on(bearer, blow, delta);
        self.give_way(delta);
    }

    /// What the running move holds, and where.
    fn held(&mut self) -> Option<(BodyId, Vec3)> {
        // A move that flies holds nothing, and naming takes time.
        if self.body.traits.rides && self.body.traits.support != Support::Thrust {
            return None;
        }
        let (hands, motor, mut held) = (self.body.hands(), &mut *self.body.motor, None);
        self.state.save(&mut Namer(&mut |reference| {
            held = held.or(match reference {
                Reference::Body(body, near) => Some((**body, *near)).filter(|_| body.0 != MISSING),
                Reference::Grip(id) => motor.body_under(Holder::Grip(**id)).map(|it| (it, hands)),
                Reference::Rail(id) => motor.body_under(Holder::Rail(**id)).map(|it| (it, hands)),
                Reference::Move(_) => None,
            });
            String::new()
        }));
        held
    }

    fn give_way(&mut self, delta: f32) {
        let Some(knock) = self.body.take_knock(delta) else { return };
        let velocity = self.body.velocity();
        if self.body.traits.rides {
            self.body.sweep_by(knock.retreat);
            self.body.motor.set_velocity(velocity + knock.change);
        } else if knock.change.length() > GRIP
            && let Some(velocity) = self.state.on_impulse(velocity)
        {
            self.let_go(Reason::Pushed, velocity + knock.change);
            self.body.sweep_by(knock.retreat);
        }
    }
}
