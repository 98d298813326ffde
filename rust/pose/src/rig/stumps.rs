//! Makes up a hand or a foot for each limb that has only two bones.

use std::borrow::Cow;

use glam::Affine3A;

use super::{Bone, Part, Parts, Tree};

/// The share of an upper bone's length that a lower one is taken to have.
const LOWER: f32 = 0.85;

pub fn complete(tree: &mut Cow<Tree>, parts: &mut Parts) {
    // One hand that is not found beside one that is has been misnamed, and is not missing.
    let is_lacking = |limb: &usize| {
        [*limb, limb ^ 1].iter().all(|it| !parts.contains_key(&Part::of_limb(*it)[2]))
    };
    for [upper, lower, end] in Vec::from_iter((0..4).filter(is_lacking).map(Part::of_limb)) {
        let Some(&stump) = parts.get(&lower).filter(|_| parts.contains_key(&upper)) else {
            continue;
        };
        // A limb that goes on by two more bones has a hand whose name is not known.
        let tip = tree.children(stump).next();
        if tip.is_some_and(|tip| tree.children(tip).next().is_some()) {
            continue;
        }
        // A rig's bones all point along the same axis of their own.
        let place = tip.map_or(tree.bones[stump].rest.translation * LOWER, |tip| {
            tree.bones[tip].rest.translation
        });
        let rest = Affine3A::from_translation(place.into());
        parts.insert(end, tree.bones.len());
        tree.to_mut().bones.push(Bone {
            name: String::new(),
            parent: Some(stump),
            rest,
            bind: None,
        });
    }
}
