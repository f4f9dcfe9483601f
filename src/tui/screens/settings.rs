//! Display choices, and the expert's memory.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::cycled;
use crate::engine::Direction;
use crate::play::{Colours, Look, Settings};
use crate::text::printable_path;
use crate::tui::env::Env;
use crate::tui::keys::{Action, Mode};
use crate::tui::screen::{Captions, Go, Input, Screen};
use crate::tui::theme::Tone;
use crate::tui::widgets::dialog;
use crate::tui::widgets::list::List;
use crate::tui::widgets::page::{centred, enclose, panel};
use crate::tui::widgets::pane::wrapped;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Colours,
    Symbols,
    Mouse,
    Effects,
    Memory,
}

const ITEMS: [(Item, &str, &str); 5] = [
    (
        Item::Colours,
        "Colours",
        "Full colour paints the sea. With 16, the game uses your terminal's own palette.",
    ),
    (
        Item::Symbols,
        "Symbols",
        "ASCII suits a font that lacks lines and blocks, and uses each rule set's own marks.",
    ),
    (Item::Mouse, "Mouse", "With the mouse off, your terminal selects text as usual."),
    (
        Item::Effects,
        "Effects",
        "Brief animations for the title, a hit, a sinking and a win. They never delay a key.",
    ),
    (
        Item::Memory,
        "Expert's memory",
        "The expert learns where you hide from your finished games. A reset makes it forget them. The games stay.",
    ),
];

#[derive(Default)]
pub(in crate::tui) struct SettingsScreen {
    list: List,
    is_confirming: bool,
}

fn value(item: Item, look: Look) -> &'static str {
    let switch = |is_on| if is_on { "on" } else { "off" };
    match (item, look.colours) {
        (Item::Colours, Colours::Full) => "full",
        (Item::Colours, Colours::Sixteen) => "16",
        (Item::Colours, Colours::None) => "none",
        (Item::Symbols, _) if look.ascii => "ASCII",
        (Item::Symbols, _) => "Unicode",
        (Item::Mouse, _) => switch(look.mouse),
        (Item::Effects, _) => switch(look.effects),
        (Item::Memory, _) => "reset",
    }
}

fn store(env: &mut Env, change: impl Fn(&mut Settings)) {
    if !env.remember(change) {
        env.object(format!(
            "The settings cannot be stored. Check {}",
            printable_path(env.dealer.store().root())
        ));
    }
}

impl SettingsScreen {
    fn change(&mut self, direction: Direction, env: &mut Env) {
        let mut look = env.settings().look;
        match ITEMS[self.list.chosen].0 {
            Item::Colours => {
                look.colours =
                    cycled(&[Colours::Full, Colours::Sixteen, Colours::None], &look.colours, direction);
            }
            Item::Symbols => look.ascii ^= true,
            Item::Mouse => look.mouse ^= true,
            Item::Effects => look.effects ^= true,
            Item::Memory => return self.is_confirming = true,
        }
        store(env, |settings| settings.look = look);
    }
}

impl Screen for SettingsScreen {
    fn mode(&self) -> Mode {
        if self.is_confirming { Mode::Confirm } else { Mode::Settings }
    }

    fn captions(&self, _: &Env) -> Captions {
        Captions::titled("Settings")
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Option<Go> {
        if self.is_confirming {
            if input == Input::Do(Action::Yes) {
                env.tell(Tone::Good, "The expert has forgotten your games");
                store(env, Settings::reset_learning);
            }
            self.is_confirming = !matches!(input, Input::Do(_));
            return Some(Go::Nowhere);
        }
        match input {
            Input::Move(direction @ (Direction::Left | Direction::Right)) => self.change(direction, env),
            _ if self.list.navigate(&input, ITEMS.len()) => self.change(Direction::Right, env),
            _ => {}
        }
        None
    }

    fn draw(&mut self, frame: &mut Frame, body: Rect, env: &Env) {
        let (theme, chosen) = (env.theme(), env.settings().look);
        let inside = enclose(frame, centred(body, 70, 13), &panel("Settings", Tone::Faint, theme))
            .inner(Margin::new(2, 1));
        let [rows, text] = inside.layout(
            &Layout::vertical([Constraint::Length(ITEMS.len() as u16), Constraint::Fill(1)]).spacing(1),
        );
        self.list.draw(frame, rows, theme, ITEMS.len(), |index| {
            let (item, label, _) = ITEMS[index];
            let (wanted, in_force) = (value(item, chosen), value(item, theme.look));
            let overruled = if wanted == in_force {
                String::new()
            } else {
                format!("  {in_force} here, by terminal or flag")
            };
            Line::from(vec![
                format!("{label:<18}").into(),
                Span::styled(format!("‹ {wanted} ›"), theme.bold(Tone::Accent)),
                overruled.into(),
            ])
        });
        frame.render_widget(
            Paragraph::new(wrapped(ITEMS[self.list.chosen].2, theme.style(Tone::Plain), text.width)),
            text,
        );
        if self.is_confirming {
            dialog::ask(
                frame,
                body,
                theme,
                self,
                "Reset?",
                "Make the expert forget where you have hidden your ships so far?",
            );
        }
    }
}
