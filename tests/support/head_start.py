"""Hundreds of apps are made in a run. This spares each the compiling that another has done."""

import os
from functools import cache

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

# The folder of compiled templates, which the run's workers and servers all share.
TEMPLATES = "TESTS_COMPILED_TEMPLATES"


class _LazyRule(Rule):
    """Werkzeug compiles two functions that write each route's address. Most are never called."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda *given, **named: compiled()(*given, **named)


def install():
    Flask.url_rule_class = _LazyRule
    if folder := os.environ.get(TEMPLATES):
        Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}
