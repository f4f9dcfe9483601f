//! The arena, and both ends of the bot protocol.

use std::process::Command;

use serde_json::Value;

use crate::sandbox::{BINARY, RULE_SETS, Sandbox};

#[test]
fn a_seed_repeats_whatever_the_thread_count() {
    let histograms = ["1", "3"].map(|threads| {
        let output = Sandbox::new()
            .command("arena normal hard --games 230 --seed 9 --json")
            .env("RAYON_NUM_THREADS", threads)
            .output();
        let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!(
            report["players"][0]["wins"].as_u64().unwrap() + report["players"][1]["wins"].as_u64().unwrap(),
            230
        );
        [0, 1].map(|player| report["players"][player]["histogram"].clone())
    });
    assert_eq!(histograms[0], histograms[1]);
}

#[test]
fn the_first_move_alternates() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", "size = 1\nships = [{ name = 'Raft', length = 1 }]");
    sandbox
        .run("arena easy hard --rules tiny.toml --games 10", "")
        .succeeds()
        .says("wins      5 (50.0%, 95% interval 23.7% to 76.3%)");
}

#[test]
fn our_bot_plays_every_rule_set_over_the_protocol() {
    let (sandbox, bot) = (Sandbox::new(), format!("cmd:'{BINARY}' bot --level hard"));
    for rules in RULE_SETS {
        let report = sandbox
            .run(
                &format!(
                    "arena {} easy --rules {rules} --games 20 --seed 1 --json",
                    shlex::try_quote(&bot).unwrap()
                ),
                "",
            )
            .succeeds()
            .json();
        assert!(report["players"][0]["wins"].as_u64().unwrap() > 10, "{rules}: {report}");
    }
}

#[test]
fn our_bot_answers_only_requests() {
    let ran = Sandbox::new()
        .run(
            "bot --seed 1",
            "hello\ngame classic\nplace\nincoming C3=miss\nresult ?\nshoot\nover\nquit\nshoot\n",
        )
        .succeeds();
    let answers: Vec<&str> = ran.out.lines().collect();
    assert!(answers.len() == 2 && answers[0].starts_with("Carrier:") && answers[1].len() <= 3, "{answers:?}");
}

#[cfg(unix)]
#[test]
fn a_bot_may_use_any_case_crlf_and_short_names_but_not_junk() {
    let sandbox = Sandbox::new();
    let script = |destroyer: &str| {
        let fleet = format!("aircraft_carrier:b2:h BAT:I4:v cruiser:C9:H Sub:A5:V {destroyer}:g10:H");
        let shoot =
            "printf '%s%d\\r\\n' $(echo abcdefghij | cut -c$((n % 10 + 1))) $((n / 10 + 1)); n=$((n + 1))";
        format!(
            "while read line; do case $line in place) n=0; printf '{fleet}\\r\\n';; shoot) {shoot};; esac; done"
        )
    };
    sandbox.write("bot.sh", script("des"));
    sandbox.run("arena 'cmd:sh bot.sh' hard --games 1", "").succeeds();
    sandbox.write("bot.sh", script("aircraftdes99"));
    sandbox.run("arena 'cmd:sh bot.sh' hard --games 1", "").fails(1, "unknown ship");
    sandbox.run("odds A1=hit A2=sunk:aircraftdes99", "").fails(2, "unknown ship");
}

#[test]
fn the_example_bot_beats_easy() {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example_bot.rs");
    assert!(
        Command::new("rustc")
            .args(["--edition", "2024", source, "--out-dir"])
            .arg(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    let report = sandbox.run("arena cmd:./example_bot easy --games 30 --seed 1 --json", "").succeeds().json();
    assert!(report["players"][0]["wins"].as_u64().unwrap() >= 27, "{report}");
    sandbox.run("arena cmd:./example_bot --games 5 --rules salvo", "").succeeds().says("median").says("#");
}

#[cfg(unix)]
#[test]
fn a_bad_bot_forfeits_with_the_reason() {
    let sandbox = Sandbox::new();
    let answering = |request: &str, answer: &str| {
        format!("while read line; do [ \"$line\" = {request} ] && echo {answer}; done")
    };
    for (script, opponent, reason) in [
        (
            "echo oops >&2; exit 3".into(),
            "",
            "exited (exit status: 3) without answering `shoot`; its last words: oops",
        ),
        ("while :; do printf xxxxxxxxxxxxxxxx; done".into(), "", "flooded its output"),
        (answering("shoot", "A1"), "", "made an illegal move: A1 is already known"),
        (
            answering("shoot", "\"$(printf '\\033[2J')\""),
            "",
            "made an illegal move: \"\\u{1b}[2J\" is not a square",
        ),
        (answering("place", "Carrier:A1:H"), "easy", "placed an illegal fleet: Battleship is missing"),
    ] {
        sandbox.write("bot.sh", script);
        sandbox
            .run(&format!("arena 'cmd:sh bot.sh' {opponent} --games 1"), "")
            .fails(1, &format!("forfeits game 1: it {reason}"));
    }
    sandbox.run("arena cmd:false", "").fails(1, "stopped early").says("3 games");
    sandbox.run("arena cmd:./no-such-bot", "").fails(1, "cannot run ./no-such-bot");
}

/// The pipe closes only when the bot and the child that it started are both gone.
#[cfg(unix)]
#[test]
fn a_hung_bot_is_not_left_running_even_by_an_interrupted_arena() {
    use std::io::{BufRead, BufReader, Read};
    for (timeout, signal) in [("0.5", None), ("600", Some(rustix::process::Signal::INT))] {
        let sandbox = Sandbox::new();
        assert!(Command::new("mkfifo").arg(sandbox.path("alive")).status().unwrap().success());
        sandbox.write("bot.sh", "exec 3>alive; sleep 30 && echo survived >&3 & echo started >&3; wait");
        let mut command = sandbox.command(&format!("arena 'cmd:sh bot.sh' --games 1 --timeout {timeout}"));
        let arena =
            command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::piped()).spawn().unwrap();
        let (mut alive, mut said) =
            (BufReader::new(std::fs::File::open(sandbox.path("alive")).unwrap()), String::new());
        alive.read_line(&mut said).unwrap();
        if let Some(signal) = signal {
            rustix::process::kill_process(rustix::process::Pid::from_child(&arena), signal).unwrap();
        }
        alive.read_to_string(&mut said).unwrap();
        assert_eq!(said, "started\n");
        let complaint = String::from_utf8(arena.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(
            complaint.contains("did not answer `shoot` within 0.5 s"),
            signal.is_none(),
            "{complaint}"
        );
    }
}
