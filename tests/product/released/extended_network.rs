//! A peer with the extended frames, played back against the full screen, which alone uses names.
//!
//! `network.jsonl` has the frames of Ann, the host, and Bo, in the order sent. They play a game under house
//! rules and a rematch, in which Bo fires first, surrenders and leaves.

use std::net::{TcpListener, TcpStream};

use serde_json::Value;

use super::network::without_secrets;
use super::{V0_2, assert_keeps};
use crate::pty::Pty;
use crate::relay::{Side, shake_hands};
use crate::sandbox::{Sandbox, json_file};

const OPTIONS: &str = "--fleet fleet.csv --no-effects";

fn home_of(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&V0_2.path("home/rules"), "home/rules");
    sandbox.write("home/settings.json", V0_2.read("settings.json").replace("Ann", name));
    sandbox.write("fleet.csv", "Cruiser,A1,H\nDestroyer,G4,V\n");
    sandbox
}

/// Presses the keys that led to this frame, if any did. `round` is that of the player's next shot.
fn bring_about(frame: &Value, pty: &mut Pty, round: &mut usize) {
    let body = &frame["body"];
    let own_turn = format!("Round {round} - Your turn");
    match body["type"].as_str().or(frame["type"].as_str()).unwrap() {
        "fire" => {
            pty.shows(&own_turn).press(&body["squares"][0].as_str().unwrap().to_lowercase()).press("\r");
            *round += 1;
        }
        "placing" => {
            pty.shows("Game verified").pause().press("r");
            *round = 1;
        }
        "commit" if frame["number"] != 0 => _ = pty.shows("Place your fleet").press("z\r"),
        "surrender" => _ = pty.shows(&own_turn).press("q").shows("Surrender?").press("y"),
        "leave" => _ = pty.shows("Game verified").pause().press("q"),
        _ => {}
    }
}

/// Says what the other side said, and expects the same frames and the same record from the `live` side.
fn play_back(wire: &Side, live: &str, pty: &mut Pty, sandbox: &Sandbox) {
    let mut incoming = wire.frames().filter(|frame| frame["type"] != "ping");
    let mut said = 0;
    let mut round = 1;
    for line in V0_2.json_lines("network.jsonl") {
        let (sender, frame) = line.as_object().unwrap().iter().next().unwrap();
        if sender == live {
            bring_about(frame, pty, &mut round);
            let heard = incoming.next().unwrap();
            assert_eq!(without_secrets(&heard), without_secrets(frame));
            // The start of a guest's id is no secret: it says that the guest knows the extended frames.
            let [new, old] = [&heard, frame].map(|frame| frame["guest"].as_str().map(|id| &id[..12]));
            assert_eq!(new, old);
        } else {
            wire.send(said, frame).unwrap();
            said += 1;
        }
    }
    let is_rematch = |record: &Value| record["first"] == 2;
    sandbox.until_stored("finished", is_rematch);
    let new = sandbox.stored("finished").into_iter().map(json_file).find(is_rematch).unwrap();
    let mut old = json_file(V0_2.path(&format!("records/network-rematch-{live}.json")));
    old["started_millis"] = new["started_millis"].clone();
    assert_keeps(&old, &new, live);
}

#[test]
fn a_released_guest_plays_a_new_host_twice() {
    let sandbox = home_of("Ann");
    let mut pty =
        Pty::start(&sandbox.command(&format!("host --bind 127.0.0.1 --port 0 --rules narrows {OPTIONS}")));
    let invitation = |screen: &vt100::Screen| {
        let contents = screen.contents();
        let mut words = contents.split_whitespace().skip_while(|word| !word.starts_with("127.0.0.1:"));
        let address = words.next()?.to_owned();
        let is_code = |word: &&str| word.len() == 24 && word.matches('-').count() == 4;
        Some((address, words.find(is_code)?.to_owned()))
    };
    let (address, code) = invitation(pty.until(|screen| invitation(screen).is_some()).screen()).unwrap();
    let wire = shake_hands(TcpStream::connect(address).unwrap(), &code, true).unwrap();
    play_back(&wire, "host", &mut pty, &sandbox);
}

#[test]
fn a_released_host_plays_a_new_guest_twice() {
    let sandbox = home_of("Bo");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let code = "1234-5678-9012-3456-7890";
    let join = format!("join {} {code} {OPTIONS}", listener.local_addr().unwrap());
    let mut pty = Pty::start(&sandbox.command(&join));
    let wire = shake_hands(listener.accept().unwrap().0, code, false).unwrap();
    play_back(&wire, "guest", &mut pty, &sandbox);
}
