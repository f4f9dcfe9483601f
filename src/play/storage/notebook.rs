//! Small JSON files in the data folder, each with a version.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Store, replace_file};
use crate::text::{excerpt, printable_path};

const VERSION: u32 = 1;

pub(in crate::play) trait Notebook: Default + Serialize + DeserializeOwned {
    const FILE: &str;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

impl Store {
    fn notebook<T: Notebook>(&self) -> PathBuf {
        self.root().join(T::FILE)
    }

    /// One that is not there yet is empty.
    pub(in crate::play) fn read<T: Notebook>(&self) -> Result<T, String> {
        let path = self.notebook::<T>();
        if !path.exists() {
            return Ok(T::default());
        }
        let refusal = |why: String| {
            format!("{} cannot be read, and is left as found: {}", printable_path(&path), excerpt(&why, 80))
        };
        let bytes = std::fs::read(&path).map_err(|why| refusal(why.to_string()))?;
        match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)) {
            Ok(Versioned { version: VERSION, content }) => Ok(content),
            Ok(_) => Err(refusal("it is from a newer battleship".into())),
            Err(why) => Err(refusal(why.to_string())),
        }
    }

    pub(in crate::play) fn write<T: Notebook>(&self, content: &T) -> Result<(), String> {
        let (path, versioned) = (self.notebook::<T>(), Versioned { version: VERSION, content });
        Self::make_folder(self.root())
            .and_then(|()| replace_file(&path, &serde_json::to_vec(&versioned)?))
            .map_err(|error| format!("{} cannot be saved ({})", printable_path(&path), error.kind()))
    }

    /// It is read afresh, since another window may have changed it, and one that cannot be read is not written over.
    pub(in crate::play) fn change<T: Notebook>(&self, change: impl FnOnce(&mut T)) -> Result<(), String> {
        let mut content = self.read()?;
        change(&mut content);
        self.write(&content)
    }
}
