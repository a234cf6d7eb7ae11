//! A build: the hero that one seat plays, and the weapons and passives that it has taken.
//!
//! Taking a passive adds its lasting perks to the Player's stats at once. Its conditional perks are read
//! from here on every tick instead. Taking a weapon's rank adds to the bonuses of its `Armed`.

use arcade::rules::*;

use crate::survivors::rules::{
    content::{
        compendium::Compendium,
        perk::{Condition, Perk},
        upgrades::Upgrades,
        weapon::{Stat, Weapon},
    },
    house_rules::HouseRules,
    player::Player,
    weapons::armed::Armed,
};

/// The first seat's weapons aim with this random stream, and each further seat's with one this much later.
const WEAPON_STREAMS: u64 = 3;
const STREAM_SPACING: u64 = 1 << 32;

/// Heroes, weapons and passives are given by their places in the compendium.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build {
    /// The hero's place in the compendium. It is `None` in a scene that lists no heroes.
    pub hero: Option<usize>,
    /// There is one for each of the compendium's weapons, held or not.
    pub arms: Vec<Armed>,
    /// The weapons that are held, in the order that they were taken.
    pub weapons: Vec<usize>,
    /// The passives that are held, in the order that they were taken, each with its rank.
    pub passives: Vec<(usize, u32)>,
    /// How often each card of the deck has been taken.
    pub taken: Vec<u32>,
    /// One more than the level-ups that have been its own. The price of its next follows from this.
    pub level: u32,
    /// The rerolls that are left.
    pub rerolls: u32,
    /// Whether it has its hero yet, and all that a hero starts with.
    pub is_equipped: bool,
    /// The stream that weapons aim with.
    pub random: Random,
    house_rules: HouseRules,
}

/// A weapon or a passive that `--give` has every hero start with. Each is its place, and then its rank.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Gift {
    Weapon(usize, u32),
    Passive(usize, u32),
}

impl Gift {
    /// `gift` is `NAME`, `NAME:RANK` or `NAME:top`.
    pub fn parse(gift: &str, compendium: &Compendium) -> Result<Self> {
        let (name, rank) = gift.split_once(':').unwrap_or((gift, "1"));

        for (place, weapon) in compendium.listed_weapons() {
            if compendium.weapons[place].named().is_called(name) {
                return Ok(Self::Weapon(
                    place,
                    parse_rank(gift, rank, weapon.top_rank())?,
                ));
            }
        }
        for (place, entry) in compendium.passives.iter().enumerate() {
            if entry.named().is_called(name) {
                return Ok(Self::Passive(
                    place,
                    parse_rank(gift, rank, *entry.script.ranks)?,
                ));
            }
        }
        let known = names_in(compendium, &["weapons", "passives", "evolutions"]);
        bail!("unknown weapon or passive `{name:.80}`; the data has {known}")
    }
}

impl Build {
    /// That of a player who has no hero yet.
    pub fn new(compendium: &Compendium, upgrades: &Upgrades, seed: u64, player: &Player) -> Self {
        let stream = WEAPON_STREAMS + player.state.seat.index() as u64 * STREAM_SPACING;
        Self {
            arms: vec![Armed::default(); compendium.weapons.len()],
            taken: vec![0; upgrades.cards.len()],
            level: 1,
            rerolls: *upgrades.rerolls,
            random: Random::new(seed, stream),
            house_rules: player.state.house_rules,
            ..Self::default()
        }
    }

    /// Gives the player the hero, the starting weapons and the gifts. A gift needs no free slot.
    pub fn equip(
        &mut self,
        hero: Option<usize>,
        gifts: &[Gift],
        compendium: &Compendium,
        player: &mut Player,
    ) {
        self.hero = hero;
        self.is_equipped = true;
        if let Some(place) = hero {
            let hero = &compendium.heroes[place].script;
            grant_lasting(&hero.perks, player);
            player.state.hp = player.full_hp();
            if let Some(weapon) = compendium.place_of_weapon(&hero.weapon) {
                self.raise_weapon_to(1, weapon, compendium);
            }
        }
        for (place, weapon) in compendium.listed_weapons() {
            if *weapon.owned {
                self.raise_weapon_to(1, place, compendium);
            }
        }
        for gift in gifts {
            match *gift {
                Gift::Weapon(place, rank) => self.raise_weapon_to(rank, place, compendium),
                Gift::Passive(place, rank) => {
                    self.raise_passive_to(rank, place, compendium, player)
                }
            }
        }
    }

    /// Takes the shots of a hero who has fallen or left out of the air.
    pub fn drop_shots(&mut self) {
        for armed in &mut self.arms {
            armed.missiles.clear();
        }
    }

    /// The HP that all of its weapons have taken.
    pub fn damage(&self) -> u64 {
        self.arms.iter().map(|armed| armed.damage).sum()
    }

    /// The player's rank in a passive, which is 0 if that is not held.
    pub fn passive_rank(&self, passive: usize) -> u32 {
        for &(held, rank) in &self.passives {
            if held == passive {
                return rank;
            }
        }
        0
    }

