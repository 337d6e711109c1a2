"""Importing through a real server, as a browser without JavaScript does."""

import json
import re
import time
import urllib.error
import urllib.request
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    url: str
    text: str


class Uploader:
    def __init__(self, server):
        self.url, self.percents = server.url, []
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(*handlers)
        self.token = re.search(r'"csrf_token" value="(.*?)"', self.open("/import").text)[1]

    def open(self, path, data=None, headers=None):
        request = urllib.request.Request(
            self.url + path.removeprefix(self.url), data, headers or {}
        )
        try:
            response = self._opener.open(request, timeout=120)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.url, response.read().decode())

    def send(self, data, path="/import"):
        raw = data if isinstance(data, bytes) else json.dumps(data, separators=(",", ":")).encode()
        part = b'--cut\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        body = part % (b"csrf_token", b"", self.token.encode())
        body += part % (b"file", b'; filename="file.json"', raw) + b"--cut--\r\n"
        return self.open(path, body, {"Content-Type": "multipart/form-data; boundary=cut"})

    def wait(self, answer):
        while percent := re.search(r"(\d+)% done", answer.text):
            self.percents.append(int(percent[1]))
            time.sleep(0.3)
            answer = self.open(answer.url)
        return answer
