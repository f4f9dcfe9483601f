//! Finding the file that was named, and reading it without trusting it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf, is_separator};

use crate::engine::Rules;
use crate::formats::{
    Duel, Layout, Problems, builtin_rules, names_of_rules_with_ships, read_duel, read_rules,
};
use crate::text::listed;

const MIB: u64 = 1 << 20;

/// Reads a placement, duel or rules file.
pub(crate) fn read_input(path: &Path) -> Result<Vec<u8>, Problems> {
    read_at_most(path, 1)
}

pub(crate) fn load_layout(path: &Path, rules: &Rules) -> Layout {
    Layout::of(read_input(path), rules)
}

pub(crate) fn load_duel(path: &Path) -> Result<Duel, Problems> {
    read_duel(&read_input(path)?)
}

/// The rule set with ships that `--rules NAME|FILE` means.
pub(crate) fn load_rules(name_or_file: &Path) -> Result<Rules, Problems> {
    let rules = match name_or_file.to_str().and_then(builtin_rules) {
        Some(rules) => rules,
        None if name_or_file.extension().is_none() && !name_or_file.exists() => {
            let names = listed(names_of_rules_with_ships(), "or");
            return Err(Problems::single(
                None,
                format!("there is no such rule set or file; use {names}, or a TOML file"),
            ));
        }
        None => read_rules(&read_input(name_or_file)?)?,
    };
    if !rules.has_ships() {
        let message = "these rules have loose squares, which come from a duel file; use `battleship duel`";
        return Err(Problems::single(None, message));
    }
    Ok(rules)
}

pub(super) fn read_at_most(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Problems> {
    let refuse = |cause: &str| Problems::single(None, cause);
    let failed = |error: io::Error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            refuse("there is no such file; check the name and folder")
        }
        ErrorKind::PermissionDenied => refuse("permission to read this file was denied"),
        _ => refuse(&format!("the file cannot be read: {error}")),
    };
    // Look before opening, because merely opening a pipe can block for ever.
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(refuse("this is a folder; choose a file inside it"));
    }
    if !metadata.is_file() {
        return Err(refuse("this is a device or a pipe; choose an ordinary file"));
    }
    let limit = mebibytes * MIB;
    let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(failed)?;
    if bytes.len() as u64 > limit {
        return Err(refuse(&format!("the file is over {mebibytes} MiB, too large to be a Battleship file")));
    }
    Ok(bytes)
}

/// The path that typed text means: from `folder`, or from home after a `~`.
pub(crate) fn typed_path(folder: &Path, text: &str) -> PathBuf {
    let literal = expanded(folder, text.trim().trim_matches(['"', '\'']));
    // A file dragged into a terminal arrives quoted for a shell. On Windows a backslash is part of the path.
    let words = shlex::split(text).filter(|_| cfg!(unix) && !literal.exists());
    if let Some([word]) = words.as_deref() { expanded(folder, word) } else { literal }
}

fn expanded(folder: &Path, text: &str) -> PathBuf {
    let in_home = text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match in_home.zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
        None => folder.join(text),
    }
}
