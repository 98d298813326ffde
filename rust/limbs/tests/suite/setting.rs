//! The generator of problems.

use traversal_core::task::finish;

use glam::{Affine3A, Vec2, Vec3};
use traversal_limbs::setter::{Route, Site, set};
use traversal_limbs::{Outcome, Rock, Tuning};

use crate::problem::{CRIMP, CRUMBLING, FOOTHOLD, JUG, Problem, SLOPER, USUAL, slab};
use crate::wall::place;

fn route(tuning: Tuning, rock: &Rock, pose: Affine3A, grade: u32, seed: u64) -> Option<Route> {
    let (site, types) =
        (Site { pose, size: Vec2::new(4.0, 4.5) }, [JUG, CRIMP, SLOPER, FOOTHOLD, CRUMBLING]);
    finish(set(&tuning, (rock, site), &types, (grade, seed)))
}

#[test]
fn it_sets_the_wanted_grade_on_slabs_and_overhangs_for_any_body() {
    for (lean, grades) in [(-0.25, [1, 3, 5]), (0.0, [1, 4, 7]), (0.3, [3, 6, 8]), (0.6, [5, 7, 9])]
    {
        for (grade, height) in grades.into_iter().zip([1.75, 1.5, 1.95]) {
            let (pose, tuning) =
                (Affine3A::from_rotation_y(height * 9.0), Tuning::DEFAULT.with_height(height));
            let wall = pose * Affine3A::from_rotation_x(lean);
            let route = route(tuning, &slab(wall), pose, grade, grade.into()).unwrap();
            assert_eq!(route.solution.grade, grade, "at a lean of {lean}");
            let ends = route.start.into_iter().flatten().chain([route.finish]);
            let all = route.holds.iter().map(|(hold, _)| *hold);
            assert!(
                all.clone().all(|hold| wall.inverse().transform_point3(place(hold)).z.abs() < 1e-3)
            );
            let holds: Vec<_> = ends.map(|id| route.holds[id.0 as usize].0).chain(all).collect();
            assert!(place(holds[4]).y > 4.0);
            let problem = Problem { tuning, rock: slab(wall), holds };
            assert_eq!(problem.play(&route.solution.moves, USUAL).outcome(), Some(Outcome::Topped));
        }
    }
}

#[test]
fn a_seed_gives_one_problem_and_no_wall_gives_none() {
    let holds =
        |rock: &Rock, seed| Some(route(Tuning::DEFAULT, rock, Affine3A::IDENTITY, 3, seed)?.holds);
    let rock = slab(Affine3A::IDENTITY);
    assert!(
        holds(&rock, 1).is_some()
            && holds(&rock, 1) == holds(&rock, 1)
            && holds(&rock, 1) != holds(&rock, 2)
    );
    assert_eq!(holds(&slab(Affine3A::from_translation(Vec3::NEG_Z * 9.0)), 1), None);
}
