//! Programs that change nothing, or nothing but a file that an option names.

use super::table::Role::{Edit, List, Nothing, Read, ReadTree};
use super::table::{Program, program};

pub const PROGRAMS: &[Program] = &[
    program(
        "sleep uname nproc id groups who w users last uptime free vmstat iostat ps pstree pgrep pidof top htop \
         lscpu lsblk lsmem lsusb lspci lsmod lsof ss netstat ifconfig locale tty logname getconf getent cal bc dc expr \
         factor yes clear reset tput stty sync type whereis whatis apropos man info help sw_vers vm_stat lsb_release \
         nvidia-smi sensors dmesg journalctl numfmt uuidgen pbpaste pbcopy dirs times history caller blkid findmnt \
         hostname whoami notify-send say logger",
        Nothing,
    )
    .example("ps aux", ""),
    program("stat df file namei getfacl lsattr mountpoint pathchk mdls", List)
        .values("-c --format --printf -t -m")
        .example("stat -c %s a.txt", "list a.txt"),
    program("du ncdu dust exa eza lsd dir vdir", List)
        .settings("-d --max-depth --exclude -X --exclude-from -t --threshold -B --block-size")
        .flags("--summarize --human-readable --apparent-size --total")
        .here()
        .example("du -sh src", "list src"),
    program("tree", List).values("-L -P -I").outputs("-o").here().example("tree -o t.txt", "create t.txt"),
    program(
        "wc nl od hexdump hd strings less more most bat batcat view zcat zless zmore bzcat xzcat zstdcat lz4cat md5sum \
         md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum cmp comm join paste column \
         fold fmt pr expand unexpand tsort look base32 basenc zipinfo identify ffprobe mediainfo pdfinfo readelf \
         objdump nm ldd otool size rev colrm ptx csvlook csvstat csvcut in2csv glow",
        Read,
    )
    .example("wc -l a.txt", "read a.txt"),
    program("diff colordiff sdiff diff3 delta difft", Read)
        .values("-x --exclude -I -U -C -W --label")
        .with("-r --recursive", ReadTree)
        .example("diff -ru src docs", "read src/**; read docs/**"),
    program("cloc tokei scc shellcheck yamllint hadolint actionlint", ReadTree).example("tokei src", "read src/**"),
    program("jq gojq jaq", Read)
        .values("--indent --arg --argjson")
        .flags("--raw-output --compact-output --slurp --null-input --exit-status --sort-keys --raw-input --tab")
        .inputs("-f --from-file")
        .leading(1, "-f --from-file")
        .then(super::jq::jq)
        .example(r#"rm $(echo '{"a": [{"b": "a.txt"}], "c": "x"}' | jq -r '.a[].b')"#, "delete a.txt"),
    program("yq", Read)
        .leading(1, "")
        .settings("-o --output-format -p --input-format -I --indent")
        .with("-i --inplace --in-place", Edit)
        .outputs("--split-exp")
        .example("yq -i .a=1 a.txt", "modify a.txt"),
    program("iconv xmllint tidy pandoc", Read)
        .values("-f -t --from --to --xpath")
        .outputs("-o --output")
        .example("iconv -f latin1 -o b.txt a.txt", "create b.txt"),
];
