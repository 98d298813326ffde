//! Reads every crate's source for imports that run the wrong way, and for moves that are known by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pathfinding::prelude::strongly_connected_components;
use regex_lite::Regex;

use crate::layering::{code_under, words};

/// From the bottom up. Each may use only those before it.
const CORE: &[&str] = &[
    "math",
    "task",
    "tuning",
    "model",
    "level",
    "body",
    "moves",
    "character",
    "save",
    "smoothing",
    "camera",
    "rapier",
];
const GODOT: &[&str] = &["convert", "physics", "draw", "nodes", "editor"];

const STATES: &str = "ground|air|mantle|vault|crawl|slide|dash|land|grapple|swim|hang|boulder|roll|wall_run|wall_kick|ladder|pole|zipline|swing|beam|surface|skid|prone";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn crates() -> Vec<String> {
    let folders = std::fs::read_dir(repository().join("rust")).unwrap();
    folders.map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
}

/// The first name of each path from the crate's root, in a file that is `depth` modules deep.
fn names_from_root(code: &str, depth: usize) -> Vec<String> {
    let from_root = format!(r"\b(?:crate::|(?:super::){{{depth}}})(\{{[^;]*|\w+)");
    let inner_group = Regex::new(r"::(\{[^{}]*\}|\w+)").unwrap();
    let paths = Regex::new(&from_root).unwrap();
    let firsts =
        paths.captures_iter(code).map(|it| inner_group.replace_all(&it[1], "").into_owned());
    firsts.flat_map(|it| words(&it).map(String::from).collect::<Vec<_>>()).collect()
}

/// What each top-level module imports.
fn arrows(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    let files = code_under(&repository().join("rust").join(name).join("src"));
    let (roots, files): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|(path, _)| ["lib.rs", "main.rs"].map(PathBuf::from).contains(path));
    let top = |path: &Path| path.iter().next().unwrap().to_str().unwrap().replace(".rs", "");
    let mut homes: BTreeMap<String, String> =
        files.iter().map(|(path, _)| (top(path), top(path))).collect();
    for export in Regex::new(r"use (\w+)::([^;]+);").unwrap().captures_iter(&roots[0].1) {
        let types = words(&export[2])
            .filter(|it| !homes.contains_key(*it))
            .map(String::from)
            .collect::<Vec<_>>();
        if homes.contains_key(&export[1]) {
            homes.extend(types.into_iter().map(|it| (it, export[1].to_owned())));
        }
    }
    let mut arrows: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in &files {
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let used =
            names_from_root(code, depth).into_iter().filter_map(|it| homes.get(&it).cloned());
        arrows.entry(top(path)).or_default().extend(used.filter(|it| *it != top(path)));
    }
    arrows
}

#[test]
fn imports_are_found_however_they_are_written() {
    let code =
        "use crate::{Tuning, a::{b, c}, d::e};\nlet x = crate::f::g(super::super::h, super::i);";
    let found = names_from_root(code, 2);
    assert_eq!(found, ["Tuning", "a", "d", "f", "h"]);
    assert!(arrows("core")["body"].contains("model"), "through what the root exports");
}

#[test]
fn each_folder_uses_only_those_below_it() {
    for (name, order) in [("core", CORE), ("godot", GODOT)] {
        let level = |room: &str| {
            order.iter().position(|it| *it == room).unwrap_or_else(|| panic!("give {room} a place"))
        };
        for (room, used) in arrows(name) {
            let above: Vec<_> = used.iter().filter(|it| level(it) > level(&room)).collect();
            assert!(
                level(&room) < order.len() && above.is_empty(),
                "{name}: {room} uses {above:?}"
            );
        }
    }
}

#[test]
fn no_crate_has_an_import_circle() {
    for name in crates() {
        let arrows = arrows(&name);
        let modules: Vec<_> = arrows.keys().cloned().collect();
        let mut circles = strongly_connected_components(&modules, |it| arrows[it].clone());
        circles.retain(|it| it.len() > 1);
        assert!(circles.is_empty(), "{name}: {circles:?}");
    }
}

#[test]
fn no_move_is_known_by_its_name_outside_the_moves() {
    let in_rust = format!(
        r#"StateName\("|(state|state\(\))\.0 *[!=]= *"|"({STATES})" *(\||=>)|[!=]= *"({STATES})""#
    );
    let in_scripts = r"get_state\(\)|\.state_name|state_changed\.connect\(\w+\)";
    let [in_rust, in_scripts] = [&in_rust, in_scripts].map(|it| Regex::new(it).unwrap());
    assert!(in_rust.is_match(r#"report.state == StateName("air")"#));
    assert!(in_scripts.is_match(r#"_body.get_state() == &"air""#));

    let sources = crates()
        .into_iter()
        .flat_map(|it| code_under(&repository().join("rust").join(it).join("src")));
    // The first saved format is a list of the moves that there were then.
    for (path, code) in
        sources.filter(|(path, _)| !path.starts_with("moves") && !path.ends_with("version_1.rs"))
    {
        assert_eq!(in_rust.find(&code).map(|it| it.as_str()), None, "{}", path.display());
    }
    // The examples are games, and a game may ask for a state by name.
    for (path, code) in code_under(&repository().join("addons/traversal")) {
        // A loaded scene has a method of the same name.
        let code = code.replace("as PackedScene).get_state()", "");
        if !path.starts_with("examples") {
            assert_eq!(in_scripts.find(&code).map(|it| it.as_str()), None, "{}", path.display());
        }
    }
}
