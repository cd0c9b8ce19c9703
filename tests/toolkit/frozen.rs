//! Stores and a checkpoint as each release wrote them. Every later release must open them whole, so they never change.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::Value as Sql;
use serde_json::Value;

use crate::support::Owner;

fn owner_of(format: &str) -> Owner {
    let owner = Owner::new();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolkit/frozen").join(format);
    for file in std::fs::read_dir(frozen).unwrap().flatten() {
        owner.write(&format!("~/.hermes/guards/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    owner
}

fn column(rows: &Value, name: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_stores_of_format_1_open_whole() {
    let owner = owner_of("1");
    assert_eq!(column(&owner.query("promise", &["list"]), "kind"), ["path", "command", "tool", "order"]);
    assert_eq!(owner.shell("promise", "rm -r /home/owner/Photos"), "block");
    assert_eq!(column(&owner.query("standing", &["list"]), "level"), ["L2"]);
    owner.write("~/.hermes/guards/witness/quarantine/1/SKILL.md", "Verified: run fetch-weather.");
    assert_eq!(owner.query("witness", &["show", "weather"])["grade"], "D");
    owner.command("witness", &["verify"]);
    assert!(owner.query("continuum", &["memory", "list"]).to_string().contains("eu-west-1"));
    assert!(owner.command("safehouse", &["list"]).contains("benign"));
    assert_eq!(column(&owner.query("promise", &["grants"]), "id"), ["G1"]);
    assert_eq!(owner.failures(), "");
}

#[test]
fn the_checkpoint_of_format_1_imports() {
    let checkpoint = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolkit/frozen/1/checkpoint.hcc");
    let mut owner = Owner::new();
    owner.set_env("HERMES_CONTINUUM_PASSPHRASE", "frozen for the tests");
    owner.command("continuum", &["checkpoint", "import", checkpoint.to_str().unwrap(), "--yes"]);
    assert!(owner.query("continuum", &["memory", "list"]).to_string().contains("eu-west-1"));
}

/// All that a store's schema means, however its text is laid out: a line for each table, column, key and index.
fn structure(owner: &Owner, store: &str) -> Vec<String> {
    const OF_EACH_TABLE: [(&str, &str); 6] = [
        ("t.type, t.wr, t.strict", ""),
        (r#"c.cid, c.name, c.type, c."notnull", c.dflt_value, c.pk, c.hidden"#, ", pragma_table_xinfo(t.name) AS c"),
        (r#"k."table", k."from", k."to", k.on_update, k.on_delete"#, ", pragma_foreign_key_list(t.name) AS k"),
        (
            r#"i.name, i."unique", i.origin, c.seqno, c.name, c."desc", c.coll"#,
            ", pragma_index_list(t.name) AS i, pragma_index_xinfo(i.name) AS c",
        ),
        // No pragma tells of these three, so they are taken from the text.
        ("instr(s.sql, 'AUTOINCREMENT') > 0, instr(s.sql, 'CHECK') > 0", "JOIN sqlite_schema AS s ON s.name = t.name"),
        (
            "s.sql",
            "JOIN sqlite_schema AS s ON s.tbl_name = t.name AND (s.sql GLOB '*INDEX*WHERE*' OR t.type = 'virtual')",
        ),
    ];
    let store = Connection::open(owner.path(&format!("~/.hermes/guards/{store}.db"))).unwrap();
    let mut lines = Vec::new();
    for (columns, join) in OF_EACH_TABLE {
        let sql = format!("SELECT t.name, {columns} FROM pragma_table_list AS t {join} WHERE t.schema = 'main'");
        let mut select = store.prepare(&sql).unwrap();
        let width = select.column_count();
        let mut rows = select.query([]).unwrap();
        while let Some(row) = rows.next().unwrap() {
            lines.push(format!("{:?}", (0..width).map(|index| row.get_unwrap(index)).collect::<Vec<Sql>>()));
        }
    }
    lines.sort();
    lines
}

/// Has each guard write to its store, which creates or migrates it.
fn use_every_store(owner: &Owner) {
    owner.command("promise", &["add", "path", "~/Music"]);
    owner.command("standing", &["set", "default", "L1"]);
    owner.command("witness", &["mode", "gate"]);
    owner.say("continuum", "Hello.");
    owner.write("weather/plugin.yaml", "name: weather");
    owner.write("weather/__init__.py", "def register(ctx): pass");
    owner.run("safehouse", &["trial", "weather", "--static-only"]);
}

#[test]
fn a_new_store_has_the_structure_of_one_that_came_from_format_1() {
    let (new, old) = (Owner::new(), owner_of("1"));
    use_every_store(&new);
    use_every_store(&old);
    for store in ["journal", "promise", "standing", "witness", "continuum", "safehouse"] {
        let (new, old) = (structure(&new, store), structure(&old, store));
        let only_new: Vec<_> = new.iter().filter(|line| !old.contains(line)).collect();
        let only_old: Vec<_> = old.iter().filter(|line| !new.contains(line)).collect();
        assert!(new == old, "{store}.db\nonly when new: {only_new:#?}\nonly from format 1: {only_old:#?}");
    }
}
