//! Calls into .NET from PowerShell: `[IO.File]::Delete(…)`, and the methods of file objects.

use super::powershell::{PowerShell, Values};
use crate::base::words::Words;

/// Methods by how their names start: the Unix command that does the same, and how many arguments are its paths.
const FILE_METHODS: &[(&str, &str, usize)] = &[
    ("delete", "rm -r", 1),
    ("move", "mv", 2),
    ("copy", "cp -r", 2),
    ("createdirectory", "mkdir", 1),
    ("createfromdirectory", "cp -T", 2),
    ("read openread opentext", "cat", 1),
    ("writeall appendall createtext appendtext openwrite", "truncate", 1),
];

impl PowerShell<'_, '_> {
    /// Reads a call. `class` is that of a static method; otherwise the object is the first argument.
    pub fn method(&mut self, class: Option<&str>, name: &str, arguments: &[Values]) -> Values {
        let (class, name) = (class.unwrap_or_default().to_ascii_lowercase(), name.to_ascii_lowercase());
        let starts = |words: &str| words.split(' ').any(|word| name.starts_with(word));
        let argument = |index: usize| arguments.get(index).cloned().unwrap_or_default();
        let is_file_class = class.contains("io.file") || class.contains("io.directory");
        let (unix, paths) = match name.as_str() {
            "combine" => {
                let join =
                    |left: Values, right: Values| self.product(&left, &right, |left, right| format!("{left}/{right}"));
                return arguments.iter().cloned().reduce(join).unwrap_or_default();
            }
            "getfolderpath" => return vec![self.reader.with_home("~")],
            "getfiles" | "enumeratefiles" | "getdirectories" => {
                return self.paths(&argument(0).iter().map(|folder| format!("{folder}/*")).collect::<Values>());
            }
            "new" if class.contains("streamwriter") => ("truncate", argument(0)),
            "new" | "open" if is_file_class && arguments.len() > 1 => {
                let reads = arguments[1..].iter().flatten().any(|mode| Words("read").has(&mode.to_ascii_lowercase()));
                (if reads { "cat" } else { "truncate" }, argument(0))
            }
            "replace" if is_file_class => ("mv", [argument(0), argument(1)].concat()),
            _ if is_file_class && (name == "create" || starts("set")) => ("truncate", argument(0)),
            "downloadfile" => ("truncate", argument(2)),
            "extracttodirectory" => {
                self.unpack(self.step, &argument(0), &argument(1));
                return Vec::new();
            }
            _ => match FILE_METHODS.iter().find(|(names, ..)| starts(names)) {
                Some((_, unix, count)) => (*unix, (0..*count).flat_map(argument).collect()),
                None => return argument(0),
            },
        };
        let step = self.reader.begin(&[std::slice::from_ref(&name), &paths].concat(), &self.state.directory, 0);
        let printed = self.unix(step, unix, &paths);
        if unix == "cat" { self.lines(&printed) } else { Vec::new() }
    }
}
