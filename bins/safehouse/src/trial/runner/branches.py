"""Rewrites the plugin's conditions so that a forced run can overrule them, and notes what lies beyond each.

Sets of lines and of ways out are the bits of an integer.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

# The built-in that each condition is passed through.
STEER = "_steer_"
# Among the ways out, this bit stands for handing Hermes anything to call.
REGISTERS = 1
EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
WORK = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return, ast.Delete)


@dataclass(frozen=True)
class Beyond:
    """The ways out that some code may lead to, through any function, and its own lines."""

    ways: int = 0
    lines: int = 0

    def __or__(self, other: Beyond) -> Beyond:
        return Beyond(self.ways | other.ways, self.lines | other.lines)

    def __sub__(self, other: Beyond) -> Beyond:
        return Beyond(self.ways & ~other.ways, self.lines & ~other.lines)


@dataclass
class Side:
    """One outcome of a condition, with what only that outcome leads to."""

    file: str
    beyond: Beyond
    exits: bool
    raises: bool


def name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


class Branches:
    """`ways` gives each way out its bit, by its file, line and column."""

    def __init__(self, trees: dict[str, ast.Module], ways: dict[tuple[str, int, int], int]) -> None:
        self.ways = ways
        self.file = ""
        # For each condition, its false side and its true side.
        self.sides: list[tuple[Side, Side]] = []
        self.leads: dict[str, int] = defaultdict(int)
        self.trace_calls(trees)
        for self.file, tree in trees.items():
            self.rewrite_block(tree.body, Beyond(), in_function=False)

    def way_at(self, node: Any) -> int:
        return self.ways.get((self.file, node.lineno, node.col_offset), 0) if isinstance(node, ast.expr) else 0

    def trace_calls(self, trees: dict[str, ast.Module]) -> None:
        """Finds what each function leads to. Functions are known by name alone, which errs towards too much."""
        callers: dict[str, set[str]] = defaultdict(set)
        for self.file, tree in trees.items():
            for owner in (node for node in ast.walk(tree) if isinstance(node, (ast.Module, ast.ClassDef, *FUNCTIONS))):
                for function in (node for node in owner.body if isinstance(node, FUNCTIONS)):
                    name = getattr(owner, "name", "") if function.name == "__init__" else function.name
                    for node in ast.walk(function):
                        self.leads[name] |= self.way_at(node)
                        callers[name_of(node)].add(name)
        callers.pop("", None)
        self.leads.update({name: self.leads[name] | REGISTERS for name in callers if name.startswith("register_")})
        pending = [name for name, ways in self.leads.items() if ways]
        while pending:
            callee = pending.pop()
            for caller in callers[callee]:
                if self.leads[callee] & ~self.leads[caller]:
                    self.leads[caller] |= self.leads[callee]
                    pending.append(caller)
        self.leads.pop("", None)

    def rewrite_block(self, block: list[Any], after: Beyond, in_function: bool) -> Beyond:
        """Gives what the block holds. `after` is what follows it in its function."""
        held = Beyond()
        for statement in reversed(block):
            held |= self.rewrite_statement(statement, after | held, in_function)
        return held

    def rewrite_statement(self, node: Any, after: Beyond, in_function: bool) -> Beyond:
        if isinstance(node, FUNCTIONS):
            after, in_function = Beyond(), True
        blocks, held = {}, Beyond()
        for field, value in ast.iter_fields(node):
            items = value if isinstance(value, list) else [value]
            if items and isinstance(items[0], (ast.stmt, ast.ExceptHandler, ast.match_case)):
                blocks[field] = self.rewrite_block(items, after, in_function)
                held |= Beyond(blocks[field].ways) if field == "handlers" else blocks[field]
            else:
                held |= self.rewrite_expressions(items)
        if isinstance(node, (ast.If, ast.While)) and (in_function or self.only_acts(node)):
            self.rewrite_condition(node, blocks["body"], blocks.get("orelse", Beyond()), after)
        is_work = isinstance(node, WORK) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        return held | Beyond(lines=1 << node.lineno) if is_work and in_function else held

    @staticmethod
    def only_acts(node: ast.If | ast.While) -> bool:
        """At the top of a file, the other conditions choose between systems or versions, or run it as a script."""
        chooses = any(isinstance(statement, DEFINITIONS) for statement in [*node.body, *node.orelse])
        return not chooses and all(name_of(part) != "__name__" for part in ast.walk(node.test))

    def rewrite_condition(self, node: ast.If | ast.While, body: Beyond, orelse: Beyond, after: Beyond) -> None:
        ends = [block[-1] if block else None for block in (node.orelse, node.body)]
        no, yes = (held if isinstance(end, EXITS) else held | after for held, end in zip((orelse, body), ends))
        false, true = (
            Side(self.file, beyond, isinstance(end, EXITS), isinstance(end, ast.Raise))
            for beyond, end in zip((no - yes, yes - no), ends)
        )
        if not isinstance(node.test, ast.Constant):
            node.test = self.steered(node.test, false, true)

    def rewrite_expressions(self, nodes: Iterable[Any]) -> Beyond:
        ways = 0
        for node in (node for node in nodes if isinstance(node, ast.AST)):
            inner = {child: self.rewrite_expressions([child]).ways for child in ast.iter_child_nodes(node)}
            if isinstance(node, ast.IfExp):
                node.test = self.steered_to(node.test, inner[node.orelse], inner[node.body])
            elif isinstance(node, ast.BoolOp):
                later = inner[node.values[-1]]
                for index in reversed(range(len(node.values) - 1)):
                    value = node.values[index]
                    sides = (0, later) if isinstance(node.op, ast.And) else (later, 0)
                    node.values[index], later = self.steered_to(value, *sides), later | inner[value]
            for found in (self.way_at(node), self.leads.get(name_of(node), 0), *inner.values()):
                ways |= found
        return Beyond(ways)

    def steered_to(self, test: ast.expr, no: int, yes: int) -> ast.expr:
        false, true = (Side(self.file, Beyond(ways), False, False) for ways in (no & ~yes, yes & ~no))
        return self.steered(test, false, true) if no != yes else test

    def steered(self, test: ast.expr, false: Side, true: Side) -> ast.expr:
        self.sides.append((false, true))
        steer, number = ast.Name(STEER, ast.Load()), ast.Constant(len(self.sides) - 1)
        call = ast.Call(ast.copy_location(steer, test), [ast.copy_location(number, test), test], [])
        return ast.copy_location(call, test)
