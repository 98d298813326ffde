//! The columns in which a chart looks for floors.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use serde::{Deserialize, Serialize};
use traversal_core::Up;

/// Metres between columns.
pub const SPACING: f32 = 0.5;

/// Godot merges a navigation mesh's corners in cubes of 0.25 m. This keeps ours in the middle of those.
const OFFSET: f32 = 0.125;

/// A square of a kilometre, with its border.
const MAX_COLUMNS: f32 = 4.1e6;

/// From a column to those beside it. Each is a quarter turn from the last.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// It lies along the world's axes whatever its box does, so that any two charts agree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// Takes +Y to up.
    turn: Quat,
    pub first: IVec2,
    pub count: IVec2,
    /// The bottom and the top.
    pub heights: [f32; 2],
    /// From the world to a space in which the box runs from -1 to 1.
    to_box: Affine3A,
}

impl Grid {
    /// Round a box of `size`, whose middle and axes are `frame`.
    pub fn new(frame: Affine3A, size: Vec3, up: Up) -> Result<Self, String> {
        let turn = Quat::from_rotation_arc(Vec3::Y, up.vector());
        let from_box = frame * Affine3A::from_scale(size / 2.0);
        let upright = Affine3A::from_quat(turn.inverse()) * from_box;
        let half = Vec3::from(upright.matrix3.abs() * glam::Vec3A::ONE);
        let [low, high] = [-half, half].map(|way| Vec3::from(upright.translation) + way);
        let [first, last] = [low, high].map(|corner| ((corner.xz() - OFFSET) / SPACING).floor());
        let count = last - first + 1.0;
        if !(count.element_product() <= MAX_COLUMNS && first.abs().max_element() < 1e8) {
            return Err(
                "its box is too large. Keep it to a square kilometre, measured along the world's axes.".into()
            );
        }
        let (first, count) = (first.as_ivec2(), count.as_ivec2());
        Ok(Self { turn, first, count, heights: [low.y, high.y], to_box: from_box.inverse() })
    }

    pub fn up(&self) -> Up {
        Up::new(self.turn * Vec3::Y).unwrap_or(Up::Y)
    }

    /// Whether `new` could have made it.
    pub fn is_sound(&self) -> bool {
        let is_near = self.first.as_vec2().abs().max_element() < 1e8;
        is_near
            && self.count.min_element() > 0
            && self.count.as_vec2().element_product() <= MAX_COLUMNS
    }

    pub fn columns(&self) -> usize {
        self.count.element_product() as usize
    }

    pub fn column(&self, index: usize) -> IVec2 {
        self.first + IVec2::new(index as i32 % self.count.x, index as i32 / self.count.x)
    }

    pub fn index(&self, column: IVec2) -> Option<usize> {
        let own = column.saturating_sub(self.first);
        (own.cmpge(IVec2::ZERO) & own.cmplt(self.count))
            .all()
            .then(|| (own.y * self.count.x + own.x) as usize)
    }

    /// `at` is in columns, from the corner of column zero.
    pub fn point(&self, at: Vec2, height: f32) -> Vec3 {
        let flat = at * SPACING + OFFSET;
        self.turn * Vec3::new(flat.x, height, flat.y)
    }

    pub fn middle(&self, column: IVec2, height: f32) -> Vec3 {
        self.point(column.as_vec2() + 0.5, height)
    }

    /// The opposite of [`Grid::point`].
    pub fn place_of(&self, point: Vec3) -> Vec2 {
        ((self.turn.inverse() * point).xz() - OFFSET) / SPACING
    }

    /// The level direction of a step of so many columns.
    pub fn heading(&self, step: Vec2) -> Vec3 {
        (self.turn * Vec3::new(step.x, 0.0, step.y)).normalize_or_zero()
    }

    pub fn column_at(&self, point: Vec3) -> IVec2 {
        self.place_of(point).floor().as_ivec2()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.to_box.transform_point3(point).abs().max_element() <= 1.0
    }
}
