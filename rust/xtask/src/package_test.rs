//! Tries the zip as a game developer would: in an empty project, in another folder, and exported.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::log::{Log, PATIENCE};
use crate::project::{ENGINES, FAST, Project};
use crate::{addon, godot, package};

/// An export for macOS needs the name and the texture format.
const EMPTY_PROJECT: &str = r#"config_version=5
[application]
config/name="game"
run/main_scene="res://game.tscn"
[rendering]
textures/vram_compression/import_etc2_astc=true
"#;

const OTHER_FOLDER: &str = "third party/climbing";

const SHIPPED: [&str; 7] = [
    "LICENSE",
    "README.md",
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "docs/getting-started.md",
    "traversal.gdextension.uid",
    "traversal_input.gd.uid",
];

#[derive(clap::Args)]
pub struct Options {
    zip: PathBuf,
    /// Download this official Godot, such as 4.4.1-stable. Without it, tests/ is run on the zip too.
    #[arg(long, value_name = "TAG")]
    godot: Option<String>,
}

/// Tries a zip that it makes of this machine's library.
pub fn run(shell: &Shell) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let zip = package::write(shell, None, scratch.path())?;
    play(shell, &zip, &godot::find(shell)?, scratch.path())?;
    move_in_editor(shell, &scratch.path().join("game"))?;
    export(shell, scratch.path())
}

pub fn run_on(shell: &Shell, options: Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let editor = options.godot.as_deref().map_or_else(|| godot::find(shell), godot::release)?;
    play(shell, &options.zip, &editor, scratch.path())?;
    // The tests themselves need Godot 4.6.
    if options.godot.is_none() {
        let addon = scratch.path().join("game").join(addon::FOLDER);
        let tests = Project::with_addon(shell, &editor, "tests", &addon)?;
        ENGINES
            .into_iter()
            .try_for_each(|engine| tests.run_headless(engine, &["--script", "run.gd"]))?;
        export(shell, scratch.path())?;
    }
    Ok(())
}

fn play(shell: &Shell, zip: &Path, editor: &Path, scratch: &Path) -> Result<()> {
    for (name, place) in [("game", addon::FOLDER), ("moved", OTHER_FOLDER)] {
        let folder = scratch.join(name);
        unpack(shell, zip, &folder, place)?;
        let project = Project::new(shell, editor, folder);
        project.run(&["--import", "--quiet"])?.without_warnings()?;
        for engine in ENGINES {
            project.run_headless(engine, &[])?;
        }
    }
    Ok(())
}

/// The editor has to outlive the move, and start cleanly after it.
fn move_in_editor(shell: &Shell, project: &Path) -> Result<()> {
    let plugin = shell.create_dir(project.join("addons/mover"))?;
    for file in ["plugin.cfg", "mover.gd"] {
        shell.copy_file(Path::new("tests/game").join(file), &plugin)?;
    }
    let enabled =
        "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/mover/plugin.cfg\")\n";
    shell.write_file(project.join("project.godot"), [EMPTY_PROJECT, enabled].concat())?;
    let project = Project::new(shell, &godot::find(shell)?, project.into());
    project.run_headless(ENGINES[0], &["--editor", "--", "--move"])?;
    project.run(&["--import", "--quiet"])?;
    project.run_headless(ENGINES[0], &[])
}

/// Makes a project of the game in `tests/game/`, with the addon at `place`.
fn unpack(shell: &Shell, zip: &Path, project: &Path, place: &str) -> Result<()> {
    package::unpack(zip, project)?;
    shell.remove_path(project.join(package::SPARE_FILE.0))?;
    ensure!(shell.read_dir(project)? == [project.join("addons")], "the zip has more than addons/");
    let addon = project.join(place);
    shell.create_dir(addon.parent().unwrap_or(project))?;
    if place != addon::FOLDER {
        std::fs::rename(project.join(addon::FOLDER), &addon)?;
    }
    check_contents(shell, &addon)?;
    shell.write_file(project.join("project.godot"), EMPTY_PROJECT)?;
    for file in ["game.tscn", "game.gd"] {
        shell.copy_file(Path::new("tests/game").join(file), project)?;
    }
    Ok(())
}

