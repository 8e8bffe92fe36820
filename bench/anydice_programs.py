"""AnyDice programs of the kinds that people write, each large enough to take a while."""

PROGRAMS = {
    "a large sum": "output 50d20 + 30d12",
    "keeping dice": "loop N over {10, 20, 30, 40} { output [highest N / 2 of Nd20] }",
    "counting successes": "loop N over {1..12} { output [count {8..10, 10} in Nd10] }",
    "successes less botches": """
        function: net ROLL:s { result: (ROLL >= 7) - (ROLL = 1) }
        loop N over {1..12} { output [net Nd10] }""",
    "opposed pools": """
        function: A:s against B:s { result: (A >= 7) - (B >= 7) }
        output [5d10 against 5d10]""",
    "Risk": """
        function: ATTACK:s against DEFENCE:s { result: (1@ATTACK > 1@DEFENCE) + (2@ATTACK > 2@DEFENCE) }
        output [5d10 against 4d10]""",
    "the longest straight": """
        function: straight ROLL:s {
          BEST: 1 RUN: 1 LAST: 0
          loop FACE over ROLL {
            if FACE = LAST - 1 { RUN: RUN + 1 } else if FACE != LAST { RUN: 1 }
            if RUN > BEST { BEST: RUN }
            LAST: FACE
          }
          result: BEST
        }
        output [straight 10d10]""",
    "attacks by armour class": """
        function: attack ROLL:n vs AC:n for DAMAGE:n crit EXTRA:n {
          if ROLL = 20 { result: DAMAGE + EXTRA }
          if ROLL + 7 >= AC { result: DAMAGE }
          result: 0
        }
        loop AC over {10..25} { output [attack d20 vs AC for 8d6 + 4 crit 8d6] }""",
    "a recursive explosion": """
        function: burst N:n { if N >= 9 { result: N + [burst d10] } result: N }
        set "maximum function depth" to 15
        output 5d[burst d10]""",
    "a fight": """
        function: rounds HP:n {
          if HP <= 0 { result: 0 }
          result: 1 + [rounds HP - d8]
        }
        set "maximum function depth" to 30
        output [rounds 20]""",
}
