//! The relay of a desktop that hosts its own network.

use std::{
    collections::BTreeMap,
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    thread::{self, JoinHandle},
};

use super::{Relay, Stopper, http::ComingSite, site::Site};
use crate::net::{Invitation, RoomCode};

/// How the names of virtual machines' and containers' interfaces begin. No friend is on those.
const VIRTUAL_INTERFACES: [&str; 8] = [
    "docker",
    "br-",
    "virbr",
    "veth",
    "vEthernet",
    "vmnet",
    "VMware",
    "VirtualBox",
];

/// Makes the web game's files, by their names. It is called on a thread of its own.
pub type SiteMaker = Box<dyn FnOnce() -> BTreeMap<String, Vec<u8>> + Send>;

/// A relay of one room on a thread, which also serves the web game. It stops when it is dropped.
pub struct LocalRelay {
    /// Where this machine finds its own relay.
    own_address: SocketAddr,
    /// Where the other machines find this one.
    network_address: Option<IpAddr>,
    has_site: bool,
    stopper: Stopper,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl LocalRelay {
    /// The port that a relay takes unless it is told another.
    pub const USUAL_PORT: u16 = 7777;

    /// Listens on all this machine's interfaces, at the usual port or else at a free one. The
    /// environment's `ARCADE_LISTEN` may name the one address to listen at instead.
    pub fn start(site: Option<SiteMaker>) -> io::Result<Self> {
        let interface = match std::env::var("ARCADE_LISTEN") {
            Ok(text) => text.trim().parse().map_err(|_| {
                io::Error::other(format!("ARCADE_LISTEN is {text:?}, which is no IP address"))
            })?,
            Err(_) => Ipv4Addr::UNSPECIFIED.into(),
        };
        Self::start_on(interface, site)
    }

    /// Like [`Self::start`], at the address given.
    pub fn start_on(interface: IpAddr, site: Option<SiteMaker>) -> io::Result<Self> {
        let bind = |port| Relay::bind(SocketAddr::from((interface, port)), 1);
        let mut relay = bind(Self::USUAL_PORT).or_else(|_| bind(0))?;
        if let Some(make_site) = site {
            let coming = ComingSite::default();
            relay.site = Some(coming.clone());
            let fill = move || drop(coming.set(Site::new(make_site())));
            thread::Builder::new().name("site".into()).spawn(fill)?;
        }
        let mut own_address = relay.address()?;
        let mut network_address = Some(interface);
        if interface.is_unspecified() {
            own_address.set_ip(Ipv4Addr::LOCALHOST.into());
            network_address = likeliest_address();
        }
        Ok(Self {
            own_address,
            network_address,
            has_site: relay.site.is_some(),
            stopper: relay.stopper(),
            thread: Some(
                thread::Builder::new()
                    .name("relay".into())
                    .spawn(|| relay.run())?,
            ),
        })
    }

    /// The address at which this machine opens its room.
    pub fn own_address(&self) -> String {
        format!("ws://{}", self.own_address)
    }

    /// False if this machine is on no network, so that only it can use an invitation.
    pub fn is_on_a_network(&self) -> bool {
        self.network_address.is_some()
    }

    /// The way to the room for the other machines. It names the site, if there is one.
    pub fn invitation(&self, code: RoomCode) -> Invitation {
        let ip = self.network_address.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let host = SocketAddr::new(ip, self.own_address.port());
        Invitation {
            relay: format!("ws://{host}"),
            code,
            site: self.has_site.then(|| format!("http://{host}/")),
        }
    }
}

impl Drop for LocalRelay {
    fn drop(&mut self) {
        self.stopper.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// The address that a friend in the same house is most likely to reach.
fn likeliest_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let ranked = interfaces.iter().filter_map(|interface| {
        let IpAddr::V4(ip) = interface.ip() else {
            return None;
        };
        let is_virtual = VIRTUAL_INTERFACES
            .iter()
            .any(|start| interface.name.starts_with(start));
        let is_of_a_home = ip.octets().starts_with(&[192, 168]);
        let doubts = [
            !interface.is_oper_up(),
            is_virtual,
            interface.is_p2p(),
            ip.is_link_local(),
            !ip.is_private(),
            !is_of_a_home,
        ];
        (!ip.is_loopback()).then_some((doubts, ip))
    });
    ranked.min().map(|(_, ip)| ip.into())
}
