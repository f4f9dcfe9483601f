//! Sizes, palettes and stray input, on every screen.

use std::fs;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::style::Color;

use super::Driver;
use crate::play::{Colours, Look};

/// Calls `visit` on every screen and dialog.
fn tour(look: Look, mut visit: impl FnMut(&mut Driver)) {
    let driver = &mut Driver::looking(look);
    for keys in
        ["", "Enter", "?", "Esc w", "Esc l three", "Enter", "s Enter", "t Enter m", "q", "y", "v", "Esc Esc"]
    {
        visit(driver.press(keys));
    }
    for (item, keys) in [
        ("Past games", "Esc"),
        ("Record", "Esc"),
        ("Settings", "Esc"),
        ("Join", "Esc"),
        ("Two players", "Esc"),
        ("Duel", "Enter"),
    ] {
        visit(driver.open(item));
        visit(driver.press(keys));
    }
}

#[test]
fn every_screen_draws_at_any_size() {
    let edges = [
        (1, 1),
        (500, 1),
        (1, 200),
        (79, 24),
        (80, 23),
        (119, 36),
        (120, 35),
        (120, 36),
        (159, 45),
        (160, 45),
        (500, 200),
    ];
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    tour(Look::default(), |driver| {
        for size in
            edges.into_iter().chain((0..8).map(|_| (rng.random_range(1..200), rng.random_range(1..60))))
        {
            driver.size = size;
            assert_eq!(
                driver.text().contains("? help") || driver.text().contains("Esc back"),
                size.0 >= 80 && size.1 >= 24,
                "{size:?}"
            );
        }
        driver.size = (80, 24);
        driver.text();
    });
}

#[test]
fn boards_grow_with_the_terminal() {
    let mut driver = Driver::new();
    driver.press("Enter Enter").shows("A  B  C");
    for (size, labels) in [((120, 40), "A    B    C"), ((160, 48), "A      B      C")] {
        driver.size = size;
        driver.shows(labels);
    }
}

#[test]
fn each_look_keeps_to_its_colours_and_characters() {
    let is_basic = |colour| !matches!(colour, Color::Indexed(_) | Color::Rgb(..));
    tour(Look { colours: Colours::Sixteen, ascii: true, ..Look::default() }, |driver| {
        assert!(driver.buffer().content.iter().all(|cell| is_basic(cell.fg) && is_basic(cell.bg)));
        let text = driver.text();
        assert!(text.is_ascii() && !text.contains("??"), "{text}");
    });
    tour(Look { colours: Colours::None, ..Look::default() }, |driver| {
        assert!(
            driver.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    });
}

#[test]
fn ascii_uses_each_rule_sets_own_marks() {
    let ascii = Look { ascii: true, ..Look::default() };
    Driver::looking(ascii).press("Enter Enter").shows("O hit  X miss");
    Driver::looking(ascii).open("Duel").press("Enter").shows("X hit  O miss").shows("~");
}

#[test]
fn effects_end_and_then_nothing_wakes_the_program() {
    let mut driver = Driver::looking(Look::default());
    for keys in ["", "Enter Enter a1 Enter"] {
        assert!(driver.press(keys).app.work().is_some());
        let during = driver.buffer_at(Instant::now() + Duration::from_millis(100));
        assert_ne!(during, driver.buffer_at(Instant::now() + Duration::from_secs(5)));
        assert_eq!(driver.app.work(), None);
    }
    assert_eq!(Driver::new().press("Enter Enter a1 Enter").app.work(), None);
}

#[cfg(unix)]
#[test]
fn escape_codes_in_a_file_or_its_name_are_shown_as_text() {
    let mut driver = Driver::new();
    fs::write(driver.folder.path().join("a\x1b[2J.csv"), "Carrier,A1,H\n\x1b[31mx,B1,V").unwrap();
    driver.press("Enter l").shows(r"a\u{1b}[2J.csv").press("Enter").shows(r"\u{1b}[31mx").lacks("\x1b");
}

#[test]
fn stray_keys_and_clicks_never_panic_under_any_rules() {
    // Not the keys that host a game, write a file or leave the folder.
    let keys: Vec<&str> =
        "Enter Enter Enter Tab Right Up Down End PageUp Space a b3 e5 j10 1 0 é r s u p t m v n ?"
            .split(' ')
            .collect();
    for (rules, seed) in [
        "ships = [{ name = 'Raft', length = 1 }]\nsize = 1",
        "ships = [{ name = 'A Very Long Name', length = 10, count = 2 }, { name = 'B', length = 1, count = 30 }]\nshots = 200",
        "ships = [{ name = 'Ünterseeboot', length = 2, count = 3 }]\nsize = 5\nshots = 'ships-afloat'\nsinking = 'first-hit'\ntouching = false",
        "ships = [{ name = 'A', length = 3 }]\nsize = 4\nrepeat = 'costs-turn'\nletter = 'row'\nshots = 3\nagain_after_hit = true",
    ]
    .into_iter()
    .zip(0..)
    {
        for item in ["Play", "Two players"] {
            let (mut driver, rng) = (Driver::looking(Look::default()), &mut ChaCha8Rng::seed_from_u64(seed));
            fs::write(driver.folder.path().join("odd.toml"), rules).unwrap();
            driver.press("l odd Enter").open(item);
            for _ in 0..250 {
                let (column, row) = (rng.random_range(0..80), rng.random_range(0..24));
                let click = MouseEvent { kind: MouseEventKind::Down(MouseButton::Left), column, row, modifiers: KeyModifiers::NONE };
                driver.press(keys.choose(rng).unwrap()).send(&Event::Mouse(click)).shows("BATTLESHIP");
            }
        }
    }
}
