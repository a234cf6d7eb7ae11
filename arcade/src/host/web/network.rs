//! The browser's way to a relay: `site/socket.js`. A page can run no relay of its own.

use super::page::{Page, PageSocket};
use crate::{
    app::room::Network,
    net::{Dialer, Received, Socket},
};

impl Network for Page {
    fn dialer(&self) -> Box<dyn Dialer> {
        Box::new(self.clone())
    }
}

impl Dialer for Page {
    fn dial(&mut self, url: &str) -> Box<dyn Socket> {
        Box::new(Connection(self.connect(url)))
    }
}

struct Connection(PageSocket);

impl Socket for Connection {
    fn send(&mut self, message: &[u8]) {
        self.0.send(message);
    }

    fn receive(&mut self) -> Received {
        if let Some(message) = self.0.receive() {
            return Received::Message(message);
        }
        match self.0.ending() {
            Some(cause) => Received::Closed(cause),
            None => Received::Nothing,
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.close();
    }
}
