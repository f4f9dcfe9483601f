//! Writing to the standard streams, as text, JSON and CSV, so that nobody else's text can act on its reader.

use std::io::{self, Write};

use serde::Serialize;

use crate::text::{is_unprintable, printable};

/// Writes to standard error, where even a failure to write can only be ignored.
pub(super) fn complain(text: &str) {
    for line in text.lines() {
        writeln!(io::stderr(), "{}", printable(line)).ok();
    }
}

/// A reader that has gone, as `head` does, wants no more output. The work and its exit status still count.
pub(super) fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Prints one line of JSON, escaping also those control characters that JSON itself allows.
pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    let escaped = |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?.chars().map(escaped).collect::<String>())
}

pub(super) fn print_csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells.into_iter().map(|cell| inert(cell.as_ref())))?;
    io::stdout().write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula, even one that splits at semicolons.
fn inert(cell: &str) -> String {
    let defused = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(cell).split(';').map(defused).collect::<Vec<_>>().join(";")
}

/// How a command's findings are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Json,
    Csv,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub(super) struct FormOptions {
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

impl FormOptions {
    pub(super) fn form(&self) -> Form {
        match self {
            Self { json: true, .. } => Form::Json,
            Self { csv: true, .. } => Form::Csv,
            _ => Form::Text,
        }
    }
}
