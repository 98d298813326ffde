//! Finds the parts of a humanoid by the shape of its skeleton, for names that say nothing.

use glam::Vec3;

use super::{Part, Parts, Tree};
use crate::math::side_of;

/// `places` are those of an upright figure that faces along Z, one way or the other.
pub fn find(tree: &Tree, of_the_body: &[bool], places: &[Vec3]) -> Option<Parts> {
    let bones = || (0..places.len()).filter(|it| of_the_body[*it] && tree.line(*it).count() > 2);
    let most = |score: &dyn Fn(usize) -> Option<f32>| {
        let scored = bones().filter_map(|bone| Some((bone, score(bone)?)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(bone, _)| bone)
    };
    let top = most(&|bone| Some(places[bone].y))?;
    let aside = |bone: usize, side| (places[bone].x - places[top].x) * side_of(side);
    // The depth tells a foot from a loose bone that lies with it.
    let low = |bone: usize| 1e-3 * tree.line(bone).count() as f32 - places[bone].y;
    let [Some(low_left), Some(low_right)] =
        [0, 1].map(|side| most(&|bone| (aside(bone, side) > 1e-3).then(|| low(bone))))
    else {
        return None;
    };
    let hips = tree.fork(low_left, low_right)?;
    let is_leg = |bone| [low_left, low_right].iter().any(|it| tree.fork(bone, *it) != Some(hips));
    let [Some(far_left), Some(far_right)] =
        [0, 1].map(|side| most(&|bone| (!is_leg(bone)).then(|| aside(bone, side))))
    else {
        return None;
    };
    let chest = tree.fork(far_left, far_right)?;
    let neck = tree.path(chest, top);
    let mut parts = Parts::from([(Part::Hips, hips), (Part::Head, *neck.get(1).or(neck.first())?)]);

    let [arms, legs] =
        [(chest, [far_left, far_right]), (hips, [low_left, low_right])].map(|(fork, tips)| {
            tips.map(|tip| {
                tree.path(fork, tip).into_iter().filter(|it| of_the_body[*it]).collect::<Vec<_>>()
            })
        });
    // The two long bones are the longest pair in a row.
    let start_of = |path: &[usize]| {
        let length = |index: usize| places[path[index]].distance(places[path[index + 1]]);
        let size = |index: &usize| length(*index) * length(index + 1);
        (0..path.len().checked_sub(2)?).max_by(|a, b| size(a).total_cmp(&size(b)))
    };
    let ankle = legs[0][start_of(&legs[0])? + 2];
    // With no toes to tell by, it faces as a glTF model does.
    let faces_plus_z = places[low_left].z >= places[ankle].z;
    for found in 0..2 {
        let side = if faces_plus_z { 1 - found } else { found };
        let (arm, leg) = (&arms[found], &legs[found]);
        let (shoulder, hip) = (start_of(arm)?, start_of(leg)?);
        parts.extend(shoulder.checked_sub(1).map(|index| (Part::Shoulder(side), arm[index])));
        let arm = Part::LIMB[1..4].iter().zip(&arm[shoulder..]);
        let leg = Part::LIMB[4..].iter().zip(&leg[hip..]);
        parts.extend(arm.chain(leg).map(|(part, bone)| (part(side), *bone)));
    }
    Some(parts)
}
