"""check_serving.py GMDESK CAMPAIGN: that installed program must serve every file of the phone page."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

program, campaign = sys.argv[1:]
page = Path(__file__).resolve().parent.parent / "resources" / "phone"
direct = build_opener(ProxyHandler({}))
command = [program, "serve", campaign, "--host", "127.0.0.1", "--port", "0"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
    address = server.stdout.readline().strip()
    assert direct.open(address).read() == (page / "index.html").read_bytes()
    for path in page.iterdir():
        assert direct.open(urljoin(address, f"/page/{path.name}")).read() == path.read_bytes(), path.name
    # A shown page needs the Markdown library, which is loaded only then.
    server.communicate('page Letter text="Come *soon*." shown=yes\n')
sys.exit(server.returncode)
