"""An OpenID Connect provider on loopback, where anyone can be anyone."""

import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

FORM = '<form method="post"><label>Email <input name="email"></label><button>Go on</button></form>'


class Provider:
    def __init__(self):
        #: Seconds for which the next token is good.
        self.lifetime = 3600
        #: What it answers in place of a code, such as "access_denied".
        self.error = None
        self._key, self._codes = RSAKey.generate_key(2048, auto_kid=True), {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://localhost:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def secrets_for(self, app_url):
        return f"""[auth]
            redirect_uri = "{app_url}/oauth2callback"
            cookie_secret = "a long line that serves for the tests alone"
            client_id = "stet"
            client_secret = "anything"
            server_metadata_url = "{self.url}/.well-known/openid-configuration"
        """

    def _answer(self, path, given):
        """JSON, a page, or an address to go to."""
        if path == "/authorize" and "email" in given:
            self._codes[code := secrets.token_hex()] = given
            outcome = {"error": self.error} if self.error else {"code": code}
            return f"{given['redirect_uri']}?{urlencode(outcome | {'state': given['state']})}"
        if path == "/token":
            asked, now = self._codes.pop(given["code"]), int(time.time())
            claims = {"iss": self.url, "aud": "stet", "iat": now, "exp": now + self.lifetime}
            claims |= {"sub": asked["email"], "email": asked["email"], "nonce": asked["nonce"]}
            token = jwt.encode({"alg": "RS256", "kid": self._key.kid}, claims, self._key)
            return {"access_token": "unused", "token_type": "Bearer", "id_token": token}
        return {
            "/authorize": FORM,
            "/keys": {"keys": [self._key.as_dict(private=False)]},
            "/.well-known/openid-configuration": {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/authorize",
                "token_endpoint": f"{self.url}/token",
                "jwks_uri": f"{self.url}/keys",
                "id_token_signing_alg_values_supported": ["RS256"],
            },
        }.get(path, {})

    def _handler(self):
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                form = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
                answer = provider._answer(url.path, dict(parse_qsl(f"{url.query}&{form}")))
                is_json, is_page = isinstance(answer, dict), answer == FORM
                self.send_response(200 if is_json or is_page else 302)
                self.send_header("Content-Type", "application/json" if is_json else "text/html")
                if not (is_json or is_page):
                    self.send_header("Location", answer)
                self.end_headers()
                self.wfile.write((json.dumps(answer) if is_json else answer).encode())

            do_POST = do_GET

            def log_message(self, *args):
                pass

        return Handler
