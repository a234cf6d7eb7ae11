//! `relay`: the server through which machines play together. It needs no display or data.

use std::{io::Write, net::SocketAddr};

use anyhow::{Context, Result};
use arcade::net::{Relay, limits};

use crate::cli::Listening;

pub fn run(listening: &Listening) -> Result<()> {
    let address = SocketAddr::new(listening.listen, listening.port);
    let relay = Relay::bind(address, limits::ROOMS)
        .with_context(|| format!("cannot listen at {address}"))?;
    relay.stopper().stop_on_signal()?;

    let mut stdout = std::io::stdout();
    writeln!(stdout, "ws://{}", relay.address()?)?;
    stdout.flush()?;
    Ok(relay.run()?)
}
