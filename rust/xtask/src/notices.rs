//! The licences of the crates that the library links, from cargo-about.

use anyhow::Result;
use xshell::{Shell, cmd};

const CARGO_ABOUT: &str = "0.9.3";

pub fn generate(shell: &Shell) -> Result<String> {
    let root = crate::places::cache()?.join(format!("cargo-about-{CARGO_ABOUT}"));
    let program = root.join(format!("bin/cargo-about{}", std::env::consts::EXE_SUFFIX));
    if !program.exists() {
        // An optimised build takes minutes longer, and saves half a minute a run.
        cmd!(
            shell,
            "cargo install --locked --debug --features cli --root {root} cargo-about@{CARGO_ABOUT}"
        )
        .run()?;
    }
    // It reads every platform's crates, which a build for one does not download.
    cmd!(shell, "cargo fetch --locked").run()?;
    // Into a file, because it refuses to be piped in PowerShell.
    let scratch = shell.create_temp_dir()?;
    let file = scratch.path().join("notices");
    cmd!(shell, "{program} generate --frozen --fail --manifest-path rust/godot/Cargo.toml")
        .args([
            "--config",
            "rust/xtask/notices/about.toml",
            "rust/xtask/notices/about.hbs",
            "--output-file",
        ])
        .arg(&file)
        .run()?;
    Ok(shell.read_file(file)?)
}
