//! The script in charge of Survivors, which is on the scene's node `Rules`.
//!
//! This file has its data: the designer's fields, the links to the game's other scripts, and the state
//! of the run. `mod.rs` implements the arcade's traits for it, and `tick/` plays a tick.

use arcade::rules::*;

use super::{
    content::{
        bestiary::Bestiary, compendium::Compendium, hero::Hero, together::Together,
        upgrades::Upgrades, waves::Waves,
    },
    events::EventLog,
    growth::{
        build::{Build, Gift},
        levels::{Experience, Levels},
        offers::Offers,
        unlocks::Unlocks,
    },
    horde::script::Horde,
    house_rules::HouseRules,
    landscape::Landscape,
    player::Player,
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a46af3a-2268-430a-ad1b-af36f35302ff")]
#[visit(optional)]
pub struct SurvivorsRules {
    /// The width and height of the view, in units. Enemies appear outside it, and no window shows more.
    #[reflect(min_value = 8.0, max_value = 64.0, step = 1.0)]
    pub view: Tunable<Vec2>,
    /// The experience that each level takes.
    pub xp: Experience,
    /// What changes when two to four play.
    pub together: Together,
    /// Random cards that each hero starts with, for trying out a late wave.
    #[reflect(max_value = 1000.0)]
    pub free_cards: Tunable<u32>,
    /// The banner at the start of a wave, with the blank {wave}.
    pub banner: Tunable<String>,
    /// How long the banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub banner_seconds: Tunable<f32>,
    /// The heroes, each a prefab with the Hero script on its root. The first is the usual one.
    pub heroes: Tunable<Vec<Listed<Hero>>>,
    /// The node with the Player script. Each further player gets a copy of it.
    pub player: Link<Player>,
    /// The node with the Upgrades script.
    pub upgrades: Link<Upgrades>,
    /// The node with the Horde script.
    pub horde: Link<Horde>,
    /// The node with the Bestiary script.
    pub bestiary: Link<Bestiary>,
    /// The node with the Waves script.
    pub waves: Link<Waves>,
    /// The node with the Landscape script.
    pub field: Link<Landscape>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: RunState,
    #[visit(skip)]
    #[reflect(hidden)]
    pub compendium: Compendium,
    /// The trees, rocks and pickups that the view moves into place.
    #[visit(skip)]
    #[reflect(hidden)]
    pub props: Props,
    /// What the level's actions have asked for in this tick. It is empty between ticks.
    #[visit(skip)]
    #[reflect(hidden)]
    pub orders: Vec<logic::Order>,
}

impl Default for SurvivorsRules {
    fn default() -> Self {
        Self {
            view: Vec2::new(32.0, 18.0).into(),
            xp: Experience::default(),
            together: Together::default(),
            free_cards: 0.into(),
            banner: String::from("WAVE {wave}").into(),
            banner_seconds: 2.5.into(),
            heroes: Tunable::default(),
            player: Link::default(),
            upgrades: Link::default(),
            horde: Link::default(),
            bestiary: Link::default(),
            waves: Link::default(),
            field: Link::default(),
            state: RunState::default(),
            compendium: Compendium::default(),
            props: Props::default(),
            orders: Vec::new(),
        }
    }
}

impl ScriptTrait for SurvivorsRules {}

/// Enough instances of each of these prefabs for all that can be in view at once.
#[derive(Clone, Debug, Default)]
pub struct Props {
    pub trees: Vec<Handle<Node>>,
    pub rocks: Vec<Handle<Node>>,
    pub heals: Vec<Handle<Node>>,
    pub powers: Vec<Handle<Node>>,
    pub chests: Vec<Handle<Node>>,
}

/// A fallen hero who is on their feet only while the last one standing is away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StandIn {
    pub seat: Seat,
    /// The tick at which they were to be back anyway. From then on, they stay up.
    pub back_at: u64,
}

