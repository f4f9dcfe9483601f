//! Before a network game: showing the invitation, entering it, and waiting for the other side.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::plan::Plan;
use super::resume;
use crate::engine::{Player, Rules};
use crate::net::{self, Channel, Hosting, Invitation, NetError, Progress};
use crate::play::FleetChoice;
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::page::{centred, enclose, panel};
use crate::tui::widgets::pane::wrapped;

pub(super) struct Lobby {
    /// `None` while a guest is entering the invitation.
    channel: Option<Box<Channel>>,
    typed: Field,
    /// Known from the start only to the host.
    rules: Option<Rules>,
    fleet: FleetChoice,
}

impl Lobby {
    pub(super) fn host(
        hosting: Hosting,
        rules: &Rules,
        fleet: FleetChoice,
        env: &Env,
    ) -> Result<Self, NetError> {
        let channel = Some(Box::new(Channel::host(hosting, rules, env.waker.clone())?));
        Ok(Self { channel, rules: Some(rules.clone()), fleet, ..Self::asking() })
    }

    pub(super) fn join(invitation: Invitation, fleet: FleetChoice, env: &Env) -> Self {
        let typed = Field::holding(invitation.to_string());
        Self {
            channel: Some(Box::new(Channel::join(invitation, env.waker.clone()))),
            typed,
            rules: None,
            fleet,
        }
    }

    pub(super) fn asking() -> Self {
        Self { channel: None, typed: Field::default(), rules: None, fleet: FleetChoice::Ask }
    }

    fn connect(&mut self, env: &mut Env) -> Option<Go> {
        let invitation: Invitation = self.typed.text().parse().map_err(|error| env.object(error)).ok()?;
        if let Some(game) = net::saved_game_for(env.dealer.store(), &invitation) {
            return resume(game, env).map(Go::Replace).map_err(|error| env.object(error)).ok();
        }
        *self = Self::join(invitation, self.fleet.clone(), env);
        None
    }
}

impl Screen for Lobby {
    fn mode(&self) -> Mode {
        if self.channel.is_some() { Mode::Lobby } else { Mode::Typing }
    }

    fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    fn captions(&self, _: &Env) -> Captions {
        Captions::titled(
            self.rules.as_ref().map_or("network".into(), |rules| format!("{} · network", rules.name())),
        )
    }

    fn work(&mut self, env: &mut Env) -> Option<Go> {
        let channel = self.channel.as_mut()?;
        match channel.progress() {
            Progress::Waiting => env.object(channel.take_refusal()?),
            Progress::Connected(rules) => {
                return Some(Go::Replace(Plan::Remote(self.channel.take()?).begin(&rules, &self.fleet, env)));
            }
            Progress::Failed(reason) => {
                env.object(reason);
                self.channel = None;
                return Some(if self.rules.is_some() { Go::Back } else { Go::Nowhere });
            }
        }
        Some(Go::Nowhere)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        match (&self.channel, &input) {
            (None, Input::Do(Action::Accept)) => return self.connect(env),
            (None, _) => _ = self.typed.edit(&input),
            (Some(_), _) => {}
        }
        None
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let (title, before, after) = match self.channel.as_ref().map(|channel| channel.own_side()) {
            Some(Player::One) => (
                "Waiting for your friend",
                "Send your friend this line, to run or to paste under Join:",
                "The address works within your own network. From farther away, use an SSH tunnel or a VPN.",
            ),
            Some(Player::Two) => {
                ("Connecting", "Calling your friend's machine with:", "This takes a few seconds at most.")
            }
            None => (
                "Join a game",
                "Paste or type the line from your friend's screen:",
                "The address and the code are enough, such as\n192.168.1.20:7447 1234-5678-9012-3456-7890",
            ),
        };
        let inside = enclose(frame, centred(body, 80, 10), &panel(title, Tone::Accent, theme))
            .inner(Margin::new(2, 1));
        let lines = wrapped(&format!("{before}\n\n\n\n{after}"), theme.style(Tone::Plain), inside.width);
        frame.render_widget(Paragraph::new(lines), inside);
        let row = Rect { y: inside.y + 2, height: 1, ..inside };
        match &self.channel {
            Some(channel) => frame
                .render_widget(Line::styled(channel.invitation().to_string(), theme.bold(Tone::Accent)), row),
            None => {
                frame.buffer_mut().set_style(row, theme.selected());
                self.typed.draw(frame, row);
            }
        }
    }
}
