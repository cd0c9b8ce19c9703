//! Database clients, and what the statements given to them destroy.

use std::ops::Range;

use super::options;
use super::run::Run;
use super::sql::Dialect;
use super::table::{Program, handled};
use crate::base::secrets;
use crate::base::text::is_whole_word;
use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, has_holes};
use crate::reading::stream::Stream;
use crate::reading::{Cargo, Deed, Effect, Kind, Resource, Target, Verb, Wording, limits};

pub const PROGRAMS: &[Program] = &[
    handled("sqlite sqlite3 duckdb", sqlite)
        .single_dash()
        .values("-cmd -c")
        .settings("-separator -init -newline -nullvalue -maxsize -mmap -nonce -vfs")
        .flags(
            "-readonly -append -ascii -bail -batch -box -column -csv -echo -header -noheader -html -json -line -list \
             -markdown -quote -safe -stats -table -tabs",
        )
        .example("sqlite3 a.txt 'select 1; drop table t'", "modify a.txt; delete table t"),
    handled("psql", client)
        .values("-c --command -f --file")
        .settings(options::PSQL)
        .outputs("-o --output -L --log-file")
        .example("psql -d app -c 'DELETE FROM users WHERE id = 1'", "delete rows users"),
    handled("mysql mariadb", client)
        .values("-e --execute --init-command -p?")
        .settings("-h --host -P --port -u --user -D --database -S --socket --protocol --default-character-set")
        .example("mysql -f -e 'DROP TABLE `a b`' app", "delete table a b"),
    handled("mongosh mongo clickhouse-client sqlcmd cqlsh", client)
        .values("-e --execute --eval -q -Q --query -f --file -p?")
        .settings("-h --host --port -S -P -U -u --user --username --password -d --database --authenticationDatabase")
        .outputs("-o --output")
        .example("sqlcmd -S db -Q 'TRUNCATE TABLE users'", "delete table users"),
    handled("redis-cli valkey-cli", |run| {
        let command = run.args.operand(0).to_lowercase();
        match command.as_str() {
            "flushall" | "flushdb" => affect(run, Verb::Delete, Resource::Database, "redis"),
            "" if !run.input.is_present() && !run.args.has("--eval") => {}
            _ if REDIS_READS.has(&command)
                || Words("get list usage stats info doctor").has(&run.args.operand(1).to_lowercase())
                    && Words("config client memory slowlog latency cluster acl").has(&command) => {}
            _ => affect(run, Verb::Modify, Resource::Rows, "redis"),
        }
        run.unknown_output()
    })
    .settings("-h -p -n -a -u -s -t -r -i -d -D --user --pass --cacert --cert --key --sni --pattern")
    .flags("--tls --raw --csv --json --scan")
    .example("redis-cli FLUSHALL", "delete database redis"),
    handled("dropdb", |run| {
        run.affect(Verb::Delete, Resource::Database, run.args.clone().operand(0));
        Stream::default()
    })
    .settings("-h --host -p --port -U --username --maintenance-db")
    .flags("--if-exists --echo --interactive")
    .example("dropdb app", "delete database app"),
    handled("pg_dump pg_dumpall", |run| run.unknown_output())
        .settings(options::PG_DUMP)
        .outputs("-f --file")
        .example("pg_dump -Fc -f b.sql app", "create b.sql"),
    handled("mysqldump mongodump", |run| run.unknown_output())
        .values("-p?")
        .settings("-h -P -u -S -w")
        .outputs("-r --result-file")
        .folders("--out")
        .example("mysqldump -uroot -r b.sql app", "create b.sql"),
];

const REDIS_READS: Words<'_> = Words(
    "get mget keys scan info ping ttl pttl type exists strlen hget hmget hgetall hkeys hlen hscan lrange llen lindex \
     smembers scard sismember sscan zrange zrevrange zrangebyscore zcard zscore zscan xlen xrange xinfo dbsize monitor \
     role time lastsave object",
);

