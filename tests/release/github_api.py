"""The comments of one pull request, served on loopback as GitHub's REST API serves them."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

REPOSITORY, NUMBER = "shop/app", 7
# Every workflow of a repository comments as this one user.
BOT = "github-actions[bot]"
COMMENTS = f"/repos/{REPOSITORY}/issues/{NUMBER}/comments"
PAGE_SIZE = 30


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, content, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def sent_body(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != COMMENTS or self.server.is_listing_down:
            return self.answer(500, {"message": "Server Error"})
        query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
        page, size = query.get("page", 1), min(query.get("per_page", PAGE_SIZE), 100)
        following = f"{self.server.url}{COMMENTS}?per_page={size}&page={page + 1}"
        is_last = page * size >= len(self.server.comments)
        links = {} if is_last else {"Link": f'<{following}>; rel="next"'}
        return self.answer(200, self.server.comments[(page - 1) * size:page * size], **links)

    def do_POST(self):
        if self.path != COMMENTS:
            return self.answer(404, {"message": "Not Found"})
        return self.answer(201, self.server.add(BOT, self.sent_body()))

    def do_PATCH(self):
        found = re.fullmatch(rf"/repos/{REPOSITORY}/issues/comments/(\d+)", self.path)
        for comment in self.server.comments:
            if found and comment["id"] == int(found[1]):
                comment["body"] = self.sent_body()
                return self.answer(200, comment)
        return self.answer(404, {"message": "Not Found"})


class GitHubApi(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments = []
        self.is_listing_down = False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add(self, author, body):
        # Real ids are past 32 bits, where a careless reader prints them as floats.
        self.comments.append({"id": 3_000_000_000 + len(self.comments), "user": {"login": author},
                              "body": body})
        return self.comments[-1]

    def bodies(self):
        return [comment["body"] for comment in self.comments]

    def variables(self):
        """As its proxy, this server also gets whatever gh would send elsewhere, and refuses it."""
        return {"GITHUB_API_URL": self.url, "GITHUB_REPOSITORY": REPOSITORY, "NO_PROXY": "",
                "no_proxy": "", "HTTP_PROXY": self.url, "HTTPS_PROXY": self.url,
                "GH_NO_UPDATE_NOTIFIER": "1"}
