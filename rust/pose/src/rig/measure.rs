//! Makes a rig of a skeleton whose parts are known.

use glam::{Affine3A, Mat3A, Quat, Vec3};

use super::{Digit, Joint, LimbJoints, Link, Part, Parts, Rig, Tree, Unreadable, names};
use crate::build::{Build, LimbBuild};
use crate::limb::Limb;
use crate::math::{across, aimed, at, side_of};

/// Radians from the hand to each bone of a finger in a fist, and of a thumb.
const FIST: [f32; 3] = [1.35, 3.0, 4.0];
const THUMB_FIST: [f32; 3] = [0.25, 0.7, 1.3];

/// A limb whose middle joint stands out by this share of its length shows which way it bends.
const BENT: f32 = 0.15;

/// The cosine within which a direction is taken for the skeleton's nearest axis.
const ON_AXIS: f32 = 0.97;

/// The joints so far, with every bone's reference pose in the figure's own space.
struct Joints<'a> {
    tree: &'a Tree,
    poses: Vec<Affine3A>,
    list: Vec<Joint>,
}

impl Joints<'_> {
    fn place(&self, bone: usize) -> Vec3 {
        self.poses[bone].translation.into()
    }

    fn add(&mut self, bone: usize, parent: usize) -> usize {
        let from = self.list.get(parent).map_or(Vec3::ZERO, |parent| self.place(parent.bone));
        let (offset, axes) = (self.place(bone) - from, self.poses[bone].matrix3);
        self.list.push(Joint { bone, parent, offset, axes });
        self.list.len() - 1
    }

    fn add_chain(&mut self, bones: &[usize], mut parent: usize) -> Vec<usize> {
        let mut add = |bone: &usize| {
            parent = self.add(*bone, parent);
            parent
        };
        bones.iter().map(&mut add).collect()
    }

    /// `origin` is what the limb's root is measured from.
    fn add_limb(
        &mut self,
        parts: &Parts,
        index: usize,
        parent: usize,
        origin: Vec3,
    ) -> (LimbJoints, LimbBuild) {
        let bones = Part::of_limb(index).map(|part| parts[&part]);
        let collar = parts.get(&Part::Shoulder(index)).copied();
        let clavicle = collar.map(|bone| self.add(bone, parent));
        let chain = self.add_chain(&bones, clavicle.unwrap_or(parent));
        let [root, middle, end] = bones.map(|bone| self.place(bone));
        let (upper, lower) = (root.distance(middle), middle.distance(end));
        let axis = (end - root).normalize_or(Vec3::NEG_Y);
        let shown = (middle - root).reject_from_normalized(axis);
        let usual = if index < 2 { Vec3::Z } else { Vec3::NEG_Z };
        let bend =
            across(if shown.length() > BENT * (upper + lower) { shown } else { usual }, axis);
        let limb = Limb { root, middle, end, axis, bend };
        // An arm that is held out has its palm down, and one that is lowered keeps that roll.
        let forearm = (end - middle).normalize_or(axis);
        let back = Quat::from_rotation_arc(Vec3::X * side_of(index), forearm) * Vec3::Y;
        let end_turn = if index < 2 { aimed(forearm, back) } else { Quat::IDENTITY };
        let [upper_turn, lower_turn] = limb.bones();
        let joints = LimbJoints {
            clavicle,
            joints: [chain[0], chain[1], chain[2]],
            unturns: [upper_turn, lower_turn, end_turn].map(Quat::inverse),
            digits: Vec::new(),
        };
        let pivot = collar.map_or(root, |bone| self.place(bone)) - origin;
        (joints, LimbBuild { root: root - origin, pivot, upper, lower })
    }

    /// Gives the metres from the wrist to the furthest knuckle, if it has fingers.
    fn add_fingers(&mut self, arm: &mut LimbJoints, of_the_body: &[bool]) -> Option<f32> {
        let (tree, hand) = (self.tree, self.list[arm.joints[2]].bone);
        let children = |bone| tree.children(bone).filter(|it| of_the_body[*it]).collect::<Vec<_>>();
        // Some rigs have a second bone of the hand, from which the fingers start.
        let palm = std::iter::successors(Some(hand), |bone| match children(*bone)[..] {
            [only] if children(only).len() > 1 => Some(only),
            _ => None,
        });
        let (palm, frame) = (palm.last()?, arm.unturns[2].inverse());
        let mut longest = None;
        for first in children(palm) {
            let line = std::iter::successors(Some(first), |bone| children(*bone).first().copied());
            let mut bones: Vec<usize> = line.take(tree.bones.len()).collect();
            let is_thumb = bones.iter().any(|bone| names::is_thumb(&tree.bones[*bone].name));
            let reach = |bone: usize| self.place(bone).distance(self.place(hand));
            // A bone that starts near the wrist is in the palm.
            if !is_thumb && bones.len() > 3 && reach(bones[0]) < 0.6 * reach(bones[1]) {
                bones.remove(0);
            }
            let &[knuckle, next, ..] = &bones[..] else { continue };
            longest = [longest, Some(reach(knuckle))].into_iter().flatten().reduce(f32::max);
            let way = self.place(next) - self.place(knuckle);
            let toward = frame * if is_thumb { at(0.0, -1.0, 0.5) } else { Vec3::NEG_Y };
            let hinge = way.cross(toward).normalize_or(frame * Vec3::NEG_X);
            bones.truncate(3);
            let chain = self.add_chain(&bones, arm.joints[2]).into_iter();
            let fists = if is_thumb { THUMB_FIST } else { FIST };
            arm.digits.extend(chain.zip(fists).map(|(joint, fist)| Digit { joint, hinge, fist }));
        }
        longest
    }
}