/// The options by which the clients take statements.
const STATEMENTS: &str = "-c --command -e --execute --init-command --eval -q -Q --query";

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
    if named.is_empty() || !Dialect::Sqlite.has_statement(sql, "attach") {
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
    let piped = run.reader.orders_in(&run.input);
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
    let effects = Dialect::Sqlite.effects(&script);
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
        let place = |file: &String| {
            run.reader
                .real_path(file, &run.state.directory)
                .map_or(ANYTHING.to_string(), |path| path.display().to_string())
        };
        let files: Vec<String> = databases.iter().map(place).collect();
        add_in(run, &files.join(" "), effects);
    }
    sql_outputs(&script).iter().for_each(|file| run.write(file, &Stream::of(ANYTHING)));
    for database in &databases {
        run.content = run.read(database);
        if writes && !args.has("-readonly") {
            run.write(database, &Stream::of(ANYTHING));
        }
    }
    run.unknown_output()
}

fn add_in(run: &mut Run<'_, '_>, database: &str, effects: Vec<Effect>) {
    let (database, is_elsewhere) = (Cargo::Database(Wording::new(&secrets::redact(database))), is_elsewhere(run));
    for mut effect in effects {
        effect.manner.deed = (is_elsewhere && effect.is_on(Resource::Rows)).then_some(Deed::Change);
        run.reader.add(run.step, effect.carrying(vec![database.clone()]));
    }
}

/// Whether a client is told to connect to another host. A name without a dot may be a container beside this machine.
fn is_elsewhere(run: &Run<'_, '_>) -> bool {
    let addresses = run.words.iter().map(String::as_str).filter(|word| word.contains("://") && !word.contains(' '));
    let operand = (run.name == "cqlsh").then(|| run.args.operand(0));
    let variables = ["PGHOST", "MYSQL_HOST"].into_iter().filter_map(|name| run.state.text(name));
    addresses
        .chain(run.args.values(if run.name == "sqlcmd" { "-S" } else { "-h --host" }))
        .chain(variables)
        .chain(operand)
        .map(Target::url)
        .any(|address| {
            address.host().is_some_and(|host| host.contains('.') && !host.ends_with("docker.internal"))
                && !address.is_loopback()
        })
}

fn affect(run: &mut Run<'_, '_>, verb: Verb, kind: Resource, name: &str) {
    add_in(run, &connection(run), vec![Effect::new(verb, Target::resource(kind, name))]);
}

/// The words and variables by which a client is told where to connect.
fn connection(run: &Run<'_, '_>) -> String {
    let variables = ["PGHOST", "PGPORT", "PGDATABASE", "PGSERVICE", "MYSQL_HOST"].map(|name| run.state.text(name));
    let own = match run.name {
        "psql" => "-p --port",
        "mysql" | "mariadb" => "-P --port",
        "redis-cli" | "valkey-cli" => "-p -n -u",
        _ => "--port",
    };
    let options = run.args.values("-h --host -S --socket -d --dbname -D --database").chain(run.args.values(own));
    let takes_database = !Words("redis-cli valkey-cli").has(run.name);
    let named = run.args.operands.first().filter(|_| takes_database).map(String::as_str).into_iter().chain(options);
    [run.name].into_iter().chain(named).chain(variables.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

fn client(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut files: Vec<Stream> = args.values("-f --file").map(|file| run.read(file)).collect();
    files.push(run.input.clone());
    let read = run.reader.orders_in(&Stream::concat(files));
    let script = args.values(STATEMENTS).chain([&*read]).collect::<Vec<_>>().join("\n;\n");
    if !run.name.starts_with("mongo") {
        let effects = match run.name {
            "psql" => Dialect::Postgres.effects(&script),
            "mysql" | "mariadb" => Dialect::MySql.effects(&script),
            _ => super::sql_effects(&script),
        };
        add_in(run, &connection(run), effects);
    } else if script.contains("dropDatabase") {
        affect(run, Verb::Delete, Resource::Database, args.operand(0));
    } else if script.contains(".drop(") || script.contains("deleteMany({})") {
        affect(run, Verb::Delete, Resource::Table, script.split('.').nth(1).unwrap_or_default());
    } else if [".delete", ".update", ".insert", ".remove"].iter().any(|method| script.contains(method)) {
        affect(run, Verb::Modify, Resource::Rows, script.split('.').nth(1).unwrap_or_default());
    }
    run.unknown_output()
}
