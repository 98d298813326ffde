//! Has tests/figure/sheets.gd draw its contact sheets.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::addon;
use crate::project::Project;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file with a humanoid, in place of the addon's own.
    model: Option<PathBuf>,
    /// Draw only the acts whose names contain one of these words, with commas between.
    #[arg(long, value_name = "WORDS")]
    only: Option<String>,
    /// Draw what the player sees.
    #[arg(long)]
    first_person: bool,
    /// Draw this clip of the model instead, to compare a gait with.
    #[arg(long, value_name = "NAME", requires = "model", conflicts_with_all = ["only", "first_person"])]
    clip: Option<String>,
}

pub fn draw(shell: &Shell, options: Options) -> Result<()> {
    let folder = shell.create_dir("dist/sheets")?;
    let mut settings = vec![format!("out={}", folder.display())];
    if let Some(model) = options.model {
        ensure!(model.is_file(), "there is no file {}", model.display());
        settings.push(format!("model={}", std::path::absolute(model)?.display()));
    }
    settings.extend(options.only.map(|words| format!("only={words}")));
    settings.extend(options.first_person.then(|| "first_person=1".into()));
    settings.extend(options.clip.map(|name| format!("clip={name}")));
    let mut arguments = vec!["--script", "figure/sheets.gd", "--"];
    arguments.extend(settings.iter().map(String::as_str));
    addon::build(shell)?;
    Project::prepare(shell, "tests")?.run_drawn(&arguments)?;
    println!("{}", folder.display());
    Ok(())
}
