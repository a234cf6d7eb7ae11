//! What a button does.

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
#[type_uuid(id = "d149bcdc-45f6-4407-bfff-df664206dc7d")]
pub enum Action {
    #[default]
    None,
    Resume,
    Pause,
    Restart,
    UndoRestart,
    Exit,
    Skin,
    Choose,
    Hold,
    Play,
    Continue,
    Open,
    Back,
    Quit,
    Lower,
    Raise,
    Toggle,
    ShowControls,
    BindKey,
    BindPad,
    ResetControls,
    Practise,
    Watch,
    SaveReplay,
    OpenReplay,
    Slower,
    Faster,
    /// Makes the game's own choice that the argument names, in place of taking a card.
    OtherChoice,
    /// The same, for a choice that gives something up. Fingers get more room round it.
    CostlyChoice,
    /// Picks the character in this row, on the title screen.
    Character,
    Title,
    Inspect,
    MoreLevels,
    UndoReset,
    ExportSave,
    ImportSave,
    StartAnew,
    NewRun,
    Reopen,
    Daily,
    Race,
    Seek,
    StepBack,
    StepOn,
    TakeOver,
    Rewind,
    Share,
    ShowRuns,
    OpenRun,
    Newer,
    Older,
    Star,
    Delete,
    ConfirmDelete,
    ShowLevels,
}

impl Action {
    /// Whether pressing it by mistake would cost the player something.
    pub fn is_destructive(self) -> bool {
        matches!(
            self,
            Self::Restart
                | Self::Exit
                | Self::Quit
                | Self::ResetControls
                | Self::CostlyChoice
                | Self::StartAnew
                | Self::ConfirmDelete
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
