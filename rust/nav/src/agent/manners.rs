//! How an agent shares a floor with others, and keeps to it while it does.

use glam::Vec3;

use super::Situation;
use super::crowd::Neighbour;

/// Metres ahead within which another agent is steered round, and those that are left between the two.
const NOTICE: f32 = 2.0;
const ELBOW_ROOM: f32 = 0.15;

/// Metres ahead that there has to be floor, for a step off the route.
const FOOTING: f32 = 0.45;

impl Situation<'_> {
    fn neighbours(&self) -> impl Iterator<Item = &Neighbour> {
        let is_level = |it: &&Neighbour| {
            self.sense.tuning.up.of(it.feet - self.sense.feet).abs()
                < self.sense.tuning.crouch_height
        };
        self.crowd.near(self.id, self.sense.feet, NOTICE).filter(|_| self.is_solid).filter(is_level)
    }

    /// The nearest agent that it would run into along `way`, with the metres ahead and to the right that it is.
    pub(super) fn neighbour_ahead(&self, way: Vec3, within: f32) -> Option<(&Neighbour, f32, f32)> {
        let (right, radius) = (self.sense.tuning.up.right_of(way), self.sense.tuning.radius);
        let placed = self.neighbours().map(|it| {
            (it, self.sense.toward(it.feet).dot(way), self.sense.toward(it.feet).dot(right))
        });
        let in_the_way = placed.filter(|(it, ahead, aside)| {
            (0.0..within + radius + it.radius).contains(ahead)
                && aside.abs() < radius + it.radius + ELBOW_ROOM
        });
        in_the_way.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// With no chart it cannot tell, and says yes.
    pub(super) fn has_footing(&self, way: Vec3) -> bool {
        let feet = self.sense.feet;
        self.map.is_none_or(|map| map.has_footing(feet, feet + way.normalize_or_zero() * FOOTING))
    }

    /// `way`, bent round an agent that is less than `left` metres ahead. Two that meet keep to the right.
    pub(super) fn passing(&self, way: Vec3, left: f32) -> Vec3 {
        let Some((other, ahead, aside)) = self.neighbour_ahead(way, left) else { return way };
        if other.velocity.dot(way) > 0.8 * self.sense.tuning.walk_speed {
            return way;
        }
        let (right, room) = (
            self.sense.tuning.up.right_of(way),
            self.sense.tuning.radius + other.radius + ELBOW_ROOM,
        );
        let sides = if aside > ELBOW_ROOM { [-1.0, 1.0] } else { [1.0, -1.0] };
        let bent = sides.map(|side| {
            (way * (ahead - room).max(0.25) + right * (aside + side * room)).normalize()
        });
        // The far side is only for an agent that will not step aside itself.
        let choices = if other.velocity.length() < 0.5 { &bent[..] } else { &bent[..1] };
        choices.iter().copied().find(|it| self.has_footing(*it)).unwrap_or(way)
    }

    /// What the engine's avoidance makes of `input`, as far as there is floor for that.
    pub(super) fn avoiding(&mut self, input: Vec3, speed: f32) -> Vec3 {
        let Some(safe) = self.engine.avoid(input * speed) else { return input };
        let safe = self.sense.tuning.up.flat(safe) / speed;
        match safe.distance(input) < 0.1 || self.has_footing(safe) {
            true => safe,
            false => input,
        }
    }

    /// The step that a waiting agent takes out of the way of those whose turn it is.
    pub(super) fn making_way(&self) -> Vec3 {
        let (sense, up) = (&self.sense, self.sense.tuning.up);
        let steps = self.crowd.turns.granted().filter(|(id, _)| *id != self.id).filter_map(
            |(id, claim)| {
                let (off, room) = (
                    sense.feet - claim.nearest(sense.feet),
                    sense.tuning.radius + claim.radius + 2.0 * ELBOW_ROOM,
                );
                let holder =
                    self.neighbours().find(|it| it.id == id).map(|it| -sense.toward(it.feet));
                let back = holder.filter(|it| it.length() < room + ELBOW_ROOM);
                let onward = up.heading(claim.points[1] - claim.points[0]).unwrap_or_default();
                let away = up.heading(off).unwrap_or(up.right_of(onward));
                let choices = [
                    (off.length() < room).then_some(away),
                    back.map(Vec3::normalize_or_zero),
                    (off.length() < room).then_some(onward),
                ];
                choices.into_iter().flatten().find(|it| self.has_footing(*it))
            },
        );
        steps.sum::<Vec3>().normalize_or_zero() * 0.6
    }
}
