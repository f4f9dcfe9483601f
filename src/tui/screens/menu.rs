//! The title screen: a short list of things to do.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::widgets::Paragraph;

use crate::ai::Level;
use crate::coach::Paper;
use crate::contest::Contest;
use crate::job::Job;
use crate::narration;
use crate::progress::calendar::today;
use crate::progress::voyage::Voyage;
use crate::storage::{SavedGame, Shelf};
use crate::text::counted;
use crate::tui::art::title;
use crate::tui::env::Env;
use crate::tui::frame::Frame;
use crate::tui::input::keys::Mode;
use crate::tui::layout::{centred, pair, split_rows};
use crate::tui::screen::{Captions, GameKind, Go, Input, Route, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::form::{Form, Row, cycled};
use crate::tui::widgets::page::padded;
use crate::tui::widgets::pane::wrapped;

const ENTRANCE: Duration = Duration::from_millis(1500);
const LIST_WIDTH: u16 = 26;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item {
    Computer,
    Continue,
    Voyage,
    Daily,
    Logic,
    Train,
    Paper,
    NewGame,
    Friend,
    Games,
    Record,
    Settings,
}

/// The title screen.
#[derive(Default)]
pub(in crate::tui) struct Menu {
    form: Form,
    has_entered: bool,
    /// What Continue leads to, in words, if there is a saved game.
    saved: Option<String>,
    describing: Option<Job<Option<String>>>,
}

fn describe(contest: &Contest) -> String {
    let afloat = |player| contest.game().tracking(player).afloat().count();
    let home = contest.home_side();
    let state = match contest.rules().has_ships() {
        _ if contest.is_over() => "It has ended, and your opponent's fleet is still to be checked.".into(),
        true => format!(
            "Round {}, with {} afloat against {}.",
            narration::current_round(contest),
            counted(afloat(home.other()), "ship"),
            afloat(home)
        ),
        false => format!("Round {}.", narration::current_round(contest)),
    };
    format!("{}\n{state}", narration::title(contest))
}

impl Menu {
    fn rows(&self, env: &Env) -> Vec<Row<Item>> {
        let level = env.settings().level;
        let quick =
            format!("{} · ‹ {level} ›\n{}\n{}", env.rules.name(), level.summary(), env.rules.spec().summary);
        let mut rows = vec![
            Row::action(Item::Computer, "Play the computer", quick),
            Row::action(
                Item::Voyage,
                "Voyage",
                "A campaign in twenty minutes.\nChoose your route, read each captain, and build a fleet that can sink the flagship.",
            ),
            Row::action(
                Item::Daily,
                "Daily",
                "One fleet a day, the same for everyone.\nSink it in fewer shots than the expert, and keep your streak going.",
            ),
            Row::action(
                Item::Logic,
                "Logic",
                "The puzzle that needs no luck.\nFind a fleet from the counts of its rows and columns. There is a new one each day.",
            ),
            Row::action(
                Item::Train,
                "Train",
                "Find the best shot.\nTen quick puzzles, from your own mistakes once you have made some.",
            ),
            Row::action(
                Item::NewGame,
                "New game",
                "Choose your battle.\nAnother level, other rules, a larger sea, or house rules of your own.",
            ),
            Row::action(
                Item::Friend,
                "Play a friend",
                "Here or far away.\nShare this keyboard, host or join a network game, or race in a duel.",
            ),
            Row::action(
                Item::Games,
                "Past games",
                "Learn from them.\nWatch any game again, review it shot by shot, or carry on an unfinished one.",
            ),
            Row::action(
                Item::Record,
                "Record",
                "How you are doing.\nYour wins, streaks and best games, and where you tend to hide.",
            ),
            Row::action(
                Item::Paper,
                "Game on paper",
                "Playing at a table?\nEnter the results of your shots, and see the odds and the best square.",
            ),
            Row::action(
                Item::Settings,
                "Settings",
                "Make it yours.\nTheme, pace, colours, symbols, mouse and bell.",
            ),
        ];
        if let Some(saved) = &self.saved {
            rows.insert(1, Row::action(Item::Continue, "Continue", saved));
        }
        rows
    }
}

fn latest_game(env: &mut Env) -> Option<Route> {
    let mut skipped = Vec::new();
    let game = env.launcher.store().latest_unfinished(&mut skipped);
    if let Some(reason) = skipped.first() {
        env.show_error(format_args!("Skipped {reason}"));
    }
    env.resume(game?)
}

impl Screen for Menu {
    fn mode(&self) -> Mode {
        Mode::Menu
    }

    fn captions(&self, _: &Env) -> Captions {
        Captions::default()
    }

    fn shown(&mut self, env: &mut Env) {
        if !std::mem::replace(&mut self.has_entered, true) {
            env.start_flourish(ENTRANCE);
        }
        let store = env.launcher.store().clone();
        let saved = store.has_unfinished().then(|| "Your latest unfinished game.".to_owned());
        if saved.is_some() != self.saved.is_some() {
            self.form = Form::default();
        }
        let latest = move || {
            let games = store.games(&[Shelf::Unfinished]).into_iter().flat_map(|path| SavedGame::load(&path));
            games.take(20).map(|record| record.contest).min_by_key(Contest::is_over).as_ref().map(describe)
        };
        self.describing = saved.is_some().then(|| Job::start(&env.launcher.waker, latest));
        self.saved = saved;
    }

    fn work(&mut self, _: &mut Env) -> Option<Go> {
        self.saved = Some(self.describing.as_ref()?.poll()??);
        Some(Go::Nowhere)
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        let rows = self.rows(env);
        if let (Input::Move(way), Item::Computer) = (&input, self.form.chosen(&rows).id)
            && way.is_horizontal()
        {
            let level = cycled(&Level::ALL, &env.settings().level, *way);
            env.remember(|settings| settings.level = level);
        }
        Some(Go::Open(match self.form.handle(&input, &rows)?.0 {
            Item::Computer => env.begin_against_computer(&env.rules.clone(), env.settings().level)?,
            Item::Continue => latest_game(env)?,
            Item::NewGame => Route::NewGame(GameKind::Computer),
            Item::Friend => Route::NewGame(GameKind::Friend),
            Item::Games => Route::Games,
            Item::Record => Route::Record,
            Item::Settings => Route::Settings,
            Item::Daily => Route::Daily(today()),
            Item::Voyage => Route::Voyage(
                Box::new(Voyage::open(env.launcher.store()).map_err(|why| env.show_error(why)).ok()?),
                None,
            ),
            Item::Logic => Route::Puzzles,
            Item::Train => Route::Train,
            Item::Paper => {
                Route::Paper(Box::new(Paper::new(&env.rules).map_err(|why| env.show_error(why)).ok()?))
            }
        }))
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let rows = self.rows(env);
        let list_rows = rows.len() as u16;
        let is_narrow = body.width < 72;
        let below_rows = if is_narrow { list_rows + 6 } else { (body.height * 3 / 10).max(list_rows + 1) };
        let [scene, below] = split_rows(body, body.height - below_rows);
        title::draw(frame, scene, theme, env.flourish());
        let area = centred(
            split_rows(below, u16::from(!is_narrow))[1],
            76,
            if is_narrow { below_rows } else { list_rows },
        );
        let [list, about] = pair(area, LIST_WIDTH, list_rows + 1);
        self.form.draw(frame, padded(list), &rows, theme);
        let about = Rect { x: about.x + 2, width: about.width - 3, ..about };
        let (first, rest) =
            self.form.chosen(&rows).about.split_once('\n').unwrap_or((&self.form.chosen(&rows).about, ""));
        let lines = [
            wrapped(first, theme.bold(Tone::Accent), about.width),
            wrapped(rest, theme.style(Tone::Plain), about.width),
        ];
        frame.render_widget(Paragraph::new(lines.concat()), about);
    }
}
