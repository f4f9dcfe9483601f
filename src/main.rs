//! The `battleship` program.

/// musl's own allocator makes the expert and the arena several times slower.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    battleship::run()
}
