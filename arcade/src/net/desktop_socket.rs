//! The desktop's [`Socket`], for `ws://` and `wss://`.
//!
//! A thread connects, and then reads. So the relay's pings are answered even while the game loads a
//! level. The owner writes to the same socket, which never blocks, so a command leaves at once.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    mem,
    net::{TcpStream, ToSocketAddrs},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use polling::{Event, Events, Poller};
use tungstenite::{
    Error, Message, WebSocket, client::IntoClientRequest, protocol::WebSocketConfig,
    stream::MaybeTlsStream,
};

use super::{Dialer, Received, Socket, limits};

/// How long connecting to one address may take, and then each step of the handshakes.
const CONNECT_PATIENCE: Duration = Duration::from_secs(7);
/// How long the relay is given to close its end, after this one has.
const PARTING_TIME: Duration = Duration::from_secs(1);
/// How often a socket that cannot be written to is read.
const BLOCKED_INTERVAL: Duration = Duration::from_millis(5);
/// The messages that may wait for an owner who has stopped reading, and their bytes.
const MOST_UNREAD_MESSAGES: usize = 20_000;
const MOST_UNREAD_BYTES: usize = 8 * 1024 * 1024;
/// The messages that are read before the owner may have the socket again.
const MESSAGES_A_TURN: usize = 256;

type Stream = WebSocket<MaybeTlsStream<TcpStream>>;

/// Dials real relays. A `wss://` one must have a certificate that the system trusts.
#[derive(Clone, Copy, Default)]
pub struct DesktopDialer;

impl Dialer for DesktopDialer {
    fn dial(&mut self, url: &str) -> Box<dyn Socket> {
        let shared = Shared::default();
        let for_thread = shared.clone();
        let url = url.to_owned();
        let serve = move || {
            let reason = for_thread.serve(&url).err().map(|error| error.to_string());
            for_thread.close(reason.unwrap_or_default());
        };
        if let Err(error) = thread::Builder::new().name("socket".into()).spawn(serve) {
            shared.close(error.to_string());
        }
        Box::new(DesktopSocket(shared))
    }
}

#[derive(Default)]
struct State {
    open: Option<(Stream, Arc<Poller>)>,
    /// What was sent before the connection was made.
    early: Vec<Vec<u8>>,
    unread: VecDeque<Vec<u8>>,
    unread_bytes: usize,
    closed: Option<String>,
    dropped_at: Option<Instant>,
}

/// What the thread waits for next.
enum Wait {
    Nothing,
    Arrival,
    Room,
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

impl State {
    fn send(&mut self, message: Message) {
        let Some((stream, poller)) = &mut self.open else {
            return;
        };
        // The thread finishes a write that would block, and finds any other fault as it reads.
        if let Err(error) = stream.send(message) {
            if matches!(error, Error::WriteBufferFull(_)) {
                self.closed = Some("the relay has stopped reading".to_owned());
            }
            let _ = poller.notify();
        }
    }

    fn read_and_flush(&mut self) -> Result<Wait> {
        let (stream, _) = self.open.as_mut().context("not connected")?;
        for _ in 0..MESSAGES_A_TURN {
            match stream.read() {
                Ok(Message::Binary(bytes)) => {
                    self.unread_bytes += bytes.len();
                    self.unread.push_back(bytes.to_vec());
                }
                Ok(Message::Close(_)) => {
                    let _ = stream.flush();
                    bail!("the other end closed the connection");
                }
                Ok(_) => {}
                Err(error) if would_block(&error) => {
                    let is_blocked = stream.flush().is_err_and(|error| would_block(&error));
                    return Ok(if is_blocked {
                        Wait::Room
                    } else {
                        Wait::Arrival
                    });
                }
                Err(error) => return Err(error.into()),
            }
            let is_read =
                self.unread.len() < MOST_UNREAD_MESSAGES && self.unread_bytes < MOST_UNREAD_BYTES;
            ensure!(is_read, "too much has gone unread");
        }
        Ok(Wait::Nothing)
    }
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self, reason: String) {
        let mut state = self.lock();
        state.open = None;
        state.closed.get_or_insert(reason);
    }

