//! Nodes that scripts hand over, and may free at any time. A freed one reads as null.

use std::fmt;
use std::marker::PhantomData;

use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{ParamMetadata, PropertyHintInfo, PropertyUsageFlags};

/// An argument. It arrives as a Variant, since typed GDScript gives an object parameter a pointer
/// that may dangle.
pub struct Passed<T: GodotClass>(pub Option<Gd<T>>);

impl<T: GodotClass> Passed<T> {
    pub fn id(&self) -> Option<InstanceId> {
        self.0.as_ref().map(Gd::instance_id)
    }
}

impl<T: GodotClass> fmt::Debug for Passed<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: GodotClass> GodotConvert for Passed<T> {
    type Via = Variant;

    /// The editor's help still names the class.
    fn godot_shape() -> GodotShape {
        GodotShape::Custom {
            variant_type: VariantType::NIL,
            var_hint: PropertyHintInfo::none(),
            export_hint: PropertyHintInfo::none(),
            class_name: Some(T::class_id().to_cow_str()),
            usage_flags: PropertyUsageFlags::NIL_IS_VARIANT,
            metadata: ParamMetadata::NONE,
        }
    }
}

impl<T: GodotClass> FromGodot for Passed<T> {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        let is_freed = value.object_id_unchecked().is_some_and(|id| !id.lookup_validity());
        if is_freed { Ok(Self(None)) } else { value.try_to().map(Self) }
    }
}

/// A property. Its setter takes a [`Passed`].
pub struct NodeRef<T>(Option<InstanceId>, PhantomData<T>);

impl<T: GodotClass> NodeRef<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// Says whether that is a change.
    pub fn set(&mut self, node: Passed<T>) -> bool {
        std::mem::replace(&mut self.0, node.id()) != self.0
    }
}

impl<T> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: GodotClass> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: GodotClass> Var for NodeRef<T> {
    type PubType = Passed<T>;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, node: Self::Via) {
        field.set(Passed(node));
    }

    fn var_pub_get(field: &Self) -> Passed<T> {
        Passed(field.get())
    }

    fn var_pub_set(field: &mut Self, node: Passed<T>) {
        field.set(node);
    }
}

impl<T: GodotClass> Export for NodeRef<T> {}
