//! Every menu and card: reaching each button by keys and by pad, and fitting any window.

use arcade::{
    Launch, Phase,
    internals::{
        app::{Request, menus::Page},
        input::Input,
        saves::Setting,
        ui::{Action, Panel, Press, Viewport},
    },
};
use fyrox::keyboard::KeyCode::*;

use super::{
    input::player,
    support::{self, Memory, Rig},
};
use crate::support::games;

fn in_options(storage: &Memory) -> Rig {
    let mut rig = Rig::open(
        support::files(),
        storage.clone(),
        Launch {
            game: Some("rat-rumble".into()),
            ..Launch::default()
        },
    );
    rig.tap(Escape);
    rig.click(Action::Open, "options", 0);
    rig
}

/// A player who has a saved run, bests and replays, so that every button shows.
pub fn veteran() -> Memory {
    let storage = Memory::holding("run.json", support::sample("run-v1.json"));
    let mut files = storage.files.lock();
    files.insert("profile.json".into(), support::sample("profile-v1.json"));
    files.insert(
        "rat-rumble-best.replay".into(),
        support::sample("rat-rumble-v1.replay"),
    );
    storage.clone()
}

/// Visits each of the shell's pages, and each game's HUD and pause card.
fn tour(frame: Viewport, mut look: impl FnMut(&mut Rig, &str)) {
    let mut rig = Rig::launcher(&veteran());
    rig.arcade.services.viewport = frame;
    rig.tap(KeyZ);
    look(&mut rig, "launcher");
    for path in [
        &["options"][..],
        &["options", "controls"],
        &["history"],
        &["daily"],
        &["practice"],
    ] {
        path.iter()
            .for_each(|page| rig.click(Action::Open, page, 0));
        look(&mut rig, path[path.len() - 1]);
        path.iter().for_each(|_| rig.click(Action::Back, "", 0));
    }
    for (row, game) in games().into_iter().enumerate() {
        rig.new_run(row);
        look(&mut rig, game);
        if rig.state().phase == Phase::Menu {
            rig.click(Action::Resume, "", 0);
            look(&mut rig, game);
        }
        rig.tap(Escape);
        look(&mut rig, "pause");
        rig.click(Action::Exit, "", 0);
    }
}

/// The box round a label's letters, in pixels.
fn ink(label: &arcade::internals::ui::Label) -> fyrox::core::math::Rect<f32> {
    let drawn = label.render_data_set.borrow();
    let letters = drawn
        .draw_result
        .command_buffer
        .last()
        .unwrap_or_else(|| panic!("{:?} is not drawn", label.text));
    letters.bounds.transform(&letters.transform)
}

fn focused(rig: &mut Rig) -> Option<Press> {
    arcade::internals::ui::focus::focused(rig.menu()?)
}

#[test]
fn every_button_of_every_menu_can_be_reached_by_keys_alone_and_by_pad_alone() {
    let by_keys =
        |rig: &mut Rig, way: usize| rig.tap([ArrowUp, ArrowRight, ArrowDown, ArrowLeft][way]);
    let by_pad = |rig: &mut Rig, way: usize| rig.tap_pad(["Up", "Right", "Down", "Left"][way]);
    for (step, frame) in [
        (
            &by_keys as &dyn std::ops::Fn(&mut Rig, usize),
            Viewport::new(1280.0, 720.0),
        ),
        (&by_pad, Viewport::new(390.0, 844.0)),
    ] {
        tour(frame, |rig, name| {
            let Some(menu) = rig.menu() else { return };
            let panels = menu
                .nodes()
                .iter()
                .filter(|widget| widget.is_globally_visible())
                .filter_map(|widget| widget.cast::<Panel>());
            let buttons = panels.filter(|panel| *panel.action != Action::None);
            let mut unreached: Vec<_> = buttons
                .map(|panel| Press {
                    action: *panel.action,
                    argument: panel.argument.to_string(),
                    row: panel.state.row,
                    is_backdrop: false,
                })
                .collect();
            let mut random = arcade::internals::sim::Random::default();
            for _ in 0..6000 {
                let here = focused(rig);
                unreached.retain(|press| Some(press) != here.as_ref());
                if unreached.is_empty() {
                    return;
                }
                step(rig, random.below(4));
            }
            panic!("{name} at {}: {unreached:?}", frame.size.x);
        });
    }
}

