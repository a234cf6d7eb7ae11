//! Shows a run: it calls the game's view script, shows the level's logic, and calls the cosmetic scripts.

use super::{
    Services,
    logic_view::{self, LogicView},
    scripts::{SceneScripts, ScriptFrame},
    standing::Standing,
};
use crate::{assets::ScriptSlot, kit::prelude::*, sim::Run};

/// What the view is told, besides what is in the scene.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Game time since the last frame, in seconds.
    pub dt: f32,
    /// How far the frame is between the last two ticks, from 0 to 1.
    pub blend: f32,
    pub skin: usize,
    pub standing: Standing,
    pub keeps_finds: bool,
    pub is_replay: bool,
}

/// What has happened to the run since the view last looked. `ViewContext` describes the fields.
#[derive(Default)]
struct News {
    announced: Vec<Announced>,
    is_repeat: bool,
    is_corrected: bool,
}

pub struct Stage {
    view: ScriptSlot<dyn View>,
    logic: LogicView,
    scripts: SceneScripts,
    /// The seats whose nodes are switched on. It is `None` until the first frame.
    shown_seats: Option<SeatSet>,
    /// The run's tick when the view last reacted to one.
    shown_tick: Option<u64>,
}

impl Stage {
    pub fn new(run: &mut Run) -> Result<Self> {
        let graph = &run.scene.graph;
        let view = ScriptSlot::<dyn View>::find(run.registry, graph)
            .context("the scene has no view script")?;
        Ok(Self {
            logic: LogicView::new(graph, view.get(graph)),
            view,
            scripts: SceneScripts::new(&mut run.scene.graph, run.registry),
            shown_seats: None,
            shown_tick: None,
        })
    }

    pub fn view<'a>(&self, run: &'a Run) -> &'a dyn View {
        self.view.get(&run.scene.graph)
    }

    pub fn after_tick(
        &mut self,
        run: &mut Run,
        hud: &mut Screen,
        moment: Moment,
        services: &mut Services,
    ) {
        let last_tick = self.shown_tick.replace(run.ticks());
        let news = News {
            announced: run.take_events(),
            is_repeat: last_tick.is_some_and(|last| run.ticks() <= last),
            is_corrected: false,
        };
        self.with_view(run, hud, moment, &news, services, |view, logic, context| {
            view.after_tick(context);
            logic.after_tick(context);
        });
    }

    pub fn frame(
        &mut self,
        run: &mut Run,
        hud: &mut Screen,
        moment: Moment,
        services: &mut Services,
    ) {
        services.jukebox.set_level_music(logic_view::music(run));
        self.switch_players(&mut run.scene.graph);
        let ticks = run.ticks();
        let news = News {
            is_corrected: run.take_correction(),
            ..News::default()
        };
        let time_scale =
            self.with_view(run, hud, moment, &news, services, |view, logic, context| {
                logic.before_frame(context.graph);
                view.frame(context);
                logic.after_frame(view, ticks, context);
                view.time_scale()
            });

        let failures = services.scripts.update(ScriptFrame {
            scene: &mut run.scene,
            scripts: &mut self.scripts,
            hud: &mut hud.ui,
            library: &run.library,
            dt: moment.dt * time_scale,
        });
        for failure in failures {
            services.notices.show_about(
                |texts| &texts.script_failed,
                &failure.node_name,
                failure.error,
            );
        }
        services.jukebox.follow(&run.scene.graph);
    }

    /// Switches each seat's node on or off as its player comes and goes.
    fn switch_players(&mut self, graph: &mut Graph) {
        let seats = Seats::of(graph);
        if self.shown_seats == Some(seats.taken()) {
            return;
        }
        self.shown_seats = Some(seats.taken());
        for seat in seats.all() {
            graph.enable(seats.node(seat), seats.taken().has(seat));
        }
    }

    fn with_view<R>(
        &mut self,
        run: &mut Run,
        hud: &mut Screen,
        moment: Moment,
        news: &News,
        services: &mut Services,
        work: impl FnOnce(&mut dyn View, &mut LogicView, &mut ViewContext) -> R,
    ) -> R {
        let _rules_lock = self.scripts.lock_rules();
        let found = services.saves.history.found(run.level.family());
        self.view.with(&mut run.scene, |view, scene| {
            let mut context = ViewContext {
                graph: &mut scene.graph,
                hud,
                jukebox: &mut services.jukebox,
                feedback: &mut services.feedback,
                dt: moment.dt,
                blend: moment.blend,
                size: services.viewport.size,
                skin: moment.skin,
                best: moment.standing.best,
                is_new_best: moment.standing.is_new_best,
                found,
                keeps_finds: moment.keeps_finds,
                is_replay: moment.is_replay,
                seat_looks: &services.launcher.players,
                announced: &news.announced,
                is_repeat: news.is_repeat,
                is_corrected: news.is_corrected,
                registry: run.registry,
            };
            work(view, &mut self.logic, &mut context)
        })
    }
}
