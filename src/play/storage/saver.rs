//! Saves a game after every move: in the store, in a file of the player's choice, in both or nowhere.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::game_file::GameFile;
use super::{Shelf, Store};
use crate::contest::{Contest, Opposition};
use crate::formats::Record;
use crate::formats::frames::Connection;
use crate::job::Waker;
use crate::text::printable_path;

/// Whether new games go into the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    Stored,
    /// A network game is stored all the same until it is settled, or its player could not come back to it.
    Unstored,
}

/// How far the last save has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Saving {
    /// Written, and on its way to the disk.
    Syncing,
    /// On the disk, or not meant to be saved at all.
    Done,
    Failed(SaveError),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this game cannot be saved in {} ({kind})", printable_path(folder))]
pub(crate) struct SaveError {
    kind: ErrorKind,
    folder: PathBuf,
}

#[derive(Default)]
pub(crate) struct Saver {
    pub(super) stored: Option<StoredGame>,
    pub(super) file: Option<GameFile>,
    pub(super) failure: Option<SaveError>,
}

pub(super) struct StoredGame {
    pub file: GameFile,
    pub store: Store,
    pub keeping: Keeping,
}

impl SaveError {
    fn new(kind: ErrorKind, path: &Path) -> Self {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self { kind, folder: folder.into() }
    }
}

impl StoredGame {
    fn save(&mut self, record: &Record, waker: &Waker) -> io::Result<()> {
        self.store.make_shelf(Shelf::Unfinished)?;
        self.file.write(record, waker)?;
        if record.contest.is_settled() && self.keeping == Keeping::Stored {
            let finished = self.store.make_shelf(Shelf::Finished)?;
            self.file.move_to(&finished.join(self.file.path().file_name().unwrap_or_default()))?;
        }
        Ok(())
    }
}

impl Saver {
    pub(crate) fn for_new_game(contest: &Contest, store: &Store, keeping: Keeping) -> Self {
        if keeping == Keeping::Unstored && contest.opposition() != Opposition::Network {
            return Self::default();
        }
        let name = format!("{}-{:08x}.json", contest.started_millis(), rand::random::<u32>());
        // If this fails, so does the first save, and that is reported.
        store.make_shelf(Shelf::Unfinished).ok();
        let file = GameFile::hold(&store.folder(Shelf::Unfinished).join(name)).ok();
        Self {
            stored: file.map(|file| StoredGame { file, store: store.clone(), keeping }),
            ..Self::default()
        }
    }

    fn files(&self) -> impl Iterator<Item = &GameFile> {
        self.stored.iter().map(|stored| &stored.file).chain(&self.file)
    }

    /// Whether another window has shown this game's odds.
    pub(crate) fn was_reviewed(&self) -> bool {
        self.files().any(GameFile::was_reviewed)
    }

    pub(crate) fn save(&mut self, contest: &Contest, connection: Option<Connection>, waker: &Waker) {
        self.failure = None;
        if self.files().next().is_none() {
            return;
        }
        let mut record = Record { contest: contest.clone(), connection, copy: None };
        if let Some(file) = &mut self.file {
            self.failure =
                file.write(&record, waker).err().map(|error| SaveError::new(error.kind(), file.path()));
            record.copy = Some(file.path().to_owned()).filter(|_| !contest.is_settled());
        }
        let Some(stored) = &mut self.stored else { return };
        match (stored.save(&record, waker), stored.keeping) {
            (Ok(()), Keeping::Unstored) if contest.is_settled() => self.remove_stored(),
            (Ok(()), _) => {}
            // Nobody asked for this copy, so the game does without.
            (Err(_), Keeping::Unstored) => self.remove_stored(),
            (Err(error), Keeping::Stored) => {
                self.failure = Some(SaveError::new(error.kind(), stored.file.path()));
            }
        }
    }

    pub(crate) fn saving(&self) -> Saving {
        if let Some(failure) = &self.failure {
            return Saving::Failed(failure.clone());
        }
        for file in self.files() {
            match file.synced() {
                None => return Saving::Syncing,
                Some(Err(kind)) => return Saving::Failed(SaveError::new(kind, file.path())),
                Some(Ok(())) => {}
            }
        }
        Saving::Done
    }

    pub(crate) fn wait_for_disk(&self) {
        self.files().for_each(GameFile::wait_for_disk);
    }

    /// Whether leaving now would lose nothing.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.files().next().is_some() && !matches!(self.saving(), Saving::Failed(_))
    }

    /// The file that `battleship resume` must be given, if it would not find the game by itself.
    pub(crate) fn file_to_name(&self) -> Option<&Path> {
        self.file.as_ref().map(GameFile::path).filter(|_| self.stored.is_none())
    }

    /// Forgets a game that never began.
    pub(crate) fn discard(&mut self) {
        self.remove_stored();
        if let Some(file) = self.file.take() {
            file.remove();
        }
    }

    fn remove_stored(&mut self) {
        if let Some(stored) = self.stored.take() {
            stored.file.remove();
        }
    }
}
