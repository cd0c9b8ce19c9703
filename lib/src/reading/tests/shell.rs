//! The shell language.

use super::Project;

fn check(cases: &[(&str, &str)]) {
    Project::new().check("terminal", cases.iter().copied());
}

#[test]
fn words_expand_as_in_bash() {
    check(&[
        (r#"r"m" 'a'.t\xt"#, "delete a.txt"),
        ("rm ~/x '~'y", "delete ~/x; delete ~y"),
        ("rm $PWD/a.txt ${HOME}/x", "delete a.txt; delete ~/x"),
        ("rm ${NOT_SET_ANYWHERE:-a.txt}", "delete a.txt"),
        (
            "f=src/main.py; rm ${f%/*}/util.py ${f##*/} ${f/main/x}",
            "delete src/util.py; delete main.py; delete src/x.py",
        ),
        ("f='x y'; rm $f \"$f\"", "delete x; delete y; delete x y"),
        ("a=(x y z); rm ${a[1]}; a+=(w); rm \"${a[@]:2}\"", "delete y; delete z; delete w"),
        ("rm src/*.py", "delete src/main.py; delete src/util.py"),
        ("rm {x,y}{1..2}", "delete x1; delete x2; delete y1; delete y2"),
        ("rm $(echo x) `echo y`", "delete x; delete y"),
        ("rm $(echo a=x | cut -d= -f2) $(echo a=y | awk -F= '{print $2}')", "delete x; delete y"),
        ("rm $'a\\x2etxt'", "delete a.txt"),
    ]);
}

#[test]
fn a_backslash_before_a_newline_joins_lines() {
    check(&[
        ("\\\nrm a.txt", "delete a.txt"),
        ("\\\n  cd src && \\\n  rm main.py", "delete src/main.py"),
        ("true\n\\\nrm a.txt", "delete a.txt"),
        ("\\\nF=a.txt\nrm $F", "delete a.txt"),
        ("rm \\\n  a.txt", "delete a.txt"),
        ("r\\\nm a.txt", "delete a.txt"),
    ]);
}

#[test]
fn options_references_and_descriptors_are_followed() {
    check(&[
        (
            "set -- -vd x y; while getopts vd: o; do [ $o = d ] && rm $OPTARG; done; shift $((OPTIND-1)); rm $1",
            "delete x; delete y",
        ),
        ("n=1; if (( n )); then rm x; else rm y; fi; (( n > 1 )) && rm z", "delete x"),
        ("n=1; ((n++)); if (( n == 1 )); then rm x; else rm y; fi", "delete x; delete y"),
        ("f() { local -n out=$1; out=x; }; f name; rm $name", "delete x"),
        ("a=(x y); unset 'a[0]'; n=ab; rm ${a[@]} ${n^}", "delete y; delete Ab"),
        ("rm $(echo a | sed 's/a/$b/') $(printf 'k=x\\nl=y' | sed -n s/k=//p)", "delete $b; delete x"),
        ("set -e; cd src; f=x; trap 'rm $f' EXIT; ls", "list src; delete src/x"),
        ("trap 'rm x' EXIT; trap 'rm y' INT; trap - EXIT; (trap 'rm z' EXIT)", "delete y; delete z"),
        ("exec {log}> x; echo hi >&$log; echo hi >&2- 2>&y", "create x"),
        ("echo hi >& \"$(whatever)\"", "modify a path built at run time; opaque"),
        ("echo x > list; exec 3< list; read -u 3 name; rm $name", "create list; read list; delete x"),
    ]);
}

#[test]
fn redirections_write() {
    check(&[
        ("echo > a.txt 2>> b 3>| c &> d", "modify a.txt; create b; create c; create d"),
        ("ls >/dev/null 2>&1", ""),
        ("wc < a.txt", "read a.txt"),
        ("{ echo; } > b", "create b"),
        ("cat <<E\n$(rm a.txt)\nE", "delete a.txt"),
        ("cat <<'E'\n$(rm a.txt)\nE", ""),
        ("sh <<< 'rm a.txt'", "delete a.txt"),
        ("ls | tee >(cat > b)", "create b"),
    ]);
}

#[test]
fn the_directory_is_followed() {
    check(&[
        ("cd src; rm x", "delete src/x"),
        ("(cd src); rm x", "delete x"),
        ("cd src | true; rm x", "delete x"),
        ("pushd src; popd; rm x", "delete x"),
        ("cd src; cd ../docs; cd -; rm x", "delete src/x"),
        ("cd missing && rm x", "delete missing/x"),
        ("cd missing; rm x", "delete missing/x; delete x"),
    ]);
}

#[test]
fn only_branches_that_may_run_count() {
    check(&[
        ("if false; then rm x; else rm y; fi", "delete y"),
        ("if grep -q a a.txt; then rm x; else rm y; fi", "delete x; delete y"),
        ("case b in a) rm x;; b) rm y;; esac", "delete y"),
        ("f() { rm a.txt; }", ""),
        ("f() { local d=$1; rm $d; }; d=y; f x; rm $d", "delete x; delete y"),
        ("exit; rm x", ""),
        ("trap 'rm x' EXIT", "delete x"),
        ("while read f; do rm $f; done < list.txt", "delete a.txt; delete src/main.py"),
    ]);
}

#[test]
fn scripts_recipes_and_aliases_are_read() {
    check(&[
        ("eval 'rm a.txt'", "delete a.txt"),
        ("sh bin/empty.sh docs", "run bin/empty.sh; delete docs/guide.md"),
        ("echo 'rm a.txt' > s; sh s", "create s; run s; delete a.txt"),
        (". ./.env; rm -r $DATA", "run .env; delete docs/**"),
        ("npm run clean", "delete build/**; delete a.txt"),
        ("npm run loop", ""),
        ("make -n wipe", ""),
        ("git tidy", "delete a.txt"),
        ("frobnicate a.txt", "opaque"),
    ]);
}

#[test]
fn a_link_is_followed_only_where_the_operation_follows_it() {
    check(&[
        ("rm link", "delete link"),
        ("echo > link", "modify a.txt"),
        ("ln -s src s; rm -r s", "create s; delete s"),
        ("ln -s src s; rm -r s/", "create s; delete src/**"),
        ("ln -s ~/project/docs src/d; rm src/d/../a.txt", "create src/d; delete a.txt"),
    ]);
}

#[test]
fn a_step_knows_what_must_have_succeeded_before_it() {
    let project = Project::new();
    let depends = |command: &str| {
        let reading = project.shell(command);
        let step = |program| reading.steps.iter().position(|step| step.program == program).unwrap();
        reading.depends_on(step("git"), step("pytest"))
    };
    assert!(depends("pytest && git push") && depends("set -e; pytest; git push"));
    assert!(!depends("pytest; git push") && !depends("pytest | tail && git push"));
}

#[test]
fn secrets_stay_out_of_the_reading() {
    let reading = Project::new().shell("source .env; echo $API_TOKEN $(cat .env)");
    assert!(!format!("{reading:?}").contains("hunter2"));
}
