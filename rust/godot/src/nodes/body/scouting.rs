//! What surveys and agents do with a body.

use glam::Vec3;
use godot::prelude::*;
use traversal_core::{Button, Event, Intent, Memory, Reason};
use traversal_nav::bake::State;
use traversal_nav::chart::Terrain;

use super::{Order, TraversalBody3D};
use crate::convert::ToCore;
use crate::nodes::script_move::TraversalMove;

impl TraversalBody3D {
    /// Its own moves that are on, and have a `survey_button`.
    pub(crate) fn surveyed_moves(&self) -> Vec<Gd<TraversalMove>> {
        let children = self.base().get_children();
        let moves =
            children.iter_shared().filter_map(|child| child.try_cast::<TraversalMove>().ok());
        moves.filter(|it| it.bind().enabled && !it.bind().survey_button.is_empty()).collect()
    }

    pub(crate) fn survey_buttons(&self) -> Vec<String> {
        self.surveyed_moves().iter().map(|it| it.bind().survey_button.to_string()).collect()
    }

    /// [`Self::set_intent`], with the extra buttons that a pilot holds. It leaves a script's others alone.
    pub(crate) fn take_pilot_s_intent(&mut self, intent: &Intent, last: &Intent) {
        self.set_intent(intent);
        if intent.extra != last.extra {
            for name in self
                .survey_buttons()
                .into_iter()
                .chain([Button::NO_CLIMB, Button::PRONE].map(String::from))
            {
                self.set_button(name.as_str().into(), intent.holds(Button::named(&name)));
            }
        }
    }

    /// The tuning with its curves.
    pub(crate) fn with_curves(
        &mut self,
        mut tuning: traversal_core::Tuning,
    ) -> traversal_core::Tuning {
        self.read_curves(&mut tuning);
        tuning
    }

    pub(crate) fn start_afresh(&mut self, feet: Vec3, terrain: Terrain) {
        self.then_send(|body| body.order(Order::Cancel(Reason::Teleported)));
        self.hold_only(&[]);
        self.with_memory(|memory, _| *memory = Memory::new(terrain == Terrain::Low));
        let _cannot_act = self
            .then_send(|body| body.with_dispatcher(|it| it.put(feet, terrain == Terrain::Water)));
    }

    /// A tick that scripts see as replayed, so that they make no sound and leave no trace.
    pub(crate) fn rehearse(
        &mut self,
        intent: &Intent,
        delta: f32,
        events: &mut Vec<Event>,
    ) -> State {
        self.take_pilot_s_intent(intent, &self.intent(Basis::IDENTITY));
        self.status.note_load();
        self.status.set_replaying(true);
        let _cannot_act = self.then_send(|body| {
            body.with_dispatcher(|it| {
                it.tick(delta);
                events.extend(it.body().events().iter().cloned());
            })
        });
        let (feet, velocity) =
            (self.base().get_position().to_core(), self.base().get_velocity().to_core());
        State { report: self.status.report, feet, velocity }
    }
}
