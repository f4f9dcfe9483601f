//! The rules in force and the keys of the screen behind.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::engine::{Notation, Repeat, Rules, Shots, Sinking};
use crate::text::{counted, listed};
use crate::tui::env::Env;
use crate::tui::keys::{self, Binding, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::grid;
use crate::tui::widgets::page::{enclose, halves, padded, panel};
use crate::tui::widgets::pane::wrapped;

/// With more kinds of ship than this, the rules would not fit beside their names.
const MOST_KINDS_NAMED: usize = 7;

pub(in crate::tui) struct Help {
    rules: Rules,
    keys: Vec<&'static Binding>,
}

impl Help {
    pub(in crate::tui) fn about(screen: &dyn Screen, env: &Env) -> Self {
        let is_listed =
            |key: &&Binding| !key.help.is_empty() && key.action().is_none_or(|action| screen.offers(action));
        Self {
            rules: screen.rules().unwrap_or(&env.rules).clone(),
            keys: keys::bindings(screen.mode()).filter(is_listed).collect(),
        }
    }
}

fn fleet_in_words(rules: &Rules) -> String {
    let spec = rules.spec();
    let ships = spec.ships.iter().map(|ship| match ship.count {
        1 => format!("{} ({})", ship.name, ship.length),
        count => format!("{count} × {} ({})", ship.name, ship.length),
    });
    let fleet = if spec.ships.len() <= MOST_KINDS_NAMED {
        listed(ships, "and")
    } else {
        counted(rules.ships().len(), "ship")
    };
    let touching =
        if spec.touching { "Ships may touch." } else { "Ships never touch, not even at a corner." };
    format!("Each side hides {fleet}, across or down. {touching}")
}

fn rules_in_words(rules: &Rules) -> [String; 4] {
    let spec = rules.spec();
    let (goal, fleet) = if rules.has_ships() {
        ("Sink the other fleet first to win.", fleet_in_words(rules))
    } else {
        (
            "Find all of the other's squares first to win.",
            format!("Each side has {}.", counted(rules.fleet_squares(), "hidden square")),
        )
    };
    let shots = match spec.shots {
        Shots::ShipsAfloat => "A turn has one shot for each of your ships afloat, answered together".into(),
        Shots::Fixed(count) => format!("A turn has {}", counted(count.get().into(), "shot")),
    };
    let again = if spec.again_after_hit { ", and a hit earns another." } else { "." };
    let sinking = match spec.sinking {
        Sinking::EverySquare => " A ship sinks when all of it is hit, and only then is it named.",
        Sinking::FirstHit => " One hit sinks a ship, and shows all of it.",
        Sinking::Never => "",
    };
    let repeat = if spec.repeat == Repeat::Refused { "is refused" } else { "costs the turn" };
    let (letter, number) =
        if spec.letter == Notation::Column { ("column", "row") } else { ("row", "column") };
    let notation =
        format!("In {}, the letter is the {letter} and the number the {number}.", rules.example_square());
    [
        goal.into(),
        fleet,
        format!("{shots}{again}{sinking}"),
        format!("{notation} Firing at a known square {repeat}."),
    ]
}

impl Screen for Help {
    fn mode(&self) -> Mode {
        Mode::Help
    }

    fn captions(&self, env: &Env) -> Captions {
        Captions { legend: grid::legend(&self.rules, env.theme()), ..Captions::titled("Help") }
    }

    fn handle(&mut self, _: Input, _: &mut Env) -> Option<Go> {
        None
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let (theme, [left, right]) = (env.theme(), halves(body));
        let inside = padded(enclose(
            frame,
            left,
            &panel(&format!("Rules: {}", self.rules.name()), Tone::Faint, theme),
        ));
        let mut paragraphs =
            rules_in_words(&self.rules).map(|text| wrapped(&text, theme.style(Tone::Plain), inside.width));
        paragraphs[0].iter_mut().for_each(|line| line.style = theme.bold(Tone::Plain));
        let has_room =
            paragraphs.iter().map(|lines| lines.len() + 1).sum::<usize>() <= usize::from(inside.height) + 1;
        frame.render_widget(
            Paragraph::new(if has_room { paragraphs.join(&Line::default()) } else { paragraphs.concat() }),
            inside,
        );

        let inside = padded(enclose(frame, right, &panel("Keys", Tone::Faint, theme)));
        let keys = self.keys.iter().map(|key| (key.label, key.help)).chain([("Ctrl-C", "quit at once")]);
        let line = |(label, help): (&str, &'static str)| {
            Line::from(vec![Span::styled(format!("{label:<11}"), theme.bold(Tone::Accent)), help.into()])
        };
        frame.render_widget(Paragraph::new(keys.map(line).collect::<Vec<_>>()), inside);
    }
}
