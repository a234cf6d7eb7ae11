//! Bites a switch, a crate or a sleeping enemy.

use arcade::rules::{
    logic::{Goal, Task},
    *,
};

use super::errand::nearest_point;
use crate::rat_rumble::rules::player::{BITE, Player};

/// After a bite it waits this long to see what has come of it, in ticks. A second bite may undo a switch.
const PAUSE: u32 = 32;

#[derive(Default)]
pub struct Jaws {
    ready_at: u32,
}

impl Jaws {
    /// The command, turned to the goal and perhaps biting, if the goal is to be bitten and is in reach.
    pub fn at_goal(
        &mut self,
        command: Command,
        player: &Player,
        goal: &Goal,
        tick: u32,
    ) -> Option<Command> {
        let here = player.state.body.position;
        let is_in_reach = goal.shape.distance_to(here) <= *player.bite.reach;
        if !matches!(goal.task, Task::Hit | Task::Kill) || !is_in_reach {
            return None;
        }
        let is_ready = tick >= self.ready_at && player.state.bite.cooldown == 0;
        if is_ready && goal.task == Task::Hit {
            self.ready_at = tick + PAUSE;
        }
        let offset = nearest_point(&goal.shape, here, 0.0) - here;
        Some(command.aiming(offset).holding(BITE, is_ready))
    }
}
