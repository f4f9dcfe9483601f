//! What line mode prints about a game. A duel has a wording of its own, which graders match exactly.

use std::io;

use super::{Console, board};
use crate::engine::{Answer, Ending, Player, Turn};
use crate::formats::{Record, Role};
use crate::play::log::{self, Name};
use crate::text::counted;

fn is_duel(record: &Record) -> bool {
    !record.rules().has_ships()
}

fn duel_grid(record: &Record, player: Player) -> String {
    let tracking = record.game.tracking(player);
    format!("{player} ({} hits left):\n{}", tracking.hits_left(), tracking.to_string().trim_end())
}

/// The board that `attacker` fires at. It shows ships only to their owner, alone at the keyboard.
fn target_board(record: &Record, attacker: Player) -> String {
    let tracking = record.game.tracking(attacker);
    match record.sole_human() {
        Some(human) if human == attacker => board::with_legend("Enemy waters", tracking, None),
        Some(human) => board::with_legend("Your fleet", tracking, record.fleets[human].as_ref()),
        None => board::with_legend(&format!("{attacker}'s shots"), tracking, None),
    }
}

/// Introduces a new game, or recalls a resumed one.
pub(super) fn opening(console: &mut Console, record: &Record) -> io::Result<()> {
    if is_duel(record) {
        return Ok(());
    }
    let rules = record.rules();
    console.say(format_args!(
        "Battleship: {}, {}. {}",
        rules.name(),
        log::opposition(record),
        rules.spec().summary
    ))?;
    if record.has_learning_opponent() {
        console
            .say("The expert learns from your finished games. To reset that, see Settings in the menu.")?;
    }
    let tip = if record.level().is_some() { ", tip for the best square" } else { "" };
    console.say(format_args!("Type a square such as {}{tip}, or q to surrender.", rules.example_square()))?;
    for turn in record.game.turns() {
        turn.shots.iter().try_for_each(|&shot| console.say(log::shot(record, turn.player, shot)))?;
    }
    if let Some(human) = record.sole_human() {
        console.say(target_board(record, human.other()))?;
        if !record.game.turns().is_empty() {
            console.say(target_board(record, human))?;
        }
    }
    Ok(())
}

/// What a player is shown before choosing. One who plays alone has just seen it.
pub(super) fn before_turn(console: &mut Console, record: &Record, player: Player) -> io::Result<()> {
    let goes_again = record.game.turns().last().is_some_and(|turn| turn.player == player);
    if is_duel(record) {
        console.say(duel_grid(record, player))
    } else if record.sole_human().is_none() && !goes_again {
        console.say(format_args!("\n{}", target_board(record, player)))
    } else {
        Ok(())
    }
}

pub(super) fn prompt(record: &Record, player: Player, chosen: usize) -> String {
    let who = if record.sole_human().is_some() { "Your".into() } else { format!("{player}, your") };
    match record.game.shots_due() {
        _ if is_duel(record) => "Enter missile location: ".into(),
        1 => format!("{who} shot: "),
        due if chosen == 0 => format!("{who} volley of {}: ", counted(due, "shot")),
        due => format!("{} more (or undo): ", due - chosen),
    }
}

pub(super) fn turn(console: &mut Console, record: &Record, turn: &Turn) -> io::Result<()> {
    for &shot in &turn.shots {
        if !is_duel(record) {
            console.say(log::shot(record, turn.player, shot))?;
            continue;
        }
        console.stay_on_line();
        console.say(match shot.answer {
            Answer::Repeat => format!("{} has already been chosen!", record.rules().square_name(shot.square)),
            Answer::Miss => "Miss!".into(),
            Answer::Hit | Answer::Sunk { .. } => "Hit!".into(),
        })?;
    }
    if is_duel(record) {
        console.say(format_args!("{}\n\n----------\n", duel_grid(record, turn.player)))
    } else {
        console.say(target_board(record, turn.player))
    }
}

pub(super) fn ending(console: &mut Console, record: &Record) -> io::Result<()> {
    let Some(outcome) = record.game.outcome() else { return Ok(()) };
    let was_fought_out = outcome.ending == Ending::FleetSunk;
    if let Some(how) = log::how_it_ended(record).filter(|_| !was_fought_out) {
        console.say(how)?;
    }
    if !(is_duel(record) && was_fought_out) {
        for player in Player::BOTH.into_iter().filter(|&player| record.roles[player] == Role::Human) {
            let title = format!("{} shots over the enemy fleet", Name::of(record, player).possessive());
            console.say(board::with_legend(
                &title,
                record.game.tracking(player),
                record.revealed_fleet(player.other()),
            ))?;
            console.say(log::accuracy(record, player))?;
        }
    }
    if let Some(verification) = &record.verification {
        console.say(log::verification(verification))?;
    }
    match log::game_over(record) {
        Some(game_over) if !is_duel(record) => console.say(game_over),
        _ => console.say(format_args!("The winner is {}", outcome.winner)),
    }
}
