//! Runs Godot or an exported game, and judges its log: a script error does not change the exit status.

use std::io::{BufRead, BufReader};
use std::process::Command;

use anyhow::{Result, ensure};

pub struct Log(Vec<String>);

impl Log {
    /// Shows the log as it comes, and fails if it has an error.
    pub fn of(mut command: Command) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        let mut child = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        // It holds the pipe open.
        drop(command);
        let lines = BufReader::new(reader)
            .split(b'\n')
            .map_while(Result::ok)
            .map(|line| String::from_utf8_lossy(&line).trim_end().to_owned());
        let log = Self(lines.inspect(|line| println!("{line}")).collect());
        let status = child.wait()?;
        ensure!(status.success(), "Godot ended with {status}");
        ensure!(!log.0.iter().any(|line| is_fault(line)), "Godot logged an error");
        Ok(log)
    }

    pub fn without_warnings(self) -> Result<Self> {
        ensure!(!self.0.iter().any(|line| line.starts_with("WARNING")), "Godot logged a warning");
        Ok(self)
    }

    /// Fails unless it has a tally with no failure.
    pub fn passed(self) -> Result<()> {
        let passed = self.0.iter().any(|line| line.ends_with(" passed, 0 failed"));
        ensure!(passed, "Godot stopped before the end");
        Ok(())
    }
}

fn is_fault(line: &str) -> bool {
    line.starts_with("ERROR") || line.starts_with("SCRIPT ERROR") || line.contains("leaked")
}
