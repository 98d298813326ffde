//! `ClimbRail3D`. This file holds its properties, and keeps its entry in its network up to date.

mod look;
mod warnings;

use std::sync::Arc;

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{IPath3D, Material, Path3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::level::rails::{Line, RUNG_SPACING, Rail, RailId, RailKind};

use crate::convert::{ToCore, ToEngine, rigid_pose};
use crate::physics::networks;

/// Degrees by which the legs of a line may turn from the curve.
const TOLERANCE_DEGREES: f32 = 2.0;

/// A change of scale by less than this share is rounding.
const SAME_SCALE: f32 = 1e-3;

/// A line that a [TraversalBody3D] takes: a ladder, pole, ledge, zipline, bar, rope or beam.
///
/// Its curve is where the hands go, or the feet on a beam. On a wall, its +Z points out of the wall. It rides on its parent.
#[derive(GodotClass)]
#[class(tool, init, base = Path3D)]
pub struct ClimbRail3D {
    /// `ladder`, `pole`, `ledge`, `zipline`, `bar`, `rope` or `beam`. A rope hangs from its first point, and a beam needs a collider under it.
    #[export]
    #[var(set, hint = ENUM, hint_string = "ladder,pole,ledge,zipline,bar,rope,beam")]
    #[init(val = "ladder".into())]
    kind: StringName,
    /// A disabled rail cannot be taken, and drops a body that holds it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Metres between the rungs of a ladder or the holds on a pole, from its lower end. It paces the hands and feet.
    #[export(range = (0.1, 1.0, 0.01, suffix = "m"))]
    #[var(set)]
    #[init(val = RUNG_SPACING)]
    rung_spacing: f32,
    /// How far the middle of a zipline hangs below its curve, along the node's -Y, as a share of its length.
    #[export(range = (0.0, 0.2, 0.001))]
    #[var(set)]
    #[init(val = 0.02)]
    sag: f32,
    /// Draws a plain ladder, pole, cable, bar or rope along the curve. A rope hangs slack, and sways.
    #[export]
    #[var(set)]
    show_rail: bool,
    /// The material of what is drawn. With none, it is plain brown.
    #[export]
    #[var(set)]
    rail_material: Option<Gd<Material>>,

    look: Option<Gd<look::ClimbRailLook>>,
    /// The body that took it last.
    holder: Option<InstanceId>,
    /// The curve with the node's scale in it, and that scale. `None` once either has changed.
    baked: Option<(Option<Arc<Line>>, Basis)>,
    /// The physics space whose network holds this rail, while it is in the tree.
    space: Option<Rid>,
    base: Base<Path3D>,
}

#[godot_api]
impl IPath3D for ClimbRail3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_WORLD => {
                let on_change = self.base().callable("_rebake");
                if !self.base().is_connected("curve_changed", &on_change) {
                    self.base_mut().connect("curve_changed", &on_change);
                }
                self.base_mut().set_notify_transform(true);
                self.space = self.base().get_world_3d().map(|world| world.get_space());
                self._rebake();
            }
            Notification::READY => self.set_show_rail(self.show_rail),
            Notification::TRANSFORM_CHANGED => self.publish(),
            Notification::EXIT_WORLD => {
                let id = self.id();
                if let Some(space) = self.space.take() {
                    networks::write(space, |network| network.rails.remove(id));
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_rail_warnings()
    }
}

#[godot_api]
impl ClimbRail3D {
    /// The line that the body follows, in world space and with its sag, for drawing it. Empty outside the tree.
    #[func]
    fn get_line_points(&self) -> PackedVector3Array {
        self.rail().iter().flat_map(Rail::points).map(ToEngine::to_engine).collect()
    }

    /// The configuration warnings, for checking a level from a script.
    #[func]
    fn get_rail_warnings(&self) -> PackedStringArray {
        self.warning().iter().map(GString::from).collect()
    }

    /// Sets [member kind]. An unknown kind gets a warning, and changes nothing.
    #[func]
    fn set_kind(&mut self, kind: StringName) {
        if kind_named(&kind).is_none() {
            let (name, kinds) =
                (self.base().get_name(), RailKind::ALL.map(RailKind::name).join(", "));
            let _scripts_may_run = self.base_mut();
            return godot_warn!(
                "ClimbRail3D \"{name}\": there is no kind \"{kind}\". Use one of {kinds}."
            );
        }
        self.kind = kind;
        self._rebake();
    }

    /// Sets [member enabled].
    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.publish();
    }

    /// Sets [member rung_spacing], from 0.1 to 1, unless `spacing` is not a number.
    #[func]
    fn set_rung_spacing(&mut self, spacing: f32) {
        self.rung_spacing =
            if spacing.is_nan() { self.rung_spacing } else { spacing.clamp(0.1, 1.0) };
        self._rebake();
    }

    /// Sets [member sag], from 0 to 0.2, unless `sag` is not a number.
    #[func]
    fn set_sag(&mut self, sag: f32) {
        self.sag = if sag.is_nan() { self.sag } else { sag.clamp(0.0, 0.2) };
        self._rebake();
    }

    /// Sets [member show_rail].
    #[func]
    fn set_show_rail(&mut self, show: bool) {
        self.show_rail = show;
        let has_look = self.look.as_ref().is_some_and(Gd::is_instance_valid);
        if show && !has_look && crate::draw::takes_children(&self.base()) {
            let look = look::ClimbRailLook::create();
            self.look = Some(look.clone());
            self.base_mut().add_child_ex(&look).internal(InternalMode::BACK).done();
        }
        self.redraw();
    }

    /// Sets [member rail_material].
    #[func]
    fn set_rail_material(&mut self, material: Option<Gd<Material>>) {
        self.rail_material = material;
        self.redraw();
    }

    /// For internal use: the curve has changed.
    #[func]
    fn _rebake(&mut self) {
        self.baked = None;
        self.publish();
    }
}

