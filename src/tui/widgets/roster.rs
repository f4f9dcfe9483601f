//! The state of a fleet, ship by ship, in two lines.

use ratatui::text::{Line, Span};

use crate::engine::{Fleet, Mark, ShipId, Tracking};
use crate::text::counted;
use crate::tui::theme::{Theme, Tone};

pub(super) const ROWS: u16 = 2;

/// What `tracking` knows of a fleet. Only with the `fleet` itself can hits be put on the right ship.
pub(super) fn lines(
    tracking: &Tracking,
    fleet: Option<&Fleet>,
    theme: Theme,
    width: u16,
) -> Vec<Line<'static>> {
    let rules = tracking.rules();
    if !rules.has_ships() {
        return vec![
            Line::default(),
            Line::styled(format!("{} left", counted(tracking.hits_left(), "hit")), theme.bold(Tone::Plain)),
        ];
    }
    let marks_of = |ship: ShipId| -> Vec<Mark> {
        let length = rules.ship_length(ship).into();
        let Some((_, hull)) = fleet.and_then(|fleet| fleet.ships().nth(ship.index())) else {
            return vec![
                if tracking.afloat().any(|afloat| afloat == ship) {
                    Mark::Unknown
                } else {
                    Mark::Sunk
                };
                length
            ];
        };
        let damage = if hull.area().is_within(tracking.hits()) { Mark::Sunk } else { Mark::Hit };
        hull.squares()
            .map(|square| if tracking.hits().contains(square) { damage } else { Mark::Unknown })
            .collect()
    };
    let symbol = |mark| match mark {
        Mark::Unknown => Span::raw("■"),
        _ => Span::styled(theme.mark(mark, rules).to_string(), theme.mark_style(mark)),
    };
    let group = |kind: ShipId, name: String| -> Line<'static> {
        let is_lost = rules.twins(kind).all(|ship| marks_of(ship)[0] == Mark::Sunk);
        let name = Span::styled(name, theme.style(if is_lost { Tone::Faint } else { Tone::Plain }));
        let hulls = rules
            .twins(kind)
            .flat_map(|ship| [" ".into()].into_iter().chain(marks_of(ship).into_iter().map(symbol)));
        [name].into_iter().chain(hulls).collect()
    };
    let namings: [fn(&str) -> String; 4] = [
        str::to_owned,
        |name| name.replace("Submarine", "Sub"),
        |name| name.chars().take(4).collect(),
        |_| String::new(),
    ];
    let flowed = |naming: fn(&str) -> String| {
        let groups: Vec<Line> =
            rules.ship_kinds().map(|kind| group(kind, naming(rules.ship_name(kind)))).collect();
        flow(&groups, width)
    };
    let count =
        || vec![format!("{} of {} ships afloat", tracking.afloat().count(), rules.ships().len()).into()];
    namings.into_iter().find_map(flowed).unwrap_or_else(count)
}

/// Sets the groups on one line, or on two as even as can be. `None` if they do not fit.
fn flow(groups: &[Line<'static>], width: u16) -> Option<Vec<Line<'static>>> {
    let joined = |groups: &[Line<'static>]| -> Line<'static> {
        groups.iter().flat_map(|group| [Span::raw("  ")].into_iter().chain(group.clone())).skip(1).collect()
    };
    let widest = |lines: &Vec<Line>| lines.iter().map(Line::width).max().unwrap_or(0);
    let fits = |lines: &Vec<Line>| widest(lines) <= width.into();
    let in_two = (1..groups.len()).map(|split| vec![joined(&groups[..split]), joined(&groups[split..])]);
    Some(vec![joined(groups)]).filter(fits).or_else(|| in_two.min_by_key(widest).filter(fits))
}
