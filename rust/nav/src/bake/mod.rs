//! Surveys a level for one body. It searches a replica on every core, and the engine confirms what it finds.

mod audit;
mod courses;
mod desk;
mod double;
mod explore;
mod linking;
mod need;
mod parts;
mod play;
mod prospects;
mod sounding;
mod trials;

use std::sync::Arc;

pub use audit::{Finding, Plot};
pub use desk::{Clerk, Desk, Scout, desk};
pub use double::Double;
use linking::Linking;
pub use play::{Actor, State};
use traversal_core::{Trigger, Tuning};

use crate::chart::{Build, Chart, Grid, Proven};
use crate::replica::{Bounds, Level, Prints, Replica};
use crate::way::Method;
use traversal_core::task::{Crew, pause};

/// Metres outside the box in which the level is copied, since a jump may pass there.
pub const MARGIN: f32 = 4.0;

/// Metres round a changed part from which the body may have found something in it.
const PART_MARGIN: f32 = 2.5;

/// The shares of the work that are done after the findings, the floors and the ways.
const SHARES: [f32; 3] = [0.3, 0.45, 0.95];

/// All that a survey has found out.
#[derive(Clone, Debug)]
pub struct Results {
    pub plot: Plot,
    /// A checksum of the body's settings.
    pub body: u32,
    pub prints: Prints,
    pub findings: Vec<Finding>,
    pub chart: Arc<Chart>,
}

/// What is to be surveyed.
pub struct Order {
    pub plot: Plot,
    /// As the trials have it.
    pub tuning: Tuning,
    grid: Grid,
    /// As in [`Results`].
    pub body: u32,
    /// Those of the game's own moves.
    pub buttons: Vec<String>,
    /// Earlier results, and the only box in which they no longer hold.
    pub earlier: Option<(Arc<Results>, Bounds)>,
}

/// What every part of the work needs.
#[derive(Clone, Copy)]
struct Site<'a> {
    replica: &'a Replica,
    tuning: &'a Tuning,
    buttons: &'a [String],
    crew: &'a Crew,
    desk: &'a Desk,
}

impl Order {
    /// Fails with what to change.
    pub fn new(plot: Plot, tuning: &Tuning) -> Result<Self, String> {
        plot.check()?;
        let grid = Grid::new(plot.frame, plot.size, tuning.up)?;
        // A game that starts climbs itself can start any that a jump does.
        let is_manual = tuning.climb_trigger == Trigger::Manual;
        let climb_trigger = if is_manual { Trigger::Jump } else { tuning.climb_trigger };
        // Trials must not push the level about.
        let tuning = Tuning {
            climb_trigger,
            push_enabled: false,
            locomotion_enabled: true,
            ..tuning.clone()
        };
        Ok(Self { plot, tuning, grid, body: 0, buttons: Vec::new(), earlier: None })
    }

    /// It ends only if the clerk of `desk` serves it.
    pub async fn survey(self, level: Level, crew: &Crew, desk: &Desk) -> Results {
        let Self { plot, tuning, grid, body, buttons, earlier } = &self;
        let earlier =
            earlier.as_ref().filter(|(results, _)| (results.plot, results.body) == (*plot, *body));
        let prints = Prints::of(&level, plot.frame, plot.bounds()).await;
        let stops = Vec::from_iter(level.parts.iter().map(|part| part.stops.clone()));
        let replica = &Replica::of(level, plot.bounds().grown(MARGIN)).await;
        let site = Site { replica, tuning, buttons, crew, desk };

        let part = earlier.map(|(_, part)| part.grown(PART_MARGIN));
        let kept = earlier.iter().flat_map(|(results, _)| &results.findings);
        let mut findings = Vec::from_iter(
            kept.filter(|it| part.is_some_and(|part| !plot.is_over(part, it.start))).cloned(),
        );
        let tickets = audit::findings(site, *plot, part, &findings, SHARES[0]).await;

        let mut chart =
            Chart::new(Build::of(tuning), sounding::floors(site, *grid).await, stops).await;
        desk.report(SHARES[1]);
        parts::rides(&chart).into_iter().for_each(|ride| chart.add(ride));
        let changed = match earlier {
            Some((results, part)) if results.chart.stops == chart.stops => {
                keep_ways(&results.chart, *part, &mut chart).await
            }
            _ => Bounds::ALL,
        };
        Linking::new(site, &mut chart, changed).await.run([SHARES[1], SHARES[2]]).await;
        for ticket in tickets {
            findings.push(ticket.answer(crew).await.clone());
        }
        Results { plot: *plot, body: *body, prints, findings, chart: Arc::new(chart) }
    }
}

/// Copies the ways that do not pass through `part`. Gives the box in which ways are to be sought again.
async fn keep_ways(earlier: &Chart, part: Bounds, chart: &mut Chart) -> Bounds {
    let reach = chart.build.height + chart.build.radius;
    let mut changed = part.grown(reach);
    for Proven { way, cells } in
        earlier.ways().iter().filter(|it| it.way.course.method != Method::Ride)
    {
        let floors = &chart.floors;
        let find = |old| {
            let is_same = |id: &u32| floors[*id].feet.distance(earlier.floors[old].feet) < 0.01;
            floors
                .around(earlier.floors[old].feet, 1)
                .find(|id| is_same(id) && floors.deck(*id) == earlier.floors.deck(old))
        };
        match cells.map(find) {
            [Some(from), Some(to)] if !way.bounds.grown(reach).touches(part) => {
                chart.add(Proven { way: way.clone(), cells: [from, to] })
            }
            // It may have made others needless, anywhere near it.
            _ => changed = changed.with(way.bounds.grown(2.0 * PART_MARGIN)),
        }
        pause().await;
    }
    changed
}
