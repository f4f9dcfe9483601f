//! The stack of screens, and the routing of input to the one in front.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Position;

use super::env::Env;
use super::keys::{self, Action, Mode};
use super::screen::{Go, Input, Place, Screen};
use super::screens::{Help, Menu};
use super::widgets::page::{self, Page};
use super::{Opening, router};
use crate::engine::Direction;
use crate::net::NetError;

const FRAME: Duration = Duration::from_millis(33);
const DEADLINE_CHECK: Duration = Duration::from_secs(1);

/// What only the owner of the terminal can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Quit,
    Suspend,
    Repaint,
}

pub(super) struct App {
    env: Env,
    menu: Menu,
    stack: Vec<Box<dyn Screen>>,
    /// Lies over the front screen, which goes on working behind it.
    help: Option<Help>,
    is_too_small: bool,
}

impl App {
    pub(super) fn new(mut env: Env, opening: Opening) -> Result<Self, NetError> {
        let place = match opening {
            Opening::Menu => None,
            Opening::Game(plan) => Some(Place::Game(plan.begin(&mut env.dealer)?)),
            Opening::Review(contest) => Some(Place::Review(contest)),
        };
        let stack = place.map(|place| router::build(place, &mut env)).into_iter().collect();
        let mut app = Self { env, menu: Menu::default(), stack, help: None, is_too_small: false };
        let (screen, env) = app.front();
        screen.shown(env);
        Ok(app)
    }

    fn front(&mut self) -> (&mut dyn Screen, &mut Env) {
        (self.stack.last_mut().map_or(&mut self.menu as &mut dyn Screen, Box::as_mut), &mut self.env)
    }

    fn visible(&mut self) -> (&mut dyn Screen, &mut Env) {
        let screen: &mut dyn Screen = match (&mut self.help, self.stack.last_mut()) {
            (Some(help), _) => help,
            (None, Some(screen)) => screen.as_mut(),
            (None, None) => &mut self.menu,
        };
        (screen, &mut self.env)
    }

    #[cfg(test)]
    pub(super) fn waker(&self) -> &crate::job::Waker {
        &self.env.dealer.waker
    }

    /// An invitation is there to be selected and copied.
    pub(super) fn wants_mouse(&mut self) -> bool {
        self.env.theme().look.mouse && self.front().0.mode() != Mode::Lobby
    }

    pub(super) fn parting_words(&mut self) -> Option<String> {
        self.front().0.parting_words()
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, now: Instant) {
        self.env.advance_effect(now);
        let page = Page::within(frame.area());
        self.is_too_small = page.is_none();
        let (screen, env) = self.visible();
        match page {
            Some(page) => page.draw(frame, screen, env),
            None => page::draw_too_small(frame),
        }
        env.theme().finish(frame.buffer_mut());
    }

    /// Lets the front screen work, and returns how long the program may then sleep: `None` is for ever.
    pub(super) fn work(&mut self) -> Option<Duration> {
        let (screen, env) = self.front();
        if let Some(go) = screen.work(env) {
            self.go(go);
            return Some(Duration::ZERO);
        }
        env.effect().map(|_| FRAME).or(screen.is_waiting().then_some(DEADLINE_CHECK))
    }

    pub(super) fn handle(&mut self, event: &Event) -> Option<Demand> {
        let input = match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) => match (key.code, key.modifiers) {
                (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Some(Demand::Quit),
                (KeyCode::Char('z'), KeyModifiers::CONTROL) => return Some(Demand::Suspend),
                (KeyCode::Char('l'), KeyModifiers::CONTROL) => return Some(Demand::Repaint),
                _ => keys::input_for(*key, self.visible().0.mode()),
            },
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Input::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Input::Wheel(Direction::Up)),
                MouseEventKind::ScrollDown => Some(Input::Wheel(Direction::Down)),
                _ => None,
            },
            Event::Paste(text) => Some(Input::Paste(text.clone())),
            Event::Resize(width, height) => {
                self.is_too_small = !Page::fits(*width, *height);
                None
            }
            Event::FocusGained | Event::FocusLost => None,
        };
        input.filter(|_| !self.is_too_small).and_then(|input| self.route(input))
    }

    fn route(&mut self, input: Input) -> Option<Demand> {
        self.env.notice = None;
        if self.help.is_some() {
            self.help.take_if(|_| matches!(input, Input::Do(_)));
            return None;
        }
        let by_default = match input {
            Input::Do(Action::Help) => return self.go(Go::Help),
            Input::Do(Action::Back) => Go::Back,
            Input::Do(Action::Quit) => Go::Quit,
            _ => Go::Nowhere,
        };
        let (screen, env) = self.front();
        let go = screen.handle(input, env).unwrap_or(by_default);
        self.go(go)
    }

    fn go(&mut self, go: Go) -> Option<Demand> {
        match go {
            Go::Nowhere => return None,
            Go::Quit => return Some(Demand::Quit),
            Go::Help => {
                let (screen, env) = self.front();
                self.help = Some(Help::about(screen, env));
                return None;
            }
            Go::Open(place) => self.stack.push(router::build(place, &mut self.env)),
            Go::Replace(place) => {
                self.stack.pop();
                self.stack.push(router::build(place, &mut self.env));
            }
            Go::Next => {
                let place = self.stack.pop().and_then(|screen| screen.next(&mut self.env));
                self.stack.extend(place.map(|place| router::build(place, &mut self.env)));
            }
            Go::Back => drop(self.stack.pop()),
            Go::BackWith(input) => {
                self.stack.pop();
                return self.route(input);
            }
        }
        self.help = None;
        let (screen, env) = self.front();
        env.stop_effect();
        screen.shown(env);
        None
    }
}
