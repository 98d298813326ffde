//! What the running move says about itself, for scripts that are not to know its name.

// Brings in the types that gdext generates beside the class.
use super::*;

#[godot_api(secondary)]
impl TraversalBody3D {
    /// What holds the body up: `floor`, `air` for nothing, `water`, `thrust` in a dash or on the hook, `route` in a mantle, vault or crawl, `hold` for the hands, or `leader` for a [LimbClimber3D].
    #[func]
    fn get_support(&self) -> StringName {
        <&str>::from(self.status.report.traits.support).into()
    }

    /// Which way a figure turns: `steering` as the player steers, `travel` the way that the body goes, or `hold` to what it holds.
    #[func]
    fn get_facing(&self) -> StringName {
        <&str>::from(self.status.report.traits.facing).into()
    }

    /// How a person does the running move: one of the values of [member TraversalMove.trait_technique], or `climb` for a mantle, vault or crawl, or `boulder`.
    #[func]
    fn get_technique(&self) -> StringName {
        <&str>::from(self.status.report.traits.technique).into()
    }

    /// Whether [member climb_direction] steers the running move, as in a hang or on a ladder.
    #[func]
    fn is_steered_by_climbing(&self) -> bool {
        self.status.report.traits.climbs
    }

    /// Whether crouch lets go or goes down in the running move, so that a toggle should not leave it on.
    #[func]
    fn does_crouch_let_go(&self) -> bool {
        self.status.report.traits.crouch_lets_go
    }
}
