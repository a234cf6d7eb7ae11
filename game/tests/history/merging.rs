//! The merge itself, on made-up records.

use arcade::internals::saves::{Continued, History, Party, Purpose, Record, ReplayState, RunKind};
use proptest::prelude::*;

use super::{day, level, support::seeded};

/// A copy of one of a few runs, as some window might have had it at some time.
fn copies() -> impl Strategy<Value = Record> {
    let replays = prop::sample::select(vec![
        ReplayState::Absent,
        ReplayState::Stored(100),
        ReplayState::Freed,
        ReplayState::Deleted,
    ]);
    (0..6_u64, 1..5_u64, replays, 0..4_u32).prop_map(|(number, tick, replay, flips)| {
        let mut record = Record {
            id: format!("run{number}"),
            game: "rat-rumble".into(),
            tick,
            replay,
            score: tick * (number + 1),
            order: number * 10 + tick,
            finds: (0..tick).map(|find| format!("{number}-{find}")).collect(),
            ..Record::default()
        };
        if number % 2 == 1 {
            record.replay = replay.max(ReplayState::Stored(100));
            record.continues = Some(Continued {
                id: format!("run{}", number - 1),
                tick: 2,
            });
        }
        for flip in 0..flips {
            record.starred.set(flip % 2 == 0);
        }
        record
    })
}

fn merged<'a>(records: impl IntoIterator<Item = &'a Record>) -> History {
    let mut history = History::default();
    for record in records {
        history.merge(record);
    }
    history
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_merge_is_the_same_in_any_order_and_any_number_of_times(
        (records, shuffled) in prop::collection::vec(copies(), 1..25)
            .prop_flat_map(|records| (Just(records.clone()), Just(records).prop_shuffle())),
    ) {
        let once = merged(&records);
        let again = merged(shuffled.iter().chain(&records).chain(&shuffled));
        let level = level("rat-rumble");

        prop_assert_eq!(once.runs(), again.runs());
        prop_assert_eq!(once.best(&level, Party::ALONE), again.best(&level, Party::ALONE));
        prop_assert_eq!(once.current(&level), again.current(&level));
        prop_assert_eq!(once.found("rat-rumble"), again.found("rat-rumble"));
        let highest = records.iter().map(|record| record.score).max();
        prop_assert_eq!(Some(once.best(&level, Party::ALONE).score), highest);
    }
}

fn daily_run(date: &str, on_its_day: bool) -> Record {
    Record {
        id: Record::new_id(),
        purpose: Purpose {
            day: Some(day(date)),
            on_its_day,
            ..Purpose::of_kind(RunKind::Daily)
        },
        ..Record::default()
    }
}

#[test]
fn a_streak_grows_by_one_a_day_and_ends_after_a_day_with_no_run() {
    let dates = ["2028-01-01", "2027-12-31", "2028-01-01"];
    let mut history = merged(&dates.map(|date| daily_run(date, true)));
    assert_eq!(history.streak(day("2028-01-01")), 2);
    assert_eq!(history.streak(day("2028-01-02")), 2);
    assert_eq!(history.streak(day("2028-01-03")), 0);

    // Playing the missed day late does not mend the streak.
    history.merge(&daily_run("2028-01-02", false));
    history.merge(&daily_run("2028-01-03", true));
    assert_eq!(history.streak(day("2028-01-03")), 1);
}

#[test]
fn a_day_that_was_played_with_a_fast_clock_does_not_stop_the_streak() {
    let dates = ["2099-01-01", "2028-01-01", "2028-01-02"];
    let history = merged(&dates.map(|date| daily_run(date, true)));
    assert_eq!(history.streak(day("2028-01-02")), 2);
}
