//! A pack's level in a room: the pack comes with the host's run.

use arcade::internals::app::{room, runs::continuing};
use fyrox::keyboard::KeyCode;

use super::*;
use crate::support::Friends;

/// A host who plays this pack with a guest. The guest has then left.
fn guest_after_playing(file: &[u8], guest: Rig) -> Rig {
    let mut friends = Friends::on_lines_of(10);
    friends.host(Rig::with_pack(file, &Memory::default()));
    friends.choose("rat-rumble", Some(&pit().manifest.id), false);
    friends.join(guest, false);
    friends.start();
    friends[1].down(KeyCode::KeyD);
    friends.assert_agree();

    let mut guest = friends.rigs.remove(1);
    room::leave(&mut guest.arcade.runs, &mut guest.arcade.services);
    guest.frames(2);
    guest
}

#[test]
fn a_guest_gets_the_hosts_pack_and_can_continue_its_run_another_day() {
    let guest = guest_after_playing(&file_of(&pit()), Rig::launcher(&Memory::default()));
    let mut later = Rig::launcher(&guest.storage);
    assert_eq!(later.pack_titles(), ["The Pit"]);

    let record = later.newest_run();
    assert_eq!(record.pack(), Some(pit().manifest.id.as_str()));
    let arcade = &mut later.arcade;
    assert!(continuing::reopen(
        &mut arcade.runs,
        &record,
        &mut arcade.services
    ));
}

#[test]
fn a_hosts_other_version_neither_replaces_a_guests_own_nor_sets_its_best() {
    let newer = pit_with(|pack| {
        pack.manifest.version += 1;
        pack.manifest.title = "The Other Pit".into();
    });
    let own = Rig::with_pack(&file_of(&pit()), &Memory::default());
    let guest = guest_after_playing(&newer, own);
    assert_eq!(guest.pack_titles(), ["The Pit"]);
    assert!(!guest.newest_run().counts());
}
