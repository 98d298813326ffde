use traversal_core::{Reason, Tuning};

use crate::level::{Level, wall};

#[test]
fn impossible_tuning_names_the_property_and_its_range() {
    let message = |change: fn(&mut Tuning)| {
        let mut level = Level::new(&[wall(1.0, 0.6..4.0)]);
        change(&mut level.tuning);
        assert_eq!(level.find(), Err(Reason::BadSetup));
        level.tuning.problem().unwrap().to_string()
    };
    assert_eq!(Tuning::DEFAULT.problem(), None);
    assert_eq!(message(|tuning| tuning.radius = -1.0), "radius is -1. Set it between 0.05 and 5.");
    assert_eq!(
        message(|tuning| tuning.crouch_height = 2.0),
        "crouch_height is 2. Set it between 0.7 and 1.8 (twice radius, and standing_height)."
    );
    assert!(message(|tuning| tuning.climb_reach = 1e9).starts_with("climb_reach is"));
    assert!(message(|tuning| tuning.jump_height = f32::NAN).starts_with("jump_height is NaN"));
}
