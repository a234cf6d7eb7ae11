//! What a player needs of a network, what rooms cost a relay, and what a rollback costs.

use anyhow::Result;

use super::{
    Bench,
    Target::{AtLeast, AtMost},
    number, pair, report, report_ratio,
};

const TICK_MS: f64 = 16.6;

impl Bench<'_> {
    pub fn network(&self) -> Result<()> {
        for line in self.executor_bench(&["relay"])? {
            let name = "network: a player's messages, in kB a second";
            let kilobytes = number(&line, "player_bytes_a_second") / 1000.0;
            report(
                name,
                kilobytes,
                AtMost(10.0),
                format_args!("both ways together"),
            );

            // With fewer rows, the figures below would flatter the relay.
            let name = "relay: rows a second for each of 800 players";
            report(
                name,
                number(&line, "many_rows_a_second"),
                AtLeast(59.5),
                format_args!(""),
            );

            let name = "relay: cores that 200 rooms of four take";
            let memory = format_args!("and {:.0} MiB", number(&line, "many_mib"));
            report(name, number(&line, "many_cores"), AtMost(1.0), memory);

            let name = "relay: a row's added delay with 200 rooms, in ms";
            let delay = number(&line, "many_delay_ms");
            report(
                name,
                delay,
                AtMost(TICK_MS),
                format_args!("for 99 rows in 100"),
            );

            let name = "relay: processor time for 200 rooms / for 20";
            report_ratio(
                name,
                pair(&line, "many_cores", "few_cores"),
                "cores",
                AtMost(12.0),
            );
        }

        for line in self.executor_bench(&["rollback"])? {
            let name = "rollback: eight ticks with 5,000 enemies / a plain tick";
            let times = pair(&line, "rollback_ms", "tick_ms");
            report_ratio(name, times, "ms", AtMost(12.0));
        }
        Ok(())
    }
}
