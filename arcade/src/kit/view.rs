//! The trait through which the arcade has a game show itself.
//!
//! Rules make no sound and draw nothing: they only record events. The scene's view script reads those
//! events after each tick, and in each frame it puts the nodes and the HUD in step with the rules' state.
//!
//! Over a network, an event may turn out never to have happened. So use events only for what passes by itself,
//! such as a sound or a spark. Whatever lasts, such as a corpse or an open door, must follow from the state.

use super::{feedback::Feedback, player_status::PlayerStatus, seat_looks::SeatLooks};
use crate::{
    assets::{copy_branch, registry::script_role},
    audio::Jukebox,
    prelude::*,
    saves::Best,
    sim::{Announced, GameEvent, Seat},
    ui::Screen,
};

/// All that a view may touch. The rules are in the graph, to be read and never changed.
pub struct ViewContext<'a> {
    /// The scene that is in play.
    pub graph: &'a mut Graph,
    /// The game's `hud.ui`, whose blanks the view fills in.
    pub hud: &'a mut Screen,
    /// Plays effects and music.
    pub jukebox: &'a mut Jukebox,
    /// Flashes, shakes and rumble go through this, so that they follow the player's options.
    pub feedback: &'a mut Feedback,
    /// Game time since the last frame, in seconds. It is 0 while paused.
    pub dt: f32,
    /// How far the frame is between the last two ticks, from 0 to 1.
    pub blend: f32,
    /// The window's size, in pixels.
    pub size: Vec2,
    /// The skin that the player has chosen, as an index into [`View::skins`].
    pub skin: usize,
    /// The player's best in each measure, this run included. In a daily run, it is that day's best.
    /// In a level that is to be won, it is the result of the best win.
    pub best: Best,
    /// Whether this run is better than every other that it competes with, by the level's aim.
    pub is_new_best: bool,
    /// What the player has unlocked or discovered in this game.
    pub found: &'a [String],
    /// Whether the player keeps what this run finds, which is so only in a ranked run.
    pub keeps_finds: bool,
    /// Whether the run is a replay, which the player can only watch.
    pub is_replay: bool,
    /// Each seat's name, colour and shape.
    pub seat_looks: &'a SeatLooks,
    /// In [`View::after_tick`], the events that the view has not had before, each with its tick and its seat.
    pub announced: &'a [Announced],
    /// In [`View::after_tick`], whether the view has had this tick before, which has since been played again.
    pub is_repeat: bool,
    /// In [`View::frame`], whether a rollback may have moved things since the last frame.
    pub is_corrected: bool,
    pub(crate) registry: &'a Registry,
}

impl ViewContext<'_> {
    /// In [`View::after_tick`], the game's events that the view has not had before, in order.
    pub fn events<E: GameEvent>(&self) -> Vec<E> {
        self.announced.iter().filter_map(Announced::event).collect()
    }

    /// Copies a node and all below it, for show. The copy has no rule script, since none may join a run that
    /// has begun.
    pub fn copy_looks(&mut self, top: Handle<Node>) -> Handle<Node> {
        let is_rule = |script: &Script| self.registry.is_rule(script);
        copy_branch(self.graph, top, &|_| false, &is_rule)
    }

    /// The colour of a seat's player, while there are several.
    pub fn seat_color(&self, seat: Seat) -> Color {
        self.seat_looks.of(seat).color
    }
}

/// One thing on a game's collection page.
#[derive(Clone, Debug, Default)]
pub struct Exhibit {
    /// What saves know it by.
    pub id: String,
    /// What the player knows it by.
    pub name: String,
    /// What sort of thing it is.
    pub heading: String,
    /// What it does, in a sentence or two.
    pub text: String,
    /// Its picture.
    pub icon: Option<TextureResource>,
    /// The colour that it is shown in.
    pub color: Color,
    /// How to find it. With none, it is there from the start.
    pub hint: Option<String>,
    /// Whether the player can choose to play as it.
    pub is_character: bool,
}

