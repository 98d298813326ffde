//! Makes the list of moves into all that has to know each of them.

/// Declares each move's module, and writes `State`, `Kept`, `STARTS` and `gather_settings!`.
macro_rules! register {
    ($($module:ident::$move:ident,)+) => {
        use glam::Vec3;
        use prost::Message;

        use crate::body::{Body, Interrupts, Traits};
        use crate::body::contract::{Situation, Move, Next};
        use crate::model::record::{Finder, Namer, Saved};
        use crate::{Event, Plan, Reason, Report, StateName};

        $(pub(crate) mod $module;)+

        /// What saved states call each built-in move.
        #[doc(hidden)]
        pub const MOVE_KEYS: &[&str] = &[$($module::$move::KEY),+];

        /// The running move.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(clippy::large_enum_variant, reason = "a body has one, and a box would allocate")]
        pub(crate) enum State {
            $($move($module::$move),)+
        }

        $(impl From<$module::$move> for State {
            fn from(running: $module::$move) -> Self {
                Self::$move(running)
            }
        })+

        impl State {
            pub fn name(&self) -> StateName {
                match self { $(Self::$move(it) => it.state(),)+ }
            }

            pub fn traits(&self) -> Traits {
                match self { $(Self::$move(it) => it.traits(),)+ }
            }

            pub fn tick(&mut self, body: &mut Body, kept: &mut Kept, delta: f32) -> Next {
                match self { $(Self::$move(it) => it.tick(body, &mut kept.$module, delta),)+ }
            }

            pub fn report(&self, report: &mut Report, situation: &Situation) {
                match self { $(Self::$move(it) => it.report(report, situation),)+ }
            }

            pub fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
                match self { $(Self::$move(it) => it.on_impulse(velocity),)+ }
            }

            pub fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
                match self { $(Self::$move(it) => it.on_cancel(velocity),)+ }
            }

            pub fn start_event(&self) -> Option<Event> {
                match self { $(Self::$move(it) => it.start_event(),)+ }
            }

            pub fn end_event(&self, reason: Reason) -> Option<Event> {
                match self { $(Self::$move(it) => it.end_event(reason),)+ }
            }

            pub fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
                match self { $(Self::$move(it) => it.on_shift(body, shift, delta),)+ }
            }

            pub fn bends(&self) -> Option<&crate::level::bends::Bends> {
                match self { $(Self::$move(it) => it.bends(),)+ }
            }

            pub fn way_out(&self, body: &mut Body) -> Option<Result<Plan, Reason>> {
                match self { $(Self::$move(it) => it.way_out(body),)+ }
            }

            /// Two moves with one name, such as a jump and a fall, are one to scripts.
            pub fn is_same_run(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$move(it), Self::$move(other)) => it.is_same_run(other),)+
                    _ => self.name() == other.name() && self.custom() == other.custom(),
                }
            }

            pub fn after_landing(body: &mut Body, impact_speed: f32) -> Option<Self> {
                None$(.or_else(|| $module::$move::after_landing(body, impact_speed).map(Self::from)))+
            }

            pub fn key(&self) -> &'static str {
                match self { $(Self::$move(_) => $module::$move::KEY,)+ }
            }

            pub fn save(&self, names: &mut Namer) -> Vec<u8> {
                match self { $(Self::$move(it) => it.save(names).encode_to_vec(),)+ }
            }

            pub fn load(key: &str, bytes: &[u8], names: &mut Finder) -> Option<Self> {
                $(if key == $module::$move::KEY {
                    return Saved::load(Message::decode(bytes).ok()?, names).map(Self::$move);
                })+
                None
            }
        }

        /// What each move remembers between its runs.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Kept {
            $($module: <$module::$move as Move>::Kept,)+
        }

        impl Kept {
            pub fn before_tick(&mut self, delta: f32) {
                $($module::$move::before_tick(&mut self.$module, delta);)+
            }

            pub fn after_tick(&mut self, running: &Traits) {
                $($module::$move::after_tick(&mut self.$module, running);)+
            }

            /// Each move's key and its record.
            pub fn save(&self, names: &mut Namer) -> Vec<(&'static str, Vec<u8>)> {
                vec![$(($module::$move::KEY, self.$module.save(names).encode_to_vec()),)+]
            }

            /// `bytes_of` gives the record for a key, which is empty if there is none.
            pub fn load<'a>(bytes_of: impl Fn(&str) -> &'a [u8], names: &mut Finder) -> Option<Self> {
                Some(Self {
                    $($module: Saved::load(Message::decode(bytes_of($module::$move::KEY)).ok()?, names)?,)+
                })
            }
        }

        /// One of a move's `Start`s, with the move's type hidden.
        #[derive(Clone, Copy)]
        pub(crate) struct AnyStart {
            pub kind: Interrupts,
            pub precedence: i32,
            index: usize,
            attempt: fn(usize, &mut Body, &mut Kept) -> Option<State>,
        }

        impl AnyStart {
            pub fn attempt(&self, body: &mut Body, kept: &mut Kept) -> Option<State> {
                (self.attempt)(self.index, body, kept)
            }
        }

        /// Every way to start, highest precedence first.
        pub(crate) static STARTS: std::sync::LazyLock<
            arrayvec::ArrayVec<AnyStart, { 0 $(+ $module::$move::STARTS.len())+ }>,
        > = std::sync::LazyLock::new(|| {
            let mut starts = arrayvec::ArrayVec::new();
            $(for (index, start) in $module::$move::STARTS.iter().enumerate() {
                starts.push(AnyStart {
                    kind: start.kind,
                    precedence: start.precedence,
                    index,
                    attempt: |index, body, kept| {
                        ($module::$move::STARTS[index].attempt)(body, &mut kept.$module).map(State::from)
                    },
                });
            })+
            starts.sort_by_key(|start: &AnyStart| std::cmp::Reverse(start.precedence));
            starts
        });

        /// Defines `Tuning` from the settings of `first`, of each move, and of `last`.
        macro_rules! gather_settings {
            ($first:path, $last:path) => {
                crate::tuning::gather! { [$first, $(crate::moves::$module::declared,)+ $last,] [] [] }
            };
        }
        pub(crate) use gather_settings;
    };
}

pub(super) use register;
