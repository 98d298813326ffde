//! What the search measures, how it names a move, and the reason that it gives for each refusal.

use glam::{Affine3A, Quat, Vec3};
use traversal_core::{
    BodyId, Capsule, HeightClass, Hit, Kind, MAX_QUERIES, Plan, Reason, Seeker, Sweep, Tuning, Up,
    World, find_traversal,
};

use crate::level::{Block, Level, WIDE, assert_near, block, pierced, wall};

fn find(blocks: &[Block]) -> Result<Plan, Reason> {
    Level::new(blocks).find()
}

fn sprinting_at(blocks: &[Block]) -> Level {
    let mut level = Level::new(blocks);
    level.body.velocity = Vec3::NEG_Z * level.tuning.sprint_speed;
    level
}

fn ramp(degrees: f32, foot: Vec3) -> Block {
    block(-4.0..4.0, foot.y - 0.2..foot.y, -foot.z..6.0)
        .turned(Quat::from_rotation_x(degrees.to_radians()), foot)
}

#[test]
fn a_ledge_is_measured_and_classed() {
    for (height, class) in
        [(0.45, HeightClass::Step), (1.3, HeightClass::Box), (2.3, HeightClass::Wall)]
    {
        let plan = find(&[wall(height, 0.7..4.0)]).unwrap();
        assert_eq!(
            (plan.kind, plan.height_class, plan.crouched, plan.far_edge),
            (Kind::Mantle, class, false, None)
        );
        assert_near(plan.height, height, 0.01);
        assert!(plan.edge.abs_diff_eq(Vec3::new(0.0, height, -0.7), 0.01), "{}", plan.edge);
        assert!(plan.wall_normal.abs_diff_eq(Vec3::Z, 0.01));
        for (hand, side) in plan.hands.iter().zip([-1.0, 1.0]) {
            assert!(
                Vec3::from(hand.translation)
                    .abs_diff_eq(Vec3::new(side * 0.23, height, -0.7), 0.01)
            );
        }
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let stairs = (0..8).map(|step| wall(0.2 * (step + 1) as f32, 0.4 + 0.28 * step as f32..6.0));
    let slats = (-5..6)
        .map(|slat| block(WIDE, 2.0..2.1, 0.5 * slat as f32 + 0.25..0.5 * slat as f32 + 0.45));
    let bars = (-9..9)
        .map(|bar| block(0.3 * bar as f32 + 0.13..0.3 * bar as f32 + 0.17, 0.0..5.0, 0.6..0.64));
    let cases: [(&str, Vec<Block>, Reason); 13] = [
        ("open ground", vec![], Reason::NoObstacle),
        ("too far", vec![wall(1.2, 1.05..4.0)], Reason::NoObstacle),
        ("too tall", vec![wall(2.33, 0.5..4.0)], Reason::TooHigh),
        ("behind glass", vec![wall(6.0, 0.45..0.47), wall(1.2, 0.6..4.0)], Reason::TooHigh),
        ("inside a block", vec![wall(6.0, 0.5..6.0), wall(1.2, 0.51..4.0)], Reason::TooHigh),
        (
            "steep roof",
            vec![wall(1.2, 0.6..4.0), ramp(55.0, Vec3::new(0.0, 1.2, -0.6))],
            Reason::TooSteep,
        ),
        ("ramp", vec![ramp(42.0, Vec3::new(0.0, 0.0, -0.3))], Reason::Walkable),
        ("stairs", stairs.collect(), Reason::Walkable),
        ("slot", pierced(6.0, 0.6..4.0, -2.0..2.0, 1.2..2.15), Reason::NoHeadroom),
        ("slit", pierced(6.0, 0.6..4.0, -0.33..0.33, 1.2..4.0), Reason::NoRoom),
        ("slatted roof", slats.collect(), Reason::NoHeadroom),
        ("grating", bars.chain([wall(1.2, 0.6..4.0)]).collect(), Reason::NoRoom),
        (
            "above a ceiling",
            vec![wall(2.1, 0.5..4.0), block(WIDE, 1.9..1.95, -4.0..0.5)],
            Reason::NoHeadroom,
        ),
    ];
    for (name, blocks, reason) in cases {
        assert_eq!(find(&blocks).map(|plan| plan.kind), Err(reason), "{name}");
    }
}

#[test]
fn a_vent_with_two_centimetres_to_spare_is_entered_from_its_side() {
    for offset in [-0.45, -0.3, -0.12, 0.0, 0.05, 0.3, 0.4] {
        let plan = find(&pierced(6.0, 0.6..4.0, offset - 0.36..offset + 0.36, 1.0..2.02)).unwrap();
        assert_eq!((plan.kind, plan.crouched), (Kind::Crawl, true));
        assert_near(plan.landing().x, offset, 0.01);
    }
}

#[test]
fn the_view_chooses_between_vents_and_a_ledge() {
    let shelves = [0.5, 1.7].map(|height| block(WIDE, height - 0.05..height, 0.6..3.0));
    let mut level = Level::new(&[&shelves[..], &[block(WIDE, 2.9..3.0, 0.6..3.0)]].concat());
    for (pitch, height) in [(-40.0, 0.5), (30.0, 1.7)] {
        level.look_up(pitch);
        assert_near(level.find().unwrap().height, height, 0.01);
    }
    let mut level = Level::new(&pierced(2.1, 0.6..4.0, -0.5..0.5, 0.7..1.85));
    for (pitch, kind) in [(45.0, Kind::Crawl), (55.0, Kind::Mantle)] {
        level.look_up(pitch);
        assert_eq!(level.find().unwrap().kind, kind);
    }
}

#[test]
fn a_hatch_against_a_wall_is_left_by_an_open_side() {
    let roof = |right, ahead| block(right, 2.0..2.15, ahead);
    let mut level = Level::new(&[
        wall(6.0, 0.5..1.0),
        roof(-4.0..-0.45, -4.0..0.5),
        roof(0.45..4.0, -4.0..0.5),
        roof(-0.45..0.45, -4.0..-0.4),
    ]);
    assert_eq!(level.find().map(|plan| plan.kind), Err(Reason::TooHigh));
    level.look_up(90.0);
    assert_near(level.find().unwrap().landing().y, 2.15, 0.01);
}

#[test]
fn a_post_in_the_lane_does_not_hide_the_ledge_behind_it() {
    for right in [-0.1, 0.0, 0.18] {
        let plan =
            find(&[wall(1.5, 0.9..4.0), block(right - 0.02..right + 0.02, 0.0..5.0, 0.7..0.75)])
                .unwrap();
        assert_near(plan.landing().y, 1.5, 0.01);
    }
}

#[test]
fn a_bevel_does_not_hide_the_top() {
    let bevel = |top: f32| {
        let face = block(WIDE, top - 0.3..top - 0.2, 0.6..0.6 + 0.2 / 60f32.to_radians().sin());
        let face =
            face.turned(Quat::from_rotation_x(60f32.to_radians()), Vec3::new(0.0, top - 0.2, -0.6));
        [wall(top - 0.2, 0.6..4.0), wall(top, 0.716..4.0), face]
    };
    assert_near(find(&bevel(1.5)).unwrap().height, 1.5, 0.01);
    assert!(find(&bevel(2.4)).is_err());
}

#[test]
fn a_rail_is_crossed_and_its_far_edge_measured() {
    for height in [0.6, 1.0, 1.37, 1.9, 2.28] {
        let plan = find(&[block(WIDE, height - 0.02..height, 0.6..0.62)]).unwrap();
        assert_eq!(plan.kind, Kind::Vault);
        assert!(
            plan.far_edge.unwrap().abs_diff_eq(Vec3::new(0.0, height, -0.62), 0.025),
            "{plan:?}"
        );
        assert_near(plan.landing().y, 0.0, 0.01);
    }
}

#[test]
fn a_railing_is_measured_at_its_top_rail() {
    for lower in [0.5, 0.62, 0.75, 0.85] {
        let plan = find(&[lower, 1.0].map(|top| block(WIDE, top - 0.06..top, 0.6..0.66))).unwrap();
        assert_near(plan.height, 1.0, 0.01);
    }
}

#[test]
fn a_sprint_reaches_further_and_vaults_what_a_walk_mantles() {
    assert_eq!(find(&[wall(1.0, 0.6..1.4)]).unwrap().kind, Kind::Mantle);
    let plan = sprinting_at(&[wall(1.0, 1.55..2.35)]).find().unwrap();
    assert_eq!((plan.kind, plan.exit_velocity), (Kind::Vault, Vec3::NEG_Z * 7.0));
    assert_eq!(sprinting_at(&[wall(1.0, 1.0..2.0)]).find().unwrap().kind, Kind::Mantle);
    assert_eq!(sprinting_at(&[wall(1.0, 1.65..2.0)]).find(), Err(Reason::NoObstacle));
}

#[test]
fn a_vault_refuses_a_drop_past_the_limit() {
    let mut level = Level::new(&[block(WIDE, 0.0..3.0, -2.0..0.6), wall(4.0, 0.6..0.65)]);
    level.body.feet.y += 3.0;
    assert_eq!(level.find(), Err(Reason::NoLanding));
    level.tuning.vault_max_drop = 3.0;
    assert_near(level.find().unwrap().landing().y, 0.0, 0.01);
}

#[test]
fn a_move_that_is_switched_off_gives_way_to_the_next() {
    let mut level = Level::new(&pierced(2.1, 0.6..4.0, -0.5..0.5, 0.7..1.85));
    level.tuning.crawl_enabled = false;
    assert_eq!(level.find().unwrap().kind, Kind::Mantle);
    level.tuning.mantle_enabled = false;
    assert_eq!(level.find(), Err(Reason::Disabled));
}

#[test]
fn up_may_point_anywhere() {
    let turn = Quat::from_axis_angle(Vec3::new(1.0, 0.2, 0.6).normalize(), 2.0);
    let lift = Vec3::Y * 30.0;
    let blocks = pierced(6.0, 0.6..4.0, -0.2..0.6, 1.2..2.3)
        .into_iter()
        .map(|block| block.turned(turn, Vec3::ZERO));
    let mut level = Level::new(
        &blocks.map(|block| Block { centre: block.centre + lift, ..block }).collect::<Vec<_>>(),
    );
    level.tuning.up = Up::new(turn * Vec3::Y).unwrap();
    level.intent.look_direction = turn * Vec3::NEG_Z;
    level.body.feet = lift;
    let landing = turn.inverse() * (level.find().unwrap().landing() - lift);
    assert_near(landing.y, 1.2, 0.01);
    assert_near(landing.x, 0.2, 0.05);
}

struct Counting<W>(W, u32);

impl<W: World> World for Counting<W> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.1 += 1;
        self.0.ray(from, to)
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        self.1 += 1;
        self.0.overlaps(capsule, centre)
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        self.1 += 1;
        self.0.contact(capsule, centre)
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        self.1 += 1;
        self.0.sweep(capsule, centre, motion)
    }

    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        self.0.pose(body)
    }

    fn vetoes(&mut self, _plan: &Plan) -> bool {
        true
    }
}

