//! Plays a move in the real simulation, as a player's script would.

use glam::Vec3;

use super::field::{Field, Grips};
use super::{Allowance, Budget, Failure, Move};
use crate::{Climber, HoldId, Limb, Outcome, STEP, Tuning, strength};

/// Metres from its target at which a limb is released, with the default grab radius or a larger one.
pub const ARRIVAL: f32 = 0.1;

/// Seconds after which it is released anyway, and seconds between moves.
pub const REACH_TIME: f32 = 2.0;
pub const PAUSE: f32 = 0.25;

/// What a step of the simulation costs, in moves that the planner weighs.
pub const STEP_WORK: u32 = 8;

/// Seconds without coming nearer by so many metres, after which a reach has failed.
const PATIENCE: (f32, f32) = (0.5, 0.005);

/// Metres that a foot is pulled off the wall to let it dangle, beyond the grab radius.
const LIFT: f32 = 0.2;

/// Seconds of pulling back before a swing. Half a swing on one arm takes about one.
const WIND_UPS: [f32; 2] = [0.6, 0.9];

/// A rest ends at this stamina, or after this many seconds.
pub const RESTED: f32 = 0.95;
pub const REST_TIME: f32 = 8.0;

/// The share of a safe stance from which a stance is one to rest in.
const RESTFUL: f32 = 1.2;

/// One player's timing.
#[derive(Clone, Copy, PartialEq)]
pub struct Tempo {
    /// Seconds: of a tick, and before the first move.
    pub tick: f32,
    pub delay: f32,
    /// As a share of [`ARRIVAL`].
    arrival: f32,
}

impl Tempo {
    pub fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.tick).round() as u32
    }
}

/// [`ARRIVAL`], for a body of any grab radius.
pub fn arrival(tuning: &Tuning) -> f32 {
    ARRIVAL * (tuning.grab_radius / Tuning::DEFAULT.grab_radius).min(1.0)
}

