use arcade::rules::*;
use game::rat_rumble::view::model::RatModel;

use super::support::Rig;

#[test]
fn a_scripts_error_is_shown_once_with_its_node_and_play_goes_on() {
    let mut rig = Rig::playing("rat-rumble", 1, &["Player.max_hp=1000000"]);
    for node in rig
        .graph_mut()
        .linear_iter_mut()
        .filter(|node| node.has_script::<RatModel>())
    {
        *node.try_get_script_mut::<RatModel>().unwrap().tail = Handle::new(99_999, 1);
        node.set_name("Tailless");
    }
    rig.frames(2);
    assert_eq!(
        rig.texts()
            .concat()
            .matches("A script on Tailless has failed: ")
            .count(),
        1,
        "{:?}",
        rig.texts()
    );
    rig.frames(600);
    assert!(!rig.shows("has failed") && rig.state().tick == 602);
}
