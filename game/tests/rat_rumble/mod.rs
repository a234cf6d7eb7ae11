//! Rat Rumble.
