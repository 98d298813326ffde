//! The script moves' part of a saved state.

use godot::prelude::*;
use traversal_core::MoveId;
use traversal_core::save::{CustomMemory, Plain};

use super::host::{children_of, id_of};
use super::{ScriptMoves, TraversalMove, plain};
use crate::convert::ToEngine;

/// Loaded memories that have not been handed to their moves yet.
pub struct Memories<'a>(Vec<(MoveId, &'a CustomMemory, AnyDictionary)>);

impl ScriptMoves {
    /// A move whose memory is not plain data is left out.
    pub fn save(&self) -> Vec<CustomMemory> {
        let saved = self.nodes().filter_map(|node| {
            let data = plain_memory(&node)?;
            let (name, node) = (saved_name(&node), node.bind());
            Some(CustomMemory::new(name, node.phase.to_string(), node.showing, data))
        });
        saved.collect()
    }

    /// `None` if one is damaged. One for a move that is not there is passed over.
    pub fn load<'a>(&self, saved: &'a [CustomMemory]) -> Option<Memories<'a>> {
        let found = self.nodes().filter_map(|node| {
            let name = saved_name(&node);
            Some((id_of(&node), saved.iter().find(|memory| memory.name == name)?))
        });
        let loaded = found.map(|(id, saved)| {
            let data = plain::load(&saved.data).filter(|_| !saved.phase.contains('\0'))?;
            Some((id, saved, data))
        });
        loaded.collect::<Option<_>>().map(Memories)
    }

    fn nodes(&self) -> impl Iterator<Item = Gd<TraversalMove>> {
        self.ranked.iter().filter_map(|(id, _)| id.to_engine())
    }
}

impl Memories<'_> {
    /// The move of that name, if the state has its memory.
    pub fn id_of(&self, name: &str) -> Option<MoveId> {
        self.0.iter().find(|(_, saved, _)| saved.name == name).map(|(id, ..)| *id)
    }

    pub fn hand_out(self) {
        for (id, saved, data) in self.0 {
            if let Some(mut node) = id.to_engine() {
                let mut node = node.bind_mut();
                (node.memory.0, node.phase, node.showing) =
                    (data, saved.phase.as_str().into(), saved.showing);
            }
        }
    }
}

/// Its node's name. An automatic one differs from run to run, so such moves are counted instead.
pub fn saved_name(node: &Gd<TraversalMove>) -> String {
    let is_unnamed = |node: &Gd<TraversalMove>| node.get_name().begins_with("@");
    let Some(body) = node.get_parent().filter(|_| is_unnamed(node)) else {
        return node.get_name().to_string();
    };
    let unnamed = children_of(&body).into_iter().filter_map(ToEngine::to_engine).filter(is_unnamed);
    format!("@{}", unnamed.take_while(|other| other != node).count())
}

/// The move's memory. One that is not plain data switches the move off.
pub(super) fn plain_memory(node: &Gd<TraversalMove>) -> Option<Plain> {
    let memory = node.bind().memory.0.clone();
    let saved = plain::save(&memory).inspect_err(|plain::NotPlain { path, problem }| {
        let cure =
            "Keep numbers, text, vectors, arrays and dictionaries there, and a node as its path";
        node.clone().bind_mut().fail(&format!("memory{path} {problem}. {cure}"));
    });
    saved.ok()
}
