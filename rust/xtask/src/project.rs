//! Runs Godot on one of the repository's projects, and judges its log.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::{addon, godot};

pub const ENGINES: [&str; 2] = ["Jolt Physics", "GodotPhysics3D"];

/// Frames after which a headless run gives up: a script error can leave it waiting for ever.
const MAX_FRAMES: &str = "500000";

pub struct Project<'a> {
    shell: &'a Shell,
    godot: PathBuf,
    folder: PathBuf,
}

impl<'a> Project<'a> {
    /// Copies the built addon in, and imports the project.
    pub fn prepare(shell: &'a Shell, folder: &str) -> Result<Self> {
        let project =
            Self { shell, godot: godot::find(shell)?, folder: shell.current_dir().join(folder) };
        addon::copy_into(shell, &project.folder)?;
        // Without this list, the first import of a project with an extension aborts at exit.
        let list = format!("res://{}/traversal.gdextension\n", addon::FOLDER);
        shell.write_file(project.folder.join(".godot/extension_list.cfg"), list)?;
        eprintln!("Importing {folder}");
        project.run_checked(&["--import", "--quiet"])?;
        Ok(project)
    }

    /// Runs it in a window.
    pub fn open(&self, arguments: &[&str]) -> Result<()> {
        let Self { shell, godot, folder } = self;
        Ok(cmd!(shell, "{godot} --path {folder} {arguments...}").run()?)
    }

    /// Runs it faster than real time. It passes if it prints a tally with no failure, and no error.
    pub fn run_headless(&self, engine: &str, arguments: &[&str]) -> Result<()> {
        self.run_with(engine, false, arguments)
    }

    /// [`Project::run_headless`] with physics on its own thread.
    pub fn run_threaded(&self, engine: &str, arguments: &[&str]) -> Result<()> {
        self.run_with(engine, true, arguments)
    }

    fn run_with(&self, engine: &str, threaded: bool, arguments: &[&str]) -> Result<()> {
        eprintln!("Running {} on {engine}", self.folder.display());
        // With more workers than one, a run at full speed starves them and Jolt warns.
        let workers = 1 + u32::from(threaded);
        let settings = format!(
            "[physics]\n3d/physics_engine=\"{engine}\"\n3d/run_on_separate_thread={threaded}\n[threading]\nworker_pool/max_threads={workers}\n"
        );
        let file = self.folder.join("override.cfg");
        self.shell.write_file(&file, settings)?;
        let _removes_it = tempfile::TempPath::try_from_path(file)?;
        let log = self.run_checked(
            &[&["--fixed-fps", "60", "--quit-after", MAX_FRAMES], arguments].concat(),
        )?;
        ensure!(
            log.iter().any(|line| line.ends_with(" passed, 0 failed")),
            "Godot stopped before the end"
        );
        Ok(())
    }

    /// Godot's own check of every script, the addon's included. The project's settings make an
    /// untyped declaration an error.
    pub fn check_types(&self) -> Result<()> {
        eprintln!("Checking the types of the scripts");
        for entry in WalkDir::new(&self.folder) {
            let entry = entry?;
            if entry.path().extension().is_some_and(|extension| extension == "gd") {
                self.run_checked(&["--check-only", "--script", &entry.path().to_string_lossy()])?;
            }
        }
        Ok(())
    }

    /// A script error does not change Godot's exit status, so the log is read too.
    fn run_checked(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let (reader, writer) = std::io::pipe()?;
        let mut child = std::process::Command::new(&self.godot)
            .args(["--headless", "--no-header", "--path"])
            .arg(&self.folder)
            .args(arguments)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let log: Vec<String> = BufReader::new(reader)
            .lines()
            .map_while(Result::ok)
            .inspect(|line| println!("{line}"))
            .collect();
        let status = child.wait()?;
        ensure!(status.success(), "Godot ended with {status}");
        ensure!(!log.iter().any(|line| is_fault(line)), "Godot logged an error");
        Ok(log)
    }
}

fn is_fault(line: &str) -> bool {
    line.starts_with("ERROR") || line.starts_with("SCRIPT ERROR") || line.contains("leaked")
}
