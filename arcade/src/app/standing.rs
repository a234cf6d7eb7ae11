//! How the run on screen stands against the player's other runs, and against a rival.

use std::cmp::Ordering;

use super::{Services, result_texts::ResultTexts, session::Session};
use crate::{
    assets::fill_blanks_from,
    saves::{Best, History},
    sim::Day,
};

#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// The history's revision when `others` was worked out, since that takes a look at every record.
    revision: Option<u64>,
    /// The best of the runs that this one competes with: that day's in a daily run, or else the ranked.
    others: Best,
    /// The same, with this run included if it counts.
    pub best: Best,
    /// Whether there is a best to show. A first run that counts is the best as soon as it has begun.
    pub has_best: bool,
    pub is_new_best: bool,
}

impl Standing {
    /// The session's standing as of now.
    pub fn of(session: &Session, history: &History) -> Self {
        let mut others = session.standing.others;
        if session.standing.revision != Some(history.revision()) {
            others = best_of_others(session, history);
        }

        let own = session.result();
        let counts = session.purpose.counts();
        Self {
            revision: Some(history.revision()),
            others,
            best: if counts {
                Best::of([others, own])
            } else {
                others
            },
            has_best: others.score > 0 || (counts && !session.is_at_title),
            is_new_best: counts && own.score > others.score,
        }
    }
}

fn best_of_others(session: &Session, history: &History) -> Best {
    let own_id = session.recorder().and_then(|recorder| recorder.record_id());
    let day = session.purpose.daily();
    let others = history
        .of_level(&session.run.level)
        .filter(|record| record.counts() && record.purpose.daily() == day)
        .filter(|record| Some(record.id.as_str()) != own_id && !history.is_continued(record));
    Best::of(others.map(|record| record.result()))
}

/// What a card says of a race or a daily run, a line for each. It is empty for any other run.
pub fn verdict(session: &Session, services: &Services) -> String {
    let mut lines = Vec::new();
    if let Some(rival) = session.purpose.rival_score {
        lines.push(race_line(session, rival, &services.launcher.results));
    }
    if let Some(day) = session.purpose.daily() {
        lines.push(daily_line(session, day, services));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn race_line(session: &Session, rival: u64, texts: &ResultTexts) -> String {
    let score = session.run.progress().score;
    let words = match score.cmp(&rival) {
        _ if session.run.ticks() == 0 => &texts.race_ahead,
        _ if !session.run.is_over() => &texts.race_so_far,
        Ordering::Greater => &texts.race_won,
        Ordering::Equal => &texts.race_tied,
        Ordering::Less => &texts.race_lost,
    };
    fill_blanks_from(words, &[("score", score), ("rival", rival)])
}

fn daily_line(session: &Session, day: Day, services: &Services) -> String {
    let texts = &services.launcher.results;
    let today = services.saves.today();
    let best = session.standing.best.score;
    let words = if best == 0 && session.run.ticks() == 0 {
        &texts.daily_ahead
    } else if day == today {
        &texts.todays_best
    } else {
        &texts.days_best
    };
    let line = fill_blanks_from(
        words,
        &[("best", best.to_string()), ("day", day.to_string())],
    );

    let streak = services.saves.history.streak(today);
    if streak == 0 {
        return line;
    }
    let streak = fill_blanks_from(&texts.streak, &[("streak", streak)]);
    format!("{line} • {streak}")
}