impl Exhibit {
    /// Whether a player who has `found` these things has this one.
    pub fn is_open(&self, found: &[String]) -> bool {
        self.hint.is_none() || found.iter().any(|find| self.is_called(find))
    }

    /// Whether a text from a save means this one.
    pub fn is_called(&self, text: &str) -> bool {
        crate::sim::is_called(text, &self.id, &self.name)
    }

    /// What to store it under: its id, or its name if it has none.
    pub fn key(&self) -> &str {
        if self.id.is_empty() {
            &self.name
        } else {
            &self.id
        }
    }
}

/// Turns the rules' state and events into motion, sound and HUD. A restart makes a new one.
///
/// This view has a HUD with a `{score}` blank, and plays a sound for each coin:
///
/// ```
/// use arcade::view::*;
/// # #[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
/// # #[type_uuid(id = "6b90d3e7-42a1-4c58-bf16-e8a7053c92d4")]
/// # struct CoinRules { score: u32 }
/// # impl ScriptTrait for CoinRules {}
/// # #[derive(Clone, Copy, Debug)]
/// # enum Event { CoinTaken }
/// # impl GameEvent for Event {}
///
/// struct CoinView {
///     coin_sound: Link<Sound>,
/// }
///
/// impl View for CoinView {
///     fn after_tick(&mut self, context: &mut ViewContext) {
///         for event in context.events::<Event>() {
///             match event {
///                 Event::CoinTaken => context.jukebox.play(&self.coin_sound),
///             }
///         }
///     }
///
///     fn frame(&mut self, context: &mut ViewContext) {
///         if let Some(rules) = context.graph.only::<CoinRules>() {
///             context.hud.set("score", rules.score);
///         }
///     }
/// }
/// ```
pub trait View {
    /// Reacts to the last tick's events. It is also called once as the view begins, which may be in mid-run, and
    /// after a rollback, when the state may have changed in any way.
    fn after_tick(&mut self, context: &mut ViewContext);

    /// Places the nodes and fills in the HUD. It is called once for each frame that is drawn.
    fn frame(&mut self, context: &mut ViewContext);

    /// What a player's marker and plate show. It is asked after [`View::frame`], for each seat that is
    /// taken, while there are several.
    fn player_status(&self, _graph: &Graph, _seat: Seat) -> PlayerStatus {
        PlayerStatus::default()
    }

    /// The node that shows the player. A ghost is a translucent copy of it.
    fn figure(&self, _graph: &Graph) -> Handle<Node> {
        Handle::NONE
    }

    /// Where the level's origin is drawn, in a game that scrolls the world past the player. It is asked
    /// just after [`View::frame`]. The arcade moves the logic's nodes and the [`View::scenery`] by it.
    fn level_offset(&self, _graph: &Graph) -> Vec3 {
        Vec3::zeros()
    }

    /// The nodes that go along with [`View::level_offset`] though the logic has no charge of them.
    /// It is asked once, before the view's first tick.
    fn scenery(&self, _graph: &Graph) -> Vec<Handle<Node>> {
        Vec::new()
    }

    /// Fills in the game's own blanks and rows in its `pause.ui`, for the first seat that is played at this screen.
    /// In a room, that seat is away while it is paused.
    fn fill_pause_card(&self, _graph: &Graph, _seat: Seat, _card: &mut Screen) {}

    /// The names of the looks that the player can choose between.
    fn skins(&self) -> Vec<String> {
        Vec::new()
    }

    /// All that there is to find, for the collection page. It may be called on a scene that has not been started.
    fn exhibits(&self, _graph: &Graph) -> Vec<Exhibit> {
        Vec::new()
    }

    /// Whether the game's own HUD tells of a win by the game's own rules. If not, the arcade's card does.
    fn has_own_win_card(&self) -> bool {
        false
    }

    /// How fast cosmetic scripts run, where 1 is the usual speed.
    fn time_scale(&self) -> f32 {
        1.0
    }
}

script_role!(View);
