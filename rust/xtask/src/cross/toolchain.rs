//! The pinned tools that build for every desktop: conda-forge's Rust, and Zig as the linker.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use xshell::{Cmd, Shell};

use crate::{fetch, places};

const CHANNEL: &str = "https://conda.anaconda.org/conda-forge";
const RUST: &str = "1.94.0";

/// Each one's folder, name, build and SHA-256.
#[rustfmt::skip]
const PACKAGES: [[&str; 4]; 6] = [
    ["linux-64", "rust", "h53717f1_0", "50bfa8a8f848c1cb0a75e25327c056e5dad46c9076d54471b01b08fa7fd64f94"],
    ["noarch", "rust-src", "unix_0", "0a06934a3db5171a6f567689afd6391015a2529d9bc608a9ed4a22b537b2b1bc"],
    ["noarch", "rust-std-x86_64-unknown-linux-gnu", "h2c6d0dc_0", "3980a10eee5f24ce7770c5d1665f93f363345c630bb6189176f3ab7bd9e8724d"],
    ["noarch", "rust-std-aarch64-unknown-linux-gnu", "hbe8e118_0", "b3b9f6624c01d34377742a44db9b8a2edbb849ea8285dd50361f76d6ef979203"],
    ["noarch", "rust-std-x86_64-apple-darwin", "h38e4360_0", "4beba0d8f99cb8b62102cf9c09bbcdd8a8ab1be55c0bd00b4ebfbe0c76bf8b18"],
    ["noarch", "rust-std-aarch64-apple-darwin", "hf6ec828_0", "ad761500228974aad3d422902a87c8c2d938fb3f76dd356f7629fd16f5f214a4"],
];

const LINKER: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];

pub struct Toolchain {
    rust: PathBuf,
    linker: PathBuf,
    path: OsString,
}

impl Toolchain {
    pub fn install(shell: &Shell) -> Result<Self> {
        ensure!(
            cfg!(all(target_os = "linux", target_arch = "x86_64")),
            "building for every desktop needs Linux on x86-64"
        );
        let linker = fetch::python_tools(shell, &LINKER, "cargo-zigbuild")?;
        let rust = places::cache()?.join(format!("rust-{RUST}"));
        if !rust.exists() {
            eprintln!("Installing Rust {RUST} into {}", rust.display());
            // Unpacked aside and then renamed, so that an interrupted install is never taken for a whole one.
            let unpacked = tempfile::tempdir_in(places::cache()?)?;
            PACKAGES.into_iter().try_for_each(|package| unpack(package, unpacked.path()))?;
            std::fs::rename(&unpacked, &rust)?;
        }
        let others = shell.var_os("PATH").unwrap_or_default();
        let folders =
            [rust.join("bin"), linker.clone()].into_iter().chain(std::env::split_paths(&others));
        Ok(Self { path: std::env::join_paths(folders)?, rust, linker })
    }

    pub fn rust_programs(&self) -> PathBuf {
        self.rust.join("bin")
    }

    /// Zig links mingw-w64's start-up code into the Windows library.
    pub fn notice(&self) -> Result<String> {
        let files =
            WalkDir::new(self.linker.with_file_name("lib")).into_iter().filter_map(Result::ok);
        let licence = files.map(|it| it.into_path()).find(|it| it.ends_with("mingw/COPYING"));
        let licence =
            std::fs::read_to_string(licence.context("Zig has no licence for mingw-w64")?)?;
        Ok(format!("\n{0}\nmingw-w64, in the Windows library\n{0}\n\n{licence}", "=".repeat(100)))
    }

    /// `cargo ACTION` for `target`. The action is `zigbuild`, `rustc`, `run` or `test`.
    pub fn cargo<'a>(&self, shell: &'a Shell, action: &str, target: &str) -> Cmd<'a> {
        let cargo = shell
            .cmd(self.linker.join("cargo-zigbuild"))
            .args([action, "--locked", "--target", target]);
        let cargo = cargo.env("PATH", &self.path).env("CARGO", self.rust.join("bin/cargo"));
        let cargo = cargo
            .env("RUSTC", self.rust.join("bin/rustc"))
            .env("CARGO_TARGET_DIR", build_folder(target));
        // The channel has no standard library for this target, so it is built from its source.
        if target.contains("windows") {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std")
        } else {
            cargo
        }
    }
}

/// Windows has its own, since its environment would make Cargo rebuild the others' macros each time.
pub fn build_folder(target: &str) -> PathBuf {
    Path::new(super::BUILDS).join(if target.contains("windows") { "from-source" } else { "" })
}

/// A package is a zip with its files in a Zstandard tar.
fn unpack([folder, name, build, sum]: [&str; 4], into: &Path) -> Result<()> {
    let stem = format!("{name}-{RUST}-{build}");
    let bytes = fetch::download(&format!("{CHANNEL}/{folder}/{stem}.conda"))?;
    ensure!(hex::encode(Sha256::digest(&bytes)) == sum, "{stem} does not match its checksum");
    let mut package = zip::ZipArchive::new(Cursor::new(bytes))?;
    let files = package.by_name(&format!("pkg-{stem}.tar.zst")).context("it has no files")?;
    Ok(tar::Archive::new(zstd::Decoder::new(files)?).unpack(into)?)
}
