//! Makes the humanoid's mesh, whose generator is a Godot project of its own, and its clips.

use anyhow::Result;
use xshell::Shell;

use crate::project::Project;
use crate::{addon, godot};

const FOLDER: &str = "tools/humanoid";

/// `--quit` ends a run that a script error has cut short.
const GENERATE: [&str; 3] = ["--quit", "--script", "generate.gd"];

pub fn write(shell: &Shell) -> Result<()> {
    generator(shell)?.run(&GENERATE).map(drop)
}

/// Checks the generator's types, and that the shipped mesh is what it makes.
pub fn check(shell: &Shell) -> Result<()> {
    let generator = generator(shell)?;
    generator.check_types()?;
    generator.run(&[&GENERATE[..], &["--", "--check"]].concat())?.passed()
}

pub fn record_clips(shell: &Shell) -> Result<()> {
    addon::build(shell)?;
    let file = shell.current_dir().join(addon::FOLDER).join("examples/parts/clips.res");
    let arguments =
        ["--fixed-fps", "240", "--script", "figure/record_clips.gd", "--", &file.to_string_lossy()];
    Project::prepare(shell, "tests")?.run(&arguments)?.passed()
}

fn generator(shell: &Shell) -> Result<Project<'_>> {
    Ok(Project::new(shell, &godot::find(shell)?, shell.current_dir().join(FOLDER)))
}
