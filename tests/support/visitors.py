"""A guest who uses a running server's pages, with nothing but HTTP."""

import json
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener


class Visitor:
    def __init__(self, site, tls=None):
        self.site, self._jar = site, CookieJar()
        self._opener = build_opener(
            ProxyHandler({}), HTTPCookieProcessor(self._jar), HTTPSHandler(context=tls)
        )
        self._opener.addheaders = [("Origin", site)]
        self.get("/")

    def cookie(self, name):
        return next(cookie.value for cookie in self._jar if cookie.name == name)

    def share_cookies_of(self, other):
        for cookie in other._jar:
            self._jar.set_cookie(cookie)

    def get(self, path):
        with self._opener.open(self.site + path, timeout=30) as response:
            return response.read().decode()

    def post(self, path, headers=(), **data):
        """Returns the path that it ended up at."""
        body = urlencode({"csrfmiddlewaretoken": self.cookie("csrftoken"), **data}).encode()
        request = Request(self.site + path, body, dict(headers))
        with self._opener.open(request, timeout=30) as response:
            return response.url.removeprefix(self.site)

    def post_json(self, path, data):
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookie("csrftoken")}
        request = Request(self.site + path, json.dumps(data).encode(), headers)
        self._opener.open(request, timeout=30).close()
