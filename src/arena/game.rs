//! One game of the arena, from the fleets to the last word.

use std::time::SystemTime;

use super::contestant::Contestant;
use crate::bots::{Event, is_stopping};
use crate::contest::{Contest, Foul, PlayerName, Rivalry, Sides};
use crate::engine::{Action, ByPlayer, Fleet, Player, Rules};

/// Is shown the game before every turn, and once it has ended.
pub(super) type Spectator<'a> = &'a mut dyn FnMut(&Contest);

/// Without `given` fleets, each hides its own.
pub(super) fn versus(
    mut sides: [&mut Contestant; 2],
    rules: &Rules,
    opener: Player,
    given: Option<&ByPlayer<Fleet>>,
    spectator: Spectator,
) -> Contest {
    let placed = ByPlayer::from_fn(|player| {
        let side = &mut sides[player as usize];
        match given {
            Some(fleets) => side.check_presence().map(|()| fleets[player].clone()),
            None => side.place(),
        }
    });
    let names = sides.each_ref().map(|side| side.entrant.short_name.clone()).into();
    let fleets = ByPlayer::from_fn(|player| placed[player].clone().ok());
    let (rivalry, rules) = (Rivalry { opener, ..Rivalry::between(names) }, rules.clone());
    let mut contest = Contest::new(Sides::Match { rules, fleets }, rivalry, SystemTime::now());
    let fault = match placed.into_array() {
        [Ok(_), Ok(_)] => play_out(&mut contest, &mut sides, spectator).err(),
        [Err(one), Err(two)] => {
            contest.forfeit_both(ByPlayer::new(one, two)).ok();
            None
        }
        [Err(foul), _] => Some((Player::One, foul)),
        [_, Err(foul)] => Some((Player::Two, foul)),
    };
    if let Some((loser, foul)) = fault {
        match sides[loser.other() as usize].prove_able() {
            Ok(()) => contest.forfeit(loser, foul).ok(),
            Err(its_own) => contest.forfeit_both(ByPlayer::seen_by(loser, foul, its_own)).ok(),
        };
    }
    say_over(&contest, &mut sides, spectator);
    contest
}

pub(super) fn solo(shooter: &mut Contestant, target: Fleet, spectator: Spectator) -> Contest {
    let names = ByPlayer::new(shooter.entrant.short_name.clone(), PlayerName::default());
    let mut contest = Contest::new(Sides::Solo { target }, Rivalry::between(names), SystemTime::now());
    let sides = &mut [shooter];
    if let Err((loser, foul)) = play_out(&mut contest, sides, spectator) {
        contest.forfeit(loser, foul).ok();
    }
    say_over(&contest, sides, spectator);
    contest
}

/// Plays until the game is over, a side fouls, or the program is stopping.
fn play_out(
    contest: &mut Contest,
    sides: &mut [&mut Contestant],
    spectator: Spectator,
) -> Result<(), (Player, Foul)> {
    while !contest.is_over() && !is_stopping() {
        spectator(contest);
        let (game, mover) = (contest.game(), contest.game().mover());
        let volley = sides[mover as usize].shoot(game.tracking(mover), game.shots_due());
        volley.and_then(|volley| Ok(contest.play(&Action::Fire(volley))?)).map_err(|foul| (mover, foul))?;
        let shots = contest.game().turns().last().map_or(&[][..], |turn| &turn.shots);
        for (side, player) in sides.iter_mut().zip(Player::BOTH) {
            side.observe(if player == mover { Event::Fired(shots) } else { Event::FiredAt(shots) });
        }
    }
    Ok(())
}

fn say_over(contest: &Contest, sides: &mut [&mut Contestant], spectator: Spectator) {
    spectator(contest);
    for (side, player) in sides.iter_mut().zip(Player::BOTH).filter(|_| contest.is_over()) {
        side.observe(Event::Over(contest.fleet(player.other())));
    }
}