/// What changes in play, apart from the states of the players, the horde and the landscape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunState {
    /// The ticks survived. A tick that takes a card counts, and one that only waits for a card does not.
    pub ticks: u64,
    /// The ticks since this wave began.
    pub wave_ticks: u64,
    /// The ticks that the level's actions have cut from waves, by starting the next one early.
    pub(super) ticks_skipped: u64,
    /// What `ticks` was after the last tick of fighting. An elite or a boss that fell due since then
    /// comes in the next such tick.
    pub(super) last_fought: u64,
    /// The wave that the run started at.
    pub first_wave: u32,
    pub wave: u32,
    pub is_over: bool,
    pub has_won: bool,
    /// The heroes' level, and the cards that are on offer.
    pub levels: Levels,
    /// The seats that have played, whether or not they are still taken.
    pub entered: SeatSet,
    pub stand_in: Option<StandIn>,
    /// The share of its HP that the last stand-in had left. Until a hero is next revived, no stand-in has more.
    pub(super) stand_ins_health: Option<f32>,
    /// Each seat's hero, and the weapons and passives that it holds.
    pub builds: [Build; Seat::COUNT],
    pub(super) gifts: Vec<Gift>,
    pub(super) house_rules: HouseRules,
    /// Tells one dash from the next, so that each cuts an enemy once. It is never 0 during a dash.
    pub(super) dash_number: u8,
    pub unlocks: Unlocks,
    pub log: EventLog,
}

impl RunState {
    /// Gathers all that decides which cards may be offered to a player.
    pub fn offers<'a>(
        &'a self,
        upgrades: &'a Upgrades,
        compendium: &'a Compendium,
        player: &'a Player,
        most_slots: u32,
    ) -> Offers<'a> {
        Offers {
            upgrades,
            compendium,
            player,
            build: &self.builds[player.state.seat.index()],
            unlocks: &self.unlocks,
            most_slots,
        }
    }

    /// Whether the last tick that counted only took a card, and so moved nothing.
    pub fn has_just_chosen(&self) -> bool {
        self.last_fought < self.ticks
    }

    /// The places of the heroes that a newcomer may choose. Those that nobody has taken come first.
    pub fn open_heroes(&self, compendium: &Compendium) -> Vec<usize> {
        let mut heroes: Vec<_> = (0..compendium.heroes.len()).collect();
        let is_taken = |hero: usize| self.builds.iter().any(|build| build.hero == Some(hero));
        heroes.retain(|hero| {
            is_taken(*hero) || self.unlocks.is_open(compendium.heroes[*hero].named())
        });
        heroes.sort_by_key(|hero| is_taken(*hero));
        heroes
    }
}

/// The linked scripts that a tick only reads.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub upgrades: &'a Upgrades,
    pub bestiary: &'a Bestiary,
    pub waves: &'a Waves,
    pub landscape: &'a Landscape,
}

impl SurvivorsRules {
    /// Follows the links to the scripts that a tick only reads. It is `None` if a link is broken.
    pub fn linked_content<'a>(&self, graph: &'a Graph) -> Option<Content<'a>> {
        Some(Content {
            upgrades: self.upgrades.get(graph)?,
            bestiary: self.bestiary.get(graph)?,
            waves: self.waves.get(graph)?,
            landscape: self.field.get(graph)?,
        })
    }

    /// The node of a seat's player. In a scene that is not being played, only the first seat has one.
    pub fn node_of(&self, seat: Seat, seats: &Seats) -> Handle<Node> {
        if seat == Seat::FIRST {
            self.player.node()
        } else {
            seats.node(seat)
        }
    }

    /// The size of the view while this many play.
    pub fn view_for(&self, players: usize) -> Vec2 {
        self.together.view_for(players, *self.view)
    }

    /// The wave's banner while it is up, and otherwise nothing.
    pub fn banner(&self) -> String {
        let has_expired = self.state.wave_ticks >= ticks(*self.banner_seconds).into();
        if has_expired || self.state.is_over {
            return String::new();
        }
        fill_blanks(&self.banner, |blank| match blank {
            "wave" => Some(self.state.wave),
            _ => None,
        })
    }

    /// The whole seconds survived.
    pub fn seconds(&self) -> u64 {
        (self.state.ticks as f32 * TICK_SECONDS) as u64
    }
}
