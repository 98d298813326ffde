//! The line that the body holds, and how the hook's is drawn.

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::{IMultiMeshInstance3D, MultiMeshInstance3D};
use traversal_core::level::cord::slack_line;

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::ToEngine;
use crate::draw::{lines, takes_children, tubes};
use crate::nodes::climb_rail::ClimbRail3D;
use traversal_core::Technique;

/// In metres.
const RADIUS: f32 = 0.012;

/// After the body's figure and cameras.
const PRIORITY: i32 = 101;

/// Where the right shoulder is, in standing heights to the side of the eyes and under them.
const SHOULDER: (f32, f32) = (0.1, 0.16);

#[godot_api(secondary)]
impl TraversalBody3D {
    /// The hook's line, or the taut part of a rope that is held, as it is drawn in this frame: from its anchor, round any edges, to the hands. It is in world space, and empty with neither.
    #[func]
    fn get_line_points(&self) -> PackedVector3Array {
        self.line_points().into_iter().map(ToEngine::to_engine).collect()
    }
}

impl TraversalBody3D {
    pub(super) fn add_line_look(&mut self) {
        let has_look = self.line_look.as_ref().is_some_and(Gd::is_instance_valid);
        if self.show_line && !has_look && takes_children(&self.base()) {
            let mut look = TraversalLineLook::new_alloc();
            tubes::set_up(look.upcast_mut());
            tubes::set_free(look.upcast_mut(), true);
            look.set_process_priority(PRIORITY);
            self.line_look = Some(look.clone().upcast());
            self.base_mut().add_child_ex(&look).internal(InternalMode::BACK).done();
        }
    }

    pub(crate) fn line_points(&self) -> Vec<Vec3> {
        let (report, Some((drawn, _))) = (&self.status.report, self.drawn()) else {
            return Vec::new();
        };
        let bends = self.runtime.iter().flat_map(|it| it.memory.bends());
        let eyes = drawn.feet + drawn.up * drawn.eye_height;
        match (report.grapple_anchor, report.line) {
            (Some(anchor), Some(line)) => {
                let hands = eyes.move_towards(line.pivot, SHOULDER.0 * self.standing_height);
                let length = line.length - hands.distance(eyes);
                // A line that is taut at each tick is a little slack between them.
                let length =
                    if length > hands.distance(line.pivot) + self.radius { length } else { 0.0 };
                let last = slack_line([line.pivot, hands], length, -drawn.up);
                std::iter::once(anchor).chain(bends).chain(last.skip(1)).collect()
            }
            (Some(anchor), None) => {
                let right = (anchor - eyes).cross(drawn.up).normalize_or_zero();
                let shoulder =
                    eyes + (right * SHOULDER.0 - drawn.up * SHOULDER.1) * self.standing_height;
                vec![anchor, shoulder.move_towards(anchor, self.radius)]
            }
            (None, _) => {
                let rope = report.rail.filter(|_| report.traits.technique == Technique::Rope);
                let top = rope
                    .and_then(|id| id.to_engine()?.try_cast::<ClimbRail3D>().ok()?.bind().rail());
                let Some(top) = top.map(|rail| rail.point_at(0.0)) else { return Vec::new() };
                let hand = Vec3::from(report.hands[1].pose.translation) + drawn.feet
                    - self.feet(self.up());
                std::iter::once(top).chain(bends).chain([hand]).collect()
            }
        }
    }
}

/// A hidden child of the body.
#[derive(GodotClass)]
#[class(tool, init, internal, base = MultiMeshInstance3D)]
struct TraversalLineLook {
    is_drawn: bool,
    base: Base<MultiMeshInstance3D>,
}

#[godot_api]
impl IMultiMeshInstance3D for TraversalLineLook {
    fn process(&mut self, _: f64) {
        let Some(Ok(node)) = self.base().get_parent().map(Gd::try_cast::<TraversalBody3D>) else {
            return;
        };
        let body = node.bind();
        let is_due = body.show_line && body.status.report.grapple_anchor.is_some();
        if std::mem::replace(&mut self.is_drawn, is_due) || is_due {
            let ends = lines::through(if is_due { body.line_points() } else { Vec::new() });
            let material = body.line_material.clone();
            drop(body);
            tubes::show(&mut self.base_mut(), &ends, RADIUS, material.as_ref());
        }
    }
}
