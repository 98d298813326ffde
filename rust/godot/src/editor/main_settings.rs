//! Repeats the settings that most games change at the top of a body's inspector.

use godot::classes::{EditorInspector, EditorInspectorPlugin, IEditorInspectorPlugin};
use godot::obj::EngineEnum;
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::nodes::body::TraversalBody3D;

const MAIN: [&str; 12] = [
    "fitted_height",
    "walk_speed",
    "sprint_speed",
    "jump_height",
    "air_jumps",
    "climb_max_height",
    "climb_trigger",
    "ledge_hang_enabled",
    "slide_enabled",
    "dash_enabled",
    "grapple_enabled",
    "wall_run_enabled",
];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct TraversalMainSettings {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for TraversalMainSettings {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|it| it.try_cast::<TraversalBody3D>().is_ok())
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(body) = object else { return };
        // Making an editor asks every plugin, this one too, and takes the first that any has added.
        let mut plugin = self.base_mut();
        let properties = body.get_property_list();
        let editors = MAIN.map(|name| {
            let info = properties.iter_shared().find(|it| it.at("name").to_string() == name)?;
            EditorInspector::instantiate_property_editor(
                &body,
                VariantType::from_ord(info.at("type").to()),
                name,
                PropertyHint::from_ord(info.at("hint").to()),
                &info.at("hint_string").to::<GString>(),
                info.at("usage").to(),
            )
        });
        for (name, editor) in MAIN.into_iter().zip(editors) {
            if let Some(editor) = editor {
                let label = GString::from(name).capitalize();
                plugin.add_property_editor_ex(name, &editor).label(&label).done();
            }
        }
    }
}
