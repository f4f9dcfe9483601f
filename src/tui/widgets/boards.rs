//! A game's two boards in their panels, and its log. The battle and the end screen share them.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::grid::{Accent, Burst, Geometry, Grid};
use super::page::{enclose, panel};
use super::roster;
use crate::contest::Contest;
use crate::engine::{Answer, Fleet, Mark, Player, Shot};
use crate::play::log::{self, Name};
use crate::text::counted;
use crate::tui::theme::{Theme, Tone};

/// The board that `attacker` fires at.
pub(in crate::tui) struct Board<'a> {
    pub contest: &'a Contest,
    pub attacker: Player,
    /// The fleet on it, if the viewer may see it.
    pub fleet: Option<&'a Fleet>,
    pub title: String,
    pub tone: Tone,
}

/// The shots of a player's latest spell of turns.
pub(in crate::tui) fn latest_shots(contest: &Contest, player: Player) -> Vec<Shot> {
    let latest = contest
        .game()
        .turns()
        .iter()
        .rev()
        .skip_while(|turn| turn.player != player)
        .take_while(|turn| turn.player == player);
    latest.collect::<Vec<_>>().into_iter().rev().flat_map(|turn| turn.shots.clone()).collect()
}

pub(in crate::tui) fn burst(shot: Shot, progress: f32) -> Burst {
    let kind = match shot.answer {
        Answer::Sunk { .. } => Mark::Sunk,
        Answer::Hit | Answer::Struck { .. } => Mark::Hit,
        Answer::Miss | Answer::Repeat => Mark::Miss,
    };
    Burst { centre: shot.square, kind, progress }
}

impl<'a> Board<'a> {
    pub(in crate::tui) fn grid(&self) -> Grid<'a> {
        let latest = latest_shots(self.contest, self.attacker).iter().map(|shot| shot.square).collect();
        Grid::of(self.contest.game().tracking(self.attacker))
            .ships(self.fleet.into_iter().flat_map(Fleet::ships))
            .accent(latest, Accent::LastShot)
    }

    pub(in crate::tui) fn draw(&self, frame: &mut Frame, area: Rect, grid: &Grid, theme: Theme) -> Geometry {
        let block = panel(&self.title, self.tone, theme).title_bottom(self.news(theme).centered());
        let inside = enclose(frame, area, &block);
        let [sea, below] =
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(roster::ROWS)]));
        let lines =
            roster::lines(self.contest.game().tracking(self.attacker), self.fleet, theme, below.width);
        frame.render_widget(Paragraph::new(lines).centered(), below);
        grid.draw(frame, sea, theme)
    }

    /// The latest shots at this board, in a few words.
    fn news(&self, theme: Theme) -> Line<'static> {
        let (rules, shots) = (self.contest.rules(), latest_shots(self.contest, self.attacker));
        let sunk = |shot: &Shot| {
            if let Answer::Sunk { ship, .. } = shot.answer { Some(rules.ship_name(ship)) } else { None }
        };
        let hits = shots.iter().filter(|shot| shot.answer.is_hit()).count();
        let words = match (shots.as_slice(), shots.iter().filter_map(sunk).collect::<Vec<_>>().as_slice()) {
            ([], _) => return Line::default(),
            ([shot], [ship]) => format!("{}: {ship} sunk!", rules.square_name(shot.square)),
            ([shot], _) if shot.answer == Answer::Repeat => {
                format!("{} has already been chosen!", rules.square_name(shot.square))
            }
            ([shot], _) => {
                format!("{}: {}", rules.square_name(shot.square), if hits > 0 { "hit!" } else { "miss" })
            }
            (_, []) => format!("{} in {} shots", counted(hits, "hit"), shots.len()),
            (_, [ship]) => format!("{}, {ship} sunk!", counted(hits, "hit")),
            (_, ships) => format!("{}, {} ships sunk!", counted(hits, "hit"), ships.len()),
        };
        let style = if hits > 0 {
            theme.bold(hit_tone(self.contest, self.attacker)).reversed()
        } else {
            theme.bold(Tone::Accent)
        };
        Span::styled(format!(" {words} "), Style::reset().patch(style)).into()
    }
}

/// A hit is bad news if it is the other side's.
fn hit_tone(contest: &Contest, attacker: Player) -> Tone {
    if matches!(Name::of(contest, attacker), Name::Computer | Name::Opponent) {
        Tone::Bad
    } else {
        Tone::Good
    }
}

/// A line for each shot, with those of the latest turn in bold.
pub(in crate::tui) fn log_lines(contest: &Contest, theme: Theme) -> Vec<Line<'static>> {
    let turns = contest.game().turns().len();
    let mut lines = Vec::new();
    for (index, (round, turn)) in log::rounds(contest).enumerate() {
        for &shot in &turn.shots {
            let tone = if shot.answer.is_hit() { hit_tone(contest, turn.player) } else { Tone::Plain };
            let style = if index + 1 == turns { theme.bold(tone) } else { theme.style(tone) };
            let round = Span::styled(format!("{round:>2}  "), theme.style(Tone::Faint));
            lines.push(Line::from(vec![round, Span::styled(log::shot(contest, turn.player, shot), style)]));
        }
    }
    lines
}
