//! Turns the rules' events into sound and effects, and their state into the picture.

mod effects;
mod figures;
mod ground;
mod hud;
mod stagehand;
mod veil;

use self::{
    effects::{Effects, Look, Mark},
    figures::Figures,
    ground::Ground,
    veil::Veil,
};
use super::{cards::Effect, events::Event, world::World};
use crate::{
    prelude::*,
    render::{Sparks, Tint},
    run::plane::lifted,
    shell::{Rumble, Show, Stage},
};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bd49a420-145f-4db7-8377-ca5418b2459e")]
#[visit(optional)]
pub struct SurvivorsShow {
    /// A window of another shape than the view crops it, until its shorter side shows only this much,
    /// in units. From there on, mist fills the rest.
    #[reflect(min_value = 4.0, max_value = 64.0, step = 0.5)]
    pub least_view: Tunable<f32>,
    /// How far the camera is thrown when the hero is hurt, in units, over seconds.
    #[reflect(min_value = -1.0, max_value = 1.0)]
    pub jolt: Tunable<Curve>,
    /// The colour that covers the hero when hurt.
    pub hurt_color: Tunable<Color>,
    /// The strength of that, and of the screen's red edge, from 0 to 1, over seconds.
    #[reflect(min_value = 0.0, max_value = 1.0)]
    pub hurt_flash: Tunable<Curve>,
    /// How quickly the hero's model turns; higher is sharper.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub turn_rate: Tunable<f32>,
    /// The shield's bubble and the power-ups shrink away over their last moments, in seconds.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.1)]
    pub warning_seconds: Tunable<f32>,
    /// How much they swell and shrink meanwhile, as a share of their size, over one second.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub pulse: Tunable<Curve>,
    /// How a pad rumbles when the hero is hurt.
    pub rumble: Rumble,
    /// The camera, which looks straight down.
    pub camera: Tunable<Handle<Node>>,
    /// The hero's model, with a Tint script.
    pub model: Tunable<Handle<Node>>,
    /// Shown while the shield is up.
    pub bubble: Tunable<Handle<Node>>,
    /// Shown while the damage power-up lasts.
    pub aura: Tunable<Handle<Node>>,
    /// The node with the Figures script.
    pub figures: Tunable<Handle<Node>>,
    /// The node with the Effects script.
    pub effects: Tunable<Handle<Node>>,
    /// The node with the Veil script.
    pub veil: Tunable<Handle<Node>>,
    /// The Sparks for a kill, which take the enemy's colour.
    pub kill_sparks: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    seconds: f32,
    since_jolt: Option<f32>,
    since_flash: Option<f32>,
    facing: Option<Vec2>,
}

pub fn register(types: &mut Types) {
    types.script::<SurvivorsShow>("Survivors: Show").show::<SurvivorsShow>().checked::<SurvivorsShow>();
    types.script::<Ground>("Survivors: Ground").drawn::<Ground>();
    types.script::<Figures>("Survivors: Figures").drawn::<Figures>();
    types.script::<Effects>("Survivors: Effects").drawn::<Effects>().group::<Look>();
    types.script::<Veil>("Survivors: Veil").drawn::<Veil>();
}

/// Where something that made this last `step` is, part of the way through the tick.
fn blended(at: Vec2, step: Vec2, blend: f32) -> Vec2 {
    at - step * (1.0 - blend)
}

fn sound(event: Event) -> Option<&'static str> {
    Some(match event {
        Event::Shifted(_) => return None,
        Event::WaveStarted => "wave",
        Event::Slashed => "slash",
        Event::OrbCast => "orb",
        Event::Exploded(_) => "blast",
        Event::Arced(..) => "zap",
        Event::Hit(_) => "hit",
        Event::Killed(..) => "kill",
        Event::ShotFired => "shot",
        Event::Dashed => "dash",
        Event::Slowed => "slow",
        Event::Shielded => "shield",
        Event::Absorbed => "block",
        Event::Hurt => "hurt",
        Event::Healed => "heal",
        Event::Empowered => "power",
        Event::CardsOffered => "level",
        Event::CardTaken => "pick",
        Event::Died => "lose",
    })
}

