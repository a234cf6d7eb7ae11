//! The room as a trace and a page's script see it.

use serde_json::{Value, json};

use crate::app::{Services, runs::RunManager};

/// It is `None` outside a room.
pub fn of(runs: &RunManager, services: &Services) -> Option<Value> {
    let membership = runs.room.as_ref()?;
    let room = services.rooms.room.as_ref()?;
    let mut members = Vec::new();
    for member in &room.members {
        members.push(json!({
            "name": member.name,
            "seats": member.seats,
            "away": member.is_away,
            "connected": member.is_connected,
        }));
    }
    Some(json!({
        "stage": room.stage.as_ref(),
        "invitation": room.invitation.as_ref().map(ToString::to_string),
        "seats": room.own_seats,
        "confirmed": membership.confirmed().map(|run| run.ticks()),
        "members": Value::Array(members),
        "differences": membership.differences,
    }))
}