#[test]
fn every_page_is_entered_and_left_by_keys_and_by_pad() {
    let mut rig = Rig::launcher(&veteran());
    for (page, name) in [
        (Page::Options, "options"),
        (Page::History, "history"),
        (Page::Practice, "practice"),
    ] {
        rig.arcade.input(Input::MouseMoved(Default::default()));
        rig.arcade.input(Input::MouseMoved(
            rig.button(Action::Open, name, 0).unwrap(),
        ));
        for is_pad in [false, true] {
            if is_pad {
                rig.tap_pad("A")
            } else {
                rig.tap(Enter)
            }
            assert_eq!(rig.arcade.menus.top(), Some(page));
            if is_pad {
                rig.tap_pad("B")
            } else {
                rig.tap(Escape)
            }
            assert_eq!(rig.arcade.menus.top(), Some(Page::Launcher));
        }
    }
}

#[test]
fn at_any_size_every_text_is_on_screen_legible_and_clear_of_the_others() {
    let phone = Viewport {
        density: 3.0,
        insets: [0.0, 141.0, 0.0, 102.0],
        ..Viewport::new(1170.0, 2532.0)
    };
    for frame in [
        Viewport::new(640.0, 360.0),
        Viewport::new(821.0, 462.0),
        Viewport::new(2560.0, 1440.0),
        Viewport::new(800.0, 600.0),
        phone,
    ] {
        tour(frame, |rig, name| {
            // A pause card is meant to cover the HUD.
            let top = rig.front_screen();
            let labels = top
                .nodes()
                .iter()
                .filter(|widget| widget.is_globally_visible())
                .filter_map(|widget| widget.cast::<arcade::internals::ui::Label>());
            let labels: Vec<_> = labels.filter(|label| !label.text.is_empty()).collect();
            for (index, label) in labels.iter().enumerate() {
                let bounds = ink(label);
                let place = format!("{:?} in {name} at {}", *label.text, frame.size.transpose());
                assert!(bounds.position.min() >= 0.0, "clipped: {place}");
                assert!(
                    (frame.size - bounds.right_bottom_corner()).min() >= -1.0,
                    "clipped: {place}"
                );
                assert!(
                    *label.size * frame.scale() / frame.density >= 9.5,
                    "tiny: {place}"
                );
                assert!(
                    label.actual_local_size().y + 1.0
                        >= label.desired_size().y - label.margin().axes_margin().y,
                    "squeezed: {place}"
                );
                let covers = |other: &&&arcade::internals::ui::Label| ink(other).intersects(bounds);
                assert_eq!(
                    labels[..index]
                        .iter()
                        .find(covers)
                        .map(|other| &*other.text),
                    None,
                    "overlaps: {place}"
                );
            }
        });
    }
}

/// Wider widgets stand in for more games.
fn with_wider_games(file: &str, width: f32) -> Rig {
    let mut files = support::files();
    support::edit_interface(&mut files, file, |ui| {
        let cards = ui
            .nodes()
            .pair_iter()
            .filter(|(_, card)| card.name() == "Game#" && card.width() < 300.0);
        for card in cards.map(|(handle, _)| handle).collect::<Vec<_>>() {
            ui.node_mut(card).set_width(width);
        }
    });
    Rig::open(files, Memory::default(), Launch::default())
}

fn assert_each_game_fits(rig: &mut Rig, page: Page) {
    for frame in [
        Viewport::new(640.0, 360.0),
        Viewport::new(1280.0, 720.0),
        Viewport::new(700.0, 900.0),
        Viewport::new(390.0, 844.0),
    ] {
        rig.arcade.services.viewport = frame;
        rig.tap(KeyZ);
        let widgets = rig.arcade.menus.screens[page as usize].ui.nodes().iter();
        let shown: Vec<_> = widgets
            .filter(|widget| widget.name() == "Game#" && widget.is_globally_visible())
            .collect();
        assert_eq!(shown.len(), games().len());
        for bounds in shown.iter().map(|widget| widget.screen_bounds()) {
            assert!(bounds.x() >= 0.0, "{bounds:?} in {frame:?}");
            assert!(
                bounds.x() + bounds.w() <= frame.size.x,
                "{bounds:?} in {frame:?}"
            );
        }
    }
}

#[test]
fn a_longer_row_of_cards_still_fits_the_launcher() {
    assert_each_game_fits(
        &mut with_wider_games("data/shell/launcher.ui", 345.0),
        Page::Launcher,
    );
}

