//! Finds Godot, or installs it once into the user's cache.

mod official;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::debian;
use crate::places::cache;

/// The Debian package, and its program, which is installed beside the editor.
const TEMPLATE: &str = "godot-template-release";

/// The oldest release that opens the demo. The addon alone needs only 4.4.
const OLDEST: (u32, u32) = (4, 6);

/// `$GODOT`, else a recent enough Godot on the PATH, else the cached one.
pub fn find(shell: &Shell) -> Result<PathBuf> {
    if let Some(named) = shell.var_os("GODOT").filter(|named| !named.is_empty()) {
        let path = which::which(&named)
            .with_context(|| format!("GODOT is {named:?}, which is not a program"))?;
        ensure!(
            is_recent(shell, &path),
            "GODOT is {named:?}, which is not Godot {}.{} or later",
            OLDEST.0,
            OLDEST.1
        );
        return Ok(path);
    }
    let mut on_path = ["godot", "godot4"].into_iter().filter_map(|name| which::which(name).ok());
    if let Some(path) = on_path.find(|path| is_recent(shell, path)) {
        return Ok(path);
    }
    install(shell)
}

/// An editor, and the release template that goes with it. `file` is its name among the official ones.
pub fn with_release_template(shell: &Shell, file: &str) -> Result<(PathBuf, PathBuf)> {
    let mut editor = find(shell)?;
    if !editor.with_file_name(TEMPLATE).exists() {
        editor = install(shell)?;
    }
    let template = match editor.with_file_name(TEMPLATE) {
        beside if beside.exists() => beside,
        _ => official::install(official::RELEASES, &official::Build::template(file), &cache()?)?,
    };
    Ok((editor, template))
}

/// An official release, by a tag such as `4.4.1-stable`.
pub fn release(tag: &str) -> Result<PathBuf> {
    official::install(official::RELEASES, &official::Build::for_host(tag)?, &cache()?)
}

fn install(shell: &Shell) -> Result<PathBuf> {
    if !debian::is_host() {
        return release(official::VERSION);
    }
    let programs = |root: &Path| ["godot", TEMPLATE].map(|name| root.join("usr/bin").join(name));
    let prepare = |root: &Path| debian::use_own_libraries(shell, root, &programs(root));
    let packages = ["godot", TEMPLATE, "patchelf"];
    let root = debian::install(
        shell,
        "godot",
        (debian::FORKY, &debian::architecture(), &packages),
        prepare,
    );
    Ok(root.context("could not get Godot; set GODOT to a Godot 4 editor")?.join("usr/bin/godot"))
}

fn is_recent(shell: &Shell, godot: &Path) -> bool {
    let version = cmd!(shell, "{godot} --headless --version").quiet().ignore_stderr().read();
    version.ok().as_deref().and_then(release_of).is_some_and(|release| release >= OLDEST)
}

fn release_of(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.lines().last()?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[test]
fn versions_compare_by_number() {
    assert!(release_of("4.10.stable.official.abc") > Some(OLDEST));
    assert_eq!(release_of("3.2.3.stable.custom_build"), Some((3, 2)));
    assert_eq!(release_of("bash: no such option"), None);
}
