//! The one declaration of a setting, from which the field of [`Tuning`](super::Tuning), its default,
//! its limits and the inspector's property all come.

/// Declares a module's settings, in groups as the inspector shows them.
///
/// ```text
/// settings! {
///     group "Title" {
///         /// The help, with the unit.
///         name: f32 = default, limits(least, most), slider(Godot's range hint);
///     } markup {
///         /// What only an engine's `World` reads, and so is no part of `Tuning`.
///         name: Layers;
///     }
/// }
/// ```
///
/// The kinds are `bool`, `u32`, `f32`, `Vec3`, `Trigger` and `Curve`, and for markup `Layers` and
/// `Group`. An `f32` or a `Vec3` must have limits. Limits that depend on other settings are written
/// `limits(|it| least, most, "where they come from")`.
macro_rules! settings {
    ($(
        group $group:tt { $(
            $(#[doc = $help:tt])+
            $name:ident: $kind:ident = $default:expr $(, limits $limits:tt)? $(, slider $slider:tt)?;
        )+ }
        $(markup { $(
            $(#[doc = $markup_help:tt])+ $markup:ident: $markup_kind:ident $(= $markup_default:tt)?;
        )+ })?
    )*) => {
        macro_rules! declared {
            ($others:tt $found:tt) => {
                $crate::tuning::gather! { $others $found [$({
                    $group
                    [$({ [$($help)+] $name $kind ($default) [$($limits)?] [$($slider)?] })+]
                    [$($({ [$($markup_help)+] $markup $markup_kind [$($markup_default)?] })+)?]
                })*] }
            };
        }
        pub(crate) use declared;
    };
}

/// Visits each module's `declared!` in turn, and hands all that they declare to `define!`.
macro_rules! gather {
    ([$next:path, $($others:path,)*] [$($found:tt)*] [$($new:tt)*]) => {
        $next! { [$($others,)*] [$($found)* $($new)*] }
    };
    ([] [$($found:tt)*] [$($new:tt)*]) => {
        $crate::tuning::define! { $($found)* $($new)* }
    };
}

macro_rules! define {
    ($({
        $group:tt
        [$({ [$($help:tt)+] $name:ident $kind:ident ($default:expr) $limits:tt $slider:tt })+]
        [$({ $markup_help:tt $markup:ident $markup_kind:ident $markup_default:tt })*]
    })*) => {
        /// What a designer sets. The fields are the properties of `TraversalBody3D`.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(rustdoc::broken_intra_doc_links, reason = "the links are for Godot's help")]
        pub struct Tuning {
            pub up: Up,
            pub locks: Locks,
            pub floor_max_angle: f32,
            $($($(#[doc = $help])+ pub $name: $kind,)+)*
        }

        impl Tuning {
            pub const DEFAULT: Self = Self {
                up: Up::Y,
                locks: Locks::NONE,
                floor_max_angle: std::f32::consts::FRAC_PI_4,
                $($($name: $default,)+)*
            };

            /// The first impossible setting. A search or a tick with one refuses with `BadSetup`.
            pub fn problem(&self) -> Option<Problem> {
                $($(limits::require!(self, $name, $kind, $limits);)+)*
                None
            }

            /// The settings that have metres in their unit, each with the power of those metres.
            pub fn lengths(&self) -> Vec<(&'static str, f32, i32)> {
                let mut lengths = Vec::new();
                $($(limits::note_length!(lengths, self, $name, $kind, $slider);)+)*
                lengths
            }

            /// Gives the setting that has `problem` its nearest allowed value.
            fn set_nearest(&mut self, problem: &Problem) {
                $($(limits::set_nearest!(self, problem, $name, $kind);)+)*
            }
        }

        /// Gives an engine's macro its own input, and then each group and each setting.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! with_settings {
            ($then:ident! $input:tt) => {
                $then! { $input $(
                    (group $group)
                    $(($kind $name [$($help)+] $slider))+
                    $(($markup_kind $markup $markup_help $markup_default))*
                )* }
            };
        }
    };
}

pub(crate) use {define, gather, settings};
