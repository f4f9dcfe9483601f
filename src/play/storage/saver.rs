//! Saves a game after every move, and keeps two programs from playing the same one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{Shelf, Store};
use crate::formats::{Problems, Record, replace_file};
use crate::text::printable_path;

/// Where a game is saved: in the store, in a file of the player's choice, in both or nowhere.
#[derive(Debug, Default)]
pub(crate) struct Saver {
    stored: Option<Stored>,
    file: Option<PathBuf>,
    is_failing: bool,
    has_warned: bool,
    warning: Option<String>,
}

#[derive(Debug)]
struct Stored {
    path: PathBuf,
    when_finished: PathBuf,
    _lock: Option<Lock>,
}

/// The system releases the lock when the process ends, however it ends.
#[derive(Debug)]
struct Lock(PathBuf, #[expect(dead_code, reason = "held for its lock")] File);

struct InUse;

/// A saved game, loaded to be played on.
pub(crate) struct OpenGame {
    pub record: Record,
    pub saver: Saver,
}

impl Lock {
    /// `Ok(None)` where locks cannot be had at all, as on a read-only disk.
    fn take(game: &Path) -> Result<Option<Self>, InUse> {
        let path = game.with_extension("lock");
        let Ok(file) = File::create(&path) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(path, file))),
            Err(TryLockError::WouldBlock) => Err(InUse),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

impl Stored {
    fn claim(store: &Store, name: impl AsRef<Path>) -> Result<Self, InUse> {
        let path = store.folder(Shelf::Unfinished).join(&name);
        Ok(Self { _lock: Lock::take(&path)?, path, when_finished: store.folder(Shelf::Finished).join(name) })
    }

    fn save(&mut self, json: &[u8], record: &Record) -> io::Result<()> {
        Store::write(&self.path, json)?;
        if record.is_settled() && self.path != self.when_finished {
            self.when_finished.parent().map_or(Ok(()), Store::make_folder)?;
            fs::rename(&self.path, &self.when_finished)?;
            self.path.clone_from(&self.when_finished);
        }
        Ok(())
    }
}

impl OpenGame {
    pub(crate) fn open(store: &Store, path: &Path) -> Result<Self, Problems> {
        let canonical = |path: &Path| fs::canonicalize(path).ok();
        let folder = canonical(path).and_then(|path| Some(path.parent()?.to_owned()));
        let is_stored = folder.is_some() && folder == canonical(&store.folder(Shelf::Unfinished));
        let in_use = |InUse| Problems::single(None, "this game is open in another window");
        // The lock comes first, so that the game cannot move on between reading it and taking it over.
        let stored = path
            .file_name()
            .filter(|_| is_stored)
            .map(|name| Stored::claim(store, name))
            .transpose()
            .map_err(in_use)?;
        let record = Record::load(path)?;
        let file = (stored.is_none() && !record.is_settled()).then(|| path.to_owned());
        Ok(Self { record, saver: Saver { stored, file, ..Saver::default() } })
    }
}

impl Saver {
    pub(super) fn for_new_game(record: &Record, store: Option<&Store>, file: Option<PathBuf>) -> Self {
        let stored = store.and_then(|store| {
            // If this fails, so does the first save, and that is reported.
            Store::make_folder(&store.folder(Shelf::Unfinished)).ok();
            Stored::claim(store, format!("{}-{:08x}.json", record.started_millis(), rand::random::<u32>()))
                .ok()
        });
        Self { stored, file, ..Self::default() }
    }

    pub(super) fn save(&mut self, record: &Record) {
        if self.stored.is_none() && self.file.is_none() {
            return;
        }
        let json = || record.to_json().map_err(io::Error::from);
        let stored =
            self.stored.as_mut().map(|it| (json().and_then(|json| it.save(&json, record)), &it.path));
        let file = self.file.as_ref().map(|path| (json().and_then(|json| replace_file(path, &json)), path));
        let failure =
            [stored, file].into_iter().flatten().find_map(|(result, path)| Some((result.err()?, path)));
        self.is_failing = failure.is_some();
        if let Some((error, path)) = failure.filter(|_| !self.has_warned) {
            self.has_warned = true;
            let folder = printable_path(path.parent().unwrap_or(path));
            self.warning = Some(format!(
                "This game cannot be saved ({}), but play goes on. Check {folder}",
                error.kind()
            ));
        }
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        (self.stored.is_some() || self.file.is_some()) && !self.is_failing
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}
