//! The shape of an entry in the table of programs. Adding a program is adding an entry to one of the families.

use super::run::Run;
use crate::reading::stream::Stream;

/// What a program does to its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// They are not paths.
    Nothing,
    List,
    Read,
    /// Reads them, and all that is below folders.
    ReadTree,
    /// Creates or overwrites them.
    Write,
    /// Changes them, if they are there.
    Edit,
    EditTree,
    /// Rewrites them, and below folders the files with these extensions.
    Format(&'static str),
    Remove,
    RemoveTree,
    MakeFolder,
    /// They are another command, which it starts.
    Command,
    /// It runs the project's own code, which could do anything with them.
    Project,
}

/// For what a table cannot say. It returns what the program prints.
pub type Handler = fn(&mut Run<'_, '_>) -> Stream;

/// Lists of names and options are words with spaces between them. An option that ends in `?` takes a value only if
/// it is attached, like `sed -i.bak`.
pub struct Program {
    pub names: &'static str,
    pub role: Role,
    /// Options that take a value which is no path, or which the handler deals with.
    pub values: &'static str,
    /// The other options with a value in the program's help. They make no difference to the reading.
    pub settings: &'static str,
    /// Options that take no value. After a long option on none of these lists, both readings are judged.
    pub flags: &'static str,
    /// Options whose value signs in.
    pub credentials: &'static str,
    /// Options that name a file to read, a file to write, a folder to write into, and a folder to run in.
    pub inputs: &'static str,
    pub outputs: &'static str,
    pub folders: &'static str,
    pub directory: &'static str,
    /// So many operands come before the paths, such as a pattern or a mode, unless one of these options gave it.
    pub leading: (usize, &'static str),
    /// With one of these options, the operands have another role.
    pub switch: (&'static str, Role),
    /// With one of these options it changes nothing.
    pub dry_run: &'static str,
    /// Without operands it takes the current directory.
    pub defaults_here: bool,
    /// Its options end at the first operand. A subcommand then has only its own.
    pub options_first: bool,
    pub subcommands: &'static [Subcommand],
    /// Its subcommands have more options than can be listed, so a letter that is not listed may take a value too.
    pub is_suite: bool,
    /// `-abc` is one option.
    pub has_single_dash: bool,
    /// Its first word may be a bundle of letters without a dash, whose values follow in order.
    pub opens_with_letters: bool,
    /// Its words are a language of their own, which the handler reads as they stand.
    pub is_verbatim: bool,
    pub handler: Option<Handler>,
    /// Its handler looks it up in the catalogue. For any other program, that follows the handler.
    pub consults_catalogue: bool,
    /// A command line, and the effects that the tests expect of it.
    #[cfg(test)]
    pub example: (&'static str, &'static str),
}

/// The options of some of a program's subcommands.
pub struct Subcommand {
    pub names: &'static str,
    pub values: &'static str,
    pub flags: &'static str,
    pub dry_run: &'static str,
    /// Its options end at the next operand.
    pub options_first: bool,
    /// Another subcommand follows it.
    pub is_group: bool,
}

pub const fn subcommand(names: &'static str) -> Subcommand {
    Subcommand { names, values: "", flags: "", dry_run: "", options_first: false, is_group: false }
}

impl Subcommand {
    /// Stands for whatever the first operand is.
    pub const ANY: &'static str = "*";

    pub const fn values(self, values: &'static str) -> Self {
        Self { values, ..self }
    }

    pub const fn flags(self, flags: &'static str) -> Self {
        Self { flags, ..self }
    }

    pub const fn dry_run(self, dry_run: &'static str) -> Self {
        Self { dry_run, ..self }
    }

    pub const fn options_first(self) -> Self {
        Self { options_first: true, ..self }
    }

    pub const fn group(self) -> Self {
        Self { is_group: true, ..self }
    }
}

pub const fn program(names: &'static str, role: Role) -> Program {
    Program {
        names,
        role,
        values: "",
        settings: "",
        flags: "",
        credentials: "",
        inputs: "",
        outputs: "",
        folders: "",
        directory: "",
        leading: (0, ""),
        switch: ("", role),
        dry_run: "",
        defaults_here: false,
        options_first: matches!(role, Role::Command),
        subcommands: &[],
        is_suite: false,
        has_single_dash: false,
        opens_with_letters: false,
        is_verbatim: false,
        handler: None,
        consults_catalogue: false,
        #[cfg(test)]
        example: ("", ""),
    }
}

/// A program whose handler does all of the reading.
pub const fn handled(names: &'static str, handler: Handler) -> Program {
    program(names, Role::Nothing).then(handler)
}

impl Program {
    pub const fn values(self, values: &'static str) -> Self {
        Self { values, ..self }
    }

    pub const fn settings(self, settings: &'static str) -> Self {
        Self { settings, ..self }
    }

    pub const fn flags(self, flags: &'static str) -> Self {
        Self { flags, ..self }
    }

    pub const fn credentials(self, credentials: &'static str) -> Self {
        Self { credentials, ..self }
    }

    pub const fn inputs(self, inputs: &'static str) -> Self {
        Self { inputs, ..self }
    }

    pub const fn outputs(self, outputs: &'static str) -> Self {
        Self { outputs, ..self }
    }

    pub const fn folders(self, folders: &'static str) -> Self {
        Self { folders, ..self }
    }

    pub const fn directory(self, directory: &'static str) -> Self {
        Self { directory, ..self }
    }

    pub const fn leading(self, count: usize, unless: &'static str) -> Self {
        Self { leading: (count, unless), ..self }
    }

    pub const fn with(self, options: &'static str, role: Role) -> Self {
        Self { switch: (options, role), ..self }
    }

    pub const fn dry_run(self, dry_run: &'static str) -> Self {
        Self { dry_run, ..self }
    }

    pub const fn here(self) -> Self {
        Self { defaults_here: true, ..self }
    }

    pub const fn options_first(self) -> Self {
        Self { options_first: true, ..self }
    }

    pub const fn subcommands(self, subcommands: &'static [Subcommand]) -> Self {
        Self { subcommands, ..self }
    }

    pub const fn suite(self) -> Self {
        Self { is_suite: true, ..self }
    }

    pub const fn single_dash(self) -> Self {
        Self { has_single_dash: true, ..self }
    }

    pub const fn letters_first(self) -> Self {
        Self { opens_with_letters: true, ..self }
    }

    pub const fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    pub const fn consulting(self) -> Self {
        Self { consults_catalogue: true, ..self }
    }

    /// A handler that runs after the operands have had their role.
    pub const fn then(self, handler: Handler) -> Self {
        Self { handler: Some(handler), ..self }
    }

    /// Examples are only for the tests, and are left out of the binaries.
    #[allow(unused_variables, reason = "the example is kept in test builds only")]
    pub const fn example(self, command: &'static str, effects: &'static str) -> Self {
        Self {
            #[cfg(test)]
            example: (command, effects),
            ..self
        }
    }

    /// The lists of options that take a value.
    pub fn valued(&self) -> [&'static str; 7] {
        [self.values, self.settings, self.credentials, self.inputs, self.outputs, self.folders, self.directory]
    }
}
