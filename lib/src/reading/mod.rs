//! The reading: what a tool call would do, as typed steps and effects.
//!
//! Every guard is a small policy over this. The reader executes nothing, and sees the disk only through a [`World`].

mod acts;
mod addressing;
mod budget;
mod call;
pub mod catalogue;
mod deed;
mod effect;
mod evaluator;
pub(crate) mod git;
mod globs;
mod holes;
mod javascript;
pub mod limits;
mod locate;
mod loops;
mod machine;
mod manner;
mod mounts;
mod names;
pub mod paths;
pub mod plain;
mod programs;
mod python;
mod reader;
pub mod recipients;
pub mod remotes;
mod shell;
mod situation;
mod step;
mod stream;
mod syntax;
mod tally;
#[cfg(test)]
mod tests;
mod visit;
mod widen;
mod windows;
mod wording;
pub mod workplace;
mod world;
mod zone;

use std::path::Path;

pub use self::call::{patched_files, skill_folder};
pub use self::deed::Deed;
pub use self::effect::{Cargo, Effect, GitFiles, Place, Resource, Target, Verb};
pub(crate) use self::git::ask_git;
pub use self::git::{GitHead, GitStatus, committed_at, git_output, git_status};
pub use self::limits::Limit;
pub use self::machine::Machine;
pub use self::manner::{CredentialRole, Force, Manner, Method, RefKind};
pub use self::mounts::Mount;
pub use self::names::{CardName, SettingKey};
pub use self::programs::{CommandLine, ENVIRONMENT, is_interpreter, plain_name};
pub use self::situation::{Controls, Folders, Host, Situation, ToolLibrary};
pub use self::step::{Call, Doubt, Language, Opaque, Reading, Step, ToolUse};
pub use self::tally::Times;
pub use self::visit::{Site, Terminal};
pub use self::wording::Wording;
pub use self::workplace::{Disposable, Workplace};
pub use self::world::{Kind, Likelihood, World};
pub use self::zone::{Contact, Zone};
use crate::model::ToolCall;

/// Reads a call. Whatever cannot be followed comes back as an opaque step, so this never fails.
pub fn read(call: &ToolCall, situation: &Situation<'_>, world: &World) -> Reading {
    let mut reader = reader::Reader::new(situation, world);
    reader.tool_call(call);
    reader.finish()
}

/// What each of these files would hold after a call, where that is wholly known. Few calls need it, so it reads anew.
pub fn contents_after(
    call: &ToolCall,
    files: &[&Path],
    situation: &Situation<'_>,
    world: &World,
) -> Vec<Option<String>> {
    let mut reader = reader::Reader::new(situation, world);
    reader.tool_call(call);
    let mut contents = Vec::new();
    for file in files {
        let text = reader.written.get(*file).cloned().map(|stream| reader.text_of(&stream));
        contents.push(text.filter(|text| !holes::has_holes(text)).map(|text| text.to_string()));
    }
    let is_whole = reader.finish().unread.is_empty();
    if is_whole { contents } else { vec![None; files.len()] }
}
