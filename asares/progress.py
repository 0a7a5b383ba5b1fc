"""How long jobs report to whoever runs them. The command line shows this log on standard error."""

import logging

log = logging.getLogger("asares")
