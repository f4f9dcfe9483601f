//! The terminal's own bytes, as tmux joins them and a slow link cuts them.

use super::Driver;
use super::screens::battle;
use crate::tui::input::{Decoded, Decoder};

impl Driver {
    /// Each piece arrives at once, and a long silence follows it.
    fn receive(&mut self, pieces: &[&str]) -> &mut Self {
        let mut decoder = Decoder::default();
        for piece in pieces {
            let mut decoded = decoder.feed(piece.as_bytes());
            while decoder.patience().is_some() {
                decoded.extend(decoder.time_out());
            }
            self.wait(super::A_MOMENT);
            for decoded in decoded {
                match decoded {
                    Decoded::Event(event) => _ = self.send(&event),
                    Decoded::Garbled => self.app.doubt_aim(),
                    Decoded::CursorColumn(_) => {}
                }
            }
        }
        self
    }
}

fn largest_battle() -> Driver {
    let mut driver = Driver::new();
    std::fs::write(driver.folder.path().join("large.toml"), "base = 'classic'\nsize = 16").unwrap();
    driver.open("Custom").open("Load a rules").press("large Enter").open("Start").press("Enter");
    driver
}

#[test]
fn esc_and_a_new_square_fire_at_the_new_square() {
    for (keys, square) in [
        ("b\x1bc7\r", "C7"),
        ("b1\x1b2c\r", "C2"),
        ("b\x1bｃ７\r", "C7"),
        ("b7\x1bO7\r", "O7"),
        ("b7\x1bP16\r", "P16"),
        ("b7\x1b\x1b[C\r", "C7"),
        ("b7\x1b\rc3\r", "C3"),
        ("b\x1b\x1b\x1bc7\r", "C7"),
        ("?\x1b\x1b[B\x1b[Bc7\r", "C7"),
        ("b\x1bOq\x1bOp\x1bOM", "B10"),
    ] {
        largest_battle().receive(&[keys]).shows(&format!(" 1  You fire at {square}:")).shows("Round 2");
    }
}

#[test]
fn keys_joined_to_esc_do_what_they_would_do_apart() {
    let keys: Vec<&str> =
        "b|c|O|P|1|7|é|,| |]|\\|?|n|\t|\x7f|\x0c|\x1b|\x1b[C|\x1bOA|\x1b[5~|\x1b[15~|\x1b[Z|\x1bOw|\x1b[200~d4\x1b[201~"
            .split('|')
            .collect();
    for key in &keys {
        for (before, after) in [("b", "7"), ("b7", "\x1b[B"), ("", "e3"), ("?", "\x1b[B"), ("q", "e3")] {
            let joined = battle().receive(&[before, &format!("\x1b{key}{after}\r")]).text();
            let apart = battle().receive(&[before, "\x1b"]).receive(&[key]).receive(&[after, "\r"]).text();
            assert_eq!(joined, apart, "{before:?}, Esc, {key:?}, {after:?}");
        }
    }
}

#[test]
fn alt_neither_fires_nor_surrenders() {
    battle().receive(&["b7\x1b\r"]).shows("Round 1").lacks("Surrender?");
    battle().receive(&["q\x1b\r"]).shows("Round 1").lacks("Surrender?");
    battle().receive(&["\x1by"]).shows("Surrender?");
    // The keypad's 9, cut before its last byte.
    battle().receive(&["\x1bO", "y"]).shows("Round 1 · Your turn").lacks("Surrender?");
}

#[test]
fn a_lost_arrow_or_click_holds_the_next_shot_back() {
    for pieces in [&["b7\x1b", "[C\r"][..], &["b7\x1b", "OC\x1b[B\r\r"], &["b7\x1b\x1b[<0;9;9M\r"]] {
        battle().receive(pieces).shows("Check your aim").shows("Round 1").press("Enter").shows("Round 2");
    }
    battle().receive(&["b7\x1b", "[C"]).press("? Esc Enter").shows("Check your aim");
    battle().receive(&["b?\x1b", "Oq7\r"]).shows("Round 1");
    battle().receive(&["b7\x1b", "[Cd2\r"]).shows("You fire at D2");
}

#[test]
fn keys_with_alt_stay_in_the_picker_and_in_settings() {
    let mut driver = Driver::new();
    driver.press("Enter l god").receive(&["\x1b\x1b[Do"]).shows("Choose a").shows("│ good ");
    driver.receive(&["\x1bbx \x1bf"]).shows("│ x good ").receive(&["\x1b\x7fy"]).shows("│ x y ");
    Driver::new().open("Settings").receive(&["\x1b\x1b[C\x1b\t"]).shows("daylight");
}

#[test]
fn shift_tab_on_the_linux_console_goes_backwards() {
    let after = |keys| Driver::new().press("Enter").receive(&[keys]).buffer();
    assert_eq!(after("\x1b\t"), after("\x1b[Z"));
    assert_ne!(after("\x1b\t"), after("\t"));
}
