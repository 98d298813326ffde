//! The body's capsule: its own, or a CollisionShape3D child that it adopts.

use godot::builtin::math::ApproxEq;
use godot::classes::node::InternalMode;
use godot::classes::{
    CapsuleShape3D, CharacterBody3D, CollisionPolygon3D, CollisionShape3D, PhysicsServer3D,
};
use godot::prelude::*;
use traversal_core::Capsule;

use crate::convert::{ToCore, basis_with_up};

/// Within this cosine (2.5 degrees) a capsule stands upright.
const UPRIGHT: f32 = 0.999;

/// Metadata with the size that a body last gave its shape. A duplicate or a packed scene may bring
/// the shape along crouched.
const GIVEN_SIZE: &str = "_traversal_size";

pub struct Collider {
    node: Gd<CollisionShape3D>,
    /// Private to this body, even when adopted.
    shape: Gd<CapsuleShape3D>,
    /// The body and the shape in the physics server.
    rids: (Rid, Rid),
    server: Gd<PhysicsServer3D>,
    /// The centre and half height that an adopted capsule came with, which say where the feet are.
    adopted: Option<(Vector3, f32)>,
    /// In the body's space.
    up: Vector3,
    pub size: Capsule,
    /// Of the standing capsule. A prone one is thinner.
    pub radius: f32,
}

/// The child to adopt, if there is one, or what is wrong with the body's shapes and how to mend it.
pub fn find_child(
    body: &Gd<CharacterBody3D>,
) -> Result<Option<(Gd<CollisionShape3D>, Capsule)>, String> {
    let mut found = None;
    for child in body.get_children().iter_shared() {
        let name = child.get_name();
        if child
            .clone()
            .try_cast::<CollisionPolygon3D>()
            .is_ok_and(|polygon| !polygon.is_disabled())
        {
            return Err(format!(
                "\"{name}\" is a CollisionPolygon3D. Remove it: the body is one capsule."
            ));
        }
        let Ok(node) = child.try_cast::<CollisionShape3D>() else { continue };
        let Some(shape) = node.get_shape().filter(|_| !node.is_disabled()) else { continue };
        let Ok(capsule) = shape.try_cast::<CapsuleShape3D>() else {
            return Err(format!(
                "the shape of \"{name}\" is not a capsule. Give it a CapsuleShape3D, or remove it."
            ));
        };
        if found.is_some() {
            return Err(format!(
                "\"{name}\" is a second collision shape. Remove or disable it: the body is one capsule."
            ));
        }
        let basis = node.get_basis();
        if is_scaled(basis) {
            return Err(format!(
                "the scale of \"{name}\" is not 1. Reset it, and set the capsule's radius and height."
            ));
        }
        if basis.col_b().y.abs() < UPRIGHT && basis.col_b().dot(local_up(body)).abs() < UPRIGHT {
            return Err(format!("the rotation of \"{name}\" tilts the capsule. Reset it."));
        }
        found =
            Some((node, Capsule { radius: capsule.get_radius(), height: capsule.get_height() }));
    }
    Ok(found)
}

/// Whether a child's size is a designer's, and not what a running body had made of it.
pub fn sets_size(child: &CollisionShape3D, size: Capsule) -> bool {
    let marked = child.get_shape().filter(|shape| shape.has_meta(GIVEN_SIZE));
    marked.is_none_or(|shape| {
        shape.get_meta(GIVEN_SIZE) != Vector2::new(size.radius, size.height).to_variant()
    })
}

pub fn is_scaled(basis: Basis) -> bool {
    !traversal_core::is_unscaled([basis.col_a(), basis.col_b(), basis.col_c()].map(ToCore::to_core))
}

fn local_up(body: &Gd<CharacterBody3D>) -> Vector3 {
    let basis = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
    basis.transposed() * body.get_up_direction()
}

impl Collider {
    /// A hidden child, which is neither saved nor duplicated with the body.
    pub fn own(body: &mut Gd<CharacterBody3D>) -> Self {
        let node = CollisionShape3D::new_alloc();
        let collider = Self::on(body, node.clone(), CapsuleShape3D::new_gd(), None);
        body.add_child_ex(&node).internal(InternalMode::BACK).done();
        collider
    }

