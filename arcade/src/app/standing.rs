//! How the run on screen stands against the player's other runs, and against a rival.

use std::cmp::Ordering;

use super::{Services, result_texts::ResultTexts, session::Session};
use crate::{
    assets::fill_blanks_from,
    saves::{Aim, Attempt, Best, History, Party, Record},
    sim::Day,
};

#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// The history's revision when `others` was worked out, since that takes a look at every record.
    revision: Option<u64>,
    /// The party that it was worked out for.
    party: Party,
    others: Others,
    /// The best of the others, with this run included if it counts.
    pub best: Best,
    /// The run that has met the level's aim best, which may be this one.
    pub best_attempt: Option<Attempt>,
    /// Whether a game's HUD has a best to show. A first run that counts is the best as soon as it has begun.
    pub has_best: bool,
    pub is_new_best: bool,
}

/// The runs that this one competes with: its party's ranked runs, or in a daily run those of that day.
#[derive(Clone, Copy, Default)]
struct Others {
    /// Their highest in each measure. In a level that is to be won, it is the result of their best win.
    best: Best,
    best_attempt: Option<Attempt>,
}

impl Standing {
    /// The session's standing as of now.
    pub fn of(session: &Session, history: &History) -> Self {
        let mut others = session.standing.others;
        let party = session.party();
        if session.standing.revision != Some(history.revision()) || session.standing.party != party
        {
            others = Others::of(session, history);
        }
        let mut standing = Self {
            revision: Some(history.revision()),
            party,
            others,
            best: others.best,
            best_attempt: others.best_attempt,
            has_best: false,
            is_new_best: false,
        };

        let aim = *session.poster.aim;
        let own = Attempt::of_run(&session.run);
        let counts = session.purpose.counts() && !party.versus;
        let others_rank = aim.rank(others.best_attempt.unwrap_or_default());
        if counts && aim.rank(own) > others_rank {
            standing.is_new_best = true;
            standing.best = session.result();
            standing.best_attempt = Some(own);
        }

        if aim.needs_win() {
            // A game's HUD has only a score to show. The level's own layer has the best time.
            standing.has_best = aim == Aim::WinWithBestScore && standing.best_attempt.is_some();
        } else {
            standing.has_best = others.best.score > 0 || (counts && !session.is_at_title);
            if counts {
                standing.best = Best::of([others.best, session.result()]);
            }
        }
        standing
    }
}

impl Others {
    fn of(session: &Session, history: &History) -> Self {
        let own_id = session.recorder().and_then(|recorder| recorder.record_id());
        let day = session.purpose.daily();
        let records: Vec<_> = history
            .rivals(&session.run.level, session.party(), day)
            .filter(|record| Some(record.id.as_str()) != own_id && !history.is_continued(record))
            .collect();

        let aim = *session.poster.aim;
        let best_run = aim.best_of(records.iter().copied());
        let best = if aim.needs_win() {
            best_run.map(Record::result).unwrap_or_default()
        } else {
            Best::of(records.into_iter().map(Record::result))
        };
        Self {
            best,
            best_attempt: best_run.map(Record::attempt),
        }
    }
}

/// What a card says of a race or a daily run, a line for each. It is empty for any other run.
pub fn verdict(session: &Session, services: &Services) -> String {
    let mut lines = Vec::new();
    if let Some(rival) = session.purpose.rival() {
        lines.push(race_line(session, rival, &services.launcher.results));
    }
    if let Some(day) = session.purpose.daily() {
        lines.push(daily_line(session, day, services));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn race_line(session: &Session, rival: Attempt, texts: &ResultTexts) -> String {
    let aim = *session.poster.aim;
    let own = Attempt::of_run(&session.run);
    let words = if session.run.is_over() {
        words_after_race(aim.rank(own), aim.rank(rival), texts)
    } else if aim.rank(rival).is_none() {
        &texts.race_for_win
    } else if aim == Aim::WinInBestTime {
        &texts.race_for_time
    } else if session.run.ticks() == 0 {
        &texts.race_ahead
    } else {
        &texts.race_so_far
    };
    fill_blanks_from(
        words,
        &[("score", aim.figure(own)), ("rival", aim.figure(rival))],
    )
}

/// A run that has missed the level's aim has no rank.
fn words_after_race(own: Option<u64>, rival: Option<u64>, texts: &ResultTexts) -> &str {
    match (own, rival) {
        (None, None) => &texts.race_lost_by_both,
        (None, Some(_)) => &texts.race_lost_alone,
        (Some(_), None) => &texts.race_won_alone,
        (Some(own), Some(rival)) => match own.cmp(&rival) {
            Ordering::Greater => &texts.race_won,
            Ordering::Equal => &texts.race_tied,
            Ordering::Less => &texts.race_lost,
        },
    }
}

fn daily_line(session: &Session, day: Day, services: &Services) -> String {
    let texts = &services.launcher.results;
    let today = services.saves.today();
    let standing = session.standing;
    let has_none =
        standing.best.score == 0 && standing.best_attempt.is_none_or(|it| it.won_at.is_none());
    let words = if has_none && session.run.ticks() == 0 {
        &texts.daily_ahead
    } else if day == today {
        &texts.todays_best
    } else {
        &texts.days_best
    };
    let best = texts.best_text(*session.poster.aim, standing.best_attempt);
    let best = texts.with_party(&best, standing.party);
    let line = fill_blanks_from(words, &[("best", best), ("day", day.to_string())]);

    let streak = services.saves.history.streak(today);
    if streak == 0 {
        return line;
    }
    let streak = fill_blanks_from(&texts.streak, &[("streak", streak)]);
    format!("{line} • {streak}")
}
