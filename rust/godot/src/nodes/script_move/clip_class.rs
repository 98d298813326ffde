//! Registers `TraversalClipMove`, as a subclass of `TraversalMove`.
//!
//! gdext cannot derive one of its classes from another, though Godot can. So this is the same Rust
//! object under another class name, with gdext's own callbacks.

use std::ffi::c_void;

use godot::prelude::*;
use godot::private::callbacks;
use godot::sys::{self, interface_fn};

use super::TraversalMove;

pub const NAME: &str = "TraversalClipMove";

const HELP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<class name="TraversalClipMove" inherits="TraversalMove">
<brief_description>A roll or an attack, which moves the body by the root motion of its [member TraversalMove.clip].</brief_description>
<description>Make it a child of a [TraversalBody3D] whose model has a [TraversalAnimator3D]. Call [method TraversalMove.start] or [method TraversalMove.start_toward], or give it a script with a [method TraversalMove._should_start]. It goes the way that the body is steered, or else the way that it looks.</description>
</class>"#;

unsafe extern "C" fn create(
    userdata: *mut c_void,
    notifies: sys::GDExtensionBool,
) -> sys::GDExtensionObjectPtr {
    // SAFETY: Godot calls this as it would the parent's. The binding is the object's Rust instance.
    unsafe {
        let object = callbacks::create::<TraversalMove>(userdata, notifies);
        if !object.is_null() {
            let token = sys::get_library().cast();
            let instance =
                interface_fn!(object_get_instance_binding)(object, token, std::ptr::null());
            interface_fn!(object_set_instance)(
                object,
                StringName::from(NAME).string_sys(),
                instance.cast(),
            );
        }
        object
    }
}

/// After gdext has registered its classes.
pub fn register() {
    let info = sys::GDExtensionClassCreationInfo4 {
        is_exposed: sys::conv::SYS_TRUE,
        create_instance_func: Some(create),
        free_instance_func: Some(callbacks::free::<TraversalMove>),
        notification_func: Some(callbacks::notification::<TraversalMove>),
        get_virtual_func: Some(callbacks::get_virtual::<TraversalMove>),
        // SAFETY: the rest are flags and pointers that may be null.
        ..unsafe { std::mem::zeroed() }
    };
    let (name, parent) = (StringName::from(NAME), TraversalMove::class_id().to_string_name());
    // SAFETY: Godot copies all that it is given.
    unsafe {
        interface_fn!(classdb_register_extension_class4)(
            sys::get_library(),
            name.string_sys(),
            parent.string_sys(),
            &info,
        );
    }
}

/// Only in the editor.
pub fn register_help() {
    // SAFETY: the text is UTF-8 of that length.
    unsafe {
        interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
            HELP.as_ptr().cast(),
            HELP.len() as i64,
        )
    }
}

/// Before gdext unregisters the parent.
pub fn unregister() {
    // SAFETY: it was registered by this library.
    unsafe {
        interface_fn!(classdb_unregister_extension_class)(
            sys::get_library(),
            StringName::from(NAME).string_sys(),
        )
    }
}
