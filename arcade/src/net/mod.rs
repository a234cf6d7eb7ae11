//! Playing over a network. This layer knows no game.
