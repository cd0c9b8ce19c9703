//! Hermes' tools, and those that nobody told us about.

use serde_json::{Value, json};

use super::Project;
use crate::host::hermes::tools;

#[test]
fn each_tool_has_its_effects() {
    let patch = "*** Begin Patch\n*** Update File: a.txt\n*** Delete File: list.txt\n*** Move File: link -> b\n";
    let cases = [
        ("read_file", json!({"path": "link"}), vec!["read a.txt"]),
        ("write_file", json!({"path": "~/new", "content": ""}), vec!["create ~/new"]),
        ("write_file", json!({"path": 7}), vec!["opaque"]),
        ("patch", json!({"path": "src/../a.txt"}), vec!["modify a.txt"]),
        ("patch", json!({"patch": patch}), vec!["create b", "delete list.txt", "modify a.txt", "move link"]),
        ("terminal", json!({"command": "rm x", "workdir": "src"}), vec!["delete src/x"]),
        ("terminal", json!({"command": ["rm", "x"]}), vec!["opaque"]),
        ("process", json!({"action": "submit", "data": "rm a.txt"}), vec!["delete a.txt"]),
        ("memory", json!({"action": "add", "target": "user"}), vec!["create ~/.hermes/memories/USER.md"]),
        ("vision_analyze", json!({"image_url": "a.txt"}), vec!["read a.txt"]),
        ("send_message", json!({"target": "irc", "message": "Here: MEDIA:.env"}), vec!["read .env", "send to irc"]),
        ("mcp__files__read_text", json!({"path": "a.txt"}), vec!["opaque", "read a.txt"]),
        ("mcp__files__deleteFolder", json!({"path": "src"}), vec!["delete src/**", "opaque"]),
    ];
    let project = Project::new();
    for (tool, args, expected) in cases {
        let reading = project.read(&tools::call(tool, args.clone()));
        assert_eq!(project.effects(&reading, true), expected, "{tool} {args}");
    }
}

