//! Whatever a room's members and their lines do, all get the same rows, and all can play on afterwards.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

#[derive(Clone, Debug)]
enum Deed {
    Wait(u64),
    Cut,
    Mend,
    Freeze(bool),
    Away(bool),
    WantSeats(u8),
    Begin,
    AskForHandover,
}

fn deeds() -> impl Strategy<Value = Vec<(usize, Deed)>> {
    let deed = prop_oneof![
        4 => (0..1500_u64).prop_map(Deed::Wait),
        1 => Just(Deed::Wait(11_000)),
        1 => Just(Deed::Cut),
        2 => Just(Deed::Mend),
        1 => any::<bool>().prop_map(Deed::Freeze),
        1 => any::<bool>().prop_map(Deed::Away),
        2 => (0..4_u8).prop_map(Deed::WantSeats),
        1 => Just(Deed::Begin),
        1 => Just(Deed::AskForHandover),
    ];
    prop::collection::vec((0..4_usize, deed), 0..25)
}

fn act(party: &mut Party, place: usize, deed: Deed) {
    let machine = &mut party[place];
    match deed {
        Deed::Wait(time) => party.run(ms(time)),
        Deed::Cut => machine.line.cut(),
        Deed::Mend => machine.line.mend(),
        Deed::Freeze(is_frozen) => machine.is_frozen = is_frozen,
        Deed::Away(is_away) => {
            machine.client.set_absence(Absence {
                machine: is_away,
                ..Absence::default()
            });
        }
        Deed::WantSeats(count) => machine.client.want_seats(count),
        Deed::Begin => machine.client.begin(),
        Deed::AskForHandover => machine.client.ask_for_handover(),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn all_get_the_same_rows_and_can_play_on(deeds in deeds()) {
        let mut party = Party::playing(4);
        let poor = Conditions { round_trip: ms(150), jitter: ms(30), loss: 0.02, bytes_a_second: None };
        for machine in &mut party.machines {
            machine.line.set_conditions(poor);
            machine.handover = Some(vec![1; 50_000]);
        }
        for (place, deed) in deeds {
            act(&mut party, place, deed);
        }
        for place in 0..4 {
            for deed in [Deed::Mend, Deed::Freeze(false), Deed::Away(false), Deed::WantSeats(1)] {
                act(&mut party, place, deed);
            }
        }
        party.run(ms(7000));
        for place in 0..4 {
            act(&mut party, place, Deed::WantSeats(1));
        }
        party.run(ms(2000));

        let mut known_rows = BTreeMap::new();
        for (place, machine) in party.machines.iter().enumerate() {
            prop_assert_eq!(machine.client.status(), &Status::Connected);
            prop_assert!(machine.rows.is_sorted_by(|one, next| one.0 < next.0));
            for (tick, row) in &machine.rows {
                prop_assert_eq!(*known_rows.entry(tick).or_insert(row), row);
                prop_assert!(row.iter().any(|seat| matches!(seat, SeatInRow::Playing(_))));
            }
            let seat = usize::from(machine.client.seats()[0]);
            prop_assert_eq!(party[0].last_row()[seat], walking(place));
        }
    }
}
