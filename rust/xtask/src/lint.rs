//! The formatters and linters.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

const GDTOOLKIT: &str = "gdtoolkit==4.5.0";

pub fn rust(shell: &Shell) -> Result<()> {
    rustfmt(shell, &["--check"])?;
    for part in
        [["--workspace", "--all-targets"], ["--package=traversal-godot", "--no-default-features"]]
    {
        cmd!(shell, "cargo clippy --locked {part...} -- --deny warnings").run()?;
    }
    Ok(())
}

pub fn format(shell: &Shell) -> Result<()> {
    rustfmt(shell, &[])?;
    let (tools, scripts) = (gdtoolkit(shell)?, scripts()?);
    Ok(cmd!(shell, "{tools}/gdformat {scripts...}").quiet().run()?)
}

fn rustfmt(shell: &Shell, options: &[&str]) -> Result<()> {
    // A macro declares the moves' modules, and rustfmt does not look into one.
    let moves = crate::places::sources(&["rust/core/src/moves"], "rs")?;
    Ok(cmd!(shell, "cargo fmt --all -- {options...} {moves...}").quiet().run()?)
}

fn scripts() -> Result<Vec<PathBuf>> {
    crate::places::sources(&[crate::addon::FOLDER, "godot_project", "tests", "tools"], "gd")
}

pub fn gdscript(shell: &Shell) -> Result<()> {
    let (tools, scripts) = (gdtoolkit(shell)?, &scripts()?);
    eprintln!("Running gdformat and gdlint");
    cmd!(shell, "{tools}/gdformat --check {scripts...}").quiet().run()?;
    Ok(cmd!(shell, "{tools}/gdlint {scripts...}").quiet().run()?)
}

/// The folder with gdformat and gdlint, which are installed once.
fn gdtoolkit(shell: &Shell) -> Result<PathBuf> {
    crate::fetch::python_tools(shell, &[GDTOOLKIT], "gdlint")
}