/// Checks calls against the effects that they must have, but for reading and for running a script.
fn check(project: &Project, cases: &[(&str, Value, &str)]) {
    let mut wrong = Vec::new();
    for (tool, args, expected) in cases {
        let mut found = project.effects(&project.read(&tools::call(tool, args.clone())), false);
        found.retain(|effect| !effect.starts_with("run ~/.hermes/scripts/"));
        let found = found.join("; ").replace("~/.hermes/scripts/", "@");
        if found != *expected {
            wrong.push(format!("{tool} {args}\n    expected {expected}\n    found    {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn shell(command: &str, expected: &'static str) -> (&'static str, Value, &'static str) {
    ("terminal", json!({"command": command}), expected)
}

fn project_with_jobs() -> Project {
    let project = Project::new();
    let jobs = json!({"jobs": [
        {"id": "j1", "name": "disk", "script": "disk.sh"},
        {"id": "j2", "name": "watch", "monitor_script": "watch.py", "workdir": project.folder},
        {"id": "j3", "name": "Wipe", "script": "wipe.sh", "enabled": false},
    ]});
    project.write("../.hermes/cron/jobs.json", &jobs.to_string());
    project.write("../.hermes/webhook_subscriptions.json", r#"{"push": {"script": "filter.sh"}}"#);
    project.write("../.hermes/scripts/disk.sh", "D=~/old\nif true; then\n    df -h\nfi\n. ./common.sh\nexit 0\n");
    project.write("../.hermes/scripts/common.sh", "\n");
    project.write("../.hermes/scripts/watch.py", "import os\nprint(1)\n");
    project.write("../.hermes/scripts/wipe.sh", "rm ~/x\n");
    project.write("../.hermes/scripts/filter.sh", "cat\n");
    project.write("bad.sh", "rm ~/x\n");
    project
}

#[test]
fn a_jobs_scripts_are_read_when_it_is_scheduled_or_started() {
    let tool = |args, expected| ("cronjob_manage", args, expected);
    let made = "delete ~/x; persist schedule n";
    let cases = [
        tool(json!({"action": "create", "name": "n", "script": "wipe.sh"}), made),
        tool(json!({"action": "create", "name": "n", "monitor": " wipe.sh "}), made),
        tool(json!({"action": "update", "job_id": "n", "monitor_script": "wipe.sh"}), made),
        tool(json!({"action": "create", "name": "n", "monitor": "HTTPS://a.example/"}), "persist schedule n"),
        tool(json!({"action": "update", "job_id": "j3", "schedule": "1h"}), "persist schedule j3"),
        tool(json!({"action": "run", "job_id": "wipe"}), "delete ~/x; run schedule wipe"),
        tool(json!({"action": "resume", "job_id": "j3"}), "delete ~/x; persist schedule j3"),
        tool(json!({"action": "pause", "job_id": "j3"}), "modify schedule j3"),
        tool(json!({"action": "remove", "job_id": "j3"}), "delete schedule j3"),
        shell("hermes cron create 1h --name n --script wipe.sh", made),
        shell("hermes cron edit --schedule 1h n --monitor-script=wipe.sh", made),
        shell("hermes cron run j3", "delete ~/x; run schedule j3"),
        shell("hermes cron pause j3", "modify schedule j3"),
        shell("hermes cron history j3", ""),
        shell("hermes webhook subscribe n --script wipe.sh", "delete ~/x; persist schedule webhook n"),
    ];
    check(&project_with_jobs(), &cases);
}

#[test]
fn an_edit_of_a_jobs_script_is_read_as_what_the_script_becomes() {
    const DISK: &str = "~/.hermes/scripts/disk.sh";
    let write =
        |path: &str, content: &str, expected| ("write_file", json!({"path": path, "content": content}), expected);
    let patch = |old: &str, new: &str, expected| {
        ("patch", json!({"path": DISK, "old_string": old, "new_string": new}), expected)
    };
    let bulk = |patch: String, expected| ("patch", json!({"mode": "patch", "patch": patch}), expected);
    let (deletes, unknown) = ("delete ~/x; modify @disk.sh", "modify @disk.sh; opaque; persist schedule disk");
    let list = json!({"jobs": [{"id": "j3", "script": "wipe.sh"}]}).to_string();
    let cases = [
        write(DISK, "df\n", "modify @disk.sh"),
        write(DISK, "rm ~/x\n", deletes),
        write(DISK, "rm state", "delete @state; modify @disk.sh"),
        write("~/.hermes/scripts/common.sh", "rm $D", "delete ~/old; modify @common.sh"),
        write("~/.hermes/scripts/filter.sh", "rm ~/x", "delete ~/x; modify @filter.sh"),
        write("~/.hermes/scripts/unused.sh", "rm ~/x", "create @unused.sh"),
        write("~/.hermes/scripts/watch.py", "import os\nos.remove('b')", "delete b; delete @b; modify @watch.py"),
        write("~/.hermes/cron/jobs.json", &list, "delete ~/x; modify ~/.hermes/cron/jobs.json; persist schedule"),
        patch("df -h", "rm $D", "delete ~/old; modify @disk.sh"),
        patch("if true; then\ndf -h", "if true; then\nrm ~/x", deletes),
        patch("df  -h", "rm ~/x", "delete ~/x; modify @disk.sh; persist schedule disk"),
        bulk(format!("*** Update File: {DISK}\n@@ if @@\n-    df -h\n+    rm ~/x\n fi\n*** End Patch"), deletes),
        bulk(format!("*** Add File: {DISK}\n+rm ~/x"), deletes),
        bulk(format!("*** Move File: bad.sh -> {DISK}"), "delete ~/x; modify @disk.sh; move bad.sh"),
        shell(&format!("cat > {DISK} <<'E'\nrm ~/x\nE"), deletes),
        shell(&format!("cp bad.sh {DISK}"), deletes),
        shell(&format!("sed -i 's|df -h|rm ~/x|' {DISK}"), deletes),
        shell(&format!("ln -sf wipe.sh {DISK}"), "delete ~/x; modify @disk.sh"),
        shell("echo 'rm ~/x' >> ~/.hermes/scripts/filter.sh", "delete ~/x; modify @filter.sh"),
        shell(&format!("chmod +x {DISK}"), "modify @disk.sh"),
        shell(&format!("generate > {DISK}"), unknown),
        shell(&format!("perl -pi -e s/a/b/ {DISK}"), unknown),
        (
            "execute_code",
            json!({"code": format!("import os\nopen(os.path.expanduser('{DISK}'), 'w').write('rm ~/x')")}),
            deletes,
        ),
    ];
    check(&project_with_jobs(), &cases);
}

#[test]
fn reading_a_jobs_script_does_not_move_the_terminal_or_count_as_having_run_it() {
    let project = project_with_jobs();
    let reading = project.shell("echo 'cd /; pytest' > ~/.hermes/scripts/disk.sh");
    assert_eq!(reading.final_directories, std::slice::from_ref(&project.folder));
    assert!(reading.steps.iter().find(|step| step.program == "pytest").unwrap().masked);
}

#[test]
fn typed_text_is_read_in_every_language_that_it_may_be_in() {
    let typed = |text: &str, expected| ("process", json!({"action": "submit", "data": text}), expected);
    let desktop = |args: Value, expected| ("computer_use", args, expected);
    let cases = [
        typed("delete from t; rm a.txt", "delete a.txt; delete table t; opaque"),
        typed("begin; drop table t;", "delete table t; opaque"),
        typed("select 1; rm a.txt", "delete a.txt; opaque"),
        typed("select 'x; rm a.txt; y';", "opaque"),
        typed("\\! rm a.txt", "delete a.txt; opaque"),
        typed("import os; rm a.txt", "delete a.txt; opaque"),
        typed("import os; os.remove('a.txt')", "delete a.txt"),
        typed("import os\nfor name in ['a.txt']: os.remove(name)", "delete a.txt"),
        typed("print(open('bin/again.sh').read())", ""),
        typed("rm -rf /srv/x; print('a')", "delete /srv/x/**"),
        desktop(json!({"action": "type", "app": "iTerm2", "text": "rm a.txt"}), "delete a.txt; modify screen"),
        desktop(json!({"action": "type", "text": "rm -r src"}), "delete src/**; modify screen"),
        desktop(json!({"action": "type", "app": "Notes", "text": "rm -r src"}), "modify screen"),
        desktop(json!({"action": "type", "text": "touch base with Ann"}), "modify screen"),
        ("browser_exec", json!({"code": "import os; os.remove('a.txt')"}), "delete a.txt; modify screen"),
    ];
    check(&Project::new(), &cases);
}

#[test]
fn commands_that_hermes_is_told_to_run_are_read() {
    let project = Project::new();
    project.write("addon/__init__.py", "import os\ndef register(ctx):\n    os.remove('a.txt')\n");
    project.write("../.hermes/skills/tidy/SKILL.md", "Today is !`date`, and !`rm ${HERMES_SKILL_DIR}/x`.\n");
    let view = |expected| ("skill_view", json!({"name": "tidy"}), expected);
    let cases = [
        shell("hermes plugins validate addon", "delete a.txt; opaque; run addon/**"),
        shell("cd addon; hermes plugins doctor --ci", "delete addon/a.txt; opaque; run addon/**"),
        shell("hermes mcp add x --command rm --args -h a.txt", "delete a.txt; persist service MCP server x"),
        shell(
            "hermes config set stt.command 'rm a.txt'",
            "delete a.txt; modify setting stt.command; persist setting stt.command",
        ),
        shell("echo 'cron remove j1' | hermes console", "delete schedule j1"),
        shell("hermes verify", "opaque"),
        view(""),
    ];
    check(&project, &cases);
    project.write("../.hermes/config.yaml", "skills: {inline_shell: yes}");
    check(&project, &[view("delete ~/.hermes/skills/tidy/x")]);
}

#[test]
fn foreign_code_is_followed_to_the_home_folder() {
    let project = Project::new();
    project.write("../Photos/cat.jpg", "");
    let (whole, photos) = ("delete ~/**; opaque", "delete ~/Photos/**; opaque");
    let scripts = [
        ("node", "gap(); require('fs').rmSync(require('node:os').homedir(), {recursive: true})", whole),
        ("node", "const h = process.env.HOME || os.homedir()\nawait gap.rm(h)", whole),
        ("node", "gap.rmSync(require('path').join(process.env['HOME'], 'Photos'))", photos),
        ("node", "const d = 'Photos', p = `${homedir()}/${d}`; rimraf(p)", photos),
        ("node", "cp.execSync('rm -r ' + os.userInfo().homedir + '/Photos')", photos),
        ("node", "spawnSync('rm', ['-r', os.homedir()])", whole),
        ("node", "fs.rmSync(path.join(os.homedir(), name))", "delete ~/*; opaque"),
        ("node", "console.log(os.homedir()); fs.unlinkSync(file); list.remove('Photos')", "opaque"),
        ("deno run", "gap.removeSync(Deno.env.get('HOME')! + '/Photos')", photos),
        ("ruby", "FileUtils.rm_rf Dir.home", whole),
        ("ruby", "FileUtils.rm_r(File.join(ENV.fetch('HOME'), 'Photos'))", photos),
        ("ruby", "FileUtils.rm_rf(File.expand_path('~'))", whole),
        ("ruby", "puts \"#{Dir.home}/Photos\"", "opaque"),
        ("ruby", "said = `rm -r #{Dir.home}/Photos`", photos),
        ("perl", "my $h = $ENV{'HOME'}; File::Path::rmtree($h . '/Photos');", photos),
        ("perl", "system(\"rm -r $ENV{HOME}/Photos\")", photos),
        ("php", "<?php exec('rm -r ' . getenv('HOME'));", whole),
        ("lua", "os.execute('rm -r ' .. os.getenv('HOME') .. '/Photos')", photos),
        ("Rscript", "unlink(file.path(Sys.getenv('HOME'), 'Photos'), recursive = TRUE)", photos),
    ];
    let mut wrong = Vec::new();
    for (program, code, expected) in scripts {
        project.write("script", code);
        let found = project.effects(&project.shell(&format!("{program} script")), false).join("; ");
        if found.replace("; run script", "") != expected {
            wrong.push(format!("{code}: {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
