//! The project's commands: `cargo xtask --help`.

mod addon;
mod clip;
mod cross;
mod debian;
mod fetch;
mod godot;
mod humanoid;
mod lint;
mod log;
#[cfg(test)]
mod manual;
mod notices;
mod package;
mod package_test;
mod places;
mod project;
mod sheets;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

use package::Prebuilt;
use project::{ENGINES, Project};

const ENGINE_FREE: [&str; 5] = [
    "--package=traversal-core",
    "--package=traversal-nav",
    "--package=traversal-net",
    "--package=traversal-limbs",
    "--package=traversal-pose",
];

#[derive(Parser)]
#[command(name = "cargo xtask", about)]
enum Task {
    /// Builds the optimised library into addons/traversal/bin/.
    Build,
    /// Opens the town and the gym. With no display, an autopilot plays them instead.
    Demo {
        /// Let the autopilot play every route and station, and fail if it misses one.
        #[arg(long)]
        tour: bool,
    },
    /// Runs the linters, the Rust tests, tests/ and the tour on both physics engines, and tries the zip.
    Test {
        /// Run only the tests in tests/ whose "file/name" contains this, or with "package" only try the zip.
        only: Option<String>,
    },
    /// Formats the Rust and the GDScript.
    Format,
    /// Writes the zip to install into dist/.
    Package {
        /// Build the libraries for Linux x86-64 and arm64, Windows, macOS and the web, with a toolchain that it installs.
        #[arg(long)]
        all: bool,
        /// Pack these libraries, and without --all build none: one in each subfolder, which is named as in a .gdextension file (linux.x86_64, windows.x86_64, macos).
        #[arg(long, value_name = "FOLDER")]
        libraries: Option<PathBuf>,
    },
    /// Tries a zip in real Godot on this machine.
    TryZip(package_test::Options),
    /// Tries a zip's libraries for the other desktops and the web, as far as Debian on x86-64 can.
    TryPlatforms(cross::Options),
    /// Records the README's clip. It needs ffmpeg, and a display or xvfb-run.
    Clip,
    /// Prints what things cost, as ratios to a baseline in the same run.
    Bench,
    /// Draws a figure in every move, as contact sheets in dist/sheets/.
    Sheets(sheets::Options),
    /// Rewrites the humanoid's mesh in the addon, from the generator in tools/humanoid/.
    Humanoid,
    /// Records the clips of the action example again, from the animator.
    ExampleClips,
    /// Prints the path of the Godot that the other commands use, installing it if need be.
    Godot,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(places::root()?);
    match task {
        Task::Build => addon::build(&shell).map(drop),
        Task::Demo { tour } => demo(&shell, tour),
        Task::Test { only } => test(&shell, only),
        Task::Format => lint::format(&shell),
        Task::Package { all: true, libraries } => {
            package(&shell, Some(cross::build(&shell, libraries.as_deref())?))
        }
        Task::Package { libraries, .. } => {
            let folder = libraries.map(std::path::absolute).transpose()?;
            package(&shell, folder.map(|folder| Prebuilt { folder, notice: String::new() }))
        }
        Task::TryZip(options) => package_test::run_on(&shell, options),
        Task::TryPlatforms(options) => cross::try_zip(&shell, options),
        Task::Clip => clip::record(&shell),
        Task::Bench => bench(&shell),
        Task::Sheets(options) => sheets::draw(&shell, options),
        Task::Humanoid => humanoid::write(&shell),
        Task::ExampleClips => humanoid::record_clips(&shell),
        Task::Godot => godot::find(&shell).map(|path| println!("{}", path.display())),
    }
}

fn demo(shell: &Shell, tour: bool) -> Result<()> {
    addon::build(shell)?;
    let demo = Project::prepare(shell, "godot_project")?;
    if demo.has_display() {
        demo.open(if tour { &["--", "--tour"] } else { &[] })
    } else {
        eprintln!("There is no display, so the autopilot plays.");
        demo.run_headless(ENGINES[0], &["--", "--tour"])
    }
}

fn package(shell: &Shell, libraries: Option<Prebuilt>) -> Result<()> {
    println!("{}", package::write(shell, libraries.as_ref(), Path::new("dist"))?.display());
    Ok(())
}

fn test(shell: &Shell, only: Option<String>) -> Result<()> {
    if only.as_deref() == Some("package") {
        return package_test::run(shell);
    }
    if only.is_none() {
        lint::rust(shell)?;
        lint::gdscript(shell)?;
        humanoid::check(shell)?;
        cmd!(shell, "cargo test --locked").args(ENGINE_FREE).run()?;
        // Unlike the core's tests, these are not worth an optimised build.
        cmd!(shell, "cargo test --locked --package xtask --profile dev").run()?;
    }
    addon::build(shell)?;
    let tests = Project::prepare(shell, "tests")?;
    for engine in ENGINES {
        tests.run_headless(engine, &["--script", "run.gd", "--", only.as_deref().unwrap_or("")])?;
    }
    if only.is_none() {
        for engine in ENGINES {
            for word in ["real_", "presets/", "orbit/", "online/moves", "npcs/mechanisms"] {
                tests.run_threaded(engine, &["--script", "run.gd", "--", word])?;
            }
        }
        tests.run_headless(ENGINES[0], &["--editor", "--", "--editor-tests"])?;
        let demo = Project::prepare(shell, "godot_project")?;
        demo.check_types()?;
        ENGINES.into_iter().try_for_each(|engine| demo.run_headless(engine, &["--", "--tour"]))?;
        ENGINES
            .into_iter()
            .try_for_each(|engine| demo.run_headless(engine, &["res://multiplayer/trial.tscn"]))?;
        package_test::run(shell)?;
    }
    Ok(())
}

fn bench(shell: &Shell) -> Result<()> {
    addon::build(shell)?;
    let tests = Project::prepare(shell, "tests")?;
    ENGINES.into_iter().try_for_each(|engine| {
        tests.run_headless(engine, &["--script", "run.gd", "--", "--bench"])
    })?;
    let demo = Project::prepare(shell, "godot_project")?;
    ENGINES.into_iter().try_for_each(|engine| demo.run_headless(engine, &["--", "--count-queries"]))
}
