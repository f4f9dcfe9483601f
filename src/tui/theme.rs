//! Colours and symbols. The terminal's background is unknown, so text keeps to tones that show on both
//! dark and light, and a board in full colour brings its own sea.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use crate::engine::{Mark, Rules};
use crate::play::{Colours, Look};
use crate::text::is_unprintable;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    Faint,
    Accent,
    Good,
    Bad,
    Warm,
}

/// The paints of a board in full colour.
pub(super) mod paint {
    use ratatui::style::Color::{self, Indexed};

    pub(crate) const SEA: Color = Indexed(24);
    pub(crate) const SIGHTLINE: Color = Indexed(31);
    pub(crate) const RIPPLE: Color = Indexed(74);
    pub(crate) const FOAM: Color = Indexed(231);
    pub(crate) const INK: Color = Indexed(16);
    pub(crate) const DECK: Color = Indexed(240);
    pub(crate) const HULLS: [Color; 5] =
        [Indexed(252), Indexed(144), Indexed(109), Indexed(187), Indexed(247)];
    pub(crate) const HIT: Color = Indexed(160);
    pub(crate) const WRECK: Color = Indexed(52);
    pub(crate) const EMBER: Color = Indexed(210);
    pub(crate) const FLAME: Color = Indexed(208);
    pub(crate) const GOLD: Color = Indexed(220);
    /// Cold to hot, each with a text colour that shows on it.
    pub(crate) const HEAT: [(Color, Color); 6] = [
        (Indexed(17), RIPPLE),
        (SEA, Indexed(153)),
        (Indexed(30), FOAM),
        (Indexed(72), INK),
        (Indexed(150), INK),
        (Indexed(229), INK),
    ];
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Theme {
    pub look: Look,
}

/// What the environment says that the terminal can do.
pub(super) fn terminal_limits() -> Look {
    let variable =
        |name| std::env::var(name).ok().filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
    let has_many = |term: String| {
        ["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"]
            .iter()
            .any(|it| term.contains(it))
    };
    let colours = match variable("TERM") {
        _ if variable("NO_COLOR").is_some() => Colours::None,
        Some(term) if term.starts_with("vt") => Colours::None,
        term if cfg!(windows) || variable("COLORTERM").is_some() || term.clone().is_some_and(has_many) => {
            Colours::Full
        }
        _ => Colours::Sixteen,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    Look {
        colours,
        ascii: locale.is_some_and(|locale| !locale.replace('-', "").contains("utf8")),
        ..Look::default()
    }
}

impl Theme {
    /// Whether boards are painted with half blocks, as opposed to drawn with lines.
    pub(super) fn paints(self) -> bool {
        self.look.colours == Colours::Full && !self.look.ascii
    }

    /// Without colours none is ever set: under `NO_COLOR` crossterm would cancel bold and reverse with it.
    pub(super) fn colour(self, tone: Tone) -> Option<Color> {
        let (full, basic) = match tone {
            Tone::Plain => return None,
            Tone::Faint => (244, None),
            Tone::Accent => (32, Some(Color::Cyan)),
            Tone::Good => (29, Some(Color::Green)),
            Tone::Bad => (167, Some(Color::Red)),
            Tone::Warm => (166, Some(Color::Magenta)),
        };
        match self.look.colours {
            Colours::Full => Some(Color::Indexed(full)),
            Colours::Sixteen => basic,
            Colours::None => None,
        }
    }

    pub(super) fn style(self, tone: Tone) -> Style {
        Style { fg: self.colour(tone), ..Style::new() }
    }

    pub(super) fn bold(self, tone: Tone) -> Style {
        self.style(tone).bold()
    }

    pub(super) fn selected(self) -> Style {
        match self.look.colours {
            Colours::Full => Style::new().fg(paint::FOAM).bg(paint::SEA).bold(),
            Colours::Sixteen | Colours::None => Style::new().reversed().bold(),
        }
    }

    pub(super) fn mark(self, mark: Mark, rules: &Rules) -> char {
        match mark {
            _ if self.look.ascii => rules.ascii_mark(mark),
            Mark::Unknown => '·',
            Mark::Miss => '×',
            Mark::Clear => '-',
            Mark::Hit => '●',
            Mark::Sunk => '#',
        }
    }

    pub(super) fn mark_style(self, mark: Mark) -> Style {
        match mark {
            Mark::Unknown | Mark::Clear => self.style(Tone::Faint),
            Mark::Miss => self.style(Tone::Accent),
            Mark::Hit => self.bold(Tone::Bad),
            Mark::Sunk => self.style(Tone::Bad),
        }
    }

    /// The last step of a frame: nothing that a terminal would act on gets out, and if asked, only ASCII.
    pub(super) fn finish(self, buffer: &mut Buffer) {
        for cell in buffer.content.iter_mut().filter(|cell| cell.symbol() != " ") {
            if cell.symbol().contains(is_unprintable) {
                cell.set_char('?');
            } else if self.look.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', to_ascii));
            }
        }
    }
}

fn to_ascii(symbol: char) -> char {
    match symbol {
        '─' | '·' => '-',
        '═' => '=',
        '│' | '║' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '←' | '◄' | '‹' => '<',
        '→' | '►' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '■' => 'S',
        '×' => 'x',
        '•' => '*',
        '▁'..='▄' => '_',
        '▅'..='█' => '#',
        _ => '?',
    }
}