pub fn rig(
    tree: &Tree,
    reference: &[Affine3A],
    of_the_body: &[bool],
    parts: Parts,
) -> Result<Rig, Unreadable> {
    let is_sound = |axes: Mat3A| axes.inverse().is_finite();
    let used = || parts.values().flat_map(|bone| tree.line(*bone));
    if !is_sound(tree.basis)
        || !used().all(|it| reference[it].is_finite() && is_sound(reference[it].matrix3))
    {
        return Err(Unreadable::Degenerate);
    }
    let mut to_figure = orientation(tree, reference, &parts);
    let poses = reference.iter().map(|pose| to_figure * *pose).collect();
    let mut joints = Joints { tree, poses, list: Vec::new() };
    check_places(&joints, &parts)?;
    let place = |part: Part| Vec3::from((to_figure * reference[parts[&part]]).translation);
    let hips = place(Part::UpperLeg(0)).midpoint(place(Part::UpperLeg(1)));
    let shoulders = place(Part::UpperArm(0)).midpoint(place(Part::UpperArm(1)));
    let (head_place, ankle_place) = (place(Part::Head), place(Part::Foot(1)));
    let toes = parts.contains_key(&Part::Toes(1)).then(|| place(Part::Toes(1)));

    joints.add(parts[&Part::Hips], 0);
    joints.list[0].offset -= hips;
    let [mut left_leg, mut right_leg] = [2, 3].map(|limb| joints.add_limb(&parts, limb, 0, hips));
    for (side, (leg, _)) in [&mut left_leg, &mut right_leg].into_iter().enumerate() {
        let joint = parts.get(&Part::Toes(side)).map(|bone| joints.add(*bone, leg.joints[2]));
        leg.digits.extend(joint.map(|joint| Digit { joint, hinge: Vec3::X, fist: 0.0 }));
    }
    let mut back = tree.path(parts[&Part::Hips], parts[&Part::Head]);
    back.retain(|bone| of_the_body[*bone] && !parts.values().any(|part| part == bone));
    let fork = tree.fork(parts[&Part::UpperArm(0)], parts[&Part::UpperArm(1)]);
    let below_shoulders = back.iter().take_while(|it| joints.place(**it).y < shoulders.y).count();
    let in_spine =
        back.iter().position(|it| Some(*it) == fork).map_or(below_shoulders, |it| it + 1);
    let spine = joints.add_chain(&back[..in_spine], 0);
    let chest = spine.last().copied().unwrap_or(0);
    let neck = joints.add_chain(&back[in_spine..], chest);
    let head = joints.add(parts[&Part::Head], neck.last().copied().unwrap_or(chest));
    let spine_places: Vec<Vec3> =
        [hips].into_iter().chain(back[..in_spine].iter().map(|it| joints.place(*it))).collect();
    let chest_place = spine_places[in_spine];
    let mut arms = [0, 1].map(|limb| joints.add_limb(&parts, limb, chest, chest_place));
    let palms = arms.each_mut().map(|(arm, _)| joints.add_fingers(arm, of_the_body));

    let leg = right_leg.1.upper + right_leg.1.lower;
    let lowest = toes.map_or(ankle_place.y, |toes| toes.y.min(ankle_place.y));
    // Models stand on their origin. For one that does not, the soles are guessed at.
    let stands = lowest > -0.01 * leg && (0.02 * leg..0.6 * leg).contains(&ankle_place.y);
    let floor = if stands { 0.0 } else { (ankle_place.y - 0.1 * leg).min(lowest - 0.02 * leg) };
    let ankle = ankle_place.y - floor;
    let ball = toes.map(|toes| (toes - ankle_place).with_x(0.0)).filter(|ball| ball.z < 0.0);
    let back_length = head_place.y - hips.y;
    let crown = crown(tree, &parts, to_figure * reference[parts[&Part::Head]]);
    let [left_arm, right_arm] = arms;
    let build = Build {
        spine: spine_places.windows(2).map(|pair| pair[1] - pair[0]).collect(),
        neck: head_place - chest_place,
        crown: crown.unwrap_or(0.33 * back_length).clamp(0.2 * back_length, 1.5 * back_length),
        limbs: [left_arm.1, right_arm.1, left_leg.1, right_leg.1],
        ankle,
        ball: ball.unwrap_or(at(0.0, -0.7 * ankle, 0.16 * leg)),
        palm: palms[1].unwrap_or(0.16 * back_length).min(0.6 * right_arm.1.lower),
        trunk: shoulders.y - hips.y,
    };
    to_figure.translation.y -= floor;
    let (limbs, joints) = ([left_arm.0, right_arm.0, left_leg.0, right_leg.0], joints.list);
    let links = links(tree, reference, &joints);
    Ok(Rig {
        build,
        joints,
        spine,
        neck,
        head,
        limbs,
        parts,
        links,
        to_figure,
        real_bones: tree.bones.len(),
    })
}

