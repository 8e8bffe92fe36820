"""Random AnyDice programs, as trees for oracle.anydice, and their text."""

from oracle.anydice import ARITHMETIC, COMPARISONS


def text_of(node):
    if isinstance(node, int | str):
        return str(node)
    kind, *parts = node
    if kind == "call":
        return "[" + parts[0].replace("_", "({})").format(*map(text_of, parts[1:])) + "]"
    texts = list(map(text_of, parts))
    if kind == "sequence":
        return "{" + ", ".join(texts) + "}"
    return f"(#{texts[0]})" if kind == "#" else f"({texts[0]} {kind} {texts[1]})"


def block(statements):
    return "{\n" + program_text(statements) + "\n}"


def statement_text(kind, *parts):
    if kind == "function":
        signature = parts[0].replace("_", "{}").format(*(f"{name}:{letter}" for name, letter in parts[1]))
        return f"function: {signature} {block(parts[2])}"
    if kind == "if":
        return f"if {text_of(parts[0])} {block(parts[1])} else {block(parts[2])}"
    if kind == "loop":
        return f"loop {parts[0]} over {text_of(parts[1])} {block(parts[2])}"
    if kind == "set":
        return f'set "{parts[0]}" to {parts[1]!r}'.replace("'", '"')
    return {"assign": f"{parts[0]}: ", "result": "result: ", "output": "output "}[kind] + text_of(parts[-1])


def program_text(statements):
    return "\n".join(statement_text(*statement) for statement in statements)


class Generator:
    """A scope maps "n", "s" and "d" to the variables of that type. Two of them are global."""

    def __init__(self, random, most_dice):
        self.random, self.most_dice, self.functions = random, most_dice, []

    def pick(self, *makers):
        return self.random.choice(makers)()

    def small(self):
        return self.random.randint(-1, 6)

    def literal(self):
        return ("sequence", *(self.small() for _ in range(self.random.randint(0, 4))))

    def pool(self):
        faces = self.pick(lambda: self.random.randint(2, 6), lambda: 5, lambda: (*self.literal(), 2, 4))
        return ("d", self.random.randint(1, self.most_dice), faces)

    def number(self, scope, depth):
        if depth <= 0:
            return self.random.choice([self.small(), *scope["n"]])
        number, items = (lambda: self.number(scope, depth - 1)), (lambda: self.sequence(scope, depth - 1))
        return self.pick(
            number,
            lambda: (self.random.choice([*ARITHMETIC, *COMPARISONS]), number(), number()),
            lambda: (self.random.choice([*COMPARISONS]), items(), number()),
            lambda: (self.random.choice([*COMPARISONS, "+"]), self.pick(number, items), items()),
            lambda: ("@", self.pick(number, self.literal, lambda: 1), items()),
            lambda: ("@", number(), number()),
            lambda: ("#", items()),
            lambda: ("call", "count _ in _", self.pick(number, self.literal, self.literal, items), items()),
            lambda: ("call", "_ contains _", items(), number()),
            lambda: ("call", "highest of _ and _", number(), number()),
        )

    def sequence(self, scope, depth):
        if depth <= 0:
            return self.random.choice(scope["s"]) if scope["s"] else self.literal()
        items = lambda: self.sequence(scope, depth - 1)  # noqa: E731
        return self.pick(
            items,
            lambda: ("sequence", items(), self.pick(items, lambda: self.number(scope, 0))),
            lambda: ("call", "sort _", ("sequence", items(), self.pick(items, self.literal))),
            lambda: ("call", "reverse _", ("sequence", items(), 1)),
        )

    def dice(self, scope, depth):
        if depth <= 0:
            return self.random.choice([self.pool(), self.pool(), ("d", 1, self.literal()), *scope["d"]])
        dice, number = (lambda: self.dice(scope, depth - 1)), (lambda: self.number(scope, depth - 1))
        either = lambda: self.pick(dice, number)  # noqa: E731
        return self.pick(
            dice,
            lambda: (self.random.choice([*ARITHMETIC, *COMPARISONS]), *self.random.sample([dice(), either()], 2)),
            lambda: (
                "d",
                self.pick(lambda: self.random.randint(-2, 2), lambda: ("d", 1, ("sequence", -1, 0, 2))),
                dice(),
            ),
            lambda: ("@", self.pick(number, self.literal), dice()),
            lambda: ("call", self.random.choice(["highest", "lowest", "middle"]) + " _ of _", either(), dice()),
            lambda: ("call", self.random.choice(["absolute _", "explode _", "sort _"]), dice()),
            lambda: (
                "call",
                self.random.choice(["lowest of _ and _", "count _ in _", "_ contains _"]),
                dice(),
                either(),
            ),
            lambda: ("call", "count _ in _", self.literal(), dice()),
            lambda: ("d", 1, ("sequence", dice(), ("call", "maximum of _", dice()))),
            lambda: self.call(scope),
        )

    def call(self, scope, last=False):
        if not self.functions:
            return self.pool()
        word, parameters = self.functions[-1] if last else self.random.choice(self.functions)
        makers = {"n": self.number, "s": self.sequence, "d": self.dice}
        arguments = [
            self.pool() if self.random.random() < (0.85 if last else 0.3) else makers[letter](scope, 1)
            for _, letter in parameters
        ]
        return ("call", word, *arguments)

    def result(self, scope):
        number = lambda: self.number(scope, 3)  # noqa: E731
        return (
            "result",
            self.pick(
                number,
                number,
                number,
                lambda: self.dice(scope, 1),
                lambda: self.call(scope),
                lambda: self.sequence(scope, 1),
            ),
        )

    def statement(self, scope):
        assign = lambda: ("assign", self.random.choice(["G", "H", *scope["n"]]), self.number(scope, 2))  # noqa: E731
        return self.pick(
            assign,
            lambda: ("if", self.number(scope, 2), [self.result(scope)], []),
            lambda: ("if", self.number(scope, 2), [assign()], [assign()]),
            lambda: ("if", self.number(scope, 2), [("result", ("d", 1, ("sequence",)))], []),
            lambda: ("loop", "H", self.sequence(scope, 0), [assign()]),
        )

    def function(self, name):
        letters = self.random.choices("nsssd", k=self.random.randint(1, 3))
        parameters = list(zip(self.random.sample("ABC", len(letters)), letters, strict=True))
        scope = {kind: [variable for variable, letter in parameters if letter == kind] for kind in "nsd"}
        scope["n"] += ["G", "H"]
        signature = (name + " _" * len(parameters), parameters)
        recurs = self.random.random() < 0.2
        self.functions += [signature] * recurs
        body = [*(self.statement(scope) for _ in range(self.random.randint(0, 2))), self.result(scope)]
        self.functions.append(signature)
        return ("function", *signature, body)

    def program(self):
        scope = {"n": ["G", "H"], "s": [], "d": []}
        statements = [self.function(name) for name in ["first", "second"][: self.random.randint(1, 2)]]
        call = self.call(scope, last=True)
        return [
            ("set", "position order", self.random.choice(["highest first", "highest first", "lowest first"])),
            ("set", "maximum function depth", self.random.choice([2, 3, 3, 4])),
            ("assign", "G", self.small()),
            ("assign", "H", self.small()),
            *statements,
            ("output", call),
            ("assign", "G", self.small()),
            ("output", call),
            ("output", self.dice(scope, 2)),
        ]
