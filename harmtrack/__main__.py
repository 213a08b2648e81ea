"""`python -m harmtrack`."""

from harmtrack.cli import main

raise SystemExit(main())
