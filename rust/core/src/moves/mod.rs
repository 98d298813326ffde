//! The moves, each behind [`Move`](crate::body::contract::Move). None names another, or the dispatcher.

mod registry;
mod roles;

// One line for each move, in the order of their groups in the inspector.
registry::register! {
    ground::Ground,
    jump::Jump,
    climb::Climb,
    air::Air,
    slide::Slide,
    prone::Prone,
    skid::Skid,
    dash::Dash,
    roll::Roll,
    landing::Land,
    grapple::Grapple,
    line::Line,
    swim::Swim,
    hang::Hang,
    wall_run::WallRun,
    wall_jump::WallJump,
    wall_kick::WallKick,
    ladder::Ladder,
    zipline::Zipline,
    swing::Swing,
    beam::Beam,
    surface::Surface,
    down::Down,
    follow::Follow,
    custom::Custom,
}
