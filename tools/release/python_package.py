"""What the Python package that was built beside the program offers, in the notation of the promises."""

import importlib
import inspect
import sys
from typing import Any

from harness import BINARY
from release.recording import Facts, Recording


def described_callable(function: Any) -> dict[str, Facts]:
    parameters = [parameter for name, parameter in inspect.signature(function).parameters.items() if name != "self"]
    in_order = [parameter.name for parameter in parameters if parameter.kind != parameter.KEYWORD_ONLY]
    named = [parameter for parameter in parameters if parameter.kind != parameter.VAR_POSITIONAL]
    aspects = {"arguments": {str(place): name for place, name in enumerate(in_order, 1)},
               # The words that one takes are promised with the commands.
               "flags": {parameter.name: "" for parameter in named},
               "required": {parameter.name: "" for parameter in named if parameter.default is parameter.empty},
               "gives": {"type": str(inspect.signature(function).return_annotation).replace(" ", "")}}
    return {aspect: facts for aspect, facts in aspects.items() if facts}


def observe_package() -> Recording:
    sys.path.insert(0, str(BINARY.parent / "python"))
    package = importlib.import_module("ogive")
    found: Recording = {}
    for name in package.__all__:
        public = getattr(package, name)
        if not inspect.isclass(public):
            found[f"ogive.{name}"] = described_callable(public)
            continue
        attributes = {"attributes": dict.fromkeys(getattr(public, "__annotations__", {}), "")}
        # Users make no other object themselves.
        found[f"ogive.{name}"] = described_callable(public) if public is package.Workspace else attributes
        for method, function in inspect.getmembers(public, inspect.isfunction):
            if not method.startswith("_"):
                found[f"ogive.{name}.{method}"] = described_callable(function)
    return found
