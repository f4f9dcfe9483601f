//! Delivers each message once and in order, however often the connection drops or either side restarts.
//!
//! Each side numbers its messages and keeps them all. Every connection opens with both saying how many
//! they have received, and the rest are sent again.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use serde::{Deserialize, Serialize};

use super::guest::{self, Call};
use super::host::Host;
use super::link::{Connection, Link, LinkEvent};
use super::message::{Frame, GuestId, Message};
use super::{Code, Hosting, Invitation, NetError, Waker};
use crate::engine::{Player, Rules};

/// An honest peer is never more than a few messages ahead.
const MOST_UNREAD: usize = 16;

/// What a channel needs in order to be opened again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SavedChannel {
    pub invitation: Invitation,
    /// Where the host listens. A guest has none.
    pub listening: Option<SocketAddr>,
    guest: Option<GuestId>,
    sent: Vec<Message>,
    received: usize,
}

/// How far a channel has come towards its first connection.
pub(crate) enum Progress {
    Waiting,
    Connected(Rules),
    Failed(String),
}

pub(crate) struct Channel {
    state: SavedChannel,
    /// How many of the sent messages may leave the machine, and how many the peer has or will soon have.
    released: usize,
    delivered: Option<usize>,
    unread: VecDeque<Result<Message, String>>,
    rules: Option<Rules>,
    failure: Option<String>,
    turned_away: Option<String>,
    connection: Option<Connection>,
    events: Receiver<LinkEvent>,
    link: Arc<Link>,
    host: Option<Host>,
}

impl Channel {
    pub(crate) fn host(hosting: Hosting, rules: &Rules, wake: Waker) -> Result<Self, NetError> {
        let (code, (link, events)) = (Code::random(), Link::new(wake));
        let host = Host::start(hosting, code.clone(), rules.clone(), None, link.clone())?;
        let state = SavedChannel::new(Invitation::to(host.address, code), Some(host.address), None);
        Ok(Self::new(state, link, events, Some(host)))
    }

    pub(crate) fn join(invitation: Invitation, wake: Waker) -> Self {
        let (guest, (link, events)) = (GuestId(rand::random()), Link::new(wake));
        guest::start(invitation.clone(), guest, Call::First, link.clone());
        Self::new(SavedChannel::new(invitation, None, Some(guest)), link, events, None)
    }

    pub(super) fn reopen(state: SavedChannel, rules: &Rules, wake: Waker) -> Result<Self, NetError> {
        let (link, events) = Link::new(wake);
        let host = if let Some(address) = state.listening {
            let hosting = Hosting { bind: Some(address.ip()), port: Some(address.port()) };
            Some(Host::start(
                hosting,
                state.invitation.code.clone(),
                rules.clone(),
                state.guest,
                link.clone(),
            )?)
        } else {
            guest::start(
                state.invitation.clone(),
                state.guest.ok_or(NetError::Damaged)?,
                Call::Again,
                link.clone(),
            );
            None
        };
        Ok(Self::new(state, link, events, host))
    }

    fn new(state: SavedChannel, link: Arc<Link>, events: Receiver<LinkEvent>, host: Option<Host>) -> Self {
        let (released, unread) = (state.sent.len(), VecDeque::new());
        Self {
            state,
            released,
            delivered: None,
            unread,
            rules: None,
            failure: None,
            turned_away: None,
            connection: None,
            events,
            link,
            host,
        }
    }

    pub(crate) fn invitation(&self) -> &Invitation {
        &self.state.invitation
    }

    /// The host is Player 1.
    pub(crate) fn own_side(&self) -> Player {
        if self.host.is_some() { Player::One } else { Player::Two }
    }

    pub(crate) fn progress(&mut self) -> Progress {
        self.take_events();
        match (&self.failure, &self.rules) {
            (Some(reason), _) => Progress::Failed(reason.clone()),
            (None, Some(rules)) => Progress::Connected(rules.clone()),
            (None, None) => Progress::Waiting,
        }
    }

    /// Why a caller who knew the code was turned away, if one was.
    pub(crate) fn take_refusal(&mut self) -> Option<String> {
        self.turned_away.take()
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub(super) fn to_save(&self) -> SavedChannel {
        SavedChannel {
            guest: self.host.as_ref().map_or(self.state.guest, Host::player),
            ..self.state.clone()
        }
    }

    /// Queues a message. It leaves at the next [`Self::release`].
    pub(super) fn send(&mut self, message: Message) {
        self.state.sent.push(message);
    }

    pub(super) fn release(&mut self) {
        self.released = self.state.sent.len();
        self.deliver();
    }

    /// The next message, or the foul that the peer committed in its place.
    pub(super) fn receive(&mut self) -> Option<Result<Message, String>> {
        self.take_events();
        let next = self.unread.pop_front()?;
        self.state.received += usize::from(next.is_ok());
        Some(next)
    }

    pub(super) fn peek(&self) -> Option<&Message> {
        self.unread.front()?.as_ref().ok()
    }

    pub(super) fn take_events(&mut self) {
        while self.unread.len() < MOST_UNREAD
            && let Ok(event) = self.events.try_recv()
        {
            let current = self.connection.as_ref().map(|connection| connection.id);
            match event {
                LinkEvent::Up(connection, rules) => {
                    connection.send(Frame::Sync { received: self.next_number() });
                    (self.connection, self.delivered) = (Some(connection), None);
                    self.rules.get_or_insert(rules);
                }
                LinkEvent::Frame(id, frame) if Some(id) == current => self.take_frame(frame),
                LinkEvent::Down(id) if Some(id) == current => self.connection = None,
                LinkEvent::Frame(..) | LinkEvent::Down(_) => {}
                LinkEvent::Foul(foul) => self.unread.push_back(Err(foul)),
                LinkEvent::TurnedAway(reason) => self.turned_away = Some(reason),
                LinkEvent::Failed(reason) => self.failure = Some(reason),
            }
        }
    }

    fn next_number(&self) -> usize {
        self.state.received.saturating_add(self.unread.len())
    }

    fn take_frame(&mut self, frame: Frame) {
        match frame {
            Frame::Sync { received } if received > self.state.sent.len() => {
                self.failure =
                    Some("your opponent's game is further on than this one; resume your latest save".into());
            }
            Frame::Sync { received } if self.delivered.is_none() => {
                self.delivered = Some(received);
                self.deliver();
            }
            Frame::Message { number, body } if number == self.next_number() => {
                self.unread.push_back(Ok(body));
            }
            _ => self.unread.push_back(Err("sent a message out of order".into())),
        }
    }

    fn deliver(&mut self) {
        let (Some(connection), Some(delivered)) = (&self.connection, &mut self.delivered) else { return };
        while *delivered < self.released {
            connection.send(Frame::Message { number: *delivered, body: self.state.sent[*delivered].clone() });
            *delivered += 1;
        }
    }
}

impl SavedChannel {
    fn new(invitation: Invitation, listening: Option<SocketAddr>, guest: Option<GuestId>) -> Self {
        Self { invitation, listening, guest, sent: Vec::new(), received: 0 }
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.link.close();
    }
}