/// From the skeleton's space to metres, with the figure upright and facing -Z.
fn orientation(tree: &Tree, reference: &[Affine3A], parts: &Parts) -> Affine3A {
    let place = |part: Part| Vec3::from(tree.basis * reference[parts[&part]].translation);
    let axes = [tree.basis.x_axis, tree.basis.y_axis, tree.basis.z_axis].map(Vec3::from);
    let snapped = |way: Vec3| {
        let way = way.normalize_or(Vec3::Y);
        let mut near = axes.iter().flat_map(|axis| [axis.normalize(), -axis.normalize()]);
        near.find(|axis| axis.dot(way) > ON_AXIS).unwrap_or(way)
    };
    let up = snapped(place(Part::Head) - place(Part::Foot(0)).midpoint(place(Part::Foot(1))));
    let right = snapped(place(Part::UpperLeg(1)) - place(Part::UpperLeg(0)));
    let turn = crate::math::standing(up, up.cross(right)).inverse();
    Affine3A { matrix3: Mat3A::from_quat(turn) * tree.basis, ..Affine3A::IDENTITY }
}

fn check_places(joints: &Joints, parts: &Parts) -> Result<(), Unreadable> {
    let place = |part: Part| joints.place(parts[&part]);
    let least = 1e-2 * place(Part::Head).distance(place(Part::Foot(0)));
    let is_shared = |part: &Part| parts.values().filter(|bone| **bone == parts[part]).count() > 1;
    let short =
        (0..4).map(Part::of_limb).flat_map(|[upper, lower, end]| [(upper, lower), (lower, end)]);
    let mut short = short.filter(|(from, to)| place(*from).distance(place(*to)) <= least);
    let is_headless = place(Part::Head).y - place(Part::UpperLeg(0)).y <= least;
    let misplaced = parts.keys().copied().rfind(is_shared).or(short.next().map(|(_, to)| to));
    misplaced
        .or(is_headless.then_some(Part::Head))
        .map_or(Ok(()), |it| Err(Unreadable::Misplaced(it)))
}

/// From the head's bone, whose pose in the figure's space is `head`, to the top of the meshes.
fn crown(tree: &Tree, parts: &Parts, head: Affine3A) -> Option<f32> {
    let from_mesh = head * tree.bones[parts[&Part::Head]].bind?.inverse();
    let [one, other] = tree.bounds?.map(|corner| from_mesh.transform_point3(corner).y);
    Some(one.max(other) - head.translation.y).filter(|crown| *crown > 0.0)
}

fn links(tree: &Tree, reference: &[Affine3A], joints: &[Joint]) -> Vec<Link> {
    let mut is_linked = vec![false; tree.bones.len()];
    joints.iter().flat_map(|joint| tree.line(joint.bone)).for_each(|bone| is_linked[bone] = true);
    let mut links: Vec<Link> = Vec::new();
    for bone in tree.in_order().into_iter().filter(|bone| is_linked[*bone]) {
        let above = tree.line(bone).nth(1);
        links.push(Link {
            bone,
            parent: links.iter().position(|link| Some(link.bone) == above),
            joint: joints.iter().position(|joint| joint.bone == bone),
            reference: above
                .map_or(reference[bone], |it| reference[it].inverse() * reference[bone]),
        });
    }
    links
}
