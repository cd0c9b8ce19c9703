//! Continuum's part of `doctor` and `digest`.

mod coverage;

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::hook::{Alarm, Check};
use guards::host::hermes::{Config, Profile};
use guards::model::GuardName;
use serde_json::Value;

use crate::continuity::memory;
use crate::core::Core;
use crate::lease;
use crate::policy::{self, Mode, TripwireRule};
use crate::settings::{self, Origin, Settings};

/// What is wrong with the settings as the owner typed them.
pub fn slips(typed: &Value, in_force: &Config) -> Vec<String> {
    let entries = Settings::explain(typed);
    let has_fallen_back = in_force.slip(GuardName::Continuum).is_some();
    let tell = |fault: &str, used: &str| if has_fallen_back { fault.to_owned() } else { format!("{fault}, so {used}") };
    let mut slips = Vec::new();
    for entry in &entries {
        let fault = match entry.source {
            Origin::Clamped => "is out of bounds",
            Origin::Invalid => "is of the wrong type",
            Origin::Default | Origin::Config => continue,
        };
        slips.push(tell(&format!("{} {fault}", entry.key), &format!("{} is used", entry.value)));
    }
    if !typed.is_object() && !typed.is_null() {
        slips.push(tell("`settings` is not a mapping", "the defaults are used"));
    }
    let keys = |value: &Value| value.as_object().map(|map| map.keys().cloned().collect::<Vec<_>>()).unwrap_or_default();
    let unknown = keys(typed).into_iter().filter(|key| key != "owners" && entries.iter().all(|entry| entry.key != key));
    slips.extend(unknown.map(|key| format!("there is no setting '{key}'")));
    let levels = Settings::read(typed).tripwire_rules;
    slips.extend(keys(&typed["tripwire_rules"]).into_iter().filter_map(|typed| {
        let name = typed.replace('_', "-");
        match TripwireRule::named(&name) {
            None => Some(format!("there is no rule '{typed}'")),
            Some(_) => (!levels.contains_key(&name)).then(|| format!("the rule {name} must be block, ask or off")),
        }
    }));
    slips.extend(has_fallen_back.then(|| "the last good settings stay in force".to_owned()));
    slips.iter().map(|slip| guards::base::text::excerpt(slip, 200)).collect()
}

pub fn checks(profile: &Profile) -> Result<Vec<Check>> {
    let core = Core::open(profile)?;
    let slips = slips(Config::load(profile)?.settings(GuardName::Continuum), &settings::in_force(profile)?);
    let mut checks = vec![match slips.is_empty() {
        true => Check::ok("settings", "all valid"),
        false => {
            Check::warning("settings", slips.join("; "), "`continuum config` lists the settings and their bounds.")
        }
    }];
    if !core.settings.enable_tripwire {
        checks.push(Check::problem("tripwire", "it is switched off", "Set `enable_tripwire` to true."));
    }
    // The check of the store itself names the way back.
    let Ok(mode) = policy::mode(&core) else { return Ok(checks) };
    if mode == Mode::Observe {
        let fix = format!("Run `continuum{} mode enforce`.", profile.flag());
        checks.push(Check::problem("mode", "it only observes, and stops nothing", fix));
    }
    let fix = "Restart Hermes and its gateway, and check that they run without HERMES_SAFE_MODE.";
    checks.push(match coverage::of(&core, core.now - 7 * DAY) {
        Err(error) => Check::warning("coverage", format!("{error:#}"), "Run `hermes doctor`."),
        Ok(coverage) => match coverage.complaint() {
            None => Check::ok("coverage", "no call in Hermes' last 7 days went past the hooks"),
            Some(complaint) if coverage.is_ongoing => Check::problem("coverage", complaint, fix),
            Some(complaint) => {
                Check::warning("coverage", complaint, "Later calls were seen. Look at what those sessions did.")
            }
        },
    });
    let renew = "Renew it with `continuum lease renew ID --yes`.";
    checks.extend(lease::warnings(&core)?.into_iter().map(|warning| Check::warning("lease", warning.text, renew)));
    Ok(checks)
}

pub fn alarms(profile: &Profile, since: Time) -> Result<Vec<Alarm>> {
    let core = Core::open(profile)?;
    let mut alarms = Vec::from_iter(coverage::of(&core, since)?.complaint());
    alarms.extend(memory::reminder(&core, since)?);
    alarms.extend((policy::mode(&core)? == Mode::Observe).then(|| "it only observes, and stops nothing".to_owned()));
    Ok(lease::warnings(&core)?.into_iter().chain(alarms.into_iter().map(Alarm::from)).collect())
}
