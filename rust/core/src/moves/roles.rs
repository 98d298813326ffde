//! The moves that the dispatcher needs by their role, so that it names none.

use std::rc::Rc;

use super::air::Air;
use super::climb::Climb;
use super::custom::Custom;
use super::down::Down;
use super::follow::Follow;
use super::ground::Ground;
use super::hang::catch;
use super::{Kept, State};
use crate::body::{Body, Leaps};
use crate::{Lead, Leader, MoveId, Plan, Reason};

impl Default for State {
    fn default() -> Self {
        Self::falling(0.0)
    }
}

impl State {
    pub fn standing() -> Self {
        Ground.into()
    }

    /// A jump counts as from the floor for `coyote_left` more seconds.
    pub fn falling(coyote_left: f32) -> Self {
        Air { coyote_left }.into()
    }

    /// Readies the body for `plan`.
    pub fn climbing(body: &mut Body, plan: Plan) -> Self {
        Climb::along(body, plan).into()
    }

    /// From a grip or a ledge in reach.
    pub fn hanging(body: &mut Body) -> Result<Self, Reason> {
        catch::grab(body, true).map(Self::from)
    }

    pub fn knocked_down(stays: bool, on_floor: bool) -> Self {
        Down::new(stays, on_floor).into()
    }

    /// Whether it waits for the game, while it is knocked down.
    pub fn stays_down(&mut self) -> Option<&mut bool> {
        if let Self::Down(down) = self { Some(&mut down.stays) } else { None }
    }

    pub fn led(leader: Leader, order: Lead) -> Self {
        Follow { order, leader: Some(leader) }.into()
    }

    /// One of a game's own moves, unless that is gone.
    pub fn own(body: &Body, id: MoveId) -> Option<Self> {
        Custom::new(body, id).map(Self::from)
    }

    pub fn plan(&self) -> Option<&Plan> {
        if let Self::Climb(climb) = self { Some(&climb.plan) } else { None }
    }

    pub fn custom(&self) -> Option<MoveId> {
        if let Self::Custom(custom) = self { Some(custom.id) } else { None }
    }

    /// Takes in what the game now says of its own move, and says whether that is still there.
    pub fn follow_custom(&mut self, body: &Body) -> bool {
        if let Self::Custom(custom) = self { custom.follow(body) } else { true }
    }

    /// While it follows a leader that has not let it go.
    pub fn following(&mut self) -> Option<&mut Follow> {
        let Self::Follow(follow @ Follow { order: Lead::Follow(_), .. }) = self else {
            return None;
        };
        Some(follow)
    }

    /// What answers [`Body::find_leap_target`] while this runs.
    pub fn leaps(&self) -> Option<Rc<Leaps>> {
        let Self::Hang(hang) = self else { return None };
        let hang = hang.clone();
        Some(Rc::new(move |body, direction| hang.leap_target(body, direction)))
    }
}

impl Kept {
    pub fn is_pushing(&self) -> bool {
        self.ground.is_pushing
    }
}
