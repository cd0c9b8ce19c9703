//! The build script. It links release binaries at a fixed address, and with the unwinder built in.
//!
//! A hook is a fresh process, and would otherwise relocate some 19,000 pointers and load libgcc at every start.

fn main() {
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    #[allow(clippy::print_stdout, reason = "it is how a build script talks to Cargo")]
    {
        println!("cargo::rerun-if-changed=bins/link.rs");
        if is("PROFILE", "release") && is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
            println!("cargo::rustc-link-arg-bins=-no-pie");
            println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        }
    }
}
