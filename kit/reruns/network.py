"""Stop a rerun whose code uses a socket, also one that was connected before."""

import socket
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from kit.reruns.active import ActiveRerun, in_private_copy
from kit.reruns.diverting import divert
from kit.rules.running import running_task
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_later

_LOOK_UPS = ["getaddrinfo", "gethostbyname", "gethostbyname_ex"]
_USES = ["connect", "connect_ex", "send", "sendall", "sendto", "sendmsg", "sendfile"]
# An event loop wakes itself through a pair of sockets, in the functions with these names.
_OWN_SIGNALS = {"_write_to_self", "_wake_selector", "socketpair", "_fallback_socketpair"}

_BY_NODE = tr_later(
    "The node {node!r} tried to reach {address} by itself, so the rerun was stopped."
)
_BY_THREAD = tr_later(
    "A thread of the app tried to reach {address} by itself, so the rerun was stopped."
)
_ADVICE = tr_later(
    "A rerun can answer only models and tools. Make that request in a tool, and record again."
)


def guard_network() -> None:
    for name in _LOOK_UPS:
        divert(socket, name, _look_up)
    for name in _USES:
        divert(socket.socket, name, _use)
    with suppress(ImportError):  # Python in a browser has no ssl.
        from ssl import SSLSocket

        for name in ["send", "write"]:
            divert(SSLSocket, name, _use)
    with suppress(ImportError):  # Its C library has the socket. Each use of that waits here.
        for name in ["wait", "wait_async", "wait_conn", "wait_conn_async"]:
            divert(import_module("psycopg.waiting"), name, _use_postgres)
    if sys.platform == "win32":  # Its event loop connects and sends without those methods.
        from asyncio import ProactorEventLoop

        divert(ProactorEventLoop, "sock_connect", _connect_later)


def _look_up(rerun: ActiveRerun, original: Any, host: Any = None, *others: Any, **_: Any) -> None:
    _stop(rerun, host)


def _use(rerun: ActiveRerun, original: Any, sock: Any, *arguments: Any, **options: Any) -> Any:
    if sys._getframe(2).f_code.co_name in _OWN_SIGNALS:
        return original(sock, *arguments, **options)
    address = arguments[-1] if original.__name__ in ("connect", "connect_ex", "sendto") else None
    with suppress(OSError):
        address = address or sock.getpeername()
    return _stop(rerun, address)


def _use_postgres(rerun: ActiveRerun, original: Any, *arguments: Any, **options: Any) -> Any:
    if in_private_copy.get():  # The copy of a store reads the user's own, and never writes to it.
        return original(*arguments, **options)
    return _stop(rerun, "PostgreSQL")


def _connect_later(rerun: ActiveRerun, original: Any, loop: Any, sock: Any, address: Any) -> None:
    _stop(rerun, address)


def _stop(rerun: ActiveRerun, address: Any) -> None:
    host = address[0] if isinstance(address, tuple) else address
    name = host.decode(errors="replace") if isinstance(host, bytes) else str(host or tr("a socket"))
    task = running_task()
    sentence = _BY_NODE if task else _BY_THREAD
    rerun.stop(
        join_sentences(tr(sentence, node=task and task.call_log.node, address=name), tr(_ADVICE))
    )
