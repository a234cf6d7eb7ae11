//! The player's packs as files in the storage.
//!
//! Each version of a pack has three files, named by its id and version: the pack as it came, its card's
//! picture, and its card. The card is written last and deleted first, so a pack is there whole or not at
//! all. Of two versions the higher counts, so windows that write at once still agree.

use std::collections::BTreeMap;

use super::{PackCard, admission::Admitted};
use crate::{
    assets::pack::{Manifest, Pack, is_pack_id},
    prelude::*,
    saves::Storage,
};

/// A browser reads this folder as it starts.
const CARDS: &str = "pack-cards";
/// It reads a file of this one only when that is asked for.
const PACKS: &str = "packs";

fn stem(pack: &Manifest) -> String {
    format!("{}.{}", pack.id, pack.version)
}

pub fn pack_file(pack: &Manifest) -> String {
    format!("{PACKS}/{}.{}", stem(pack), Pack::ENDING)
}

pub fn picture_file(pack: &Manifest) -> String {
    format!("{PACKS}/{}.png", stem(pack))
}

fn card_file(pack: &Manifest) -> String {
    format!("{CARDS}/{}.json", stem(pack))
}

/// The cards' names, in order. They change whenever a pack comes or goes.
pub fn card_names(storage: &dyn Storage) -> Vec<String> {
    let mut names = storage.list(CARDS);
    names.sort();
    names
}

/// The card of each pack's highest version. One that cannot be read is passed over, and adding its pack
/// again mends it.
pub fn read_cards(names: &[String], storage: &dyn Storage) -> Vec<PackCard> {
    let mut cards = BTreeMap::<String, PackCard>::new();
    for name in names {
        let card = match read_card(name, storage) {
            Ok(card) => card,
            Err(error) => {
                log(&format!("warning: cannot use {name}: {error:#}"));
                continue;
            }
        };
        let known = cards.get(&card.manifest.id);
        if known.is_none_or(|known| known.manifest.version < card.manifest.version) {
            cards.insert(card.manifest.id.clone(), card);
        }
    }
    cards.into_values().collect()
}

fn read_card(name: &str, storage: &dyn Storage) -> Result<PackCard> {
    let card = PackCard::decode(&storage.read(name)?.context("it is gone")?)?;
    ensure!(card_file(&card.manifest) == name, "it is another pack's");
    Ok(card)
}

/// Stores a pack, and then deletes its other versions. Hold the storage's lock meanwhile.
pub fn write(pack: &Admitted, file: &[u8], storage: &dyn Storage) -> Result<()> {
    let manifest = &pack.card.manifest;
    let write_all = || {
        storage.write(&pack_file(manifest), file)?;
        if let Some(picture) = &pack.card_picture {
            storage.write(&picture_file(manifest), picture)?;
        }
        storage.write(&card_file(manifest), &pack.card.encode()?)
    };
    let outcome = write_all();
    if outcome.is_ok() {
        remove_cards(&manifest.id, Some(&card_file(manifest)), storage)?;
    }
    remove_files_without_cards(storage)?;
    outcome
}

/// Deletes every version of a pack. Hold the storage's lock meanwhile.
pub fn remove(id: &str, storage: &dyn Storage) -> Result<()> {
    remove_cards(id, None, storage)?;
    remove_files_without_cards(storage)
}

fn remove_cards(id: &str, spared: Option<&str>, storage: &dyn Storage) -> Result<()> {
    let start = format!("{CARDS}/{id}.");
    for name in storage.list(CARDS) {
        if name.starts_with(&start) && Some(name.as_str()) != spared {
            storage.remove(&name)?;
        }
    }
    Ok(())
}

/// This also clears away what a write that was cut off has left. A player's own files in the folder stay.
fn remove_files_without_cards(storage: &dyn Storage) -> Result<()> {
    let cards = storage.list(CARDS);
    for name in storage.list(PACKS) {
        let parts: Vec<_> = name[PACKS.len() + 1..].split('.').collect();
        if let [id, version, _] = parts[..]
            && is_pack_id(id)
            && !cards.contains(&format!("{CARDS}/{id}.{version}.json"))
        {
            storage.remove(&name)?;
        }
    }
    Ok(())
}
