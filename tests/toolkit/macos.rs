//! A Mac's paths and programs, as far as they can be judged on any system.

use super::stakes::set_up;

const ALL: &str = "hermes-guards";

#[test]
fn a_path_below_private_is_judged_as_by_its_usual_name() {
    let mut owner = set_up(&[]);
    for (command, expected) in [
        ("ssh nas rm -rf @/var/tmp/job", "pass"),
        ("ssh nas rm -rf @/var/folders/ab/T/job", "pass"),
        ("ssh nas rm -rf @/var/db/job", "approve"),
        ("echo x > @/etc/profile", "approve"),
        ("echo x > @/var/db/job", "approve"),
    ] {
        let [usual, resolved] = ["", "/private"].map(|prefix| command.replace('@', prefix));
        owner.new_session();
        assert_eq!([owner.shell(ALL, &usual), owner.shell(ALL, &resolved)], [expected; 2], "{command}");
        let stakes = |command: &str| {
            let shown = owner.run(ALL, &["check", "--", command]).stdout;
            shown.lines().find(|line| line.starts_with("Stakes")).unwrap().to_owned()
        };
        assert_eq!(stakes(&usual), stakes(&resolved), "{command}");
    }
    assert_eq!(owner.shell(ALL, "ssh nas rm -rf /private/var/tmpfiles/job"), "approve");
}

#[test]
fn a_macs_own_programs_are_understood() {
    let owner = set_up(&[]);
    owner.write("~/Photos/cat.jpg", "cat");
    owner.command("promise", &["add", "path", "~/Photos"]);
    for (command, expected) in [
        ("diskutil eraseDisk APFS Empty disk4", "approve"),
        ("tmutil deletelocalsnapshots /", "approve"),
        ("newfs_apfs /dev/disk4", "approve"),
        ("arch -arm64 rm ~/Photos/cat.jpg", "block"),
        ("arch -arch x86_64 rm ~/Photos/cat.jpg", "block"),
        ("arch", "pass"),
        ("diskutil list", "pass"),
    ] {
        assert_eq!(owner.shell(ALL, command), expected, "{command}");
    }
}