    pub fn adopt(body: &CharacterBody3D, node: Gd<CollisionShape3D>, size: Capsule) -> Self {
        let mut shape = CapsuleShape3D::new_gd();
        shape.set_radius(size.radius);
        shape.set_height(size.height);

        let adopted = Some((node.get_position(), size.height / 2.0));
        Self { size, radius: size.radius, ..Self::on(body, node, shape, adopted) }
    }

    fn on(
        body: &CharacterBody3D,
        mut node: Gd<CollisionShape3D>,
        shape: Gd<CapsuleShape3D>,
        adopted: Option<(Vector3, f32)>,
    ) -> Self {
        node.set_shape(&shape);
        let (rids, size) =
            ((body.get_rid(), shape.get_rid()), Capsule { radius: 0.0, height: 0.0 });
        Self {
            node,
            shape,
            rids,
            server: PhysicsServer3D::singleton(),
            adopted,
            up: Vector3::UP,
            size,
            radius: 0.0,
        }
    }

    /// Whether it is all that the body collides with.
    pub fn is_alone(&self) -> bool {
        let (server, (body, shape)): (&PhysicsServer3D, _) = (&self.server, self.rids);
        // Its own is hidden, so no script gives that another shape.
        server.body_get_shape_count(body) == 1
            && (self.adopted.is_none() || server.body_get_shape(body, 0) == shape)
    }

    /// Takes on what a script has done to an adopted capsule. Gives its last size and its new one.
    /// One that is lower than `lowest` is the script's own crouch, and is left to it.
    pub fn follow_script(&mut self, lowest: f32) -> Option<[Capsule; 2]> {
        self.adopted?;
        let size = Capsule { radius: self.shape.get_radius(), height: self.shape.get_height() };
        let centre = self.node.get_position();
        let in_place = centre.approx_eq(&(self.feet() + self.up * size.height / 2.0));
        if (size == self.size && in_place) || size.height < lowest {
            return None;
        }
        self.adopted = Some((centre, size.height / 2.0));
        Some([std::mem::replace(&mut self.size, size), size])
    }

    /// False once a script has freed the node or given it another shape.
    pub fn is_intact(&self) -> bool {
        self.node.is_instance_valid()
            && self
                .node
                .get_shape()
                .is_some_and(|shape| shape.instance_id() == self.shape.instance_id())
    }

    /// Whether this serves a body whose child to adopt is `child`.
    pub fn stands_for(&self, child: Option<&Gd<CollisionShape3D>>) -> bool {
        self.is_intact()
            && match (child, self.adopted) {
                (Some(child), _) => *child == self.node,
                (None, None) => true,
                // A script may disable it for a while, as when the character dies.
                (None, Some(_)) => self.node.is_disabled(),
            }
    }

    /// Takes the body's own capsule out of it, or leaves an adopted one as it was found.
    pub fn discard(mut self) {
        match self.adopted {
            Some((_, half_height)) if self.is_intact() => {
                self.set_height(2.0 * half_height);
                self.shape.remove_meta(GIVEN_SIZE);
            }
            None if self.node.is_instance_valid() => self.node.free(),
            _ => {}
        }
    }

    /// In the body's space.
    pub fn feet(&self) -> Vector3 {
        self.adopted.map_or(Vector3::ZERO, |(centre, half_height)| centre - self.up * half_height)
    }

    pub fn is_shaped_as(&self, size: Capsule, up: Vector3) -> bool {
        size == self.size && (up - self.up).is_zero_approx()
    }

    /// Stands a capsule of `size` on the feet, along `up` in the body's space.
    pub fn shape_as(&mut self, size: Capsule, up: Vector3) {
        if self.is_shaped_as(size, up) {
            return;
        }
        if size != self.size {
            self.shape.set_radius(size.radius);
            self.shape.set_height(size.height);
            self.shape.set_meta(GIVEN_SIZE, &Vector2::new(size.radius, size.height).to_variant());
        }
        (self.size, self.up) = (size, up);
        let centre = self.feet() + up * size.height / 2.0;
        self.node.set_transform(Transform3D::new(basis_with_up(up.to_core().normalize()), centre));
        crate::physics::space::wait_for(self.rids.1);
    }

    pub fn set_height(&mut self, height: f32) {
        self.shape_as(Capsule::within(self.radius, height), self.up);
    }
}
