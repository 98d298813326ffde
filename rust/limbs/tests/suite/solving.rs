//! The solver, judged by playing its moves back through `drag` and `release`.

use traversal_core::task::{finish, run_while};

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3};
use traversal_limbs::solver::{Failure, MAX_HOLDS, Playback, Solution, solve};
use traversal_limbs::{Hold, HoldType, Limb, Outcome, Tuning};

use crate::problem::{CRIMP, CRUMBLING, FOOTHOLD, JUG, Problem, SLOPER, Timing, USUAL, typed};
use crate::wall::{hold, place, stance, wait};

fn random_wall(rng: &mut Rng, count: usize) -> Problem {
    let mut holds: Vec<Hold> = stance().into_iter().flatten().chain([hold(0.2, 5.0)]).collect();
    while holds.len() < count {
        let new = hold(rng.f32() * 4.0 - 2.0, 0.4 + rng.f32() * 4.4);
        let kind = rng.choice([JUG, CRIMP, CRIMP, SLOPER, FOOTHOLD, FOOTHOLD, CRUMBLING]).unwrap();
        if holds.iter().all(|old| place(*old).distance(place(new)) > 0.25) {
            holds.push(typed(new, kind));
        }
    }
    let pose = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(rng.f32() * 6.0) * Quat::from_rotation_x(rng.f32() * 0.7 - 0.25),
        Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 50.0,
    );
    let tuning = Tuning::DEFAULT.with_height(1.6 + 0.3 * rng.f32());
    Problem { tuning, ..Problem::on_a_wall(holds, pose) }
}

#[test]
fn every_solution_on_a_random_wall_tops_it() {
    let (mut solved, mut other_tops) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let problem = random_wall(&mut rng, 20 + 4 * (seed as usize % 6));
        let Ok(solution) = problem.solve() else { continue };
        let climber = problem.play(&solution.moves, USUAL);
        assert_eq!(climber.outcome(), Some(Outcome::Topped), "seed {seed}");
        assert_eq!(climber.move_count(), solution.par);
        solved += 1;
        // Timings that the solver has not tried.
        for timing in [Timing { rate: 144.0, arrival: 0.08 }, Timing { rate: 50.0, arrival: 0.12 }]
        {
            other_tops +=
                u32::from(problem.play(&solution.moves, timing).outcome() == Some(Outcome::Topped));
        }
    }
    assert!(
        solved >= 18 && other_tops >= 2 * solved - 2,
        "{solved} solved, {other_tops} other tops"
    );
}

/// Climbs at random, bolts a hold wherever a limb gets to, and ends with both hands on one.
fn wall_round_a_sequence(seed: u64) -> Problem {
    let mut rng = Rng::with_seed(seed);
    let pose = Affine3A::from_rotation_x(rng.f32() * 0.5 - 0.15);
    let holds = stance().into_iter().flatten().chain([hold(0.0, 50.0)]).collect();
    let mut problem = Problem::on_a_wall(holds, pose);
    let (mut climber, drift) = (problem.start(), rng.f32() - 0.5);
    for count in 0..1000 {
        let limb = Limb::ALL[[2, 3, 1, 0][count % 4]];
        let from = pose.inverse().transform_point3(climber.end(limb));
        let to = from.truncate()
            + Vec2::new(drift + rng.f32() - 0.5, 1.0).normalize() * (0.4 + 0.6 * rng.f32());
        let kind =
            if limb.is_hand() { rng.choice([JUG, CRIMP, SLOPER]).unwrap() } else { FOOTHOLD };
        let new = Hold { pose: pose * hold(to.x, to.y).pose, kind, ..hold(to.x, to.y) };
        let is_last = limb.is_hand() && climber.move_count() >= 12;
        let mut trial = climber.clone();
        let limbs = [limb, Limb::ALL[limb as usize ^ 1]];
        let is_made = limbs[..1 + usize::from(is_last)].iter().all(|limb| {
            USUAL.reach(&mut trial, *limb, place(new), &[new]) && trial.outcome().is_none()
        });
        if is_made && problem.holds.iter().all(|old| place(*old).distance(place(new)) > 0.25) {
            climber = trial;
            problem.holds.push(new);
            if is_last {
                problem.holds.swap_remove(4);
                return problem;
            }
        }
    }
    panic!("seed {seed} found no sequence");
}

