"""Loads a plugin through the loader that Hermes has for its kind."""

from __future__ import annotations

import importlib
import importlib.metadata
import inspect
import logging
import site
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from . import dashboard, providers
from .channel import JOB, emit
from .driver import Driver
from .watching import before, replace

# The words by which Hermes knows a kind that has a loader of its own, that loader, and the kind.
OWN_LOADERS = [
    (("register_memory_provider", "MemoryProvider"), "plugins.memory", "memory"),
    (("register_cron_scheduler", "CronScheduler"), "plugins.cron_providers", "cron_scheduler"),
    (("register_computer_use_provider", "ComputerUseProvider"), "plugins.computer_use", "computer_use"),
]
NO_REGISTER = "no register() function"


class NotLoaded(Exception):
    pass


class LastComplaint(logging.Handler):
    """Hermes' loaders of providers only log why one failed."""

    text = "it offers no provider"

    def emit(self, record: logging.LogRecord) -> None:
        self.text = record.getMessage()


class Loader:
    def __init__(self, manager: Any, context: Any, driver: Driver) -> None:
        self.manager, self.context, self.driver = manager, context, driver
        self.models = 0
        self.complaint = LastComplaint()
        for name in ("plugins.memory", "plugins.cron_providers", "plugins.context_engine", "providers"):
            logging.getLogger(name).addHandler(self.complaint)
            logging.getLogger(name).setLevel(logging.DEBUG)
        before(importlib.import_module("providers"), "register_provider", self.on_model)
        replace(manager, "_load_entrypoint_module", lambda load, manifest: self.as_module(load(manifest)))

    def on_model(self, profile: Any) -> None:
        # Hermes may load its own providers meanwhile.
        if sys._getframe(2).f_code.co_filename.startswith(JOB["roots"][0]):
            self.models += 1
            providers.add_model(self.driver, profile)

    def as_module(self, target: Any) -> Any:
        """An entry point may name a function or a memory provider, which only newer Hermes can load."""
        if isinstance(target, ModuleType):
            return target
        if hasattr(target, "get_tool_schemas"):
            provider = target() if isinstance(target, type) else target
            return SimpleNamespace(register=lambda context: context.register_memory_provider(provider))
        if hasattr(target, "register"):
            return target

        def register_by_itself(context: Any) -> None:
            if hasattr(provider := target(), "get_tool_schemas"):
                context.register_memory_provider(provider)

        return SimpleNamespace(register=target if inspect.signature(target).parameters else register_by_itself)

    def load_general(self, manifest: Any) -> None:
        self.manager._load_plugin(manifest)
        loaded = self.manager._plugins[manifest.key or manifest.name]
        if not loaded.enabled and not (self.models and loaded.error == NO_REGISTER):
            raise NotLoaded(loaded.error)

    def load_provider(self, folder: Path, loader: str, kind: str) -> None:
        module = importlib.import_module(loader)
        load = module._load_engine_from_dir if kind == "context_engine" else module._load_provider_from_dir
        if not (provider := load(folder)):
            raise NotLoaded(self.complaint.text)
        providers.add_provider(self.driver, kind, provider)
        if kind == "memory" and (folder / "cli.py").exists():
            cli = importlib.import_module(f"{self.package_in(folder)}.cli")
            if hasattr(cli, "register_cli"):
                handler = getattr(cli, f"{folder.name}_command", None)
                self.driver.add_cli_command(folder.name, "", cli.register_cli, handler)

    @staticmethod
    def package_in(folder: Path) -> str:
        start = str(folder / "__init__.py")
        return next(name for name, module in list(sys.modules.items()) if vars(module).get("__file__") == start)

    def load_folder(self, folder: Path) -> None:
        # Some plugins import their own modules by bare names. Last on the path, those can shadow nothing.
        sys.path.extend(str(path) for path in (folder, folder / "src"))
        if not (folder / "__init__.py").exists():
            return
        source = (folder / "__init__.py").read_text(errors="replace")
        found = self.manager._scan_directory(folder.parent, source="user")
        manifest = next((manifest for manifest in found if manifest.path == str(folder)), None)
        own = next(((loader, kind) for words, loader, kind in OWN_LOADERS if any(w in source for w in words)), None)
        has_own_kind = not manifest or manifest.kind == "exclusive" or (own and own[1] != "memory")
        if own and has_own_kind:
            self.load_provider(folder, *own)
        elif "ContextEngine" in source and (not manifest or "def register" not in source):
            self.load_provider(folder, "plugins.context_engine", "context_engine")
        elif not manifest:
            raise NotLoaded("Hermes does not accept its manifest")
        elif manifest.kind == "model-provider":
            importlib.import_module("providers")._import_plugin_dir(folder, "user")
            if not self.models:
                raise NotLoaded(self.complaint.text)
        else:
            self.load_general(manifest)

    def load_entry_points(self) -> None:
        from hermes_cli.plugins import PluginManifest

        packages = importlib.metadata.distributions(path=JOB["roots"][:1])
        points = [point for package in packages for point in package.entry_points]
        general = {point.name: point.value for point in points if point.group == "hermes_agent.plugins"}
        for manifest in self.manager._scan_entry_points():
            if manifest.name in general:
                self.load_general(manifest)
        for point in points:
            if point.group in JOB["entry_groups"] and point.value not in general.values():
                context = self.context(PluginManifest(name=point.name, key=point.name), self.manager)
                self.as_module(point.load()).register(context)

    def load(self) -> None:
        if JOB["is_package"]:
            site.addsitedir(JOB["roots"][0])
            # An installed copy of the same package must not be taken for this one.
            sys.path.insert(0, JOB["roots"][0])
        try:
            if JOB["folder"]:
                self.load_folder(Path(JOB["folder"]))
            else:
                self.load_entry_points()
            for folder in JOB["dashboards"]:
                dashboard.load(Path(folder), self.driver)
        except BaseException as error:  # noqa: BLE001 - a plugin may even exit as it loads
            reason = str(error) if isinstance(error, NotLoaded) else f"{type(error).__name__}: {error}"
            emit("site", site=None)
            emit("load_failed", reason=reason[:4000])
