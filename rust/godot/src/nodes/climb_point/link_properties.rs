//! Shows the links as `link_count`, `link_0/target` and so on.
//!
//! A target is a node, not a path, so that Godot keeps it right through renaming, reparenting,
//! duplicating and instancing.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use traversal_core::level::network::{GripId, Link, LinkKind};

use super::{ClimbPoint3D, MAX_LINKS};
use crate::convert::{ToCore, ToEngine};

const COUNT: &str = "link_count";
const NOWHERE: GripId = GripId(0);
const NEW_LINK: Link =
    Link { to: NOWHERE, direction: glam::Vec2::X, kind: LinkKind::Move, two_way: true };

impl ClimbPoint3D {
    pub(super) fn link_property_list(&self) -> Vec<PropertyInfo> {
        let hint = |hint, text: &str| PropertyHintInfo { hint, hint_string: text.into() };
        let mut count = PropertyInfo::new_export::<i64>(COUNT);
        // This is how the engine's own classes get the inspector's list editor.
        count.class_name = "Links,link_".into();
        count.usage |= PropertyUsageFlags::ARRAY;
        let links = (0..self.links.len()).flat_map(|index| {
            let name = |field| format!("link_{index}/{field}");
            [
                PropertyInfo::new_export::<Option<Gd<Self>>>(&name("target")),
                PropertyInfo::new_export::<Vector2>(&name("direction")),
                PropertyInfo::new_export::<i64>(&name("kind"))
                    .with_hint_info(hint(PropertyHint::ENUM, "Move,Jump")),
                PropertyInfo::new_export::<bool>(&name("two_way")),
            ]
        });
        [count].into_iter().chain(links).collect()
    }

    pub(super) fn link_property(&self, name: &str) -> Option<Variant> {
        if name == COUNT {
            return Some((self.links.len() as i64).to_variant());
        }
        let (index, field) = parse(name)?;
        let link = self.links.get(index)?;
        Some(match field {
            // A point that the editor has deleted lives on for undo, but has no path to save.
            "target" => link
                .to
                .to_engine()
                .filter(|to| to.is_inside_tree() || self.space.is_none())
                .to_variant(),
            "direction" => link.direction.to_engine().to_variant(),
            "kind" => i64::from(link.kind == LinkKind::Jump).to_variant(),
            "two_way" => link.two_way.to_variant(),
            _ => return None,
        })
    }

    /// `None` for a property that is not a link's, or a value of the wrong type. Any target that is not a point is none.
    pub(super) fn set_link_property(&mut self, name: &str, value: &Variant) -> Option<()> {
        if name == COUNT {
            self.links
                .resize(value.try_to::<i64>().ok()?.clamp(0, MAX_LINKS as i64) as usize, NEW_LINK);
            self.links_changed();
            return Some(());
        }
        let (index, field) = parse(name)?;
        let link = self.links.get_mut(index)?;
        match field {
            "target" => {
                link.to =
                    value.try_to::<Gd<Self>>().map_or(NOWHERE, |to| to.instance_id().to_core())
            }
            "direction" => link.direction = value.try_to::<Vector2>().ok()?.to_core(),
            "kind" => {
                link.kind =
                    if value.try_to::<i64>().ok()? == 1 { LinkKind::Jump } else { LinkKind::Move }
            }
            "two_way" => link.two_way = value.try_to().ok()?,
            _ => return None,
        }
        self.publish();
        Some(())
    }
}

fn parse(name: &str) -> Option<(usize, &str)> {
    let (index, field) = name.strip_prefix("link_")?.split_once('/')?;
    Some((index.parse().ok()?, field))
}
