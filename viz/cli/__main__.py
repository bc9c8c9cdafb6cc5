import sys

from playhall.viz.cli.main import main

sys.exit(main())
