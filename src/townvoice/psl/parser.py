"""Parse a rules file into a program, and say clearly what is wrong with a broken rule."""

import re
from collections.abc import Iterator

from lark import UnexpectedInput, UnexpectedToken

from townvoice.errors import TownVoiceError
from townvoice.psl.grammar import NUMBER, STRING, FormulaError, parse_formula
from townvoice.psl.program import LARGEST_NUMBER, Formula, Program, Rule

LONGEST_RULE = 5000

_STRING_OR_COMMENT = re.compile(rf"{STRING}|(?P<comment>(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z))")
_WEIGHT = re.compile(rf"({NUMBER})\s*:")
_ENDING = re.compile(r"(?:\^\s*(?P<power>[12])|(?P<hard>\.))\Z")
_JOINERS = ("&", "|", "->", ">>", "=>", "<-", "<<")
# Word processors curl quotes. One character for one, so that positions hold.
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_NAMES = {
    "LPAR": "(", "RPAR": ")", "COMMA": "a comma", "_AND": "&", "_OR": "|", "_IMPLIES": "->", "RELATION": "=",
    "NAME": "a name", "STRING": "a constant in quotes", "$END": "the end of the rule",
}  # fmt: skip


def parse(text: str, source: str = "rules") -> Program:
    """Read rules in PSL's syntax. `source` names the file in error messages."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    for line, written in enumerate(text.split("\n"), 1):
        if len(written) > LONGEST_RULE:
            raise TownVoiceError(f"{source}, line {line}: longer than {LONGEST_RULE} characters. Split it.")
    code = _STRING_OR_COMMENT.sub(lambda match: _blank(match, source), text.translate(_STRAIGHT_QUOTES))
    rules, surroundings, copied = [], [], 0
    for line, start, end, description in _statements(text, code):
        rules.append(_rule(code[start:end], description, source, line))
        if weight := _WEIGHT.match(code, start, end):
            surroundings.append(text[copied:start])
            copied = weight.end(1)
    if not rules:
        raise TownVoiceError(f'{source} has no rules. Write one to a line: 1.0: Long(U) -> Kind(U, "a") ^2')
    return Program(
        rules=tuple(rule for rule in rules if rule.weight is not None),
        constraints=tuple(rule for rule in rules if rule.weight is None),
        surroundings=(*surroundings, text[copied:]),
    )


def _blank(match: re.Match[str], source: str) -> str:
    comment = match["comment"]
    if comment and comment.startswith("/*") and not comment[2:].endswith("*/"):
        line = match.string.count("\n", 0, match.start()) + 1
        raise TownVoiceError(f"{source}, line {line}: this comment never ends. Close it with */.")
    return re.sub(r"[^\n]", " ", comment) if comment else match[0]


def _statements(text: str, code: str) -> Iterator[tuple[int, int, int, str]]:
    """Yield each rule's line, span and description, given the text and its copy with comments blanked."""
    pending: tuple[int, int, int, str] | None = None
    above: list[str] = []
    position, after_rule, unfinished = 0, False, False
    for number, (written, line) in enumerate(zip(text.split("\n"), code.split("\n"), strict=True), 1):
        statement = line.strip()
        comment = written[len(line.rstrip()) :].strip().removesuffix("*/").lstrip("#/*").strip()
        if statement:
            above = [" ".join(filter(None, above))]  # joined once for the whole block of rules
            start, end = position + len(line) - len(line.lstrip()), position + len(line.rstrip())
            continues = statement.startswith(_JOINERS) or (unfinished and not _WEIGHT.match(statement))
            if pending and continues:
                first_line, start, _, description = pending
                pending = (first_line, start, end, comment or description)
            else:
                if pending:
                    yield pending
                pending = (number, start, end, comment or above[0])
            unfinished = statement.endswith(_JOINERS)
        elif not written.strip():
            above = []
        elif after_rule:
            above = [comment]
        else:
            above.append(comment)
        after_rule = bool(statement)
        position += len(line) + 1
    if pending:
        yield pending


