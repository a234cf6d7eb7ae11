//! Seats: how one to four players share a run, in any game.
//!
//! A designer makes one player, and a game's rules say which node that is. The rest is done here:
//!
//! 1. As a run starts, that node is copied for each further seat, with all its looks and scripts.
//! 2. Each tick takes [`Commands`], which have a command for each seat that is taken. The game's rules
//!    are told of each seat that has joined or left since the last tick.
//! 3. The rule scripts on and below a seat's node are stepped while it is taken, and get its command.
//!
//! In a run whose set-up [waits for them](Setup::waits_for_away), someone who leaves is only *away*.
//!
//! Someone who plays alone is the case of one seat. Rules, views and bots ask [`Seats`] who is playing.

mod seat;

use fyrox::scene::camera::Camera;

pub use self::seat::{Commands, Seat, SeatSet};
use super::{Command, Setup, snapshot::StateAccess, ticks};
use crate::{assets::copy_branch, prelude::*};

/// Who is playing a run, and which node is whose.
///
/// ```
/// use arcade::rules::*;
/// # #[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
/// # #[type_uuid(id = "3c1f7a92-5be0-4d68-a7c4-90e2d6b15f83")]
/// # struct Player { hp: u32 }
/// # impl ScriptTrait for Player {}
///
/// fn is_everyone_down(graph: &Graph) -> bool {
///     let mut players = Seats::of(graph).scripts::<Player>(graph);
///     players.all(|(_seat, player)| player.hp == 0)
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seats {
    /// Each seat's node. A seat that the game does not have has none.
    nodes: [Handle<Node>; Seat::COUNT],
    count: usize,
    /// The set-up's `waits_for_away`.
    longest_wait: u32,
    state: SeatState,
    /// Those of the tick in play. Every tick sets them anew, so they are no part of the state.
    commands: Commands,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SeatState {
    taken: SeatSet,
    most_taken: usize,
    /// For each seat whose player is away, the ticks since they left.
    away_for: [Option<u32>; Seat::COUNT],
    /// For each seat whose player has been away, the ticks since they last came back.
    back_for: [Option<u32>; Seat::COUNT],
    /// Those who are away and have left for good.
    given_up: SeatSet,
    /// All the ticks in which the run has only waited for a card to be chosen.
    idle_ticks: u64,
}

impl Default for SeatState {
    fn default() -> Self {
        Self {
            taken: SeatSet::ALONE,
            most_taken: 1,
            away_for: [None; Seat::COUNT],
            back_for: [None; Seat::COUNT],
            given_up: SeatSet::default(),
            idle_ticks: 0,
        }
    }
}

/// The hidden script that holds a run's `Seats`, on its scene's root.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8a54e1c0-27d9-4f3b-b6a8-d1c97e40f52a")]
struct SeatKeeper {
    #[visit(skip)]
    #[reflect(hidden)]
    seats: Seats,
}

impl ScriptTrait for SeatKeeper {}

/// Has snapshots hold the seats.
pub(crate) fn register(registry: &mut Registry) {
    registry.script::<SeatKeeper>("Seats").hidden();
    registry.add(StateAccess::of_field(
        |keeper: &SeatKeeper| &keeper.seats.state,
        |keeper| &mut keeper.seats.state,
        |keeper, state| keeper.seats.fits(state),
    ));
}

/// Asking who plays.
impl Seats {
    /// The seats of a run's scene. In a scene that is not being played, the first is taken and has no node.
    #[inline]
    pub fn of(graph: &Graph) -> Self {
        let keeper = graph.script::<SeatKeeper>(graph.get_root());
        keeper.map(|keeper| keeper.seats).unwrap_or_default()
    }

    /// The seats that are taken. There is always at least one.
    #[inline]
    pub fn taken(self) -> SeatSet {
        self.state.taken
    }

    /// The lowest seat that is taken.
    #[inline]
    pub fn first(self) -> Seat {
        self.taken().iter().next().unwrap_or(Seat::FIRST)
    }

    /// Whether just one seat is taken, whichever that is.
    #[inline]
    pub fn is_alone(self) -> bool {
        self.taken().len() == 1
    }

    /// The most players that the run has had at once. Bests are kept by this number.
    pub fn most_taken(self) -> usize {
        self.state.most_taken
    }

    /// Every seat that this game and level have, taken or not.
    pub fn all(self) -> impl Iterator<Item = Seat> {
        Seat::all().take(self.count.max(1))
    }

    /// The node of a seat's player.
    #[inline]
    pub fn node(self, seat: Seat) -> Handle<Node> {
        self.nodes[seat.index()]
    }

    /// The seat whose player is this node.
    pub fn with_node(self, node: Handle<Node>) -> Option<Seat> {
        self.all()
            .find(|seat| node.is_some() && self.node(*seat) == node)
    }

    /// Each seat that is taken, with the script of this type on its node.
    pub fn scripts<T: ScriptTrait>(self, graph: &Graph) -> impl Iterator<Item = (Seat, &T)> {
        let taken = self.taken().iter();
        taken.filter_map(move |seat| Some((seat, graph.script(self.node(seat))?)))
    }

    /// What a seat's player asks for in the tick in play.
    #[inline]
    pub fn command(self, seat: Seat) -> Command {
        self.commands.of(seat)
    }
}

/// Asking who is away.
impl Seats {
    /// Whether a seat stays its player's when they leave. If not, whoever takes it next may be someone else.
    pub fn are_held(self) -> bool {
        self.longest_wait > 0
    }

    /// The seats whose players are away. During [`Rules::join`](super::Rules::join), it still has the one who is back.
    pub fn away(self) -> SeatSet {
        let is_away = |seat: &Seat| self.state.away_for[seat.index()].is_some();
        Seat::all().filter(is_away).collect()
    }

    /// Whether the run has several players, counting those who are away. Each then wears their seat's colour.
    pub fn are_several(self) -> bool {
        !self.is_alone() || !self.away().is_empty()
    }

    /// During [`Rules::join`](super::Rules::join), the ticks for which someone who is back is to be safe. That is
    /// these seconds, but no longer than they were away, so that coming and going is no shield.
    pub fn safe_ticks(self, seat: Seat, seconds: f32) -> u32 {
        let away_for = self.state.away_for[seat.index()];
        away_for.unwrap_or(0).min(ticks(seconds))
    }

    /// During [`Rules::leave`](super::Rules::leave), the ticks for which a friend who stands in for the `leaver` is
    /// to be safe. That is these seconds, but no longer than the leaver has been back and in harm's way.
    pub fn stand_in_safe_ticks(self, leaver: Seat, seconds: f32) -> u32 {
        let back_for = self.state.back_for[leaver.index()].unwrap_or(u32::MAX);
        let unsafe_for = back_for.saturating_sub(ticks(seconds));
        unsafe_for.min(ticks(seconds))
    }

    /// Those of the seats that are away whose players may well be back: they have not left for good, nor been
    /// away for longer than the set-up [waits](Setup::waits_for_away).
    pub fn expected(self) -> SeatSet {
        let is_expected = |seat: &Seat| {
            let away_for = self.state.away_for[seat.index()];
            let is_in_time = away_for.is_some_and(|ticks| ticks < self.longest_wait);
            is_in_time && !self.state.given_up.has(*seat)
        };
        Seat::all().filter(is_expected).collect()
    }

    pub(super) fn idle_ticks(self) -> u64 {
        self.state.idle_ticks
    }
}

/// Setting them up, and changing them.
impl Seats {
    /// Copies the `player` node for each further seat, and seats the run's first players.
    pub(super) fn start(
        graph: &mut Graph,
        player: Handle<Node>,
        rules: Handle<Node>,
        setup: &Setup,
    ) -> Result<()> {
        let mut seats = Self {
            count: 1,
            longest_wait: setup.waits_for_away,
            ..Self::default()
        };
        seats.nodes[0] = player;
        if Self::can_copy(graph, player, rules) {
            seats.count = Seat::COUNT;
            for node in &mut seats.nodes[1..] {
                *node = copy_player(graph, player);
            }
        }

        let players = setup.players;
        match seats.count {
            1 => ensure!(
                players == 1,
                "this level seats one player, and not {players}"
            ),
            most => ensure!(
                (1..=most).contains(&players),
                "a run has from 1 to {most} players, and not {players}"
            ),
        }
        seats.state.taken = setup.first_seats();
        seats.state.most_taken = players;
        ensure!(seats.fits(&seats.state), "its seats are damaged");
        let root = graph.get_root();
        graph[root].add_script(SeatKeeper { seats });
        Ok(())
    }

    /// Whether a player's node can be copied for other seats. One that holds the game's rules cannot.
    pub(crate) fn can_copy(graph: &Graph, player: Handle<Node>, rules: Handle<Node>) -> bool {
        graph.is_valid_handle(player)
            && graph.traverse_handle_iter(player).all(|node| node != rules)
    }

    /// The nodes at and below a player's node that every seat has its own of, from the top of the tree down.
    pub(super) fn own_nodes(graph: &Graph, player: Handle<Node>) -> Vec<Handle<Node>> {
        let mut found = Vec::new();
        let mut waiting = vec![player];
        while let Some(handle) = waiting.pop() {
            if let Ok(node) = graph.try_get_node(handle)
                && !is_shared(node)
            {
                found.push(handle);
                waiting.extend(node.children().iter().rev());
            }
        }
        found
    }

    /// Takes a tick's commands, and gives the seats that it asks to be taken. Commands for seats that
    /// the level lacks are ignored, and if that leaves none, everyone stays.
    pub(super) fn take_commands(graph: &mut Graph, commands: Commands) -> SeatSet {
        let seats = Self::of(graph);
        let mut choices = commands.iter().map(|(_, command)| command.choice());
        let is_given_up = choices.any(|choice| choice == Command::STOP_WAITING);
        Self::change(graph, |seats| {
            seats.commands = commands;
            if is_given_up {
                seats.state.given_up = seats.away();
            }
            let state = &mut seats.state;
            for ticks in state
                .away_for
                .iter_mut()
                .chain(&mut state.back_for)
                .flatten()
            {
                *ticks = ticks.saturating_add(1);
            }
        });

        let wanted: SeatSet = seats
            .all()
            .filter(|seat| commands.seats().has(*seat))
            .collect();
        if wanted.is_empty() {
            seats.taken()
        } else {
            wanted
        }
    }

    pub(super) fn fill(graph: &mut Graph, seat: Seat) {
        Self::change(graph, |seats| seats.state.taken.insert(seat));
    }

    pub(super) fn empty(graph: &mut Graph, seat: Seat) {
        Self::change(graph, |seats| {
            seats.state.taken.remove(seat);
            if seats.are_held() {
                seats.state.away_for[seat.index()] = Some(0);
            }
        });
    }

    /// Notes that the rules have heard of a seat's return.
    pub(super) fn welcome(graph: &mut Graph, seat: Seat) {
        Self::change(graph, |seats| {
            let state = &mut seats.state;
            if state.away_for[seat.index()].take().is_some() {
                state.back_for[seat.index()] = Some(0);
            }
            state.given_up.remove(seat);
        });
    }

    pub(super) fn count_idle_tick(graph: &mut Graph) {
        Self::change(graph, |seats| {
            seats.state.idle_ticks = seats.state.idle_ticks.saturating_add(1);
        });
    }

    /// Notes how many are playing, once a tick's comings and goings are over.
    pub(super) fn count_players(graph: &mut Graph) {
        Self::change(graph, |seats| {
            let state = &mut seats.state;
            state.most_taken = state.most_taken.max(state.taken.len());
        });
    }

    fn change(graph: &mut Graph, change: impl FnOnce(&mut Self)) {
        let root = graph.get_root();
        graph.change(root, |keeper: &mut SeatKeeper| change(&mut keeper.seats));
    }

    /// Whether this run could be in a snapshot's state.
    fn fits(&self, state: &SeatState) -> bool {
        let has_each = state.taken.iter().all(|seat| seat.index() < self.count);
        let is_counted = (state.taken.len()..=self.count).contains(&state.most_taken);
        has_each && is_counted && !state.taken.is_empty()
    }
}

/// All the players share one camera, so no copy of a player has one.
fn is_shared(node: &Node) -> bool {
    node.cast::<Camera>().is_some()
}

/// The copy stands beside its original in the tree, switched off.
fn copy_player(graph: &mut Graph, player: Handle<Node>) -> Handle<Node> {
    let copy = copy_branch(graph, player, &is_shared, &|_| false);
    let parent = graph[player].parent();
    graph.link_nodes(copy, parent);
    graph.enable(copy, false);
    copy
}
