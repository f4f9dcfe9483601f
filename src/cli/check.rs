//! `battleship check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Stop;
use super::arguments::RulesOption;
use super::output::print_json;
use super::output::unless_closed;
use crate::engine::{Hull, Player, Rules};
use crate::formats::{Kind, Layout, Problem, Problems, read_duel, read_input, read_rules};
use crate::text::{counted, printable_path};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The files; their content tells what kind each is
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    /// Print one JSON object a line, one for each file
    #[arg(long)]
    json: bool,
}

struct Findings {
    /// What a valid file holds, in words, or what is wrong.
    verdict: Result<String, Problems>,
    /// The keys that only this kind of file has.
    details: Value,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let rules = arguments.rules.load()?;
    let mut are_all_valid = true;
    for path in &arguments.files {
        let (kind, Findings { verdict, details: mut report }) = examine(path, &rules);
        are_all_valid &= verdict.is_ok();
        if arguments.json {
            report["file"] = json!(path.to_string_lossy());
            report["kind"] = json!(kind);
            report["valid"] = json!(verdict.is_ok());
            report["problems"] =
                json!(verdict.as_ref().err().into_iter().flat_map(Problems::iter).collect::<Vec<&Problem>>());
            unless_closed(print_json(&report))?;
        } else {
            let valid = |content| format!("{}: a valid {} ({content})", printable_path(path), kind.noun());
            unless_closed(writeln!(
                io::stdout(),
                "{}",
                verdict.map_or_else(|problems| problems.in_file(path), valid)
            ))?;
        }
    }
    are_all_valid.then_some(()).ok_or(Stop::Reported)
}

fn examine(path: &Path, rules: &Rules) -> (Kind, Findings) {
    let bytes = read_input(path);
    let by_name = if path.extension().is_some_and(|it| it == "toml") { Kind::Rules } else { Kind::Fleet };
    let kind = bytes.as_deref().ok().and_then(Kind::of).unwrap_or(by_name);
    let findings = match kind {
        Kind::Fleet => of_fleet(&Layout::of(bytes, rules)),
        Kind::Duel => of_duel(bytes),
        Kind::Rules => {
            let describe =
                |rules: Rules| format!("{}, with {}", rules.name(), counted(rules.ships().len(), "ship"));
            Findings { verdict: bytes.and_then(|bytes| read_rules(&bytes)).map(describe), details: json!({}) }
        }
    };
    (kind, findings)
}

fn names(hulls: impl IntoIterator<Item = Hull>, rules: &Rules) -> Vec<String> {
    hulls.into_iter().flat_map(Hull::squares).map(|square| rules.square_name(square)).collect()
}

fn of_fleet(layout: &Layout) -> Findings {
    let rules = layout.draft.rules();
    let ship = |(ship, hull)| json!({ "name": rules.ship_name(ship), "squares": names([hull], rules) });
    Findings {
        verdict: layout
            .fleet()
            .map(|_| format!("{} under {} rules", counted(rules.ships().len(), "ship"), rules.name())),
        details: json!({ "ships": layout.draft.placed().map(ship).collect::<Vec<_>>() }),
    }
}

fn of_duel(bytes: Result<Vec<u8>, Problems>) -> Findings {
    match bytes.and_then(|bytes| read_duel(&bytes)) {
        Ok(duel) => {
            let rules = duel.rules();
            let players =
                Player::BOTH.map(|player| names(duel.fleet(player).ships().map(|(_, hull)| hull), rules));
            let verdict =
                Ok(format!("{0}x{0}, {1} each", rules.size(), counted(rules.fleet_squares(), "square")));
            Findings { verdict, details: json!({ "size": rules.size(), "players": players }) }
        }
        Err(problems) => {
            Findings { verdict: Err(problems), details: json!({ "size": null, "players": [[], []] }) }
        }
    }
}
