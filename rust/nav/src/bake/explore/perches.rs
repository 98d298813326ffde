//! The places at which a body holds on, and where each input takes it from them.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use glam::{IVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use traversal_core::level::network::GripId;
use traversal_core::{Intent, Tuning};

use super::Toll;
use crate::bake::Site;
use crate::bake::double::Double;
use crate::bake::play::{Actor, LONG_TICK, Record, State};
use crate::bake::prospects::MAX_DROP;
use crate::chart::{CellId, Chart, Room};
use crate::way::{Exit, Stint, Stinting};
use traversal_core::task::pause;

/// Metres between perches on what a designer has placed, and on the level itself.
const FINE: f32 = 0.6;
const COARSE: f32 = 2.0;

/// Seconds that one stint takes at most, and without moving by `MOVED` metres.
const MAX_STINT: f32 = 8.0;
const PATIENCE: f32 = 0.3;
const MOVED: f32 = 0.05;

/// Metres ahead at which another hold is aimed at, unless the cosine of the turn is over `AS_GOOD`.
const NEXT: Range<f32> = 1.5..7.0;
const AS_GOOD: f32 = 0.999;

pub type PerchId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Floor(CellId),
    Perch(PerchId),
}

impl End {
    pub fn perch(self) -> Option<PerchId> {
        match self {
            Self::Floor(_) => None,
            Self::Perch(id) => Some(id),
        }
    }
}

pub struct Step {
    pub stint: Stint,
    pub toll: Toll,
    pub end: End,
}

impl Step {
    pub fn is_stunt(&self) -> bool {
        self.stint.exit != Exit::Stay || self.toll.has_flown
    }
}

/// A body that holds on, and can be played on from there.
#[derive(Clone)]
pub struct Perched<'a> {
    pub double: Double<'a>,
    pub state: State,
    pub last: Intent,
    /// The way in which it came.
    pub heading: Vec3,
}

/// Bodies with the same key can do much the same: the technique, the place, the grip and the direction.
type Key = (u8, IVec3, Option<GripId>, IVec3);

#[derive(Default)]
pub struct Perches {
    ids: FxHashMap<Key, PerchId>,
    list: Vec<(Vec3, Vec<Step>)>,
}

impl std::ops::Index<PerchId> for Perches {
    type Output = Vec<Step>;

    fn index(&self, id: PerchId) -> &Vec<Step> {
        &self.list[id].1
    }
}

impl Perches {
    /// A new one is put on the `frontier` too.
    pub fn add<'a>(
        &mut self,
        perched: Perched<'a>,
        frontier: &mut Vec<(PerchId, Perched<'a>)>,
    ) -> PerchId {
        *self.ids.entry(perched.key()).or_insert_with(|| {
            self.list.push((perched.state.feet, Vec::new()));
            frontier.push((self.list.len() - 1, perched));
            self.list.len() - 1
        })
    }

    pub async fn explore<'a>(
        &mut self,
        site: Site<'a>,
        chart: &Chart,
        holds: &[Vec3],
        mut frontier: Vec<(PerchId, Perched<'a>)>,
    ) {
        while !frontier.is_empty() {
            let some = frontier.split_off(frontier.len().saturating_sub(64));
            let tried = site
                .crew
                .map(&some, async |(_, perched)| perched.try_all(chart, holds).await)
                .await;
            for ((id, _), outcomes) in some.iter().zip(tried) {
                for (mut stint, toll, outcome) in outcomes {
                    let end = match outcome {
                        Ok(cell) => End::Floor(cell),
                        Err(perched) => End::Perch(self.add(*perched, &mut frontier)),
                    };
                    (stint.to, stint.lands) = match end {
                        End::Floor(cell) => (chart.floors[cell].feet, true),
                        End::Perch(next) => (self.list[next].0, false),
                    };
                    self.list[*id].1.push(Step { stint, toll, end });
                }
            }
        }
    }
}

/// A floor, or the next perch.
type Outcome<'a> = (Stint, Toll, Result<CellId, Box<Perched<'a>>>);

