use glam::{Vec2, Vec3};

use crate::{Button, ExtraButtons};

/// What a player, an AI or the network wants. Buttons are held values; the tick finds the presses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    /// World space, of length 0 to 1. Longer is clamped.
    pub move_direction: Vec3,
    /// World space. Zero means `facing`.
    pub look_direction: Vec3,
    /// Where the body points, for a view that is zero or vertical.
    pub facing: Vec3,
    /// While hanging: +X right, +Y up.
    pub climb_direction: Vec2,
    pub jump: bool,
    pub sprint: bool,
    pub crouch: bool,
    pub dash: bool,
    pub grapple: bool,
    /// The other buttons that are held, for a game's own moves.
    pub extra: ExtraButtons,
}

impl Default for Intent {
    fn default() -> Self {
        Self {
            move_direction: Vec3::ZERO,
            look_direction: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            climb_direction: Vec2::ZERO,
            jump: false,
            sprint: false,
            crouch: false,
            dash: false,
            grapple: false,
            extra: ExtraButtons::default(),
        }
    }
}

impl Intent {
    pub fn holds(&self, button: Button) -> bool {
        match button {
            Button::Jump => self.jump,
            Button::Sprint => self.sprint,
            Button::Crouch => self.crouch,
            Button::Dash => self.dash,
            Button::Grapple => self.grapple,
            Button::Extra(id) => self.extra.ids().contains(&id),
        }
    }

    /// Holds `button` as well.
    pub fn hold(&mut self, button: Button) {
        match button {
            Button::Jump => self.jump = true,
            Button::Sprint => self.sprint = true,
            Button::Crouch => self.crouch = true,
            Button::Dash => self.dash = true,
            Button::Grapple => self.grapple = true,
            Button::Extra(_) if self.holds(button) => {}
            Button::Extra(_) => {
                let held = self.extra.ids().iter().copied().map(Button::Extra);
                self.extra = held.chain([button]).collect();
            }
        }
    }

    pub(crate) fn refuses_climbs(&self) -> bool {
        !self.extra.ids().is_empty() && self.holds(Button::named(Button::NO_CLIMB))
    }

    /// The unit view direction.
    pub fn look(&self) -> Vec3 {
        unit(self.look_direction).or_else(|| unit(self.facing)).unwrap_or(Vec3::NEG_Z)
    }

    /// The horizontal unit vector that the view points along.
    pub(crate) fn heading(&self, up: crate::Up) -> Vec3 {
        up.heading(self.look())
            .or_else(|| up.heading(self.facing))
            .unwrap_or_else(|| up.vector().any_orthonormal_vector())
    }

    /// The horizontal part of `move_direction`, no longer than 1.
    pub(crate) fn wish(&self, up: crate::Up) -> Vec3 {
        let throttle = self.move_direction.length().min(1.0);
        up.flat(unit(self.move_direction).map_or(Vec3::ZERO, |direction| direction * throttle))
    }
}

/// Scales down first, so that a huge but finite vector keeps its direction.
fn unit(vector: Vec3) -> Option<Vec3> {
    (vector != Vec3::ZERO).then(|| (vector / vector.abs().max_element()).try_normalize())?
}
