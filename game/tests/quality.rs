//! The automatic quality, on imagined machines, and the option that fixes it.

use super::support::{Memory, Rig};
use crate::{
    render::{
        AutoQuality,
        Quality::{self, *},
    },
    ui::Action,
};

const PERIOD: f32 = 1.0 / 60.0;

/// Plays on a machine whose frames take this many milliseconds at each quality. Gives each change of picture.
fn play(auto: &mut AutoQuality, costs: [f32; 4], seconds: f32) -> Vec<Quality> {
    let (mut changes, mut played) = (Vec::new(), 0.0);
    while played < seconds {
        let (shown, trial) = (
            auto.shown,
            auto.trial.map_or(0.0, |trial| costs[trial as usize]),
        );
        let cost = if auto.trial == Some(Best) {
            trial + costs[shown as usize]
        } else {
            trial.max(costs[shown as usize])
        };
        // The display shows a late frame a whole period later.
        let frame = (cost / 1000.0 / PERIOD).ceil() * PERIOD;
        auto.after_frame(frame, PERIOD);
        changes.extend((auto.shown != shown).then_some(auto.shown));
        played += frame;
    }
    changes
}

#[test]
fn within_three_seconds_it_finds_the_finest_picture_that_keeps_up_and_stays_there() {
    for (costs, changes) in [
        ([2., 3., 4., 9.], &[Best][..]),
        ([6., 9., 14., 45.], &[]),
        ([9., 14., 25., 80.], &[Medium]),
        ([15., 25., 45., 150.], &[Medium, Low]),
    ] {
        let mut auto = AutoQuality::default();
        assert_eq!(play(&mut auto, costs, 3.0), changes);
        assert_eq!(play(&mut auto, costs, 600.0), []);
    }
}

#[test]
fn under_a_new_load_it_gives_up_smoothing_and_then_resolution_within_three_seconds() {
    let mut auto = AutoQuality::default();
    play(&mut auto, [2., 3., 4., 9.], 5.0);
    assert_eq!(
        play(&mut auto, [15., 25., 45., 150.], 3.0),
        [High, Medium, Low]
    );
}

#[test]
fn it_recovers_one_step_at_a_time_once_the_load_has_gone() {
    let mut auto = AutoQuality::default();
    play(&mut auto, [15., 20., 25., 30.], 5.0);
    assert_eq!(
        play(&mut auto, [2., 3., 4., 9.], 90.0),
        [Medium, High, Best]
    );
}

#[test]
fn it_takes_back_a_worse_picture_that_is_no_faster() {
    let mut auto = AutoQuality::default();
    assert_eq!(
        play(&mut auto, [22., 23., 24., 70.], 3.0).last(),
        Some(&High)
    );
    assert_eq!(play(&mut auto, [22., 23., 24., 70.], 600.0), []);
}

#[test]
fn the_option_fixes_it_and_a_stored_choice_of_edges_is_kept() {
    for (options, quality, name) in [
        ("", None, "Auto"),
        (r#""smooth_edges": 0"#, Some(High), "High"),
        (r#""smooth_edges": 100"#, Some(Best), "Best"),
    ] {
        let mut rig = Rig::launcher(&Memory::holding(
            "profile.json",
            format!(r#"{{"version": 1, "options": {{{options}}}}}"#),
        ));
        rig.click(Action::Open, "options", 0);
        assert!(rig.arcade.services.saves.profile.options.quality() == quality && rig.shows(name));
        (0..4).for_each(|_| rig.click(Action::Lower, "quality", 0));
        assert_eq!(
            Rig::launcher(&rig.storage)
                .arcade
                .services
                .saves
                .profile
                .options
                .quality(),
            Some(Low)
        );
    }
}
