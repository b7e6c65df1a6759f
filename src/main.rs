//! The `postboard` program.

fn main() -> std::process::ExitCode {
    postboard::server::cli::main()
}
