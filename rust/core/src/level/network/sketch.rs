//! The lines that show a grip and its links, for the editor and the running game alike.

use glam::Vec3;

use super::{GripId, Link, LinkKind, Network};

/// Metres out of the wall at which links are drawn, so that the wall does not hide them.
const STAND_OFF: f32 = 0.08;

/// In metres: the mark on a grip, the head of an arrow, and a dash with its gap.
const MARK: f32 = 0.09;
const ARROW: f32 = 0.16;
const DASH: f32 = 0.16;
const MAX_DASHES: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Grip,
    Disabled,
    Mount,
    TwoWay,
    OneWay,
}

impl Network {
    /// Gives `line` each segment, in world space.
    pub fn sketch(&self, id: GripId, mut line: impl FnMut(Ink, Vec3, Vec3)) {
        let Some(grip) = self.grip(id) else { return };
        let [right, up, out] = [Vec3::X, Vec3::Y, Vec3::Z]
            .map(|axis| grip.pose.transform_vector3(axis).normalize_or_zero() * MARK);
        let at = grip.position() + grip.outward() * STAND_OFF;
        let ink = if grip.enabled { Ink::Grip } else { Ink::Disabled };
        for (from, to) in [(right, up), (up, -right), (-right, -up), (-up, right), (-out, out)] {
            line(ink, at + from, at + to);
        }
        if grip.can_mount {
            for (chevron, side) in [(2.5, 1.0), (2.5, -1.0), (3.5, 1.0), (3.5, -1.0)] {
                line(Ink::Mount, at + up * chevron, at + up * (chevron - 1.5) + right * 1.5 * side);
            }
        }
        for link in self.own_links(id) {
            if let Some(other) = self.grip(link.to) {
                let out = (grip.outward() + other.outward()).normalize_or(grip.outward());
                sketch_link(
                    link,
                    at,
                    other.position() + other.outward() * STAND_OFF,
                    out,
                    &mut line,
                );
            }
        }
    }
}

fn sketch_link(
    link: Link,
    from: Vec3,
    to: Vec3,
    out: Vec3,
    line: &mut impl FnMut(Ink, Vec3, Vec3),
) {
    let Some(along) = (to - from).try_normalize() else { return };
    let (from, to) = (from + along * MARK, to - along * MARK);
    let ink = if link.two_way { Ink::TwoWay } else { Ink::OneWay };
    match link.kind {
        LinkKind::Move => line(ink, from, to),
        LinkKind::Jump => {
            let dashes = (from.distance(to) / DASH).round().clamp(2.0, MAX_DASHES);
            for dash in (0..dashes as usize).map(|dash| dash as f32) {
                line(
                    ink,
                    from.lerp(to, dash / (dashes - 0.5)),
                    from.lerp(to, (dash + 0.5) / (dashes - 0.5)),
                );
            }
        }
    }
    let barb = along.cross(out).normalize_or(along.any_orthonormal_vector()) * ARROW * 0.4;
    for (tip, back) in
        [Some((to, -along)), link.two_way.then_some((from, along))].into_iter().flatten()
    {
        line(ink, tip, tip + back * ARROW + barb);
        line(ink, tip, tip + back * ARROW - barb);
    }
}
