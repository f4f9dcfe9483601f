//! `battleship man`: one page, with a part for each command.

use std::io::{self, Write};

use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

use super::help;

const DESCRIPTION: &str = "With no command, it opens a menu on the full screen. There the bottom line shows the main \
    keys, and ? explains any screen. When input or output is not a terminal, it uses prompts and printed boards.";

const ENVIRONMENT: [(&str, &str); 2] = [
    (
        "BATTLESHIP_HOME",
        "The folder for saved games and settings. Without it, that is the system's data folder: on Linux, ~/.local/share/battleship.",
    ),
    ("NO_COLOR", "Turns colours off, unless the settings choose them."),
];

pub(super) fn run() -> io::Result<()> {
    let mut program = help::program().disable_help_subcommand(true);
    let mut page = Roff::new();
    program.build();
    let release = format!("battleship {}", env!("CARGO_PKG_VERSION"));
    page.control("TH", ["BATTLESHIP", "6", "\"\"", &release]).control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]).text([roman(format!("battleship - {}", about(&program)))]);
    page.control("SH", ["SYNOPSIS"]).text([bold("battleship"), roman(" [OPTIONS] [COMMAND]")]);
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    page.control("SH", ["OPTIONS"]);
    program.get_arguments().for_each(|option| describe(option, &mut page));
    for (title, commands) in help::groups(&program) {
        page.control("SH", [title.to_uppercase().as_str()]);
        for command in commands {
            let usage = command.clone().render_usage().to_string();
            page.control("SS", [usage.trim_start_matches("Usage: ")]).text([roman(about(command) + ".")]);
            let own = command.get_arguments().filter(|it| !it.is_global_set() && it.get_id() != "help");
            own.for_each(|argument| describe(argument, &mut page));
        }
    }
    page.control("SH", ["EXAMPLES"]);
    for (command, purpose) in help::EXAMPLES {
        item(vec![bold(command)], crate::text::sentence(purpose), &mut page);
    }
    page.control("SH", ["ENVIRONMENT"]);
    ENVIRONMENT.into_iter().for_each(|(name, meaning)| item(vec![bold(name)], meaning.into(), &mut page));
    page.control("SH", ["EXIT STATUS"]).text([roman(help::EXIT_STATUS)]);
    io::stdout().write_all(page.render().as_bytes())
}

fn about(command: &Command) -> String {
    command.get_about().unwrap_or_default().to_string()
}

fn item(term: Vec<Inline>, meaning: String, page: &mut Roff) {
    page.control("TP", []).text(term).text([roman(meaning)]);
}

fn describe(argument: &Arg, page: &mut Roff) {
    let takes_values = argument.get_action().takes_values();
    let mut term: Vec<Inline> =
        argument.get_long().map(|long| bold(format!("--{long} "))).into_iter().collect();
    if let Some([name, ..]) = argument.get_value_names().filter(|_| takes_values) {
        let repeats = argument.get_num_args().is_some_and(|range| range.max_values() > 1);
        term.push(italic(format!("{name}{}", if repeats { "..." } else { "" })));
    }
    let mut meaning = argument.get_help().unwrap_or_default().to_string();
    let choices = argument.get_possible_values();
    if !choices.is_empty() {
        meaning += &format!(
            ": {}",
            crate::text::listed(choices.iter().map(clap::builder::PossibleValue::get_name), "or")
        );
    }
    if let Some(default) = argument.get_default_values().first().filter(|_| takes_values) {
        meaning += &format!(" [default: {}]", default.display());
    }
    item(term, meaning, page);
}
