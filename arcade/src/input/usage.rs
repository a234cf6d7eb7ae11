//! Which device someone who plays alone is using.
//!
//! Every device drives a lone player, so nothing says which is theirs. When a friend joins, they keep the
//! one that has lately done the most playing.

use super::Controller;

/// Each tick of play leaves this share of the weight of those before it, which halves it in six seconds.
const FADING: f32 = 0.998;

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// About how many of the latest ticks each device has played in.
    weights: Vec<(Controller, f32)>,
    /// The device that last pressed a button in a menu.
    in_menus: Option<Controller>,
}

impl Usage {
    /// Call it for each tick in which a device holds a control.
    pub fn note_play(&mut self, controller: Controller) {
        let controller = controller.whole();
        for (_, weight) in &mut self.weights {
            *weight *= FADING;
        }
        match self.weights.iter_mut().find(|(it, _)| *it == controller) {
            Some((_, weight)) => *weight += 1.0,
            None => self.weights.push((controller, 1.0)),
        }
        self.weights.retain(|(_, weight)| *weight >= 0.5);
    }

    pub fn note_menu_press(&mut self, controller: Controller) {
        self.in_menus = Some(controller.whole());
    }

    pub fn forget(&mut self, controller: Controller) {
        self.weights.retain(|(it, _)| *it != controller);
        self.in_menus.take_if(|it| *it == controller);
    }

    pub fn forget_play(&mut self) {
        self.weights.clear();
    }

    /// The lone player's device, as a `newcomer` asks to join. It is the newcomer's own if there is no sign
    /// of another.
    pub fn owner(&self, newcomer: Controller) -> Controller {
        // A friend may well try a pad out before joining. The keyboard has room for both.
        let is_other = |it: Controller| it != newcomer || it == Controller::Keyboard;
        let played = self.most_played(is_other).or(self.most_played(|_| true));
        played.or(self.in_menus).unwrap_or(Controller::Keyboard)
    }

    fn most_played(&self, counts: impl Fn(Controller) -> bool) -> Option<Controller> {
        let counted = self.weights.iter().filter(|(it, _)| counts(*it));
        let (controller, _) = counted.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(*controller)
    }
}
