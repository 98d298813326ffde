use glam::{Vec2, Vec3};
use proptest::prelude::*;
use traversal_core::Intent;
use traversal_net::Command;

fn intent() -> impl Strategy<Value = Intent> {
    let way = || prop::array::uniform3(-1.0..1.0_f32).prop_map(Vec3::from);
    (way(), way(), way(), way(), any::<[bool; 2]>()).prop_map(
        |(moving, look, facing, climb, [jump, grapple])| Intent {
            move_direction: moving.clamp_length_max(1.0),
            look_direction: look,
            facing,
            climb_direction: Vec2::new(climb.x, climb.y),
            jump,
            grapple,
            ..Intent::default()
        },
    )
}

proptest! {
    #[test]
    fn an_intent_comes_back_closely(intent in intent()) {
        let back = Command::new(&intent, Vec::new()).intent();
        prop_assert!(back.move_direction.distance(intent.move_direction) < 0.003);
        prop_assert!(back.look().distance(intent.look()) < 2e-4);
        prop_assert!(back.climb_direction.distance(intent.climb_direction) < 0.003);
        prop_assert_eq!((back.jump, back.grapple, back.dash), (intent.jump, intent.grapple, false));
    }

    #[test]
    fn packed_commands_come_back_whole(intents in prop::collection::vec((intent(), prop::collection::vec("[a-zé]{0,9}", 0..3)), 0..30)) {
        let commands: Vec<_> = intents.into_iter().map(|(intent, names)| Command::new(&intent, names)).collect();
        prop_assert_eq!(Command::unpack(&Command::pack(&commands)), Some(commands));
    }

    #[test]
    fn any_bytes_give_an_intent_that_a_player_could_have(bytes: Vec<u8>) {
        for intent in Command::unpack(&bytes).iter().flatten().map(Command::intent) {
            prop_assert!(intent.move_direction.length() < 1.001 && intent.look().is_normalized());
        }
    }
}
