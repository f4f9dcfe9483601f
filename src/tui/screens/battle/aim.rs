//! Turns keys and clicks into a cursor, marked targets, and at last a volley.

use std::error::Error;

use crate::contest::Contest;
use crate::engine::{Game, Player, Rules, Square, Squares};
use crate::tui::input::keys::Action;
use crate::tui::screen::Input;
use crate::tui::widgets::square_entry::SquareEntry;

type Objection = Box<dyn Error>;

pub(super) struct Aim {
    player: Player,
    cursor: Square,
    typed: SquareEntry,
    targets: Vec<Square>,
}

impl Aim {
    /// Starts on the player's last shot, or in the middle.
    pub(super) fn new(game: &Game, player: Player) -> Self {
        let last_shot = game.shots(player).next_back().map(|shot| shot.square);
        Self {
            player,
            cursor: last_shot.unwrap_or(game.rules().board().middle()),
            typed: SquareEntry::default(),
            targets: Vec::new(),
        }
    }

    pub(super) fn cursor(&self) -> Square {
        self.cursor
    }

    pub(super) fn targets(&self) -> &[Square] {
        &self.targets
    }

    pub(super) fn target_squares(&self) -> Squares {
        self.targets.iter().copied().collect()
    }

    /// What has been typed, in the rule set's own case, or else the cursor's square.
    pub(super) fn text(&self, rules: &Rules) -> String {
        let is_upper = rules.example_square().starts_with(char::is_uppercase);
        let cased = |typed: &str| if is_upper { typed.to_uppercase() } else { typed.to_lowercase() };
        self.typed.text().map_or_else(|| rules.square_name(self.cursor), cased)
    }

    pub(super) fn point_at(&mut self, square: Square) {
        (self.cursor, self.typed) = (square, SquareEntry::default());
    }

    /// Returns whether anything had been typed.
    pub(super) fn cancel_typing(&mut self) -> bool {
        std::mem::take(&mut self.typed).text().is_some()
    }

    /// Gives the volley when the input fires it. `clicked` is the square under a click.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        clicked: Option<Square>,
        contest: &Contest,
    ) -> Result<Option<Vec<Square>>, Objection> {
        let game = contest.game();
        let (rules, due) = (game.rules(), game.shots_of_turn(self.player));
        match (input, clicked) {
            (Input::Move(direction), _) => {
                self.point_at(rules.board().step(self.cursor, *direction, 1).unwrap_or(self.cursor));
            }
            (Input::Character(typed), _) => self.typed.push(*typed),
            (Input::Paste(text), _) => self.typed.paste(text),
            (Input::Do(Action::Erase), _) if self.typed.text().is_some() => self.typed.erase(),
            (Input::Do(Action::Erase | Action::Undo), _) => _ = self.targets.pop(),
            // The space in "B 7".
            (Input::Do(Action::Next), _) if self.typed.is_half_typed() => {}
            (Input::Do(Action::Next), _) => self.toggle(contest)?,
            (_, Some(square)) if due > 1 => {
                self.point_at(square);
                self.toggle(contest)?;
            }
            (_, Some(square)) if square != self.cursor || self.typed.text().is_some() => {
                self.point_at(square);
            }
            (Input::Do(Action::Accept), _) | (_, Some(_)) => {
                if due > 1 && self.targets.len() >= due && self.typed.text().is_none() {
                    self.check_turn(contest)?;
                    return Ok(Some(std::mem::take(&mut self.targets)));
                }
                self.toggle(contest)?;
                return Ok((due == 1).then(|| std::mem::take(&mut self.targets)));
            }
            _ => {}
        }
        self.cursor = self.typed.pointed_at(self.cursor, rules);
        Ok(None)
    }

    fn check_turn(&self, contest: &Contest) -> Result<(), Objection> {
        if contest.person_to_move() == Some(self.player) {
            Ok(())
        } else {
            Err("wait for your opponent; your aim is kept".into())
        }
    }

    /// Marks the square that was typed or is under the cursor, or unmarks it.
    fn toggle(&mut self, contest: &Contest) -> Result<(), Objection> {
        self.check_turn(contest)?;
        let game = contest.game();
        let square = self.typed.take(game.rules()).transpose()?.unwrap_or(self.cursor);
        if self.targets.contains(&square) {
            self.targets.retain(|&target| target != square);
        } else if self.targets.len() >= game.shots_due() {
            return Err("all shots are marked; Enter fires, and u unmarks one".into());
        } else {
            game.check_target(square, &self.targets)?;
            self.targets.push(square);
        }
        Ok(())
    }
}
