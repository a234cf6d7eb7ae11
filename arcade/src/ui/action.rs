//! What a button does.
//!
//! A designer gives a Panel an `Action`, and for some actions an argument. Pressing it makes a `Press`,
//! which `app/actions.rs` carries out.

use crate::prelude::*;

/// `.ui` files store the position in this list, so new actions go at the end.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
/// What a button does. `.ui` files store the position in this list, so new actions go at the end.
#[type_uuid(id = "d149bcdc-45f6-4407-bfff-df664206dc7d")]
pub enum Action {
    /// It is no button.
    #[default]
    None,
    /// Starts play from the title screen, or goes on after a pause.
    Resume,
    /// Pauses the run.
    Pause,
    /// Starts the run again.
    Restart,
    /// Goes back to the run that a restart replaced.
    UndoRestart,
    /// Leaves the run for the launcher.
    Exit,
    /// Wears the skin in this row.
    Skin,
    /// Takes the card in this row.
    Choose,
    /// While a finger is on it, holds the game's own button that the argument names.
    Hold,
    /// Plays the level in this row, or continues its saved run.
    Play,
    /// Does the same as Play. It has the focus first.
    Continue,
    /// Opens the page that the argument names.
    Open,
    /// Closes the page or the pause card.
    Back,
    /// Closes the program.
    Quit,
    /// Lowers the setting that the argument names.
    Lower,
    /// Raises the setting that the argument names.
    Raise,
    /// Switches the setting that the argument names off or on.
    Toggle,
    /// Shows the controls of the game in this row.
    ShowControls,
    /// Waits for a key for the control in this row.
    BindKey,
    /// Waits for a pad button for the control in this row.
    BindPad,
    /// Gives the game its default controls again.
    ResetControls,
    /// Practises from the wave in this row.
    Practise,
    /// Plays the replay of the run whose page is open.
    Watch,
    /// Hands the player that replay as a file.
    SaveReplay,
    /// Asks the player for a replay's file.
    OpenReplay,
    /// Halves a replay's speed.
    Slower,
    /// Doubles a replay's speed.
    Faster,
    /// Makes the game's own choice that the argument names, in place of taking a card.
    OtherChoice,
    /// The same, for a choice that gives something up. Fingers get more room round it.
    CostlyChoice,
    /// Picks the character in this row, on the title screen.
    Character,
    /// Starts a new run behind the title screen.
    Title,
    /// Shows the details of the collection's tile in this row, while it has the focus.
    Inspect,
    /// Opens the levels page.
    MoreLevels,
    /// Brings back the controls that ResetControls replaced.
    UndoReset,
    /// Hands the player all the saves as one file.
    ExportSave,
    /// Asks the player for such a file, and takes it in.
    ImportSave,
    /// Sets aside saves that cannot be read, so that saving can go on.
    StartAnew,
    /// Starts a new run of the level in this row, even if it has a saved one.
    NewRun,
    /// Continues the run whose page is open.
    Reopen,
    /// Plays today's run of the game in this row.
    Daily,
    /// Races the replay on screen, or the run whose page is open.
    Race,
    /// Is a replay's timeline, which can be dragged along.
    Seek,
    /// Goes one tick back in a replay.
    StepBack,
    /// Goes one tick on in a replay.
    StepOn,
    /// Hands the player a replay where it is.
    TakeOver,
    /// Tries the run's last seconds again.
    Rewind,
    /// Copies a link that challenges another player.
    Share,
    /// Shows the history's tab that the argument or the row names.
    ShowRuns,
    /// Opens the page of the history's run in this row.
    OpenRun,
    /// Turns the history to newer runs.
    Newer,
    /// Turns the history to older runs.
    Older,
    /// Gives a run a star, or takes it away.
    Star,
    /// Asks whether to delete a run's replay.
    Delete,
    /// Deletes it.
    ConfirmDelete,
    /// Shows the levels of the game in this row.
    ShowLevels,
    /// Asks the player for a level pack's file, in a browser.
    PickPack,
    /// Adds the pack's file in this row, which the desktop has found.
    AddPack,
    /// Asks whether to remove the pack in this row.
    RemovePack,
    /// Removes it.
    ConfirmRemove,
    /// Puts a bot in the seat in this row, or changes the skill of the one that is there.
    SeatBot,
    /// Empties the seat in this row.
    LeaveSeat,
    /// Opens the controls of the player in this row.
    SeatControls,
    /// Gives the touch screen a seat of its own.
    JoinByTouch,
    /// Starts a new run in which the players fight each other, or from such a run, one in which they do not.
    Versus,
    /// Opens a room that runs on this computer, for others on its network.
    HostNearby,
    /// Opens a room on the relay that the Launcher script names.
    HostByRelay,
    /// Takes a seat in the room that the invitation leads to.
    JoinRoom,
    /// Enters that room with no seat.
    WatchRoom,
    /// Lets the player type their name.
    EditName,
    /// Lets the player type an invitation.
    EditInvitation,
    /// Takes an invitation from the clipboard.
    Paste,
    /// Types the letter in this row.
    TypeKey,
    /// Erases the last letter that was typed, or with the argument `all` every one.
    Erase,
    /// Keeps what was typed.
    AcceptText,
    /// Has the host's room play the level before the chosen one.
    PreviousLevel,
    /// Has it play the level after.
    NextLevel,
    /// Copies the room's invitation.
    CopyInvitation,
    /// Has the host put the player in this row out of the room.
    RemoveMember,
    /// Has the host start a new run for everyone in the room.
    StartMatch,
    /// Gives up the player's seats in the room, or takes one.
    SwitchWatching,
    /// Asks whether to leave the room.
    LeaveRoom,
    /// Leaves it.
    ConfirmLeave,
}

impl Action {
    /// Whether pressing it by mistake would cost the player something.
    pub fn is_destructive(self) -> bool {
        matches!(
            self,
            Self::Restart
                | Self::Exit
                | Self::LeaveSeat
                | Self::Versus
                | Self::Quit
                | Self::ResetControls
                | Self::CostlyChoice
                | Self::StartAnew
                | Self::ConfirmDelete
                | Self::ConfirmRemove
                | Self::RemoveMember
                | Self::ConfirmLeave
        )
    }

    /// Whether it changes what the player has saved or chosen for other levels than the one in play.
    pub(crate) fn reaches_other_levels(self, argument: &str) -> bool {
        if self == Self::Toggle {
            return !["mute", "full_screen"].contains(&argument);
        }
        matches!(
            self,
            Self::Lower
                | Self::Raise
                | Self::BindKey
                | Self::BindPad
                | Self::ResetControls
                | Self::UndoReset
                | Self::StartAnew
                | Self::Star
                | Self::ConfirmDelete
                | Self::Play
                | Self::Continue
                | Self::NewRun
                | Self::Daily
                | Self::Practise
                | Self::Reopen
                | Self::AddPack
                | Self::RemovePack
                | Self::ConfirmRemove
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Press {
    pub action: Action,
    pub argument: String,
    /// Which copy of a repeated widget it came from.
    pub row: usize,
    /// Whether it is a clear panel that takes a tap anywhere.
    pub is_backdrop: bool,
}

impl From<Action> for Press {
    fn from(action: Action) -> Self {
        Self {
            action,
            ..Self::default()
        }
    }
}
