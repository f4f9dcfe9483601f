//! A person against their own bot.

use crate::pty::Pty;
use crate::sandbox::{Sandbox, every_square, json_file, own_bot, sweeper};

const PLAY: &str = "play --opponent 'Sweep=cmd:sh bot.sh' --fleet fleets/good.csv --record game.json";

fn with_bot(quirks: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", format!("echo >> runs; {}", sweeper(quirks)));
    sandbox
}

#[test]
fn a_bot_is_played_to_the_end_and_told_of_it() {
    let sandbox = with_bot("over*|quit) echo $line >> heard;;");
    sandbox
        .run(PLAY, every_square().join("\n"))
        .succeeds()
        .says("Sweep fires at B1")
        .says("You win in 42 shots");
    assert_eq!(
        sandbox.read("heard"),
        "over Carrier:C2:V Battleship:E1:H Cruiser:H6:V Submarine:A9:H Destroyer:E5:H\nquit\n"
    );
    sandbox.run("resume game.json", "").succeeds().says("You win");
    assert_eq!(sandbox.read("runs"), "\n");
}

#[test]
fn the_log_has_the_bots_lines_and_stderr_and_goes_on_when_the_game_does() {
    let sandbox = with_bot("incoming*) echo ouch $line >&2;;");
    sandbox.run(&format!("{PLAY} --log bot.log"), "a1\n");
    sandbox.run("resume game.json --log bot.log", "y\na2\nq\n").succeeds();
    let log = sandbox.read("bot.log");
    assert_eq!(log.matches("Sweep <- game classic\n").count(), 2, "{log}");
    assert!(log.contains("Sweep -> B1\n") && log.contains("Sweep !! ouch incoming A2=hit\n"), "{log}");
    sandbox.run(&format!("{PLAY} --log fleets"), "").fails(1, "cannot write fleets");
    sandbox.run("play --opponent hard --log other.log", "").fails(2, "not against a bot");
}

#[test]
fn a_broken_bot_is_an_error_before_the_game_and_forfeits_in_it() {
    let sandbox = with_bot("place) echo no ships >&2; exit;;");
    sandbox.run(PLAY, "").fails(1, "The end of its stderr");
    assert!(!sandbox.path("game.json").exists());
    let sandbox = with_bot("shoot) echo A1;;");
    let reason = "Sweep forfeits: it made an illegal move: A1 is already known.";
    sandbox.run(PLAY, "a1\na2\n").succeeds().says(reason);
    sandbox.run("review game.json", "").succeeds().says(reason);
}

#[test]
fn a_saved_game_runs_its_bot_only_when_told_to() {
    let sandbox = with_bot("");
    sandbox.run(PLAY, "a1\na2\n").fails(1, "input ended");
    for input in ["", "a3\n", "n\n"] {
        sandbox.run("resume game.json", input).fails(1, "--opponent").says("  sh bot.sh\n");
    }
    for command in ["review", "watch"] {
        sandbox.run(&format!("{command} game.json"), "").succeeds();
    }
    assert_eq!(sandbox.read("runs"), "\n");
    sandbox.run("resume game.json --opponent cmd:false", "").fails(1, "cmd:false exited");
    sandbox.run("resume game.json", "y\na3\n").says("Sweep fires at C1");
    sandbox
        .run("resume game.json --opponent 'cmd:sh bot.sh'", "a4\nq\n")
        .succeeds()
        .says("Sweep fires at D1");
}

#[test]
fn a_command_or_folder_that_cannot_be_shown_whole_is_not_offered() {
    let sandbox = with_bot("");
    sandbox.run(PLAY, "a1\n");
    let saved = json_file(sandbox.path("game.json"));
    for tail in ["x".repeat(240), "\x1b[2K".into()] {
        sandbox.write(&format!("{tail}/bot.sh"), "");
        let folder = sandbox.path(&tail).display().to_string();
        for (key, value) in [("command", format!("sh bot.sh {tail}")), ("folder", folder)] {
            let mut record = saved.clone();
            record["players"][1][key] = value.into();
            sandbox.write("game.json", record.to_string());
            assert_eq!(sandbox.run("resume game.json", "y\n").fails(1, "--opponent").out, "");
        }
    }
}

#[test]
fn a_game_resumes_in_its_bots_folder_unless_the_command_is_typed_again() {
    let home = with_bot("");
    let elsewhere = with_bot("");
    std::os::unix::fs::symlink("/bin/sh", home.path("shell")).unwrap();
    home.run(&PLAY.replace("cmd:sh", "cmd:./shell"), "a1\n");
    elsewhere.write("game.json", home.read("game.json"));
    let folder = home.path("").canonicalize().unwrap();
    let question = format!("  ./shell bot.sh\nin {}\n", folder.display());
    elsewhere.run("resume game.json", "n\n").says(&question);
    elsewhere.run("resume game.json", "y\na2\n").says("Sweep fires at B1");
    elsewhere.run("resume game.json", "y\na3\n").says(&question).says("Sweep fires at C1");
    elsewhere.run("resume game.json --opponent 'cmd:sh bot.sh'", "a4\n").says("fires at D1");
    assert_eq!([home.read("runs").len(), elsewhere.read("runs").len()], [3, 1]);
}

#[test]
fn a_game_whose_folder_is_gone_or_was_never_saved_resumes_in_the_current_one() {
    let sandbox = with_bot("");
    sandbox.run(PLAY, "a1\n");
    let mut record = json_file(sandbox.path("game.json"));
    for folder in [sandbox.path("gone").to_str(), Some("fleets"), None] {
        record["players"][1]["folder"] = folder.into();
        sandbox.write("game.json", record.to_string());
        sandbox.run("resume game.json", "y\na2\n").says("in the current folder").says("Sweep fires at B1");
    }
}

#[test]
fn a_bot_that_would_not_fire_the_same_shots_again_can_still_carry_on() {
    for rules in ["classic", "salvo", "one-hit", "sea-battle"] {
        let sandbox = Sandbox::new();
        let squares = every_square();
        let [first, second] = ["normal", "hard"].map(own_bot);
        let play =
            format!("play --opponent {first} --rules {rules} --fleet random --seed 3 --record game.json");
        sandbox.run(&play, squares[..20].join("\n"));
        let ran =
            sandbox.run(&format!("resume game.json --opponent {second}"), squares.join("\n")).succeeds();
        assert!(!ran.says("Game over").out.contains("forfeits"), "{rules}");
    }
}

#[test]
fn on_the_full_screen_a_slow_bot_leaves_the_keys_alive_and_continue_asks_first() {
    let sandbox = with_bot("shoot) until [ -e go ]; do sleep 0.01; done; echo $1; shift;;");
    let mut pty = Pty::start(&sandbox.command(&format!("{PLAY} --timeout 60 --no-effects")));
    pty.shows("Fire at").press("a1\r").shows("Sweep's turn").press("q").shows("Surrender?").press("m");
    pty.shows("Play the computer").press("\x1b[D\r").shows("sh bot.sh").shows("in /");
    assert_eq!(sandbox.read("runs"), "\n");
    sandbox.write("go", "");
    pty.press("y").shows("Sweep fires at A1").press("\x03").exit();
}
