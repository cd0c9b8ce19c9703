//! The build script. A hook is a fresh process, so on Linux release binaries are linked to start quickly.

use std::collections::BTreeSet;
use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The symbols of the functions that ordinary hooks run, from `examples/hot_functions.py`. Blank lines part them into
/// groups that are run about equally often.
const HOT_FUNCTIONS: &str = include_str!("hot-functions.txt");

/// The same for the static binaries of a release, whose symbols differ.
const HOT_FUNCTIONS_IF_STATIC: &str = include_str!("hot-functions-static.txt");

fn main() -> io::Result<()> {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    tell_cargo("rerun-if-changed=bins/link.rs");
    if !(is("PROFILE", "release") && is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu")) {
        return Ok(());
    }
    // Otherwise every start would relocate the binary's pointers, and load libgcc. It saves a hook 0.55 ms.
    tell_cargo("rustc-link-arg-bins=-no-pie");
    tell_cargo("rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");

    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let script = folder.join("hot.ld");
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    fs::write(&script, hot_functions_first(if is_static { HOT_FUNCTIONS_IF_STATIC } else { HOT_FUNCTIONS }))?;
    let argument = format!("-T{}", script.display());
    if links_with(&argument, &folder)? {
        tell_cargo(&format!("rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

#[allow(clippy::print_stdout, reason = "it is how a build script talks to Cargo")]
fn tell_cargo(instruction: &str) {
    println!("cargo::{instruction}");
}

/// A linker script. The kernel maps code in stretches of 64 KiB, and scattered functions would touch nearly all of them.
///
/// A symbol's hash tells a generic function's instances apart, but changes with the compiler and the way of building. So
/// whatever has the same name with another hash comes second.
fn hot_functions_first(list: &str) -> String {
    let (mut exact, mut alike) = (String::new(), String::new());
    for group in list.split("\n\n") {
        let symbols = || group.lines().filter(|line| !line.starts_with('#'));
        exact += &sections(symbols().map(str::to_owned).collect());
        alike += &sections(symbols().filter_map(|it| Some(format!("{}17h*", it.rsplit_once("17h")?.0))).collect());
    }
    format!("SECTIONS {{ .text.hot : {{\n{exact}{alike}}} }} INSERT BEFORE .text;\n")
}

/// The script's words for these functions, side by side.
fn sections(names: BTreeSet<String>) -> String {
    let patterns: String = names.iter().map(|name| format!(".text.{name} .text.unlikely.{name}\n")).collect();
    if patterns.is_empty() { patterns } else { format!("*(\n{patterns})\n") }
}

/// Whether this build's linker takes an argument. lld and GNU ld take such a script, and gold and mold do not.
fn links_with(argument: &str, folder: &Path) -> io::Result<bool> {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    fs::write(folder.join("probe.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.current_dir(folder).args(["probe.rs", "--target", &setting("TARGET"), &format!("-Clink-arg={argument}")]);
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Ok(rustc.output().is_ok_and(|probe| probe.status.success()))
}
