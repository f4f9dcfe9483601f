//! A voyage on the screen.

use std::fs;

use super::Driver;
use crate::progress::voyage::Voyage;
use crate::storage::Shelf;
use crate::tui::Opening;

fn reopen(driver: &mut Driver, seed: Option<u64>) -> &mut Driver {
    let voyage = Voyage::open(&driver.store()).unwrap();
    driver.reopen(Opening::Voyage(Box::new(voyage), seed))
}

fn under_sail() -> Driver {
    let mut driver = Driver::new();
    reopen(&mut driver, Some(5)).press("Enter");
    driver
}

#[test]
fn a_battle_is_resumed_and_its_reward_is_the_same_after_a_restart() {
    let mut driver = under_sail();
    insta::assert_snapshot!("chart", driver.text());
    driver.press("Enter Enter c3 Enter").shows("Round 2");
    reopen(&mut driver, None).press("Enter").shows("Round 2");
    let battle = Voyage::open(&driver.store()).unwrap().kept.run.unwrap().battle().unwrap().unwrap();
    for square in battle.enemy_fleet.area().iter() {
        driver.press(&format!("{} Enter", battle.own_rules.square_name(square)));
    }
    let rewards = driver.shows("Game over").press("Enter").shows("Choose a reward").text();
    assert_eq!(reopen(&mut driver, None).text(), rewards);
    driver.press("Enter").shows("You took");
    assert!(driver.store().games(&[Shelf::Finished, Shelf::Unfinished]).is_empty());
}

#[test]
fn starting_over_asks_first() {
    let mut driver = under_sail();
    driver.press("n Enter").shows("Start over?").press("n").shows("Voyage 5");
    reopen(&mut driver, Some(6)).press("Enter y").shows("Voyage 6");
}

#[test]
fn a_lost_voyage_tells_its_story_and_goes_into_the_record() {
    let mut driver = under_sail();
    while !driver.text().contains("Voyage lost") {
        let is_port = driver.text().contains("Safe waters");
        driver.press(if is_port { "Down" } else { "Enter Enter q y Enter" });
    }
    driver
        .shows("beat you")
        .restart()
        .open("Progress")
        .press("Tab Tab")
        .shows("Fell to")
        .shows("met: 3 of 15");
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_left_alone() {
    for (content, cause) in [("{", "left as found"), (r#"{"version": 2}"#, "newer")] {
        let mut driver = under_sail();
        let file = driver.store().root().join("voyage.json");
        fs::write(&file, content).unwrap();
        driver.press("Enter").shows(cause).restart().open("Campaign").shows(cause);
        assert_eq!(fs::read_to_string(file).unwrap(), content);
    }
}
