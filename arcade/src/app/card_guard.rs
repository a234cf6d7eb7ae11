//! Keeps a card that comes up in play, such as the game-over card, from taking a key meant for the game.
//!
//! A new card ignores choices for a moment, and each choice that comes too soon starts that wait afresh.
//! The guard also knows the card's age, by which the arcade stops drawing the scene behind it.

/// A card's backdrop moves for this long after the card appears. Then nothing is drawn anew.
const SETTLING_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct CardGuard {
    /// Seconds for which the card on screen has been up.
    age: f32,
    /// Seconds for which it still ignores choices.
    seconds_left: f32,
}

impl CardGuard {
    /// Any tick may bring up a card, so each starts the wait afresh.
    pub fn after_tick(&mut self, wait: f32) {
        self.age = 0.0;
        self.seconds_left = wait;
    }

    /// A choice that comes too soon starts the wait afresh too.
    pub fn after_early_choice(&mut self, wait: f32) {
        self.seconds_left = wait;
    }

    pub fn pass_time(&mut self, dt: f32, is_moving: bool) {
        self.seconds_left -= dt;
        if is_moving {
            self.age += dt;
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn has_settled(&self) -> bool {
        self.age >= SETTLING_SECONDS
    }
}
