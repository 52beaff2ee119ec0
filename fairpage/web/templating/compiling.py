"""Compiles templates to faster code than Jinja's own. What they write stays the same."""

from collections.abc import Callable, Collection, MutableMapping
from threading import Lock
from typing import Any

from jinja2 import BaseLoader, Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.visitor import NodeTransformer

# Within an edition, what these globals give depends on their arguments alone. Each is a filter too.
PURE = frozenset({"_", "ngettext", "say", "name_of", "href", "static", "to"})


class CallsAsFilters(NodeTransformer):
    """Rewrites `f(x)` as `x|f`, which Jinja works out while compiling if the arguments are fixed."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    def visit_Call(self, call: nodes.Call) -> nodes.Node:
        self.generic_visit(call)
        match call:
            case nodes.Call(node=nodes.Name(name=name), args=[first, *rest]) if name in self._names:
                arguments = rest, call.kwargs, call.dyn_args, call.dyn_kwargs
                return nodes.Filter(first, name, *arguments, lineno=call.lineno, environment=call.environment)
        return call


class Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(CallsAsFilters(PURE - _own_names(node)).visit(node), frame)


class LoadedOnce(BaseLoader):
    """Compiles each template once. Jinja lets every thread that misses it do so, which takes a crowd seconds."""

    def __init__(self, loader: BaseLoader) -> None:
        self._loader, self._lock = loader, Lock()
        self._loaded: dict[str, Template] = {}

    def get_source(self, environment: Environment, template: str) -> tuple[str, str | None, Callable[[], bool] | None]:
        return self._loader.get_source(environment, template)

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        with self._lock:
            if name not in self._loaded:  # `globals` is only a ChainMap around the environment's, and slow to walk
                self._loaded[name] = self._loader.load(environment, name, environment.globals)
            return self._loaded[name]


class Templates(Environment):
    code_generator_class = Generator


def _own_names(template: nodes.Template) -> set[str]:
    """The names of the macros that a template defines or imports. An operator's may have the name of a global."""
    imported = [name for one in template.find_all(nodes.FromImport) for name in one.names]
    defined = {macro.name for macro in template.find_all(nodes.Macro)}
    return defined | {name if isinstance(name, str) else name[1] for name in imported}