    /// Takes up a weapon, or raises one that is held, with the bonuses of each rank on the way.
    pub fn raise_weapon_to(&mut self, rank: u32, place: usize, compendium: &Compendium) {
        let weapon = &compendium.weapons[place].script;
        if self.arms[place].rank == 0 {
            match compendium.place_of_weapon(&weapon.evolves_from) {
                Some(base) => self.evolve(base, place),
                None => self.weapons.push(place),
            }
            self.arms[place].rank = 1;
        }

        let armed = &mut self.arms[place];
        while armed.rank < rank {
            // The list starts at rank 2, since rank 1 is the weapon's own fields.
            let Some(step) = weapon.ranks.get(armed.rank as usize - 1) else {
                break;
            };
            armed.bonuses[Stat::Damage] += step.damage;
            armed.bonuses[step.stat] += step.amount;
            armed.rank += 1;
        }
    }

    /// The evolution takes over its base weapon's slot, its tally of damage, and what cards added to it.
    fn evolve(&mut self, base: usize, evolution: usize) {
        match self.weapons.iter().position(|held| *held == base) {
            Some(slot) => self.weapons[slot] = evolution,
            None => self.weapons.push(evolution),
        }
        self.arms[base].rank = 0;
        self.arms[base].has_evolved = true;
        self.arms[evolution].damage = std::mem::take(&mut self.arms[base].damage);

        if self.house_rules.evolutions_keep_cards {
            let kept = self.arms[base].card_bonuses;
            self.arms[evolution].bonuses.add_all(&kept);
            self.arms[evolution].card_bonuses.add_all(&kept);
        }
    }

    /// Applies a card of the deck that has the effect WeaponStat.
    pub fn improve_weapon(&mut self, place: usize, stat: Stat, amount: f32) {
        self.arms[place].bonuses[stat] += amount;
        self.arms[place].card_bonuses[stat] += amount;
    }

    pub fn raise_passive(&mut self, place: usize, compendium: &Compendium, player: &mut Player) {
        match self.passives.iter_mut().find(|(held, _)| *held == place) {
            Some((_, rank)) => *rank += 1,
            None => self.passives.push((place, 1)),
        }
        grant_lasting(&compendium.passives[place].script.perks, player);
    }

    pub fn raise_passive_to(
        &mut self,
        rank: u32,
        place: usize,
        compendium: &Compendium,
        player: &mut Player,
    ) {
        while self.passive_rank(place) < rank {
            self.raise_passive(place, compendium, player);
        }
    }

    pub fn hero_perks<'a>(&self, compendium: &'a Compendium) -> &'a [Perk] {
        match self.hero {
            Some(place) => &compendium.heroes[place].script.perks,
            None => &[],
        }
    }

    /// Every perk of the hero and of the passives, each with its number of ranks.
    pub fn perks<'a>(
        &'a self,
        compendium: &'a Compendium,
    ) -> impl Iterator<Item = (&'a Perk, u32)> {
        let of_hero = self.hero_perks(compendium).iter().map(|perk| (perk, 1));
        let of_passives = self.passives.iter().flat_map(|&(place, rank)| {
            let perks = &compendium.passives[place].script.perks;
            perks.iter().map(move |perk| (perk, rank))
        });
        of_hero.chain(of_passives)
    }

    pub fn is_at_top_rank(&self, weapon: usize, compendium: &Compendium) -> bool {
        self.arms[weapon].rank >= compendium.weapons[weapon].script.top_rank()
    }

    /// The evolutions that a chest would offer now.
    pub fn ripe_evolutions(&self, compendium: &Compendium) -> impl Iterator<Item = usize> {
        compendium
            .listed_weapons()
            .filter(|(place, weapon)| {
                self.arms[*place].rank == 0 && self.has_parts_of(weapon, compendium)
            })
            .map(|(place, _)| place)
    }

    /// Whether this is an evolution whose base weapon is at its top rank, and whose partner is held.
    fn has_parts_of(&self, weapon: &Weapon, compendium: &Compendium) -> bool {
        let Some(base) = compendium.place_of_weapon(&weapon.evolves_from) else {
            return false;
        };
        let has_partner = match compendium.place_of_passive(&weapon.partner) {
            Some(partner) => self.passive_rank(partner) > 0,
            None => true,
        };
        has_partner && self.is_at_top_rank(base, compendium)
    }
}

/// The hero that has this id or name. With no name, it is the first.
pub fn chosen_hero(compendium: &Compendium, name: Option<&str>) -> Result<Option<usize>> {
    let Some(name) = name else {
        return Ok(if compendium.heroes.is_empty() {
            None
        } else {
            Some(0)
        });
    };
    match compendium
        .heroes
        .iter()
        .position(|entry| entry.named().is_called(name))
    {
        Some(place) => Ok(Some(place)),
        None => bail!(
            "unknown hero `{name:.80}`; the data has {}",
            names_in(compendium, &["heroes"])
        ),
    }
}

fn grant_lasting(perks: &[Perk], player: &mut Player) {
    for perk in perks {
        if perk.when == Condition::Always {
            player.improve(perk.effect, perk.amount);
        }
    }
}

fn parse_rank(gift: &str, rank: &str, top: u32) -> Result<u32> {
    if rank.trim().eq_ignore_ascii_case("top") {
        return Ok(top);
    }
    match rank.trim().parse() {
        Ok(rank) if (1..=top).contains(&rank) => Ok(rank),
        _ => bail!("cannot give `{gift:.80}`: its ranks go from 1 to {top}"),
    }
}

/// The names in these of the compendium's lists, for a message.
fn names_in(compendium: &Compendium, lists: &[&str]) -> String {
    let mut all = Vec::new();
    for (list, names) in compendium.names() {
        if lists.contains(&list) {
            all.extend(names);
        }
    }
    if all.is_empty() {
        "none".into()
    } else {
        all.join(", ")
    }
}
