use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{CharacterBody3D, ClassDb, ImmediateMesh, Label3D, MeshInstance3D};
use godot::prelude::*;
use traversal_core::survey::{Finding, Survey};
use traversal_core::{Kind, Reason, Tuning};

use crate::body::TraversalBody3D;
use crate::convert::{ToCore, ToEngine};
use crate::debug_draw::{lines_node, show_lines};
use crate::motor::{GodotMotor, Markup};
use crate::space::Queries;

/// Work in each physics frame, which leaves the editor or the game responsive.
const BUDGET: Duration = Duration::from_millis(8);

/// Near misses with one reason that are within this many metres share a caption.
const CAPTION_SPACING: f32 = 3.0;
const MAX_CAPTIONS: usize = 300;

/// Metres over an edge at which it is marked, so that the level does not hide the mark.
const LIFT: f32 = 0.05;

/// Marks the links that a survey made, so that the next one replaces them.
const OWN_LINK: &str = "kind";

/// Audits the level inside a box for one [TraversalBody3D]: every edge that it can climb, and every near miss.
///
/// It draws mantles in orange, vaults in blue, crawls in green and near misses in red, with their reasons. Hide the node to hide the drawing.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TraversalSurvey3D {
    /// Whose size, reach and exclusions are used. It is not moved, and its veto is not asked.
    #[export]
    #[var(get, set)]
    body: PhantomVar<Option<Gd<TraversalBody3D>>>,
    /// The box that is surveyed, in metres, centred on this node.
    #[export]
    #[init(val = Vector3::new(40.0, 20.0, 40.0))]
    size: Vector3,
    /// Metres between the places that the body is tried from. Over its reach less its radius, edges are missed.
    #[export(range = (0.1, 2.0, 0.05, suffix = "m"))]
    #[init(val = 0.5)]
    spacing: f32,

    /// Runs [method start].
    #[export_tool_button(fn = Self::press_start, name = "Survey", icon = "Play")]
    start_button: PhantomVar<Callable>,
    /// Runs [method cancel].
    #[export_tool_button(fn = Self::cancel, name = "Cancel", icon = "Stop")]
    cancel_button: PhantomVar<Callable>,
    /// Runs [method create_navigation_links].
    #[export_tool_button(fn = Self::press_links, name = "Create Navigation Links", icon = "NavigationLink3D")]
    links_button: PhantomVar<Callable>,

    /// By id, so that a freed body reads as null.
    body_id: Option<InstanceId>,
    survey: Option<Survey>,
    /// While it runs.
    work: Option<(Tuning, Queries)>,
    drawing: Option<Gd<MeshInstance3D>>,
    caption: Option<Gd<Label3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TraversalSurvey3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::INTERNAL_PHYSICS_PROCESS => self.advance(),
            Notification::EXIT_TREE => self.work = None,
            _ => {}
        }
    }
}

#[godot_api]
impl TraversalSurvey3D {
    /// The whole box has been surveyed. It arrives at the end of the frame, and not after [method cancel].
    #[signal]
    fn finished();

    /// Starts afresh, and works a little in each physics frame. If it cannot, it warns and returns false.
    #[func]
    fn start(&mut self) -> bool {
        let begun = self.begin();
        begun
            .inspect_err(|problem| {
                godot_warn!("TraversalSurvey3D \"{}\": {problem}", self.base().get_name())
            })
            .is_ok()
    }

    /// Stops, and keeps what has been found so far.
    #[func]
    fn cancel(&mut self) {
        if self.work.take().is_some() {
            self.draw();
        }
    }

    /// Whether a survey is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.work.is_some()
    }

    /// The value of [member body].
    #[func]
    fn get_body(&self) -> Option<Gd<TraversalBody3D>> {
        Gd::try_from_instance_id(self.body_id?).ok()
    }

    /// Sets [member body]. Another body cancels a survey that is under way.
    #[func]
    fn set_body(&mut self, body: Option<Gd<TraversalBody3D>>) {
        let id = body.map(|body| body.instance_id());
        if std::mem::replace(&mut self.body_id, id) != id {
            self.cancel();
        }
    }

    /// From 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.survey.as_ref().map_or(0.0, Survey::progress)
    }

    /// For each finding: `start`, `edge` and `landing` in world space, `needs_jump`, and either a move's `kind` or a near miss's `reason`. The other is empty.
    #[func]
    fn get_findings(&self) -> Array<VarDictionary> {
        let describe = |finding: &Finding| {
            vdict! {
                "start" => finding.start.to_engine(),
                "edge" => finding.edge.to_engine(),
                "landing" => finding.outcome.map_or(finding.edge, |(_, landing)| landing).to_engine(),
                "needs_jump" => finding.needs_jump,
                "kind" => &StringName::from(finding.outcome.map_or("", |(kind, _)| kind.name())),
                "reason" => &StringName::from(finding.outcome.err().map_or("", Reason::name)),
            }
        };
        self.findings().iter().map(describe).collect()
    }

    /// Adds a one-way NavigationLink3D child for each move, with the metadata `kind` and `needs_jump`, in place of those that it added before. Returns how many.
    #[func]
    fn create_navigation_links(&mut self) -> i64 {
        let old = self.base().get_children();
        old.iter_shared()
            .filter(|child| child.is_class("NavigationLink3D") && child.has_meta(OWN_LINK))
            .for_each(|mut link| link.queue_free());
        let moves: Vec<_> = self
            .findings()
            .iter()
            .filter_map(|finding| Some((*finding, finding.outcome.ok()?)))
            .collect();
        for (finding, (kind, landing)) in &moves {
            // By name, because gdext has no bindings for classes that Godot marks experimental.
            let Ok(mut link) =
                ClassDb::singleton().instantiate("NavigationLink3D").try_to::<Gd<Node3D>>()
            else {
                return 0;
            };
            link.set("bidirectional", &false.to_variant());
            link.set_meta(OWN_LINK, &StringName::from(kind.name()).to_variant());
            link.set_meta("needs_jump", &finding.needs_jump.to_variant());
            self.base_mut().add_child(&link);
            link.set_owner(self.base().get_owner().as_ref());
            link.call("set_global_start_position", vslice![finding.start.to_engine()]);
            link.call("set_global_end_position", vslice![landing.to_engine()]);
        }
        moves.len() as i64
    }
}