fn queries_made(blocks: &[Block], tuning: &Tuning) -> u32 {
    let mut level = Level::new(blocks);
    let seeker = Seeker { feet: level.body.feet, on_floor: true, ..Seeker::default() };
    let mut world = Counting(level.motor(), 0);
    assert!(find_traversal(&mut world, tuning, &seeker).is_err());
    world.1
}

#[test]
fn queries_are_few_in_common_cases_and_bounded_in_the_worst() {
    assert_eq!(queries_made(&[], &Tuning::DEFAULT), 2);
    assert!(queries_made(&[wall(6.0, 0.6..4.0)], &Tuning::DEFAULT) <= 20);
    assert!(queries_made(&[wall(1.4, 0.6..4.0)], &Tuning::DEFAULT) <= 60);

    let mut tall = Tuning::DEFAULT;
    (tall.radius, tall.crouch_height, tall.climb_max_height) = (0.2, 0.4, 5.0);
    let shelf = |index| block(WIDE, 0.5 * index as f32..0.5 * index as f32 + 0.02, 0.6..3.0);
    let shelves: Vec<_> =
        (1..11).map(|index| shelf(index).turned(Quat::from_rotation_y(0.4), Vec3::ZERO)).collect();
    assert!(queries_made(&shelves, &tall) <= MAX_QUERIES);
}

