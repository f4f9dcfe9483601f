//! The title screen.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::cycled;
use crate::ai::Level;
use crate::engine::{Direction, Rules};
use crate::formats::rules_with_ships;
use crate::net::Hosting;
use crate::play::{FleetChoice, Plan};
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Place, Purpose, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::art;
use crate::tui::widgets::list::List;
use crate::tui::widgets::page::{centred, enclose, padded, panel};
use crate::tui::widgets::pane::wrapped;

const ENTRANCE: Duration = Duration::from_millis(900);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Computer,
    Continue,
    TwoPlayers,
    Duel,
    Host,
    Join,
    Rules,
    Level,
    Games,
    Record,
    Settings,
    Help,
    Quit,
}

const ITEMS: [(Item, &str, &str); 13] = [
    (Item::Computer, "Play the computer", "Hide your fleet, then sink the computer's before it sinks yours."),
    (Item::Continue, "Continue", "Carry on your latest unfinished game, just where you left it."),
    (
        Item::TwoPlayers,
        "Two players",
        "Play a friend at this keyboard. The screen hides each one's ships from the other.",
    ),
    (Item::Duel, "Duel", "Two players race to find loose squares, on a built-in board or from a duel file."),
    (Item::Host, "Host a network game", "Invite a friend on another machine. You get a line to send them."),
    (Item::Join, "Join a network game", "Enter the line that your friend's screen shows."),
    (Item::Rules, "Rules", "Left and Right choose the rules. Press l to load a rules file of your own."),
    (Item::Level, "Level", "Left and Right choose how well the computer plays."),
    (Item::Games, "Past games", "Review any game shot by shot, or carry on an unfinished one."),
    (Item::Record, "Record", "Your wins, streaks and best games, and where you tend to hide your ships."),
    (Item::Settings, "Settings", "Colours, symbols, mouse, effects, and the expert's memory of you."),
    (Item::Help, "Help", "The rules and the keys. Press ? for them on any screen."),
    (Item::Quit, "Quit", "Every game is saved after each move, so nothing is lost."),
];

#[derive(Default)]
pub(in crate::tui) struct Menu {
    list: List,
    items: Vec<(Item, &'static str, &'static str)>,
    /// The rule sets to choose from, each with the name or path that stands for it.
    rule_sets: Vec<(PathBuf, Rules)>,
}

impl Menu {
    fn chosen(&self) -> Item {
        self.items.get(self.list.chosen).map_or(Item::Computer, |item| item.0)
    }

    fn change(&self, direction: Direction, env: &mut Env) {
        if self.chosen() == Item::Rules {
            let (source, rules) =
                cycled(&self.rule_sets, &(env.settings().rules.clone(), env.rules.clone()), direction);
            env.rules = rules;
            env.remember(|settings| settings.rules.clone_from(&source));
        } else if matches!(self.chosen(), Item::Level | Item::Computer) {
            let level = cycled(&Level::ALL, &env.settings().level, direction);
            env.remember(|settings| settings.level = level);
        }
    }

    fn open(&self, env: &mut Env) -> Option<Go> {
        let (rules, level, fleet) = (env.rules.clone(), env.settings().level, FleetChoice::Ask);
        Some(Go::Open(match self.chosen() {
            Item::Computer => env.begin(Plan::Computer { rules, level, fleet })?,
            Item::TwoPlayers => env.begin(Plan::Friends { rules, fleet })?,
            Item::Continue => latest_game(env)?,
            Item::Duel => Place::Picker(Purpose::Duel),
            Item::Host => env.begin(Plan::Host { rules, hosting: Hosting::default(), fleet })?,
            Item::Join => Place::Join(String::new()),
            Item::Games => Place::Games,
            Item::Record => Place::Record,
            Item::Settings => Place::Settings,
            Item::Rules | Item::Level => {
                self.change(Direction::Right, env);
                return None;
            }
            Item::Help => return Some(Go::Help),
            Item::Quit => return Some(Go::Quit),
        }))
    }

