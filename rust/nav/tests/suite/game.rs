//! NPCs in a surveyed yard, with a game that moves its parts.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter};
use traversal_core::rapier::{RapierBody, RapierMotor};
use traversal_core::{Character, Event, Intent, Memory};
use traversal_nav::agent::{Agent, Crowd, Engine, News, Situation};
use traversal_nav::mechanism::Mechanism;
use traversal_nav::query::{Filter, Map, Route};
use traversal_nav::way::Sense;

use crate::yard::{Yard, pose_of};

pub const ARRIVAL: f32 = 0.5;

/// Metres a second.
const PART_SPEED: f32 = 2.5;

pub struct Npc {
    pub agent: Agent,
    pub filter: Filter,
    pub target: Vec3,
    pub body: RapierBody,
    pub memory: Memory,
    pub heard: Vec<News>,
    pub states: BTreeSet<&'static str>,
    pub was_crushed: bool,
    intent: Intent,
    collider: Option<ColliderHandle>,
}

impl Npc {
    pub fn has_arrived(&self) -> bool {
        !self.agent.is_under_way() && self.body.feet.distance(self.target) < 2.0 * ARRIVAL
    }

    pub fn go_to(&mut self, target: Vec3) {
        self.agent.go_to(target);
        self.target = target;
        self.heard.clear();
    }
}

struct NoEngine<'a>(&'a Filter);

impl Engine for NoEngine<'_> {
    fn filter(&mut self) -> Filter {
        self.0.clone()
    }

    fn find_route(&mut self, _: Vec3, _: Vec3) -> Option<Route> {
        None
    }

    fn avoid(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }
}

pub struct Machine {
    pub mechanism: Rc<RefCell<Mechanism>>,
    /// The stops that it has been asked for.
    pub asked: Vec<usize>,
    pub obeys: bool,
    /// The seconds that it waits at each stop, if it runs by itself.
    pub rest: Option<f32>,
    pub goal: usize,
    rested: f32,
    pose: Affine3A,
    collider: ColliderHandle,
}

pub struct Game {
    pub yard: Yard,
    pub map: Map,
    pub physics: PhysicsWorld,
    pub npcs: Vec<Npc>,
    pub machines: Vec<Machine>,
    crowd: Crowd,
    delta: f32,
}

impl Game {
    pub fn new(yard: &Yard, rate: f32) -> Self {
        Self::on(yard, yard.map(), rate)
    }

    pub fn on(yard: &Yard, mut map: Map, rate: f32) -> Self {
        let mut physics = yard.physics();
        let machines = Vec::from_iter(yard.parts.iter().map(|(block, _)| Machine {
            mechanism: Rc::default(),
            asked: Vec::new(),
            obeys: true,
            rest: None,
            goal: 0,
            rested: 0.0,
            pose: block.pose,
            collider: physics.insert_collider(block.collider(), None),
        }));
        map.mechanisms = machines.iter().map(|it| Rc::downgrade(&it.mechanism)).collect();
        let mut game = Self {
            yard: yard.clone(),
            map,
            physics,
            npcs: Vec::new(),
            machines,
            crowd: Crowd::default(),
            delta: rate.recip(),
        };
        game.tick();
        game
    }

    pub fn add(&mut self, feet: Vec3, is_solid: bool) -> &mut Npc {
        let tuning = &self.yard.tuning;
        let capsule =
            ColliderBuilder::capsule_y(tuning.standing_height / 2.0 - tuning.radius, tuning.radius);
        let capsule = capsule.translation(feet + Vec3::Y * tuning.standing_height / 2.0);
        self.npcs.push(Npc {
            agent: Agent::default(),
            filter: Filter { is_expert: false, ..Filter::default() },
            target: feet,
            body: RapierBody::standing_at(feet + Vec3::Y * 0.004, tuning),
            memory: Memory::default(),
            heard: Vec::new(),
            states: BTreeSet::new(),
            was_crushed: false,
            intent: Intent::default(),
            collider: is_solid.then(|| self.physics.insert_collider(capsule, None)),
        });
        self.npcs.last_mut().unwrap()
    }

