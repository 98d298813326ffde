//! Downloads an official Godot release, and checks it against its published SHA-512.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

pub const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
pub const VERSION: &str = "4.6.3-stable";

pub struct Build {
    version: String,
    archive: String,
    /// Inside the archive.
    program: String,
}

impl Build {
    pub fn for_host(version: &str) -> Result<Self> {
        let name = |suffix: &str| format!("Godot_v{version}_{suffix}");
        let (archive, program) = match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => ("linux.x86_64", name("linux.x86_64")),
            ("linux", "aarch64") => ("linux.arm64", name("linux.arm64")),
            ("windows", "x86_64") => ("win64.exe", name("win64_console.exe")),
            ("macos", _) => ("macos.universal", "Godot.app/Contents/MacOS/Godot".into()),
            (os, arch) => bail!(
                "there is no Godot download for {os} on {arch}; set GODOT to a Godot 4 editor"
            ),
        };
        Ok(Self { version: version.into(), archive: name(archive) + ".zip", program })
    }

    pub fn template(file: &str) -> Self {
        Self {
            version: VERSION.into(),
            archive: format!("Godot_v{VERSION}_export_templates.tpz"),
            program: format!("templates/{file}"),
        }
    }
}

pub fn install(releases: &str, build: &Build, cache: &Path) -> Result<PathBuf> {
    let folder = cache.join(Path::new(&build.archive).with_extension(""));
    let program = folder.join(&build.program);
    if program.exists() {
        return Ok(program);
    }
    let version = &build.version;
    eprintln!("Installing Godot {version} into {}", folder.display());
    let sums = String::from_utf8(download(&format!("{releases}/{version}/SHA512-SUMS.txt"))?)?;
    let published = sums
        .lines()
        .find_map(|line| line.strip_suffix(&build.archive))
        .with_context(|| format!("the release publishes no checksum for {}", build.archive))?;
    let archive = download(&format!("{releases}/{version}/{}", build.archive))?;
    ensure!(
        hex::encode(Sha512::digest(&archive)) == published.trim(),
        "{} does not match its published checksum",
        build.archive
    );

    // Unpacked aside and then renamed, so that an interrupted install is never taken for a whole one.
    std::fs::create_dir_all(cache)?;
    let unpacked = tempfile::tempdir_in(cache)?;
    zip::ZipArchive::new(Cursor::new(archive))?.extract(&unpacked)?;
    ensure!(
        unpacked.path().join(&build.program).exists(),
        "{} has no {}",
        build.archive,
        build.program
    );
    std::fs::rename(&unpacked, &folder)?;
    Ok(program)
}

fn download(url: &str) -> Result<Vec<u8>> {
    crate::fetch::download(url).context("could not get Godot; set GODOT to a Godot 4 editor")
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn build() -> Build {
        Build { version: VERSION.into(), archive: "editor.zip".into(), program: "editor".into() }
    }

    fn archive() -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("editor", zip::write::SimpleFileOptions::default().unix_permissions(0o755))
            .unwrap();
        zip.write_all(b"the editor").unwrap();
        zip.finish().unwrap().into_inner()
    }

    /// Answers two requests on loopback, as the release page would, and gives its address.
    fn serve(sums: String, archive: Vec<u8>) -> String {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let address = format!("http://{}", server.server_addr());
        std::thread::spawn(move || {
            for request in server.incoming_requests().take(2) {
                let response = match request.url().strip_prefix(&format!("/{VERSION}/")) {
                    Some("SHA512-SUMS.txt") => tiny_http::Response::from_data(sums.as_bytes()),
                    Some("editor.zip") => tiny_http::Response::from_data(archive.clone()),
                    _ => tiny_http::Response::from_data([]).with_status_code(404),
                };
                request.respond(response).unwrap();
            }
        });
        address
    }

    fn sums_for(archive: &[u8]) -> String {
        format!("00ff  other.zip\n{}  editor.zip\n", hex::encode(Sha512::digest(archive)))
    }

    #[test]
    fn a_release_is_installed_once() {
        let (cache, archive) = (tempfile::tempdir().unwrap(), archive());
        let address = serve(sums_for(&archive), archive);
        let program = install(&address, &build(), cache.path()).unwrap();
        assert_eq!(std::fs::read(&program).unwrap(), b"the editor");
        #[cfg(unix)]
        assert!(which::which(&program).is_ok(), "it is not executable");
        assert_eq!(install("not an address", &build(), cache.path()).unwrap(), program);
    }

    #[test]
    fn a_download_that_cannot_be_verified_installs_nothing() {
        for (sums, message) in
            [(sums_for(b"another"), "does not match"), (String::new(), "no checksum")]
        {
            let cache = tempfile::tempdir().unwrap();
            let error = install(&serve(sums, archive()), &build(), cache.path()).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
            assert_eq!(cache.path().read_dir().unwrap().count(), 0);
        }
    }
}
