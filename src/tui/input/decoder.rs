//! Splits the terminal's bytes into keys, wherever a slow link has cut them.
//!
//! crossterm takes an ESC at the end of a read for the Esc key, and the rest of its sequence for typing. Here an
//! ESC waits a moment for more, and a tail that comes later still is thrown away, so no part of it acts as a key.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::sequences::{self, key};

const ESC: u8 = 0x1b;
/// Too short to notice. Once a tail has come too late, the link has shown that it needs longer.
const ESC_WAIT: Duration = Duration::from_millis(50);
const ESC_WAIT_ON_A_SLOW_LINK: Duration = Duration::from_millis(300);
/// For what may be a sequence and may be typing, or the start of a string that never ends.
const DOUBT_WAIT: Duration = Duration::from_millis(500);
const PASTE_WAIT: Duration = Duration::from_secs(5);
const PASTE_END: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 64;
const LONGEST_PASTE: usize = 4096;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::tui) enum Decoded {
    Event(Event),
    CursorColumn(u16),
}

#[derive(Default)]
enum State {
    #[default]
    Ground,
    /// A line feed now belongs to the same Enter.
    AfterReturn,
    /// After this many ESCs in a row.
    Escape(usize),
    /// The ESC before this has been taken for the key.
    AfterEscKey,
    /// And then came `O`, which may be the letter.
    AfterEscKeyAndO,
    /// After `ESC [`.
    Control,
    /// After `ESC O`, or after the Linux console's `ESC [ [`.
    LastLetter {
        is_key: bool,
    },
    /// After `ESC [ M`, which three bytes follow on a terminal without the newer mouse reports.
    OldMouse,
    /// A string from the terminal, up to its terminator.
    Report,
    Paste,
    Utf8,
}

#[derive(Default)]
pub(in crate::tui) struct Decoder {
    state: State,
    pending: Vec<u8>,
    /// Whether the sequence being read has lost its ESC, which has acted already.
    is_orphan: bool,
    is_link_slow: bool,
    decoded: Vec<Decoded>,
}

