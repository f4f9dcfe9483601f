//! Reading a file without trusting it, and writing one without tearing it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::Problems;

const MIB: u64 = 1 << 20;

/// Reads a placement, duel or rules file.
pub(crate) fn read_input(path: &Path) -> Result<Vec<u8>, Problems> {
    read_at_most(path, 1)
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

/// Writes a file so that a reader, or a crash, sees either all the old content or all the new.
pub(crate) fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    // Renaming over a link or a device would replace the thing itself.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(content)?;
    file.persist(path)?;
    Ok(())
}
