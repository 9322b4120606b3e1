"""Right programs with one small thing changed, as a slip would change it. Nobody chooses the slips."""

import ast
import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

PROGRAMS = Path(__file__).parents[1] / "tests/tokenizer/debugging/programs"
#: How each program is given to `debug`: its names by role, and its settings.
CALLS: dict[str, tuple[dict[str, str], dict[str, Any]]] = {
    "plain_bpe": ({"train": "train", "encode": "encode", "decode": "decode"}, {}),
    "plain_wordpiece": (
        {"train": "train", "encode": "encode", "decode": "decode"},
        {"algorithm": "wordpiece"},
    ),
    "cs336": ({"train": "train_bpe", "tokenizer": "Tokenizer"}, {"preset": "cs336"}),
    "minbpe": ({"tokenizer": "BasicTokenizer"}, {"preset": "minbpe_basic"}),
}
_OPERATORS: dict[type, type] = {
    **{ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.And: ast.Or, ast.Or: ast.And},
}
_NAMES = {"max": "min", "min": "max", "reversed": "list"}


class Mutant(NamedTuple):
    program: str
    change: str
    source: str


def source_of(program: str) -> str:
    return (PROGRAMS / f"{program}.py").read_text("utf-8")


def defined(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "student"}
    exec(compile(source, "student.py", "exec"), names)
    return names


def arguments(program: str, names: dict[str, Any]) -> dict[str, Any]:
    roles, settings = CALLS[program]
    return {role: names[name] for role, name in roles.items()} | settings


def mutants(program: str) -> Iterator[Mutant]:
    tree = ast.parse(source_of(program))
    for at, node in enumerate(ast.walk(tree)):
        for changed in _changed(node):
            other = copy.deepcopy(tree)
            target = list(ast.walk(other))[at]
            target.__class__, target.__dict__ = changed.__class__, vars(changed)
            before, after = (ast.unparse(each).partition("\n")[0] for each in (node, changed))
            if before != after:
                yield Mutant(
                    program, f"line {vars(node)['lineno']}: {before}  ⇒  {after}", ast.unparse(other)
                )


def _changed(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: Any) -> ast.AST:
        other = copy.deepcopy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.Constant(value=int(number)):
            yield from (but(value=number + step) for step in (1, -1))
        case ast.Name(id=name) if name in _NAMES:
            yield but(id=_NAMES[name])
        case ast.Compare(ops=[operator]) if type(operator) in _OPERATORS:
            yield but(ops=[_OPERATORS[type(operator)]()])
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            yield from (
                but(op=_OPERATORS[type(operator)]()),
                copy.deepcopy(left),
                but(left=right, right=left),
            )
        case ast.BoolOp(op=operator, values=values):
            yield but(op=_OPERATORS[type(operator)]())
            yield from map(copy.deepcopy, values)
        case ast.AugAssign(target=target, value=value):
            yield from (
                ast.Pass(),
                ast.Assign([target], value, lineno=node.lineno),
                but(value=ast.Constant(1)),
            )
        case ast.Expr() | ast.Continue() | ast.Break() | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
        case ast.While(test=test, body=body) if "break" not in ast.unparse(node):
            yield ast.If(test, body, [])
        case ast.For(iter=over):
            for cut in ("list({})[1:]", "list({})[:-1]", "list({})[::-1]"):
                yield but(iter=ast.parse(cut.format(ast.unparse(over)), mode="eval").body)
