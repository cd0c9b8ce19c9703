//! SQL: what is code, and what is a comment or a string.

use proptest::prelude::*;
use proptest::sample::select;

use super::Project;
use crate::base::testing::seeded;
use crate::reading::programs::sql_effects;
use crate::reading::{Effect, Resource, Target, Verb};

fn check(client: &str, cases: &[(&str, &str)]) {
    let commands: Vec<String> = cases.iter().map(|(sql, _)| format!("{client} <<'END'\n{sql}\nEND")).collect();
    Project::new()
        .check("terminal", commands.iter().map(String::as_str).zip(cases.iter().map(|(_, effects)| *effects)));
}

#[test]
fn comments_and_strings_hide_nothing_and_do_nothing() {
    check(
        "psql",
        &[
            ("/* a /* b */ c */ DROP TABLE users", "delete table users"),
            ("-- we don't need this\nDROP TABLE users; -- nor shouldn't", "delete table users"),
            ("SELECT '--'; DROP TABLE \"Users\"", "delete table users"),
            ("SELECT 'a\\'; DROP TABLE users; --'", "delete table users"),
            ("\\echo don't\nDROP TABLE users;\n\\echo can't", "delete table users"),
            ("SELECT 1 \\g DROP TABLE users", "delete table users"),
            ("SELECT 'DROP TABLE users', $a$ ; DROP TABLE users $a$ /* ; DROP TABLE users */", ""),
            ("SELECT E'\\'; DROP TABLE users'", ""),
        ],
    );
    check(
        "mysql",
        &[
            ("# don't\nDROP TABLE users; # can't", "delete table users"),
            ("/*!40000 DROP DATABASE app */", "delete database app"),
            ("SELECT 'a\\'; DROP TABLE users; --', \"; DROP TABLE users\"", ""),
        ],
    );
}

#[test]
fn a_change_is_found_inside_another_statement() {
    check(
        "psql",
        &[
            ("WITH x AS (SELECT 1 WHERE a = 2) DELETE FROM users", "delete table users"),
            ("WITH x AS (DELETE FROM users RETURNING *) SELECT * FROM x WHERE a", "delete table users"),
            ("WITH x AS (SELECT 1 FOR UPDATE) SELECT * FROM x", ""),
            ("EXPLAIN ANALYZE DELETE FROM users", "delete table users"),
            ("EXPLAIN DELETE FROM users", ""),
            ("DO $$ BEGIN DROP TABLE users; END $$", "delete table users; modify rows"),
            ("DROP TABLE IF EXISTS public.a, b CASCADE", "delete table public.a; delete table b"),
            ("UPDATE users SET a = (SELECT b FROM c WHERE d)", "modify table users"),
            ("DELETE FROM users WHERE 1 = 1", "delete table users"),
            ("CREATE TEMP TABLE t (a int); DELETE FROM t; DROP TABLE t", ""),
        ],
    );
}

#[test]
fn text_that_does_not_tokenize_hides_no_drop() {
    check("psql", &[("SELECT 'oops; DROP TABLE users", "delete table users")]);
}

const PIECES: &str = "'|\"|`|$$|/*|*/|--|\n|\\|;|(|)| with | delete |é|.";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nothing_after_a_drop_takes_it_back(
        pieces in prop::collection::vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..12),
    ) {
        let effects = sql_effects(&format!("/* first */ DROP TABLE users; {}", pieces.concat()));
        prop_assert!(effects.contains(&Effect::new(Verb::Delete, Target::resource(Resource::Table, "users"))));
    }
}
