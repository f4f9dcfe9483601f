//! What the battle screen shows.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Battle, has_secrets};
use crate::contest::Contest;
use crate::engine::{Player, Squares};
use crate::play::Contact;
use crate::play::log::{self, Name};
use crate::tui::env::Env;
use crate::tui::keys::Mode;
use crate::tui::screen::{Captions, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::boards::{self, Board};
use crate::tui::widgets::dialog;
use crate::tui::widgets::grid::{self, Accent};
use crate::tui::widgets::page::{panel, two_over_one};
use crate::tui::widgets::pane::{Pane, wrapped, wrapped_at_spaces};

pub(super) fn captions(battle: &Battle, theme: Theme) -> Captions {
    let (contest, aim) = (battle.contest(), &battle.aims[battle.viewer]);
    let is_up = battle.session.contest().person_to_move().is_some();
    let (whose, tone) = match battle.session.contact() {
        Some(Contact::Willing) => ("Opponent is placing".into(), Tone::Plain),
        Some(Contact::Undecided) => ("Rematch offered".into(), Tone::Plain),
        Some(Contact::Lost | Contact::LostBeforeBattle | Contact::Failed(_)) => {
            ("No connection".into(), Tone::Bad)
        }
        _ if !contest.in_flight().is_empty() => ("Waiting".into(), Tone::Plain),
        _ => (
            format!("{} turn", Name::of(contest, contest.game().mover()).possessive()),
            if is_up { Tone::Good } else { Tone::Plain },
        ),
    };
    let state = Line::from(vec![
        format!("Round {} · ", log::current_round(contest)).into(),
        Span::styled(whose, theme.bold(tone)),
    ]);
    let target = Span::styled(aim.text(contest.rules()), theme.bold(Tone::Accent));
    let (marked, due) = (aim.targets().len(), contest.game().shots_of_turn(battle.viewer));
    let prompt = match battle.mode() {
        Mode::Battle if !contest.rules().has_ships() => {
            vec![format!("{} fires at: ", battle.viewer).into(), target]
        }
        Mode::Battle => vec!["Fire at: ".into(), target],
        Mode::Volley if marked >= due => {
            vec![Span::styled(format!("Enter fires all {due}"), theme.bold(Tone::Warm))]
        }
        Mode::Volley => vec![format!("Mark {} of {due}: ", marked + 1).into(), target],
        Mode::TurnOver => vec![Span::styled("Press Enter to hand over", theme.bold(Tone::Accent))],
        _ => Vec::new(),
    };
    let legend = match &battle.odds {
        _ if battle.is_behind_curtain => Line::default(),
        Some(odds) => format!(
            "Numbers: {}chance of a ship in %, ■ sure, * best",
            if odds.is_exact() { "" } else { "estimated " }
        )
        .into(),
        None => grid::legend(contest.rules(), theme),
    };
    Captions { title: log::title(contest), state, prompt: prompt.into(), legend }
}

pub(super) fn draw(battle: &mut Battle, frame: &mut Frame, body: Rect, env: &Env) {
    let theme = env.theme();
    if battle.is_behind_curtain {
        let (contest, last) = (battle.contest(), battle.viewer.other());
        let news =
            boards::latest_shots(contest, last).into_iter().map(|shot| log::shot(contest, last, shot).into());
        dialog::curtain(frame, body, theme, battle.viewer, news.take(10).collect());
    } else {
        let [left, right, bottom] = two_over_one(body);
        // A duel's boards stay where they are. Otherwise the viewer's own fleet is on the left.
        let on_left = if battle.contest().rules().has_ships() { battle.viewer.other() } else { Player::One };
        draw_board(battle, frame, left, on_left, env);
        draw_board(battle, frame, right, on_left.other(), env);
        let mut lines = boards::log_lines(battle.contest(), theme);
        if lines.is_empty() {
            lines =
                wrapped(&first_words(battle.contest()), theme.style(Tone::Plain), Pane::text_width(bottom));
        }
        let news = log::contact(&battle.session);
        lines.extend(
            news.into_iter()
                .flat_map(|news| wrapped_at_spaces(&news, theme.bold(Tone::Warm), Pane::text_width(bottom))),
        );
        battle.log.draw(frame, bottom, panel("Log", Tone::Faint, theme), lines);
    }
    if battle.is_leaving && battle.session.can_call_off() {
        let text = "Your opponent has not begun this game, so giving it up counts as no loss.";
        dialog::ask(frame, body, theme, battle, "Call it off?", text);
    } else if battle.is_leaving {
        let who = if !battle.contest().is_between_friends() {
            String::new()
        } else {
            format!("{}: ", battle.viewer)
        };
        let saved = if battle.session.is_saved() {
            "Or leave for now, and continue later."
        } else {
            "It could not be saved for later."
        };
        dialog::ask(frame, body, theme, battle, "Surrender?", &format!("{who}Give up this game? {saved}"));
    }
}

fn draw_board(battle: &mut Battle, frame: &mut Frame, area: Rect, attacker: Player, env: &Env) {
    let (contest, aim) = (battle.contest(), &battle.aims[attacker]);
    let is_viewers = attacker == battle.viewer;
    let is_aiming = is_viewers && matches!(battle.mode(), Mode::Battle | Mode::Volley);
    let title = match (contest.rules().has_ships(), is_viewers, has_secrets(contest)) {
        (false, ..) => format!("{attacker}'s shots"),
        (true, true, _) => "Enemy waters".into(),
        (true, false, true) => format!("{}'s fleet", battle.viewer),
        (true, false, false) => "Your fleet".into(),
    };
    let fleet = contest.fleet(battle.viewer).filter(|_| !is_viewers && contest.rules().has_ships());
    let board =
        Board { contest, attacker, fleet, title, tone: if is_aiming { Tone::Accent } else { Tone::Faint } };
    let fresh = contest.game().turns()[battle.turns_settled..]
        .iter()
        .filter(|turn| turn.player == attacker)
        .flat_map(|turn| &turn.shots);
    let bursts = fresh.filter_map(|&shot| Some(boards::burst(shot, env.effect()?))).collect();
    let mut grid = board.grid().bursts(bursts).cursor(is_aiming.then(|| aim.cursor()));
    if let Some(odds) = battle.odds.as_ref().filter(|_| is_viewers) {
        let best = odds.best_squares().first().copied().map(Squares::from).unwrap_or_default();
        grid = grid.heat(|square| odds.chance(square)).accent(best, Accent::Best);
    }
    let in_flight: Squares = contest.in_flight().iter().copied().filter(|_| is_viewers).collect();
    let geometry =
        board.draw(frame, area, &grid.accent(aim.target_squares() | in_flight, Accent::Target), env.theme());
    if is_aiming {
        frame.set_cursor_position(geometry.centre(aim.cursor()));
        battle.geometry = Some(geometry);
    }
}

/// What the log says before there is anything to log.
fn first_words(contest: &Contest) -> String {
    let rules = contest.rules();
    let enter = if contest.game().shots_due() > 1 {
        "Enter marks each target, and then fires them all"
    } else {
        "Enter fires"
    };
    let mut words = format!(
        "Aim with the arrow keys, or type a square such as {}. {enter}.\n{}",
        rules.example_square(),
        rules.spec().summary
    );
    if contest.has_learning_opponent() {
        words += "\nThe expert learns from your finished games. Settings can reset that.";
    }
    words
}
