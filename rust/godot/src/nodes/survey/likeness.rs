//! The settings that decide where a body can go.

use godot::classes::ClassDb;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use traversal_core::Tuning;

use crate::nodes::body::TraversalBody3D;

/// Those of the engine's own that decide how it moves a body.
const INHERITED: [&str; 14] = [
    "collision_mask",
    "up_direction",
    "floor_max_angle",
    "floor_snap_length",
    "floor_stop_on_slope",
    "floor_constant_speed",
    "floor_block_on_wall",
    "slide_on_ceiling",
    "wall_min_slide_angle",
    "max_slides",
    "safe_margin",
    "axis_lock_linear_x",
    "axis_lock_linear_y",
    "axis_lock_linear_z",
];

const IGNORED: [&str; 6] =
    ["auto_tick", "debug_draw", "show_line", "line_material", "body_mass", "up_follows_gravity"];

/// The names of the properties that a scene stores.
fn stored(properties: Array<VarDictionary>) -> Vec<StringName> {
    let is_stored = |it: &VarDictionary| {
        it.get_or_nil("usage")
            .try_to::<i64>()
            .is_ok_and(|usage| usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0)
    };
    properties
        .iter_shared()
        .filter(is_stored)
        .map(|it| StringName::from(&it.get_or_nil("name").stringify()))
        .collect()
}

/// Those that are not at their defaults, so that a new setting in a later version changes nothing.
/// `tuning` has the size, which a capsule may have set.
pub fn settings(body: &Gd<TraversalBody3D>, tuning: &Tuning) -> Vec<(StringName, Variant)> {
    let (classes, class) = (ClassDb::singleton(), &TraversalBody3D::class_id().to_string_name());
    let own = stored(classes.class_get_property_list_ex(class).no_inheritance(true).done());
    let names = own
        .into_iter()
        .filter(|name| IGNORED.iter().all(|it| name != it))
        .chain(INHERITED.map(StringName::from));
    let value = |name: &StringName| match name.to_string().as_str() {
        "radius" => tuning.radius.to_variant(),
        "standing_height" => tuning.standing_height.to_variant(),
        _ => body.get(name),
    };
    let settings = names.map(|name| (value(&name), name));
    settings
        .filter(|(value, name)| *value != classes.class_get_property_default_value(class, name))
        .map(|(value, name)| (name, value))
        .collect()
}

/// Of the settings, and of the exported ones of the body's own moves.
pub fn checksum(body: &Gd<TraversalBody3D>, tuning: &Tuning) -> u32 {
    let mut all = settings(body, tuning);
    for own in body.bind().surveyed_moves() {
        let exported =
            own.get_script().map(|it| stored(it.get_script_property_list())).unwrap_or_default();
        all.extend(
            exported
                .into_iter()
                .chain(["survey_button".into()])
                .map(|name| (name.clone(), own.get(&name))),
        );
    }
    let line = |(name, value): (StringName, Variant)| match value.try_to::<f64>() {
        Ok(number) => format!("{name}={number:.4}"),
        Err(_) if value.get_type() == VariantType::OBJECT => String::new(),
        Err(_) => format!("{name}={}", value.stringify()),
    };
    let mut lines = Vec::from_iter(all.into_iter().map(line));
    lines.sort();
    crc32fast::hash(lines.concat().as_bytes())
}
