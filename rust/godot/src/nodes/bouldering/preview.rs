//! Shows a problem's solution in the editor, and solves it again when it changes.

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::{EditorInterface, ImmediateMesh, MeshInstance3D};
use godot::prelude::*;
use traversal_limbs::solver::{Playback, Solution};
use traversal_limbs::{Climber, Hold, HoldId, Limb};

use super::jobs::Jobs;
use super::problem::BoulderProblem3D;
use super::question::{ClimberSetup, Question};
use super::wall::hold_of;
use crate::convert::ToEngine;
use crate::draw::lines;

/// Physics frames between looks for a change.
const LOOK_EVERY: u32 = 20;

const GHOST: Color = Color::from_rgb(0.0, 0.45, 1.0);
const REST: Color = Color::from_rgb(0.1, 0.95, 0.5);

/// In metres.
const REST_RADIUS: f32 = 0.25;
const HEAD_RADIUS: f32 = 0.1;
const SUMMARY_HEIGHT: f32 = 0.4;
const LINE_HEIGHT: f32 = 0.09;

/// All that a solution depends on, but the wall.
type Situation = Result<(ClimberSetup, [Option<HoldId>; 5], Vec<Hold>), String>;

#[derive(Default)]
pub struct Preview {
    pub jobs: Jobs,
    frames: u32,
    seen: Option<Situation>,
    /// With the solution that it shows, and whether the problem was selected.
    drawing: Option<(Gd<MeshInstance3D>, InstanceId, bool)>,
    ghost: Option<(Climber, Playback)>,
}

impl Preview {
    pub fn solve_again(&mut self) {
        self.seen = None;
    }

    /// Call it on each physics frame.
    pub fn advance(&mut self, problem: &BoulderProblem3D) {
        self.frames = self.frames.wrapping_add(1);
        if self.frames.is_multiple_of(LOOK_EVERY) {
            let now = Some(situation(problem));
            if self.seen != now {
                self.seen = now;
                self.jobs.cancel_those(|it| matches!(it, Question::Solve(_)));
                let question = Question::Solve(problem.base().instance_id());
                self.jobs.add(problem.setup().map(|it| (it, question)), None);
            }
        }
        self.draw(problem);
    }

    fn draw(&mut self, problem: &BoulderProblem3D) {
        let Some(solution) = problem.get_solution() else { return };
        let (id, is_selected) = (solution.instance_id(), is_selected(problem));
        if let Some((mut old, ..)) = self.drawing.take_if(|it| (it.1, it.2) != (id, is_selected)) {
            old.queue_free();
            self.ghost = None;
        }
        let solution = solution.bind();
        let (drawing, ..) = self.drawing.get_or_insert_with(|| {
            let mut drawing = lines::lines_node(&ImmediateMesh::new_gd(), true);
            let moves = solution.found.as_ref().filter(|_| is_selected).map(move_captions);
            let finish = problem
                .finish
                .get()
                .and_then(|it| it.bind().hold())
                .filter(|_| solution.found.is_some());
            let summary = finish.map(|it| {
                (
                    solution.summary.to_string(),
                    Vec3::from(it.pose.translation) + Vec3::Y * SUMMARY_HEIGHT,
                )
            });
            for (text, place) in moves.into_iter().flatten().chain(summary) {
                let mut caption = lines::caption(&text, place.to_engine());
                let pixels = caption.get_font_size() as f32;
                caption.set_pixel_size(LINE_HEIGHT / pixels);
                drawing.add_child(&caption);
            }
            problem.to_gd().call_deferred("add_child", vslice![drawing, false, InternalMode::BACK]);
            (drawing, id, is_selected)
        });
        let Some(found) = solution.found.as_ref().filter(|_| is_selected) else { return };
        self.ghost = self.ghost.take().filter(|(_, it)| !it.is_over()).or_else(|| {
            let setup = problem.setup().ok()?;
            let mut climber = setup.start_problem(problem).ok()?;
            setup.add_wall(&mut climber).ok()?;
            Some((climber, Playback::new(found.moves.clone())))
        });
        let (Some((climber, playback)), Some(Ok(mut mesh))) =
            (&mut self.ghost, drawing.get_mesh().map(Gd::try_cast))
        else {
            return;
        };
        playback.tick(climber, problem.base().get_physics_process_delta_time() as f32, hold_of);
        lines::show_lines(&mut mesh, &sketch(climber, found));
    }
}

fn situation(problem: &BoulderProblem3D) -> Situation {
    let setup = problem.setup()?;
    let climber = setup.start_problem(problem)?;
    let [a, b, c, d] = Limb::ALL.map(|limb| climber.hold(limb));
    Ok((setup, [a, b, c, d, climber.finish], setup.holds_for(&climber)?))
}

/// The problem, or one of its children.
fn is_selected(problem: &BoulderProblem3D) -> bool {
    let selection = EditorInterface::singleton().get_selection().map(|it| it.get_selected_nodes());
    let is_ours = |node: Gd<Node>| {
        node.instance_id() == problem.base().instance_id() || problem.base().is_ancestor_of(&node)
    };
    selection.unwrap_or_default().iter_shared().any(is_ours)
}

/// The number and the limb of each move, stacked under its hold.
fn move_captions(solution: &Solution) -> Vec<(String, Vec3)> {
    let moves = Vec::from_iter(solution.moves.iter().filter(|it| !it.is_rest && it.hold.is_some()));
    let captions = moves.iter().enumerate().map(|(index, next)| {
        let row = 1 + moves[..index].iter().filter(|it| it.hold == next.hold).count();
        let limb = ["LH", "RH", "LF", "RF"][next.limb as usize];
        (format!("{} {limb}", index + 1), next.target - Vec3::Y * LINE_HEIGHT * row as f32)
    });
    captions.collect()
}

fn sketch(climber: &Climber, solution: &Solution) -> Vec<(Color, [Vec3; 2])> {
    let ring = |centre: Vec3, radius: f32| {
        lines::ring(|sin, cos| {
            centre + climber.torso().transform_vector3(Vec3::new(cos, sin, 0.0)) * radius
        })
    };
    let limbs =
        Limb::ALL.map(|it| lines::through([climber.root(it), climber.joint(it), climber.end(it)]));
    let torso = lines::through([0, 1, 3, 2, 0].map(|limb| climber.root(Limb::ALL[limb])));
    let body =
        [limbs.concat(), torso, ring(climber.head().translation.into(), HEAD_RADIUS)].concat();
    let rests = solution.rests.iter().flat_map(|rest| ring(rest.torso, REST_RADIUS));
    body.into_iter().map(|ends| (GHOST, ends)).chain(rests.map(|ends| (REST, ends))).collect()
}
