"""The working beside a merge, such as `20`, `10 + 5 + 5 = 20` or `5/(20×5) = 0.05`."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

import regex

from tokenizer.checking.written import Stated

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{1,18})(?:\.[0-9]{1,24})?(?:e-?[0-9]{1,2})?"
_SIGN = r" ?[+*×·/] ?"
_TERM = rf"(?:[-−]?{_NUMBER}|\({_NUMBER}(?:{_SIGN}{_NUMBER}){{1,50}}\))"
WORKING = rf"{_TERM}(?:(?:{_SIGN}| ?[=≈] ?){_TERM}){{0,100}}"

_PLAIN = str.maketrans({"×": "*", "·": "*", "−": "-", ",": ""})
_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def stated(working: str, of: str = "") -> Stated | None:
    """What the working comes to, which is its last part. None if it is no working.

    >>> stated("10 + 5 + 5 = 20").value, stated("5/(20×5)").value
    (Fraction(20, 1), Fraction(1, 20))
    """
    if working.isascii() and working.isdecimal() and len(working) < 19:
        return Stated(working, Fraction(int(working)), of)
    if not regex.fullmatch(WORKING, working):
        return None
    last = regex.split("[=≈]", working)[-1].translate(_PLAIN).strip()
    if regex.fullmatch(f"-?{_NUMBER}", last):
        return Stated(working, Fraction(last), of, max(0, -int(Decimal(last).as_tuple().exponent)))
    try:
        return Stated(working, _value(ast.parse(last, mode="eval").body), of)
    except (SyntaxError, ZeroDivisionError):
        return None


def _value(node: ast.expr) -> Fraction:
    if isinstance(node, ast.BinOp):
        return _OPERATIONS[type(node.op)](_value(node.left), _value(node.right))
    return Fraction(str(ast.literal_eval(node)))
