//! A seat on another machine. `docs/network.md` describes the protocol.
//!
//! From the bottom up: a `wire` is one encrypted connection; the `link` keeps one open, as `host` or as
//! `guest`; the [`Channel`] delivers each message once and in order, across connections and restarts; and
//! the `remote` seat turns messages into moves, checking them against a `commitment`.

mod channel;
mod commitment;
mod guest;
mod host;
mod invitation;
mod link;
mod message;
mod remote;
mod wire;

pub(crate) use channel::{Channel, Progress};
pub(crate) use host::Hosting;
pub(crate) use invitation::{Code, Invitation};
pub(crate) use link::Waker;
pub(crate) use remote::{resume, saved_game_for, start, take_channel};

/// Why a game could not be hosted, joined or taken up again.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetError {
    #[error("cannot listen on {address}: {}; try another --port or --bind", source.kind())]
    Listen { address: std::net::SocketAddr, source: std::io::Error },
    #[error("the network part of this saved game is damaged")]
    Damaged,
}
