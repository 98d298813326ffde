//! The courses by what a designer has placed: rails and grips.

use glam::{Vec2, Vec3};
use pathfinding::prelude::{build_path, dijkstra_all};

use super::courses::{Tries, along};
use super::floors::{CellId, Floors};
use super::grid::SPACING;
use super::patches::Patches;
use crate::way::{Course, Guide, Method};
use traversal_core::level::network::GripId;
use traversal_core::level::probe::Probe;
use traversal_core::level::rails::{Rail, RailKind};
use traversal_core::{Tuning, World};

/// Metres from a rail's end in which floors are looked for.
const BESIDE: f32 = 1.5;
/// The same for the two sides of a bar or a rope.
const SWING: f32 = 6.0;

struct Site<'a> {
    floors: &'a Floors,
    patches: &'a Patches,
    tuning: &'a Tuning,
}

impl Site<'_> {
    /// The nearest cells to `point` within `radius`, whose heights over it are in `rises`: a few
    /// on each island.
    fn near(&self, point: Vec3, radius: f32, rises: std::ops::Range<f32>) -> Vec<CellId> {
        let (floors, up) = (self.floors, self.tuning.up);
        let is_near = |id: &CellId| {
            let way = floors[*id].feet - point;
            rises.contains(&up.of(way)) && up.flat(way).length() < radius && !floors[*id].is_buried
        };
        let mut cells: Vec<CellId> =
            floors.around(point, (radius / SPACING).ceil() as i32).filter(is_near).collect();
        cells.sort_by(|a, b| {
            floors[*a].feet.distance(point).total_cmp(&floors[*b].feet.distance(point))
        });
        let mut kept: Vec<CellId> = Vec::new();
        for id in cells {
            let alike = kept
                .iter()
                .filter(|it| self.patches.with(**it).island == self.patches.with(id).island);
            kept.extend((alike.count() < 2).then_some(id));
        }
        kept
    }

    /// For each pair of islands, the courses from one of `starts` to one of `ends`.
    fn tries(
        &self,
        starts: &[CellId],
        ends: &[CellId],
        method: Method,
        guides: &[Guide],
    ) -> Vec<Tries> {
        let (floors, mut tries) = (self.floors, std::collections::BTreeMap::<_, Tries>::new());
        for (from, to) in starts.iter().flat_map(|from| ends.iter().map(move |to| (*from, *to))) {
            let (take_off, end) = (floors[from].feet, floors[to].feet);
            let back = self.tuning.up.flat(take_off - guides[0].point).normalize_or_zero();
            let start =
                along(floors, from, back, if method == Method::Run { 2.5 } else { SPACING });
            let course = Course {
                method,
                start: floors[start].feet,
                take_off,
                end,
                guides: guides.to_vec(),
                is_crouched: false,
            };
            let islands = [from, to].map(|id| self.patches.with(id).island);
            if take_off.distance(end) > BESIDE {
                tries.entry(islands).or_default().push((course, [start, to]));
            }
        }
        tries.into_values().collect()
    }

    /// The cells from which the hands get to `grip`, and those that a body can drop to from it.
    fn under(&self, grip: Vec3, radius: f32) -> Vec<CellId> {
        let reach = self.tuning.hang_depth() + self.tuning.jump_height + self.tuning.rail_reach;
        self.near(grip, radius, -reach..-0.5 * self.tuning.standing_height)
    }

    fn by_rail(&self, rail: &Rail) -> Vec<Tries> {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let rail = rail.clone().upward(up);
        let [low, middle, high] = [0.0, 0.5, 1.0].map(|share| rail.point_at(share * rail.length()));
        let both_ways =
            |make: &dyn Fn(Vec3, Vec3) -> Vec<Tries>| [make(low, high), make(high, low)].concat();
        match rail.kind {
            RailKind::Ladder | RailKind::Pole => {
                let front = rail.outward_at(0.0, up).filter(|_| rail.kind == RailKind::Ladder);
                let out = front.unwrap_or_default() * tuning.hang_gap();
                let bottoms = self.near(
                    low + out * 2.0,
                    BESIDE,
                    -tuning.hang_depth() - tuning.jump_height..SPACING,
                );
                let tops = match rail.kind {
                    RailKind::Pole => self.near(
                        high,
                        1.5 * BESIDE,
                        tuning.standing_height - rail.length()..BESIDE,
                    ),
                    _ => self.near(high - out * 2.0, BESIDE, -tuning.standing_height..BESIDE),
                };
                let mut tries = self.tries(&bottoms, &tops, Method::Walk, &[low.into()]);
                let jumps = self.tries(&bottoms, &tops, Method::Jump, &[low.into()]);
                tries.iter_mut().zip(jumps).for_each(|(tries, jumps)| tries.extend(jumps));
                [tries, self.tries(&tops, &bottoms, Method::Walk, &[(high + out).into()])].concat()
            }
            RailKind::Beam => both_ways(&|from, to| {
                let way = (to - from).normalize_or_zero() * SPACING;
                let [starts, ends] =
                    [from - way, to + way].map(|end| self.near(end, BESIDE, -SPACING..SPACING));
                self.tries(&starts, &ends, Method::Walk, &[(from + way).into()])
            }),
            RailKind::Zipline => both_ways(&|from, to| {
                let taken = from.move_towards(to, 2.0 * SPACING);
                let starts =
                    if up.of(from - to) > -SPACING { self.under(from, BESIDE) } else { Vec::new() };
                self.tries(
                    &starts,
                    &self.near(to, 2.0 * BESIDE, -SWING..0.0),
                    Method::Jump,
                    &[taken.into()],
                )
            }),
            RailKind::Bar | RailKind::Rope => {
                let held = if rail.kind == RailKind::Bar {
                    middle
                } else {
                    low.move_towards(high, tuning.standing_height)
                };
                let sides = self.near(held, SWING, -SWING..0.0);
                let mut tries = self.tries(&sides, &sides, Method::Run, &[held.into()]);
                let is_across =
                    |course: &Course| up.flat(held - course.take_off).dot(course.end - held) > 0.0;
                tries.iter_mut().for_each(|tries| tries.retain(|(course, _)| is_across(course)));
                tries
            }
            RailKind::Ledge => both_ways(&|from, to| {
                let out = rail.outward_at(0.0, up).unwrap_or_default();
                let stick = Vec2::X * (to - from).dot(up.right_of(-out)).signum();
                let (first, last) =
                    (from.move_towards(to, SPACING), to.move_towards(from, SPACING));
                let guides = [
                    Guide { point: first, stick },
                    Guide { point: last.move_towards(from, SPACING / 2.0), stick },
                    last.into(),
                ];
                self.tries(
                    &self.under(first + out * SPACING, BESIDE),
                    &self.off(last, out),
                    Method::Jump,
                    &guides,
                )
            }),
        }
    }

    /// The cells that a body gets to from hanging at `grip`, by a mantle or a short drop.
    fn off(&self, grip: Vec3, outward: Vec3) -> Vec<CellId> {
        [
            self.near(grip - outward * SPACING, BESIDE, -SPACING..SPACING),
            self.under(grip + outward * SPACING, 2.0 * SPACING),
        ]
        .concat()
    }

    fn by_grips(&self, world: &mut dyn World, first: GripId) -> Vec<Tries> {
        let Some(grip) = world.grip(first).filter(|grip| grip.enabled && grip.can_hang) else {
            return Vec::new();
        };
        let starts = self.under(grip.position() + grip.outward() * SPACING, BESIDE);
        if starts.is_empty() {
            return Vec::new();
        }
        let sticks = (0..8).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::FRAC_PI_4));
        let links = |world: &mut dyn World, id: GripId| {
            sticks.clone().filter_map(|stick| world.way_toward(id, stick)).collect::<Vec<_>>()
        };
        let parents = dijkstra_all(&first, |id| {
            links(world, *id).into_iter().map(|link| (link.to, 1)).collect::<Vec<_>>()
        });
        let mut lasts: Vec<GripId> = parents.keys().copied().collect();
        lasts.sort_by_key(|id| (parents[id].1, *id));
        let mut found = Vec::new();
        for last in lasts {
            let Some(end) = world.grip(last) else { continue };
            let (ends, path) =
                (self.off(end.position(), end.outward()), build_path(&last, &parents));
            let guides =
                path.iter().enumerate().filter(|_| !ends.is_empty()).filter_map(|(index, id)| {
                    let link = links(world, *id)
                        .into_iter()
                        .find(|link| Some(&link.to) == path.get(index + 1));
                    let stick = link.and_then(|link| {
                        sticks
                            .clone()
                            .filter(|stick| world.way_toward(*id, *stick) == Some(link))
                            .reduce(|a, b| a + b)
                    });
                    Some(Guide {
                        point: world.grip(*id)?.position(),
                        stick: stick.unwrap_or_default().normalize_or_zero(),
                    })
                });
            let guides: Vec<Guide> = guides.collect();
            if !guides.is_empty() {
                found.extend(self.tries(&starts, &ends, Method::Jump, &guides));
            }
        }
        found
    }
}