#[test]
fn a_hatch_is_found_when_the_rim_ahead_is_out_of_reach_or_right_overhead() {
    for (half, middle) in [(0.6, 0.5), (0.5, -0.5), (0.4, 0.4)] {
        let roof = |right, ahead| block(right, 2.0..2.15, ahead);
        let mut level = Level::new(&[
            roof(-4.0..-half, -4.0..4.0),
            roof(half..4.0, -4.0..4.0),
            roof(-half..half, -4.0..middle - half),
            roof(-half..half, middle + half..4.0),
        ]);
        level.look_up(75.0);
        assert_eq!(level.find().map(|plan| plan.kind), Ok(Kind::Mantle), "{half} at {middle}");
    }
}

#[test]
fn looking_up_does_not_climb_a_wall_or_a_balcony_behind() {
    for bottom in [0.0, 2.0] {
        let mut level = Level::new(&[block(WIDE, bottom..2.1, -3.0..-0.5)]);
        level.look_up(75.0);
        assert_eq!(level.find(), Err(Reason::NoObstacle));
    }
}

#[test]
fn a_view_into_an_inside_corner_finds_its_low_side() {
    for degrees in [30f32, 45.0, 55.0] {
        let mut level = Level::new(&[wall(1.2, 0.4..4.0), block(-4.0..-0.36, 0.0..6.0, -4.0..4.0)]);
        level.intent.look_direction = Quat::from_rotation_y(degrees.to_radians()) * Vec3::NEG_Z;
        assert_near(level.find().unwrap().landing().y, 1.2, 0.01);
    }
}

#[test]
fn a_bevelled_ledge_just_over_a_step_is_climbed() {
    let foot = Vec3::new(0.0, 0.2, -0.6);
    let face = block(WIDE, 0.1..0.2, 0.6..0.6 + 0.15f32.hypot(0.3))
        .turned(Quat::from_rotation_x(2f32.atan()), foot);
    assert_near(
        find(&[wall(0.2, 0.6..4.0), wall(0.5, 0.75..4.0), face]).unwrap().height,
        0.5,
        0.01,
    );
}

#[test]
fn a_beam_overhead_does_not_hide_the_ledge_beyond_it() {
    let beam =
        block(WIDE, 2.24..2.48, -0.015..0.015).turned(Quat::from_rotation_x(0.6), Vec3::Y * 2.36);
    assert_near(find(&[wall(2.22, 0.9..3.0), beam]).unwrap().height, 2.22, 0.01);
}
