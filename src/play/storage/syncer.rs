//! Forces a game's file to the disk in the background, so that a shot never waits for it.
//!
//! Until that is done, a power cut could leave the file empty. So the last version that did reach the disk
//! keeps a second name, from which [`recover`] brings it back.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::replace::{beside, draft_beside, put_in_place, rename, sync_folder_of};
use crate::formats::Record;
use crate::job::{Job, Waker};

pub(super) const FALLBACK: &str = "synced";

#[derive(Default)]
pub(super) struct Syncer(Arc<(Mutex<State>, Condvar)>);

#[derive(Default)]
struct State {
    /// Only the latest version needs to get there.
    latest: Option<File>,
    is_syncing: bool,
    failure: Option<ErrorKind>,
}

impl Syncer {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces the file at once, and returns the new one, which `waker` is told of when it is on the disk.
    pub(super) fn write(&self, path: &Path, content: &[u8], waker: &Waker) -> io::Result<File> {
        // The last version is open until it is synced, and not every file system there can replace an open file.
        if cfg!(windows) {
            self.wait();
        }
        let draft = draft_beside(path, content)?;
        let (handle, mut state) = (draft.as_file().try_clone()?, self.state());
        if !state.is_syncing {
            fs::hard_link(path, beside(path, FALLBACK)).ok();
        }
        state.latest = Some(put_in_place(draft, path)?);
        if !std::mem::replace(&mut state.is_syncing, true) {
            let (syncer, path, woken) = (Self(self.0.clone()), path.to_owned(), waker.clone());
            Job::start(waker, move || {
                syncer.sync_until_idle(&path);
                woken.wake();
            });
        }
        Ok(handle)
    }

    fn sync_until_idle(&self, path: &Path) {
        let mut state = self.state();
        while let Some(file) = state.latest.take() {
            drop(state);
            // Some network and virtual file systems cannot do it at all.
            let cannot = [ErrorKind::Unsupported, ErrorKind::InvalidInput];
            let failure =
                file.sync_all().err().map(|error| error.kind()).filter(|kind| !cannot.contains(kind));
            sync_folder_of(path);
            state = self.state();
            state.failure = failure;
        }
        if state.failure.is_none() {
            fs::remove_file(beside(path, FALLBACK)).ok();
        }
        state.is_syncing = false;
        self.0.1.notify_all();
    }

    /// What came of the last write, or `None` while it is on its way to the disk.
    pub(super) fn outcome(&self) -> Option<Result<(), ErrorKind>> {
        let state = self.state();
        (!state.is_syncing).then(|| state.failure.map_or(Ok(()), Err))
    }

    pub(super) fn wait(&self) {
        drop(self.0.1.wait_while(self.state(), |state| state.is_syncing));
    }
}

/// Brings back the last synced version of a file that a power cut has torn.
pub(super) fn recover(path: &Path) {
    let fallback = beside(path, FALLBACK);
    if !fallback.exists() {
        return;
    }
    let is_whole = |bytes: Vec<u8>| serde_json::from_slice::<serde::de::IgnoredAny>(&bytes).is_ok();
    if path.is_file() && !fs::read(path).is_ok_and(is_whole) && Record::load(&fallback).is_ok() {
        rename(&fallback, path).ok();
    } else {
        fs::remove_file(fallback).ok();
    }
}