impl<'a> Perched<'a> {
    fn tuning(&self) -> &'a Tuning {
        self.double.walker.tuning
    }

    fn spacing(&self) -> f32 {
        let report = &self.state.report;
        if report.rail.is_some() || report.grip.is_some() { FINE } else { COARSE }
    }

    /// Level: out of the wall that it climbs, or else the way in which it goes.
    fn direction(&self) -> Vec3 {
        let (State { report, velocity, .. }, up) = (&self.state, self.tuning().up);
        let own = match self.state.sense(self.tuning()).is_holding() {
            true => report.wall_normal * f32::from(report.traits.climbs),
            false => *velocity,
        };
        up.heading(own).or(up.heading(self.heading)).unwrap_or(up.vector().any_orthonormal_vector())
    }

    fn key(&self) -> Key {
        let (report, place) =
            (&self.state.report, (self.state.feet / self.spacing()).floor().as_ivec3());
        (
            report.traits.technique as u8,
            place,
            report.grip,
            (self.direction() * 0.72).round().as_ivec3(),
        )
    }

    /// The level way to the nearest other hold that lies along `way`, as a player would aim a jump.
    fn toward_next(&self, holds: &[Vec3], way: Vec3) -> Option<Vec3> {
        let (sense, feet) = (self.state.sense(self.tuning()), self.state.feet);
        let [first, last] =
            [-NEXT.end, NEXT.end].map(|x| holds.partition_point(|it| it.x < feet.x + x));
        let near = holds[first..last].iter().filter(|it| it.distance(feet) < NEXT.end);
        let ahead = near.map(|it| sense.toward(*it)).filter(|it| NEXT.contains(&it.dot(way)));
        ahead.min_by(|a, b| a.length().total_cmp(&b.length())).map(Vec3::normalize)
    }

    /// The inputs that may do something here.
    fn inputs(&self, holds: &[Vec3]) -> Vec<(Exit, Vec2, Vec3)> {
        let (sense, way) = (self.state.sense(self.tuning()), self.direction());
        let (right, mut inputs) =
            (self.tuning().up.right_of(way), vec![(Exit::LetGo, Vec2::ZERO, way)]);
        let mut add = |exit, sticks: &[Vec2], headings: &[Vec3]| {
            inputs.extend(
                sticks.iter().flat_map(|stick| headings.iter().map(move |it| (exit, *stick, *it))),
            );
        };
        if sense.report.traits.climbs {
            let turns = (0..8).step_by(if sense.report.grip.is_some() { 1 } else { 2 });
            let sticks = Vec::from_iter(
                turns.map(|turn| Vec2::from_angle(turn as f32 * FRAC_PI_4).round().normalize()),
            );
            add(Exit::Stay, &sticks, &[-way]);
            add(
                Exit::Jump,
                if self.tuning().ledge_leap_enabled { &sticks } else { &[Vec2::Y] },
                &[-way],
            );
            add(Exit::Jump, &[Vec2::ZERO], &[way]);
        } else if sense.is_swinging() {
            add(Exit::Stay, &[Vec2::Y, Vec2::NEG_Y], &[way]);
            add(Exit::Jump, &[Vec2::ZERO], &[way, -way, right, -right]);
        } else {
            add(Exit::Stay, &[Vec2::ZERO], &[way]);
            add(
                Exit::Jump,
                &[Vec2::ZERO],
                &[way, (way + right).normalize(), (way - right).normalize()],
            );
        }
        let aimed = sense.report.rail.and_then(|_| self.toward_next(holds, way));
        add(Exit::Jump, &[Vec2::ZERO], aimed.filter(|it| it.dot(way) < AS_GOOD).as_slice());
        inputs
    }

    async fn try_all(&self, chart: &Chart, holds: &[Vec3]) -> Vec<Outcome<'a>> {
        let (from, mut outcomes) = (self.state.feet, Vec::new());
        for (exit, stick, heading) in self.inputs(holds) {
            // A leap is dear to look for, and is of use only where the body cannot climb on.
            let has_climbed =
                |(it, _, end): &Outcome| (it.exit, it.stick) == (Exit::Stay, stick) && end.is_err();
            if exit == Exit::Jump
                && stick.y <= 0.0
                && stick != Vec2::ZERO
                && outcomes.iter().any(has_climbed)
            {
                continue;
            }
            let stint = Stint { from, to: from, exit, stick, heading, lands: false };
            let (record, next) = self.clone().play(&stint, chart).await;
            let (floors, toll) = (&chart.floors, Toll::of(&record));
            let landing =
                record.landing.and_then(|feet| floors.locate_with(feet, &Default::default()));
            outcomes.extend(landing.map(|cell| (stint, toll, Ok(cell))));
            outcomes.extend(next.map(|next| (stint, toll, Err(Box::new(next)))));
            // A flight can be cut short over any floor that it passes.
            for (cell, fall) in
                floors_under(chart, if exit == Exit::Jump { &record.trace } else { &[] })
            {
                outcomes.push((
                    stint,
                    Toll { fall, duration: toll.duration + PATIENCE, ..toll },
                    Ok(cell),
                ));
            }
        }
        outcomes
    }

    /// Until it lands, gets nowhere, or is at another perch, which it gives.
    async fn play(mut self, stint: &Stint, chart: &Chart) -> (Record, Option<Self>) {
        let (tuning, first, spacing) = (self.tuning(), self.key(), self.spacing());
        let (mut record, mut stinting) = (Record::new(stint.from, tuning), Stinting::default());
        let (mut mark, mut events) = ((stint.from, 0.0), Vec::new());
        let bottom = chart.floors.grid.heights[0].max(tuning.up.of(stint.from) - MAX_DROP)
            - tuning.hang_depth();
        record.note(&self.state.sense(tuning), &mut events, 0.0);
        loop {
            self.last = stinting.steer(stint, &self.state.sense(tuning), &self.last);
            self.state = self.double.tick(self.last, LONG_TICK, &mut events);
            let sense = self.state.sense(tuning);
            record.note(&sense, &mut events, LONG_TICK);
            stinting.has_left |= !sense.is_steady();
            mark = if sense.feet.distance(mark.0) > MOVED {
                (sense.feet, record.duration)
            } else {
                mark
            };
            let way = sense.feet - stint.from;
            let gone = if sense.is_swinging() { tuning.up.of(way).abs() } else { way.length() };
            let has_gone_on = stinting.has_left || (stint.exit == Exit::Stay && gone > spacing);
            let has_new_grip = stint.exit == Exit::Stay && sense.report.grip != first.2;
            if sense.is_steady() && (has_gone_on || has_new_grip) && self.key() != first {
                let is_in_box = chart.floors.grid.contains(sense.feet);
                self.heading = stint.heading;
                return (record, is_in_box.then_some(self));
            }
            let is_futile = stint.exit == Exit::Stay
                && sense.is_swinging()
                && gone < MOVED
                && record.duration > 2.0 * PATIENCE;
            let is_refused = stint.exit != Exit::Stay
                && !stinting.has_left
                && !sense.is_swinging()
                && record.duration > 2.5 * LONG_TICK;
            let is_stalled = record.duration - mark.1 > PATIENCE
                || record.duration > MAX_STINT
                || is_futile
                || is_refused;
            if sense.is_settled() || is_stalled || tuning.up.of(sense.feet) < bottom {
                return (record, None);
            }
            pause().await;
        }
    }
}

/// A cell of each patch under a flight, with the metres that a body would fall to it.
pub fn floors_under(chart: &Chart, trace: &[Vec3]) -> Vec<(CellId, f32)> {
    let (floors, mut found) = (&chart.floors, Vec::<(CellId, f32)>::new());
    for feet in trace {
        let Some(cell) = floors.under(*feet).filter(|id| floors[*id].room > Room::Rim) else {
            continue;
        };
        if found.iter().all(|(known, _)| chart.patches.id_of(*known) != chart.patches.id_of(cell)) {
            found.push((cell, floors.up.of(trace[0] - floors[cell].feet).max(0.0)));
        }
    }
    found
}
