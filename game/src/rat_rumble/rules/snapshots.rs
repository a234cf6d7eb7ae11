//! Whether a snapshot, which may be a stranger's, is of a match that is safe to play and to show.

use arcade::rules::*;

use super::{
    attacks::{MOST_ATTACKS, MOST_SHOTS, Shot},
    body::Body,
    cheese::Cheese,
    enemy::Enemy,
    floor::Edge,
    player::player_in,
    referee::Arrival,
    rounds::{Match, RoundPhase},
    waves::MOST_ENEMIES,
};

/// Nothing in play is further than this off the floor, nor is pushed further, in units. A move is made in
/// short steps, so a longer one would take too long.
const LONGEST_MOVE: f32 = 1000.0;
/// Nothing is faster than this, in units a second.
const FASTEST: f32 = 50_000.0;
/// No more enemies than this wait to come, and no more waves than this to be cleared.
const LONGEST_QUEUE: u32 = 100_000;

pub fn is_sound(state: &Match, edge: Edge, graph: &Graph) -> bool {
    has_sound_waves(state)
        && has_sound_players(edge, graph)
        && has_sound_enemies(state, edge, graph)
        && has_sound_cheeses(state, graph)
        && state.shots.len() <= MOST_SHOTS
        && state.shots.iter().all(is_sound_shot)
        && state.bench.len() <= Seat::COUNT
}

fn has_sound_waves(state: &Match) -> bool {
    let uncleared = state.wave.number.saturating_sub(state.oldest_wave);
    (state.phase != RoundPhase::Fighting || uncleared <= LONGEST_QUEUE)
        && soundness::counts(&[state.wave.number])
        && soundness::numbers(&[state.wave.speed], FASTEST)
        && state.arrivals.len() <= LONGEST_QUEUE as usize
        && state.arrivals.iter().all(Arrival::is_sound)
}

fn is_sound_body(body: &Body, edge: Edge) -> bool {
    let (last_position, _) = body.blended(0.0);
    soundness::vectors(&[body.position, last_position], soundness::FURTHEST)
        && edge.depth(body.position) >= -LONGEST_MOVE
        && soundness::vectors(&[body.velocity], FASTEST)
        && soundness::directions(&[body.facing])
}

fn has_sound_players(edge: Edge, graph: &Graph) -> bool {
    let seats = Seats::of(graph);
    let playing = seats.taken().iter().chain(seats.away().iter());
    let mut players = playing.filter_map(|seat| player_in(graph, seat));
    players.all(|player| {
        is_sound_body(&player.state.body, edge)
            && soundness::directions(&[player.state.dash_direction])
            && soundness::counts(&[player.state.tended_for])
    })
}

fn has_sound_enemies(state: &Match, edge: Edge, graph: &Graph) -> bool {
    let enemy_on = |node: &Handle<Node>| graph.script::<Enemy>(*node);
    let nodes = graph.linear_iter();
    let mut all = nodes.filter_map(|node| node.try_get_script::<Enemy>());
    let mut pooled = state.enemy_pools.iter().flatten();
    let is_on_floor = |enemy: &Enemy| is_sound_body(&enemy.state.body, edge);

    // There may be as many placed ones as there are of the wave.
    state.enemies.len() <= 2 * MOST_ENEMIES as usize
        && state
            .enemies
            .iter()
            .all(|node| enemy_on(node).is_some_and(is_on_floor))
        && state.enemy_pools.len() <= graph.capacity() as usize
        && pooled.clone().count() <= graph.capacity() as usize
        && pooled.all(|node| enemy_on(node).is_some())
        && all.all(|enemy| {
            let state = &enemy.state;
            state.snaps_in != Some(0)
                && state.attack.is_sound()
                && soundness::vectors(&[state.body.position], soundness::FURTHEST)
                && soundness::directions(&[state.body.facing])
        })
}

fn has_sound_cheeses(state: &Match, graph: &Graph) -> bool {
    let served = state.servings.iter().map(|serving| &serving.node);
    let mut nodes = state.cheese_pool.iter().chain(served);
    let dropped = state.tally.cheeses.iter().map(|cheese| cheese.position);
    let mut places = dropped.chain(state.servings.iter().map(|serving| serving.position));

    state.tally.cheeses.len() <= state.cheese_pool.len()
        && nodes.clone().count() <= graph.capacity() as usize
        && nodes.all(|node| graph.script::<Cheese>(*node).is_some())
        && places.all(|place| soundness::vectors(&[place], soundness::FURTHEST))
}

fn is_sound_shot(shot: &Shot) -> bool {
    shot.blow.row < MOST_ATTACKS
        && geometry::unit(shot.velocity).is_some()
        && soundness::vectors(&[shot.velocity], FASTEST)
        && soundness::vectors(&[shot.position], soundness::FURTHEST)
        && soundness::numbers(&[shot.radius, shot.blow.push], LONGEST_MOVE)
}
