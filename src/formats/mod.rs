//! Bytes to engine values and back: placement files, duel files and rule sets.
//!
//! Every reader takes a file as people save it, whatever its encoding and line ends, and reports all its
//! [`Problems`] in one go.
//!
//! ```
//! use battleship::formats;
//!
//! let rules = formats::builtin_rules("classic").unwrap();
//! let problems = formats::read_placement(b"Detroyer,G10,H", &rules).unwrap_err();
//! let first = problems.iter().next().unwrap();
//! assert_eq!(first.to_string(), r#"line 1: unknown ship "Detroyer"; did you mean Destroyer?"#);
//! ```

mod decode;
mod duel;
mod file;
#[cfg(feature = "game")]
pub(crate) mod frames;
#[cfg(feature = "game")]
mod invitation;
mod kind;
mod placement;
mod problem;
#[cfg(feature = "game")]
mod record;
mod rule_set;
mod rules_file;
pub(crate) mod tokens;
mod words;

pub(crate) use decode::decode;
pub(crate) use duel::{BUILTIN_DUELS, builtin_duel, load_duel};
pub use duel::{Duel, read_duel};
pub(crate) use file::read_input;
#[cfg(feature = "game")]
pub(crate) use file::typed_path;
#[cfg(feature = "game")]
pub(crate) use invitation::{Code, DEFAULT_PORT, Invitation};
pub(crate) use kind::Kind;
pub(crate) use placement::{CUSTOMARY_FLEET_FILE, Layout};
pub use placement::{read_placement, write_placement};
pub use problem::{Problem, Problems};
#[cfg(feature = "game")]
pub(crate) use record::Record;
pub use rule_set::builtin_rules;
pub(crate) use rule_set::{classic_rules, load_rules, names_of_rules_with_ships, rules_with_ships};
pub use rules_file::read_rules;
#[cfg(feature = "game")]
pub(crate) use rules_file::write_rules;
pub(crate) use tokens::Spelling;

#[doc(hidden)]
pub use crate::ai::Level;

/// The key or the value that well-formed JSON was refused for, which is the sign of a later release.
#[cfg(feature = "game")]
pub(crate) fn unknown_word(error: &serde_json::Error) -> Option<String> {
    let message = error.to_string();
    let rest =
        message.strip_prefix("unknown field `").or_else(|| message.strip_prefix("unknown variant `"))?;
    Some(crate::text::quoted(rest.split('`').next()?))
}
