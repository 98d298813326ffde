//! A route, as an agent follows it and as a designer reads it.

use glam::{Affine3A, Vec3};

use crate::chart::{Build, Terrain};
use crate::mechanism::Gate;
use crate::way::{Method, Way};

/// A way on a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    pub way: Way,
    /// Of its link node.
    pub name: Option<u64>,
    /// For a body that is on the way already.
    pub stint: Option<usize>,
}

/// A place on a route, and what lies between it and the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub point: Vec3,
    pub terrain: Terrain,
    pub gate: Gate,
    /// Whether two bodies cannot pass each other there.
    pub is_narrow: bool,
    pub crossing: Option<Box<Crossing>>,
}

impl Stop {
    pub fn at(point: Vec3, terrain: Terrain) -> Self {
        Self { point, terrain, gate: Gate::default(), is_narrow: false, crossing: None }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.terrain, &self.gate, self.is_narrow) == (other.terrain, &other.gate, other.is_narrow)
    }

    pub(super) fn moved(mut self, pose: Affine3A) -> Self {
        self.point = pose.transform_point3(self.point);
        if let Some(crossing) = &mut self.crossing {
            crossing.way.course = crossing.way.course.clone().moved(pose);
        }
        self
    }

    pub fn is_ride(&self) -> bool {
        self.crossing.as_ref().is_some_and(|it| it.way.course.method == Method::Ride)
    }

    /// Its own place, and those that its way goes by before the end.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let course = self.crossing.as_ref().map(|it| &it.way.course);
        let on_way = course.into_iter().flat_map(|course| {
            let take_off = Some(course.take_off).filter(|it| *it != course.start);
            take_off.into_iter().chain(course.stints.iter().map(|stint| stint.from))
        });
        [self.point].into_iter().chain(on_way)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The first is where the body is, or the way that it is on.
    pub stops: Vec<Stop>,
    /// Whether it gets to the target.
    pub is_whole: bool,
}

/// One way, or all that is between two on one kind of floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    /// That of a way, or a [`Terrain`]'s name.
    pub kind: String,
    pub points: Vec<Vec3>,
    /// In seconds, at a walk.
    pub duration: f32,
    pub is_expert: bool,
}

impl Route {
    pub fn legs(&self, build: &Build) -> Vec<Leg> {
        let (mut legs, mut is_walking) = (Vec::<Leg>::new(), false);
        for [stop, next] in self.stops.array_windows() {
            let way = stop.crossing.as_ref().map(|it| &it.way);
            if way.is_none() && stop.point == next.point && self.stops.len() > 2 {
                continue;
            }
            let kind = way.map_or(stop.terrain.name(), |way| &way.kind);
            if !(is_walking && way.is_none() && legs.last().is_some_and(|leg| leg.kind == kind)) {
                let is_expert = way.is_some_and(|way| way.is_expert);
                legs.push(Leg {
                    kind: kind.into(),
                    points: stop.points().collect(),
                    duration: 0.0,
                    is_expert,
                });
            }
            if let Some(leg) = legs.last_mut() {
                leg.points.push(next.point);
                leg.duration += way
                    .map_or(stop.point.distance(next.point) / build.speed(stop.terrain), |way| {
                        way.duration
                    });
            }
            is_walking = way.is_none();
        }
        legs
    }
}
