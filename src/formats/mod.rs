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

mod columns;
mod decode;
mod duel;
mod file;
mod kind;
mod level;
mod placement;
mod problem;
mod record;
mod rule_set;
mod rules_file;
mod table;
pub(crate) mod tokens;
mod words;

pub use duel::{Duel, read_duel};
pub use placement::{read_placement, write_placement};
pub use problem::{Problem, Problems};
pub use rule_set::builtin_rules;
pub use rules_file::read_rules;

pub(crate) use duel::{BUILTIN_DUELS, builtin_duel, load_duel};
pub(crate) use file::{read_input, replace_file};
pub(crate) use kind::Kind;
pub use level::Level;
pub(crate) use placement::{CUSTOMARY_FLEET_FILE, Layout};
pub(crate) use record::{Record, Role, Verification};
pub(crate) use rule_set::{classic_rules, load_rules, rules_with_ships};
pub(crate) use tokens::Spelling;
