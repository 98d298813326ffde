//! Runs one of a game's own moves, as a move like any other.

use glam::Vec3;

use crate::body::{Body, Interrupts, Manner, Role, Support};
use crate::contract::{Moment, Move, Next, Start};
use crate::record::{Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{Event, MoveId, Reason, Report, Rules, Showing, StateName, Verdict};

settings! {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Custom {
    pub id: MoveId,
    /// The rest is as the move's last call left it.
    rules: Rules,
    showing: Showing,
    on_floor: bool,
}

impl Move for Custom {
    const KEY: &'static str = "custom";
    /// The game says what its moves are, so the dispatcher asks it.
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName::Named(self.rules.state)
    }

    fn manner(&self) -> Manner {
        Manner {
            role: Role::Independent,
            allows: self.rules.allows - Interrupts::LOWER,
            precedence: self.rules.precedence,
            drifts: self.rules.drifts,
            ..Manner::on(if self.on_floor { Support::Floor } else { Support::Air })
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let verdict = body.customs.tick(self.id, body, delta);
        self.follow(body);
        match verdict {
            Verdict::Continue => Next::Continue,
            Verdict::End(reason) => Next::End(reason),
            Verdict::Climb(plan) => Next::Climb(plan),
        }
    }

    fn report(&self, report: &mut Report, _: &Moment) {
        let Showing { progress, hands, feet, wall_normal } = self.showing;
        (report.progress, report.wall_normal) = (progress, wall_normal);
        (report.hands, report.feet, report.custom) = (hands, feet, Some(self.id));
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.rules.ends_on_impulse.then_some(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::CustomEnded(self.id, reason))
    }
}

impl Custom {
    /// `None` for a move that is gone.
    pub fn new(body: &Body, id: MoveId) -> Option<Self> {
        let (rules, showing) = body.customs.describe(id)?;
        Some(Self { id, rules, showing, on_floor: body.is_on_floor() })
    }

    /// Takes in what the game's code has done. The state keeps its name until it ends.
    pub fn follow(&mut self, body: &Body) {
        if let Some(now) = Self::new(body, self.id) {
            *self = Self { rules: Rules { state: self.rules.state, ..now.rules }, ..now };
        }
    }

    /// A loaded move, with what the game now says of it. `None` if it is gone.
    pub fn described(self, body: &Body) -> Option<Self> {
        let (rules, showing) = body.customs.describe(self.id)?;
        Some(Self { rules, showing, ..self })
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(string, optional, tag = "1")]
    name: Option<String>,
    #[prost(bool, tag = "2")]
    on_floor: bool,
}

impl Saved for Custom {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record { name: names.custom(self.id), on_floor: self.on_floor }
    }

    /// The rules are the game's, like the tuning, and are asked for when the state is restored.
    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            id: names.custom(saved.name),
            rules: Rules::new(Self::KEY),
            showing: Showing::default(),
            on_floor: saved.on_floor,
        })
    }
}
