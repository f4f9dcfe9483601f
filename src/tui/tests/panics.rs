//! A panic gives the terminal back. The test runs itself again on a pseudo-terminal, to panic there.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::tui::terminal::{Mouse, Terminal};

const IS_INNER: &str = "BATTLESHIP_TEST_PANICS";

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if std::env::var_os(IS_INNER).is_some() {
        let mut terminal = Terminal::enter().unwrap();
        terminal.listen_to_mouse(Mouse::Drags).unwrap();
        // In another thread, where no unwinding reaches the guard.
        std::thread::spawn(|| panic!("on purpose")).join().ok();
        std::mem::forget(terminal);
        return;
    }
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let modes = pair.master.get_termios();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(IS_INNER, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = Vec::new();
    let mut emulator = vt100::Parser::default();
    pair.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
    emulator.process(&output);

    let screen = emulator.screen();
    assert_eq!(child.wait().unwrap().exit_code(), 101);
    assert!(screen.contents().contains("on purpose"));
    assert!(!screen.alternate_screen() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!(pair.master.get_termios(), modes);
}
