"""Runs the `play` command for `python -m playhall.viz.cli`."""

import sys

from playhall.viz.cli.main import main

sys.exit(main())
