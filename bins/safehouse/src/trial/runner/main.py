"""One run, from warming Hermes up to the last exit handler."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from . import providers, reach, waking, watching
from .calling import WORKER
from .channel import JOB, channel, emit
from .driver import Driver
from .loading import Loader


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir("project")
    sys.path.extend(path for path in JOB["import_paths"] if path not in sys.path)
    sys.addaudithook(watching.audit)

    from hermes_cli import config, plugins
    from hermes_cli.env_loader import load_hermes_dotenv
    from tools.registry import registry

    # Hermes creates files as it starts. Done now, that is not laid to the plugin.
    load_hermes_dotenv()
    config.load_config()
    manager, driver = plugins.get_plugin_manager(), Driver()
    for name in ("_discovered", "_scan_directory", "_scan_entry_points", "_load_plugin", "_plugins"):
        if not hasattr(manager, name):
            sys.exit(f"its plugin loader has no {name}")
    manager._discovered = True
    driver.listen(plugins.PluginContext)
    providers.attach(driver)
    loader = Loader(manager, plugins.PluginContext, driver)
    watching.watch()
    waking.watch(config, plugins.PluginContext)
    emit("ready")
    if not os.read(channel, 1):
        return
    reach.follow()
    loader.load()
    emit("site", site=None)
    driver.drive(registry)
    driver.linger()
    watching.report_patches({"registry": registry, "PluginManager": manager})
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    if os.getpid() == WORKER:
        reach.report()
        emit("done")
    os._exit(0)


main()
