//! Records the README's clip of the town.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::addon;
use crate::project::Project;

const CLIP: &str = "docs/images/town.gif";

/// A small picture in one palette keeps it to under 3 MB.
const FILTERS: &str = "scale=440:-1:flags=lanczos,split[a][b];[a]palettegen=max_colors=48[p];[b][p]paletteuse=dither=none";

pub fn record(shell: &Shell) -> Result<()> {
    let ffmpeg = which::which("ffmpeg").context("recording needs ffmpeg on the PATH")?;
    addon::build(shell)?;
    let scratch = shell.create_temp_dir()?;
    let (first, frames) = (scratch.path().join("frame.png"), scratch.path().join("frame%08d.png"));
    let movie = [
        "--write-movie",
        &first.to_string_lossy(),
        "--fixed-fps",
        "10",
        "--resolution",
        "640x360",
        "res://town/film.tscn",
    ];
    Project::prepare(shell, "godot_project")?.run_drawn(&movie)?;
    cmd!(
        shell,
        "{ffmpeg} -loglevel error -y -framerate 10 -i {frames} -filter_complex {FILTERS} {CLIP}"
    )
    .run()?;
    println!("{CLIP}");
    Ok(())
}
