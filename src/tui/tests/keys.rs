//! Keys and squares as people really type them, and the cursor that follows them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::Driver;
use super::screens::battle;

fn control(letter: char) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
}

#[test]
fn a_square_is_read_in_any_spelling() {
    for spelling in ["b7", "7b", "b,7", "B-7", "ｂ７", "7 Space B"] {
        battle().press(spelling).press("Enter").shows("You fire at B7");
    }
}

#[test]
fn a_letter_from_another_layout_is_called_that() {
    battle().press("С3 Enter").shows("not a Latin one").shows("Round 1");
    battle().press("й").shows("not a Latin one");
    Driver::new().press("й").shows("not a Latin one");
}

#[test]
fn ctrl_h_erases_in_every_field() {
    battle().press("b7").send(&control('h')).press("3").shows("Fire at: B3");
    Driver::new().press("Enter l gooz").send(&control('h')).press("Enter").shows("Loaded good.csv");
    Driver::new().press("Enter w").send(&control('h')).shows("ship_placement.cs").lacks(".csv");
}

#[test]
fn a_surrender_ends_the_game_in_the_round_that_was_on_show() {
    battle().press("a1 Enter").shows("Round 2 ·").press("q y").shows("Round 2 · Game over");
}

#[test]
fn ctrl_c_quits_with_caps_lock_too() {
    assert!(battle().send(&control('C')).app.has_quit);
}

#[test]
fn a_slip_never_marks_a_game_as_assisted() {
    for slip in ["m5 Enter", "t5 Enter"] {
        battle().press(slip).shows("Take help?").press("n").lacks("assisted").shows("Round 1");
    }
    battle().press("t y").shows("assisted").press("m").lacks("Take help?").shows("Chance of a ship");
}

#[test]
fn the_cursor_is_on_the_chosen_row_of_menus_lists_and_dialogs() {
    let mut driver = Driver::new();
    assert!(driver.press("Down").cursor_line().contains("Voyage"));
    assert!(driver.press("Up Enter Enter q").cursor_line().contains("y  surrender"));
    driver.press("y Esc");
    for (item, keys, row) in [
        ("Live", "Down", "Against"),
        ("Past games", "", "surrendered"),
        ("Progress", "Tab", "classic"),
        ("Settings", "Down", "Pace"),
    ] {
        assert!(driver.open(item).press(keys).cursor_line().contains(row), "{row}:\n{}", driver.text());
        driver.press("Esc");
    }
}

#[test]
fn a_dragged_path_is_found() {
    let mut driver = Driver::new();
    let folder = driver.folder.path().to_owned();
    std::fs::copy(folder.join("good.csv"), folder.join("my fleet.csv")).unwrap();
    driver.press("Enter l").send(&Event::Paste(r"my\ fleet.csv ".into())).press("Enter").shows("C2  down");
}
