//! A game shot by shot, against the odds as they stood. It shows what each side knew, and never a fleet.

use crate::tui::frame::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::ai::{Judge, Judged, Review};
use crate::contest::Contest;
use crate::engine::{Answer, ByPlayer, Direction, Player, Rules};
use crate::job::Job;
use crate::play::log::{self, Name};
use crate::text::percent;
use crate::tui::env::Env;
use crate::tui::input::keys::{Action, Mode};
use crate::tui::layout::{Tile, Workbench, centred, split_rows};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::chart::Chart;
use crate::tui::widgets::grid::{self, Accent, Grid};
use crate::tui::widgets::page::{enclose, heading, padded, panel};
use crate::tui::widgets::pane::wrapped;

pub(in crate::tui) struct ReviewScreen {
    contest: Contest,
    reviews: ByPlayer<Review>,
    judging: ByPlayer<Job<Vec<Judged>>>,
    side: Player,
    shot: usize,
    tile: Tile,
}

impl ReviewScreen {
    pub(in crate::tui) fn new(contest: Contest, env: &Env) -> Self {
        let reviews = ByPlayer::from_fn(|player| Review::begun(contest.game(), player));
        let judging =
            ByPlayer::from_fn(|player| Job::in_parts(&env.dealer.waker, Judge::new(contest.game(), player)));
        Self { side: contest.home_side(), contest, reviews, judging, shot: 0, tile: Tile::Text(3, 1) }
    }

    fn review(&self) -> &Review {
        &self.reviews[self.side]
    }

    fn go_to(&mut self, shot: usize) {
        self.shot = shot.min(self.review().shots().saturating_sub(1));
    }

    /// Goes round to the start, so that the key also finds the first one.
    fn go_to_costly(&mut self, env: &mut Env) {
        let judged = self.review().judged();
        let mut costly = (0..judged.len()).filter(|&shot| judged[shot].verdict.is_costly());
        let is_complete = judged.len() == self.review().shots();
        match costly.clone().find(|&shot| shot > self.shot).or_else(|| costly.next().filter(|_| is_complete))
        {
            Some(shot) => self.shot = shot,
            None if is_complete => env.tell(Tone::Good, "There are no costly shots"),
            None => env.tell(Tone::Plain, "None so far. The rest are still being judged"),
        }
    }

    fn verdict_lines(&self, judged: &Judged, theme: Theme) -> Vec<Line<'static>> {
        let rules = self.contest.rules();
        let result = match judged.shot.answer {
            Answer::Sunk { ship, .. } => format!("sunk the {}", rules.ship_name(ship)),
            Answer::Hit => "hit".into(),
            Answer::Struck { ship } => format!("hit the {}", rules.ship_name(ship)),
            Answer::Miss => "miss".into(),
            Answer::Repeat => "wasted".into(),
        };
        let odds = |label: &str, square, chance| {
            format!("{label:<7}{:<4}{:>3}%", rules.square_name(square), percent(chance))
        };
        let (flag, tone) = if judged.verdict.is_costly() { ("! ", Tone::Bad) } else { ("", Tone::Good) };
        vec![
            Line::styled(format!("{flag}{}", judged.verdict.words()), theme.bold(tone)),
            format!("{}  {result}", odds("Chosen", judged.shot.square, judged.chance())).into(),
            odds("Best", judged.best, judged.best_chance()).into(),
        ]
    }

    fn draw_chart(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        let judged = self.review().judged();
        let running = |value: fn(&Judged) -> f64| -> Vec<f64> {
            judged
                .iter()
                .scan(0.0, |sum, judged| Some(*sum + value(judged)).inspect(|&next| *sum = next))
                .collect()
        };
        let costly = (0..judged.len()).filter(|&shot| judged[shot].verdict.is_costly());
        let mut flags: Vec<_> = costly.map(|shot| (shot, Span::styled("!", theme.bold(Tone::Bad)))).collect();
        flags.push((self.shot, Span::styled("▲", theme.bold(Tone::Warm))));
        let [key, plot] = area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let (bar, bang) =
            (Span::styled("█", theme.style(Tone::Accent)), Span::styled("!", theme.bold(Tone::Bad)));
        frame.render_widget(
            Line::from(vec!["   ".into(), bar, " hits  • expected  ".into(), bang, " costly".into()]),
            key,
        );
        let (bars, dots) = (running(|judged| judged.shot.answer.is_hit().into()), running(Judged::chance));
        Chart { bars: &bars, dots: &dots, length: self.review().shots(), flags }.draw(frame, plot, theme);
    }

    fn summary(&self) -> String {
        match (self.review().judged().len(), self.review().shots()) {
            (_, 0) => "No shots were fired.".into(),
            (done, all) if done < all => format!("Judging shot {} of {all}...", done + 1),
            _ => {
                let summary = self.review().summary();
                format!("{}\n{}", summary.skill(), summary.luck())
            }
        }
    }
}