fn mark(event: Event, world: World) -> Option<Mark> {
    let hero = world.hero;
    Some(match event {
        Event::Slashed => Mark::Slash {
            facing: hero.live.facing,
            arc: hero.stat(Effect::SwordArc).to_radians(),
            reach: hero.stat(Effect::SwordReach),
        },
        Event::Exploded(at) => Mark::Blast { at, radius: hero.stat(Effect::OrbBlast) },
        Event::Arced(from, to) => Mark::Bolt { from, to },
        Event::Slowed => Mark::Chill,
        Event::Healed => Mark::Heal,
        Event::Empowered | Event::CardTaken => Mark::Boon,
        _ => return None,
    })
}

impl SurvivorsShow {
    fn react(&mut self, event: Event, stage: &mut Stage) -> Option<()> {
        sound(event).inspect(|sound| stage.mixer.play(sound));
        if let Some(mark) = mark(event, World::of(stage.graph)?) {
            let is_bright =
                !matches!(mark, Mark::Blast { .. } | Mark::Bolt { .. }) || stage.comfort.may_flash();
            stage.graph.script_mut::<Effects>(*self.effects)?.add(mark, is_bright);
        }
        match event {
            Event::Shifted(by) => {
                stage.graph.script_mut::<Effects>(*self.effects)?.shift(by);
                let sparks = &mut stage.graph.script_mut::<Sparks>(*self.kill_sparks)?.alive;
                sparks.iter_mut().for_each(|spark| spark.position += lifted(by, 0.0));
            }
            Event::Hit(_) => {
                stage.graph.script_mut::<Figures>(*self.figures)?.may_flash = stage.comfort.may_flash()
            }
            Event::Killed(at, color) => {
                Sparks::burst(stage.graph, *self.kill_sparks, lifted(at, 0.0), Some(color));
            }
            Event::Hurt => {
                stage.comfort.rumble(&self.rumble);
                self.live.since_jolt = Some(0.0);
                self.live.since_flash = stage.comfort.may_flash().then_some(0.0).or(self.live.since_flash);
            }
            _ => {}
        }
        Some(())
    }
}

impl ScriptTrait for SurvivorsShow {}

impl Show for SurvivorsShow {
    fn after_tick(&mut self, stage: &mut Stage) {
        let Some(world) = World::of(stage.graph) else { return };
        let (events, hero) = (world.rules.live.log.events.clone(), &world.hero.live);
        let orbs = hero.orbs.iter().map(|orb| Mark::Trail { from: orb.at - orb.step, to: orb.at });
        let dash = hero.dash.is_active().then_some(Mark::Streak { from: hero.at - hero.step, to: hero.at });
        let trails: Vec<_> = orbs.chain(dash).collect();
        for event in events {
            self.react(event, stage);
        }
        if let Some(effects) = stage.graph.script_mut::<Effects>(*self.effects) {
            trails.into_iter().for_each(|trail| effects.add(trail, true));
        }
    }

    fn frame(&mut self, stage: &mut Stage) {
        stage.mixer.set_music(Some("music"));
        let live = &mut self.live;
        live.seconds = (live.seconds + stage.dt).fract();
        for since in [&mut live.since_jolt, &mut live.since_flash].into_iter().flatten() {
            *since += stage.dt;
        }
        self.set_stage(stage);
        if let Some(world) = World::of(stage.graph) {
            hud::fill(stage.hud, world, stage.best);
        }
    }
}

impl Checked for SurvivorsShow {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<Tint>("model", *self.model);
        complaints.link::<Figures>("figures", *self.figures);
        complaints.link::<Effects>("effects", *self.effects);
        complaints.link::<Veil>("veil", *self.veil);
        complaints.link::<Sparks>("kill_sparks", *self.kill_sparks);
    }
}
