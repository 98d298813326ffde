use godot::prelude::*;
use traversal_limbs::solver::{Failure, Move, Rest, Solution};
use traversal_limbs::{HoldId, Limb};

use crate::convert::node_refs::Passed;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::climb_point::ClimbPoint3D;

/// What [method LimbClimber3D.solve] found out about a [BoulderProblem3D]. It is read-only.
#[derive(GodotClass)]
#[class(no_init)]
pub struct BoulderSolution {
    /// `&"solved"`; `&"no_way_up"` when every sequence of single moves has been ruled out; `&"gave_up"` at the limit of its work; `&"too_many_holds"` when it searched only 250 of them; or `&"cannot_start"`.
    #[var(no_set)]
    status: StringName,
    /// The result in a sentence.
    #[var(no_set)]
    pub(super) summary: GString,
    /// The moves that it took, counted as [member LimbClimber3D.move_count] does. A player may beat it.
    #[var(no_set)]
    par: u32,
    /// From 1 to 10, by how little holds the body during its hardest moves, and how tiring they are. 0 when it is not solved.
    #[var(no_set)]
    grade: u32,
    /// From 0 to 1.
    #[var(no_set)]
    lowest_stamina: f32,
    pub(super) found: Option<Solution>,
}

#[godot_api]
impl BoulderSolution {
    /// Each has `limb`, `hold`, `target` and `is_rest`. Drag the limb to `target`, release it within 0.1 m or after 2 s, and wait for 0.25 s. A rest takes the same hold again. `hold` is null only where a foot has to dangle, or a hand has to wind up a swing.
    #[func]
    pub(super) fn get_moves(&self) -> Array<VarDictionary> {
        let describe = |it: &Move| {
            vdict! {
                "limb" => it.limb as i32,
                "hold" => &it.hold.and_then(ToEngine::to_engine).to_variant(),
                "target" => it.target.to_engine(),
                "is_rest" => it.is_rest,
            }
        };
        self.found.iter().flat_map(|it| &it.moves).map(describe).collect()
    }

    /// The stances on the way that give stamina back. Each has `after` (the number of moves before it), `holds` (one or null for each limb) and `position` (the torso's).
    #[func]
    fn get_rests(&self) -> Array<VarDictionary> {
        let describe = |it: &Rest| {
            let holds = it.holds.map(|hold| hold.and_then(ToEngine::to_engine).to_variant());
            vdict! {
                "after" => it.after as i64,
                "holds" => &VarArray::from(&holds),
                "position" => it.torso.to_engine(),
            }
        };
        self.found.iter().flat_map(|it| &it.rests).map(describe).collect()
    }
}

impl BoulderSolution {
    pub(super) fn of(result: Result<Solution, Failure>) -> Gd<Self> {
        let summary = match &result {
            Ok(Solution { grade, par, rests, .. }) => {
                format!("Grade {grade}, par {par}, rests {}", rests.len())
            }
            Err(Failure::NoWayUp) => {
                "There is no way up for this body. Add holds, or move them closer.".into()
            }
            Err(Failure::TooManyHolds) => "No way was found over the 250 most direct holds.".into(),
            Err(_) => "The solver gave up. The problem is very hard, or has no way up.".into(),
        };
        Self::new(result.as_ref().map_or_else(|it| it.name(), |_| "solved"), &summary, result.ok())
    }

    pub(super) fn cannot_start(problem: &str) -> Gd<Self> {
        Self::new("cannot_start", &format!("It cannot be started: {problem}"), None)
    }

    fn new(status: &str, summary: &str, found: Option<Solution>) -> Gd<Self> {
        let (par, grade, lowest_stamina) =
            found.as_ref().map(|it| (it.par, it.grade, it.lowest_stamina)).unwrap_or_default();
        let (status, summary) = (status.into(), summary.into());
        Gd::from_object(Self { status, summary, par, grade, lowest_stamina, found })
    }
}

/// From what [`BoulderSolution::get_moves`] gives, or a script's own.
pub fn read_move(entry: &Variant) -> Option<Move> {
    let entry = entry.try_to::<AnyDictionary>().ok()?;
    let limb = *Limb::ALL.get(entry.get("limb")?.try_to::<u32>().ok()? as usize)?;
    let hold = entry.get("hold").unwrap_or_default().try_to::<Passed<ClimbPoint3D>>().ok()?.0;
    let hold = hold.filter(|it| it.is_inside_tree());
    let place = hold.as_ref().map(|it| it.get_global_position());
    let target =
        place.or_else(|| entry.get("target")?.try_to().ok()).filter(|it| it.is_finite())?;
    Some(Move::new(limb, hold.map(|it| HoldId(it.instance_id().to_core().0)), target.to_core()))
}
