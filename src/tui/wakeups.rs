//! Everything that can wake the screen, in one queue, so that an idle game sleeps for good.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, MouseEventKind};

const QUEUE: usize = 256;

pub(super) enum Wakeup {
    Input(Event),
    /// From a job or another machine.
    News,
    /// The process was stopped and has been continued.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Continued,
    Terminated(Signal),
}

#[derive(Clone, Copy)]
pub(super) struct Signal(i32);

/// SIGHUP, which also stands for a terminal that has gone without sending it.
const HANG_UP: Signal = Signal(1);

pub(super) struct Wakeups {
    sender: SyncSender<Wakeup>,
    receiver: Receiver<Wakeup>,
}

impl Wakeups {
    pub(super) fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(QUEUE);
        #[cfg(unix)]
        unix::watch(sender.clone())?;
        Ok(Self { sender, receiver })
    }

    pub(super) fn sender(&self) -> SyncSender<Wakeup> {
        self.sender.clone()
    }

    pub(super) fn listen_to_terminal(&self) {
        let sender = self.sender();
        thread::spawn(move || {
            let is_motion = |event: &Event| {
                event.as_mouse_event().is_some_and(|mouse| mouse.kind == MouseEventKind::Moved)
            };
            for event in std::iter::from_fn(|| event::read().ok()).filter(|event| !is_motion(event)) {
                sender.send(Wakeup::Input(event))?;
            }
            sender.send(Wakeup::Terminated(HANG_UP))
        });
    }

    /// Waits for at most `patience`, and then gives all that has come, so that one frame answers it all.
    pub(super) fn wait(&self, patience: Option<Duration>) -> impl Iterator<Item = Wakeup> {
        let first = match patience {
            Some(patience) => self.receiver.recv_timeout(patience).ok(),
            None => self.receiver.recv().ok(),
        };
        first.into_iter().chain(self.receiver.try_iter().take(QUEUE))
    }
}

/// Ends the process the way that the signal would have, so that its parent can tell.
pub(super) fn die_of(Signal(number): Signal) {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(number).ok();
    std::process::exit(128 + number);
}

/// Stops the whole job, as the terminal does for Ctrl-Z outside raw mode. Returns after `fg`.
pub(super) fn suspend() {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP).ok();
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{Duration, HANG_UP, Signal, SyncSender, Wakeup, die_of, io, thread};

    /// How long the screen has to finish, in case it is stuck writing to a terminal that no longer reads.
    const GRACE: Duration = Duration::from_millis(800);

    pub(super) fn watch(sender: SyncSender<Wakeup>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT])?;
        let for_signals = sender.clone();
        thread::spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGCONT => drop(for_signals.try_send(Wakeup::Continued)),
                    _ => terminate(&for_signals, Signal(signal)),
                }
            }
        });
        // crossterm spins for ever on a terminal that has gone, and SIGHUP does not always come.
        thread::spawn(move || {
            let stdin = io::stdin();
            let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
            let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
            if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
                terminate(&sender, HANG_UP);
            }
        });
        Ok(())
    }

    fn terminate(sender: &SyncSender<Wakeup>, signal: Signal) {
        sender.try_send(Wakeup::Terminated(signal)).ok();
        thread::sleep(GRACE);
        crossterm::terminal::disable_raw_mode().ok();
        die_of(signal);
    }
}
