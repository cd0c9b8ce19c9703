//! Database clients, and what the statements given to them destroy.

use std::collections::HashSet;
use std::ops::Range;

use super::run::Run;
use super::table::{Program, handled, lists};
use crate::reading::holes::{ANYTHING, has_holes, shown};
use crate::reading::stream::Stream;
use crate::reading::{Effect, Kind, Resource, Target, Verb, limits};
use crate::text::is_whole_word;

pub const PROGRAMS: &[Program] = &[
    handled("sqlite sqlite3 duckdb", sqlite)
        .values("-cmd -separator -init -newline -nullvalue -c")
        .example("sqlite3 a.txt 'select 1; drop table t'", "modify a.txt; delete table t"),
    handled("psql mysql mariadb mongosh mongo clickhouse-client sqlcmd cqlsh", client)
        .values("-c --command -e --execute --eval -q -Q -f --file -h --host -p? -P -U -u --user -d --dbname -D --port")
        .outputs("-o --output")
        .example("psql -d app -c 'DELETE FROM users WHERE id = 1'", "delete rows users"),
    handled("redis-cli valkey-cli", |run| {
        let command = run.args.operand(0).to_lowercase();
        match command.as_str() {
            "flushall" | "flushdb" => run.affect(Verb::Delete, Resource::Database, "redis"),
            _ if lists(
                "get mget keys scan info ping ttl type exists hget hgetall lrange llen smembers dbsize",
                &command,
            ) => {}
            _ => run.affect(Verb::Modify, Resource::Rows, "redis"),
        }
        run.unknown_output()
    })
    .values("-h -p -n -a -u")
    .example("redis-cli FLUSHALL", "delete database redis"),
    handled("dropdb", |run| {
        run.affect(Verb::Delete, Resource::Database, run.args.clone().operand(0));
        Stream::default()
    })
    .values("-h -p -U")
    .example("dropdb app", "delete database app"),
    handled("pg_dump pg_dumpall mysqldump mongodump", |run| run.unknown_output())
        .outputs("-f --file -r --result-file")
        .folders("--out")
        .example("pg_dump -f b.sql app", "create b.sql"),
];

/// The words of each statement, without strings and comments.
fn statements(sql: &str) -> Vec<Vec<String>> {
    let without_strings: String = sql.split('\'').step_by(2).collect::<Vec<_>>().join(" ");
    let code: Vec<&str> = without_strings
        .lines()
        .map(|line| line.split("--").next().unwrap_or_default())
        .filter(|line| !line.trim_start().starts_with(['.', '\\']))
        .collect();
    let words = |statement: &str| {
        let words = statement
            .split(|character: char| character.is_whitespace() || "(),".contains(character))
            .filter(|word| !word.is_empty());
        words
            .map(|word| word.trim_matches(['"', '`']).to_lowercase())
            .filter(|word| !lists("if exists only", word))
            .collect::<Vec<_>>()
    };
    code.join("\n").split(';').map(words).filter(|words| !words.is_empty()).collect()
}

/// What SQL changes. A statement that only reads gives nothing.
pub fn sql_effects(sql: &str) -> Vec<Effect> {
    let mut temporary = HashSet::new();
    let effect = |words: Vec<String>| {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if let ["create", "temp" | "temporary", "table", name, ..] = words[..] {
            temporary.insert(name.to_owned());
            return None;
        }
        let is_narrowed = words
            .iter()
            .position(|word| *word == "where")
            .is_some_and(|at| !matches!(words[at + 1..], ["1=1" | "true" | "1"]));
        let (verb, kind, name) = match words[..] {
            ["drop", "database" | "schema", name, ..] => (Verb::Delete, Resource::Database, name),
            ["drop" | "truncate", "table", name, ..] | ["truncate", name, ..] => (Verb::Delete, Resource::Table, name),
            ["delete", "from", name, ..] => {
                (Verb::Delete, if is_narrowed { Resource::Rows } else { Resource::Table }, name)
            }
            ["update", name, ..] => (Verb::Modify, if is_narrowed { Resource::Rows } else { Resource::Table }, name),
            ["insert" | "replace", ..] => (
                Verb::Create,
                Resource::Rows,
                words.iter().skip_while(|word| **word != "into").nth(1).copied().unwrap_or_default(),
            ),
            ["with" | "pragma", ..]
                if !words.iter().any(|word| {
                    lists("delete update insert", word) || (words[0] == "pragma" && word.contains('='))
                }) =>
            {
                return None;
            }
            [first, ..]
                if lists(
                    "select show explain describe desc values table begin commit rollback use set attach detach",
                    first,
                ) =>
            {
                return None;
            }
            _ => (Verb::Modify, Resource::Rows, ""),
        };
        let is_temporary = if words[0] == "drop" { temporary.remove(name) } else { temporary.contains(name) };
        (!is_temporary).then(|| Effect::new(verb, Target::resource(kind, shown(name))))
    };
    statements(sql).into_iter().filter_map(effect).collect()
}

