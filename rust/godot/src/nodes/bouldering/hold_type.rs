use godot::classes::Mesh;
use godot::prelude::*;
use traversal_limbs::HoldType;

use crate::convert::ToCore;

/// What a [ClimbPoint3D] is like for a [LimbClimber3D]. Five are shipped in `bouldering/holds/`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ClimbHoldType {
    /// 1 is an ordinary hold. A poorer one tires the climber sooner, and gives less to pull with.
    #[export(range = (0.0, 2.0, 0.01))]
    #[init(val = 1.0)]
    grip: f32,
    /// Whether a hand can take it.
    #[export]
    #[init(val = true)]
    takes_hands: bool,
    /// Whether a foot can take it.
    #[export]
    #[init(val = true)]
    takes_feet: bool,
    /// In the point's own space, the way that a hand has to hang from it for its whole grip. Zero is any way.
    #[export]
    pull_direction: Vector3,
    /// Seconds of being held after which it breaks, until the next start. Zero is never.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
    crumble_time: f32,

    /// What a point with [member ClimbPoint3D.show_hold] draws. +Z is out of the wall. Empty is a ball.
    #[export_group(name = "Look")]
    #[export]
    #[var(set)]
    pub(crate) mesh: Option<Gd<Mesh>>,
    /// The box, in metres, that [member mesh] is stretched to fill. Its middle is on the wall. Zero draws the mesh as it is.
    #[export]
    #[var(set)]
    #[init(val = Self::USUAL_SIZE)]
    pub(crate) mesh_size: Vector3,
    /// For a mesh that has no material, unless the point has a [member ClimbPoint3D.hold_color].
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Self::USUAL_COLOR)]
    pub(crate) color: Color,
    base: Base<Resource>,
}

#[godot_api]
impl ClimbHoldType {
    /// Sets [member mesh].
    #[func]
    fn set_mesh(&mut self, mesh: Option<Gd<Mesh>>) {
        self.mesh = mesh;
        self.base_mut().emit_changed();
    }

    /// Sets [member mesh_size].
    #[func]
    fn set_mesh_size(&mut self, size: Vector3) {
        self.mesh_size = size;
        self.base_mut().emit_changed();
    }

    /// Sets [member color].
    #[func]
    fn set_color(&mut self, color: Color) {
        self.color = color;
        self.base_mut().emit_changed();
    }
}

/// Those in the addon's folder, wherever that is.
pub fn shipped_types() -> Vec<Gd<ClimbHoldType>> {
    let Some(folder) = crate::nodes::manifest::path().map(|it| it.get_base_dir()) else {
        return Vec::new();
    };
    let load = |name| try_load(&format!("{folder}/bouldering/holds/{name}.tres")).ok();
    ["jug", "crimp", "sloper", "foothold", "crumbling"].into_iter().filter_map(load).collect()
}

impl ClimbHoldType {
    pub const USUAL_SIZE: Vector3 = Vector3::new(0.16, 0.12, 0.14);
    pub const USUAL_COLOR: Color = Color::from_rgb(0.95, 0.55, 0.2);

    pub fn to_core(&self) -> HoldType {
        let Self { grip, takes_hands, takes_feet, pull_direction, crumble_time, .. } = *self;
        HoldType {
            grip,
            takes_hands,
            takes_feet,
            pull_direction: pull_direction.to_core(),
            crumble_time,
        }
    }
}