def _rule(statement: str, description: str, source: str, line: int) -> Rule:
    def error(cause: str, position: int | None = None) -> TownVoiceError:
        before = statement[: position or 0]
        column = len(before.rpartition("\n")[2])
        number = before.count("\n")
        shown = statement.split("\n")[number][max(0, column - 80) : column + 120]
        shown = "".join(character if character.isprintable() else " " for character in shown)
        pointer = "" if position is None else f"\n  {' ' * min(column, 80)}^"
        return TownVoiceError(f"{source}, line {line + number}: {cause}\n  {shown}{pointer}")

    if len(statement) > LONGEST_RULE:
        raise error(f"the rule is longer than {LONGEST_RULE} characters. Split it into several.")
    weight, ending = _WEIGHT.match(statement), _ENDING.search(statement)
    hard = bool(ending and ending["hard"])
    start, end = weight.end() if weight else 0, ending.start() if ending else len(statement)
    if not weight and re.match(r"[^(]*:", statement):
        raise error("a weight is a number, zero or more, written like 0.5. To argue against, negate with !.")
    if not weight and not hard and re.match(NUMBER, statement):
        raise error('put a colon after the weight, as in "1.0:".')
    try:
        formula = parse_formula(statement[start:end])
        _check(formula)
    except UnexpectedInput as unexpected:
        cause, position = _diagnosis(unexpected, statement[start:end])
        raise error(cause, start + position) from None
    except FormulaError as senseless:
        raise error(str(senseless)) from None
    if bool(weight) == hard:
        raise error('a rule either starts with a weight, as in "1.0:", or ends with " ." to always hold.')
    if weight and float(weight[1]) > LARGEST_NUMBER:
        raise error(f'a weight is at most {LARGEST_NUMBER:g}. End a rule with " ." to make it always hold.')
    squared = bool(ending and ending["power"] == "2")
    written = re.sub(r"\s*\n\s*", " ", statement[start:].strip())
    return Rule(formula, float(weight[1]) if weight else None, squared, written, description, source, line)


def _diagnosis(unexpected: UnexpectedInput, text: str) -> tuple[str, int]:
    position = unexpected.pos_in_stream or 0
    if not isinstance(unexpected, UnexpectedToken):
        if text[position] in "\"'":
            return "this quote is never closed.", position
        if text[position] == "^":
            return "a rule may end with ^2 or ^1, and nothing follows that.", position
        return f"{text[position]!r} has no meaning here. Put a constant in straight quotes.", position
    token = unexpected.token
    if token.type in ("_AND", "_OR", "_IMPLIES") and unexpected.accepts & {"_AND", "_OR", "$END"}:
        return "a rule has the form A & B -> C | D. Write anything else as several rules.", position
    expected = " or ".join(name for key, name in _NAMES.items() if key in unexpected.accepts)
    if token.type == "$END":
        return f"the rule stops short: expected {expected}.", len(text.rstrip())
    return f"expected {expected} before {token.value[:40]!r}.", position


def _check(formula: Formula) -> None:
    if not formula.terms:
        raise FormulaError("the rule names no atom.")
    numbers = [formula.constant, *(term.coefficient for term in formula.terms)]
    if not all(1 / LARGEST_NUMBER <= abs(number) <= LARGEST_NUMBER for number in numbers if number):
        raise FormulaError(
            f"a number here is 0, or at least {1 / LARGEST_NUMBER:g} and at most {LARGEST_NUMBER:g}."
        )
    arguments = [argument for term in formula.terms for argument in term.arguments]
    names = [argument.name for argument in arguments if argument.kind != "constant"]
    for argument in arguments:
        if argument.kind == "summed" and names.count(argument.name) > 1:
            raise FormulaError(f"+{argument.name} is summed over, so it can appear only once. Rename one.")
    for comparison in formula.comparisons:
        for side in (comparison.left, comparison.right):
            if side.kind == "variable" and side.name not in names:
                raise FormulaError(f"{side.name} is in no atom. If it is a constant, put it in quotes.")