impl Decoder {
    /// How long to wait for more before calling [`Self::time_out`].
    pub(in crate::tui) fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Escape(_) => Some(if self.is_link_slow { ESC_WAIT_ON_A_SLOW_LINK } else { ESC_WAIT }),
            State::AfterEscKeyAndO | State::Report => Some(DOUBT_WAIT),
            State::Paste => Some(PASTE_WAIT),
            _ => None,
        }
    }

    pub(in crate::tui) fn time_out(&mut self) -> Vec<Decoded> {
        match std::mem::take(&mut self.state) {
            State::Escape(count) => {
                self.state = State::AfterEscKey;
                vec![key(KeyCode::Esc); count]
            }
            State::AfterEscKeyAndO => vec![key(KeyCode::Char('O'))],
            _ => Vec::new(),
        }
    }

    pub(in crate::tui) fn feed(&mut self, bytes: &[u8]) -> Vec<Decoded> {
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        std::mem::take(&mut self.decoded)
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        let is_control = byte < b' ';
        match state {
            State::AfterReturn if byte == b'\n' => State::Ground,
            State::Escape(count) => self.after_escape(count, byte),
            State::AfterEscKey if byte == b'[' => self.begin_orphan(State::Control),
            State::AfterEscKey if byte == b'O' => State::AfterEscKeyAndO,
            State::AfterEscKeyAndO if byte.is_ascii_alphabetic() => self.begin_orphan(State::Ground),
            State::AfterEscKeyAndO => {
                self.decoded.push(key(KeyCode::Char('O')));
                self.in_ground(byte)
            }
            State::Control if !is_control => self.in_control_sequence(byte),
            State::LastLetter { .. } if byte.is_ascii_digit() || byte == b';' => state,
            State::LastLetter { is_key } if !is_control => {
                self.end(sequences::lettered_key(byte).filter(|_| is_key))
            }
            State::OldMouse if !is_control || byte == 0 => self.in_old_mouse(byte),
            State::Report if byte == 0x07 => State::Ground,
            State::Report if !is_control => State::Report,
            State::Paste => self.in_paste(byte),
            State::Utf8 if byte & 0xc0 == 0x80 => self.in_character(byte),
            _ => self.in_ground(byte),
        }
    }

    fn in_ground(&mut self, byte: u8) -> State {
        self.pending.clear();
        self.is_orphan = false;
        match byte {
            ESC => return State::Escape(1),
            0x80.. => return self.in_character(byte),
            b' '..=b'~' => self.decoded.push(key(KeyCode::Char(byte.into()))),
            _ => self.decoded.extend(sequences::control(byte)),
        }
        if byte == b'\r' { State::AfterReturn } else { State::Ground }
    }

    fn after_escape(&mut self, count: usize, byte: u8) -> State {
        let state = match byte {
            ESC => return State::Escape(count + 1),
            b'[' => State::Control,
            b'O' => State::LastLetter { is_key: true },
            b']' | b'P' | b'_' | b'^' => State::Report,
            // Esc and then Enter, or Alt-Enter. Neither is meant to fire.
            b'\r' | b'\n' => {
                self.decoded.extend(vec![key(KeyCode::Esc); count]);
                return State::AfterReturn;
            }
            ..b' ' => return self.in_ground(byte),
            // A key with Alt, which has no job here.
            _ => State::Ground,
        };
        self.decoded.extend(vec![key(KeyCode::Esc); count - 1]);
        state
    }

    fn begin_orphan(&mut self, state: State) -> State {
        (self.is_orphan, self.is_link_slow) = (true, true);
        state
    }

    fn end(&mut self, decoded: Option<Decoded>) -> State {
        self.decoded.extend(decoded.filter(|it| !self.is_orphan || matches!(it, Decoded::CursorColumn(_))));
        State::Ground
    }

    fn in_control_sequence(&mut self, byte: u8) -> State {
        match (&self.pending[..], byte) {
            ([], b'[') => State::LastLetter { is_key: false },
            ([], b'M') => State::OldMouse,
            (b"200", b'~') => {
                self.pending.clear();
                State::Paste
            }
            // rxvt ends some keys with `$`, which elsewhere is not an end.
            ([b'0'..=b'9', ..], b'$') | (_, b'@'..) => {
                self.end(sequences::control_sequence(&self.pending, byte))
            }
            _ => {
                self.pending.extend((self.pending.len() < LONGEST_SEQUENCE).then_some(byte));
                State::Control
            }
        }
    }

    fn in_old_mouse(&mut self, byte: u8) -> State {
        self.pending.push(byte.saturating_sub(b' '));
        let [button, column, row] = self.pending[..] else { return State::OldMouse };
        self.end(sequences::mouse(button.into(), column.into(), row.into()))
    }

    fn in_paste(&mut self, byte: u8) -> State {
        if self.pending.len() >= LONGEST_PASTE + PASTE_END.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        self.pending.push(byte);
        let Some(text) = self.pending.strip_suffix(PASTE_END) else { return State::Paste };
        self.end(Some(Decoded::Event(Event::Paste(String::from_utf8_lossy(text).into()))))
    }

    fn in_character(&mut self, byte: u8) -> State {
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Ok(text) => self.end(text.chars().next().map(|character| key(KeyCode::Char(character)))),
            Err(error) if error.error_len().is_none() => State::Utf8,
            Err(_) => State::Ground,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::fuzz::SEQUENCES;

    fn whole(bytes: &[u8]) -> Vec<Decoded> {
        Decoder::default().feed(bytes)
    }

    #[test]
    fn a_sequence_cut_anywhere_means_the_same_or_if_very_late_nothing() {
        for sequence in SEQUENCES {
            let is_typing = |decoded: &Decoded| matches!(decoded, Decoded::Event(Event::Key(key)) if key.code.as_char().is_some());
            assert!(whole(sequence).len() <= 1 && !whole(sequence).iter().any(is_typing), "{sequence:?}");
            for cut in 1..sequence.len() {
                let mut decoder = Decoder::default();
                assert_eq!(
                    [decoder.feed(&sequence[..cut]), decoder.feed(&sequence[cut..])].concat(),
                    whole(sequence)
                );
            }
            let mut decoder = Decoder::default();
            decoder.feed(&sequence[..1]);
            assert_eq!(decoder.time_out(), [key(KeyCode::Esc)]);
            assert_eq!(
                [decoder.feed(&sequence[1..]), decoder.feed(b"a")].concat(),
                [key(KeyCode::Char('a'))],
                "{sequence:?}"
            );
            decoder.feed(&sequence[..1]);
            assert_eq!(decoder.patience(), Some(ESC_WAIT_ON_A_SLOW_LINK));
        }
    }

    #[test]
    fn keys_are_what_they_were_meant_as() {
        use KeyCode::{Backspace, Char, Enter, Esc, Up};
        for (bytes, keys) in [
            ("\x1b\r", &[Esc][..]),
            ("\x08\x7f", &[Backspace, Backspace]),
            ("\r\n\r", &[Enter, Enter]),
            ("\x1by\x1b]11;rgb:0/0/0\x1b\\\x1b[A", &[Up]),
            ("\x1b\x1b[A", &[Esc, Up]),
            ("ｂС", &[Char('ｂ'), Char('С')]),
        ] {
            assert_eq!(
                whole(bytes.as_bytes()),
                keys.iter().copied().map(key).collect::<Vec<_>>(),
                "{bytes:?}"
            );
        }
    }
}
