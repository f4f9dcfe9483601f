//! What a tournament has played so far, kept beside its records until it is over, so that it can carry on.
//!
//! The first line says which tournament it is, and each later one holds a whole stint. A stint starts its players
//! afresh, so playing the missing ones gives the results of a tournament that was never stopped. The records
//! themselves are not read, since any other run may have replaced them.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::archive::at;
use super::tournament::{Stint, StintResult};
use super::{ArchiveError, Tournament};
use crate::formats::tokens::write_fleet;

/// It is hidden, so that the folder's `*` is still its records.
const FILE_NAME: &str = ".tournament";

/// The file in which a tournament notes its progress.
pub(crate) struct Journal {
    pub path: PathBuf,
    file: File,
    finished: HashMap<Stint, StintResult>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    seed: u64,
    terms: Value,
}

/// All that decides the results, apart from the seed.
fn terms_of(Tournament { entrants, terms, .. }: &Tournament) -> Value {
    json!({
        "players": entrants.iter().map(|entrant| &entrant.text).collect::<Vec<_>>(),
        "rules": terms.rules.spec(),
        "fleets": terms.fleets.iter().map(write_fleet).collect::<Vec<_>>(),
        "games": terms.games,
        "series": terms.series,
        "limits": [terms.limits.answer, terms.limits.start_up],
    })
}

impl Journal {
    /// Takes up the folder's journal if it is this tournament's, which then gets its seed. Otherwise begins one.
    pub(crate) fn open(
        folder: &Path,
        tournament: &mut Tournament,
        chosen_seed: Option<u64>,
    ) -> Result<Self, ArchiveError> {
        let path = folder.join(FILE_NAME);
        let terms = terms_of(tournament);
        let bytes = if path.is_file() { at(&path, fs::read(&path))? } else { Vec::new() };
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let heading = lines.next().and_then(|line| serde_json::from_slice::<Heading>(line).ok());
        if let Some(heading) =
            heading.filter(|it| it.terms == terms && chosen_seed.is_none_or(|seed| seed == it.seed))
        {
            tournament.seed = heading.seed;
            // A stint whose line was torn or damaged is played again.
            let entries = lines.filter_map(|line| serde_json::from_slice::<(Stint, StintResult)>(line).ok());
            let finished = entries.filter(|(stint, result)| result.completes(stint)).collect();
            let file = at(&path, File::options().append(true).open(&path))?;
            return Ok(Self { path, file, finished });
        }
        if lines.next().is_some() {
            let why =
                "it holds a stopped tournament with other players or options; delete it to start afresh";
            return at(&path, Err(io::Error::other(why)));
        }
        // It must be a new file, because a tournament that is still running may be adding to the old one.
        fs::remove_file(&path).ok();
        let file = at(&path, File::options().append(true).create_new(true).open(&path))?;
        let journal = Self { path, file, finished: HashMap::new() };
        journal.add("", &Heading { seed: tournament.seed, terms }).map(|()| journal)
    }

    /// How many games need not be played again.
    pub(crate) fn games(&self) -> u64 {
        self.finished.values().map(|result| result.games).fold(0, u64::saturating_add)
    }

    pub(super) fn result_of(&self, stint: &Stint) -> Option<&StintResult> {
        self.finished.get(stint)
    }

    /// The line break comes first, in case the last line was torn.
    pub(super) fn note(&self, stint: &Stint, result: &StintResult) -> Result<(), ArchiveError> {
        self.add("\n", &(stint, result))
    }

    fn add(&self, start: &str, entry: &impl Serialize) -> Result<(), ArchiveError> {
        let json = serde_json::to_string(entry).map_err(io::Error::from);
        // It is one write, since several threads share the file.
        at(&self.path, json.and_then(|json| (&self.file).write_all(format!("{start}{json}").as_bytes())))
    }

    /// For a tournament that is over. The same command then plays a new one.
    pub(crate) fn remove(self) {
        drop(self.file);
        fs::remove_file(self.path).ok();
    }
}
