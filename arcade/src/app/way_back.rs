//! The way back from a restart: which replaced run the pause card offers.

use super::session::Session;
use crate::{
    saves::{History, Record},
    sim::ticks,
};

/// A replaced run that is shorter than this was most likely ended by a second press of Restart.
const WORTH_RETURNING_TO_SECONDS: f32 = 5.0;

/// The newest replaced run that is worth returning to, or failing that the newest.
/// A match of versus is short and has no wave to name, so it is only in the history. So is a room's.
pub fn find<'a>(session: &Session, history: &'a History) -> Option<&'a Record> {
    if session.run.setup.versus || session.is_shared {
        return None;
    }
    let recorder = session.recorder()?;
    let is_replaced =
        |record: &Record| record.set_aside.is_on() || recorder.replaces.contains(&record.id);
    let is_worth_it = |record: &Record| {
        let is_long = record.tick >= ticks(WORTH_RETURNING_TO_SECONDS).into();
        let is_far = record.wave > 1 && record.wave >= *session.poster.undo_from_wave;
        is_long || is_far
    };

    history
        .of_level(&session.run.level)
        .filter(|record| record.can_continue() && record.purpose.answers(&session.purpose))
        .filter(|record| !record.party.versus)
        .filter(|record| is_replaced(record) && !history.is_continued(record))
        .filter(|record| Some(record.id.as_str()) != recorder.record_id())
        .max_by_key(|record| (is_worth_it(record), record.order))
}
