"""`python -m engine`, in a checkout, is the `lexiscope` command."""

import sys

from lexiscope.engine.commands.main import main

sys.exit(main())
