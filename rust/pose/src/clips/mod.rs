//! The game's own clips: measuring them, playing them in step with the body, and fitting them to the level.

mod backdrop;
mod clip;
mod gaits;
mod locks;
mod player;

use std::rc::Rc;

pub(crate) use backdrop::Backdrop;
pub use clip::Clip;
pub(crate) use locks::Locks;
pub(crate) use player::Player;

/// Those that may show a tick.
#[derive(Clone, Copy, Default)]
pub struct Clips<'a> {
    /// Idles, walks and runs.
    pub gaits: &'a [Rc<Clip>],
    /// The one for the present state, which goes before them.
    pub state: Option<&'a Rc<Clip>>,
}
