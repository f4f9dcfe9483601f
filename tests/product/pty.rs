//! A program on a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

/// Only a guard against hanging.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    window: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes_at_start: String,
    pub output: Vec<u8>,
    /// How much of the output [`Self::says`] has gone past.
    heard: usize,
}

/// A window, and `command` to run in it with a plain, known environment.
pub fn prepare(command: &Command, cols: u16, rows: u16) -> (portable_pty::PtyPair, CommandBuilder) {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    builder.env_clear();
    builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    builder.env("TERM", "xterm-256color");
    command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap_or_default()));
    builder.cwd(command.get_current_dir().unwrap_or("/".as_ref()));
    (native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap(), builder)
}

impl Pty {
    pub fn start(command: &Command) -> Self {
        Self::start_in(command, 80, 24)
    }

    /// A size of 0 is what the program is told; the emulator then has 80 by 24.
    pub fn start_in(command: &Command, cols: u16, rows: u16) -> Self {
        let (pair, builder) = prepare(command, cols, rows);
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..length].to_vec()).ok();
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let mut emulator = vt100::Parser::default();
        if let (Ok(rows), Ok(cols)) = (rows.try_into(), cols.try_into()) {
            emulator.screen_mut().set_size(rows, cols);
        }
        Self {
            child,
            window: pair.master,
            keyboard,
            chunks,
            emulator,
            modes_at_start,
            output: Vec::new(),
            heard: 0,
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The program takes no key on an ending or a hand-over until there has been a pause.
    pub fn pause(&mut self) -> &mut Self {
        self.watch_for(Duration::from_millis(900))
    }

    pub fn watch_for(&mut self, time: Duration) -> &mut Self {
        let end = Instant::now() + time;
        while let Ok(chunk) = self.chunks.recv_timeout(end.saturating_duration_since(Instant::now())) {
            self.emulator.process(&chunk);
            self.output.extend(chunk);
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.window.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn id(&self) -> i32 {
        self.child.process_id().unwrap() as i32
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.id()).unwrap(), signal).unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Takes in the next output. Returns false when there will be no more.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        match self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => {
                self.emulator.process(&chunk);
                self.output.extend(chunk);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("gave up waiting at:\n{}", self.screen().contents()),
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_there: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_there(self.screen()) {
            assert!(self.read(deadline), "the program ended at:\n{}", self.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    /// Waits for this text in line mode, after the last that was waited for.
    #[track_caller]
    pub fn says(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(at) =
                self.output[self.heard..].windows(text.len()).position(|it| it == text.as_bytes())
            {
                self.heard += at + text.len();
                return self;
            }
            assert!(self.read(deadline), "no {text:?} before the end:\n{}", self.screen().contents());
        }
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        self.child.wait().unwrap()
    }

    pub fn is_as_found(&self) -> bool {
        let screen = self.screen();
        let is_plain = !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste();
        let has_modes_back = format!("{:?}", self.window.get_termios()) == self.modes_at_start;
        is_plain && has_modes_back && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL).child.wait().ok();
        }
    }
}