    fn draw_explanations(&self, frame: &mut Frame, area: Rect, env: &Env) {
        let (theme, level) = (env.theme(), env.settings().level);
        let about = self.items.get(self.list.chosen).map_or("", |item| item.2);
        let mut lines = wrapped(about, theme.bold(Tone::Plain), area.width);
        lines.resize(3, Line::default());
        for (name, summary) in [
            (format!("Rules: {}", env.rules.name()), env.rules.spec().summary.as_str()),
            (format!("Level: {level}"), level.summary()),
        ] {
            lines.push(Line::styled(name, theme.bold(Tone::Accent)));
            lines.extend(wrapped(summary, theme.style(Tone::Plain), area.width).into_iter().take(2));
        }
        frame.render_widget(Paragraph::new(lines), area);
    }
}

fn latest_game(env: &mut Env) -> Option<Place> {
    let mut skipped = Vec::new();
    let game = env.dealer.store().latest_unfinished(&mut skipped);
    if let Some(reason) = skipped.first() {
        env.object(format_args!("Skipped {reason}"));
    }
    env.begin(Plan::resume(game?))
}

impl Screen for Menu {
    fn mode(&self) -> Mode {
        Mode::Menu
    }

    fn captions(&self, _: &Env) -> Captions {
        Captions::default()
    }

    fn shown(&mut self, env: &mut Env) {
        if self.rule_sets.is_empty() {
            self.rule_sets =
                rules_with_ships().into_iter().map(|rules| (rules.name().into(), rules)).collect();
            env.start_effect(ENTRANCE);
        }
        let current = (env.settings().rules.clone(), env.rules.clone());
        if !self.rule_sets.contains(&current) {
            self.rule_sets.push(current);
        }
        let (chosen, can_continue) = (self.chosen(), env.dealer.store().has_unfinished());
        self.items = ITEMS.into_iter().filter(|item| can_continue || item.0 != Item::Continue).collect();
        self.list.chosen = self.items.iter().position(|item| item.0 == chosen).unwrap_or(0);
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        match input {
            Input::Move(direction @ (Direction::Left | Direction::Right)) => self.change(direction, env),
            Input::Do(Action::Load) => return Some(Go::Open(Place::Picker(Purpose::Rules))),
            _ if self.list.navigate(&input, self.items.len()) => return self.open(env),
            _ => {}
        }
        None
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let rows = Layout::vertical([
            Constraint::Length(art::TITLE_ROWS),
            Constraint::Length(ITEMS.len() as u16 + 2),
        ])
        .spacing(1);
        let [title, below] = centred(body, 78, art::TITLE_ROWS + ITEMS.len() as u16 + 3).layout(&rows);
        let [left, right] =
            below.layout(&Layout::horizontal([Constraint::Length(32), Constraint::Fill(1)]).spacing(2));
        let [scene, text] = right
            .layout(&Layout::vertical([Constraint::Length(art::SCENE_ROWS), Constraint::Fill(1)]).spacing(1));
        art::title(frame.buffer_mut(), title, theme, env.effect());
        art::scene(frame.buffer_mut(), scene, theme, env.effect());
        self.draw_explanations(frame, Rect { height: text.height + 1, ..text }.intersection(body), env);

        let left = Rect { height: self.items.len() as u16 + 2, ..left };
        let inside = padded(enclose(frame, left, &panel("Menu", Tone::Faint, theme)));
        self.list.draw(frame, inside, theme, self.items.len(), |index| {
            let (item, label, _) = self.items[index];
            let value = match item {
                Item::Rules => env.rules.name(),
                Item::Level => env.settings().level.name(),
                _ => return label.into(),
            };
            Line::from(vec![
                format!("{label} ").into(),
                Span::styled(format!("‹ {value} ›"), theme.bold(Tone::Accent)),
            ])
        });
    }
}
