//! Turns the squares that a player picks into marked targets, and at last a volley.

use std::error::Error;

use crate::contest::Contest;
use crate::engine::{Game, Player, Square};
use crate::tui::input::keys::Intent;
use crate::tui::screen::Input;
use crate::tui::widgets::pointer::Pointer;

type Refusal = Box<dyn Error>;

/// Where one player is aiming, and the targets marked so far.
pub(super) struct Aim {
    player: Player,
    pub pointer: Pointer,
    targets: Vec<Square>,
}

impl Aim {
    /// Starts on the player's last shot, or in the middle.
    pub(super) fn new(game: &Game, player: Player) -> Self {
        let last_shot = game.shots(player).next_back().map(|shot| shot.square);
        Self {
            player,
            pointer: Pointer::at(last_shot.unwrap_or(game.rules().board().middle())),
            targets: Vec::new(),
        }
    }

    pub(super) fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// Returns whether anything had been typed.
    pub(super) fn cancel_typing(&mut self) -> bool {
        let was_typing = self.pointer.is_typing();
        self.pointer.move_to(self.pointer.square);
        was_typing
    }

    /// Gives the volley when the input fires it.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        contest: &Contest,
    ) -> Result<Option<Vec<Square>>, Refusal> {
        let rules = contest.rules();
        let due = contest.game().shots_of_turn(self.player);
        let is_typing = self.pointer.is_typing();
        let picked = match input {
            Input::Do(action @ (Intent::Erase | Intent::Undo)) if *action == Intent::Undo || !is_typing => {
                self.targets.pop();
                None
            }
            // The space in "B 7".
            Input::Do(Intent::Next) if self.pointer.is_half_typed() => None,
            Input::Do(action @ (Intent::Next | Intent::Accept)) => {
                self.check_turn(contest)?;
                if *action == Intent::Accept && self.targets.len() >= due && !is_typing {
                    return Ok(Some(std::mem::take(&mut self.targets)));
                }
                Some(self.pointer.pick(rules))
            }
            Input::Click(at) if due > 1 => {
                let clicked = self.pointer.sea.and_then(|sea| sea.square_at(*at));
                clicked.inspect(|&square| self.pointer.move_to(square)).map(Ok)
            }
            _ => self.pointer.handle(input, rules),
        };
        let Some(square) = picked.transpose()? else { return Ok(None) };
        self.toggle(square, contest)?;
        Ok((due == 1).then(|| std::mem::take(&mut self.targets)))
    }

    fn check_turn(&self, contest: &Contest) -> Result<(), Refusal> {
        if contest.person_to_move() == Some(self.player) {
            Ok(())
        } else {
            Err("wait for your opponent; your aim is kept".into())
        }
    }

    fn toggle(&mut self, square: Square, contest: &Contest) -> Result<(), Refusal> {
        self.check_turn(contest)?;
        if self.targets.contains(&square) {
            self.targets.retain(|&target| target != square);
        } else if self.targets.len() >= contest.game().shots_due() {
            return Err("all shots are marked; Enter fires, and u unmarks one".into());
        } else {
            contest.game().check_target(square, &self.targets)?;
            self.targets.push(square);
        }
        Ok(())
    }
}
