//! What a move says about itself, which is all that the dispatcher and other moves know of it.

/// Of two moves that could start in a tick, the higher does.
pub mod precedence {
    pub const BEAM: i32 = 50;
    pub const SLIDE: i32 = 100;
    pub const AIR_JUMP: i32 = 150;
    pub const WALL_RUN: i32 = 160;
    pub const WALL_JUMP: i32 = 170;
    pub const JUMP: i32 = 200;
    pub const WALL_KICK: i32 = 210;
    /// The default for a game's own move.
    pub const CUSTOM: i32 = 250;
    pub const DASH: i32 = 300;
    pub const GRAPPLE: i32 = 400;
    pub(crate) const LOWER: i32 = 450;
    pub const SURFACE: i32 = 480;
    pub const CLIMB: i32 = 500;
    pub const HANG: i32 = 600;
    pub const RAIL: i32 = 650;
    pub const SWIM: i32 = 700;
}

bitflags::bitflags! {
    /// Kinds of start. A new move takes the kind that it is most like.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interrupts: u32 {
        const JUMP = 1;
        const CLIMB = 2;
        const HANG = 4;
        const SLIDE = 8;
        const DASH = 16;
        const GRAPPLE = 32;
        const SWIM = 64;
        /// Backing off a top, onto something below its edge.
        const LOWER = 128;
        /// Running along a wall, kicking up it or jumping off it.
        const WALL = 256;
        const AIR_JUMP = 512;
        const BEAM = 1024;
    }
}

impl Interrupts {
    /// What can start both on a floor and in the air.
    pub(crate) const ANYWHERE: Self =
        Self::CLIMB.union(Self::HANG).union(Self::DASH).union(Self::GRAPPLE).union(Self::SWIM);

    pub(crate) const IN_FLIGHT: Self = Self::ANYWHERE.union(Self::WALL).union(Self::AIR_JUMP);
}

/// What holds the body up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    Floor,
    /// Nothing.
    Air,
    Water,
    /// The move's own push or pull.
    Thrust,
    /// A planned route, which the move checks by itself.
    Route,
    /// The hands.
    Hold,
    /// Something outside the character, such as a limb climber.
    Leader,
}

/// What a move does with `locomotion_enabled` off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It only says whether the body is on a floor.
    Resting,
    /// It ends.
    Locomotion,
    /// It goes on.
    Independent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Manner {
    pub support: Support,
    pub role: Role,
    /// The built-in starts that may interrupt it.
    pub allows: Interrupts,
    /// A game's own move interrupts it with a higher precedence than this.
    pub precedence: i32,
    /// Whether the feet take steps.
    pub strides: bool,
    /// Whether its speed is a short push, and not momentum for the next move to keep.
    pub bursts: bool,
    /// Whether `external_velocity` carries the body.
    pub drifts: bool,
    /// Whether it crouches the body, whatever the input.
    pub crouches: bool,
    /// Whether it uses up the grip's stamina.
    pub tires: bool,
}

impl Manner {
    /// Under gravity, with nothing to hold on to.
    pub const FLYING: Self =
        Self { role: Role::Resting, allows: Interrupts::IN_FLIGHT, ..Self::on(Support::Air) };

    /// For a move to change with `..`. Only a game's own moves interrupt it.
    pub const fn on(support: Support) -> Self {
        Self {
            support,
            role: Role::Locomotion,
            allows: Interrupts::empty(),
            precedence: i32::MIN,
            strides: false,
            bursts: false,
            crouches: false,
            tires: false,
            drifts: !matches!(support, Support::Route | Support::Hold | Support::Leader),
        }
    }

    /// Whether a grip or a leader places the body.
    pub fn is_held(&self) -> bool {
        matches!(self.support, Support::Hold | Support::Leader)
    }

    /// Whether the base of the floor, or of the last floor, carries the body.
    pub fn rides(&self) -> bool {
        !matches!(self.support, Support::Route | Support::Hold | Support::Leader)
    }

    /// Whether the body rests on something or holds it, which gives back its wall moves and air jumps.
    pub fn is_supported(&self) -> bool {
        !matches!(self.support, Support::Air | Support::Thrust)
    }

    /// Whether it is too late to look for a climb.
    pub fn is_busy(&self) -> bool {
        matches!(self.support, Support::Route | Support::Leader)
    }
}