    fn serve(&self, url: &str) -> Result<()> {
        let (stream, tcp) = connect(url)?;
        let poller = Arc::new(Poller::new()?);
        {
            let mut state = self.lock();
            // A hello from a socket that was given up would push its successor out of the room.
            ensure!(state.dropped_at.is_none(), "no longer wanted");
            state.open = Some((stream, poller.clone()));
            for message in mem::take(&mut state.early) {
                state.send(Message::binary(message));
            }
        }
        // SAFETY: it is taken out of the poller below, before it closes.
        unsafe { poller.add(&tcp, Event::none(0))? };
        let result = self.read_until_closed(&poller, &tcp);
        let _ = poller.delete(&tcp);
        result
    }

    fn read_until_closed(&self, poller: &Poller, tcp: &TcpStream) -> Result<()> {
        let mut events = Events::new();
        loop {
            let mut state = self.lock();
            let has_parted = state
                .dropped_at
                .is_some_and(|time| time.elapsed() >= PARTING_TIME);
            if has_parted || state.closed.is_some() {
                return Ok(());
            }
            let (interest, timeout) = match state.read_and_flush()? {
                Wait::Nothing => (Event::none(0), Some(Duration::from_millis(1))),
                Wait::Arrival => (Event::readable(0), state.dropped_at.map(|_| PARTING_TIME)),
                Wait::Room => (Event::writable(0), Some(BLOCKED_INTERVAL)),
            };
            drop(state);
            poller.modify(tcp, interest)?;
            events.clear();
            poller.wait(&mut events, timeout)?;
        }
    }
}

/// Makes the connection, and gives it with a second handle on its socket.
fn connect(url: &str) -> Result<(Stream, TcpStream)> {
    let request = url.into_client_request()?;
    let host = request.uri().host().context("the address has no host")?;
    let usual_port = if url.starts_with("wss:") { 443 } else { 80 };
    let port = request.uri().port_u16().unwrap_or(usual_port);

    let mut tcp = Err(io::Error::other("the host has no address"));
    for address in (host.trim_matches(['[', ']']), port).to_socket_addrs()? {
        tcp = tcp.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_PATIENCE));
    }
    let tcp = tcp?;
    tcp.set_nodelay(true)?;
    tcp.set_read_timeout(Some(CONNECT_PATIENCE))?;
    tcp.set_write_timeout(Some(CONNECT_PATIENCE))?;

    let config = WebSocketConfig::default()
        .read_buffer_size(limits::MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(limits::MEMBERS * limits::QUEUED_BYTES)
        .max_message_size(Some(limits::MESSAGE_BYTES))
        .max_frame_size(Some(limits::MESSAGE_BYTES));
    let handle = tcp.try_clone()?;
    let (stream, _) = tungstenite::client_tls_with_config(request, tcp, Some(config), None)
        .map_err(|error| anyhow!("{error}"))?;
    // Windows keeps this setting for each handle.
    match stream.get_ref() {
        MaybeTlsStream::Rustls(tls) => tls.sock.set_nonblocking(true)?,
        MaybeTlsStream::Plain(plain) => plain.set_nonblocking(true)?,
        _ => bail!("an unknown kind of connection"),
    }
    Ok((stream, handle))
}

struct DesktopSocket(Shared);

impl Socket for DesktopSocket {
    fn send(&mut self, message: &[u8]) {
        let mut state = self.0.lock();
        if state.open.is_some() {
            state.send(Message::binary(message.to_vec()));
        } else if state.closed.is_none() {
            state.early.push(message.to_vec());
        }
    }

    fn receive(&mut self) -> Received {
        let mut state = self.0.lock();
        if let Some(message) = state.unread.pop_front() {
            state.unread_bytes -= message.len();
            return Received::Message(message);
        }
        state
            .closed
            .clone()
            .map_or(Received::Nothing, Received::Closed)
    }
}

impl Drop for DesktopSocket {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.dropped_at = Some(Instant::now());
        state.send(Message::Close(None));
        if let Some((_, poller)) = &state.open {
            let _ = poller.notify();
        }
    }
}
