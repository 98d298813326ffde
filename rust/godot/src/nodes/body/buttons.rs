//! The body's buttons by name.

use traversal_core::MAX_EXTRA_BUTTONS;

// Brings in the types that gdext generates beside the class.
use super::*;

#[godot_api(secondary)]
impl TraversalBody3D {
    /// Holds or releases a button by its name, for a [TraversalMove] to read. Any name will do, and up to 16 can be held at once. `jump`, `sprint`, `crouch`, `dash` and `grapple` are the `wants_` properties.
    #[func]
    pub(super) fn set_button(&mut self, button: StringName, held: bool) {
        let id = Button::named(&button.to_string());
        if let Some(wanted) = self.standard_button(id) {
            *wanted = held;
        } else if !held {
            self.extra_buttons.retain(|(_, other)| *other != id);
        } else if self.extra_buttons.iter().all(|(_, other)| *other != id) {
            if self.extra_buttons.len() == MAX_EXTRA_BUTTONS {
                return self.warn_once(&format!("a button is ignored, because {MAX_EXTRA_BUTTONS} are held already. Release those that are not in use."));
            }
            self.extra_buttons.push((button, id));
        }
    }

    /// Lets go of every button, and sets [member move_direction] and [member climb_direction] to zero. The view stays.
    #[func]
    fn clear_intent(&mut self) {
        (self.move_direction, self.climb_direction) = (Vector3::ZERO, Vector2::ZERO);
        self.hold_only(&[]);
    }
}

impl TraversalBody3D {
    pub(crate) fn holds(&self, button: Button) -> bool {
        self.intent(Basis::IDENTITY).holds(button)
    }

    /// Whether `button` has a press waiting, which is used up if `takes`. It needs no level.
    pub(crate) fn find_press(&mut self, button: Button, buffer_time: f32, takes: bool) -> bool {
        let found = self.with_memory(|memory, _| match takes {
            true => memory.take_press(button, buffer_time),
            false => memory.has_press(button, buffer_time),
        });
        let in_call = |body: &mut traversal_core::Body| match takes {
            true => body.take_press(button, buffer_time),
            false => body.has_press(button, buffer_time),
        };
        found.or_else(|| self.ask(in_call).ok()).unwrap_or(false)
    }

    pub(super) fn names_of_held_buttons(&self) -> PackedStringArray {
        let standard = Button::STANDARD.into_iter().filter(|(button, _)| self.holds(*button));
        let extra = self.extra_buttons.iter().map(|(name, _)| GString::from(name));
        standard.map(|(_, name)| name.into()).chain(extra).collect()
    }

    pub(super) fn hold_only(&mut self, buttons: &[GString]) {
        self.extra_buttons.clear();
        for (_, name) in Button::STANDARD {
            self.set_button(name.into(), false);
        }
        for button in buttons {
            self.set_button(StringName::from(button), true);
        }
    }

    fn standard_button(&mut self, button: Button) -> Option<&mut bool> {
        Some(match button {
            Button::Jump => &mut self.wants_jump,
            Button::Sprint => &mut self.wants_sprint,
            Button::Crouch => &mut self.wants_crouch,
            Button::Dash => &mut self.wants_dash,
            Button::Grapple => &mut self.wants_grapple,
            _ => return None,
        })
    }
}
