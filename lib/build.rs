//! Turns `catalogue/*.yaml` into an index and a line of JSON for each entry, so that a hook parses only what it needs.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=catalogue");
    let mut files: Vec<PathBuf> = fs::read_dir("catalogue")?.flatten().map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();
    let (mut entries, mut indexes) =
        (String::new(), ["programs", "hosts", "tools", "libraries"].map(|key| (key, String::new())));
    for file in files {
        let parsed: Vec<Value> = serde_yaml::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        for entry in parsed {
            for (key, index) in &mut indexes {
                for name in entry[*key].as_str().unwrap_or_default().split_whitespace() {
                    write!(index, "\n{name} {}", entries.len())?;
                }
            }
            writeln!(entries, "{entry}")?;
        }
    }
    let folder = std::env::var("OUT_DIR")?;
    for (name, text) in indexes.into_iter().chain([("entries", entries)]) {
        fs::write(Path::new(&folder).join(name), text)?;
    }
    Ok(())
}
