//! Draws a survey's findings.

use glam::Vec3;
use godot::classes::{ImmediateMesh, Label3D};
use godot::prelude::*;
use traversal_core::Kind;
use traversal_core::task::{next_frame, pause};
use traversal_nav::bake::Finding;

use crate::convert::ToEngine;
use crate::draw::lines::{self, lines_node, show_lines};

/// Near misses with one reason that are within this many metres share a caption.
const CAPTION_SPACING: f32 = 3.0;
const MAX_CAPTIONS: usize = 300;

const FINDINGS_AT_ONCE: usize = 500;

/// Godot lays their text out at the end of the frame, outside any budget.
const CAPTIONS_AT_ONCE: usize = 4;

/// Metres over an edge at which it is marked, so that the level does not hide the mark.
const LIFT: f32 = 0.05;

/// Fills `drawing`, a little at a time.
pub async fn fill(drawing: InstanceId, findings: Vec<Finding>, up: Vec3) -> Option<()> {
    let drawing = || Gd::<Node3D>::try_from_instance_id(drawing).ok();
    let (lift, mut captions) = (up * LIFT, Vec::<(Vec3, &str)>::new());
    for some in findings.chunks(FINDINGS_AT_ONCE) {
        let (mut mesh, mut lines) = (ImmediateMesh::new_gd(), Vec::new());
        for finding in some {
            let (start, edge) = (finding.start + lift, finding.edge + lift);
            let over = edge + (start - edge).reject_from(lift).clamp_length_max(0.2);
            let end = finding.landing.map_or(edge + lift * 4.0, |landing| landing + lift);
            lines.extend(
                [[start, over], [over, edge], [edge, end]].map(|ends| (colour_of(finding), ends)),
            );
            let is_like = |(at, name): &(Vec3, &str)| {
                *name == finding.name && at.distance(over) < CAPTION_SPACING
            };
            if finding.landing.is_none()
                && captions.len() < MAX_CAPTIONS
                && !captions.iter().any(is_like)
            {
                captions.push((over, &finding.name));
            }
        }
        show_lines(&mut mesh, &lines);
        let mut node = lines_node(&mesh, false);
        node.set_as_top_level(false);
        drawing()?.add_child(&node);
        pause().await;
    }
    for some in captions.chunks(CAPTIONS_AT_ONCE) {
        next_frame().await;
        for (at, name) in some {
            drawing()?.add_child(&caption(name, at.to_engine()));
        }
    }
    Some(())
}

fn colour_of(finding: &Finding) -> Color {
    match finding.landing {
        None => Color::from_rgb(1.0, 0.1, 0.15),
        Some(_) if finding.name == Kind::Vault.name() => Color::from_rgb(0.2, 0.55, 1.0),
        Some(_) if finding.name == Kind::Crawl.name() => Color::from_rgb(0.1, 0.95, 0.5),
        Some(_) => Color::from_rgb(1.0, 0.6, 0.1),
    }
}

pub fn caption(text: &str, at: Vector3) -> Gd<Label3D> {
    let mut label = lines::caption(text, at);
    label.set_font_size(64);
    label
}
