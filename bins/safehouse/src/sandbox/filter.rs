//! The seccomp filter: which system calls are reported, and which are refused.

use nix::libc::{self, c_long, sock_filter};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;
/// Calls from this number up belong to the x32 interface.
const FOREIGN_CALLS: u32 = 0x4000_0000;

/// Which of a call's arguments name a path: the folder that it is relative to, if any, and the text.
#[derive(Clone, Copy)]
pub struct PathArgument {
    pub folder: Option<usize>,
    pub text: usize,
}

const fn plain(text: usize) -> PathArgument {
    PathArgument { folder: None, text }
}

const fn at(folder: usize) -> PathArgument {
    PathArgument { folder: Some(folder), text: folder + 1 }
}

#[derive(Clone, Copy)]
pub enum Trap {
    /// The flags follow the path.
    Open(PathArgument),
    /// A pointer to the flags follows the path.
    OpenHow(PathArgument),
    Look(PathArgument),
    Write(PathArgument),
    MakeFolder(PathArgument),
    /// The arguments follow the path.
    Exec(PathArgument),
    Clone,
    #[cfg(target_arch = "x86_64")]
    Fork,
    /// The target comes first, and the signal is this argument.
    Kill(usize),
    /// The address is this argument.
    Reach(usize),
    SendMessage,
    SendMessages,
    Bind,
}

const TRAPS: &[(c_long, Trap)] = &[
    (libc::SYS_openat, Trap::Open(at(0))),
    (libc::SYS_newfstatat, Trap::Look(at(0))),
    (libc::SYS_statx, Trap::Look(at(0))),
    (libc::SYS_faccessat, Trap::Look(at(0))),
    (libc::SYS_faccessat2, Trap::Look(at(0))),
    (libc::SYS_openat2, Trap::OpenHow(at(0))),
    (libc::SYS_mkdirat, Trap::MakeFolder(at(0))),
    (libc::SYS_unlinkat, Trap::Write(at(0))),
    (libc::SYS_renameat2, Trap::Write(at(2))),
    (libc::SYS_linkat, Trap::Write(at(2))),
    (libc::SYS_symlinkat, Trap::Write(at(1))),
    (libc::SYS_fchmodat, Trap::Write(at(0))),
    (libc::SYS_truncate, Trap::Write(plain(0))),
    (libc::SYS_execve, Trap::Exec(plain(0))),
    (libc::SYS_execveat, Trap::Exec(at(0))),
    (libc::SYS_clone, Trap::Clone),
    (libc::SYS_kill, Trap::Kill(1)),
    (libc::SYS_tkill, Trap::Kill(1)),
    (libc::SYS_tgkill, Trap::Kill(2)),
    (libc::SYS_connect, Trap::Reach(1)),
    (libc::SYS_sendto, Trap::Reach(4)),
    (libc::SYS_sendmsg, Trap::SendMessage),
    (libc::SYS_sendmmsg, Trap::SendMessages),
    (libc::SYS_bind, Trap::Bind),
];

#[cfg(target_arch = "x86_64")]
const OLDER_TRAPS: &[(c_long, Trap)] = &[
    (libc::SYS_open, Trap::Open(plain(0))),
    (libc::SYS_stat, Trap::Look(plain(0))),
    (libc::SYS_lstat, Trap::Look(plain(0))),
    (libc::SYS_access, Trap::Look(plain(0))),
    (libc::SYS_creat, Trap::Write(plain(0))),
    (libc::SYS_mkdir, Trap::MakeFolder(plain(0))),
    (libc::SYS_rmdir, Trap::Write(plain(0))),
    (libc::SYS_unlink, Trap::Write(plain(0))),
    (libc::SYS_rename, Trap::Write(plain(1))),
    (libc::SYS_renameat, Trap::Write(at(2))),
    (libc::SYS_link, Trap::Write(plain(1))),
    (libc::SYS_symlink, Trap::Write(plain(1))),
    (libc::SYS_chmod, Trap::Write(plain(0))),
    (libc::SYS_fork, Trap::Fork),
    (libc::SYS_vfork, Trap::Fork),
];
#[cfg(target_arch = "aarch64")]
const OLDER_TRAPS: &[(c_long, Trap)] = &[(38 /* renameat */, Trap::Write(at(2)))];

/// These would act unseen, reach past the namespaces, or hold memory that no limit counts.
const REFUSED: &[c_long] = &[
    libc::SYS_io_uring_setup,
    libc::SYS_clone3,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
];

/// Others, such as vsock, are not confined by a network namespace.
const SOCKET_FAMILIES: [i32; 4] = [libc::AF_UNIX, libc::AF_INET, libc::AF_INET6, libc::AF_NETLINK];

fn traps() -> impl Iterator<Item = &'static (c_long, Trap)> {
    TRAPS.iter().chain(OLDER_TRAPS)
}

pub fn trap_of(number: i32) -> Option<Trap> {
    traps().find(|(known, _)| *known == c_long::from(number)).map(|(_, trap)| *trap)
}

pub fn program() -> Vec<sock_filter> {
    const NUMBER: u32 = 0;
    const ARCH: u32 = 4;
    const FIRST_ARGUMENT: u32 = 16;
    let instruction = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    let load = |offset| instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
    let answer = |action| instruction(libc::BPF_RET, action, 0, 0);
    let when = |test, value, action| [instruction(libc::BPF_JMP | test, value, 0, 1), answer(action)];
    let unless = |value, action| [instruction(libc::BPF_JMP | libc::BPF_JEQ, value, 1, 0), answer(action)];
    let fail = |errno: i32| libc::SECCOMP_RET_ERRNO | errno as u32;

    let mut program = vec![load(ARCH)];
    program.extend(unless(ARCHITECTURE, libc::SECCOMP_RET_KILL_PROCESS));
    program.push(load(NUMBER));
    program.extend(when(libc::BPF_JGE, FOREIGN_CALLS, libc::SECCOMP_RET_KILL_PROCESS));
    program.extend(traps().flat_map(|(call, _)| when(libc::BPF_JEQ, *call as u32, libc::SECCOMP_RET_USER_NOTIF)));
    program.extend(REFUSED.iter().flat_map(|call| when(libc::BPF_JEQ, *call as u32, fail(libc::ENOSYS))));
    program.extend(unless(libc::SYS_socket as u32, libc::SECCOMP_RET_ALLOW));
    program.push(load(FIRST_ARGUMENT));
    program.extend(SOCKET_FAMILIES.iter().flat_map(|kind| when(libc::BPF_JEQ, *kind as u32, libc::SECCOMP_RET_ALLOW)));
    program.push(answer(fail(libc::EAFNOSUPPORT)));
    program
}
