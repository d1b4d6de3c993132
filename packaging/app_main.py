"""The entry point of the self-contained app."""

import sys

from gmdesk.cli import main

sys.exit(main())
