//! A cursor on a board, for screens on which one square is picked at a time.

use ratatui::text::{Line, Span};

use super::square_entry::SquareEntry;
use crate::engine::{Rules, Square, SquareError};
use crate::tui::input::keys::Action;
use crate::tui::layout::Sea;
use crate::tui::screen::Input;
use crate::tui::theme::{Theme, Tone};

pub(in crate::tui) struct Pointer {
    pub square: Square,
    /// Where the board was drawn.
    pub sea: Option<Sea>,
    typed: SquareEntry,
}

impl Pointer {
    pub(in crate::tui) fn at(square: Square) -> Self {
        Self { square, sea: None, typed: SquareEntry::default() }
    }

    pub(in crate::tui) fn move_to(&mut self, square: Square) {
        (self.square, self.typed) = (square, SquareEntry::default());
    }

    /// Gives the square when Enter or a second click picks it.
    pub(in crate::tui) fn handle(
        &mut self,
        input: &Input,
        rules: &Rules,
    ) -> Option<Result<Square, SquareError>> {
        match input {
            Input::Move(way) => self.move_to(rules.board().step(self.square, *way, 1).unwrap_or(self.square)),
            Input::Character(typed) => self.typed.push(*typed),
            Input::Paste(text) => self.typed.paste(text),
            Input::Do(Action::Erase) => self.typed.erase(),
            Input::Do(Action::Accept) => return self.typed.take(rules).or(Some(Ok(self.square))),
            Input::Click(at) => match self.sea?.square_at(*at)? {
                square if square == self.square && self.typed.text().is_none() => return Some(Ok(square)),
                square => self.move_to(square),
            },
            _ => {}
        }
        self.square = self.typed.pointed_at(self.square, rules);
        None
    }

    pub(in crate::tui) fn prompt(&self, label: &'static str, rules: &Rules, theme: Theme) -> Line<'static> {
        let text = self.typed.text().map_or_else(|| rules.square_name(self.square), str::to_uppercase);
        vec![label.into(), Span::styled(text, theme.bold(Tone::Accent))].into()
    }
}