#[test]
fn a_longer_row_of_tabs_still_fits_the_controls_page() {
    let mut rig = with_wider_games("data/shell/controls.ui", 200.0);
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    assert_each_game_fits(&mut rig, Page::Controls);
}

#[test]
fn a_notice_covers_no_button_and_no_help_in_play() {
    for frame in [
        Viewport::new(640.0, 360.0),
        Viewport::new(1280.0, 720.0),
        Viewport::new(390.0, 844.0),
    ] {
        tour(frame, |rig, name| {
            rig.arcade
                .services
                .notices
                .show(|texts| &texts.sound_off, "no sound device");
            rig.frames(1);
            let mut notices = rig
                .arcade
                .overlay
                .screen
                .ui
                .nodes()
                .iter()
                .filter(|widget| widget.name() == "Notice");
            let notice = notices
                .find(|widget| widget.is_globally_visible())
                .unwrap()
                .screen_bounds();
            let top = rig.front_screen();
            for widget in top
                .nodes()
                .iter()
                .filter(|widget| widget.is_globally_visible())
            {
                let is_button = widget
                    .cast::<Panel>()
                    .is_some_and(|panel| panel.highlight.a > 0 && *panel.action != Action::None);
                let is_covered = widget.screen_bounds().intersects(notice);
                assert!(
                    !(is_covered && (is_button || widget.name() == "Help")),
                    "{} in {name} at {}",
                    widget.name(),
                    frame.size.x
                );
            }
        });
    }
}

#[test]
fn a_title_screen_shows_a_best_result_only_once_there_is_one() {
    for (row, game) in games().into_iter().enumerate().skip(1) {
        for score in [0, 12] {
            let profile =
                format!(r#"{{"version": 1, "bests": {{"{game}": {{"score": {score}}}}}}}"#);
            let mut rig = Rig::launcher(&Memory::holding("profile.json", profile));
            rig.click(Action::Play, "", row);
            assert_eq!(rig.shows("Best"), score > 0, "{game}");
        }
    }
}

#[test]
fn popups_keep_their_place_when_a_paused_window_is_resized() {
    let mut rig = Rig::playing(
        "rat-rumble",
        1,
        &[
            "Player.bite_reach=30",
            "Player.bite_cone=360",
            "Player.bite_damage=17",
        ],
    );
    rig.tap(Space);
    rig.tap(Escape);
    let [small, large] = [640.0, 1920.0].map(|width| {
        rig.arcade.services.viewport = Viewport::new(width, width * 9.0 / 16.0);
        rig.tap(KeyZ);
        let mut popups = rig.labels().into_iter().filter(|label| *label.text == "17");
        popups.next().unwrap().screen_bounds().center() / width
    });
    assert!((small - large).norm() < 0.005, "{small} {large}");
}

#[test]
fn a_window_of_no_size_does_no_harm() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.arcade.services.viewport = Viewport::new(0.0, 0.0);
    rig.tap(Space);
    assert!(
        rig.batch()
            .camera
            .view_projection
            .iter()
            .all(|number| number.is_finite())
    );
    rig.arcade.services.viewport = Viewport::new(1280.0, 720.0);
    rig.frames(1);
    assert!(rig.button(Action::Skin, "", 0).unwrap().x > 640.0);
}

