//! Messages that the player sees for a while. Each also goes to the log.
//!
//! The words are the designer's, in the Launcher script. Code picks one of those texts, and gives the
//! `{name}` and the `{cause}` to fill in. The overlay shows whatever has not run out yet.

use std::fmt::Display;

use crate::{assets::fill_blanks_from, prelude::*, saves::Problem};

const MOST_AT_ONCE: usize = 3;
/// The most letters that a notice shows. The log has the whole of a longer one.
const LONGEST: usize = 300;

/// The words of each notice.
#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct NoticeTexts {
    /// How long a notice stays, in seconds.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 0.5)]
    pub seconds: f32,
    /// No sound device opens, for some {cause}.
    pub sound_off: String,
    /// There is no gamepad service, for some {cause}.
    pub gamepads_off: String,
    /// The profile or the saved run cannot be written, for some {cause}.
    pub saving_off: String,
    /// A replay cannot be written, for some {cause}.
    pub replays_off: String,
    /// The file that --record names cannot be written, for some {cause}.
    pub recording_off: String,
    /// The file that --trace names cannot be written, for some {cause}.
    pub tracing_off: String,
    /// The saved file {name} cannot be read, for some {cause}.
    pub file_unusable: String,
    /// Saving starts anew, and the file that could not be read is kept as {name}.
    pub started_anew: String,
    /// The browser may clear the saves when it closes.
    pub storage_may_not_last: String,
    /// The exported save {name} has been taken in.
    pub save_imported: String,
    /// The file {name} cannot be imported, for some {cause}.
    pub save_refused: String,
    /// The replay {name} does not open, for some {cause}.
    pub replay_unplayable: String,
    /// A replay no longer matches the rules, for some {cause}.
    pub replay_stopped: String,
    /// A replay or a save is written to the file {name}.
    pub replay_saved: String,
    /// A browser has downloaded a replay or a save as {name}.
    pub replay_downloaded: String,
    /// A run has passed the 48 hours that can be recorded.
    pub recording_full: String,
    /// A ghost cannot be raced, for some {cause}.
    pub ghost_off: String,
    /// A link to the run is on the clipboard.
    pub link_copied: String,
    /// An invitation to the room is on the clipboard.
    pub invitation_copied: String,
    /// A link is on the clipboard, and the Launcher script names no site.
    pub bare_link_copied: String,
    /// Follows either, if the link carries no ghost and the replay is handed over as a file.
    pub link_without_ghost: String,
    /// A link cannot be put on the clipboard, for some {cause}. It is in the file {name}.
    pub link_not_copied: String,
    /// A browser will not copy a link, so the page shows it under these words.
    pub link_to_select: String,
    /// Follows Link Copied in a portal's frame, where a link alone does not start the run.
    pub link_in_portal: String,
    /// What was pasted is no link that can be played, for some {cause}.
    pub link_refused: String,
    /// The button in a portal's frame that takes a link.
    pub paste_link: String,
    /// The button that closes one of a page's own boxes.
    pub close: String,
    /// A browser will not promise to keep the saves.
    pub storage_not_lasting: String,
    /// Offers the saves that an earlier export may have left.
    pub old_saves_found: String,
    /// Follows that on the desktop.
    pub old_saves_key: String,
    /// The button that takes that offer in a browser.
    pub old_saves_button: String,
    /// What those saves are called, as a {name}.
    pub old_saves_name: String,
    /// The level pack called {name} has been added.
    pub pack_added: String,
    /// It has taken the place of an older version.
    pub pack_updated: String,
    /// It has been removed.
    pub pack_removed: String,
    /// It is played but not stored, for some {cause}.
    pub pack_not_kept: String,
    /// A link needs it, and the player lacks it.
    pub pack_needed: String,
    /// The file {name} is refused as a pack, for some {cause}.
    pub pack_refused: String,
    /// A guest has tried to start a run, which only the room's host can.
    pub room_hosts_choice: String,
    /// The host has tried to start with no seat taken, or versus with one.
    pub room_needs_players: String,
    /// The player has tried something that cannot be done in a room, such as a daily run or a rewind.
    pub room_refuses: String,
    /// A room's run has begun for a player whose options lower the game's speed.
    pub room_full_speed: String,
    /// A room's run sets no best here, because the host's level or tuning is not this machine's.
    pub room_other_rules: String,
    /// Two machines have played the same commands to different states.
    pub room_differed: String,
    /// A designer's save has come during a room's run.
    pub room_reloaded: String,
    /// A designer's save is now in play.
    pub reloaded: String,
    /// A designer's save is refused, for some {cause}.
    pub reload_failed: String,
    /// A script on the node {name} has failed, for some {cause}.
    pub script_failed: String,
    /// A button could not do its work, for some {cause}.
    pub action_failed: String,
}

/// Picks a notice's text.
pub type Notice = fn(&NoticeTexts) -> &String;

struct Showing {
    text: String,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Notices {
    pub texts: NoticeTexts,
    /// The oldest is first.
    showing: Vec<Showing>,
    has_changed: bool,
}

impl Notices {
    pub fn show(&mut self, notice: Notice, cause: impl Display) {
        self.show_about(notice, "", cause);
    }

    pub fn show_about(&mut self, notice: Notice, name: &str, cause: impl Display) {
        let message = fill_blanks_from(
            notice(&self.texts),
            &[("name", name), ("cause", &format!("{cause:#}"))],
        );
        let shown: String = message.chars().take(LONGEST).collect();
        if self.showing.iter().any(|other| other.text == shown) {
            return;
        }

        log(&message);
        self.showing.push(Showing {
            text: shown,
            seconds_left: self.texts.seconds,
        });
        if self.showing.len() > MOST_AT_ONCE {
            self.showing.remove(0);
        }
        self.has_changed = true;
    }

    pub fn show_problem(&mut self, problem: Problem) {
        match problem {
            Problem::Unusable(file, cause) => {
                self.show_about(|texts| &texts.file_unusable, &file, cause)
            }
            Problem::CannotSave(cause) => self.show(|texts| &texts.saving_off, cause),
            Problem::CannotSaveReplay(cause) => self.show(|texts| &texts.replays_off, cause),
            Problem::CannotRecord(cause) => self.show(|texts| &texts.recording_off, cause),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn clear(&mut self) {
        self.showing.clear();
        self.has_changed = true;
    }

    /// Says whether a notice has come or gone since the last call.
    pub fn pass_time(&mut self, dt: f32) -> bool {
        for notice in &mut self.showing {
            notice.seconds_left -= dt;
            if notice.seconds_left <= 0.0 {
                self.has_changed = true;
            }
        }
        self.showing.retain(|notice| notice.seconds_left > 0.0);
        std::mem::take(&mut self.has_changed)
    }

    /// All that is showing, a line each.
    pub fn text(&self) -> String {
        let lines: Vec<&str> = self.showing.iter().map(|it| it.text.as_str()).collect();
        lines.join("\n")
    }
}
