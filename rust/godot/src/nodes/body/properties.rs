//! Makes an inspector property of each setting that the core declares.

/// Defines the class, with the settings before its own fields, and the methods that read them.
/// `traversal_core::with_settings!` calls it.
macro_rules! class_with_settings {
    ({ $(#$attribute:tt)* pub struct $class:ident { $($own:tt)* } } $($settings:tt)*) => {
        class_with_settings! { @next [$(#$attribute)* pub struct $class] $class [$($own)*] [] [] [] $($settings)* }
    };

    // Each of these adds to three lists: the fields, the conversions and the curves.
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] $reads:tt $curves:tt
        (group $group:tt) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* #[export_group(name = $group)]] $reads $curves $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] [$($reads:tt)*] $curves:tt
        (Trigger $name:tt [$($help:tt)*] []) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export(enum = (Jump = 0, Manual = 1, Automatic = 2))] $name: i32,]
            [$($reads)* ($name Self::trigger)] $curves $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] $reads:tt [$($curves:tt)*]
        (Curve $name:tt [$($help:tt)*] []) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export] $name: Option<Gd<Curve>>,]
            $reads [$($curves)* $name] $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] [$($reads:tt)*] $curves:tt
        (Vec3 $name:tt [$($help:tt)*] []) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export]
                #[init(val = Vector3::from_array(Tuning::DEFAULT.$name.to_array()))] $name: Vector3,]
            [$($reads)* ($name crate::convert::ToCore::to_core)] $curves $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] $reads:tt $curves:tt
        (Layers $name:tt [$($help:tt)*] []) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export(flags_3d_physics)] #[init(val = u32::MAX.into())] $name: i64,]
            $reads $curves $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] $reads:tt $curves:tt
        (Group $name:tt [$($help:tt)*] [$default:tt]) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export] #[init(val = $default.into())] $name: StringName,]
            $reads $curves $($rest)* }
    };
    (@next $head:tt $class:tt $own:tt [$($fields:tt)*] [$($reads:tt)*] $curves:tt
        ($kind:tt $name:tt [$($help:tt)*] [$($slider:tt)?]) $($rest:tt)*) => {
        class_with_settings! { @next $head $class $own
            [$($fields)* $(#[doc = $help])* #[export$((range = $slider))?]
                #[init(val = Tuning::DEFAULT.$name)] $name: $kind,]
            [$($reads)* ($name std::convert::identity)] $curves $($rest)* }
    };

    (@next [$($head:tt)*] $class:tt [$($own:tt)*] [$($fields:tt)*]
        [$(($name:tt $convert:expr))*] [$($curve:tt)*]) => {
        $($head)* { $($fields)* $($own)* }

        impl $class {
            /// Every setting but the curves.
            fn declared_tuning(&self) -> Tuning {
                let mut tuning = Tuning::DEFAULT;
                $(tuning.$name = $convert(self.$name);)*
                tuning
            }

            fn has_curves(&self) -> bool {
                $(self.$curve.is_some())||*
            }

            /// Each curve's resource, and its place in `tuning`.
            fn declared_curves<'a>(
                &'a mut self,
                tuning: &'a mut Tuning,
            ) -> [(&'a mut Option<Gd<Curve>>, &'a mut traversal_core::Curve); [$(stringify!($curve)),*].len()] {
                [$((&mut self.$curve, &mut tuning.$curve)),*]
            }
        }
    };
}

pub(super) use class_with_settings;
