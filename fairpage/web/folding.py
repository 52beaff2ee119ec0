"""Works out a template's fixed sentences and addresses once, when it is compiled. An edition never changes them."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.visitor import NodeTransformer

SPOKEN = ("_", "say")  # these take the evaluation context, to know whether to escape
ADDRESSES = ("href", "static")


class Folder(NodeTransformer):
    def __init__(self, context: nodes.EvalContext) -> None:
        self._context = context

    def visit_Call(self, call: nodes.Call) -> nodes.Node:
        self.generic_visit(call)
        match call:
            case nodes.Call(
                node=nodes.Name(name=name), args=[nodes.Const(value=text)], kwargs=[], dyn_args=None, dyn_kwargs=None
            ) if name in SPOKEN + ADDRESSES:
                environment = self._context.environment
                function = environment.globals[name]
                assert callable(function)
                value = function(self._context, text) if name in SPOKEN else function(text)
                return nodes.Const(value, lineno=call.lineno, environment=environment)
        return call


class FoldingGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(Folder(nodes.EvalContext(self.environment, self.name)).visit(node), frame)
