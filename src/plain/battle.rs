//! Plays a session by lines.

use std::io::{self, Write};

use super::console::is_quit;
use super::{Console, Stop, transcript};
use crate::engine::{Game, Player, Square, split_squares};
use crate::play::{Contact, Session, log};
use crate::text::{counted, sentence};

struct Battle<'a> {
    session: &'a mut Session,
    console: &'a mut Console,
    turns_told: usize,
    contact_told: Option<Contact>,
    /// The volley so far, once the player to move has been shown the board.
    chosen: Option<Vec<Square>>,
}

/// Plays a game to its end.
pub(super) fn play(session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    transcript::opening(console, session.record())?;
    let turns_told = session.record().game.turns().len();
    let mut battle = Battle { session, console, turns_told, contact_told: None, chosen: None };
    loop {
        battle.catch_up()?;
        let record = battle.session.record();
        if record.is_settled() || record.verification.is_some() {
            return Ok(transcript::ending(battle.console, record)?);
        }
        match battle.session.human_to_move() {
            Some(player) => battle.take_input(player)?,
            None => battle.wait_for_opponent()?,
        }
    }
}

impl Battle<'_> {
    /// Lets the other seats move, and tells what has happened.
    fn catch_up(&mut self) -> Result<(), Stop> {
        loop {
            let record = self.session.record();
            for turn in &record.game.turns()[self.turns_told..] {
                transcript::turn(self.console, record, turn)?;
                self.turns_told += 1;
            }
            if !self.session.step() {
                break;
            }
        }
        if let Some(warning) = self.session.take_warning() {
            writeln!(io::stderr(), "{warning}").ok();
        }
        let contact = self.session.contact().filter(|_| self.session.record().game.outcome().is_none());
        match (&self.contact_told, &contact) {
            (_, Some(Contact::Failed(reason))) => return Err(Stop::Failed(reason.clone())),
            (Some(Contact::Lost), Some(Contact::Playing)) => self.console.say("Your opponent is back.")?,
            (told, Some(news)) if *told != contact => {
                log::contact(news).map_or(Ok(()), |news| self.console.say(news))?;
            }
            _ => {}
        }
        self.contact_told = contact;
        Ok(())
    }

    /// Squares typed ahead keep until their turn, but `q` counts at once.
    fn wait_for_opponent(&mut self) -> Result<(), Stop> {
        let record = self.session.record();
        // A script's `q` must not overtake the shot on the line before it.
        let awaits_answer = record.in_flight.is_some()
            && !Console::is_interactive()
            && self.contact_told != Some(Contact::Lost);
        let quitter = record.sole_human().filter(|_| record.game.outcome().is_none() && !awaits_answer);
        if self.console.wait().is_some_and(is_quit)
            && let Some(player) = quitter
        {
            self.console.answer()?;
            self.session.surrender(player);
        }
        Ok(())
    }

    fn take_input(&mut self, player: Player) -> Result<(), Stop> {
        let record = self.session.record();
        if self.chosen.is_none() {
            transcript::before_turn(self.console, record, player)?;
        }
        let chosen = self.chosen.get_or_insert_default();
        self.console.prompt(transcript::prompt(record, player, chosen.len()))?;
        let Some(line) = self.console.answer()? else { return Ok(()) };
        let (rules, due) = (record.rules().clone(), record.game.shots_due());
        match line.to_lowercase().as_str() {
            word if is_quit(word) => self.session.surrender(player),
            "tip" | "t" => {
                self.console.say(self.session.tip(chosen).map_or_else(sentence, |tip| tip.words(&rules)))?;
            }
            "undo" if chosen.pop().is_some() => self.console.end_prompt()?,
            _ => match extended(chosen, &line, &record.game) {
                Ok(volley) if volley.len() < due => {
                    *chosen = volley;
                    self.console.end_prompt()?;
                }
                Ok(volley) => {
                    self.chosen = None;
                    self.session.fire(volley).map_err(|error| Stop::Failed(error.to_string()))?;
                }
                Err(why) => self.console.say(sentence(why))?,
            },
        }
        Ok(())
    }
}

/// The volley with a line of squares added to it. If one of them is bad, none is added.
fn extended(chosen: &[Square], line: &str, game: &Game) -> Result<Vec<Square>, Box<dyn std::error::Error>> {
    let (words, wanted) = (split_squares(line), game.shots_due() - chosen.len());
    let mut volley = chosen.to_vec();
    for word in &words {
        let square = game.rules().parse_square(word)?;
        game.check_target(square, &volley)?;
        volley.push(square);
    }
    match words.len() {
        0 => {
            Err(format!("type a square, such as {}, or q to surrender", game.rules().example_square()).into())
        }
        given if given > wanted => {
            Err(format!("that is {given} squares, and you have {} to fire", counted(wanted, "shot")).into())
        }
        _ => Ok(volley),
    }
}
