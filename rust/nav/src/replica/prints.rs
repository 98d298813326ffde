//! Enough of a level to tell later whether it has changed.

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use traversal_core::level::form::Form;

use super::{Bounds, Level, Solid};
use traversal_core::task::pause;

/// Metres, or radians, by which a thing may have moved and be the same.
const SAME_PLACE: f32 = 0.004;

/// For each thing, a checksum of what it is, and where it is. They are sorted by [`rank`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prints(Vec<(u32, Affine3A)>);

/// Along a line that the rows of no level follow.
fn rank(pose: &Affine3A) -> f32 {
    Vec3::from(pose.translation).dot(Vec3::new(0.47, 0.31, 0.19))
}

/// To the millimetre, since a scene file may round the rest away.
fn checksum(kind: &str, numbers: impl IntoIterator<Item = f32>) -> u32 {
    let numbers =
        numbers.into_iter().flat_map(|it| ((it * 1e3 + 0.37).floor() as i32).to_le_bytes());
    crc32fast::hash(&kind.bytes().chain(numbers).collect::<Vec<u8>>())
}

fn checksum_of(form: &Form) -> u32 {
    let of_points = |kind, points: &[Vec3]| checksum(kind, points.iter().flat_map(Vec3::to_array));
    match form {
        Form::Box { half_size } => of_points("box", &[*half_size]),
        Form::Capsule { radius, half_axis } => checksum("capsule", [*radius, *half_axis]),
        Form::Cylinder { radius, half_height } => checksum("cylinder", [*radius, *half_height]),
        Form::Hull(points) => of_points("hull", points),
        Form::Triangles(corners) => of_points("triangles", corners),
        Form::Terrain { heights, width } => {
            let heights = heights.iter().map(|it| if it.is_nan() { f32::MIN } else { *it });
            checksum("terrain", heights.chain([*width as f32]))
        }
        Form::Ground { normal, distance } => of_points("plane", &[*normal, Vec3::X * *distance]),
    }
}

impl Prints {
    /// Places are relative to `frame`, so a level that moves together with that stays the same.
    /// Fixed things that are outside `within` are left out.
    pub async fn of(level: &Level, frame: Affine3A, within: Bounds) -> Self {
        let (mut prints, mut forms) = (Vec::new(), FxHashMap::default());
        let mut groups = vec![("solid", Affine3A::IDENTITY, &level.solids)];
        groups.push(("water", Affine3A::IDENTITY, &level.water));
        for part in &level.parts {
            groups.extend(part.stops.iter().map(|stop| ("part", *stop, &part.solids)));
        }
        for (role, base, solids) in groups {
            for Solid { form, pose, material: it } in solids {
                let own = forms.entry(std::sync::Arc::as_ptr(form) as usize);
                let (own, bounds) =
                    *own.or_insert_with(|| (checksum_of(form), Bounds::of_form(form)));
                if role != "part" && bounds.is_some_and(|it| !it.moved(*pose).touches(within)) {
                    continue;
                }
                let marks = [it.is_climbable, it.is_hookable, it.is_climbing_surface];
                prints.push((own ^ checksum(role, marks.map(f32::from)), base * *pose));
                pause().await;
            }
        }
        for (_, rail) in level
            .network
            .rails
            .all()
            .filter(|(_, rail)| rail.enabled && Bounds::of(rail.points()).touches(within))
        {
            let what = checksum(rail.kind.name(), []);
            let at = |point: Vec3| Affine3A { translation: point.into(), ..rail.pose };
            prints.extend(rail.points().map(|point| (what, at(point))));
        }
        for id in level.network.ids() {
            let Some(grip) =
                level.network.grip(id).filter(|it| it.enabled && within.contains(it.position()))
            else {
                continue;
            };
            let links = level.network.ways_from(id).map(|it| checksum("", it.direction.to_array()));
            let own = checksum("grip", [grip.can_hang, grip.can_mount].map(f32::from));
            prints.push((links.fold(own, u32::wrapping_add), grip.pose));
        }
        let volumes = level
            .ladder_volumes
            .values()
            .filter(|it| Bounds::of_box(it.0, Vec3::splat(2.0)).touches(within));
        prints.extend(volumes.map(|it| (checksum("ladder", []), it.0)));
        let to_frame = frame.inverse();
        prints.iter_mut().for_each(|(_, pose)| *pose = to_frame * *pose);
        prints.sort_by(|a, b| rank(&a.1).total_cmp(&rank(&b.1)));
        Self(prints)
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.is_within(other) && other.is_within(self)
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|(what, pose)| {
            let first = other.0.partition_point(|it| rank(&it.1) < rank(pose) - SAME_PLACE);
            let mut near =
                other.0[first..].iter().take_while(|it| rank(&it.1) <= rank(pose) + SAME_PLACE);
            near.any(|(its, place)| its == what && place.abs_diff_eq(*pose, SAME_PLACE))
        })
    }
}
