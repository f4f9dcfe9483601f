//! What the battle screen shows, which is never ahead of the stage.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Audience, Battle, Question};
use crate::contest::Contest;
use crate::engine::{Action, Player, Squares};
use crate::narration::{self, Name};
use crate::net::Contact;
use crate::tui::env::Env;
use crate::tui::frame::Frame;
use crate::tui::input::keys::Mode;
use crate::tui::layout::{Battlefield, Reserve, Station, Tile};
use crate::tui::screen::{Captions, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::boards::{self, Front};
use crate::tui::widgets::dialog;
use crate::tui::widgets::grid::{self, Accent};
use crate::tui::widgets::page::heading;
use crate::tui::widgets::pane::{Pane, wrapped, wrapped_at_spaces};

/// The log has a heading and two lines.
const RESERVE: Reserve = Reserve { roster: 2, log: 3 };

impl Battle {
    /// The one player whose good and bad news it is, unless both are looking.
    fn partisan(&self) -> Option<Player> {
        (self.audience != Audience::Both).then_some(self.viewer)
    }

    /// The round and the player of the turn that is being shown, or will be once it is saved.
    fn turn_under_way(&self) -> Option<(usize, Player)> {
        let playing = self.stage.current_shot().filter(|_| self.stage.is_playing());
        let unsaved = narration::rounds(self.contest()).nth(self.session.turns_saved());
        playing.map(|it| (it.round, it.attacker)).or(unsaved.map(|(round, turn)| (round, turn.player)))
    }

    fn is_aiming(&self) -> bool {
        matches!(self.mode(), Mode::Battle | Mode::Volley) && self.turn_under_way().is_none()
    }

    fn front(&self, attacker: Player, env: &Env) -> Front<'_> {
        let contest = self.contest();
        let is_viewers = attacker == self.viewer;
        let title = match self.audience {
            Audience::Both => format!("{} shots", Name::of(contest, attacker).possessive()),
            _ if is_viewers => "Enemy waters".into(),
            _ => format!("{} fleet", Name::of(contest, self.viewer).possessive()),
        };
        Front {
            stage: &self.stage,
            moment: self.stage.moment(env.now),
            attacker,
            fleet: self.partisan().filter(|_| !is_viewers).and_then(|viewer| contest.fleet(viewer)),
            title: Span::styled(title, env.theme().bold(if is_viewers { Tone::Accent } else { Tone::Plain })),
            hit_tone: boards::hit_tone(attacker, self.partisan()),
        }
    }
}

fn whose_turn(battle: &Battle) -> (String, Tone) {
    let contest = battle.contest();
    let under_way = battle.turn_under_way();
    let mover = under_way.map_or(contest.game().mover(), |(_, player)| player);
    let name = Name::of(contest, mover);
    match battle.session.contact() {
        _ if under_way.is_some() && !contest.is_here(mover) => {
            (format!("{} turn", name.possessive()), Tone::Bad)
        }
        _ if under_way.is_some() => (format!("{} turn", name.possessive()), Tone::Good),
        Some(Contact::Willing) => ("Opponent is placing".into(), Tone::Plain),
        Some(Contact::Undecided) => ("Rematch offered".into(), Tone::Plain),
        Some(Contact::Lost | Contact::LostBeforeBattle | Contact::Failed(_)) => {
            ("No connection".into(), Tone::Bad)
        }
        _ if contest.in_flight().is_some() => ("Waiting".into(), Tone::Plain),
        _ if battle.audience != Audience::One && mover != battle.viewer => {
            (format!("{} has fired", Name::of(contest, battle.viewer).label()), Tone::Plain)
        }
        _ => (
            format!("{} turn", name.possessive()),
            if contest.is_here(mover) { Tone::Good } else { Tone::Plain },
        ),
    }
}

fn prompt(battle: &Battle, theme: Theme) -> Vec<Span<'static>> {
    let contest = battle.contest();
    let aim = &battle.aims[battle.viewer];
    let target = aim.pointer.text(contest.rules(), theme);
    let marked = aim.targets().len();
    let due = contest.game().shots_of_turn(battle.viewer);
    let goes_again =
        battle.stage.landed().last().is_some_and(|last| last.earns_another && last.attacker == battle.viewer);
    match battle.mode() {
        _ if battle.turn_under_way().is_some() => Vec::new(),
        Mode::Battle if goes_again => {
            vec![Span::styled("Another shot! ", theme.bold(Tone::Good)), "Fire at: ".into(), target]
        }
        Mode::Battle if battle.audience == Audience::Both => {
            vec![format!("{} fires at: ", Name::of(contest, battle.viewer).label()).into(), target]
        }
        Mode::Battle => vec!["Fire at: ".into(), target],
        Mode::Volley if marked >= due => {
            vec![Span::styled(format!("Enter fires all {due}"), theme.bold(Tone::Warm))]
        }
        Mode::Volley => vec![format!("Mark {} of {due}: ", marked + 1).into(), target],
        Mode::TurnOver => vec![Span::styled("Press Enter to hand over", theme.bold(Tone::Accent))],
        _ => Vec::new(),
    }
}

