//! Running the built program.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// `arguments` are split at spaces.
pub fn postboard(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_postboard"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("POSTBOARD_"))
    {
        command.env_remove(name);
    }
    if let Ok(url) = std::fs::read_to_string(folder.join(super::folder::URL_FILE)) {
        command.env("POSTBOARD_DATABASE_URL", url).env("POSTBOARD_SECRET_KEY", super::folder::SECRET_KEY);
    }
    command.env("POSTBOARD_STAND_IN", super::folder::stand_in(folder));
    command.env("POSTBOARD_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
    command.arg("--data").arg(folder).args(["--clock", "2027-01-02T08:15Z"]).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // A program that refuses its arguments never reads its input.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Ran {
    /// What it printed, less the last line end.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }
}
