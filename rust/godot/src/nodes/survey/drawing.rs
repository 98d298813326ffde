//! Draws a survey's findings.

use glam::Vec3;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D};
use godot::prelude::*;
use traversal_core::{Kind, Reason};
use traversal_nav::audit::Finding;

use crate::convert::ToEngine;
use crate::draw::lines::{self, lines_node, show_lines};

/// Near misses with one reason that are within this many metres share a caption.
const CAPTION_SPACING: f32 = 3.0;
const MAX_CAPTIONS: usize = 300;

/// Metres over an edge at which it is marked, so that the level does not hide the mark.
const LIFT: f32 = 0.05;

pub fn of(findings: &[Finding], up: Vec3) -> Gd<MeshInstance3D> {
    let mut mesh = ImmediateMesh::new_gd();
    let mut drawing = lines_node(&mesh, false);
    let lift = up * LIFT;
    let (mut lines, mut captions) = (Vec::new(), Vec::<(Vec3, Reason)>::new());
    for finding in findings {
        let (start, edge) = (finding.start + lift, finding.edge + lift);
        let over = edge + (start - edge).reject_from(lift).clamp_length_max(0.2);
        let end = finding.outcome.map_or(edge + lift * 4.0, |(_, landing)| landing + lift);
        lines.extend(
            [[start, over], [over, edge], [edge, end]].map(|ends| (colour_of(finding), ends)),
        );
        if let Err(reason) = finding.outcome
            && captions.len() < MAX_CAPTIONS
            && !captions
                .iter()
                .any(|&(at, its)| its == reason && at.distance(over) < CAPTION_SPACING)
        {
            captions.push((over, reason));
        }
    }
    show_lines(&mut mesh, &lines);
    captions
        .into_iter()
        .for_each(|(at, reason)| drawing.add_child(&caption(reason.name(), at.to_engine())));
    drawing
}

fn colour_of(finding: &Finding) -> Color {
    match finding.outcome {
        Ok((Kind::Vault, _)) => Color::from_rgb(0.2, 0.55, 1.0),
        Ok((Kind::Crawl, _)) => Color::from_rgb(0.1, 0.95, 0.5),
        Ok(_) => Color::from_rgb(1.0, 0.6, 0.1),
        Err(_) => Color::from_rgb(1.0, 0.1, 0.15),
    }
}

pub fn caption(text: &str, at: Vector3) -> Gd<Label3D> {
    let mut label = lines::caption(text, at);
    label.set_font_size(64);
    label
}
