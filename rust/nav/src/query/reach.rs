//! Where a player can get to, and back from.

use glam::Vec3;
use pathfinding::prelude::bfs_reach;

use super::rules::{Filter, Rules};
use super::{Leg, Map, Start};
use crate::chart::PatchId;
use traversal_core::task::finish;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Reachable,
    /// There is a way in, and none back to the start.
    Trap,
    Unreachable,
}

impl Map {
    fn patch_at(&self, point: Vec3) -> Option<PatchId> {
        Some(self.chart.patches.id_of(self.locate(point)?.0))
    }

    fn leads_from(&self, rules: &Rules, patch: PatchId) -> Vec<PatchId> {
        rules.exits(patch).map(|exit| self.chart.patches.id_of(exit.cells[1])).collect()
    }

    pub fn can_reach(&self, from: Vec3, to: Vec3) -> bool {
        let (filter, [Some(from), Some(to)]) =
            (Filter::default(), [from, to].map(|it| self.patch_at(it)))
        else {
            return false;
        };
        let rules = Rules::new(self, &filter);
        bfs_reach(from, |id| self.leads_from(&rules, *id)).any(|id| id == to)
    }

    /// Of the quickest route.
    pub fn legs(&self, from: Vec3, to: Vec3) -> Option<Vec<Leg>> {
        let start = self.locate(from).map(|_| Start { feet: from, is_perched: false })?;
        let route = finish(self.route(start, to, &Filter::default()))?;
        route.is_whole.then(|| route.legs(&self.chart.build))
    }

    /// `None` if either place is on no floor.
    pub fn access(&self, start: Vec3, point: Vec3) -> Option<Access> {
        self.patch_at(start).and(self.patch_at(point))?;
        Some(match self.can_reach(start, point) {
            true if self.can_reach(point, start) => Access::Reachable,
            true => Access::Trap,
            false => Access::Unreachable,
        })
    }

    /// For each patch, how it is got to from `start`. `None` if that is on no floor.
    pub fn access_from(&self, start: Vec3) -> Option<Vec<Access>> {
        let (first, filter) = (self.patch_at(start)?, Filter::default());
        let (rules, count) = (Rules::new(self, &filter), self.chart.patches.list.len());
        let (mut access, mut entries) = (vec![Access::Unreachable; count], vec![Vec::new(); count]);
        let onward = |from: &PatchId| {
            let next = self.leads_from(&rules, *from);
            next.iter().for_each(|to| entries[*to as usize].push(*from));
            next
        };
        bfs_reach(first, onward).for_each(|id| access[id as usize] = Access::Trap);
        bfs_reach(first, |id| entries[*id as usize].clone())
            .for_each(|id| access[id as usize] = Access::Reachable);
        Some(access)
    }
}
