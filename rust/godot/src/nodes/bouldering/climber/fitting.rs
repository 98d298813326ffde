//! Sizes the climber as a model is.

use godot::classes::EditorInterface;
use godot::prelude::*;
use traversal_limbs::Tuning;

use super::LimbClimber3D;
use crate::convert::node_refs::Passed;

#[godot_api(secondary)]
impl LimbClimber3D {
    /// Sets the lengths, the widths, [member body_height] and [member body_mass] from the first Skeleton3D in `model`, at its present scale. The mass is a guess from the height. If it cannot, it warns, returns false and changes nothing.
    #[func]
    fn fit_to(&mut self, model: Passed<Node3D>) -> bool {
        let model = model.0.ok_or_else(|| "The model is null or freed.".to_owned());
        let fitted =
            model.and_then(|model| crate::nodes::animator::measure(model, self.to_gd().upcast()));
        let fitted = fitted.and_then(|figure| {
            let mut it = Tuning::DEFAULT.with_trunk(figure.trunk);
            (it.arm_length, it.leg_length) = (figure.arm, figure.leg);
            (it.shoulder_width, it.hip_width) = (figure.shoulder_width, figure.hip_width);
            it.problem().map_or(Ok(it), |problem| Err(format!("Scale the model: {problem}")))
        });
        let Ok(it) = fitted.inspect_err(|problem| self.warn(&format!("cannot fit. {problem}")))
        else {
            return false;
        };
        (self.arm_length, self.leg_length, self.body_height) =
            (it.arm_length, it.leg_length, it.height);
        (self.shoulder_width, self.hip_width, self.body_mass) =
            (it.shoulder_width, it.hip_width, it.mass);
        true
    }
}

impl LimbClimber3D {
    pub(super) fn press_fit(&mut self) {
        let scene = self.base_mut().get("model_scene").try_to::<Gd<PackedScene>>().ok();
        let model = scene.and_then(|it| it.try_instantiate_as::<Node3D>());
        // A model has its scale only in the tree.
        if let Some(it) = &model {
            self.base_mut().add_child(it);
        }
        if self.fit_to(Passed(model.clone().or_else(|| Some(self.to_gd().upcast()))))
            && godot::init::is_editor_hint()
        {
            EditorInterface::singleton().mark_scene_as_unsaved();
        }
        if let Some(mut it) = model {
            it.queue_free();
        }
    }
}