fn check_contents(shell: &Shell, addon: &Path) -> Result<()> {
    for file in SHIPPED {
        ensure!(addon.join(file).is_file(), "the zip has no {file}");
    }
    let notices = shell.read_file(addon.join("THIRD-PARTY-NOTICES.txt"))?;
    for words in ["godot-core", "Mozilla Public License Version 2.0", "rapier3d"] {
        ensure!(notices.contains(words), "the notices leave out {words}");
    }
    let manifest = shell.read_file(addon.join("traversal.gdextension"))?;
    let listed = manifest.split('"').filter(|path| path.starts_with("bin/"));
    let mut listed: Vec<_> = listed.map(|path| addon.join(path)).collect();
    listed.sort();
    ensure!(listed == shell.read_dir(addon.join("bin"))?, "the manifest lists {listed:?}");
    Ok(())
}

/// How a game is exported for the system that this runs on.
struct Host {
    platform: &'static str,
    architecture: &'static str,
    template: &'static str,
    /// What is exported, and the program to start.
    export: &'static str,
    program: &'static str,
}

impl Host {
    fn here() -> Self {
        let (platform, architecture, template, export) = match (OS, ARCH) {
            ("windows", _) => {
                ("Windows Desktop", "x86_64", "windows_release_x86_64.exe", "game.exe")
            }
            ("macos", _) => ("macOS", "universal", "macos.zip", "game.app"),
            (_, "aarch64") => ("Linux", "arm64", "linux_release.arm64", "game.arm64"),
            _ => ("Linux", "x86_64", "linux_release.x86_64", "game.x86_64"),
        };
        let program = if OS == "macos" { "game.app/Contents/MacOS/game" } else { export };
        Self { platform, architecture, template, export, program }
    }
}

/// Exports the moved game with each of its presets, and plays it.
fn export(shell: &Shell, scratch: &Path) -> Result<()> {
    let (project, out, host) = (&scratch.join("moved"), &scratch.join("exported"), Host::here());
    let (editor, template) = godot::with_release_template(shell, host.template)?;
    eprintln!("Exporting with {}", template.display());
    let presets = shell
        .read_file("tests/game/export_presets.cfg")?
        .replace("FILTER", &manuals_filter(shell)?.replace(addon::FOLDER, OTHER_FOLDER))
        .replace("ADDON", OTHER_FOLDER)
        .replace("PLATFORM", host.platform)
        .replace("ARCHITECTURE", host.architecture)
        .replace("TEMPLATE", &template.to_string_lossy().replace('\\', "/"));
    shell.write_file(project.join("export_presets.cfg"), presets)?;
    let mut games = Vec::new();
    for preset in ["Everything", "Selected scenes"] {
        let game = shell.create_dir(out.join(preset))?.join(host.export);
        Project::new(shell, &editor, project.into())
            .run(&["--quiet", "--export-release", preset, &game.to_string_lossy()])?
            .without_warnings()?;
        games.push(game.with_file_name(host.program));
    }
    // So that the games can rely on nothing but what was exported.
    shell.remove_path(project)?;
    games.into_iter().try_for_each(|game| {
        let mut command = Command::new(game);
        command.current_dir(out).arg("--headless").args(FAST).args(["--", "--exported"]);
        Log::of(command, PATIENCE)?.without_warnings()?.passed()
    })
}

/// The filter that the manual gives for an export of selected scenes.
fn manuals_filter(shell: &Shell) -> Result<String> {
    let manual = shell.read_file("docs/getting-started.md")?;
    let filter = manual.lines().find(|line| line.contains("/*.gdextension"));
    filter.map(str::to_owned).context("the manual has no export filter")
}
