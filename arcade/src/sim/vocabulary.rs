//! A game's own words: its buttons, its choices, its timeline marks, and its lists of things to start with.
//!
//! The arcade knows none of them. Each game declares its own as constants in its `rules/`, and lists them
//! in the [`Vocabulary`] of its definition. Rules and bots then use the constants. Whatever people write,
//! such as an inputs file or a touch button's argument, is looked up in the list by its name.

use crate::prelude::*;

/// All of a game's own words. Fill in those that the game has, and take the rest from [`Self::NONE`].
///
/// ```
/// use arcade::rules::*;
///
/// pub const JUMP: Button = Button::new("jump", 0);
///
/// pub const VOCABULARY: Vocabulary = Vocabulary {
///     buttons: &[JUMP],
///     ..Vocabulary::NONE
/// };
///
/// assert_eq!(VOCABULARY.button("Jump"), Some(JUMP));
/// ```
#[derive(Clone, Copy)]
pub struct Vocabulary {
    /// What the player can hold in play.
    pub buttons: &'static [Button],
    /// What the player can do in place of taking a card.
    pub choices: &'static [Choice],
    /// What a replay's timeline marks, besides each wave and each hit.
    pub marks: &'static [Mark],
    /// The list in the level's [`content`](super::LevelOutline::content) that has the characters whom a
    /// run can be played as. With none, a set-up may name no character.
    pub characters: Option<&'static str>,
    /// The list that has what a character can be given to start with. With none, a set-up may give nothing.
    pub gifts: Option<&'static str>,
}

impl Vocabulary {
    /// The vocabulary of a game in which the player only steers.
    pub const NONE: Self = Self {
        buttons: &[],
        choices: &[],
        marks: &[],
        characters: None,
        gifts: None,
    };

    /// The button with this name, in any letter case.
    pub fn button(&self, name: &str) -> Option<Button> {
        let mut buttons = self.buttons.iter().copied();
        buttons.find(|button| button.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The choice with this name, in any letter case.
    pub fn choice(&self, name: &str) -> Option<Choice> {
        let mut choices = self.choices.iter().copied();
        choices.find(|choice| choice.name.eq_ignore_ascii_case(name.trim()))
    }
}

/// Something that the player holds in play, by a key, a pad button or a finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    /// What inputs files and touch buttons call it.
    pub name: &'static str,
    /// Its bit, as a mask for a command's byte of buttons.
    pub(crate) mask: u8,
}

impl Button {
    /// A button that commands store in this bit, from 0 to 7. Each of a game's buttons needs its own.
    /// Replays store the bit, so it can never change.
    pub const fn new(name: &'static str, bit: u8) -> Self {
        assert!(bit < 8, "a button's bit is from 0 to 7");
        Self {
            name,
            mask: 1 << bit,
        }
    }
}

/// Something that the player can do in place of taking a card, while the run is in [`Phase::Choosing`].
///
/// [`Phase::Choosing`]: super::Phase::Choosing
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What inputs files and a card's buttons call it.
    pub name: &'static str,
    /// What [`Command::choice`](super::Command::choice) gives for it.
    pub number: u8,
}

impl Choice {
    /// A choice that commands store as this number. Cards are numbered up from 1, so count down from
    /// 255. Replays store the number, so it can never change.
    pub const fn new(name: &'static str, number: u8) -> Self {
        assert!(number > 0, "0 stands for no choice");
        assert!(
            number != super::Command::STOP_WAITING,
            "the arcade uses that number"
        );
        Self { name, number }
    }
}

/// A kind of moment that a replay's timeline marks.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The name under which `data/shell/overlay.ui` links the widget that shows it.
    pub name: &'static str,
    /// Whether the scene is in such a moment. A mark goes on each tick that turns this from false to true.
    pub is_on: fn(&Graph) -> bool,
}
