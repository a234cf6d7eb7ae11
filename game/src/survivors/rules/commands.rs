//! What a command can say in Survivors, besides which way to walk and which card to take.
//!
//! Replays store these bits and numbers, so they can never change.

use arcade::rules::*;

/// Starts a dash.
pub const DASH: Button = Button::new("dash", 1);
/// Slows time.
pub const SLOW: Button = Button::new("slow", 2);
/// Raises the shield.
pub const SHIELD: Button = Button::new("shield", 3);

/// Asks for other cards.
pub const REROLL: Choice = Choice::new("reroll", 254);
/// Takes none of the cards.
pub const SKIP: Choice = Choice::new("skip", 255);