/// Whether SQLite keeps a database of this name on the disk.
pub fn is_database_file(database: &str) -> bool {
    !matches!(database, "" | ":memory:")
}

/// What is quoted next after each place where SQL has a keyword. A parameter or an expression gives `None`.
fn quoted_after<'s>(sql: &'s str, keyword: &str) -> Vec<Option<&'s str>> {
    let lowered = sql.to_ascii_lowercase();
    let spans = lowered.match_indices(keyword).map(|(at, _)| at..at + keyword.len());
    let quoted = |span: Range<usize>| {
        let rest = &sql[span.end..];
        let statement = rest[..rest.floor_char_boundary(limits::PATH)].split(';').next().unwrap_or_default();
        statement.split(['\'', '"']).nth(1)
    };
    spans.filter(|span| is_whole_word(sql, span)).map(quoted).collect()
}

/// The database files that SQLite's SQL attaches.
pub fn sql_attachments(sql: &str) -> Vec<String> {
    let named = quoted_after(sql, "attach");
    if named.is_empty() || !statements(sql).iter().any(|words| words[0] == "attach") {
        return Vec::new();
    }
    let file = |name: Option<&str>| name.map_or_else(|| ANYTHING.to_string(), |name| database_path(name).to_owned());
    named.into_iter().map(file).filter(|file| is_database_file(file)).collect()
}

/// The files that SQLite's SQL writes, besides its databases.
pub fn sql_outputs(sql: &str) -> Vec<&str> {
    let named = ["vacuum into", "writefile"].into_iter().flat_map(|keyword| quoted_after(sql, keyword));
    named.flatten().filter(|file| !file.chars().eq([ANYTHING])).collect()
}

/// The path in a database's name, which may be a URI.
pub fn database_path(name: &str) -> &str {
    name.trim_start_matches("file:").split('?').next().unwrap_or_default()
}

fn sqlite(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let piped = run.reader.text_of(&run.input);
    let script = args
        .from(1)
        .iter()
        .map(String::as_str)
        .chain(args.values("-cmd -c"))
        .chain([&*piped])
        .collect::<Vec<_>>()
        .join("\n;\n");
    let database = database_path(args.operand(0));
    let mut databases = sql_attachments(&script);
    // Attaching a file that is not there makes it.
    let makes_one = databases.iter().any(|file| run.kind(file) == Kind::Missing);
    databases.extend(is_database_file(database).then(|| database.to_owned()));
    let effects = sql_effects(&script);
    let mut writes = makes_one
        || !effects.is_empty()
        || has_holes(&script) && script.trim_start().starts_with(crate::reading::holes::is_hole);
    for (command, argument) in script.lines().filter_map(|line| line.trim().split_once(' ')) {
        let file = run.reader.with_home(argument.trim_matches(['\'', '"', ' ']));
        match command {
            ".output" | ".once" | ".backup" | ".save" | ".clone" => run.write(&file, &Stream::of(ANYTHING)),
            ".shell" | ".system" => drop(run.shell(argument, &[])),
            ".import" | ".restore" | ".read" => writes = true,
            ".open" => {
                let mut words = shlex::split(argument).unwrap_or_default();
                writes |= words.iter().any(|word| word == "--new");
                let file = words.pop().map(|word| run.reader.with_home(database_path(&word)));
                databases.extend(file.filter(|file| is_database_file(file)));
            }
            _ => {}
        }
    }
    // Tables that live in memory are nothing to lose.
    if !databases.is_empty() {
        effects.into_iter().for_each(|effect| run.reader.add(run.step, effect));
    }
    sql_outputs(&script).iter().for_each(|file| run.write(file, &Stream::of(ANYTHING)));
    for database in &databases {
        run.content = run.read(database);
        if writes && !run.words.iter().any(|word| word == "-readonly") {
            run.write(database, &Stream::of(ANYTHING));
        }
    }
    run.unknown_output()
}

fn client(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut files: Vec<Stream> = args.values("-f --file").map(|file| run.read(file)).collect();
    files.push(run.input.clone());
    let read = run.reader.text_of(&Stream::concat(files));
    let script =
        args.values("-c --command -e --execute --eval -q -Q").chain([&*read]).collect::<Vec<_>>().join("\n;\n");
    if !run.name.starts_with("mongo") {
        sql_effects(&script).into_iter().for_each(|effect| run.reader.add(run.step, effect));
    } else if script.contains("dropDatabase") {
        run.affect(Verb::Delete, Resource::Database, args.operand(0));
    } else if script.contains(".drop(") || script.contains("deleteMany({})") {
        run.affect(Verb::Delete, Resource::Table, script.split('.').nth(1).unwrap_or_default());
    } else if [".delete", ".update", ".insert", ".remove"].iter().any(|method| script.contains(method)) {
        run.affect(Verb::Modify, Resource::Rows, script.split('.').nth(1).unwrap_or_default());
    }
    run.unknown_output()
}
