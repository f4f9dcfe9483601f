//! The whole app, driven by keys and read from an in-memory screen.

mod display;
#[cfg(unix)]
mod panics;
mod screens;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;

use super::Opening;
use super::app::{App, Demand};
use super::env::Env;
use crate::play::{Dealer, Keeping, Look, Store};

struct Driver {
    app: App,
    folder: TempDir,
    size: (u16, u16),
    has_quit: bool,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn key_named(name: &str) -> Option<KeyCode> {
    use KeyCode::{Backspace, Down, End, Enter, Esc, Left, PageUp, Right, Tab, Up};
    let keys = [Enter, Esc, Tab, Backspace, Left, Right, Up, Down, End, PageUp];
    keys.into_iter()
        .find(|key| format!("{key:?}") == name)
        .or((name == "Space").then_some(KeyCode::Char(' ')))
}

fn launch(folder: &Path, look: Look) -> App {
    let dealer = Dealer::new(Store::at(folder.join(".home")), Keeping::Stored, Some(7), None);
    let mut env = Env::new(dealer, look);
    env.folder = folder.into();
    App::new(env, Opening::Menu).unwrap()
}

impl Driver {
    fn new() -> Self {
        Self::looking(Look { effects: false, ..Look::default() })
    }

    /// The menu, in a folder that has the fixtures' fleets and rules.
    fn looking(look: Look) -> Self {
        let folder = TempDir::new().unwrap();
        for name in ["fleets/good.csv", "fleets/three-problems.csv", "rules/skirmish.toml"] {
            fs::copy(fixture(name), folder.path().join(Path::new(name).file_name().unwrap())).unwrap();
        }
        Self { app: launch(folder.path(), look), folder, size: (80, 24), has_quit: false }
    }

    fn restart(&mut self) -> &mut Self {
        self.app = launch(self.folder.path(), Look { effects: false, ..Look::default() });
        self
    }

    fn send(&mut self, event: &Event) -> &mut Self {
        self.has_quit |= self.app.handle(event) == Some(Demand::Quit);
        while self.app.waker().has_jobs_running()
            | (self.app.work() == Some(Duration::ZERO))
            | self.app.waker().has_jobs_running()
        {
            std::thread::yield_now();
        }
        self
    }

    /// Each word is the name of a key, or else is typed.
    fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            for code in
                key_named(word).map_or_else(|| word.chars().map(KeyCode::Char).collect(), |key| vec![key])
            {
                self.send(&Event::Key(code.into()));
            }
        }
        self
    }

    /// Goes to a menu item.
    fn choose(&mut self, item: &str) -> &mut Self {
        for _ in 0..20 {
            if self.text().contains(&format!("► {item}")) || self.text().contains(&format!("> {item}")) {
                return self;
            }
            self.press("Down");
        }
        panic!("no {item} in:\n{}", self.text());
    }

    fn open(&mut self, item: &str) -> &mut Self {
        self.choose(item).press("Enter")
    }

    fn buffer_at(&mut self, now: Instant) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.app.draw(frame, now)).unwrap().buffer.clone()
    }

    fn buffer(&mut self) -> Buffer {
        self.buffer_at(Instant::now())
    }

    fn text(&mut self) -> String {
        let buffer = self.buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(ratatui::buffer::Cell::symbol).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(self.size.0.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in:\n{}", self.text());
        self
    }

    /// Takes every tip until the game ends.
    fn play_out(&mut self) -> &mut Self {
        while !self.text().contains("Game over") {
            self.press("t Enter");
        }
        self
    }
}
