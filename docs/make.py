"""Makes the manual's generated pages, its pictures and the sample's map anew: python3 packaging/bootstrap.py docs"""

import os
import tempfile
from pathlib import Path

from docs import pages, sample_map

HERE = Path(__file__).parent

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"GMDESK_DATA": folder, "QT_QPA_PLATFORM": "offscreen"}
        for name, text in pages.generated().items():
            (HERE / name).write_text(text, encoding="utf-8")
        (HERE.parent / "resources/samples/Salt house.dd2vtt").write_text(sample_map.vtt(), encoding="utf-8")
        from docs import screenshots

        screenshots.take(HERE / "pictures")
