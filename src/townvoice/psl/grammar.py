"""Parse one rule in PSL's syntax, without its weight, into a formula."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, v_args

from townvoice.psl.program import Argument, Comparison, Formula, Term

NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""

GRAMMAR = rf"""
start: body _IMPLIES head                  -> implication
     | head _FOLLOWS body                  -> converse
     | head                                -> disjunction
     | sum RELATION sum                    -> arithmetic
body: condition (_AND condition)*
head: literal (_OR literal)*
?condition: literal | "(" argument (RELATION | DIFFERS) argument ")" -> comparison
?literal: atom | _NOT literal              -> negation
sum: [SIGN] product (SIGN product)*
?product: atom | NUMBER "*"? atom          -> scaled
        | NUMBER                           -> number
atom: NAME "(" argument ("," argument)* ")"
argument: NAME                             -> variable
        | SIGN NAME                        -> summed
        | (STRING | NUMBER)                -> constant
_IMPLIES: "->" | ">>" | "=>"
_FOLLOWS: "<-" | "<<"
_AND: /&&?/
_OR: /\|\|?/
_NOT: /[!~](?!=)/
DIFFERS: /[!~]=/
RELATION: /<=|>=|==?(?!>)/
SIGN: /\+|-(?!>)/
NAME: /[^\W\d]\w*/
NUMBER: /{NUMBER}/
STRING: /{STRING}/
%ignore /\s+/
"""


class FormulaError(Exception):
    """A rule that fits the grammar and still makes no sense."""


def _negated(term: Term) -> Term:
    return replace(term, coefficient=-term.coefficient)


def _clause(literals: list[Term], comparisons: tuple[Comparison, ...] = ()) -> Formula:
    """Return the formula for Łukasiewicz's "or", which falls short of true by 1 minus its literals' sum."""
    terms = tuple(map(_negated, dict.fromkeys(literals)))
    if any(term.summed for term in terms):
        raise FormulaError("a sum such as +T belongs in an arithmetic rule: Kind(U, +T) = 1 .")
    constant = 1.0 - sum(term.coefficient > 0 for term in terms)
    return Formula(terms, constant, logical=True, comparisons=comparisons)


@v_args(inline=True)
class _Formulas(Transformer[Token, Any]):
    """Builds a formula as lark parses. A negated literal is a term with coefficient -1."""

    def variable(self, name: str) -> Argument:
        return Argument(str(name), "variable")

    def summed(self, sign: str, name: str) -> Argument:
        if sign != "+":
            raise FormulaError(f"write +{name} to sum over {name}.")
        return Argument(str(name), "summed")

    def constant(self, token: Token) -> Argument:
        text = re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "STRING" else str(token)
        return Argument(text, "constant")

    def atom(self, name: str, *arguments: Argument) -> Term:
        return Term(str(name), arguments)

    def negation(self, literal: Term) -> Term:
        return _negated(literal)

    def comparison(self, left: Argument, operator: str, right: Argument) -> Comparison:
        if operator in ("<=", ">=") or {left.kind, right.kind} - {"constant"} != {"variable"}:
            raise FormulaError('compare a variable with == or !=, as in (A != B) or (T == "comment").')
        return Comparison(left, right, equal=operator in ("=", "=="))

    def body(self, *parts: Term | Comparison) -> tuple[Term | Comparison, ...]:
        return parts

    head = body

    def implication(self, body: tuple[Term | Comparison, ...], head: tuple[Term, ...]) -> Formula:
        premises = [_negated(part) for part in body if isinstance(part, Term)]
        return _clause([*premises, *head], tuple(part for part in body if isinstance(part, Comparison)))

    def converse(self, head: tuple[Term, ...], body: tuple[Term | Comparison, ...]) -> Formula:
        return self.implication(body, head)

    def disjunction(self, literals: tuple[Term, ...]) -> Formula:
        return _clause(list(literals))

    def number(self, number: str) -> float:
        return float(number)

    def scaled(self, number: str, atom: Term) -> Term:
        return replace(atom, coefficient=float(number))

    def sum(self, *parts: Any) -> Formula:
        terms, constant = [], 0.0
        for sign, product in zip(parts[::2], parts[1::2], strict=True):
            if isinstance(product, Term):
                terms.append(_negated(product) if sign == "-" else product)
            else:
                constant += -product if sign == "-" else product
        return Formula(tuple(terms), constant)

    def arithmetic(self, left: Formula, relation: str, right: Formula) -> Formula:
        low, high = (right, left) if relation == ">=" else (left, right)
        terms = low.terms + tuple(map(_negated, high.terms))
        return Formula(terms, low.constant - high.constant, equality=relation in ("=", "=="))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=_Formulas())


def parse_formula(text: str) -> Formula:
    """Parse one rule without its weight, or raise lark's UnexpectedInput or a FormulaError."""
    formula = _parser().parse(text)
    assert isinstance(formula, Formula)
    return formula
