//! Tells a key with Alt from Esc and then that key.
//!
//! A Unix terminal sends both as the same bytes, and tmux joins Esc to any key that follows within half a second.
//! Only the screen can say which is likelier, and which mistake would do harm.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys::{Keymap, edit_for};

/// The keys to act on for one that has arrived.
pub(in crate::tui) fn meant_by(key: KeyEvent, keymap: Keymap) -> Vec<KeyEvent> {
    if !cfg!(unix) || key.modifiers != KeyModifiers::ALT {
        return vec![key];
    }
    let esc = KeyCode::Esc.into();
    match key.code {
        // Neither a shot nor a surrender can be taken back, so neither rests on a guess.
        KeyCode::Enter | KeyCode::Char('y' | 'Y') => vec![esc],
        _ if keymap.takes_text() && edit_for(key).is_some() => vec![key],
        code if matches!(code, KeyCode::Char(_)) || keymap.is_near_a_shot() => vec![esc, code.into()],
        // This is Shift-Tab on the Linux console.
        KeyCode::Tab => vec![KeyCode::BackTab.into()],
        code => vec![code.into()],
    }
}
