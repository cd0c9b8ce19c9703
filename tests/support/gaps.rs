//! Labelled cases, kept as JSON lines in a file for each subject, and the exact list of those that we get wrong.
//!
//! A case that we get wrong says why in `"known"`. The test fails on any other wrong answer, and on a known gap that
//! has been mended, so the list is always true.

use std::path::Path;

use serde_json::Value;

pub struct Case {
    /// The name of its file, without the ending.
    pub subject: String,
    pub line: usize,
    pub data: Value,
}

impl Case {
    /// Every case in a folder below `tests/`, in the order of the files' names.
    pub fn all_in(folder: &str) -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
        let mut files: Vec<_> = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let mut cases = Vec::new();
        for file in files {
            let subject = file.file_stem().unwrap().to_str().unwrap();
            for (text, line) in std::fs::read_to_string(&file).unwrap().lines().zip(1..) {
                let data = serde_json::from_str(text).unwrap_or_else(|error| panic!("{subject}:{line}: {error}"));
                cases.push(Self { subject: subject.to_owned(), line, data });
            }
        }
        assert!(!cases.is_empty(), "{} holds no case", folder.display());
        cases
    }

    pub fn text(&self, key: &str) -> &str {
        self.data[key].as_str().unwrap_or_else(|| panic!("{}:{} has no {key}", self.subject, self.line))
    }
}

/// The cases whose answer is not what their file says of them.
#[derive(Default)]
pub struct Surprises(Vec<String>);

impl Surprises {
    /// `fault` says what was wrong with the answer to a case, if anything was. `shown` is how to know the case again.
    pub fn check(&mut self, case: &Case, shown: &str, fault: Option<String>) {
        let surprise = match (fault, case.data["known"].as_str()) {
            (Some(fault), None) => fault,
            (None, Some(why)) => format!("mended, so take out its \"known\" ({why})"),
            (Some(_), Some(_)) | (None, None) => return,
        };
        self.0.push(format!("{}.jsonl:{}: {surprise}\n    {}", case.subject, case.line, shown.replace('\n', "\n    ")));
    }

    pub fn assert_none(self) {
        assert!(self.0.is_empty(), "cases that differ from their label: {}\n{}", self.0.len(), self.0.join("\n"));
    }
}
