//! What a whole escape sequence or a control character means.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::Decoded;

pub(super) fn key(code: KeyCode) -> Decoded {
    Decoded::Event(Event::Key(code.into()))
}

pub(super) fn control(byte: u8) -> Option<Decoded> {
    Some(match byte {
        b'\r' | b'\n' => key(KeyCode::Enter),
        b'\t' => key(KeyCode::Tab),
        0x08 | 0x7f => key(KeyCode::Backspace),
        1..=26 => Decoded::Event(Event::Key(KeyEvent::new(
            KeyCode::Char(char::from(b'a' + byte - 1)),
            KeyModifiers::CONTROL,
        ))),
        _ => return None,
    })
}

/// The key that ends in this letter, after `ESC [` or `ESC O`.
pub(super) fn lettered_key(last: u8) -> Option<Decoded> {
    Some(key(match last {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'H' => KeyCode::Home,
        b'F' => KeyCode::End,
        b'Z' => KeyCode::BackTab,
        b'M' => KeyCode::Enter,
        _ => return None,
    }))
}

/// `ESC [`, then `parameters`, then `last`.
pub(super) fn control_sequence(parameters: &[u8], last: u8) -> Option<Decoded> {
    let text = str::from_utf8(parameters).ok()?;
    let numbers: Vec<u16> =
        text.trim_start_matches('<').split(';').map_while(|number| number.parse().ok()).collect();
    match (last, &numbers[..]) {
        (b'M' | b'm', &[button, column, row]) if text.starts_with('<') => {
            mouse(if last == b'm' { RELEASE } else { button }, column, row)
        }
        (b'R', &[_, column]) => Some(Decoded::CursorColumn(column.checked_sub(1)?)),
        (b'~', [1 | 7, ..]) => Some(key(KeyCode::Home)),
        (b'~', [4 | 8, ..]) => Some(key(KeyCode::End)),
        (b'~', [3, ..]) => Some(key(KeyCode::Delete)),
        (b'~', [5, ..]) => Some(key(KeyCode::PageUp)),
        (b'~', [6, ..]) => Some(key(KeyCode::PageDown)),
        (b'M', _) => None,
        _ => lettered_key(last),
    }
}

const RELEASE: u16 = 3;

/// The column and the row count from one.
pub(super) fn mouse(button: u16, column: u16, row: u16) -> Option<Decoded> {
    const MODIFIER_BITS: u16 = 0b1_1100;
    let kind = match button & !MODIFIER_BITS {
        0 => MouseEventKind::Down(MouseButton::Left),
        RELEASE => MouseEventKind::Up(MouseButton::Left),
        32 => MouseEventKind::Drag(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Decoded::Event(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })))
}
