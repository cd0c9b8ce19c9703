//! Whether a secret that a step gets hold of reaches the call's result, where the model and the transcript have it.

use crate::base::secrets::is_secret_name;
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::{Cargo, Deed, ENVIRONMENT, Effect, Language, Reading, Resource, Step, Target, Verb};

/// What a search for secrets among the variables looks for.
const WANTED: &str = "key keys token tokens secret secrets pass password passwd auth api credential credentials";

/// Whether an effect shows a secret from the environment, a keychain or a service. Files have rules of their own.
pub fn is_shown(reading: &Reading, step: &Step, effect: &Effect) -> bool {
    let is_in_result = |cargo: Cargo| reading.shown.contains(&cargo);
    let is_printed = match &effect.target {
        _ if effect.deed() != Some(Deed::Reveal) => false,
        _ if step.language == Language::Tool => return true,
        Target::Url(url) => is_in_result(Cargo::Download(url.clone())),
        Target::Resource { kind: Resource::Secret, name } if name == ENVIRONMENT => {
            return is_in_result(Cargo::Environment) && shows_secret_values(reading, step);
        }
        Target::Resource { name, .. }
            if step.program != "printenv" && is_in_result(Cargo::Variable(name.to_string())) =>
        {
            !later(reading, step).any(shortens)
        }
        Target::Resource { name, .. } if reading.commands().any(|step| *name == *step.program) => {
            is_in_result(Cargo::Secret(name.to_string()))
        }
        Target::Resource { name, .. } => {
            (step.program == "printenv" && is_secret_name(name)) || effect.manner.deed.is_some()
        }
        _ => false,
    };
    // A token that is printed for another step to use is judged where it goes.
    let is_passed_on = |other: &Effect| {
        let is_token = |cargo: &Cargo| match cargo {
            Cargo::Variable(name) => effect.target == Target::resource(Resource::Secret, name),
            other => matches!(other, Cargo::Secret(_)),
        };
        other.verb != Verb::Read && other.carries.iter().any(is_token)
    };
    is_printed && !reading.steps.iter().any(takes_it_in) && !reading.effects().any(is_passed_on)
}

fn takes_it_in(step: &Step) -> bool {
    let line = step.line();
    let is_user = !line.shows_content() || step.opaque.is_some() || line.operands().take(3).any(|word| word == "login");
    (step.has_input && is_user)
        || step.program == "eval"
        || (matches!(step.program.as_str(), "source" | ".") && line.operand(0).starts_with("/dev/"))
}

/// The steps that a step's output is piped through.
fn later<'r>(reading: &'r Reading, step: &'r Step) -> impl Iterator<Item = &'r Step> {
    let following = reading.steps.iter().skip_while(|other| !std::ptr::eq(*other, step)).skip(1);
    following.take_while(|other| other.has_input)
}

/// Whether a filter keeps only a part of each line.
fn shortens(step: &Step) -> bool {
    Words("cut sed awk wc").has(&step.program) || !step.line().shows_content() || step.line().has("-c -o --bytes")
}

/// Whether a listing of the environment keeps its values, and is either whole or searched for secrets.
fn shows_secret_values(reading: &Reading, step: &Step) -> bool {
    let is_for_secrets = |filter: &Step| {
        let line = filter.line();
        let is_secret = |word: &str| Name::new(word).has_any(WANTED);
        match line.has("-v --invert-match") {
            true => !line.operands().any(is_secret) && !line.values("-e").any(is_secret),
            false => line.operands().any(is_secret) || line.values("-e").any(is_secret),
        }
    };
    let is_search = |filter: &&Step| Words("grep egrep fgrep rg").has(&filter.program);
    !later(reading, step).any(shortens) && later(reading, step).filter(is_search).all(is_for_secrets)
}
