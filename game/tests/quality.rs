//! The automatic quality, on imagined machines, and the option that fixes it.

use arcade::internals::{
    render::{
        AutoQuality,
        Quality::{self, *},
    },
    ui::Action,
};

use super::support::{Memory, Rig};

const PERIOD: f32 = 1.0 / 60.0;

/// An imagined machine: the milliseconds that a frame takes at Low, Medium, High and Best.
type Machine = [f32; 4];
const FAST: Machine = [2.0, 3.0, 4.0, 9.0];
const KEEPS_UP_AT_HIGH: Machine = [6.0, 9.0, 14.0, 45.0];
const KEEPS_UP_AT_MEDIUM: Machine = [9.0, 14.0, 25.0, 80.0];
const KEEPS_UP_AT_LOW: Machine = [15.0, 25.0, 45.0, 150.0];
const JUST_KEEPS_UP_AT_LOW: Machine = [15.0, 20.0, 25.0, 30.0];
const SLOW_AT_ANY_RESOLUTION: Machine = [22.0, 23.0, 24.0, 70.0];

/// How long the next frame lasts on a machine, in seconds.
fn next_frame(auto: &AutoQuality, machine: Machine) -> f32 {
    let cost = |quality: Quality| machine[quality as usize];
    let milliseconds = match auto.trial {
        None => cost(auto.shown),
        // For a trial of smooth edges the scene is drawn twice.
        Some(Best) => cost(Best) + cost(auto.shown),
        Some(trial) => cost(trial).max(cost(auto.shown)),
    };
    // The display shows a late frame a whole period later.
    (milliseconds / 1000.0 / PERIOD).ceil() * PERIOD
}

/// Plays for this many seconds, and returns each quality that the picture changes to.
fn play(auto: &mut AutoQuality, machine: Machine, seconds: f32) -> Vec<Quality> {
    let mut changes = Vec::new();
    let mut played = 0.0;
    while played < seconds {
        let before = auto.shown;
        let frame = next_frame(auto, machine);
        auto.after_frame(frame, PERIOD);
        if auto.shown != before {
            changes.push(auto.shown);
        }
        played += frame;
    }
    changes
}

#[test]
fn within_three_seconds_it_finds_the_finest_picture_that_keeps_up_and_stays_there() {
    for (machine, changes) in [
        (FAST, vec![Best]),
        (KEEPS_UP_AT_HIGH, vec![]),
        (KEEPS_UP_AT_MEDIUM, vec![Medium]),
        (KEEPS_UP_AT_LOW, vec![Medium, Low]),
    ] {
        let mut auto = AutoQuality::default();
        assert_eq!(play(&mut auto, machine, 3.0), changes);
        assert_eq!(play(&mut auto, machine, 600.0), []);
    }
}

#[test]
fn under_a_new_load_it_gives_up_smoothing_and_then_resolution_within_three_seconds() {
    let mut auto = AutoQuality::default();
    play(&mut auto, FAST, 5.0);
    assert_eq!(play(&mut auto, KEEPS_UP_AT_LOW, 3.0), [High, Medium, Low]);
}

#[test]
fn it_recovers_one_step_at_a_time_once_the_load_has_gone() {
    let mut auto = AutoQuality::default();
    play(&mut auto, JUST_KEEPS_UP_AT_LOW, 5.0);
    assert_eq!(play(&mut auto, FAST, 90.0), [Medium, High, Best]);
}

#[test]
fn it_takes_back_a_worse_picture_that_is_no_faster() {
    let mut auto = AutoQuality::default();
    let changes = play(&mut auto, SLOW_AT_ANY_RESOLUTION, 3.0);
    assert_eq!(changes.last(), Some(&High));
    assert_eq!(play(&mut auto, SLOW_AT_ANY_RESOLUTION, 600.0), []);
}

fn chosen_quality(rig: &Rig) -> Option<Quality> {
    rig.arcade.services.saves.profile.options.quality()
}

#[test]
fn the_option_fixes_it_and_a_stored_choice_of_edges_is_kept() {
    for (options, quality, name) in [
        ("", None, "Auto"),
        (r#""smooth_edges": 0"#, Some(High), "High"),
        (r#""smooth_edges": 100"#, Some(Best), "Best"),
    ] {
        let profile = format!(r#"{{"version": 1, "options": {{{options}}}}}"#);
        let mut rig = Rig::launcher(&Memory::holding("profile.json", profile));
        rig.click(Action::Open, "options", 0);
        assert_eq!(chosen_quality(&rig), quality);
        rig.assert_shows(name);

        for _ in 0..4 {
            rig.click(Action::Lower, "quality", 0);
        }
        let next_visit = Rig::launcher(&rig.storage);
        assert_eq!(chosen_quality(&next_visit), Some(Low));
    }
}
