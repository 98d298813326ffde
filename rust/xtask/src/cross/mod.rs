//! Builds the library for every desktop and the web, and tries what Linux can of the others.

mod emulated;
mod inspection;
mod toolchain;
mod web;

use std::path::{Path, PathBuf};

use anyhow::Result;
use toolchain::Toolchain;
use web::Web;
use xshell::{Shell, cmd};

use crate::package::Prebuilt;

/// Apart from the machine's own builds, which another compiler makes.
const BUILDS: &str = "target/all";

const WINDOWS: &str = "x86_64-pc-windows-gnu";

const SIGNER: &str = "apple-codesign@0.29.0";

const ENTRY: &str = "gdext_rust_init";

/// The oldest that Rust supports. Godot's official builds need 2.28.
const GLIBC: &str = "2.17";

/// Godot's tag for each library, and its name in the zip.
const PLATFORMS: [[&str; 2]; 4] = [
    ["linux.x86_64", "libtraversal.so"],
    ["windows.x86_64", "traversal.dll"],
    ["linux.arm64", "libtraversal.arm64.so"],
    ["macos", "libtraversal.dylib"],
];

/// Zig does not sign for Intel Macs, and leaves no room for a signature unless it is asked to.
const ROOM_TO_SIGN: [&str; 3] = ["--", "-C", "link-arg=-Wl,-headerpad_max_install_names"];

/// `others` has libraries that were built elsewhere, each in a folder that is named by its tag.
pub fn build(shell: &Shell, others: Option<&Path>) -> Result<Prebuilt> {
    let toolchain = Toolchain::install(shell)?;
    let web = Web::install(shell, &toolchain)?;
    let signer = crate::fetch::rust_tool(shell, SIGNER, &["--no-default-features"], "rcodesign")?;
    let folder = shell.current_dir().join(BUILDS).join("libraries");
    shell.remove_path(&folder)?;
    PLATFORMS.iter().try_for_each(|[tag, _]| shell.create_dir(folder.join(tag)).map(drop))?;
    let [x86_64, windows, arm64, macos] = PLATFORMS.map(|[tag, name]| folder.join(tag).join(name));

    for variant in web::VARIANTS {
        shell.copy_file(
            web.build(variant)?,
            shell.create_dir(folder.join(variant.tag))?.join(variant.file),
        )?;
    }

    let compile = |target: &str, file: &str, options: &[&str]| -> Result<PathBuf> {
        let pinned =
            if target.contains("linux") { format!("{target}.{GLIBC}") } else { target.into() };
        let cargo =
            toolchain.cargo(shell, if options.is_empty() { "zigbuild" } else { "rustc" }, &pinned);
        cargo.args(["--release", "--package", "traversal-godot"]).args(options).run()?;
        Ok(toolchain::build_folder(target).join(target).join("release").join(file))
    };
    shell.copy_file(compile("x86_64-unknown-linux-gnu", "libtraversal.so", &[])?, x86_64)?;
    shell.copy_file(compile(WINDOWS, "traversal.dll", &[])?, windows)?;
    shell.copy_file(compile("aarch64-unknown-linux-gnu", "libtraversal.so", &[])?, arm64)?;
    let intel = compile("x86_64-apple-darwin", "libtraversal.dylib", &ROOM_TO_SIGN)?;
    let apple = compile("aarch64-apple-darwin", "libtraversal.dylib", &[])?;
    cmd!(shell, "{signer} macho-universal-create --output {macos} {intel} {apple}").run()?;
    cmd!(shell, "{signer} sign {macos}").run()?;
    for platform in others.map(|it| shell.read_dir(it)).transpose()?.unwrap_or_default() {
        let own = shell.create_dir(folder.join(platform.file_name().unwrap_or_default()))?;
        shell
            .read_dir(platform)?
            .into_iter()
            .try_for_each(|library| shell.copy_file(library, &own))?;
    }
    Ok(Prebuilt { folder, notice: toolchain.notice()? })
}

#[derive(clap::Args)]
pub struct Options {
    /// A zip from `package --all`.
    zip: PathBuf,
    /// Try only these.
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<System>,
    /// A command to run on arm64 too. It gets the emulated Godot as $GODOT, and the unpacked addon as $ADDON.
    #[arg(long, value_name = "COMMAND")]
    on_arm64: Option<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum System {
    Linux,
    Arm64,
    Macos,
    Windows,
    Web,
    /// The tests that need no engine, as WebAssembly.
    WebTests,
}

pub fn try_zip(shell: &Shell, options: Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let addon = crate::package::unpack(&options.zip, scratch.path())?;
    let [x86_64, windows, arm64, macos] =
        PLATFORMS.map(|[.., shipped]| addon.join("bin").join(shipped));
    let is_chosen = |system| options.only.is_empty() || options.only.contains(&system);
    if is_chosen(System::Macos) {
        inspection::macos(&shell.read_binary_file(macos)?)?;
    }
    if is_chosen(System::Linux) {
        inspection::linux(&shell.read_binary_file(x86_64)?, object::Architecture::X86_64)?;
        inspection::linux(&shell.read_binary_file(arm64)?, object::Architecture::Aarch64)?;
    }
    if is_chosen(System::Arm64) {
        emulated::arm64(shell, &addon, options.on_arm64.as_deref())?;
    }
    if is_chosen(System::Windows) {
        emulated::windows(shell, &windows)?;
    }
    if is_chosen(System::Web) || is_chosen(System::WebTests) {
        let toolchain = Toolchain::install(shell)?;
        let web = Web::install(shell, &toolchain)?;
        for variant in web::VARIANTS.into_iter().filter(|_| is_chosen(System::Web)) {
            web.load(variant, &addon.join("bin").join(variant.file))?;
        }
        if is_chosen(System::WebTests) {
            web.test()?;
        }
    }
    Ok(())
}
