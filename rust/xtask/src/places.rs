//! Where things are: the checkout, its sources, and the tools that are installed once.

use std::path::PathBuf;

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Asked at run time, since a build directory can outlive the checkout that it was made in.
pub fn root() -> Result<PathBuf> {
    let manifest = std::env::var("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Ok(std::path::absolute(PathBuf::from(manifest).ancestors().nth(2).unwrap_or(".".as_ref()))?)
}

pub fn cache() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("there is no cache folder; set HOME")?.join("traversal"))
}

/// The files with `extension` in these folders of the checkout.
pub fn sources(folders: &[&str], extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for folder in folders {
        // A project's own addons folder holds a copy.
        let entries = WalkDir::new(root()?.join(folder)).into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "addons") {
            paths.push(entry?.into_path());
        }
    }
    paths.retain(|path| path.extension().is_some_and(|its| its == extension));
    Ok(paths)
}
