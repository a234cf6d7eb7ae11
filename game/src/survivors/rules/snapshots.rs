//! Whether a snapshot, which may be a stranger's, is of a run that is safe to play and to show.
//!
//! Each part checks its own numbers. This file also checks that every place in a list leads somewhere.

use arcade::rules::*;

use super::{
    growth::{
        build::{Build, Gift},
        offers::Offer,
    },
    horde,
    player::Player,
    world::World,
};

/// No hand, no list of gifts and no list of what is held is longer than this.
const LONGEST_LIST: usize = 1024;
/// No passive has more ranks than this, and no more cards than this are taken in a row.
const MOST_CARDS: u32 = 100_000;

pub fn is_sound(world: World, graph: &Graph) -> bool {
    let state = &world.rules.state;
    let cards_in_a_row = state.ticks.checked_sub(state.last_fought);

    state.ticks <= u32::MAX.into()
        && cards_in_a_row.is_some_and(|cards| cards <= MOST_CARDS.into())
        && state.first_wave >= 1
        && soundness::totals(&[state.ticks_skipped, state.levels.last_price])
        && state.log.is_sound(world.horde.state.crowd.kinds.len())
        && state.unlocks.is_sound()
        && world.content.landscape.is_sound()
        && has_sound_heroes(world, graph)
        && has_sound_cards(world)
        && has_sound_horde(world)
}

fn has_sound_heroes(world: World, graph: &Graph) -> bool {
    let state = &world.rules.state;
    let seats = Seats::of(graph);
    let is_sound = |seat: Seat| {
        let build = &state.builds[seat.index()];
        if !state.entered.has(seat) {
            return !seats.taken().has(seat) && build.arms.is_empty();
        }
        let player = graph.script::<Player>(seats.node(seat));
        player.is_some_and(|player| player.state.seat == seat && player.state.is_sound())
            && is_sound_build(build, world)
    };
    Seat::all().all(is_sound)
}

fn is_sound_build(build: &Build, world: World) -> bool {
    let compendium = &world.rules.compendium;
    let mut arms = build.arms.iter().zip(&compendium.weapons);
    let is_passive =
        |&(place, rank): &(usize, u32)| place < compendium.passives.len() && rank <= MOST_CARDS;

    build.hero.is_none_or(|hero| hero < compendium.heroes.len())
        && build.arms.len() == compendium.weapons.len()
        && arms.all(|(armed, entry)| armed.rank <= entry.script.top_rank() && armed.is_sound())
        && build.weapons.len() + build.passives.len() <= LONGEST_LIST
        && build.weapons.iter().all(|place| *place < build.arms.len())
        && build.passives.iter().all(is_passive)
        && build.taken.len() == world.content.upgrades.cards.len()
}

fn has_sound_cards(world: World) -> bool {
    let state = &world.rules.state;
    let compendium = &world.rules.compendium;
    let hand = &state.levels.hand;
    let is_offer = |offer: &Offer| match *offer {
        Offer::Card(place) => place < world.content.upgrades.cards.len(),
        Offer::Weapon(place) => place < compendium.weapons.len(),
        Offer::Passive(place) => place < compendium.passives.len(),
        Offer::Hero(place) => place < compendium.heroes.len(),
    };
    let is_gift = |gift: &Gift| match *gift {
        Gift::Weapon(place, _) => place < compendium.weapons.len(),
        Gift::Passive(place, rank) => {
            let passive = compendium.passives.get(place);
            passive.is_some_and(|entry| rank <= *entry.script.ranks)
        }
    };
    let has_chooser = world.seen_from(state.levels.chooser).is_some();

    (hand.is_empty() || has_chooser)
        && hand.len() + state.gifts.len() <= LONGEST_LIST
        && hand.iter().all(is_offer)
        && state.gifts.iter().all(is_gift)
}

fn has_sound_horde(world: World) -> bool {
    let builds = &world.rules.state.builds;
    let bosses = world.rules.compendium.bosses.len();
    let mut giants = world.horde.state.crowd.giants.iter();
    let mut burners = world.horde.state.burners.iter();

    horde::snapshots::is_sound(world.horde)
        && giants.all(|giant| giant.boss.is_none_or(|boss| boss < bosses))
        && burners.all(|burner| usize::from(burner.weapon) < builds[burner.seat.index()].arms.len())
}
