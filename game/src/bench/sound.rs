//! The effect whose delay `bench sound` times.

use arcade::bench::SoundProbe;
use fyrox::keyboard::KeyCode;

/// The player's bite in Rat Rumble, with no cooldown, among enemies that stand still.
pub const BITE: SoundProbe = SoundProbe {
    game: "rat-rumble",
    sets: &["Waves.first_speed=0", "Player.bite_cooldown=0"],
    key: KeyCode::Space,
    sound: "rat-rumble-bite",
};
