//! `check` names what the player would not see or hear.

use arcade::view::Sound;

use super::*;

const NO_WAY: &str = "Poster: its Aim is to win, but the level has no way to a win";

fn warnings(change: impl FnOnce(&mut Graph)) -> String {
    let files = changed(STARTER, change);
    support::load(files).unwrap().warnings().join("\n")
}

fn aim_to_win(graph: &mut Graph) {
    support::set_all(graph, &["Poster.aim=Win With Best Score"]);
}

#[test]
fn an_aim_to_win_needs_a_win_that_can_happen() {
    assert!(warnings(aim_to_win).contains(NO_WAY));

    let never_fired = warnings(|graph| {
        aim_to_win(graph);
        let trigger = Trigger {
            when: When::IsFired.into(),
            actions: actions([win("")]),
            ..Trigger::default()
        };
        add_script(graph, "Exit", trigger);
    });
    assert!(never_fired.contains(NO_WAY));

    let winnable = warnings(|graph| {
        aim_to_win(graph);
        add_script(graph, "Keys", counter(0, "{value} keys, {score} points"));
        after(graph, 1.0, [win("{keys} keys with {move}")]);
    });
    assert_eq!(winnable, "");
}

#[test]
fn a_cue_that_cannot_play_and_an_unknown_blank_are_named() {
    let found = warnings(|graph| {
        support::set_all(graph, &["Poster.aim=Win In Best Time"]);
        add_script(graph, "Keys", counter(0, "Keys {valeu}"));
        let bare = add_node(graph, "Bare");
        let bell = add_script(graph, "Bell", Sound::default());
        let deeds = [
            Deed::PlaySound { sound: bare },
            Deed::ChangeMusic { music: bell },
            Deed::PlaySparks {
                sparks: bare,
                at: bare,
            },
            Deed::PlayClip {
                node: bare,
                clip: String::new(),
            },
            say("{kyes} keys", 1.0),
        ];
        after(graph, 1.0, deeds);
    });
    for words in [
        "Timer: Play Sound: the linked node has no Sound script",
        "Timer: Change Music: the linked Sound would play only once",
        "Timer: Play Sparks: the linked node has no Sparks script",
        "Timer: Play Clip: no clip is at or below the linked node",
        "Timer: Say: `{kyes}` is no counter",
        "Keys: `{valeu}` is no counter",
        "Poster: its Aim is the best time, which its Best does not show",
    ] {
        assert!(found.contains(words), "no `{words}` in:\n{found}");
    }
}
