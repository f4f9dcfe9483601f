//! What the menu remembers from one run to the next.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Store, replace_file};
use crate::ai::Level;
use crate::formats::{builtin_rules, decode, read_input};
use crate::text::{excerpt, printable_path};

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// The name of a built-in rule set, or the path of a file.
    pub rules: PathBuf,
    pub level: Level,
    pub look: Look,
    /// The expert does not learn from games that started before this.
    pub learn_since_millis: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Look {
    pub colours: Colours,
    pub ascii: bool,
    pub mouse: bool,
    pub effects: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colours {
    None,
    Sixteen,
    Full,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            rules: "classic".into(),
            level: Level::default(),
            look: Look::default(),
            learn_since_millis: 0,
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { colours: Colours::Full, ascii: false, mouse: true, effects: true }
    }
}

impl Look {
    /// What is left of these choices where only `limits` are possible.
    pub(crate) fn within(self, limits: Self) -> Self {
        Self {
            colours: self.colours.min(limits.colours),
            ascii: self.ascii || limits.ascii,
            mouse: self.mouse && limits.mouse,
            effects: self.effects && limits.effects,
        }
    }
}

impl Settings {
    fn path(store: &Store) -> PathBuf {
        store.root().join("settings.json")
    }

    /// The stored settings, or why they cannot be used.
    pub(crate) fn read(store: &Store) -> Result<Self, String> {
        let path = Self::path(store);
        if !path.exists() {
            return Ok(Self::default());
        }
        let refusal = |why: String| format!("{} is ignored: {}", printable_path(&path), excerpt(&why, 100));
        let text =
            read_input(&path).and_then(|bytes| decode(&bytes)).map_err(|why| refusal(why.to_string()))?;
        match serde_json::from_str::<Self>(&text) {
            Ok(settings) if settings.version == VERSION => Ok(settings),
            Ok(_) => Err(refusal("it is from a newer battleship".into())),
            Err(why) => Err(refusal(why.to_string())),
        }
    }

    pub(crate) fn load(store: &Store) -> Self {
        Self::read(store).unwrap_or_default()
    }

    /// Changes the stored settings. A file that cannot be understood is set aside, not overwritten.
    pub(crate) fn update(store: &Store, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        let (path, stored) = (Self::path(store), Self::read(store));
        if stored.is_err() {
            fs::rename(&path, path.with_extension("json.unreadable"))?;
        }
        let mut settings = stored.unwrap_or_default();
        change(&mut settings);
        Store::make_folder(store.root())?;
        replace_file(&path, &serde_json::to_vec_pretty(&settings)?)
    }

    /// Remembers a rule set by its name, or a file by a path that holds in any folder.
    pub(crate) fn choose_rules(&mut self, name_or_file: &Path) {
        let is_builtin = name_or_file.to_str().and_then(builtin_rules).is_some();
        let absolute = std::path::absolute(name_or_file).ok().filter(|_| !is_builtin);
        self.rules = absolute.unwrap_or_else(|| name_or_file.into());
    }

    pub(crate) fn reset_learning(&mut self) {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
        self.learn_since_millis = now.map_or(0, |since| since.as_millis() as u64 + 1);
    }
}
