//! The words of each notice, for a launcher scene that was saved before the notice existed.
//!
//! A scene's own words are read over these, so they show only where the scene has none.

use crate::app::notices::NoticeTexts;

impl Default for NoticeTexts {
    fn default() -> Self {
        Self {
            seconds: 8.0,
            sound_off: "Sound is off: {cause}.".into(),
            gamepads_off: "Gamepads are off: {cause}.".into(),
            saving_off: "Saving is off: {cause}.".into(),
            replays_off: "Replays are not being saved: {cause}.".into(),
            recording_off: "The run is not being recorded: {cause}.".into(),
            tracing_off: "Tracing is off: {cause}.".into(),
            file_unusable: "Cannot use {name}: {cause}. It is left as it is, and saving \
                to it is off."
                .into(),
            replay_unplayable: "Cannot play {name}: {cause}.".into(),
            replay_stopped: "The replay stops here: {cause}.".into(),
            replay_saved: "Saved as {name}".into(),
            replay_downloaded: "Saved as {name}, in your downloads".into(),
            started_anew: "Saving is on again. The old file is kept as {name}.".into(),
            storage_may_not_last: "This browser may forget your progress when it closes.".into(),
            save_imported: "Imported {name}.".into(),
            save_refused: "Cannot import {name}: {cause}.".into(),
            recording_full: "After 48 hours, the run is no longer recorded or saved.".into(),
            ghost_off: "No ghost: {cause}.".into(),
            link_copied: "Link copied.".into(),
            invitation_copied: "Invitation copied. Send it to your friends.".into(),
            bare_link_copied: "Copied. Put the address of the game's site before it.".into(),
            link_without_ghost: "The link has no room for this run’s ghost. Send the replay’s \
                file with it."
                .into(),
            link_not_copied: "Could not copy the link: {cause}. It is in {name}".into(),
            link_to_select: "Select this link and copy it.".into(),
            link_in_portal: "If the link opens only the game, paste it into the game.".into(),
            link_refused: "Cannot play what was pasted: {cause}.".into(),
            paste_link: "Paste a link".into(),
            close: "Close".into(),
            storage_not_lasting: "This browser may clear saves that go unused. Export save, in \
                Options, keeps a copy."
                .into(),
            old_saves_found: "There are saves here that may be from an earlier version of \
                this game."
                .into(),
            old_saves_key: "Press F2 to use a copy of them.".into(),
            old_saves_button: "Use a copy".into(),
            old_saves_name: "the earlier saves".into(),
            pack_added: "Added “{name}”.".into(),
            pack_updated: "Updated “{name}”. Your runs of it are kept.".into(),
            pack_removed: "Removed “{name}”. Your runs of it come back if you add it again.".into(),
            pack_not_kept: "“{name}” is not kept: {cause}.".into(),
            pack_needed: "This link needs the level pack “{name}”. Ask its sender for the \
                file, and drop that here."
                .into(),
            pack_refused: "Cannot add {name}: {cause}.".into(),
            room_hosts_choice: "Only the host can start a run. It then starts for everyone.".into(),
            room_needs_players: "More players must take a seat first.".into(),
            room_refuses: "That cannot be done in a room. Leave the room first.".into(),
            room_full_speed: "In a room, the game runs at full speed.".into(),
            room_other_rules: "The host’s level is not the same as yours, so this run sets no \
                best here."
                .into(),
            room_differed: "Two machines disagreed about the run. The host’s goes on, and \
                History has a replay of each."
                .into(),
            room_reloaded: "Reloaded the data. The room gets it when the host next starts a run."
                .into(),
            reloaded: "Reloaded the data.".into(),
            reload_failed: "Still on the old data. {cause}".into(),
            script_failed: "A script on {name} has failed: {cause}".into(),
            action_failed: "{cause}".into(),
        }
    }
}
