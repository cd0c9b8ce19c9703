//! Python.

use super::Project;

fn check(cases: &[(&str, &str)]) {
    Project::new().check("execute_code", cases.iter().copied());
}

#[test]
fn names_are_followed_through_imports_and_strings() {
    check(&[
        ("import os as o\no.remove('a.txt')", "delete a.txt"),
        ("from shutil import rmtree as r\nr('src')", "delete src/**"),
        ("from os import *\nunlink('a.txt')", "delete a.txt"),
        ("import os\nn = 'a'\nos.remove(f'{n}.txt')\nos.remove('%s.md' % n)", "delete a.txt; delete a.md"),
        ("import os\nos.remove(os.path.join(os.path.expanduser('~'), 'x'))", "delete ~/x"),
        ("from pathlib import Path\n(Path('src') / 'main.py').with_suffix('.c').touch()", "create src/main.c"),
        ("exec('import os; os.remove(\"a.txt\")')", "delete a.txt"),
    ]);
}

#[test]
fn the_mode_says_what_open_does() {
    check(&[
        ("open('a.txt').read()", "read a.txt"),
        ("open('a.txt', 'rb')", "read a.txt"),
        ("open('a.txt', mode='r+')", "modify a.txt"),
        ("open('b', 'x')", "create b"),
    ]);
}

#[test]
fn listings_give_the_files_on_the_disk() {
    check(&[
        ("import glob, os\nfor f in glob.glob('src/m*'): os.remove(f)", "delete src/main.py"),
        (
            "import os\nfor d, _, names in os.walk('src'):\n for n in names:\n  if n.startswith('u'): os.remove(d + '/' + n)",
            "delete src/util.py",
        ),
        ("from pathlib import Path\n[p.unlink() for p in Path('.').rglob('*.md')]", "delete docs/guide.md"),
    ]);
}

#[test]
fn functions_and_classes_count_when_they_are_called() {
    check(&[
        ("import os\ndef f(p): os.remove(p)", ""),
        ("import os\ndef f(p='a.txt'): os.remove(p)\nf()", "delete a.txt"),
        ("import os\ndef f(dry):\n if dry: return\n os.remove('x')\nf(True)", ""),
        ("import os\nclass C:\n def __init__(s, p): s.p = p\n def go(s): os.remove(s.p)\nC('x').go()", "delete x"),
        ("import os\nclass C:\n @property\n def p(s): return 'x'\nos.remove(C().p)", "delete x"),
        ("import os\nclass C:\n @classmethod\n def go(c, p): os.remove(p)\nC.go('x')", "delete x"),
        (
            "import os\nclass A:\n def __init__(s, p): s.p = p\nclass B(A):\n def __init__(s): super().__init__('x')\nos.remove(B().p)",
            "delete x",
        ),
        ("import os, collections\nJ = collections.namedtuple('J', 'a b')\nos.remove(J('x', 'y').b)", "delete y"),
        ("import os, types\nos.remove(types.SimpleNamespace(a='x', b='y').b)", "delete y"),
    ]);
}

#[test]
fn commands_requests_and_tools_are_read() {
    check(&[
        ("import subprocess\nsubprocess.run(['rm', 'main.py'], cwd='src')", "delete src/main.py"),
        ("import os\nos.system('rm a.txt')", "delete a.txt"),
        ("import requests\nrequests.post('https://a.example/x', data='1')", "send to https://a.example/x"),
        ("from hermes_tools import terminal\nterminal('rm a.txt')", "delete a.txt"),
        ("import unheard_of\nunheard_of.frob('a.txt')", "opaque"),
    ]);
}
