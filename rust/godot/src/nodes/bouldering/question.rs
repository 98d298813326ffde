//! What the solver is asked, and the copy of the level that it works on.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use traversal_core::task::Task;
use traversal_limbs::setter::{self, Route, Site};
use traversal_limbs::solver::{self, Failure, Solution};
use traversal_limbs::{Climber, Hold, Tuning};

use super::problem::BoulderProblem3D;
use super::wall::{hold_of, holds_near, rock_near};
use crate::convert::ToCore;
use crate::nodes::climb_point::ClimbPoint3D;

/// Metres that a way may lead further from the start than the finish is.
const MARGIN: f32 = 6.0;

/// Metres: from the start to the finish, and of each side of a wall to set on.
const MAX_LENGTH: f32 = 100.0;

/// From the foot of a wall to set on, a place that is clear of it even under an overhang.
const VIEWPOINT: Vec3 = Vec3::new(0.0, 0.2, 1.0);

/// Who climbs, and where.
#[derive(Clone, Copy, PartialEq)]
pub struct ClimberSetup {
    tuning: Tuning,
    up: Vec3,
    space: Rid,
    mask: u32,
}

/// The ids are problems'.
pub enum Question {
    Solve(InstanceId),
    Hint(Box<Climber>),
    /// With the grade and the seed.
    Set(InstanceId, u32, u64),
}

pub enum Answer {
    Solved(Result<Solution, Failure>),
    Set(Option<Route>),
}

/// It needs no engine, so any thread can make the task and run it.
pub type Work = Box<dyn FnOnce() -> Task<Answer> + Send>;

impl ClimberSetup {
    pub fn new(node: &Node3D, tuning: Tuning, mask: u32) -> Result<Self, String> {
        let world = node.is_inside_tree().then(|| node.get_world_3d()).flatten();
        let space = world.ok_or("it is not in the tree. Add it first.")?.get_space();
        Ok(Self { tuning, up: node.get_global_basis().col_b().to_core(), space, mask })
    }

    pub fn start(&self, points: [Option<Gd<ClimbPoint3D>>; 4]) -> Result<Climber, String> {
        let holds =
            points.each_ref().map(|point| point.as_ref().and_then(|point| point.bind().hold()));
        if let Some(limb) = (0..4).find(|&limb| points[limb].is_some() && holds[limb].is_none()) {
            return Err(format!("the hold for limb {limb} is disabled or not in the tree."));
        }
        Climber::start(self.tuning, self.up, holds).map_err(|error| error.to_string())
    }

    pub fn start_problem(&self, problem: &BoulderProblem3D) -> Result<Climber, String> {
        let finish = problem.finish.get().and_then(|finish| finish.bind().hold());
        let finish = finish.ok_or("the problem has no finish. Give it an enabled ClimbPoint3D.")?;
        let mut climber = self.start(problem.start())?;
        climber.finish = Some(finish.id);
        Ok(climber)
    }

    /// Those that a way from where `climber` is may use.
    pub fn holds_for(&self, climber: &Climber) -> Result<Vec<Hold>, String> {
        scope(climber).map(|(centre, range)| holds_near(self.space, centre, range))
    }

    /// Copies the colliders round its way into `climber`. It needs a physics frame.
    pub fn add_wall(&self, climber: &mut Climber) -> Result<(), String> {
        let (centre, range) = scope(climber)?;
        climber.add_rock(&rock_near(self.space, centre, range, self.mask));
        Ok(())
    }

    pub fn prepare(&self, question: &Question) -> Result<Work, String> {
        let problem = || question.problem().ok_or("the problem has been freed.");
        let mut climber = match *question {
            Question::Set(_, grade, seed) => return self.prepare_setting(&problem()?, grade, seed),
            Question::Solve(_) => self.start_problem(&problem()?.bind())?,
            Question::Hint(ref climber) => Climber::clone(climber),
        };
        self.add_wall(&mut climber)?;
        let holds = self.holds_for(&climber)?;
        Ok(Box::new(move || {
            Box::pin(async move { Answer::Solved(solver::solve(&climber, &holds).await) })
        }))
    }

    fn prepare_setting(
        &self,
        problem: &Gd<BoulderProblem3D>,
        grade: u32,
        seed: u64,
    ) -> Result<Work, String> {
        self.tuning.problem().map_or(Ok(()), Err)?;
        let pose = problem.is_inside_tree().then(|| problem.get_global_transform().to_core());
        let pose = pose.filter(|it| it.inverse().is_finite());
        let (_, turn, place) = pose
            .ok_or("the problem is not in the tree, or is scaled to nothing.")?
            .to_scale_rotation_translation();
        let size = problem.bind().setting_area.to_core();
        if !size.to_array().iter().all(|side| (0.0..=MAX_LENGTH).contains(side)) {
            return Err(format!(
                "setting_area is {size}. Set each side between 0 and {MAX_LENGTH}."
            ));
        }
        let site = Site { pose: Affine3A::from_rotation_translation(turn, place), size };
        let centre = site.pose.transform_point3(VIEWPOINT);
        let rock = rock_near(self.space, centre, size.length() + MARGIN, self.mask);
        let types = Vec::from_iter(problem.bind().types().iter().map(|it| it.bind().to_core()));
        let tuning = self.tuning;
        Ok(Box::new(move || {
            Box::pin(async move {
                Answer::Set(setter::set(&tuning, (&rock, site), &types, (grade, seed)).await)
            })
        }))
    }
}

impl Question {
    pub fn problem(&self) -> Option<Gd<BoulderProblem3D>> {
        let (Self::Solve(id) | Self::Set(id, ..)) = self else { return None };
        Gd::try_from_instance_id(*id).ok()
    }
}

/// The centre and the radius of what is searched.
fn scope(climber: &Climber) -> Result<(Vec3, f32), String> {
    let finish = climber.finish.and_then(hold_of).ok_or("the finish is disabled or freed.")?;
    let (from, to) = (climber.torso().translation, finish.pose.translation);
    let length = Some(from.distance(to)).filter(|it| *it <= MAX_LENGTH);
    let length = length.ok_or(format!("the finish is over {MAX_LENGTH} m from the start."))?;
    Ok((from.into(), length + MARGIN))
}
