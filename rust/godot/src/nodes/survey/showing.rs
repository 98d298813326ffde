//! Keeps a survey's drawings up to date, a little in each frame.

use std::time::Instant;

use glam::{Affine3A, Vec3};
use godot::classes::node::InternalMode;
use godot::classes::{Label3D, MeshInstance3D};
use godot::prelude::*;
use traversal_core::task::{Task, run_until};
use traversal_nav::bake::Finding;
use traversal_nav::query::Map;

use super::{drawing, reach_drawing};
use crate::convert::{ToCore, ToEngine};

/// Where the start marker and the goal marker are, and the map's version.
pub type Reach = (Vec3, Option<Vec3>, u64);

#[derive(Default)]
pub struct Showing {
    findings: Option<Gd<Node3D>>,
    filling: Option<Task<Option<()>>>,
    caption: Option<Gd<Label3D>>,
    reach: Option<Gd<MeshInstance3D>>,
    /// What that is of, or will be.
    reach_of: Option<Reach>,
    next_reach: Option<Task<Option<Gd<MeshInstance3D>>>>,
}

fn discard<T: Inherits<Node>>(node: Option<Gd<T>>) {
    if let Some(node) = node.filter(Gd::is_instance_valid) {
        node.upcast::<Node>().queue_free();
    }
}

fn add_hidden(survey: &mut Gd<Node3D>, node: Gd<Node3D>) {
    survey.add_child_ex(&node).internal(InternalMode::BACK).done();
}

impl Showing {
    pub fn show_findings(&mut self, survey: &mut Gd<Node3D>, findings: Vec<Finding>) {
        let (mut node, frame) = (Node3D::new_alloc(), survey.get_global_transform().to_core());
        // The findings are in world space, and go along with the survey.
        node.set_transform(
            Some(frame.inverse()).filter(Affine3A::is_finite).unwrap_or_default().to_engine(),
        );
        add_hidden(survey, node.clone());
        self.filling =
            Some(Box::pin(drawing::fill(node.instance_id(), findings, frame.y_axis.into())));
        discard(self.findings.replace(node));
    }

    /// From 0 to 1, or `None` while no survey is under way.
    pub fn show_progress(&mut self, survey: &mut Gd<Node3D>, progress: Option<f32>) {
        let Some(progress) = progress else { return discard(self.caption.take()) };
        let caption = self.caption.get_or_insert_with(|| {
            let caption = drawing::caption("", Vector3::ZERO);
            add_hidden(survey, caption.clone().upcast());
            caption
        });
        if caption.is_instance_valid() {
            caption.set_text(&format!("Surveying: {:.0} %", 100.0 * progress));
        }
    }

    pub fn show_reach(&mut self, reach: Option<(Reach, Map)>) {
        let Some((reach, map)) = reach else {
            (self.reach_of, self.next_reach) = (None, None);
            return discard(self.reach.take());
        };
        if self.next_reach.is_none() && self.reach_of.replace(reach) != Some(reach) {
            self.next_reach = Some(Box::pin(reach_drawing::of(map, reach.0, reach.1)));
        }
    }

    pub fn work_until(&mut self, survey: &mut Gd<Node3D>, deadline: Instant) {
        if let Some(drawing) = self.next_reach.as_mut().and_then(|task| run_until(task, deadline)) {
            self.next_reach = None;
            drawing.iter().for_each(|it| add_hidden(survey, it.clone().upcast()));
            discard(std::mem::replace(&mut self.reach, drawing));
        }
        self.filling.take_if(|task| run_until(task, deadline).is_some());
    }
}
