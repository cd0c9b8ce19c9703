//! How to supply the libraries that a plugin lacked.

use guards::base::files;

use crate::plugin::requirements::{Requirements, normalised};
use crate::runtime::Runtime;

/// Modules that plugins take for granted, as some installations of Hermes have them, and their packages.
const USUAL: [(&str, &str); 5] = [
    ("aiohttp", "aiohttp"),
    ("discord", "discord.py"),
    ("PIL", "pillow"),
    ("telegram", "python-telegram-bot"),
    ("yaml", "pyyaml"),
];

pub fn of(runtime: &Runtime, modules: &[&str], requirements: &Requirements) -> Option<String> {
    if modules.is_empty() {
        return None;
    }
    let installed = installed(runtime);
    let provides = |package: &str, module: &str| normalised(package).contains(&normalised(module));
    // A module's name need not be its package's, and a guess could fetch a stranger's code.
    let mut packages: Vec<&str> = requirements.required.iter().map(String::as_str).collect();
    packages.retain(|package| !installed.contains(&normalised(package)));
    let mut unnamed = Vec::new();
    for module in modules {
        if !packages.iter().any(|package| provides(package, module)) {
            let extras = requirements.optional.iter().filter(|package| provides(package, module));
            let usual = USUAL.iter().find(|(known, _)| known == module).map(|(_, package)| *package);
            match usual.or(extras.map(String::as_str).min_by_key(|package| package.len())) {
                Some(package) if packages.iter().any(|known| normalised(known) == normalised(package)) => {}
                Some(package) => packages.push(package),
                None => unnamed.push(*module),
            }
        }
    }
    let (names, rest) = match (&packages[..], &unnamed[..]) {
        ([], _) => ("PACKAGE".to_owned(), ", with the names that its README gives".to_owned()),
        (_, []) => (packages.join(" "), String::new()),
        _ => (packages.join(" "), format!(", add any that its README gives for `{}`", unnamed.join("`, `"))),
    };
    Some(format!(
        "It imports `{}`, which Hermes lacks. Run `{} --only-binary :all: --target deps {names}`{rest}, and try \
         again with `--deps deps`.",
        modules.join("`, `"),
        installer(runtime, &installed)?
    ))
}

/// The packages that the plugin could import.
fn installed(runtime: &Runtime) -> Vec<String> {
    let entries = runtime.site_packages.iter().flat_map(|folder| files::children(folder));
    let metadata = entries.filter(|path| path.extension().is_some_and(|ending| ending == "dist-info"));
    metadata.filter_map(|path| Some(normalised(path.file_name()?.to_str()?.split('-').next()?))).collect()
}

/// A command that picks wheels for Hermes' Python. An environment that uv made has no pip.
fn installer(runtime: &Runtime, installed: &[String]) -> Option<String> {
    let python = shlex::try_quote(runtime.python.to_str()?).ok()?;
    Some(if installed.iter().any(|package| package == "pip") {
        format!("{python} -m pip install")
    } else if files::find_on_path("uv").is_some() {
        format!("uv pip install --python {python}")
    } else {
        format!("{python} -m venv deps-pip && deps-pip/bin/pip install")
    })
}
