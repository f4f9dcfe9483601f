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
fn a_command_that_cannot_be_shown_whole_is_not_offered() {
    let sandbox = with_bot("");
    sandbox.run(PLAY, "a1\n");
    for tail in ["x".repeat(200), "\x1b[2K".into()] {
        let mut record = json_file(sandbox.path("game.json"));
        record["players"][1]["command"] = format!("sh bot.sh {tail}").into();
        sandbox.write("game.json", record.to_string());
        assert_eq!(sandbox.run("resume game.json", "y\n").fails(1, "--opponent").out, "");
    }
}

#[test]
fn a_bot_that_would_not_fire_the_same_shots_again_can_still_carry_on() {
    for rules in ["classic", "salvo", "one-hit", "sea-battle"] {
        let (sandbox, squares) = (Sandbox::new(), every_square());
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
    pty.shows("Play the computer").press("\x1b[B\r").shows("sh bot.sh");
    assert_eq!(sandbox.read("runs"), "\n");
    sandbox.write("go", "");
    pty.press("y").shows("Sweep fires at A1").press("\x03").exit();
}
