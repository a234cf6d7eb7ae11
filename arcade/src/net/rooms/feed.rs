//! One seat's commands, from the times at which they arrive to one for each row.

use std::collections::VecDeque;

use crate::net::{BUTTONS_BYTE, CommandBytes, ONCE_BYTE, limits};

/// The presses that may wait for a row. Further ones are merged, so that a burst is soon over.
const MOST_WAITING_PRESSES: usize = 8;

/// A change of the buttons, or a choice. Each gets a row of its own, however late it comes.
struct Press {
    buttons: u8,
    once: u8,
}

#[derive(Default)]
pub struct Feed {
    /// The commands that no row has reached yet, with their ticks, in order.
    ahead: VecDeque<(u32, CommandBytes)>,
    presses: VecDeque<Press>,
    /// The newest command that is due. It is none while the seat is away.
    latest: Option<CommandBytes>,
    /// How many more rows may repeat it.
    repeats_left: u32,
    is_stopping: bool,
}

impl Feed {
    pub fn push(&mut self, tick: u32, mut command: CommandBytes) {
        while let Some(&(queued_tick, replaced)) = self.ahead.back()
            && queued_tick >= tick
        {
            self.ahead.pop_back();
            if replaced[ONCE_BYTE] != 0 {
                command[ONCE_BYTE] = replaced[ONCE_BYTE];
            }
        }
        self.ahead.push_back((tick, command));
        self.is_stopping = false;
    }

    /// Has the seat go away after the commands that it has sent, which its player has already seen played.
    pub fn stop(&mut self) {
        self.is_stopping = true;
    }

    pub fn has_commands_ahead(&self) -> bool {
        !self.ahead.is_empty()
    }

    /// Whether [`Self::play`] would give a command for this tick.
    pub fn plays(&self, tick: u32) -> bool {
        let is_one_due = self.ahead.front().is_some_and(|&(due, _)| due <= tick);
        let is_expecting_more = self.repeats_left > 0 && !self.is_stopping;
        let goes_on = is_expecting_more || self.has_commands_ahead() || !self.presses.is_empty();
        is_one_due || (self.latest.is_some() && goes_on)
    }

    /// Has a seat that is away play from now on, although its first command is for a later tick.
    pub fn start_early(&mut self) {
        self.latest = self.ahead.front().map(|&(_, command)| command);
    }

    /// The seat's command for this tick, or none if it is away.
    pub fn play(&mut self, tick: u32) -> Option<CommandBytes> {
        if !self.plays(tick) {
            self.latest = None;
            return None;
        }
        self.repeats_left = self.repeats_left.saturating_sub(1);
        while let Some(&(due, command)) = self.ahead.front()
            && due <= tick
        {
            self.ahead.pop_front();
            self.take(command);
        }

        let mut command = self.latest?;
        command[ONCE_BYTE] = 0;
        if let Some(press) = self.presses.pop_front() {
            command[BUTTONS_BYTE] = press.buttons;
            command[ONCE_BYTE] = press.once;
        }
        Some(command)
    }

    fn take(&mut self, command: CommandBytes) {
        let press = Press {
            buttons: command[BUTTONS_BYTE],
            once: command[ONCE_BYTE],
        };
        let held_before = self.latest.map_or(0, |latest| latest[BUTTONS_BYTE]);
        self.latest = Some(command);
        self.repeats_left = limits::SILENT_TICKS;
        if press.buttons == held_before && press.once == 0 {
            return;
        }

        let is_full = self.presses.len() >= MOST_WAITING_PRESSES;
        match self.presses.back_mut() {
            Some(last) if is_full => {
                last.buttons |= press.buttons;
                if last.once == 0 {
                    last.once = press.once;
                }
            }
            _ => self.presses.push_back(press),
        }
    }
}
