//! `battleship completions`.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, ValueHint};
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::arguments::Arguments;
use crate::ai::Level;
use crate::formats::names_of_rules_with_ships;

pub(super) fn run(shell: Shell) -> io::Result<()> {
    let mut program = Arguments::command();
    // A command has no options until it is built.
    program.build();
    let mut program = program.mut_subcommands(|command| command.mut_args(with_suggestions));
    // Written to memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "battleship", &mut script);
    io::stdout().write_all(with_rules_files(&String::from_utf8_lossy(&script), shell).as_bytes())
}

/// These values are only suggestions, so the parser itself must not know them.
fn with_suggestions(argument: Arg) -> Arg {
    let value_name = argument.get_value_names().and_then(|names| names.first()).map(ToString::to_string);
    match (value_name.as_deref(), argument.get_value_hint()) {
        (Some("NAME|FILE"), _) => {
            argument.value_parser(PossibleValuesParser::new(names_of_rules_with_ships()))
        }
        (Some("PLAYER"), _) => argument.value_parser(PossibleValuesParser::new(Level::ALL.map(Level::name))),
        // Only with this hint does bash keep a name with a space whole.
        (_, ValueHint::AnyPath) => argument.value_hint(ValueHint::FilePath),
        (Some("N" | "GAME" | "SECONDS" | "SHOT" | "ADDRESS" | "YYYY-MM-DD"), _) => {
            argument.value_hint(ValueHint::Other)
        }
        _ => argument,
    }
}

/// The generator offers either names or files. bash falls back on files by itself, and the others must be told.
fn with_rules_files(script: &str, shell: Shell) -> String {
    let names = names_of_rules_with_ships().join(" ");
    match shell {
        Shell::Zsh => script.replace(&format!(":({names})"), &format!(":{{compadd {names}; _files}}")),
        Shell::Fish => {
            let first = names_of_rules_with_ships()[0];
            script.replace(&format!(" -f -a \"{first}"), &format!(" -F -a \"{first}"))
        }
        _ => script.into(),
    }
}
