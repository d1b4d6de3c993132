"""Who is let in: the Host and Origin, the rate of requests, the token and the short code."""

import secrets
from collections import defaultdict

from aiohttp import web

from gmdesk.phones import limits
from gmdesk.phones.limits import Allowance
from gmdesk.phones.pairing import Pairing


def _same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)


class Guards:
    def __init__(self, pairing: Pairing, authority: str) -> None:
        self._pairing, self._authority = pairing, authority
        self._requests: defaultdict[str | None, Allowance] = defaultdict(
            lambda: Allowance(limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE)
        )
        self._tries: defaultdict[tuple[str | None, str], Allowance] = defaultdict(
            lambda: Allowance(limits.WRONG_CODES_A_MINUTE / 60, limits.WRONG_CODES_A_MINUTE)
        )
        self._wrong_guesses: defaultdict[str, int] = defaultdict(int)
        """For each code, so that a new one starts afresh."""

    def headers(self) -> dict[str, str]:
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src 'self' ws://{self._authority}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'; require-trusted-types-for 'script'"
        )
        return {
            "Content-Security-Policy": policy,
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
            "Server": "gmdesk",
        }

    def check(self, request: web.Request) -> None:
        """A page on another site can make a browser call here, but cannot choose these two headers."""
        if request.headers.get("Host", "").lower() != self._authority:
            raise web.HTTPForbidden(text="Use the address that the GM's window shows.")
        own = f"http://{self._authority}"
        if request.headers.get("Origin", own).lower() != own:
            raise web.HTTPForbidden(text="Only gmdesk's own page may call here.")
        if not self._requests[request.remote].take():
            raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.")

    def accepts(self, token: str) -> bool:
        return _same(token, self._pairing.token)

    def check_token(self, request: web.Request) -> None:
        if not self.accepts(request.match_info["token"]):
            raise web.HTTPForbidden(text="That address is no longer in use. Scan the QR code again.")

    def token_for_code(self, request: web.Request) -> str:
        # The token is read first, so that an old code cannot fetch the token which replaces it.
        token, code = self._pairing.token, self._pairing.code
        tries = self._tries[request.remote, code]
        if self._wrong_guesses[code] >= limits.WRONG_CODES:
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Scan the QR code, or ask the GM for a new code.")
        if tries.is_spent():
            raise web.HTTPTooManyRequests(text="Too many tries. Wait a minute, or scan the QR code.")
        if not _same(request.match_info["code"], code):
            tries.take()
            self._wrong_guesses[code] += 1
            raise web.HTTPForbidden(text="That is not the code.")
        return token