#[test]
fn a_wall_that_is_built_round_a_sequence_is_solved() {
    for seed in 0..16 {
        let problem = wall_round_a_sequence(seed);
        let solution = problem.solve().unwrap_or_else(|failure| panic!("seed {seed}: {failure:?}"));
        assert!((solution.par as usize) < problem.holds.len(), "seed {seed}: {}", solution.par);
        assert_eq!(problem.play(&solution.moves, USUAL).outcome(), Some(Outcome::Topped));
    }
}

fn flat(more: impl IntoIterator<Item = Hold>) -> Problem {
    Problem::on_a_wall(stance().into_iter().flatten().chain(more).collect(), Affine3A::IDENTITY)
}

#[test]
fn it_tells_no_way_up_from_giving_up() {
    // The first is beyond any span, and the second within one but too high to pull to.
    for height in [4.5, 3.5] {
        assert_eq!(flat([hold(0.0, height)]).solve(), Err(Failure::NoWayUp));
    }
    assert_eq!(flat([typed(hold(0.0, 2.5), FOOTHOLD)]).solve(), Err(Failure::NoWayUp));
    let easy = flat([hold(0.0, 2.5)]);
    assert_eq!(easy.solve().map(|it| it.par), Ok(2));
    assert_eq!(
        run_while(std::pin::pin!(solve(&easy.start(), &easy.holds)), || false),
        None,
        "it pauses"
    );
    let crowd = || (0..MAX_HOLDS).map(|index| hold(index as f32 * 0.3, 2.5));
    assert_eq!(flat(crowd()).solve().map(|it| it.par), Ok(2));
    assert_eq!(
        flat([hold(0.0, 9.0)].into_iter().chain(crowd())).solve(),
        Err(Failure::TooManyHolds)
    );
}

fn ladder(kind: impl Fn(usize) -> HoldType, rungs: usize) -> Vec<Hold> {
    let side = |rung: usize| if rung.is_multiple_of(2) { 0.25 } else { -0.25 };
    let middle =
        (0..rungs).map(|rung| typed(hold(side(rung), 2.45 + 0.45 * rung as f32), kind(rung)));
    let feet = [typed(hold(0.0, 1.3), FOOTHOLD)];
    [hold(0.0, 2.45 + 0.45 * rungs as f32)].into_iter().chain(middle).chain(feet).collect()
}

#[test]
fn it_rests_where_it_has_to_and_falls_without() {
    let mut problem = flat(ladder(|rung| if (7..11).contains(&rung) { JUG } else { CRIMP }, 18));
    problem.tuning.one_arm_time = 5.0;
    problem.tuning.recovery_time = 12.0;
    let Solution { mut moves, rests, par, .. } = problem.solve().unwrap();
    assert_eq!(problem.play(&moves, USUAL).move_count(), par);
    assert!(
        rests.iter().any(|rest| moves[rest.after].is_rest && (4.0..8.0).contains(&rest.torso.y)),
        "{rests:?}"
    );
    moves.retain(|it| !it.is_rest);
    assert_eq!(problem.play(&moves, USUAL).outcome(), Some(Outcome::Fell));
}

#[test]
fn holds_that_crumble_too_soon_are_no_way_up() {
    let lasting = |crumble_time| flat(ladder(|_| HoldType { crumble_time, ..JUG }, 5));
    let solution = lasting(3.0).solve().unwrap();
    assert_eq!(lasting(3.0).play(&solution.moves, USUAL).outcome(), Some(Outcome::Topped));
    assert_eq!(lasting(0.3).solve(), Err(Failure::NoWayUp));
}

#[test]
fn a_short_and_a_tall_climber_go_different_ways() {
    let [short, tall] = [1.45, 2.0].map(|height| {
        let problem =
            Problem { tuning: Tuning::DEFAULT.with_height(height), ..flat(ladder(|_| JUG, 7)) };
        problem.solve().unwrap().par
    });
    assert!(tall + 2 <= short, "{tall} against {short}");
}

