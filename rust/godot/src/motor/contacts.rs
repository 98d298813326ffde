//! A CharacterBody3D's floor and wall contacts, which have no setters.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use traversal_core::{Hit, Motor};

use super::{GodotMotor, Known};
use crate::convert::ToCore;

/// Metres of the slide that takes the body off its floor.
const LIFT_OFF: f32 = 0.01;

/// Metres below the body within which its floor is looked for, in turn.
const SETTLE_DEPTHS: [f32; 4] = [0.008, 0.013, 0.03, 0.05];

impl GodotMotor<'_> {
    /// [`Motor::settle`].
    pub(super) fn snap_to_floor(&mut self, max_angle: f32) {
        if !self.in_tree {
            return;
        }
        let (angle, length) = (self.body.get_floor_max_angle(), self.body.get_floor_snap_length());
        self.body.set_floor_max_angle(max_angle);
        let position = self.body.get_position();
        // Only the contact is wanted. GodotPhysics3D's snap may miss, or end inside the floor.
        for depth in SETTLE_DEPTHS {
            self.body.set_floor_snap_length(depth);
            self.body.apply_floor_snap();
            self.body.set_position(position);
            if self.body.is_on_floor() {
                break;
            }
        }
        self.body.set_floor_max_angle(angle);
        self.body.set_floor_snap_length(length);
        self.known = Known::default();
    }

    /// A contact has no setter, but a slide that leaves it clears it.
    pub(super) fn shed_contact(&mut self, remains: fn(&CharacterBody3D) -> bool) {
        if !self.in_tree {
            return;
        }
        let (position, velocity) = (self.body.get_position(), self.body.get_velocity());
        *self.loaded_floor = None;
        // In a frozen game it does not move at all, and the second slide does the work.
        let delta = Some(self.engine_delta()).filter(|delta| *delta > 0.0).unwrap_or(1.0);
        self.set_velocity(self.up.by(LIFT_OFF) / delta);
        self.body.move_and_slide();
        if remains(self.body) {
            // There was no room to leave it, so slide where there is nothing to touch.
            let mask = self.body.get_collision_mask();
            self.body.set_collision_mask(0);
            self.body.move_and_slide();
            self.body.set_collision_mask(mask);
        }
        self.body.set_position(position);
        self.body.set_velocity(velocity);
        self.known = Known::default();
    }

    /// The steep contact of the last slide that most opposed `velocity`.
    pub(super) fn wall_against(&mut self, velocity: Vec3) -> Option<Hit> {
        let floor = (self.body.get_floor_max_angle()).cos();
        let slides = (0..self.body.get_slide_collision_count())
            .filter_map(|index| self.body.get_slide_collision(index));
        let contacts = slides.flat_map(|slide| {
            (0..slide.get_collision_count()).map(move |index| Hit {
                point: slide.get_position_ex().collision_index(index).done().to_core(),
                normal: slide.get_normal_ex().collision_index(index).done().to_core(),
                body: slide.get_collider_rid_ex().collision_index(index).done().to_core(),
            })
        });
        let up = self.up;
        let walls = contacts.filter(|hit| up.of(hit.normal).abs() < floor);
        walls.min_by(|a, b| a.normal.dot(velocity).total_cmp(&b.normal.dot(velocity)))
    }
}
