//! What one tick makes of the figure: its trunk, and where its limbs are to end.

use glam::{FloatExt, Quat, Vec3};

use crate::build::Build;
use crate::math::{at, bow, ramp, side_of, tilt, twist};

/// Radians that the head turns on the chest: to each side, up and down.
const HEAD_TURN: f32 = 1.1;
const HEAD_UP: f32 = 0.85;
const HEAD_DOWN: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// Between the hip joints.
    pub hips: Vec3,
    pub pelvis: Quat,
    pub chest: Quat,
    pub head: Quat,
    pub limbs: [Goal; 4],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    /// The wrist or the ankle.
    pub at: Vec3,
    /// The fingers or toes are ahead, and the palm or sole is down.
    pub turn: Quat,
    /// How much `turn` counts. At 0 the hand or foot follows its limb.
    pub aim: f32,
    /// Radians that the elbow or knee is swung outward.
    pub swivel: f32,
    /// From 0 for a free limb to 1 for a planted one.
    pub hold: f32,
    /// From 0 for a flat hand to 1 for a fist, or the radians that the toes are bent up.
    pub curl: f32,
    /// How far the shoulder has left its place, which only its owner's view allows.
    pub slip: Vec3,
}

impl Goal {
    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        // A turn that does not count must not swing one that does.
        let turned = share * to.aim / self.aim.lerp(to.aim, share).max(f32::EPSILON);
        Self {
            at: self.at.lerp(to.at, share),
            turn: self.turn.lerp(to.turn, turned.clamp(0.0, 1.0)),
            aim: self.aim.lerp(to.aim, share),
            swivel: self.swivel.lerp(to.swivel, share),
            hold: self.hold.lerp(to.hold, share),
            curl: self.curl.lerp(to.curl, share),
            slip: self.slip.lerp(to.slip, share),
        }
    }

    pub fn swivelled(self, swivel: f32) -> Self {
        Self { swivel, ..self }
    }

    pub fn curled(self, curl: f32) -> Self {
        Self { curl, ..self }
    }

    /// A free limb that ends `at` a place.
    pub fn free(at: Vec3) -> Self {
        Self { at, curl: 0.25, ..Self::default() }
    }
}

