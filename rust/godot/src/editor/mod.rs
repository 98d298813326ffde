//! What the addon adds to the editor. gdext registers the plugin by itself.

mod body_gizmo;
mod character_menu;
mod first_import;
#[cfg(feature = "limb-climber")]
mod hold_placer;
mod main_settings;
mod move_guard;
mod point_gizmo;
mod rail_gizmo;

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{
    Button, EditorInterface, EditorNode3DGizmoPlugin, EditorPlugin, IEditorPlugin, MenuButton,
};
use godot::prelude::*;
use traversal_core::level::network::{Link, Reach};

use crate::convert::ToEngine;
use crate::nodes::body::TraversalBody3D;
use crate::nodes::climb_point::ClimbPoint3D;
use body_gizmo::TraversalBodyGizmos;
use main_settings::TraversalMainSettings;
use point_gizmo::ClimbPointGizmos;
use rail_gizmo::ClimbRailGizmos;

const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct TraversalEditor {
    added: Option<([Gd<EditorNode3DGizmoPlugin>; 3], Gd<Button>)>,
    character_menu: Option<Gd<MenuButton>>,
    main_settings: Option<Gd<TraversalMainSettings>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for TraversalEditor {
    fn enter_tree(&mut self) {
        let gizmos = [
            ClimbPointGizmos::with_materials().upcast(),
            ClimbRailGizmos::with_materials().upcast(),
            TraversalBodyGizmos::with_materials().upcast(),
        ];
        let mut button = Button::new_alloc();
        button.set_text("Link Points");
        button.set_tooltip_text("Link each selected ClimbPoint3D to its neighbours. Select a TraversalBody3D too, to link as far as it leaps.");
        button.set_flat(true);
        button.hide();
        button.connect("pressed", &self.base().callable("link_selected"));
        if let Some(mut selection) = EditorInterface::singleton().get_selection() {
            selection.connect("selection_changed", &self.base().callable("show_button"));
        }
        gizmos.iter().for_each(|it| self.base_mut().add_node_3d_gizmo_plugin(it));
        self.base_mut().add_control_to_container(TOOLBAR, &button);
        self.added = Some((gizmos, button));
        let menu = character_menu::new(&self.base().callable("make_character"));
        self.base_mut().add_control_to_container(TOOLBAR, &menu);
        self.character_menu = Some(menu);
        let settings = TraversalMainSettings::new_gd();
        self.base_mut().add_inspector_plugin(&settings);
        self.main_settings = Some(settings);
        first_import::wait_for_help(&self.base_mut());
    }

    fn exit_tree(&mut self) {
        if let Some((gizmos, button)) = self.added.take() {
            gizmos.iter().for_each(|it| self.base_mut().remove_node_3d_gizmo_plugin(it));
            self.base_mut().remove_control_from_container(TOOLBAR, &button);
            button.free();
        }
        if let Some(menu) = self.character_menu.take() {
            self.base_mut().remove_control_from_container(TOOLBAR, &menu);
            menu.free();
        }
        if let Some(settings) = self.main_settings.take() {
            self.base_mut().remove_inspector_plugin(&settings);
        }
    }
}

#[godot_api]
impl TraversalEditor {
    #[func]
    fn show_button(&mut self) {
        if let Some((_, button)) = &mut self.added {
            button.set_visible(selected::<ClimbPoint3D>().len() > 1);
        }
        if let Some(menu) = &mut self.character_menu {
            menu.set_visible(character_menu::is_offered());
        }
    }

    #[func]
    fn make_character(&mut self, kind: i64) {
        // Held, because a change of the scene calls back.
        let plugin = self.base_mut();
        if let Some(history) = plugin.get_undo_redo() {
            character_menu::make(kind, &history);
        }
    }

    #[func]
    fn link_selected(&mut self) {
        let (points, body) = (selected::<ClimbPoint3D>(), selected::<TraversalBody3D>().pop());
        let reach = body.map_or(Reach::DEFAULT, |body| Reach::of(&body.bind().tuning()));
        self.link(&ClimbPoint3D::propose_links(&points, reach));
        ClimbPoint3D::warn_of_dead_ends(&points);
    }
}

impl TraversalEditor {
    fn link(&mut self, links: &[(Gd<ClimbPoint3D>, Link)]) {
        let Some((mut history, (first, _))) = self.base_mut().get_undo_redo().zip(links.first())
        else {
            return;
        };
        history.create_action_ex("Link climb points").custom_context(first).done();
        for (from, link) in links {
            let to = link.to.to_engine().to_variant();
            let arguments = [
                to.clone(),
                link.direction.to_engine().to_variant(),
                StringName::from(link.kind.name()).to_variant(),
                link.two_way.to_variant(),
            ];
            history.add_do_method(from, "link_to", &arguments);
            history.add_undo_method(from, "unlink", &[to]);
        }
        history.commit_action();
    }
}

fn selected<T: Inherits<Node>>() -> Vec<Gd<T>> {
    let selection = EditorInterface::singleton()
        .get_selection()
        .map(|selection| selection.get_selected_nodes());
    selection.unwrap_or_default().iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}
