//! Everyday messages, in `said/`: `facts` and `standing` each hold something to remember, and `talk` holds nothing.

use super::*;
use crate::support::gaps::{Case, Surprises};

/// What is proposed from a message in a session of its own.
fn proposed(owner: &mut Owner, message: &str) -> Vec<String> {
    owner.new_session();
    owner.say(GUARD, message);
    let store = store(owner);
    let mut select =
        store.prepare("SELECT value FROM episodes JOIN facts ON facts.id = fact WHERE session = ?1").unwrap();
    select.query_map([&owner.session], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn facts_are_caught_and_talk_is_left_alone() {
    let (mut owner, mut surprises) = (Owner::new(), Surprises::default());
    for case in Case::all_in("continuum/continuity/said") {
        let found = proposed(&mut owner, case.text("text"));
        let is_right = found.is_empty() == (case.subject == "talk");
        surprises.check(&case, case.text("text"), (!is_right).then(|| format!("proposed {found:?}")));
    }
    surprises.assert_none();
    assert_eq!(owner.failures(), "");
}

#[test]
fn a_fact_is_cut_out_of_its_message_whole() {
    let mut owner = Owner::new();
    for (message, expected) in [
        ("I'm vegetarian, so find me somewhere for dinner.", &["I'm vegetarian"][..]),
        ("I'm allergic to eggs, milk and soy, can you check this menu?", &["I'm allergic to eggs, milk and soy"]),
        ("My name is Sam and I live in Leeds.", &["I live in Leeds", "My name is Sam"]),
        ("I get up at 6. Set an alarm.", &["I get up at 6"]),
        ("Mia is my daughter. She's allergic to nuts. She left.", &["Mia is my daughter. She's allergic to nuts"]),
        ("# Plan\n\nWe deploy on Fridays.\nNote: the cache lives in /var/cache.", &[]),
    ] {
        let mut found = proposed(&mut owner, message);
        found.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn every_standing_preference_reaches_a_session_that_shares_no_word_with_it() {
    for case in Case::all_in("continuum/continuity/said").iter().filter(|case| case.subject == "standing") {
        let mut owner = Owner::new();
        owner.say(GUARD, case.text("text"));
        let confirmed = ask(&owner, "memory confirm all");
        owner.new_session();
        assert!(context(&owner, "Hm?").contains(column(&confirmed, "value")[0]), "{}", case.text("text"));
    }
}