impl Stance {
    /// A trunk that is bowed by `lean`, partly at the hips and partly in the spine. Its limbs have
    /// yet to be placed.
    pub fn leaning(hips: Vec3, frame: Quat, lean: f32) -> Self {
        let (pelvis, chest) = (frame * bow(0.7 * lean), frame * bow(1.15 * lean));
        Self { hips, pelvis, chest, head: frame, limbs: [Goal::free(hips); 4] }
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            hips: self.hips.lerp(to.hips, share),
            pelvis: self.pelvis.lerp(to.pelvis, share),
            chest: self.chest.lerp(to.chest, share),
            head: self.head.lerp(to.head, share),
            limbs: std::array::from_fn(|limb| self.limbs[limb].lerp(&to.limbs[limb], share)),
        }
    }

    pub fn is_finite(&self) -> bool {
        let is_sound = |goal: &Goal| {
            (goal.at * (goal.aim + goal.swivel + goal.hold + goal.curl)).is_finite()
                && goal.turn.is_finite()
        };
        (self.pelvis * self.chest * self.head * self.hips).is_finite()
            && self.limbs.iter().all(is_sound)
    }

    /// The turn of one length of [`Build::spine`]. The one past the last is the chest's.
    pub fn spine_turn(&self, build: &Build, length: usize) -> Quat {
        self.pelvis.lerp(self.chest, length as f32 / build.spine.len().max(1) as f32)
    }

    pub fn chest_place(&self, build: &Build) -> Vec3 {
        let lengths = build.spine.iter().enumerate();
        self.hips + lengths.map(|(index, way)| self.spine_turn(build, index) * *way).sum::<Vec3>()
    }

    /// The head's bone, at the top of the neck.
    pub fn head_place(&self, build: &Build) -> Vec3 {
        self.chest_place(build) + self.chest * build.neck
    }

    /// The shoulder at ease, or the hip joint.
    pub fn root(&self, build: &Build, limb: usize) -> Vec3 {
        match limb {
            0 | 1 => self.chest_place(build) + self.chest * build.limbs[limb].root,
            _ => self.hips + self.pelvis * build.limbs[limb].root,
        }
    }

    /// Moves the trunk. Limbs go along as far as they are free.
    pub fn shift(&mut self, by: Vec3) {
        self.hips += by;
        self.limbs.iter_mut().for_each(|goal| goal.at += by * (1.0 - goal.hold));
    }

    /// Moves all of it.
    pub fn carry(&mut self, by: Vec3) {
        self.hips += by;
        self.limbs.iter_mut().for_each(|goal| goal.at += by);
    }

    /// Turns the trunk about the hips. Arms go along as far as they are free.
    pub fn tip(&mut self, turn: Quat) {
        (self.pelvis, self.chest) = (turn * self.pelvis, turn * self.chest);
        for goal in &mut self.limbs[..2] {
            goal.at = (self.hips + turn * (goal.at - self.hips)).lerp(goal.at, goal.hold);
        }
    }

    /// Turns the head toward `way`, as far as a neck does. It gives up on what is behind it.
    pub fn look(&mut self, way: Vec3) {
        let way = self.chest.inverse() * way.normalize_or(self.chest * Vec3::NEG_Z);
        let (round, rise) = ((-way.x).atan2(-way.z), way.y.clamp(-1.0, 1.0).asin());
        // Straight up, any turn would do, so it must not count.
        let sure = ramp(round.abs(), 2.6, 1.7) * ramp(way.y.abs(), 1.0, 0.7);
        let round = round.clamp(-HEAD_TURN, HEAD_TURN) * sure;
        // A neck that is turned has less left to nod with.
        let left = 1.0 - 0.55 * round.abs() / HEAD_TURN;
        self.head = self.chest * twist(round) * bow(-rise.clamp(-HEAD_DOWN * left, HEAD_UP * left));
    }

    /// A free limb by its angles in `frame`: `swing` ahead from hanging, `spread` to its side, and
    /// `bend` at the elbow or knee.
    pub fn angled(&self, build: &Build, limb: usize, frame: Quat, angles: [f32; 3]) -> Goal {
        let ([swing, spread, bend], sizes) = (angles, &build.limbs[limb]);
        let lower = swing + if limb < 2 { bend } else { -bend };
        let hanging = |angle: f32| at(0.0, -angle.cos(), angle.sin());
        let reach = hanging(swing) * sizes.upper + hanging(lower) * sizes.lower;
        let goal =
            Goal::free(self.root(build, limb) + frame * tilt(-side_of(limb) * spread) * reach);
        if limb < 2 { goal } else { goal.curled(0.0) }
    }

    /// Sets a free arm by [`Stance::angled`], on the chest.
    pub fn set_arm(&mut self, build: &Build, arm: usize, [swing, spread, bend]: [f32; 3]) {
        let spread = spread + 0.45 * build.stockiness() * ramp(spread, 1.2, 0.2);
        self.limbs[arm] = self.angled(build, arm, self.chest, [swing, spread, bend]);
    }

    /// Sets a free leg by [`Stance::angled`], on the pelvis. `foot` is 0 or 1.
    pub fn set_leg(&mut self, build: &Build, foot: usize, angles: [f32; 3]) {
        self.limbs[2 + foot] = self.angled(build, 2 + foot, self.pelvis, angles);
    }

    /// From 1 for a `point` that a limb gets to, down to 0 for one well beyond it.
    pub fn reaches(&self, build: &Build, limb: usize, point: Vec3) -> f32 {
        ramp(self.root(build, limb).distance(point) / build.length(limb), 1.2, 0.97)
    }

    /// Takes a limb `weight` of the way to `goal`.
    pub fn reach(&mut self, limb: usize, goal: Goal, weight: f32) {
        self.limbs[limb] = self.limbs[limb].lerp(&goal, weight);
    }
}
