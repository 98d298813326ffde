//! The buttons that a move can ask about.

/// The most extra buttons that are held at once.
pub const MAX_EXTRA_BUTTONS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Jump,
    Sprint,
    Crouch,
    Dash,
    Grapple,
    /// Any other, by a hash of its name that is the same in every process.
    Extra(u32),
}

impl Button {
    /// Those that [`crate::Intent`] has a field for, with their names. Saved states rely on the order.
    pub const STANDARD: [(Self, &str); 5] = [
        (Self::Jump, "jump"),
        (Self::Sprint, "sprint"),
        (Self::Crouch, "crouch"),
        (Self::Dash, "dash"),
        (Self::Grapple, "grapple"),
    ];

    /// The name of the extra button that keeps input from starting a mantle, a vault or a crawl.
    pub const NO_CLIMB: &str = "no_climb";

    /// The name of the extra button that has a figure aim along the look.
    pub const AIM: &str = "traversal_aim";

    /// The name of the extra button that lies down.
    pub const PRONE: &str = "prone";

    pub fn named(name: &str) -> Self {
        let standard = Self::STANDARD.into_iter().find(|(_, its)| *its == name);
        standard.map_or_else(|| Self::Extra(crc32fast::hash(name.as_bytes())), |(button, _)| button)
    }
}

/// The ids of the held [`Button::Extra`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraButtons {
    ids: [u32; MAX_EXTRA_BUTTONS],
    count: usize,
}

impl ExtraButtons {
    pub(crate) fn ids(&self) -> &[u32] {
        &self.ids[..self.count]
    }
}

/// Leaves out the standard buttons, and any past [`MAX_EXTRA_BUTTONS`].
impl FromIterator<Button> for ExtraButtons {
    fn from_iter<T: IntoIterator<Item = Button>>(buttons: T) -> Self {
        let mut held = Self::default();
        for button in buttons {
            if let (Button::Extra(id), Some(slot)) = (button, held.ids.get_mut(held.count)) {
                *slot = id;
                held.count += 1;
            }
        }
        held
    }
}
