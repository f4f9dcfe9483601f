//! The Record's first page: whether the player is getting better.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::Level;
use crate::coach::Idea;
use crate::progress::calendar::{Calendar, today};
use crate::progress::daily::Scores;
use crate::progress::stats::Stats;
use crate::progress::training::Training;
use crate::text::{counted, sentence};
use crate::tui::frame::Frame;
use crate::tui::layout::{centred, pair, split_rows};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::chart::{AXIS_WIDTH, Chart};
use crate::tui::widgets::pane::wrapped;
use crate::tui::widgets::sidebar::Sidebar;

/// A change of fewer points than this is within the noise of a few games.
const NOTICEABLE: f64 = 3.0;

fn aim_in_words(stats: &Stats) -> String {
    let trend = match (stats.aim_trend(), stats.aims.last()) {
        (Some([before, latest]), _) => {
            let word = match latest - before {
                NOTICEABLE.. => "Improving",
                change if change <= -NOTICEABLE => "Slipping",
                _ => "Steady",
            };
            format!("{word}: your aim is {latest:.0}% in your latest games, and was {before:.0}% before.")
        }
        (_, Some(aim)) => format!("Your aim was {aim}%. Play another game to see a trend."),
        _ => "Finish a game without tips, won or lost, to see your aim.".into(),
    };
    if stats.unreviewed > 0 {
        format!("{trend} {} to go.", counted(stats.unreviewed, "review"))
    } else {
        trend
    }
}

fn draw_aim(frame: &mut Frame, area: Rect, stats: &Stats, theme: Theme) {
    let rules = stats.aim_rules.as_ref().map(|rules| format!(" under {}", rules.name())).unwrap_or_default();
    let mut panel = Sidebar::open(frame, area, &format!("Aim{rules}, game by game"), Tone::Accent, theme);
    frame.set_cursor_position(panel.rest.as_position());
    panel.say(frame, &aim_in_words(stats), theme.bold(Tone::Plain));
    // With more games than columns, a bar is the mean of several.
    let columns = usize::from(panel.rest.width.saturating_sub(AXIS_WIDTH)).max(1);
    let means = stats
        .aims
        .chunks(stats.aims.len().div_ceil(columns).max(1))
        .map(|aims| aims.iter().sum::<usize>() as f64 / aims.len() as f64);
    let width = (columns / stats.aims.len().max(1)).clamp(1, 3);
    let bars: Vec<f64> =
        means.flat_map(|mean| [mean.min(99.0), mean.min(99.0), 0.0].into_iter().take(width)).collect();
    if !bars.is_empty() && panel.rest.height >= 3 {
        Chart { bars: &bars, dots: &[], length: columns, flags: Vec::new() }.draw(frame, panel.rest, theme);
    }
}

fn beaten(rules: &str, levels: &[Level], theme: Theme) -> Line<'static> {
    let levels = match levels {
        [] => Span::styled("none yet", theme.style(Tone::Faint)),
        _ => Span::styled(
            levels.iter().map(|level| level.name()).collect::<Vec<_>>().join(" "),
            theme.bold(Tone::Good),
        ),
    };
    vec![format!("{rules:<12.11}").into(), levels].into()
}

pub(super) fn draw(
    frame: &mut Frame,
    body: Rect,
    stats: &Stats,
    calendar: &Result<Scores, String>,
    training: &Result<Training, String>,
    theme: Theme,
) {
    let body = centred(body, (body.width * 3 / 4).max(104), body.height.min(40));
    let is_narrow = body.width < 72;
    let [top, bottom] = split_rows(body, if is_narrow { 4 } else { body.height.saturating_sub(9) });
    draw_aim(frame, top, stats, theme);
    let [left, right] = pair(bottom, bottom.width / 2, bottom.height.saturating_sub(8));

    let mut levels: Vec<Line> =
        stats.levels_beaten().iter().map(|(rules, levels)| beaten(rules, levels, theme)).collect();
    if levels.is_empty() {
        levels.push("None yet.".into());
    }
    Sidebar::open(frame, left, "Levels beaten", Tone::Faint, theme).lines(frame, levels);

    let mut panel = Sidebar::open(frame, right, "Daily and puzzles", Tone::Faint, theme);
    let warning = |why: &String| wrapped(&sentence(why), theme.style(Tone::Bad), panel.rest.width);
    let daily = calendar.as_ref().map_or_else(warning, |calendar| {
        let days = counted(calendar.days_done(), "day");
        vec![Line::styled(
            format!("Daily streak {}, {days} in all", calendar.streak(today())),
            theme.bold(Tone::Warm),
        )]
    });
    let puzzles = training
        .as_ref()
        .map_or_else(warning, |training| Idea::ALL.map(|idea| score_at(idea, training)).into());
    panel.lines(frame, [daily, puzzles].concat());
}

fn score_at(idea: Idea, training: &Training) -> Line<'static> {
    let score = training.scores.get(&idea).map_or("-".into(), |it| format!("{} of {}", it.solved, it.tried));
    Line::from(format!("{:<21}{score:>9}", idea.title()))
}
