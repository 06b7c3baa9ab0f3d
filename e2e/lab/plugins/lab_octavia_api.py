"""Octavia's API, whose ovn provider waits as long as `lab slow` says before it carries out a write."""

import time

from octavia.api.app import setup_app
from ovn_octavia_provider.helper import OvnProviderHelper

from occmlab import delays

_add_request = OvnProviderHelper.add_request


def _add_request_after_delay(self, request):
    """One write may queue several requests. They wait for a time, not for a duration, so the delays do not add up."""
    self._lb_request_func_maps["wait"] = lambda until: time.sleep(max(0, until - time.monotonic()))
    _add_request(self, {"type": "wait", "info": time.monotonic() + delays.seconds("write")})
    _add_request(self, request)


OvnProviderHelper.add_request = _add_request_after_delay
application = setup_app()
