//! The full-screen front end.

mod app;
mod env;
mod keys;
mod router;
mod screen;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod wakeups;
mod widgets;

use std::io::{self, Write};
use std::time::Instant;

use self::app::{App, Demand};
use self::env::Env;
use self::terminal::Terminal;
use self::wakeups::{Wakeup, Wakeups};
use crate::contest::Contest;
use crate::job::Waker;
use crate::play::{Dealer, Look, Plan};

/// The screen that the program opens on. The menu is always behind it.
pub(crate) enum Opening {
    Menu,
    Game(Plan),
    Review(Box<Contest>),
}

/// Runs until the player quits. `limits` is what the command line leaves of the display settings.
pub(crate) fn run(mut dealer: Dealer, limits: Look, opening: Opening) -> io::Result<()> {
    let wakeups = Wakeups::new()?;
    let sender = wakeups.sender();
    dealer.waker = Waker::new(move || drop(sender.try_send(Wakeup::News)));
    let env = Env::new(dealer, limits.within(theme::terminal_limits()));
    // Before the terminal is touched, so that an error leaves its modes alone.
    let mut app = App::new(env, opening).map_err(io::Error::other)?;
    let mut terminal = Terminal::enter()?;
    wakeups.listen_to_terminal();
    let ended = event_loop(&mut app, &mut terminal, &wakeups);
    drop(terminal);
    if let Some(words) = app.parting_words() {
        writeln!(io::stdout(), "{words}").ok();
    }
    drop(app);
    ended.map(|signal| signal.map_or((), wakeups::die_of))
}

/// Returns the signal that ended it, if one did.
fn event_loop(
    app: &mut App,
    terminal: &mut Terminal,
    wakeups: &Wakeups,
) -> io::Result<Option<wakeups::Signal>> {
    loop {
        terminal.capture_mouse(app.wants_mouse())?;
        terminal.draw(|frame| app.draw(frame, Instant::now()))?;
        let patience = app.work();
        for wakeup in wakeups.wait(patience) {
            let demand = match wakeup {
                Wakeup::Input(event) => app.handle(&event),
                Wakeup::News => None,
                Wakeup::Continued => Some(Demand::Repaint),
                Wakeup::Terminated(signal) => return Ok(Some(signal)),
            };
            match demand {
                None => {}
                Some(Demand::Quit) => return Ok(None),
                Some(Demand::Suspend) => terminal.step_out(wakeups::suspend)?,
                Some(Demand::Repaint) => terminal.step_out(|| {})?,
            }
        }
    }
}
