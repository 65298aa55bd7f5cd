"""The least that can host the player, which opens far sooner than Streamlit or Pyodide does.

Tests of the player itself use it. Run it with a port as its argument.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from perceptron_app.player import assets
from perceptron_app.session.channel import Channel
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor

PAGE = f"""<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Perceptron Lab</title>
{assets.floor_script()}
<body class="pl-page">
<script src="/{assets.PLOTLY_SCRIPT}"></script>
<script src="/{assets.PLAYER_SCRIPT}"></script>
<script>
  async function post(content) {{
    const reply = await fetch("/", {{ method: "POST", body: JSON.stringify(content) }});
    client.receive(new Uint8Array(await reply.arrayBuffer()));
  }}
  const {{ Client }} = perceptronLab["session/client.js"];
  const client = new Client({{ post: (batch) => post(batch).catch(() => {{}}), ownsPage: true }});
  document.body.append(client.holder);
  post({{ language: navigator.language, query: location.search.slice(1) }});
</script>
""".encode()
channels = {}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        script = assets.scripts().get(urlsplit(self.path).path[1:])
        self.reply(script or PAGE, "text/javascript" if script else "text/html")

    def do_POST(self):
        content = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "session" in content:
            channel = channels[content["session"]]
            channel.receive(content)
        else:
            channel = Channel(Visitor(content["language"]))
            channel.open(content["query"])
            channels[channel.session] = channel
        self.reply(channel.message(sidebar(channel.visitor)), "application/octet-stream")

    def reply(self, content, kind):
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
