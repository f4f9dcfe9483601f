//! The two promises, held against what the build of commit 5907576 made. `fixtures/released/` is never
//! regenerated: a failure here means that a program or a stored game of somebody's has stopped working.

mod library;
mod network;

use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, every_square, fixture, json_file};

fn released(name: &str) -> String {
    fs::read_to_string(fixture("released/0.1").join(name)).unwrap()
}

/// The names of the files in a folder of the release, without their endings.
fn names_in(folder: &str) -> Vec<String> {
    let files = fs::read_dir(fixture("released/0.1").join(folder)).unwrap().flatten();
    let names: Vec<String> =
        files.map(|file| file.path().file_stem().unwrap().display().to_string()).collect();
    assert!(!names.is_empty());
    names
}

/// A transcript without its boards, which would be most of it, and then the hash of all of it.
fn digest(transcript: &str) -> String {
    let is_board = |line: &str| {
        let cells = line.get(3..).unwrap_or("");
        let is_labelled = line.bytes().take(3).all(|byte| byte == b' ' || byte.is_ascii_digit());
        line.ends_with("):") || (is_labelled && cells.split(' ').all(|cell| cell.len() == 1))
    };
    let sentences: String =
        transcript.lines().filter(|line| !is_board(line)).flat_map(|line| [line, "\n"]).collect();
    format!("{sentences}sha256 {}\n", hex::encode(Sha256::digest(transcript)))
}

/// Keys may have been added. None may be lost or hold another value, apart from times and the wording of
/// a problem.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is lost"));
                if ["millis", "millis_per_move", "worst_millis", "message"].contains(&key.as_str()) {
                    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}.{key}");
                } else {
                    assert_keeps(old, new, &format!("{path}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new, path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn seeded_games_below_expert_print_what_they_did() {
    let sandbox = Sandbox::new();
    for name in names_in("games") {
        let (rules, level) = name.split_once('.').unwrap();
        let file = format!("rules/{rules}.toml");
        let rules = if sandbox.path(&file).exists() { &file } else { rules };
        let play = format!("play --rules {rules} --level {level} --fleet random --seed 11");
        let ran = sandbox.run(&play, every_square().join("\n")).succeeds();
        assert_eq!(digest(&ran.out), released(&format!("games/{name}.txt")), "{name}");
    }
}

#[test]
fn a_local_game_resumes_as_it_did_and_its_record_loses_nothing() {
    let sandbox = Sandbox::new();
    for name in names_in("resumed") {
        let record = released(&format!("records/{name}.json"));
        sandbox.write("game.json", &record);
        let ran = sandbox.run("resume game.json", "q\n").succeeds();
        assert_eq!(digest(&ran.out), released(&format!("resumed/{name}.txt")), "{name}");
        assert_keeps(&serde_json::from_str(&record).unwrap(), &json_file(sandbox.path("game.json")), &name);
    }
}

#[test]
fn every_record_can_be_reviewed() {
    let sandbox = Sandbox::new();
    for name in names_in("records") {
        sandbox.write("game.json", released(&format!("records/{name}.json")));
        let first_turn = json_file(sandbox.path("game.json"))["turns"][0].as_str().unwrap().to_owned();
        let review = sandbox.run("review game.json --json", "").succeeds().json();
        let first_square = review["shots"][0]["square"].as_str().unwrap();
        assert!(first_turn.starts_with(&format!("{first_square}=")), "{name}");
    }
}

#[test]
fn each_command_keeps_its_json() {
    let sandbox = Sandbox::new();
    for line in released("commands.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let command = case["command"].as_str().unwrap();
        let ran = sandbox.run(command, "");
        assert_eq!(ran.code, case["status"], "{command}");
        assert_keeps(&case["output"], &ran.json(), command);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_hears_what_it_heard() {
    let sandbox = Sandbox::new();
    let binary = crate::sandbox::BINARY;
    sandbox.write("bot.sh", format!("tee heard.txt | '{binary}' bot --level hard --seed 1"));
    sandbox.run("arena 'cmd:sh bot.sh' normal --rules one-hit --games 2 --seed 1", "").succeeds();
    // The one correction: seeds are cut to the 53 bits that every language can read.
    let corrected = |line: &str| match line.strip_prefix("seed ") {
        Some(seed) => format!("seed {}\n", seed.parse::<u64>().unwrap() % (1 << 53)),
        None => format!("{line}\n"),
    };
    let expected: String = released("bot-hears.txt").lines().map(corrected).collect();
    assert_eq!(fs::read_to_string(sandbox.path("heard.txt")).unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn the_settings_hold_and_keep_their_values_when_rewritten() {
    let (sandbox, settings) = (Sandbox::new(), released("settings.json"));
    sandbox.write("home/settings.json", &settings);
    let mut pty = crate::pty::Pty::start(&sandbox.command(""));
    // The level goes up and down again, which writes the file.
    pty.shows("Play the computer").press("\x1b[C\x1b[D\r").shows("salvo - hard").press("\x03").exit();
    assert!(pty.output.is_ascii() && !String::from_utf8_lossy(&pty.output).contains(";5;"));
    assert_keeps(
        &serde_json::from_str(&settings).unwrap(),
        &json_file(sandbox.path("home/settings.json")),
        "settings",
    );
}