#[test]
fn the_launcher_has_a_card_for_each_game_and_one_key_starts_rat_rumble() {
    let mut rig = Rig::launcher(&Memory::default());
    assert!((0..games().len()).all(|row| rig.button(Action::Play, "", row).is_some()));
    rig.assert_shows("Rat Rumble");
    rig.assert_shows("WASD move");
    assert_eq!(rig.state().phase, Phase::Menu);
    rig.tap(Space);
    assert_eq!(rig.state().game, "rat-rumble");
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn leaving_a_game_leaves_none_of_its_sound() {
    let mut rig = Rig::launcher(&Memory::default());
    for row in 0..games().len() {
        rig.click(Action::Play, "", row);
        rig.tap(Enter);
        rig.listen();
        assert!(rig.is_looping("music"));
        rig.tap(Escape);
        rig.click(Action::Exit, "", 0);
        let click = rig.sound_index("click");
        assert!(
            rig.heard
                .0
                .borrow()
                .unstopped
                .iter()
                .all(|sound| Some(*sound) == click)
        );
    }
}

#[test]
fn options_take_effect_and_are_kept() {
    let storage = Memory::default();
    let mut rig = in_options(&storage);
    let scale = rig.arcade.services.viewport.scale();
    for (action, setting, times) in [
        (Action::Lower, "music", 5),
        (Action::Lower, "shake", 9),
        (Action::Lower, "speed", 9),
        (Action::Raise, "ui_scale", 2),
        (Action::Toggle, "full_screen", 1),
    ] {
        for _ in 0..times {
            rig.click(action, setting, 0);
        }
    }
    assert!(rig.heard.0.borrow().gains == [0.25, 1.0]);
    assert!(rig.arcade.services.feedback.shake == 0.0);
    assert!(rig.arcade.services.viewport.scale() > scale);
    assert_eq!(rig.arcade.services.requests, [Request::FullScreen(true)]);
    for _ in 0..2 {
        rig.tap(Escape);
    }
    let before = rig.state().tick;
    rig.frames(120);
    assert!(rig.state().tick - before == 60);
    rig.assert_shows("SLOWED");
    assert_eq!(
        Rig::launcher(&storage)
            .arcade
            .services
            .saves
            .profile
            .options
            .percent(Setting::Speed),
        50
    );
}

#[test]
fn a_rebound_key_works_shows_in_the_help_and_its_conflict_is_shown() {
    let storage = Memory::default();
    let mut rig = in_options(&storage);
    rig.click(Action::Open, "controls", 0);
    let bite_row = game::rat_rumble::GAME
        .bindings
        .iter()
        .position(|binding| binding.name == "Bite")
        .unwrap();
    rig.click(Action::BindKey, "", bite_row);
    rig.tap(KeyR);
    rig.assert_shows("Conflict: Bite, Restart");
    rig.click(Action::BindKey, "", bite_row);
    rig.tap(KeyF);
    rig.click(Action::BindPad, "", bite_row);
    rig.tap_pad("RT");
    rig.assert_hides("Conflict");

    let mut rig = Rig::open(
        support::files(),
        storage,
        Launch {
            game: Some("rat-rumble".into()),
            ..Launch::default()
        },
    );
    rig.assert_shows("F bite");
    rig.assert_shows("RT bite");
    rig.tap(Space);
    assert_eq!(player(&rig).bite.cooldown, 0);
    rig.tap(KeyF);
    assert!(player(&rig).bite.cooldown > 0);
}

#[test]
fn reduced_flashing_allows_three_flashes_a_second_at_most() {
    let mut rig = in_options(&Memory::default());
    let flashes = |rig: &mut Rig| {
        let mut ask = || {
            rig.frames(1);
            rig.arcade.services.feedback.may_flash()
        };
        (0..60).filter(|_| ask()).count()
    };
    assert_eq!(flashes(&mut rig), 60);
    rig.click(Action::Toggle, "reduced_flashing", 0);
    assert!((1..=3).contains(&flashes(&mut rig)));
}

#[test]
fn a_hit_rumbles_the_pad_unless_that_is_turned_off() {
    for (profile, rumbles) in [
        (r#"{"version": 1}"#, true),
        (r#"{"version": 1, "options": {"rumble": 0}}"#, false),
    ] {
        let mut rig = Rig::open(
            support::files(),
            Memory::holding("profile.json", profile),
            Launch {
                game: Some("rat-rumble".into()),
                ..Launch::default()
            },
        );
        rig.until(2000, |rig| {
            rig.arcade
                .runs
                .session
                .as_ref()
                .unwrap()
                .run
                .progress()
                .damage_taken
                > 0
        });
        assert_eq!(
            rig.arcade
                .services
                .requests
                .iter()
                .any(|request| matches!(request, Request::Rumble { .. })),
            rumbles
        );
    }
}

#[test]
fn the_launchers_heading_follows_its_title_also_in_the_data_of_an_earlier_release() {
    let released = arcade::DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    for mut files in [support::files(), released] {
        support::edit_scene(&mut files, "data/shell/launcher.rgs", |graph| {
            support::script::<arcade::migration::Launcher>(graph).title = "Mia's Big Games".into();
        });
        let rig = Rig::open(files, Memory::default(), arcade::Launch::default());
        rig.assert_shows("MIA'S BIG");
        rig.assert_shows("GAMES");
        rig.assert_hides("ARCADE");
    }
}