impl Screen for ReviewScreen {
    fn mode(&self) -> Mode {
        Mode::Review
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.contest.rules())
    }

    fn work(&mut self, _: &mut Env) -> Option<Go> {
        let mut go = None;
        for side in Player::BOTH {
            while let Some(turn) = self.judging[side].poll() {
                self.reviews[side].add(turn);
                go = Some(Go::Nowhere);
            }
        }
        go
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        match input {
            Input::Move(Direction::Left | Direction::Up) | Input::Wheel(Direction::Up) => {
                self.go_to(self.shot.saturating_sub(1));
            }
            Input::Move(_) | Input::Wheel(_) => self.go_to(self.shot + 1),
            Input::Do(Action::First) => self.go_to(0),
            Input::Do(Action::Last) => self.go_to(usize::MAX),
            Input::Do(Action::NextCostly) => self.go_to_costly(env),
            Input::Do(Action::Next) => {
                self.side = self.side.other();
                self.go_to(self.shot);
            }
            _ => {}
        }
        None
    }

    fn captions(&self, env: &Env) -> Captions {
        let is_exact = self.review().judged().get(self.shot).is_none_or(|judged| judged.is_exact);
        let whose = format!("{} shots", Name::of(&self.contest, self.side).possessive());
        Captions {
            state: Span::styled(whose, env.theme().bold(Tone::Plain)).into(),
            legend: grid::heat_legend(self.tile, is_exact),
            ..Captions::titled(format!("Review · {}", log::title(&self.contest)))
        }
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let theme = env.theme();
        let bench = Workbench::within(body, self.contest.rules().board(), theme);
        self.tile = bench.sea.tile;
        let judged = self.review().judged().get(self.shot);
        let grid = judged.map_or(Grid::empty(self.contest.rules()), |judged| {
            Grid::of(&judged.known)
                .heat(|square| judged.chances[square])
                .accent(judged.best.into(), Accent::Best)
                .sight(Some((judged.shot.square, Tone::Warm)))
        });
        grid.draw(frame, bench.sea, theme);
        frame.render_widget(Span::styled("The odds as they stood", theme.bold(Tone::Accent)), bench.title);

        let summary = wrapped(&self.summary(), theme.style(Tone::Plain), bench.panel.width.saturating_sub(4));
        let (shots, is_tight) = (self.review().shots(), bench.panel.height < 16);
        let [top, bottom] = split_rows(
            bench.panel,
            bench.panel.height - if is_tight { 0 } else { summary.len() as u16 + 2 }.min(bench.panel.height),
        );
        let title = format!("Shot {} of {shots}", shots.min(self.shot + 1));
        let inside =
            padded(enclose(frame, top, &if is_tight { heading } else { panel }(&title, Tone::Accent, theme)));
        if let Some(judged) = judged {
            let [verdict, chart] = split_rows(inside, 4);
            frame.render_widget(Paragraph::new(self.verdict_lines(judged, theme)), verdict);
            frame.set_cursor_position(verdict.as_position());
            if chart.height >= 4 {
                self.draw_chart(frame, centred(chart, chart.width, 18), theme);
            }
        }
        let inside = padded(enclose(frame, bottom, &panel("Aim and luck", Tone::Faint, theme)));
        frame.render_widget(Paragraph::new(summary), inside);
    }
}
