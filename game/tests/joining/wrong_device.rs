//! Whatever is pressed, unplugged or sent away, no seat is ever driven by the wrong device.
//!
//! After each event every device is tried, and the seat that it drives is held against the one that it drove before.

use arcade::Phase;
use proptest::prelude::*;

use super::*;
use crate::support::seeded;

const PADS: usize = 4;
/// Devices are counted with the pads first.
const WASD: usize = PADS;
const ARROWS: usize = PADS + 1;

/// The seat that each device drives.
type Driving = [Option<u8>; PADS + 2];

#[derive(Clone, Copy, Debug)]
enum Event {
    PadJoins(PadId),
    KeyJoins,
    PadPresses(PadId),
    Unplugs(PadId),
    Leaves(usize),
    BotSits(usize),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        3 => (0..PADS).prop_map(Event::PadJoins),
        1 => Just(Event::KeyJoins),
        2 => (0..PADS).prop_map(Event::PadPresses),
        2 => (0..PADS).prop_map(Event::Unplugs),
        1 => (0..Seat::COUNT).prop_map(Event::Leaves),
        1 => (0..Seat::COUNT).prop_map(Event::BotSits),
    ];
    prop::collection::vec(event, 25)
}

fn happen(event: Event, rig: &mut Rig) {
    let mut press_if_offered = |action, row| {
        rig.open_players_page();
        if rig.button(action, "", row).is_some() {
            rig.click(action, "", row);
        }
        rig.tap(Escape);
    };
    match event {
        Event::Leaves(row) => press_if_offered(Action::LeaveSeat, row),
        Event::BotSits(row) => press_if_offered(Action::SeatBot, row),
        Event::PadJoins(pad) => rig.press_on(pad, "RB"),
        Event::KeyJoins => rig.tap(KeyJ),
        Event::PadPresses(pad) => rig.press_on(pad, "X"),
        Event::Unplugs(pad) => rig.send([Input::PadUnplugged(pad)]),
    }
    if rig.state().phase == Phase::Paused {
        rig.tap(Escape);
    }
}

fn try_each_device(rig: &mut Rig) -> Driving {
    std::array::from_fn(|device| {
        let driven = match device {
            WASD => rig.driven_by_key(KeyW),
            ARROWS => rig.driven_by_key(ArrowUp),
            pad => rig.driven_by_pad(pad),
        };
        assert!(driven.len() <= 1, "device {device} drives {driven:?}");
        driven.first().copied()
    })
}

/// Whether an event may take a device from the seat that it `had`, or give it one.
fn concerns(event: Event, device: usize, had: Option<u8>, before: &Driving) -> bool {
    let is_on_keyboard = device >= PADS;
    match event {
        Event::PadJoins(pad) | Event::PadPresses(pad) => pad == device && had.is_none(),
        Event::Unplugs(pad) => pad == device,
        Event::KeyJoins => {
            let is_halved_now = device == ARROWS && had == before[WASD];
            is_on_keyboard && (had.is_none() || is_halved_now)
        }
        Event::Leaves(row) => had == Some(row as u8 + 1),
        Event::BotSits(_) => false,
    }
}

fn assert_one_device_to_a_seat(driving: &Driving) {
    for (pad, seat) in driving[..PADS].iter().enumerate() {
        let is_shared = seat.is_some() && driving[pad + 1..].contains(seat);
        assert!(!is_shared, "{driving:?}");
    }
}

fn is_alone(rig: &Rig) -> bool {
    rig.arcade.services.seating.people().len() == 1
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_seat_is_ever_driven_by_the_wrong_device(events in events()) {
        let mut rig = starter();
        let mut before = try_each_device(&mut rig);
        for event in events {
            let was_alone = is_alone(&rig);
            happen(event, &mut rig);
            let after = try_each_device(&mut rig);
            prop_assert_eq!(rig.run().seats().taken(), rig.arcade.services.seating.taken());

            if is_alone(&rig) {
                prop_assert!(after.iter().all(|seat| seat.is_some() && *seat == after[0]));
            } else if was_alone {
                assert_one_device_to_a_seat(&after);
                prop_assert!(after.contains(&before[0]), "{:?} left the first player with nothing", event);
            } else {
                assert_one_device_to_a_seat(&after);
                for device in (0..after.len()).filter(|device| after[*device] != before[*device]) {
                    let is_concerned = concerns(event, device, before[device], &before);
                    prop_assert!(is_concerned, "{:?} made {:?} into {:?}", event, before, after);
                }
            }
            before = after;
        }
    }
}
