//! A CharacterBody3D's floor and wall contacts, which have no setters.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use godot::classes::CharacterBody3D;
use traversal_core::{ANY_FLOOR, Hit, Motor};

use super::stand_in::{STAND_IN_LAYER, StandIn};
use super::{GodotMotor, Known};
use crate::convert::ToCore;

/// Metres of the slide that takes the body off its floor.
const LIFT_OFF: f32 = 0.01;

/// Metres below the body within which its floor is looked for, in turn.
const SETTLE_DEPTHS: [f32; 4] = [0.008, 0.013, 0.03, 0.05];

/// Metres of margin for the snap to a stand-in. A normal is only as exact as its contact is deep.
const STAND_IN_MARGIN: f32 = 1.0;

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

    /// [`Motor::restore_floor`]. The engine's next slide uses the normal, and a snap may find
    /// another than the saved slide did, or none. Then the body snaps to a stand-in plane instead.
    pub(super) fn snap_to_known_floor(&mut self, normal: Vec3) {
        self.snap_to_floor(ANY_FLOOR);
        // A stand-in would not carry the body.
        let is_found = self.floor() == Some(normal) || self.floor_velocity() != Vec3::ZERO;
        if !is_found && self.in_tree && self.up.of(normal) > 0.0 {
            self.lift_off();
            self.snap_to_stand_in(normal);
        }
        *self.loaded_floor = Some(normal);
        self.known = Known::default();
    }

    /// At the origin, where rounding is least.
    fn snap_to_stand_in(&mut self, normal: Vec3) {
        let _plane = StandIn::new(self.space.rid(), normal);
        let (position, mask) = (self.body.get_position(), self.body.get_collision_mask());
        let margin = self.body.get_safe_margin();
        self.place(Vec3::ZERO);
        self.body.set_collision_mask(STAND_IN_LAYER);
        self.body.set_safe_margin(STAND_IN_MARGIN);
        self.snap_to_floor(FRAC_PI_2);
        self.body.set_safe_margin(margin);
        self.body.set_collision_mask(mask);
        self.body.set_position(position);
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
