//! A Dictionary property that takes a typed one too, where gdext's own would panic.

use godot::meta::shape::GodotShape;
use godot::prelude::*;

pub struct Memory(pub AnyDictionary);

impl Default for Memory {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl GodotConvert for Memory {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl Var for Memory {
    type PubType = AnyDictionary;

    fn var_get(field: &Self) -> AnyDictionary {
        field.0.clone()
    }

    fn var_set(field: &mut Self, value: AnyDictionary) {
        field.0 = value;
    }

    fn var_pub_get(field: &Self) -> AnyDictionary {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyDictionary) {
        Self::var_set(field, value);
    }
}