impl TraversalSurvey3D {
    fn press_start(&mut self) {
        self.start();
    }

    fn press_links(&mut self) {
        self.create_navigation_links();
    }

    fn findings(&self) -> &[Finding] {
        self.survey.as_ref().map_or(&[], Survey::findings)
    }

    fn living_body(&self) -> Option<Gd<TraversalBody3D>> {
        self.get_body().filter(|body| body.is_inside_tree() && self.base().is_inside_tree())
    }

    fn begin(&mut self) -> Result<(), String> {
        let body =
            self.living_body().ok_or("body is empty. Set it, and put both nodes in the tree.")?;
        let tuning = body
            .bind()
            .checked_tuning()
            .map_err(|problem| format!("its body cannot work: {problem}"))?;
        self.survey = Some(Survey::new(
            self.base().get_global_transform().to_core(),
            self.size.to_core(),
            self.spacing,
        )?);
        self.work = Some((tuning, Queries::of(&body.upcast())));
        self.base_mut().set_physics_process_internal(true);
        self.draw();
        Ok(())
    }

    fn advance(&mut self) {
        let Some(node) = self.living_body() else { return self.cancel() };
        let (Some(survey), Some((tuning, queries))) = (&mut self.survey, &mut self.work) else {
            return;
        };
        let markup = Markup { veto: None, ..node.bind().markup() };
        let mut body = node.upcast::<CharacterBody3D>();
        let Some(space) = queries.open(&body, tuning.up) else { return self.cancel() };
        let world = &mut GodotMotor {
            body: &mut body,
            space,
            collider: None,
            markup,
            up: tuning.up,
            feet_offset: Vec3::ZERO,
            marks: None,
            in_tree: true,
            known: Default::default(),
            loaded_floor: &mut None,
        };
        let began = Instant::now();
        while survey.step(world, tuning) {
            if began.elapsed() > BUDGET {
                let text = format!("Surveying: {:.0} %", 100.0 * survey.progress());
                return self
                    .caption
                    .iter_mut()
                    .filter(|caption| caption.is_instance_valid())
                    .for_each(|caption| caption.set_text(&text));
            }
        }
        self.cancel();
        self.base_mut().call_deferred("emit_signal", vslice!["finished"]);
    }

    fn draw(&mut self) {
        if let Some(mut old) = self.drawing.take().filter(Gd::is_instance_valid) {
            old.queue_free();
        }
        let mut mesh = ImmediateMesh::new_gd();
        let mut drawing = lines_node(&mesh, false);
        let lift = self.base().get_global_basis().col_b().to_core() * LIFT;
        let (mut lines, mut captions) = (Vec::new(), Vec::<(Vec3, Reason)>::new());
        for finding in self.findings() {
            let (start, edge) = (finding.start + lift, finding.edge + lift);
            let over = edge + (start - edge).reject_from(lift).clamp_length_max(0.2);
            let end = finding.outcome.map_or(edge + lift * 4.0, |(_, landing)| landing + lift);
            lines.extend(
                [[start, over], [over, edge], [edge, end]].map(|ends| (colour_of(finding), ends)),
            );
            if let Err(reason) = finding.outcome
                && captions.len() < MAX_CAPTIONS
                && !captions
                    .iter()
                    .any(|&(at, its)| its == reason && at.distance(over) < CAPTION_SPACING)
            {
                captions.push((over, reason));
            }
        }
        show_lines(&mut mesh, &lines);
        captions
            .into_iter()
            .for_each(|(at, reason)| drawing.add_child(&caption(reason.name(), at.to_engine())));
        self.caption =
            self.is_running().then(|| caption("Surveying", self.base().get_global_position()));
        self.caption.iter().for_each(|caption| drawing.add_child(caption));
        self.base_mut().add_child_ex(&drawing).internal(InternalMode::BACK).done();
        self.drawing = Some(drawing);
    }
}

fn colour_of(finding: &Finding) -> Color {
    match finding.outcome {
        Ok((Kind::Vault, _)) => Color::from_rgb(0.2, 0.55, 1.0),
        Ok((Kind::Crawl, _)) => Color::from_rgb(0.1, 0.95, 0.5),
        Ok(_) => Color::from_rgb(1.0, 0.6, 0.1),
        Err(_) => Color::from_rgb(1.0, 0.1, 0.15),
    }
}

fn caption(text: &str, at: Vector3) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_text(text);
    label.set_position(at);
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(godot::classes::label_3d::DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_font_size(64);
    label
}
