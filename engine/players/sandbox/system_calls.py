"""The seccomp filter, which closes the ways out that namespaces leave open.

It is a short program of classic BPF, which the kernel runs at each of a bot's system calls.
"""

import struct
from functools import cache

MACHINES = ("x86_64", "aarch64")
"""Each call below has a number for each of these, or None where the machine lacks it."""
_AUDIT_CODES = (0xC000003E, 0xC00000B7)

_ABSENT = {
    # Keyrings outlive a process.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Memory that no process is charged for. Programs fall back on files in /tmp.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    # Seeing what other bots do with the runtime's files, which all of them share.
    "inotify_init": (253, None),
    "inotify_init1": (294, 26),
    "fanotify_init": (300, 262),
    "mincore": (27, 232),
    "cachestat": (451, 451),
    # A timer can send SIGCONT, and so wake a bot that has been paused.
    "timer_create": (222, 107),
    # Taking over bubblewrap's own process.
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "pidfd_getfd": (438, 438),
    # Large parts of the kernel that no bot needs. io_uring would also bypass this filter.
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "syslog": (103, 116),
}
"""These fail as if the kernel did not have them."""

_IGNORED = {
    # A bot is timed, paused and ended by its process group, so it must stay in that.
    "setsid": (112, 157),
    "setpgid": (109, 154),
    # A lock on a file of the runtime shows in every sandbox, and could carry a message.
    "flock": (73, 32),
    # /dev/null is the machine's own, and root's bot would count as its owner.
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
}
"""These do nothing and report success, since harmless programs make them in passing."""

_BY_ARGUMENT = {"socket": (41, 198), "fcntl": (72, 25), "mmap": (9, 222)}
NUMBERS = _ABSENT | _IGNORED | _BY_ARGUMENT
_FIRST_UNKNOWN = 463
"""Calls from here on are newer than this filter, or are x32's, and are absent too."""

_AF_UNIX = 1
_SHARED_AND_ANONYMOUS = 0x21
# F_SETLK, F_SETLKW, F_SETSIG, F_OFD_SETLK, F_OFD_SETLKW, F_SETLEASE, F_NOTIFY and F_SET_RW_HINT
_LOCKS_AND_SIGNALS = (6, 7, 10, 37, 38, 1024, 1026, 1036)

_ALLOW = 0x7FFF0000
_KILL = 0x80000000
_SUCCEED = 0x00050000  # an error whose number is 0
_ENOSYS = _SUCCEED | 38
_EAFNOSUPPORT = _SUCCEED | 97

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _MACHINE_AT, _ARGUMENTS_AT = 0, 4, 16


@cache
def seccomp_filter(machine: str) -> bytes:
    """The filter for one of MACHINES, as bubblewrap reads it."""
    column = MACHINES.index(machine)
    rules = dict.fromkeys(_ABSENT, _return(_ENOSYS)) | dict.fromkeys(_IGNORED, _return(_SUCCEED))
    # A network namespace does not hold every kind of socket: a virtual machine's reach its host.
    rules["socket"] = [*_argument(0), *_when(_AF_UNIX, _return(_ALLOW)), *_return(_EAFNOSUPPORT)]
    rules["fcntl"] = [
        *_argument(1),
        *(step for command in _LOCKS_AND_SIGNALS for step in _when(command, _return(_SUCCEED))),
        *_return(_ALLOW),
    ]
    # Such memory can be filled and then unmapped in part, after which it is counted nowhere.
    rules["mmap"] = [
        *_argument(3),
        _step(_AND, _SHARED_AND_ANONYMOUS),
        *_when(_SHARED_AND_ANONYMOUS, _return(_KILL)),
        *_return(_ALLOW),
    ]
    steps = [
        _step(_LOAD, _MACHINE_AT),
        _step(_IF_EQUAL, _AUDIT_CODES[column], skip_if_so=1),
        *_return(_ENOSYS),
        _step(_LOAD, _NUMBER_AT),
        _step(_IF_AT_LEAST, _FIRST_UNKNOWN, skip_if_not=1),
        *_return(_ENOSYS),
    ]
    for name, rule in rules.items():
        if (number := NUMBERS[name][column]) is not None:
            steps += _when(number, rule)
    return b"".join([*steps, *_return(_ALLOW)])


def _step(operation: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, skip_if_so, skip_if_not, value)


def _return(verdict: int) -> list[bytes]:
    return [_step(_RETURN, verdict)]


def _argument(index: int) -> list[bytes]:
    return [_step(_LOAD, _ARGUMENTS_AT + 8 * index)]


def _when(value: int, steps: list[bytes]) -> list[bytes]:
    """Run `steps`, which must end in a verdict, if what was last loaded equals `value`."""
    return [_step(_IF_EQUAL, value, skip_if_not=len(steps)), *steps]