impl ClimbRail3D {
    /// `None` outside the tree, or with no curve that can be used.
    pub fn rail(&self) -> Option<Rail> {
        let line = self.baked.as_ref()?.0.clone().filter(|_| self.base().is_inside_tree())?;
        let mut rail =
            Rail::new(kind_named(&self.kind)?, rigid_pose(&self.base())?.to_core(), line);
        (rail.enabled, rail.rung_spacing) = (self.enabled, self.rung_spacing);
        Some(rail)
    }

    pub fn note_holder(id: RailId, body: InstanceId) {
        if let Some(Ok(mut rail)) = id.to_engine().map(Gd::try_cast::<Self>) {
            rail.bind_mut().holder = Some(body);
        }
    }

    fn redraw(&mut self) {
        if let Some(look) = self.look.as_mut().filter(|it| it.is_instance_valid()) {
            look.bind_mut().is_stale = true;
            look.set_process(true);
        }
    }

    fn id(&self) -> RailId {
        RailId(self.base().instance_id().to_core().0)
    }

    fn publish(&mut self) {
        let Some(space) = self.space.filter(|_| self.base().is_inside_tree()) else { return };
        let whole = self.base().get_global_basis();
        let scale = rigid_pose(&self.base()).map(|pose| pose.basis.transposed() * whole);
        let is_baked_at = |baked: &Basis, scale: Basis| {
            baked
                .rows
                .iter()
                .zip(scale.rows)
                .all(|(a, b)| a.distance_to(b) < SAME_SCALE * b.length())
        };
        if !self
            .baked
            .as_ref()
            .zip(scale)
            .is_some_and(|((_, baked), scale)| is_baked_at(baked, scale))
        {
            self.baked = scale.map(|scale| (self.line(scale).map(Arc::new), scale));
            self.redraw();
        }
        let (id, rail) = (self.id(), self.rail());
        networks::write(space, |network| match rail {
            Some(rail) => network.rails.insert(id, rail),
            None => network.rails.remove(id),
        });
        if is_editor_hint() {
            self.base_mut().call_deferred("update_gizmos", &[]);
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
    }

    fn line(&self, scale: Basis) -> Option<Line> {
        let points =
            self.base().get_curve()?.tessellate_ex().tolerance_degrees(TOLERANCE_DEGREES).done();
        let line =
            Line::new(points.as_slice().iter().map(|point| (scale * *point).to_core()).collect())?;
        let sags = kind_named(&self.kind) == Some(RailKind::Zipline) && self.sag > 0.0;
        if sags { line.sagging(Vec3::NEG_Y * self.sag) } else { Some(line) }
    }
}

fn kind_named(name: &StringName) -> Option<RailKind> {
    RailKind::ALL.into_iter().find(|kind| *name == kind.name())
}
