//! The page on which a name or an invitation is typed.
//!
//! A keyboard types straight into it. For a pad and a finger, it has a button for each letter.

use super::online::INVITATION_LETTERS;
use crate::{
    app::Services,
    input::Key,
    kit::prelude::*,
    net::{self, limits::NAME_LETTERS},
};

/// Any text can show the {text} so far.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "08d6f5b1-a7e4-4c92-83ad-6b19c2e7f450")]
#[visit(optional)]
pub struct TypingLinks {
    layout: Layout,
    /// Shown while a name is typed.
    for_name: Widgets,
    /// Shown while an invitation is typed.
    for_invitation: Widgets,
    /// Repeated for each {key#} that the Launcher script lists. Give it the action TypeKey.
    #[reflect(tag = "required")]
    key: Widgets,
}

#[derive(Default)]
pub struct TypingPage {
    /// Whether it is the player's name. Otherwise it is an invitation.
    pub is_name: bool,
    pub text: String,
    /// Whether a keyboard has just typed, after which Enter is to mean Done.
    wants_done: bool,
}

impl TypingPage {
    /// Adds as much of a text as there is room for.
    pub fn add(&mut self, text: &str) {
        let most = if self.is_name {
            NAME_LETTERS
        } else {
            INVITATION_LETTERS
        };
        let room = most.saturating_sub(self.text.chars().count());
        if text == " " && room > 0 && !self.text.is_empty() {
            self.text.push(' ');
        } else {
            self.text.push_str(&net::one_line(text, room));
        }
    }

    /// Takes a key that types or erases. The others work the page, as they do any other.
    pub fn take_key(&mut self, key: &Key) -> bool {
        if key.is(&["Backspace"], &["X"]) {
            self.text.pop();
            return true;
        }
        let Some(text) = key
            .text
            .as_ref()
            .filter(|it| !it.contains(char::is_control))
        else {
            return false;
        };
        self.add(text);
        self.wants_done = true;
        true
    }

    /// Types the letter of the button in this row. Each word of a name begins with a capital.
    pub fn press_key(&mut self, row: usize, services: &Services) {
        if let Some(letter) = self.keys(services).chars().nth(row) {
            self.add(&self.as_typed(letter));
        }
    }

    fn keys<'a>(&self, services: &'a Services) -> &'a str {
        let texts = &services.launcher.lobby;
        if self.is_name {
            &texts.name_keys
        } else {
            &texts.invitation_keys
        }
    }

    fn as_typed(&self, letter: char) -> String {
        let begins_word = self.text.is_empty() || self.text.ends_with(' ');
        if self.is_name && begins_word {
            letter.to_uppercase().to_string()
        } else {
            letter.to_string()
        }
    }

    pub fn fill(&mut self, screen: &mut Screen, services: &Services) {
        let links = screen.links::<TypingLinks>();
        screen.show(&links.for_name, self.is_name);
        screen.show(&links.for_invitation, !self.is_name);
        screen.set_foreign("text", &self.text);

        let keys = self.keys(services);
        screen.rows(&links.key, keys.chars().count());
        for (row, letter) in keys.chars().enumerate() {
            match letter {
                ' ' => screen.set_in_row("key", row, &services.launcher.lobby.space_key),
                _ => screen.set_in_row("key", row, self.as_typed(letter)),
            }
        }
        if std::mem::take(&mut self.wants_done) {
            screen.focus_on(Action::AcceptText, 0);
        }
    }
}
