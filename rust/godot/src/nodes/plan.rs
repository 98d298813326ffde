use godot::prelude::*;
use traversal_core::Plan;

use crate::convert::{ToEngine, object_of};

/// A mantle, vault or crawl that has been measured and swept.
///
/// It comes from [method TraversalBody3D.find_traversal] and the body's signals, and is read-only.
/// Places are in world space, as the level was when the move was found.
#[derive(GodotClass)]
#[class(no_init)]
pub struct TraversalPlan {
    /// `&"mantle"` ends on top, `&"vault"` ends beyond the obstacle, and `&"crawl"` ends where only a crouch fits. A veto is also asked about `&"wall_run"`, `&"wall_jump"`, `&"wall_kick"`, `&"surface"` and `&"leap"`, whose [member edge] is the place on the wall.
    #[var(no_set)]
    kind: StringName,
    /// `&"step"` up to the hips, `&"box"` up to the eyes, or `&"wall"`. Choose an animation by it.
    #[var(no_set)]
    height_class: StringName,
    /// Metres from the feet up to the top.
    #[var(no_set)]
    height: f32,
    /// Whether the move starts in the air.
    #[var(no_set)]
    caught: bool,
    /// The downward speed that catching the ledge stops, in metres per second. 0 from a floor.
    #[var(no_set)]
    impact_speed: f32,
    /// The near edge of the top.
    #[var(no_set)]
    edge: Vector3,
    /// Where a crossed top ends. For a move that stays on top it equals [member edge].
    #[var(no_set)]
    far_edge: Vector3,
    /// Horizontal, pointing out of the wall.
    #[var(no_set)]
    wall_normal: Vector3,
    /// Where the feet end.
    #[var(no_set)]
    landing: Vector3,
    /// The line that the feet follow, from the start to [member landing].
    #[var(no_set)]
    route: PackedVector3Array,
    /// Seconds that the move takes.
    #[var(no_set)]
    duration: f32,
    /// Whether the body crouches to fit through.
    #[var(no_set)]
    crouched: bool,
    /// Where the left hand goes, with +Y out of the top and -Z over the edge.
    #[var(no_set)]
    left_hand: Transform3D,
    /// Where the right hand goes, with +Y out of the top and -Z over the edge.
    #[var(no_set)]
    right_hand: Transform3D,
    /// What is climbed: a physics body, a CSG shape or a GridMap. Null once that is freed.
    #[var(get, no_set)]
    collider: PhantomVar<Option<Gd<Node>>>,
    collider_id: Option<InstanceId>,
}

#[godot_api]
impl TraversalPlan {
    /// The value of [member collider].
    #[func]
    fn get_collider(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.collider_id?).ok()
    }
}

impl TraversalPlan {
    pub fn of(plan: &Plan) -> Gd<Self> {
        Gd::from_object(Self {
            kind: plan.kind.name().into(),
            height_class: plan.height_class.name().into(),
            height: plan.height,
            caught: plan.caught,
            impact_speed: plan.impact_speed,
            edge: plan.edge.to_engine(),
            far_edge: plan.far_edge.unwrap_or(plan.edge).to_engine(),
            wall_normal: plan.wall_normal.to_engine(),
            landing: plan.landing().to_engine(),
            route: plan.route.points().iter().map(|point| point.to_engine()).collect(),
            duration: plan.duration(),
            crouched: plan.crouched,
            left_hand: plan.hands[0].to_engine(),
            right_hand: plan.hands[1].to_engine(),
            collider: PhantomVar::default(),
            collider_id: object_of(plan.base).map(|object| object.instance_id()),
        })
    }
}