pub(super) fn captions(battle: &Battle, env: &Env) -> Captions {
    let contest = battle.contest();
    let theme = env.theme();
    let (whose, tone) = whose_turn(battle);
    let latest_round =
        battle.stage.landed().last().map(|last| last.round).filter(|_| battle.mode() == Mode::TurnOver);
    let round = battle
        .turn_under_way()
        .map(|(round, _)| round)
        .or(latest_round)
        .unwrap_or_else(|| narration::current_round(contest));
    let state = Line::from(vec![format!("Round {round} · ").into(), Span::styled(whose, theme.bold(tone))]);
    let tile = battle.aims[battle.viewer].pointer.sea.map_or(Tile::Text(3, 1), |sea| sea.tile);
    let legend = match battle.adviser.map() {
        _ if battle.mode() == Mode::HandOver => Line::default(),
        // The one board cannot show what has happened on the other.
        _ if battle.is_narrow => battle
            .front(battle.viewer.other(), env)
            .news(theme)
            .map_or(Line::default(), |news| vec!["Theirs ".into(), news].into()),
        Some(odds) => grid::heat_legend(tile, odds.is_exact()),
        None if matches!(tile, Tile::Pixels(_)) => Line::default(),
        None => grid::legend(contest.rules(), theme),
    };
    let score = narration::score(contest, contest.rivalry().wins);
    let title = score
        .map_or_else(|| narration::title(contest), |score| format!("{} · {score}", contest.rules().name()));
    Captions { title, state, prompt: prompt(battle, theme).into(), legend }
}

pub(super) fn draw(battle: &mut Battle, frame: &mut Frame, body: Rect, env: &Env) {
    let contest = battle.contest();
    let theme = env.theme();
    if battle.audience == (Audience::InTurn { is_behind_curtain: true }) {
        let names = [battle.viewer, battle.viewer.other()].map(|player| Name::of(contest, player));
        let mut news: Vec<Line> = battle
            .stage
            .latest(battle.viewer.other())
            .take(6)
            .map(|it| narration::shot(contest, it.attacker, it.shot).into())
            .collect();
        news.reverse();
        dialog::curtain(frame, body, theme, names, news);
    } else {
        draw_boards(battle, frame, body, env);
    }
    if let Some(question) = battle.question {
        let (title, text) = words_of(question, battle);
        dialog::ask(frame, body, theme, battle, title, &text);
    }
}

fn words_of(question: Question, battle: &Battle) -> (&'static str, String) {
    let contest = battle.contest();
    let who = if contest.is_between_friends() {
        Name::of(contest, battle.viewer).label() + ": "
    } else {
        String::new()
    };
    match question {
        Question::Assist(_) => (
            "Take help?",
            "Tips and the odds mark this game as assisted, which the Record counts apart.".into(),
        ),
        Question::Leave if battle.session.can_call_off() => (
            "Call it off?",
            "Your opponent has not begun this game, so giving it up counts as no loss.".into(),
        ),
        Question::Leave if battle.session.is_saved() => {
            ("Surrender?", format!("{who}Give up this game? Or leave for now, and continue later."))
        }
        Question::Leave => {
            ("Surrender?", format!("{who}Give up this game? It could not be saved for later."))
        }
    }
}

fn draw_boards(battle: &mut Battle, frame: &mut Frame, body: Rect, env: &Env) {
    let theme = env.theme();
    let moment = battle.stage.moment(env.now);
    let field = Battlefield::of(2, body, battle.contest().rules().board(), theme, RESERVE);
    // Shared boards stay where they are. Otherwise the viewer's own fleet is on the left.
    let attackers = match field.stations.len() {
        1 if battle.looks_away => vec![battle.viewer.other()],
        1 => vec![moment.map_or(battle.viewer, |moment| moment.fired.attacker)],
        _ if battle.audience == Audience::Both => Player::BOTH.into(),
        _ => vec![battle.viewer.other(), battle.viewer],
    };
    let stations = || attackers.iter().copied().zip(field.stations.iter().copied());
    let sea_of =
        |player: Player| stations().find(|&(attacker, _)| attacker == player).map(|(_, station)| station.sea);
    battle.is_narrow = attackers.len() == 1;
    battle.aims[battle.viewer].pointer.sea = sea_of(battle.viewer);
    stations().for_each(|(attacker, station)| draw_station(battle, frame, station, attacker, env));
    boards::draw_shell(frame, moment, sea_of, theme);

    let width = Pane::text_width(field.log);
    let mut lines = boards::log_lines(battle.contest(), &battle.stage, battle.partisan(), theme, width);
    if lines.is_empty() {
        lines = wrapped(&first_words(battle.contest()), theme.style(Tone::Plain), width);
        lines.truncate(field.log.height.saturating_sub(1).into());
    }
    let news = battle.session.network_news();
    lines.extend(news.iter().flat_map(|news| wrapped_at_spaces(news, theme.bold(Tone::Warm), width)));
    battle.log.draw(frame, field.log, heading("Log", Tone::Faint, theme), lines);
}

fn draw_station(battle: &Battle, frame: &mut Frame, station: Station, attacker: Player, env: &Env) {
    let front = battle.front(attacker, env);
    let aim = &battle.aims[attacker];
    let mut grid = front.grid();
    if attacker == battle.viewer {
        if let Some(odds) = battle.adviser.map() {
            let best = odds.best_squares().first().copied().map(Squares::from).unwrap_or_default();
            grid = grid.heat(|square| odds.chance(square)).accent(best, Accent::Best);
        }
        let fired = battle
            .contest()
            .in_flight()
            .into_iter()
            .flat_map(Action::targets)
            .copied()
            .chain(battle.stage.still_to_land(attacker).skip(1));
        grid = grid.accent(fired.chain(aim.targets().iter().copied()).collect(), Accent::Target);
        if battle.is_aiming() {
            grid = grid.sight(Some((aim.pointer.square, Tone::Warm)));
            frame.set_cursor_position(station.sea.cursor(aim.pointer.square));
        }
    }
    front.draw(frame, station, &grid, env.theme());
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
    if contest.other_seat().learns() {
        words += "\nThe expert learns from your finished games. Settings can make it forget.";
    }
    words
}