pub const USUAL: Tempo = Tempo { tick: 2.0 * STEP, delay: 0.0, arrival: 1.0 };
pub const PLAIN: &[Tempo] = &[USUAL];
pub const CAREFUL: &[Tempo] = &[
    USUAL,
    Tempo { tick: 4.0 * STEP, delay: 0.5, arrival: 0.5 },
    Tempo { tick: STEP, delay: 0.1, arrival: 1.45 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Action {
    /// The index of a limb, and of its new hold.
    Move(u8, Option<u8>),
    Rest,
}

impl Action {
    pub fn applied_to(self, mut grips: Grips) -> Grips {
        if let Self::Move(limb, hold) = self {
            grips[limb as usize] = hold;
        }
        grips
    }
}

/// What an action came to, in the usual style.
#[derive(Clone)]
pub struct Played {
    pub moves: Vec<Move>,
    /// The share of a safe stance that the other limbs gave. A rest has none.
    pub support: Option<f32>,
    pub lowest_stamina: f32,
    pub is_restful: bool,
    pub holds: [Option<HoldId>; 4],
    pub torso: Vec3,
}

pub enum Miss {
    /// That reach fails from that stance, however the body got there.
    OutOfReach,
    /// It fell, slipped or lost a hold.
    Mishap,
}

type Attempt = Result<Result<(Vec<Climber>, Played), Miss>, Failure>;

/// Plays it with one climber for each style. A reach from one arm that falls short is tried again
/// with a wind-up, where the rules let a limb dangle.
pub async fn play(
    climbers: &[Climber],
    allowance: &Allowance,
    field: &Field,
    action: Action,
    budget: &mut Budget,
) -> Attempt {
    let mut attempt = play_after(None, climbers, allowance.tempos, field, action, budget).await?;
    for seconds in WIND_UPS.into_iter().filter(|_| allowance.may_cut_feet) {
        if let (Err(Miss::OutOfReach), Some(back)) =
            (&attempt, wind_up(&climbers[0], field, action, seconds))
        {
            attempt = play_after(Some(back), climbers, allowance.tempos, field, action, budget)
                .await?
                .or(attempt);
        }
    }
    Ok(attempt)
}

/// Throws the hand away from its next hold, to where it gets in `seconds`.
fn wind_up(climber: &Climber, field: &Field, action: Action, seconds: f32) -> Option<Move> {
    let Action::Move(limb @ 0..2, Some(hold)) = action else { return None };
    let limb = Limb::ALL[limb as usize];
    let is_hanging =
        Limb::ALL.iter().all(|it| *it == limb || climber.hold(*it).is_some() == it.is_hand());
    let mut trial = is_hanging.then(|| climber.clone())?;
    let (pivot, up) = (climber.end(limb.partner()), Vec3::from(climber.torso_place().1.y_axis));
    let back = (pivot - field.holds[hold as usize].place()).reject_from(up).try_normalize()?;
    trial.drag(limb, pivot + (back * 3.0 - up) * field.tuning.arm_length);
    (0..USUAL.ticks(seconds)).for_each(|_| trial.tick(USUAL.tick));
    Some(Move::new(limb, None, trial.end(limb)))
}

async fn play_after(
    wind_up: Option<Move>,
    climbers: &[Climber],
    tempos: &[Tempo],
    field: &Field,
    action: Action,
    budget: &mut Budget,
) -> Attempt {
    let (first, tuning) = (&climbers[0], &field.tuning);
    let (wanted, mut others) = (action.applied_to(field.grips_of(first)), first.contacts());
    let (moves, support) = match action {
        Action::Rest => (rest(climbers, field), None),
        Action::Move(limb, hold) => {
            others[limb as usize] = None;
            let (limb, hold) = (Limb::ALL[limb as usize], hold.map(|it| field.holds[it as usize]));
            let off =
                first.end(limb) + Vec3::from(first.torso().z_axis) * (tuning.grab_radius + LIFT);
            let (target, hold) = (hold.map_or(off, |hold| hold.place()), hold.map(|hold| hold.id));
            (
                wind_up.into_iter().chain([Move::new(limb, hold, target)]).collect(),
                Some(strength::support(tuning, &others)),
            )
        }
    };
    let (mut after, mut lowest) = (Vec::new(), Vec::new());
    for (climber, tempo) in climbers.iter().zip(tempos) {
        let mut player = Player { climber: climber.clone(), tempo, lowest_stamina: 1.0, ticks: 0 };
        let made = moves.iter().try_for_each(|it| player.make(it, field));
        budget.spend((player.ticks as f32 * tempo.tick / STEP) as u32 * STEP_WORK)?;
        budget.pause_if_due().await;
        let is_as_planned = field.grips_of(&player.climber) == wanted;
        if let Err(miss) = made.and(if is_as_planned { Ok(()) } else { Err(Miss::Mishap) }) {
            return Ok(Err(miss));
        }
        player.climber.take_events();
        lowest.push(player.lowest_stamina);
        after.push(player.climber);
    }
    let played = Played {
        moves,
        support,
        lowest_stamina: lowest[0],
        is_restful: strength::support(tuning, &after[0].contacts()) > RESTFUL
            && after[0].holds().iter().flatten().all(|hold| hold.kind.crumble_time <= 0.0),
        holds: Limb::ALL.map(|limb| after[0].hold(limb)),
        torso: after[0].torso().translation.into(),
    };
    Ok(Ok((after, played)))
}

/// The lowest limb takes its hold again, for as long as the most tired climber needs.
fn rest(climbers: &[Climber], field: &Field) -> Vec<Move> {
    let (grips, tuning) = (field.grips_of(&climbers[0]), &field.tuning);
    let stamina = climbers.iter().map(|it| it.stamina).fold(1.0, f32::min);
    let seconds = (RESTED - stamina) / strength::stamina_rate(tuning, &climbers[0].contacts(), 0.0);
    let mut held = Limb::ALL
        .into_iter()
        .zip(grips)
        .filter_map(|(limb, grip)| Some((limb, field.holds[grip? as usize])));
    let again = held.next_back().map(|(limb, hold)| Move {
        limb,
        hold: Some(hold.id),
        target: hold.place(),
        is_rest: true,
    });
    again
        .into_iter()
        .cycle()
        .take((seconds.min(REST_TIME) / PAUSE).ceil().max(1.0) as usize)
        .collect()
}

struct Player<'a> {
    climber: Climber,
    tempo: &'a Tempo,
    lowest_stamina: f32,
    ticks: u32,
}

impl Player<'_> {
    fn tick(&mut self) -> Result<(), Miss> {
        self.climber.tick(self.tempo.tick);
        (self.ticks, self.lowest_stamina) =
            (self.ticks + 1, self.lowest_stamina.min(self.climber.stamina));
        if self.climber.outcome() == Some(Outcome::Fell) { Err(Miss::Mishap) } else { Ok(()) }
    }

    fn make(&mut self, &Move { limb, hold, target, .. }: &Move, field: &Field) -> Result<(), Miss> {
        let near = arrival(&field.tuning);
        let (mut nearest, mut since) = (f32::INFINITY, 0.0);
        self.climber.drag(limb, target);
        for _ in 0..self.tempo.ticks(REACH_TIME) {
            self.tick()?;
            let left = self.climber.end(limb).distance(target);
            if left < near * self.tempo.arrival {
                break;
            }
            (nearest, since) = if left < nearest - PATIENCE.1 {
                (left, 0.0)
            } else {
                (nearest, since + self.tempo.tick)
            };
            if since > PATIENCE.0 && left > near {
                return Err(Miss::OutOfReach);
            }
        }
        self.climber.release(limb, field.holds.iter().copied());
        if self.climber.hold(limb) != hold {
            return Err(Miss::OutOfReach);
        }
        (0..self.tempo.ticks(PAUSE)).try_for_each(|_| self.tick())
    }
}