/// With each, whether it is wanted even if there is another route.
pub fn tries(
    world: &mut dyn World,
    floors: &Floors,
    patches: &Patches,
    tuning: &Tuning,
) -> Vec<(Tries, bool)> {
    let (site, grid) = (Site { floors, patches, tuning }, &floors.grid);
    let [low, high] = [(grid.first, grid.heights[0]), (grid.first + grid.count, grid.heights[1])]
        .map(|(column, height)| grid.middle(column, height));
    let (centre, radius) = (low.midpoint(high), low.distance(high) / 2.0);
    let mut rails =
        if tuning.rails_enabled { world.rails_near(centre, radius) } else { Vec::new() };
    if tuning.rails_enabled && tuning.ladder_areas_enabled {
        rails.extend(world.ladder_volumes_near(centre, radius));
    }
    rails.sort();
    let rails = rails.into_iter().filter_map(|id| Probe::new(world, tuning).rail(id).ok());
    let mut tries: Vec<_> =
        rails.flat_map(|rail| site.by_rail(&rail)).map(|tries| (tries, true)).collect();
    let mut grips = if tuning.hang_enabled { world.grips_near(centre, radius) } else { Vec::new() };
    grips.sort();
    tries.extend(
        grips.into_iter().flat_map(|id| site.by_grips(world, id)).map(|tries| (tries, false)),
    );
    tries.retain(|(tries, _)| !tries.is_empty());
    tries
}
