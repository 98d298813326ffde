//! A way as a NavigationLink3D. What it keeps is metadata, so it is saved with the scene.

use glam::Vec3;
use godot::classes::NavigationLink3D;
use godot::prelude::*;
use traversal_core::Up;
use traversal_nav::chart::{Build, Terrain};
use traversal_nav::way::{Course, Guide, Method, Way};

use super::layers;
use crate::convert::{ToCore, ToEngine};

pub const KIND: &str = "kind";
/// Those that `create_navigation_links()` makes have this too.
pub const NEEDS_JUMP: &str = "needs_jump";
/// Which of its chart's ways it is.
const INDEX: &str = "_way";
const DURATION: &str = "duration";
const FALL: &str = "fall";
const IMPACT_SPEED: &str = "impact_speed";
const TECHNIQUE: &str = "technique";
const TAKE_OFF: &str = "take_off";
const CROUCHED: &str = "crouched";
const GUIDES: &str = "guides";
const STICKS: &str = "sticks";

fn between([start, end]: [Vec3; 2], kind: &str, layers: u32) -> Gd<NavigationLink3D> {
    let mut link = NavigationLink3D::new_alloc();
    link.set_start_position(start.to_engine());
    link.set_end_position(end.to_engine());
    link.set_navigation_layers(layers);
    link.set_meta(KIND, &StringName::from(kind).to_variant());
    link
}

/// Godot's path costs are in metres of walking.
pub fn enter_cost(way: &Way, build: &Build) -> f32 {
    (way.cost() * build.speed(Terrain::Open) - way.course.start.distance(way.course.end)).max(0.0)
}

pub fn of_way(way: &Way, index: usize, build: &Build) -> Gd<NavigationLink3D> {
    let course = &way.course;
    let mut link = between([course.start, course.end], &way.kind, layers::of_way(way));
    link.set_bidirectional(false);
    link.set_enter_cost(enter_cost(way, build));
    let guides: PackedVector3Array =
        course.guides.iter().map(|guide| guide.point.to_engine()).collect();
    let sticks: PackedVector2Array =
        course.guides.iter().map(|guide| guide.stick.to_engine()).collect();
    let metadata = [
        (INDEX, (index as i64).to_variant()),
        (DURATION, way.duration.to_variant()),
        (FALL, way.fall.to_variant()),
        (IMPACT_SPEED, way.impact_speed.to_variant()),
        (TECHNIQUE, StringName::from(<&str>::from(course.method)).to_variant()),
        (TAKE_OFF, course.take_off.to_engine().to_variant()),
        (CROUCHED, course.is_crouched.to_variant()),
    ];
    let guided = [(GUIDES, guides.to_variant()), (STICKS, sticks.to_variant())]
        .into_iter()
        .filter(|_| !guides.is_empty());
    metadata.into_iter().chain(guided).for_each(|(name, value)| link.set_meta(name, &value));
    link
}

/// From a level's own mesh into a vent or water, and back.
pub fn of_threshold(ends: [Vec3; 2], terrain: Terrain) -> Gd<NavigationLink3D> {
    let mut link = between(ends, terrain.name(), terrain.needs().bits());
    link.set_meta(TECHNIQUE, &StringName::from(<&str>::from(Method::Walk)).to_variant());
    link.set_meta(CROUCHED, &(terrain == Terrain::Low).to_variant());
    link
}

fn read<T: FromGodot>(link: &NavigationLink3D, name: &str) -> Option<T> {
    link.has_meta(name).then(|| link.get_meta(name).try_to_relaxed().ok())?
}

pub fn index(link: &NavigationLink3D) -> Option<usize> {
    read::<i64>(link, INDEX)?.try_into().ok()
}

/// How to cross `link` from the end that is nearer to `entry`. One that says nothing is jumped, or
/// walked off if it leads down.
pub fn way(link: &NavigationLink3D, entry: Vec3, up: Up) -> Option<Way> {
    let pose = link.is_inside_tree().then(|| link.get_global_transform())?;
    let place = |own: Vector3| Some((pose * own).to_core()).filter(|place| place.is_finite());
    let (mut start, mut end) = (place(link.get_start_position())?, place(link.get_end_position())?);
    if link.is_bidirectional() && end.distance(entry) < start.distance(entry) {
        (start, end) = (end, start);
    }
    let named = read::<StringName>(link, TECHNIQUE)
        .and_then(|name| name.to_string().parse().ok())
        .filter(|it| *it != Method::Ride);
    let is_drop = up.flat(end - start).length() < up.of(start - end);
    let method = named.unwrap_or(if is_drop { Method::Walk } else { Method::Jump });
    let (points, sticks): (PackedVector3Array, PackedVector2Array) =
        (read(link, GUIDES).unwrap_or_default(), read(link, STICKS).unwrap_or_default());
    let guides =
        points.as_slice().iter().zip(sticks.as_slice()).filter(|(_, stick)| stick.is_finite());
    let guides = guides
        .filter_map(|(point, stick)| Some(Guide { point: place(*point)?, stick: stick.to_core() }))
        .collect();
    let take_off = read(link, TAKE_OFF).and_then(place).unwrap_or(start);
    let is_crouched = read(link, CROUCHED).unwrap_or(false);
    let course = Course { take_off, guides, is_crouched, ..Course::new(method, start, end) };
    Some(Way::placed(course, read(link, DURATION).unwrap_or(0.0), read(link, FALL).unwrap_or(0.0)))
}
