//! Reads the source for what the compiler does not check about moves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use traversal_core::MOVE_KEYS;
use walkdir::WalkDir;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each Rust and GDScript file under `folder`, by its path from there, without its comments.
pub fn code_under(folder: &Path) -> Vec<(PathBuf, String)> {
    let files = WalkDir::new(folder).into_iter().map(|it| it.unwrap().into_path());
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let is_comment =
            |line: &&str| ["//", "# ", "##"].iter().any(|it| line.trim().starts_with(it));
        let code: Vec<_> = text.lines().filter(|line| !is_comment(line)).collect();
        (path.strip_prefix(folder).unwrap().into(), code.join("\n"))
    };
    files
        .filter(|path| path.extension().is_some_and(|it| it == "rs" || it == "gd"))
        .map(read)
        .collect()
}

fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    code_under(&source_folder()).into_iter().filter(|(path, _)| path.starts_with(folder)).collect()
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

/// The file or folder in `moves/` that `path` belongs to, unless that is the list itself.
fn move_of(path: &Path) -> Option<&str> {
    let name = Path::new(path.iter().nth(1)?).file_stem()?.to_str()?;
    Some(name).filter(|name| !["mod", "registry", "roles"].contains(name))
}

/// Whether `code` reaches up to the list of moves or to the dispatcher.
fn reaches_up(code: &str, may_use_super: bool) -> bool {
    let above = ["moves", "character", "Character", "Dispatcher", "Memory", "State"];
    words(code).any(|word| above.contains(&word) || (word == "super" && !may_use_super))
        || code.contains("super::super")
}

#[test]
fn no_move_imports_another_or_the_dispatcher() {
    for (path, code) in sources("moves").iter().filter(|(path, _)| move_of(path).is_some()) {
        let is_a_part = path.iter().count() > 2 && !path.ends_with("mod.rs");
        assert!(!reaches_up(code, is_a_part), "{}", path.display());
    }
    assert!(reaches_up("use super::ground;", false) && reaches_up("use crate::moves::air;", true));
}

#[test]
fn every_file_in_moves_is_registered() {
    let files = sources("moves");
    let written: BTreeSet<_> = files.iter().filter_map(|(path, _)| move_of(path)).collect();
    assert_eq!(
        written.len(),
        MOVE_KEYS.len(),
        "add a line to moves/mod.rs for each of {written:?}"
    );
}

#[test]
fn every_setting_is_read() {
    macro_rules! names {
        ({} $(($kind:ident $name:tt $($rest:tt)*))*) => { [$((stringify!($kind), stringify!($name))),*] };
    }
    let code: String = sources("").into_iter().map(|(_, code)| code).collect();
    let read: BTreeSet<_> = code.split('.').skip(1).filter_map(|rest| words(rest).next()).collect();
    for (kind, name) in traversal_core::with_settings!(names! {}) {
        assert!(
            ["group", "Layers", "Group"].contains(&kind) || read.contains(name),
            "nothing reads {name}"
        );
    }
}
