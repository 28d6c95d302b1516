"""gunicorn's threaded worker, with arrival times, problems as errors, and a staged shutdown."""

import os
import signal
import socket
import struct
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from gunicorn.http import errors as http_errors
from gunicorn.workers.gthread import ThreadWorker

from bestmove.errors import Error
from bestmove.web import problems
from bestmove.web.replies import json_line
from bestmove.web.request import ARRIVED, BODY_READ

MAX_LINE_BYTES = 8190
SEND_TIMEOUT_S = 60
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT, signal.SIGHUP)

_LINGER_S = 2
_STOP_POLL_S = 0.02
_YIELD_S = 0.001
_serving = threading.local()


class _Client(socket.socket):
    def recv(self, size: int, flags: int = 0, /) -> bytes:
        """gunicorn would log a read timeout as a socket error, and send no reply."""
        try:
            return super().recv(size, flags)
        except BlockingIOError:
            raise problems.BodyTimeoutError(
                "The request stopped arriving before its end."
            ) from None


class Worker(ThreadWorker):  # type: ignore[misc]
    """`self.app` is the `master.Server`."""

    seat = 0
    retired = False
    """A new worker has its seat. It takes no connection, and exits when its requests are done."""
    _yielding_until = 0.0

    def init_signals(self) -> None:
        """The master forks with the stop signals held back, until this worker can handle them."""
        super().init_signals()
        signal.signal(signal.SIGHUP, self.handle_hup)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def load_wsgi(self) -> None:
        self.wsgi = self._call_app

    def _call_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[ARRIVED] = _serving.arrived
        reply: Iterable[bytes] = self.app.wsgi()(environ, start_response)
        has_body = int(environ.get("CONTENT_LENGTH") or 0) or "HTTP_TRANSFER_ENCODING" in environ
        # gunicorn would read all of a refused body, to keep the connection.
        if self.retired or (has_body and BODY_READ not in environ):
            _serving.request.force_close()
        return reply

    def set_accept_enabled(self, enabled: bool) -> None:
        paused = self.retired or time.monotonic() < self._yielding_until
        super().set_accept_enabled(enabled and not paused)

    def accept(self, listener: socket.socket) -> None:
        if self.app.balance.should_yield(self.seat, self.nr_conns):
            self._yielding_until = time.monotonic() + _YIELD_S
            self.set_accept_enabled(False)
        elif self._take_connection(listener):
            self.app.balance.note_accepted(self.seat)

    def _take_connection(self, listener: socket.socket) -> bool:
        before: int = self.nr_conns
        super().accept(listener)
        return bool(self.nr_conns > before)

    def enqueue_req(self, conn: Any) -> None:
        if not isinstance(conn.sock, _Client):
            conn.sock = _Client(fileno=conn.sock.detach())
            _set_timeout(conn.sock, socket.SO_RCVTIMEO, self.app.settings.read_timeout_ms / 1000)
            _set_timeout(conn.sock, socket.SO_SNDTIMEO, SEND_TIMEOUT_S)
        conn.enqueued = time.monotonic()
        super().enqueue_req(conn)

    def handle(self, conn: Any) -> object:
        conn.waited_s = time.monotonic() - conn.enqueued
        keep_open = super().handle(conn)
        if not keep_open:
            _linger(conn.sock)
        return keep_open

    def handle_request(self, req: Any, conn: Any) -> object:
        # Counts the wait for a thread, but not the time for which a new connection stood idle.
        _serving.arrived, _serving.request = time.monotonic() - conn.waited_s, req
        try:
            return super().handle_request(req, conn)
        except BlockingIOError:
            return False  # The client has stopped reading.

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """Replies to what never reached Flask. The cause may quote a key, so it is not shown."""
        error = _as_problem(exc)
        if isinstance(error, problems.InternalError):
            self.log.error("A request failed", exc_info=exc)
        else:
            self.log.warning(
                "Refused a request that is not whole, valid HTTP: %s", type(exc).__name__
            )
        body = json_line(error.to_dict())
        head = (
            f"HTTP/1.1 {error.status} {HTTPStatus(error.status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {problems.PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)

    def handle_exit(self, sig: int, frame: object) -> None:
        """SIGTERM. The worker goes on listening for now, to say that it is not ready."""
        self.app.shutdown.begin()
        self.method_queue.defer(lambda: None)

    def handle_hup(self, sig: int, frame: object) -> None:
        self.retired = True
        self.method_queue.defer(self.set_accept_enabled, False)

    def handle_quit(self, sig: int, frame: object) -> None:
        """Ctrl-C. It may interrupt code that holds a lock, so it must wait for nothing.

        gunicorn's handler takes the thread pool's lock, which is held while a thread starts.
        """
        os._exit(0)

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        stopping = self.alive and self.app.shutdown.begun()
        if not self.retired:
            self.app.balance.note_connections(self.seat, self.nr_conns)
            if self.alive and not self._accepting:
                timeout = _YIELD_S
        super().wait_for_and_dispatch_events(min(timeout, _STOP_POLL_S) if stopping else timeout)
        if self.retired and self.nr_conns == len(self.keepalived_conns) + len(self.pending_conns):
            self._exit()
        elif stopping and self.app.shutdown.refusing() and not self.app.admission.busy():
            self._stop_listening()

    def _stop_listening(self) -> None:
        """Takes the connections that the kernel has accepted for us, which closing would reset."""
        self.set_accept_enabled(False)
        for listener in self.sockets:
            while self._take_connection(listener):
                pass
            listener.close()
        self._exit()

    def _exit(self) -> None:
        """gunicorn finishes what is in flight. Connections that never sent a byte are dropped."""
        for conn in self.pending_conns:
            conn.timeout = 0
        self.alive = False


def _set_timeout(sock: socket.socket, option: int, seconds: float) -> None:
    """In the kernel, because gunicorn resets Python's own timeout for every request."""
    with suppress(OSError):
        timeval = struct.pack("ll", int(seconds), int(seconds % 1 * 1e6))
        sock.setsockopt(socket.SOL_SOCKET, option, timeval)


def _linger(sock: socket.socket) -> None:
    """Lets the client finish sending, or closing would reset the connection and lose our reply.

    gunicorn does this too, but for 64 KB only, and on the thread that all connections depend on.
    """
    deadline = time.monotonic() + _LINGER_S
    with suppress(OSError):
        sock.shutdown(socket.SHUT_WR)
        while (left := deadline - time.monotonic()) > 0:
            sock.settimeout(left)
            if not sock.recv(2**16):
                return
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RD)


def _as_problem(fault: Exception) -> Error:
    if isinstance(fault, Error):
        return fault
    if isinstance(fault, http_errors.LimitRequestLine):
        return problems.UrlTooLongError(f"A URL may take {MAX_LINE_BYTES} bytes. Use POST.")
    if isinstance(fault, http_errors.LimitRequestHeaders):
        return problems.HeadersTooLargeError("The request has too many headers, or too long a one.")
    if isinstance(fault, http_errors.ParseException):
        return problems.MalformedRequestError(
            f"The request is not valid HTTP/1.1 ({type(fault).__name__})."
        )
    return problems.InternalError()