    fn move_parts(&mut self) {
        for (machine, (_, stops)) in self.machines.iter_mut().zip(&self.yard.parts) {
            let (mut mechanism, goal) =
                (machine.mechanism.borrow_mut(), stops[machine.goal].translation);
            machine.pose.translation =
                machine.pose.translation.move_towards(goal, PART_SPEED * self.delta);
            self.physics.colliders[machine.collider].set_position(pose_of(machine.pose));
            mechanism.observe(Affine3A::IDENTITY, machine.pose, stops, self.delta);
            machine.rested =
                if machine.pose.translation == goal { machine.rested + self.delta } else { 0.0 };
            if machine.rest.is_some_and(|rest| machine.rested > rest) {
                (machine.goal, machine.rested) = ((machine.goal + 1) % stops.len(), 0.0);
            }
            if let Some((stop, _)) = mechanism.take_request() {
                machine.asked.push(stop);
                machine.goal =
                    if machine.obeys && machine.rest.is_none() { stop } else { machine.goal };
            }
        }
    }

    pub fn tick(&mut self) {
        self.move_parts();
        self.physics.step();
        let (tuning, delta) = (&self.yard.tuning, self.delta);
        for (id, npc) in (1..).zip(&mut self.npcs) {
            let RapierBody { feet, velocity, .. } = npc.body;
            let report = &npc.memory.report(tuning, &npc.intent, velocity);
            self.crowd.enter(id, delta);
            let mut now = Situation {
                id,
                sense: Sense { tuning, report, feet, velocity },
                place: feet,
                arrival: ARRIVAL,
                sprint: false,
                may_climb: true,
                is_solid: npc.collider.is_some(),
                map: Some(&self.map),
                version: self.map.version(),
                crowd: &mut self.crowd,
                engine: &mut NoEngine(&npc.filter),
                delta,
            };
            npc.intent = npc.agent.tick(&mut now).unwrap_or_default();
            npc.heard.extend(npc.agent.news.drain(..).filter(|it| *it != News::NewRoute));
            let others = QueryFilter { exclude_collider: npc.collider, ..QueryFilter::default() };
            let level = self.physics.query_pipeline().with_filter(others);
            let motor = &mut RapierMotor {
                network: Some(&self.yard.network),
                ..RapierMotor::unmarked(level, tuning, &mut npc.body)
            };
            let events = &mut Vec::new();
            Character { motor, tuning, intent: npc.intent, memory: &mut npc.memory, events }
                .dispatcher()
                .tick(delta);
            npc.was_crushed |= events.iter().any(|it| matches!(it, Event::Crushed(_)));
            npc.states.insert(npc.memory.state().0);
            if let Some(collider) = npc.collider {
                self.physics.colliders[collider]
                    .set_translation(npc.body.feet + Vec3::Y * tuning.standing_height / 2.0);
            }
        }
    }

    /// Says whether it came true in time.
    pub fn until(&mut self, seconds: f32, mut condition: impl FnMut(&Self) -> bool) -> bool {
        (0..(seconds / self.delta) as usize).any(|_| {
            self.tick();
            condition(self)
        })
    }

    pub fn wait(&mut self, seconds: f32) {
        self.until(seconds, |_| false);
    }

    #[track_caller]
    pub fn all_arrive(&mut self, seconds: f32, what: impl std::fmt::Debug) {
        let have_arrived = self.until(seconds, |game| game.npcs.iter().all(Npc::has_arrived));
        assert!(have_arrived, "{what:?}: {:#?}", self.lost());
    }

    pub fn lost(&self) -> Vec<String> {
        let lost = self.npcs.iter().filter(|it| !it.has_arrived());
        let describe = |it: &Npc| {
            let next = it.agent.route().get(1).map(|it| it.point);
            format!(
                "{} at {:.2} for {:.2} by {next:.2?}: {:?}",
                it.memory.state().0,
                it.body.feet,
                it.target,
                it.heard
            )
        };
        lost.map(describe).collect()
    }
}
