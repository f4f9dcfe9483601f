//! The decoder of keys, for [`crate::fuzz`].

use super::input::Decoder;

pub(crate) const SEQUENCES: [&[u8]; 15] = [
    b"\x1b[A",
    b"\x1bOA",
    b"\x1b[1;5C",
    b"\x1b[5~",
    b"\x1b[Z",
    b"\x1b[<0;60;8M",
    b"\x1b[<35;60;8M",
    b"\x1b[<0;60;8m",
    b"\x1b[M qy",
    b"\x1b[[A",
    b"\x1b[7$",
    b"\x1bOP",
    b"\x1b[?62;4c",
    b"\x1b[200~q\ry\x1b[A\x1b[201~",
    b"\x1b[I",
];

/// Where a read ends changes nothing, and after any noise Ctrl-C still quits.
pub(crate) fn keys(bytes: &[u8]) {
    let (mut whole, mut piecemeal, mut slow) = <(Decoder, Decoder, Decoder)>::default();
    assert_eq!(whole.feed(bytes), bytes.chunks(1).flat_map(|byte| piecemeal.feed(byte)).collect::<Vec<_>>());
    for piece in bytes.chunks(1 + bytes.len() % 5) {
        slow.feed(piece);
        slow.time_out();
    }
    for mut decoder in [whole, slow] {
        decoder.time_out();
        assert_eq!(decoder.feed(b"\x03").pop(), Decoder::default().feed(b"\x03").pop());
    }
}
