//! What any program needs: time, files, processes, text, word lists, errors, secrets, YAML and SQLite.

pub mod cache;
pub mod clock;
pub mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod heap;
pub mod lookup;
mod named;
pub mod problem;
pub mod process;
pub mod raw_path;
pub mod secrets;
pub mod sha256;
pub mod store;
pub mod testing;
pub mod text;
pub mod words;
pub mod yaml;
