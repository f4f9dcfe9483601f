//! What a game asks of a program that plays, whether that is a level or somebody's bot.

use crate::ai::{Computer, Lesson};
use crate::contest::Foul;
use crate::engine::{Action, Event, Fleet, Game, Square, Tracking};

/// A level or a bot. It is shown the game as both sides see it, and never the other fleet before the end.
pub(super) trait Program: Send {
    fn new_game(&mut self, seed: u64);
    fn place(&mut self) -> Result<Fleet, Foul>;
    /// Chooses the mover's action.
    fn act(&mut self, game: &Game) -> Result<Action, Foul>;
    /// Chooses one square on a grid, for when there is no game that fits what it has been told.
    fn shoot(&mut self, known: &Tracking) -> Result<Square, Foul>;
    fn hear(&mut self, news: News);

    /// Sends the news now, and not with the next request.
    fn flush(&mut self) {}

    /// Whether the time of its next answer will include its start-up.
    fn is_starting(&self) -> bool {
        false
    }
}

/// What a program is told of a game.
#[derive(Clone, Copy)]
pub(super) enum News<'a> {
    OwnTurn(&'a [Event]),
    OtherTurn(&'a [Event]),
    /// The game is over, and this was the opposing fleet, if there was one.
    Over(Option<&'a Fleet>),
}

/// One of the computer's levels, with the shots of the game so far.
pub(super) struct LevelProgram {
    pub computer: Computer,
    fired: Vec<Square>,
    pub incoming: Vec<Square>,
    /// Studying takes a moment, so it waits until another game shows that there is a use for it.
    unstudied: Option<Lesson>,
}

impl From<Computer> for LevelProgram {
    fn from(computer: Computer) -> Self {
        Self { computer, fired: Vec::new(), incoming: Vec::new(), unstudied: None }
    }
}

impl Program for LevelProgram {
    fn new_game(&mut self, seed: u64) {
        if let Some(lesson) = self.unstudied.take() {
            self.computer.study(&lesson);
        }
        self.computer.reseed(seed);
        self.fired.clear();
        self.incoming.clear();
    }

    fn place(&mut self) -> Result<Fleet, Foul> {
        Ok(self.computer.hide())
    }

    fn act(&mut self, game: &Game) -> Result<Action, Foul> {
        Ok(Action::Fire(self.computer.volley(game.tracking(game.mover()), game.shots_due())))
    }

    fn shoot(&mut self, known: &Tracking) -> Result<Square, Foul> {
        Ok(self.computer.aim(known, &[]).unwrap_or(Square::TOP_LEFT))
    }

    fn hear(&mut self, news: News) {
        let square_of = |event: &Event| Some(event.shot()?.square);
        match news {
            News::OwnTurn(events) => self.fired.extend(events.iter().filter_map(square_of)),
            News::OtherTurn(events) => self.incoming.extend(events.iter().filter_map(square_of)),
            News::Over(fleet) => {
                self.unstudied = fleet.map(|fleet| Lesson {
                    fleet: fleet.clone(),
                    fired: self.fired.clone(),
                    incoming: self.incoming.clone(),
                });
            }
        }
    }
}