#[test]
fn both_hands_stay_on_the_finish_at_any_height() {
    for height in (150..220).step_by(2).map(|centimetres| centimetres as f32 / 100.0) {
        let tuning = Tuning::DEFAULT.with_height(height);
        let problem = Problem { tuning, ..flat(ladder(|_| JUG, 3)) };
        let mut climber = problem.play(&problem.solve().unwrap().moves, USUAL);
        wait(&mut climber, 1.0);
        let hands = [Limb::LeftHand, Limb::RightHand].map(|hand| climber.hold(hand));
        assert_eq!(hands, [climber.finish; 2], "{height}");
    }
}

#[test]
fn poorer_holds_a_steeper_wall_and_a_heavier_body_raise_the_grade() {
    let grade = |kind: HoldType, lean: f32, mass: f32| {
        let holds = stance().into_iter().flatten().chain(ladder(|_| kind, 5)).collect();
        let mut problem = Problem::on_a_wall(holds, Affine3A::from_rotation_x(lean));
        problem.tuning.mass = mass;
        problem.solve().unwrap().grade
    };
    let (easy, crimpy) = (grade(JUG, 0.0, 68.0), grade(CRIMP, 0.0, 68.0));
    assert!(easy <= 2 && crimpy >= easy + 3, "{easy}, {crimpy}");
    assert!(grade(CRIMP, 0.4, 68.0) > crimpy && grade(JUG, 0.0, 90.0) > easy);
}

#[test]
fn it_goes_on_from_the_middle_of_a_move() {
    let problem = flat(ladder(|_| JUG, 5));
    let whole = problem.solve().unwrap();
    let mut climber = problem.play(&whole.moves[..3], USUAL);
    climber.drag(Limb::LeftHand, Vec3::new(-1.0, 2.0, 0.5));
    wait(&mut climber, 0.5);
    let rest = finish(solve(&climber, &problem.holds)).unwrap();
    climber.release(Limb::LeftHand, []);
    for next in rest.moves {
        USUAL.reach(&mut climber, next.limb, next.target, &problem.holds);
    }
    assert_eq!(climber.outcome(), Some(Outcome::Topped));
}

#[test]
fn it_lets_its_feet_go_to_cross_where_there_is_nothing_for_them() {
    let for_hands = HoldType { takes_feet: false, ..JUG };
    let problem = flat([4.3, 1.1, 1.9, 2.7, 3.5].map(|right| typed(hold(right, 2.1), for_hands)));
    let solution = problem.solve().unwrap();
    assert_eq!(
        solution.moves.iter().filter(|it| it.hold.is_none() && !it.limb.is_hand()).count(),
        2
    );
    assert_eq!(problem.play(&solution.moves, USUAL).outcome(), Some(Outcome::Topped));
}

#[test]
fn a_playback_makes_the_same_climb_at_any_tick_rate() {
    let problem = flat(ladder(|_| CRIMP, 5));
    let solution = problem.solve().unwrap();
    let stamina = [20.0, 60.0, 144.0].map(|rate: f32| {
        let (mut climber, mut playback) = (problem.start(), Playback::new(solution.moves.clone()));
        while !playback.is_over() {
            let find = |id| problem.holds.iter().copied().find(|hold| hold.id == id);
            playback.tick(&mut climber, rate.recip(), find);
        }
        assert_eq!(
            (climber.outcome(), climber.move_count()),
            (Some(Outcome::Topped), solution.par)
        );
        climber.stamina
    });
    assert!(stamina.iter().all(|it| (it - stamina[1]).abs() < 0.01), "{stamina:?}");
}

#[test]
fn it_winds_up_a_swing_over_a_gap_that_no_plain_reach_crosses() {
    let for_hands = HoldType { takes_feet: false, ..JUG };
    for (side, gap) in [(1.0, 1.4), (-1.0, 1.45)] {
        let places = [1.1 + 2.0 * gap, 1.1, 1.1 + gap];
        let problem = flat(places.map(|along| typed(hold(side * along, 2.1), for_hands)));
        let mut moves = problem.solve().unwrap().moves;
        assert_eq!(problem.play(&moves, USUAL).outcome(), Some(Outcome::Topped));
        moves.retain(|it| it.hold.is_some() || !it.limb.is_hand());
        assert_ne!(problem.play(&moves, USUAL).outcome(), Some(Outcome::Topped), "{gap}");
    }
}
