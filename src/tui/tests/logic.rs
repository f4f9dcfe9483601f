//! Logic puzzles on the screen.

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEventKind};

use super::Driver;
use crate::progress::calendar::today;
use crate::progress::logic::{Sitting, Source};
use crate::tui::input::keys::Mode;

fn lesson() -> Driver {
    let mut driver = Driver::new();
    driver.open("Logic").open("Learn the rules");
    driver
}

fn place(driver: &mut Driver, name: &str) -> (u16, u16) {
    let at = driver.press(name).frame().cursor.unwrap();
    (at.x, at.y)
}

#[test]
fn the_lesson_explains_each_step_and_ends_when_the_ships_are_marked() {
    let mut driver = lesson();
    driver.shows("never touch").shows("Row 3 already has");
    insta::assert_snapshot!("lesson", driver.text());
    driver.press("b1 Enter b2 Enter d5 Enter e5 Enter").shows("Solved");
    assert_eq!(driver.app.mode(), Mode::Answered);
    driver.wait(1000).press("Enter").shows("1 solved");
}

#[test]
fn a_drag_is_one_move() {
    let mut driver = lesson();
    let [from, to] = ["a3", "e3"].map(|name| place(&mut driver, name));
    driver.mouse(MouseEventKind::Down(MouseButton::Left), from);
    driver
        .mouse(MouseEventKind::Drag(MouseButton::Left), to)
        .mouse(MouseEventKind::Up(MouseButton::Left), to);
    driver.lacks("Row 3 already").press("u").shows("Row 3 already").press("r").lacks("Row 3 already");
}

#[test]
fn a_hint_gives_its_reason_before_it_fills_in_and_the_puzzle_outlasts_the_program() {
    let mut driver = Driver::new();
    driver.open("Logic").open("Today's puzzle");
    let water = |driver: &mut Driver| driver.text().matches(['~', '■', '█', '◄', '►', '▲', '▼']).count();
    let before = water(&mut driver);
    driver.press("t").shows("Press t again");
    assert_eq!(water(&mut driver), before);
    let after = driver.press("t").text();
    assert!(water(&mut driver) > before);
    assert_eq!(driver.restart().open("Logic").open("Today's puzzle").text(), after);
}

#[test]
fn a_move_in_another_window_is_not_written_over() {
    let mut driver = Driver::new();
    driver.open("Logic").open("Today's puzzle");
    let mut other = Sitting::open(&driver.store(), &Source::Day(today()), today()).unwrap();
    (0..4).for_each(|_| other.help(Instant::now()));
    driver.press("t").shows("gone on in another window");
    let reopened = Sitting::open(&driver.store(), &Source::Day(today()), today()).unwrap();
    assert_eq!(reopened.attempt().position().marks, other.attempt().position().marks);
}
