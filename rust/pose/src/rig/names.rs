//! Finds the parts of a humanoid by the names that its bones commonly have.

use heck::ToSnakeCase;

use super::{Bone, Part, Parts, Tree};

/// Words in the names of bones that steer or help the others.
const HELPERS: [&str; 22] = [
    "ik", "fk", "ctrl", "control", "pole", "target", "twist", "roll", "leaf", "slot", "handslot",
    "mch", "org", "end", "tip", "nub", "tweak", "share", "socket", "attach", "helper", "vb",
];

/// What the last word or two of a name may be. The rows are in the order of [`Part::LIMB`].
const LIMB_NAMES: [&[&str]; 8] = [
    &["clavicle", "collar", "collarbone", "shoulder"],
    &["upperarm", "uparm", "armupper", "arm", "shldr", "bicep"],
    &["lowerarm", "forearm", "loarm", "armlower", "elbow"],
    &["hand", "wrist"],
    &["upperleg", "upleg", "legupper", "thigh", "hip"],
    &["lowerleg", "loleg", "leglower", "shin", "calf", "knee", "leg"],
    &["foot", "ankle"],
    &["toes", "toe", "toebase", "ball"],
];

struct Name {
    /// Without numbers or the side.
    words: Vec<String>,
    side: Option<usize>,
}

impl Name {
    fn of(name: &str) -> Self {
        let spaced = name.replace(|letter: char| letter.is_ascii_digit(), " ").to_snake_case();
        let side_of = |word: &str| ["l", "r", "left", "right"].iter().position(|it| *it == word);
        Self {
            words: spaced.split('_').filter(|it| side_of(it).is_none()).map(Into::into).collect(),
            side: spaced.split('_').find_map(side_of).map(|index| index % 2),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|it| it == word)
    }

    /// Its last `count` words, as one.
    fn ending(&self, count: usize) -> String {
        let is_filler =
            |word: &&String| ["jnt", "joint", "bone", "def", "x"].contains(&word.as_str());
        let words: Vec<&str> =
            self.words.iter().filter(|it| !is_filler(it)).map(String::as_str).collect();
        words[words.len().saturating_sub(count)..].concat()
    }

    /// The row of [`LIMB_NAMES`], and the place in it.
    fn limb_part(&self) -> Option<(usize, usize)> {
        [2, 1].into_iter().find_map(|count| {
            let ending = self.ending(count);
            let mut rows = LIMB_NAMES.iter().enumerate();
            rows.find_map(|(row, names)| Some((row, names.iter().position(|it| *it == ending)?)))
        })
    }
}

/// For each bone, whether it may be a part of the body.
pub fn of_the_body(tree: &Tree) -> Vec<bool> {
    let names: Vec<Name> = tree.bones.iter().map(|bone| Name::of(&bone.name)).collect();
    // Rigify marks the bones that move the skin, and has the same names again without the mark.
    // Retargeting renames the ones that matter, and leaves the mark on the rest.
    let is_retargeted = tree.bones.iter().any(|bone| bone.name == Part::UpperArm(0).name());
    let is_marked = !is_retargeted && names.iter().filter(|name| name.has("def")).count() >= 14;
    let is_helper = |name: &Name| HELPERS.iter().any(|word| name.has(word));
    // Some rigs have a control in capitals beside the bone of the same name.
    let is_control = |own: &str| {
        own == own.to_uppercase()
            && tree.bones.iter().any(|it| it.name != own && it.name.eq_ignore_ascii_case(own))
    };
    let is_body = |(name, bone): (&Name, &Bone)| {
        !is_helper(name) && !is_control(&bone.name) && (!is_marked || name.has("def"))
    };
    names.iter().zip(&tree.bones).map(is_body).collect()
}

pub fn is_thumb(name: &str) -> bool {
    Name::of(name).has("thumb")
}

pub fn find(tree: &Tree, of_the_body: &[bool]) -> Parts {
    let mut bones: Vec<usize> = (0..tree.bones.len()).filter(|bone| of_the_body[*bone]).collect();
    bones.sort_by_key(|bone| (tree.bones[*bone].bind.is_none(), tree.line(*bone).count()));
    let names: Vec<_> =
        bones.iter().map(|bone| (*bone, Name::of(&tree.bones[*bone].name))).collect();
    let central = |endings: &'static [&str]| {
        let is_it = move |name: &Name| name.side.is_none() && endings.contains(&&*name.ending(1));
        names.iter().filter(move |(_, name)| is_it(name)).map(|(bone, _)| *bone)
    };
    let mut parts = Parts::new();
    for side in 0..2 {
        let mut rows: [Vec<(usize, usize)>; 8] = Default::default();
        for (bone, name) in names.iter().filter(|(_, name)| name.side == Some(side)) {
            if let Some((row, rank)) = name.limb_part() {
                rows[row].push((*bone, rank));
            }
        }
        // Where a rig has both, a "hip" is not the thigh and a "leg" is not the shin.
        [4, 5].into_iter().for_each(|row| rows[row].sort_by_key(|(_, rank)| *rank));
        // With no other name for the upper bone, "shoulder" and "leg" mean that.
        for (lent, upper) in [(0, 1), (5, 4)] {
            let is_vague = |(_, rank): &(usize, usize)| *rank == LIMB_NAMES[lent].len() - 1;
            let vague = rows[lent].iter().position(is_vague);
            let is_spare = lent == 0 || rows[lent].len() > 1;
            if let Some(index) = vague.filter(|_| rows[upper].is_empty() && is_spare) {
                rows[upper] = vec![rows[lent].remove(index)];
            }
        }
        for (part, row) in Part::LIMB.into_iter().zip(rows) {
            parts.extend(row.first().map(|(bone, _)| (part(side), *bone)));
        }
    }
    // Rigify calls everything from the hips to the head "spine".
    let is_all_spine = central(&["spine"]).count() >= 5 && central(&["neck"]).count() == 0;
    let mut spine = central(&["spine"]).filter(|_| is_all_spine);
    let (first, last) = (spine.next(), spine.next_back());
    parts.extend(central(&["hips", "hip", "pelvis"]).next().or(first).map(|it| (Part::Hips, it)));
    parts.extend(central(&["head"]).next().or(last).map(|it| (Part::Head, it)));
    parts
}
