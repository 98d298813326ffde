//! What a move says about itself, which is all that any other code knows of it.

use strum::{EnumString, IntoStaticStr};

/// Of two moves that could start in a tick, the higher does.
pub mod precedence {
    pub const BEAM: i32 = 50;
    pub const SLIDE: i32 = 100;
    pub(crate) const PRONE: i32 = 110;
    pub(crate) const SKID: i32 = 120;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Support {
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

/// Which way a figure turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Facing {
    /// As the player steers or looks.
    Steering,
    /// The way that the body goes, whatever the input is.
    Travel,
    /// To what it holds.
    Hold,
}

/// How a person does a move, and so how the animator shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Technique {
    Walk,
    /// A walk that starts with bent knees.
    Land,
    Beam,
    WallRun,
    Fall,
    Dash,
    Grapple,
    Slide,
    Roll,
    Swim,
    /// A mantle, a vault or a crawl.
    Climb,
    Hang,
    Ladder,
    Pole,
    Rope,
    Wall,
    Bar,
    Zipline,
    Boulder,
    /// Falling limp, and getting up.
    Down,
    /// Sliding down a slope on the feet.
    Skid,
    Prone,
}

/// One of a camera's presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum CameraSlot {
    None,
    Ground,
    Sprint,
    Air,
    Mantle,
    Vault,
    Crawl,
    Slide,
    Dash,
    Land,
    Grapple,
    Swim,
    Hang,
    Roll,
    WallRun,
    WallKick,
    Ladder,
    Zipline,
    Swing,
    Beam,
    Surface,
}

/// What a way needs. A way that has several moves is named by the last of them in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum WayKind {
    Walk,
    Drop,
    Jump,
    Mantle,
    Vault,
    Crawl,
    Hang,
    Rail,
    Wall,
    Surface,
    Dash,
    Grapple,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub support: Support,
    pub facing: Facing,
    /// Whether `climb_direction` steers it, along a wall or up a ladder.
    pub climbs: bool,
    /// Whether crouch lets go or goes down, and so is not to be left switched on.
    pub crouch_lets_go: bool,
    pub technique: Technique,
    pub camera: CameraSlot,
    /// What a survey calls a way that needs it.
    pub way: WayKind,
    pub(crate) role: Role,
    /// The built-in starts that may interrupt it.
    pub(crate) allows: Interrupts,
    /// A game's own move interrupts it with a higher precedence than this.
    pub(crate) precedence: i32,
    /// Whether the feet take steps.
    pub(crate) strides: bool,
    /// Whether its speed is a short push, and not momentum for the next move to keep.
    pub(crate) bursts: bool,
    /// Whether `external_velocity` carries the body.
    pub(crate) drifts: bool,
    /// Whether it crouches the body, whatever the input.
    pub(crate) crouches: bool,
    /// The same for lying down.
    pub(crate) lies: bool,
    /// Whether crouch has another use in it, and so does not begin a crouch.
    pub(crate) stays_tall: bool,
    /// Whether the body slides down ground that it cannot stand on.
    pub(crate) skids: bool,
    /// Whether it uses up the grip's stamina.
    pub(crate) tires: bool,
    /// Whether the base of the floor, or of the last floor, carries the body.
    pub(crate) rides: bool,
}

impl Traits {
    /// Under gravity, with nothing to hold on to.
    pub(crate) const FLYING: Self = Self {
        way: WayKind::Drop,
        role: Role::Resting,
        allows: Interrupts::IN_FLIGHT,
        ..Self::new(Support::Air, Technique::Fall, CameraSlot::Air)
    };

    /// For a move to change with `..`. Only a game's own moves interrupt it.
    pub(crate) const fn new(support: Support, technique: Technique, camera: CameraSlot) -> Self {
        let is_held = matches!(support, Support::Hold);
        let is_placed = matches!(support, Support::Route | Support::Hold | Support::Leader);
        Self {
            support,
            facing: if is_placed { Facing::Hold } else { Facing::Steering },
            climbs: false,
            crouch_lets_go: is_held || matches!(support, Support::Water),
            technique,
            camera,
            way: WayKind::Walk,
            role: Role::Locomotion,
            allows: Interrupts::empty(),
            precedence: i32::MIN,
            strides: false,
            bursts: false,
            crouches: false,
            lies: false,
            stays_tall: false,
            skids: false,
            tires: false,
            drifts: !is_placed,
            rides: !is_placed,
        }
    }

    /// Whether a grip or a leader places the body.
    pub(crate) fn is_held(&self) -> bool {
        !self.rides && self.support != Support::Route
    }

    /// Whether the body rests on something or holds it, which gives back its wall moves and air jumps.
    pub fn is_supported(&self) -> bool {
        !matches!(self.support, Support::Air | Support::Thrust)
    }

    /// Whether it is too late to look for a climb.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.support, Support::Route | Support::Leader)
    }
}
