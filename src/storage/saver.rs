//! Saves a game after every move: in the store, in a file of the player's choice, in both or nowhere.
//!
//! A save is one job, so that a slow disk never stops the screen. Only one runs at a time.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::game_file::GameFile;
use super::open::take_record_file;
use super::replace::{folder_of, rename};
use super::{SavedGame, Shelf, Store};
use crate::contest::Contest;
use crate::job::{Job, Waker};
use crate::net::Connection;
use crate::text::printable_path;

/// Which new games go into the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Storing {
    Everything,
    /// These are stored only until they are settled. Otherwise their players could not come back to it.
    OnlyNetworkGames,
}

/// Why a game is not on the disk.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this game cannot be saved in {} ({cause})", printable_path(folder))]
pub(crate) struct SaveError {
    cause: String,
    folder: PathBuf,
}

/// What came of a save.
enum SaveResult {
    Saved,
    NotWanted,
    Failed(SaveError),
}

/// Writes one game to its files.
pub(crate) struct Saver {
    files: Arc<Files>,
    saving: Option<Job<SaveResult>>,
    last: SaveResult,
}

struct Files {
    stored: Option<StoredGame>,
    /// The file that `--record` names.
    copy: Option<GameFile>,
}

/// A game's file among the unfinished games of the store.
pub(super) struct StoredGame {
    pub file: GameFile,
    pub store: Store,
    pub storing: Storing,
}

impl SaveResult {
    fn of(written: io::Result<()>, file: &GameFile) -> Self {
        let Err(error) = written else { return Self::Saved };
        let cause = error.get_ref().map_or_else(|| error.kind().to_string(), ToString::to_string);
        Self::Failed(SaveError { cause, folder: folder_of(file.path()).into() })
    }
}

impl StoredGame {
    fn save(&self, record: &SavedGame) -> SaveResult {
        let is_wanted = self.storing == Storing::Everything;
        if is_wanted {
            SaveResult::of(self.write(record), &self.file)
        } else if !record.contest.is_settled() && self.write(record).is_ok() {
            SaveResult::Saved
        } else {
            // Nobody asked for this copy, so the game does without it rather than keep an old one.
            self.file.remove();
            SaveResult::NotWanted
        }
    }

    fn write(&self, record: &SavedGame) -> io::Result<()> {
        self.store.make_shelf(Shelf::Unfinished)?;
        self.file.write(record)?;
        if record.contest.is_settled() {
            let path = self.file.path();
            rename(
                path,
                &self.store.make_shelf(Shelf::Finished)?.join(path.file_name().unwrap_or_default()),
            )?;
        }
        Ok(())
    }
}

impl Files {
    fn iter(&self) -> impl Iterator<Item = &GameFile> {
        self.stored.iter().map(|stored| &stored.file).chain(&self.copy)
    }

    fn save(&self, mut record: SavedGame) -> SaveResult {
        let copied =
            self.copy.as_ref().map_or(SaveResult::NotWanted, |it| SaveResult::of(it.write(&record), it));
        record.copy = self.copy.as_ref().filter(|_| !record.contest.is_settled()).map(|it| it.path().into());
        match (self.stored.as_ref().map_or(SaveResult::NotWanted, |it| it.save(&record)), copied) {
            (SaveResult::NotWanted, copied) | (SaveResult::Saved, copied @ SaveResult::Failed(_)) => copied,
            (stored, _) => stored,
        }
    }
}

impl Saver {
    pub(super) fn new(stored: Option<StoredGame>, copy: Option<GameFile>) -> Self {
        let last = if stored.is_some() || copy.is_some() { SaveResult::Saved } else { SaveResult::NotWanted };
        Self { files: Arc::new(Files { stored, copy }), saving: None, last }
    }

    /// A saver that writes nothing.
    pub(crate) fn nowhere() -> Self {
        Self::new(None, None)
    }

    /// Also returns what the player should be told about the `--record` file.
    pub(crate) fn for_new_game(
        contest: &Contest,
        store: &Store,
        storing: Storing,
        record_file: Option<&Path>,
    ) -> (Self, Option<String>) {
        let mut stored = None;
        if storing == Storing::Everything || contest.far_fleet().is_some() {
            let name = format!("{}-{:08x}.json", contest.started_millis(), rand::random::<u32>());
            // If this fails, so does the first save, and that is reported.
            store.make_shelf(Shelf::Unfinished).ok();
            let file = GameFile::hold(&store.folder(Shelf::Unfinished).join(name)).ok();
            stored = file.map(|file| StoredGame { file, store: store.clone(), storing });
        }
        let (copy, notice) = record_file.map(|path| take_record_file(path, store)).unwrap_or_default();
        (Self::new(stored, copy), notice)
    }

    /// For a new game that has a file of its own in the data folder. Also returns why it cannot have that, if so.
    pub(crate) fn only_in(path: &Path) -> (Self, Option<String>) {
        // If this fails, so does the first save, and that is reported.
        Store::make_folder(folder_of(path)).ok();
        let file = GameFile::hold(path).ok().filter(|_| !path.exists());
        let notice =
            file.is_none().then(|| "Another window has begun this battle, so this one does not count".into());
        (Self::new(None, file), notice)
    }

    /// Whether another window has shown this game's odds.
    pub(crate) fn was_reviewed(&self) -> bool {
        self.files.iter().any(GameFile::was_reviewed)
    }

    /// Begins a save, once the one before it has ended.
    pub(crate) fn save(&mut self, contest: &Contest, connection: Option<Connection>, waker: &Waker) {
        self.wait(Duration::MAX);
        if self.files.iter().next().is_some() {
            let files = self.files.clone();
            let record = SavedGame { contest: contest.clone(), connection, copy: None };
            self.saving = Some(Job::start(waker, move || files.save(record)));
        }
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Gives the save that is under way this long to end.
    pub(crate) fn wait(&mut self, patience: Duration) {
        if let Some(outcome) = self.saving.as_ref().and_then(|job| job.wait_for(patience)) {
            self.last = outcome;
            self.saving = None;
        }
    }

    /// Why the last save that ended has failed, if it has.
    pub(crate) fn failure(&self) -> Option<&SaveError> {
        if let SaveResult::Failed(error) = &self.last { Some(error) } else { None }
    }

    /// Whether leaving now would lose nothing.
    pub(crate) fn is_up_to_date(&self) -> bool {
        matches!(self.last, SaveResult::Saved)
    }

    /// The file that `battleship resume` must be given, if it would not find the game by itself.
    pub(crate) fn file_to_name(&self) -> Option<&Path> {
        self.files.copy.as_ref().map(GameFile::path).filter(|_| self.files.stored.is_none())
    }

    /// Forgets a game that never began.
    pub(crate) fn discard(&mut self) {
        self.wait(Duration::MAX);
        self.files.iter().for_each(GameFile::remove);
        *self = Self::nowhere();
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.wait(Duration::MAX);
    }
}
