//! Places a selected problem's holds by clicks on a wall.

use godot::classes::editor_plugin::{AfterGuiInput, CustomControlContainer};
use godot::classes::{
    Camera3D, EditorPlugin, IEditorPlugin, InputEvent, InputEventMouseButton, OptionButton,
    PhysicsRayQueryParameters3D,
};
use godot::global::MouseButton;
use godot::prelude::*;
use traversal_limbs::setter::pose_on;

use crate::convert::ToCore;
use crate::convert::node_refs::{NodeRef, Passed};
use crate::nodes::bouldering::BoulderProblem3D;
use crate::nodes::bouldering::layout::{ROLES, apply_with_undo, new_hold};

const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BoulderHoldPlacer {
    problem: NodeRef<BoulderProblem3D>,
    /// The type, and the role. The first item of each is none.
    menus: Option<[Gd<OptionButton>; 2]>,
    /// Rays that wait for a physics frame.
    clicks: Vec<[Vector3; 2]>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BoulderHoldPlacer {
    fn enter_tree(&mut self) {
        let tips = [
            ("HoldType", "Choose a type, and click on a wall that has collision to place a hold."),
            ("HoldRole", "What the next hold is to the problem."),
        ];
        let mut menus = tips.map(|(name, tip)| {
            let mut menu = OptionButton::new_alloc();
            menu.set_name(name);
            menu.set_tooltip_text(tip);
            menu.set_flat(true);
            menu.hide();
            self.base_mut().add_control_to_container(TOOLBAR, &menu);
            menu
        });
        menus[1].add_item("As a Hold");
        ROLES
            .iter()
            .for_each(|it| menus[1].add_item(&format!("As {}", GString::from(*it).capitalize())));
        self.menus = Some(menus);
    }

    fn exit_tree(&mut self) {
        for menu in self.menus.take().into_iter().flatten() {
            self.base_mut().remove_control_from_container(TOOLBAR, &menu);
            menu.free();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<BoulderProblem3D>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        let is_another = self.problem.set(Passed(object.and_then(|it| it.try_cast().ok())));
        let (Some(menus), problem) = (&mut self.menus, self.problem.get()) else { return };
        menus.iter_mut().for_each(|menu| menu.set_visible(problem.is_some()));
        if let Some(problem) = problem.filter(|_| is_another) {
            menus[0].clear();
            menus[0].add_item("Place Holds");
            for (index, kind) in problem.bind().types().iter().enumerate() {
                let name = Some(kind.get_name().to_string()).filter(|it| !it.is_empty());
                menus[0].add_item(&name.unwrap_or(format!("Type {index}")));
            }
        }
    }

    fn forward_3d_gui_input(
        &mut self,
        camera: Option<Gd<Camera3D>>,
        event: Option<Gd<InputEvent>>,
    ) -> i32 {
        let click = event.and_then(|it| it.try_cast::<InputEventMouseButton>().ok());
        let click =
            click.filter(|it| it.get_button_index() == MouseButton::LEFT && !it.is_alt_pressed());
        let is_placing = self.menus.as_ref().is_some_and(|[kind, _]| kind.get_selected() > 0);
        let (Some(camera), Some(click), true) = (camera, click, is_placing) else {
            return AfterGuiInput::PASS.ord();
        };
        if click.is_pressed() {
            let (from, way) = (
                camera.project_ray_origin(click.get_position()),
                camera.project_ray_normal(click.get_position()),
            );
            self.clicks.push([from, from + way * camera.get_far()]);
        }
        AfterGuiInput::STOP.ord()
    }

    fn physics_process(&mut self, _delta: f64) {
        for ray in std::mem::take(&mut self.clicks) {
            self.place(ray);
        }
    }
}

impl BoulderHoldPlacer {
    fn place(&mut self, [from, to]: [Vector3; 2]) -> Option<()> {
        let problem = self.problem.get().filter(|it| it.is_inside_tree())?;
        let query = PhysicsRayQueryParameters3D::create(from, to)?;
        let hit = problem.get_world_3d()?.get_direct_space_state()?.intersect_ray(&query);
        let [place, normal] = ["position", "normal"]
            .map(|key| Some(hit.get(key)?.try_to::<Vector3>().ok()?.to_core()));
        let up = problem.get_global_basis().col_b().to_core();
        let [kinds, roles] = self.menus.as_mut()?;
        let [kind, role] =
            [&*kinds, &*roles].map(|menu| usize::try_from(menu.get_selected() - 1).ok());
        let hold =
            new_hold(&problem, problem.bind().types().get(kind?)?, pose_on(place?, normal?, up));
        roles.select(0);

        let values = Vec::from_iter(role.map(|it| (ROLES[it], hold.to_variant())));
        let _reentry = self.base_mut();
        apply_with_undo(&problem, &[], &[hold], &values);
        Some(())
    }
}
