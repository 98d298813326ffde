//! Builds the web libraries with Emscripten, and runs what can be run under Node.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::toolchain::Toolchain;
use super::{BUILDS, ENTRY};
use crate::{ENGINE_FREE, places};

const TARGET: &str = "wasm32-unknown-emscripten";

/// Godot 4.6's templates are built with 4.0.
const EMSCRIPTEN: &str = "emscripten=4.0.9";

/// Godot's templates have no exception handling.
const NO_EXCEPTIONS: &str = "-Zlink-native-libraries=no -Cllvm-args=-enable-emscripten-cxx-exceptions=0 -Zemscripten-wasm-eh=false";

/// Rust has optimised already. At a higher level the linker needs a newer Binaryen than conda-forge has.
const PLAIN_LINK: &str = "-Clink-arg=-O1";

#[derive(Clone, Copy)]
pub struct Variant {
    /// Godot's, which takes the library with the most tags that match.
    pub tag: &'static str,
    pub file: &'static str,
    has_threads: bool,
}

pub const VARIANTS: [Variant; 2] = [
    Variant { tag: "web.wasm32", file: "traversal.wasm", has_threads: false },
    Variant { tag: "web.threads.wasm32", file: "traversal.threads.wasm", has_threads: true },
];

pub struct Web<'a> {
    shell: &'a Shell,
    toolchain: &'a Toolchain,
    /// The folder with `emcc`.
    tools: PathBuf,
}

impl<'a> Web<'a> {
    /// Takes the Emscripten on the PATH, or else installs conda-forge's.
    pub fn install(shell: &'a Shell, toolchain: &'a Toolchain) -> Result<Self> {
        let root = places::cache()?.join(EMSCRIPTEN.replace('=', "-"));
        let mut emcc = which::which("emcc").unwrap_or_else(|_| root.join("bin/emcc"));
        if !emcc.exists() {
            let micromamba = which::which("micromamba").context(
                "the web libraries need emcc 4.0 on the PATH, or micromamba to install it",
            )?;
            cmd!(
                shell,
                "{micromamba} create --yes --prefix {root} --channel conda-forge {EMSCRIPTEN}"
            )
            .run()?;
        }
        emcc.pop();
        Ok(Self { shell, toolchain, tools: emcc })
    }

    pub fn build(&self, variant: Variant) -> Result<PathBuf> {
        let (feature, threads) = match variant.has_threads {
            true => ("web", " -Clink-args=-pthread -Ctarget-feature=+atomics"),
            false => ("web-no-threads", ""),
        };
        let flags = format!(
            "-Clink-arg=-sSIDE_MODULE=2 {NO_EXCEPTIONS} -Zdefault-visibility=hidden{threads}"
        );
        let folder = Path::new(BUILDS).join(feature);
        self.cargo("rustc", &flags, &folder)?
            .args(["--release", "--package=traversal-godot", "--no-default-features"])
            .arg(format!("--features=limb-climber,{feature}"))
            .args(["--", PLAIN_LINK])
            .run()?;
        Ok(folder.join(TARGET).join("release/traversal.wasm"))
    }

    /// Links `library` into a small program as Godot would, and calls its entry point.
    pub fn load(&self, variant: Variant, library: &Path) -> Result<()> {
        let scratch = self.shell.create_temp_dir()?;
        let host = scratch.path().join("host.js");
        self.tool("emcc")?
            .args([
                "rust/loader/web_host.c",
                "-sMAIN_MODULE=1",
                "-sNODERAWFS",
                "-sEXIT_RUNTIME",
                "-sALLOW_MEMORY_GROWTH",
            ])
            .args(variant.has_threads.then_some("-pthread"))
            .arg("-o")
            .arg(&host)
            .run()?;
        Ok(self.tool("node")?.arg(host).arg(library).arg(ENTRY).run()?)
    }

    pub fn test(&self) -> Result<()> {
        let room =
            "-Clink-arg=-sNODERAWFS -Clink-arg=-sALLOW_MEMORY_GROWTH -Clink-arg=-sSTACK_SIZE=8MB";
        let cargo = self.cargo(
            "test",
            &format!("{NO_EXCEPTIONS} {PLAIN_LINK} {room}"),
            &Path::new(BUILDS).join("web-tests"),
        )?;
        let cargo = cargo.env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUNNER", "node");
        Ok(cargo.args(ENGINE_FREE).arg("--tests").run()?)
    }

    fn cargo(&self, action: &str, flags: &str, folder: &Path) -> Result<Cmd<'a>> {
        let rust = self.toolchain.rust_programs();
        Ok(self
            .tool(rust.join("cargo"))?
            .args([action, "--locked", "-Zbuild-std", "--target", TARGET])
            .env("RUSTC", rust.join("rustc"))
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_TARGET_DIR", folder)
            .env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", flags))
    }

    fn tool(&self, program: impl AsRef<Path>) -> Result<Cmd<'a>> {
        let others = self.shell.var_os("PATH").unwrap_or_default();
        let folders = [self.tools.clone()].into_iter().chain(std::env::split_paths(&others));
        Ok(self.shell.cmd(program).env("PATH", std::env::join_paths(folders)?))
    }
}
