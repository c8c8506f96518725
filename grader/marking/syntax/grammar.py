"""A Pratt parser from tokens to a `Formula`. Nothing is worked out here."""

from grader.marking.errors import Unreadable, quoted
from grader.marking.syntax.limits import MAX_DEPTH, TOO_DEEP
from grader.marking.syntax.tokens import END, Token
from problems.formula import Formula, is_number

_SUM, _PRODUCT, _POWER = 1, 2, 3
_INFIX = {
    "+": ("+", _SUM),
    "-": ("-", _SUM),
    "*": ("*", _PRODUCT),
    "×": ("*", _PRODUCT),
    "·": ("*", _PRODUCT),
    "/": ("/", _PRODUCT),
    "^": ("^", _POWER),
}
_OPERANDS = frozenset(("number", "fraction", "name", "function", "e", "frac", "open"))
_ENDINGS = frozenset(("close", "end"))
_AFTER_A_DIVISOR = (
    "What follows the divisor could be above the line or below it. "
    "Add brackets, as in (1/2)*3 or 1/(2*3)."
)


def parse(tokens: list[Token]) -> Formula:
    parser = _Parser(tokens)
    formula = parser.expression(0)
    if parser.next is not END:
        raise _out_of_place(parser.next)
    return formula


def hundredths(formula: Formula) -> Formula:
    return ("/", formula, "100")


class _Parser:
    __slots__ = ("_depth", "_inside_bars", "_rest", "last", "next")

    def __init__(self, tokens: list[Token]) -> None:
        self._rest = tokens[::-1]
        self.last = END
        self.next = self._rest.pop()
        self._depth = 0  # of nesting without brackets, which are counted before parsing
        self._inside_bars = False

    def expression(self, floor: int) -> Formula:
        """Reads on while the operators bind more tightly than ``floor``."""
        left = self._operand()
        while True:
            kind = self.next.kind
            if kind in _INFIX:
                operator, binding = _INFIX[kind]
                if binding <= floor:
                    return left
                self._take()
                right = self._tight_operand() if binding == _POWER else self.expression(binding)
                if operator == "/" and self._product_is_implied():
                    raise Unreadable(_AFTER_A_DIVISOR)
                left = _joined(operator, left, right)
            elif floor < _PRODUCT and kind not in _ENDINGS and self._product_is_implied():
                self._check_implied_number()
                left = _joined("*", left, self.expression(_PRODUCT))
            else:
                return left

    def _take(self) -> Token:
        self.last, self.next = self.next, self._rest.pop() if self._rest else END
        return self.last

    def _product_is_implied(self) -> bool:
        return self.next.kind in _OPERANDS or (self.next.kind == "|" and not self._inside_bars)

    def _check_implied_number(self) -> None:
        if self.next.kind == "number" and self.next.text[0] != "." and self.last.kind != "fraction":
            return
        if self.next.kind in ("number", "fraction") and self.last.kind != "name":
            raise Unreadable("Two numbers stand side by side. Type an operator such as * or +.")

    def _tight_operand(self) -> Formula:
        """What a sign, a power or a function without brackets applies to."""
        return self._nested(_PRODUCT, self.next.kind not in ("open", "function"))

    def _nested(self, floor: int, levels: int) -> Formula:
        self._depth += levels
        if self._depth > MAX_DEPTH:
            raise Unreadable(TOO_DEEP)
        formula = self.expression(floor)
        self._depth -= levels
        return formula

    def _operand(self) -> Formula:
        before, token = self.last, self._take()
        match token.kind:
            case "number" if self.next.kind == "fraction" and token.text.isdigit():
                operand: Formula = ("+", token.text, _ratio(self._take()))
            case "number" | "name":
                operand = token.text
            case "open":
                operand = self._enclosed("close")
            case "-":
                return ("neg", self._tight_operand())
            case "+":
                return self._tight_operand()
            case "end":
                raise Unreadable(
                    f"Something is missing after {quoted(before.text)}. Finish it or remove it."
                )
            case _:
                operand = self._compound(token)
        if self.next.kind == "%":
            self._take()
            return hundredths(operand)
        return operand

    def _compound(self, token: Token) -> Formula:
        match token.kind:
            case "fraction":
                return _ratio(token)
            case "|":
                return ("abs", self._enclosed("|"))
            case "function":
                return self._call(token.text)
            case "frac":
                return ("/", self._braced(), self._braced())
            case "e":
                self._take()  # the ^
                return self._call("exp")
        raise _out_of_place(token)

    def _enclosed(self, closing: str) -> Formula:
        outside, self._inside_bars = self._inside_bars, closing == "|"
        formula = self._nested(0, 1) if self._inside_bars else self.expression(0)
        if self._take().kind != closing:
            raise _out_of_place(Token("|", "|", "") if closing == "|" else self.last)
        self._inside_bars = outside
        return formula

    def _braced(self) -> Formula:
        if self._take().kind != "open":
            raise Unreadable("Part of a fraction is missing. Type it as \\frac{1}{2} or 1/2.")
        return self._enclosed("close")

    def _call(self, function: str) -> Formula:
        if self.next.kind != "open":
            return _applied(function, self._bare_argument(function))
        square = self.next.text == "["
        argument = self._braced()
        if function == "sqrt" and square and self.next.text == "{":
            return ("^", self._braced(), ("/", "1", argument))
        return _applied(function, argument)

    def _bare_argument(self, function: str) -> Formula:
        argument = self._nested(_PRODUCT, 1)
        if self._reach_is_unclear(function, argument):
            raise Unreadable(
                f"It is unclear how far {function} reaches. Add brackets, as in {function}(2*3)."
            )
        return argument

    def _reach_is_unclear(self, function: str, argument: Formula) -> bool:
        """√10η, √10/2 and ln 8/ln 2 have settled meanings, but √ηλ, ln 2η and ln 1/2 do not."""
        if self.next.kind == "/":
            return function != "sqrt" and self._after_next().kind != "function"
        if not self._product_is_implied() or self.next.kind == "function":
            return False
        a_number = isinstance(argument, str) and is_number(argument)
        return function != "sqrt" or not (a_number or self.next.space)

    def _after_next(self) -> Token:
        return self._rest[-1] if self._rest else END


def _joined(operator: str, left: Formula, right: Formula) -> Formula:
    if operator in "+*" and not isinstance(left, str) and left[0] == operator:
        return (*left, right)
    return (operator, left, right)


def _ratio(token: Token) -> Formula:
    return ("/", *token.text.split("/"))


def _applied(function: str, argument: Formula) -> Formula:
    if function.startswith("log"):
        return ("/", ("ln", argument), ("ln", function.removeprefix("log")))
    return (function, argument)


def _out_of_place(token: Token) -> Unreadable:
    if token.kind == "|":
        return Unreadable("The bars | do not pair up. Type an absolute value as |-2| or abs(-2).")
    if token.kind == "%":
        return Unreadable("The sign % is out of place. Type it once, after a number, as in 25%.")
    return Unreadable(
        f"A value is missing before {quoted(token.text)}. Type it in full, as in 2*(1+0.5)."
    )
