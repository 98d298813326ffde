//! A survey that is under way: first its findings, and then its chart.

use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use traversal_core::Tuning;
use traversal_nav::audit::Survey;
use traversal_nav::chart::Charting;

use super::scout::Scout;
use crate::nodes::body::TraversalBody3D;
use crate::physics::motor::{GodotMotor, Markup};
use crate::physics::space::Queries;

/// Work in each physics frame, which leaves the editor or the game responsive.
const BUDGET: Duration = Duration::from_millis(8);

/// The share of the work that the findings are.
const FINDINGS_SHARE: f32 = 0.3;

pub struct Work {
    pub tuning: Tuning,
    pub queries: Queries,
    pub charting: Option<(Charting, Scout)>,
}

impl Work {
    pub fn progress(&self, survey: &Survey) -> f32 {
        let with_chart = |(charting, _): &(Charting, _)| {
            FINDINGS_SHARE * survey.progress() + (1.0 - FINDINGS_SHARE) * charting.progress()
        };
        self.charting.as_ref().map_or(survey.progress(), with_chart).min(0.99)
    }

    /// Whether it is done after this frame's share. `None` if it cannot go on.
    pub fn advance(&mut self, survey: &mut Survey, body: Gd<TraversalBody3D>) -> Option<bool> {
        let mut markup = Markup::default();
        body.bind().read_markup(&mut markup);
        markup.veto = None;
        let (began, tuning) = (Instant::now(), &self.tuning);
        let within_budget = |step: &mut dyn FnMut() -> bool| {
            while step() {
                if began.elapsed() > BUDGET {
                    return false;
                }
            }
            true
        };
        let mut body = body.upcast::<CharacterBody3D>();
        let world = &mut GodotMotor {
            space: self.queries.open(&mut body, tuning.up)?,
            body: &mut body,
            collider: None,
            markup: &markup,
            up: tuning.up,
            feet_offset: Vec3::ZERO,
            marks: None,
            in_tree: true,
            known: Default::default(),
            loaded_floor: &mut None,
        };
        let has_findings = within_budget(&mut || survey.step(world, tuning));

        match self.charting.as_mut().filter(|_| has_findings) {
            Some((charting, scout)) => scout
                .with_motor(&markup, tuning, |motor| within_budget(&mut || charting.step(motor))),
            None => Some(has_findings),
        }
    }
}
