//! The desktop's way to other machines: its connections, and the relay that it runs for its own network.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    app::room::{NearbyRelay, Network},
    net::{self, DesktopDialer, Dialer, Invitation, LocalRelay, RoomCode},
    prelude::*,
};

/// Makes the files of the web game, by their names. It may take seconds.
pub type SiteMaker = Arc<dyn Fn() -> Result<BTreeMap<String, Vec<u8>>> + Send + Sync>;

pub struct DesktopNetwork {
    /// With none, only other desktops can join a room on this machine's relay.
    pub site: Option<SiteMaker>,
}

impl Network for DesktopNetwork {
    fn dialer(&self) -> Box<dyn Dialer> {
        Box::new(DesktopDialer)
    }

    fn can_listen(&self) -> bool {
        true
    }

    fn has_site(&self) -> bool {
        self.site.is_some()
    }

    fn listen(&self) -> Result<Box<dyn NearbyRelay>> {
        Ok(Box::new(start_local_relay(self.site.clone())?))
    }
}

/// Starts a relay for this machine's own network. If its site cannot be made, the log says why, and desktops can still join.
pub fn start_local_relay(site: Option<SiteMaker>) -> Result<LocalRelay> {
    let site = site.map(|make_site| {
        let files = move || {
            make_site().unwrap_or_else(|error| {
                log(&format!("warning: cannot serve the web game: {error:#}"));
                BTreeMap::new()
            })
        };
        Box::new(files) as net::SiteMaker
    });
    Ok(LocalRelay::start(site)?)
}

impl NearbyRelay for LocalRelay {
    fn own_address(&self) -> String {
        self.own_address()
    }

    fn invitation(&self, code: RoomCode) -> Invitation {
        self.invitation(code)
    }

    fn is_on_a_network(&self) -> bool {
        self.is_on_a_network()
    }
}
