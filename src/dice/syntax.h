// The syntax tree. The parser builds it, and name resolution and analysis fill in the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "algebra/fraction.h"
#include "base/failure.h"

namespace odds::dice {

enum class Dialect : std::uint8_t { standard, roll20, foundry, avrae };

enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  divide_exactly,
  remainder,
  power,
  maximum,
  minimum,
  equal,
  not_equal,
  less,
  at_most,
  greater,
  at_least,
};

inline bool is_comparison(Op op) {
  return op >= Op::equal;
}

struct Modifier {
  /// In the order in which they apply, unless the dialect takes them as written.
  enum class Kind : std::uint8_t {
    reroll,
    reroll_once,
    explode,
    floor,
    cap,
    keep_highest,
    keep_lowest,
    drop_highest,
    drop_lowest,
    keep_matching,
    drop_matching,
    count,
    subtract,
    advantage,
    disadvantage,
  };

  /// Rerolls, explosions, clamps, keeps, counts, and rolling twice.
  [[nodiscard]] int stage() const {
    int passed = 0;
    for (const Kind first : {Kind::explode, Kind::floor, Kind::keep_highest, Kind::count, Kind::advantage})
      passed += kind >= first ? 1 : 0;
    return passed;
  }

  Kind kind{};
  Op test = Op::equal;
  std::optional<std::size_t>
      number;                        ///< An index into the term's operands. Without one, the default applies.
  std::optional<std::size_t> up_to;  ///< Makes the test a range of faces.
  bool compounds = false;
  bool penetrates = false;
  bool once = false;
  Span span;
};

/// One entry of `d{...}`, as indices into the term's operands.
struct ListedFace {
  std::size_t first = 0;
  std::optional<std::size_t> last;
  std::optional<std::size_t> weight;
};

struct DiceTerm {
  enum class Shape : std::uint8_t {
    numbered,   ///< Operand 0 is the count, and operand 1 the sides.
    fudge,      ///< Operand 0 is the count.
    listed,     ///< Operand 0 is the count.
    subtotals,  ///< Each of the first `members` operands is one die.
    pooled,     ///< The dice of the first `members` operands together.
  };

  Shape shape{};
  std::size_t members = 1;
  std::vector<ListedFace> faces;
  std::vector<Modifier> modifiers;
  std::optional<std::size_t> bonus;  ///< An operand that is added to each die before it is counted.
  bool has_words = false;            ///< Some modifier is a phrase that follows it.
  Dialect dialect{};
  std::vector<std::string> notes;  ///< Where another tool would read it differently.

  [[nodiscard]] bool as_written() const { return dialect == Dialect::foundry || dialect == Dialect::avrae; }
  /// The modifiers in the order in which they apply. Those whose tests are pooled share a step.
  [[nodiscard]] std::vector<std::vector<const Modifier*>> steps() const;
};

/// How a name is used, which decides how cheaply it can be bound.
struct Usage {
  bool repeated = false;   ///< More than once on some path, or somewhere that is rolled again.
  bool as_pool = false;    ///< Somewhere that may look at its dice.
  bool as_result = false;  ///< As the result of its definition.
  bool only_added = true;  ///< Only as a result, or as a term added to one.

  [[nodiscard]] bool needs_only_total(bool result_is_totalled) const {
    return !as_pool && (!as_result || result_is_totalled);
  }
};

struct Definition;
struct Builtin;
struct Expr;
using ExprPtr = std::unique_ptr<Expr>;

struct Expr {
  enum class Kind : std::uint8_t {
    integer,   ///< `number`
    fraction,  ///< `number`
    label,     ///< `name`
    name,      ///< `name`, with `operands` and their `names` if `called`. Becomes one of the next four.
    local,     ///< `slot`
    global,    ///< `slot`
    call,      ///< `definition`. Operands are in the order of its parameters, and null where left out.
    builtin,   ///< `builtin`, likewise.
    negate,
    chain,  ///< `operands` joined by `ops`, from the left. A comparison's `name` is its sign.
    both,
    either,
    opposite,
    branch,  ///< if, then, else.
    let,     ///< `name` at `slot`: the value, the body and perhaps the `until` condition.
    lambda,  ///< `names` at `slot` and on.
    record,  ///< `names`
    field,   ///< `name`
    test,    ///< `ops[0]` and one operand, or a range of two.
    dice,    ///< `term`
  };

  Kind kind{};
  Span span;
  std::vector<ExprPtr> operands;
  std::vector<Op> ops;
  std::string name;
  std::vector<std::string> names;
  std::vector<Span> name_spans;
  Fraction number;
  std::unique_ptr<DiceTerm> term;
  bool called = false;
  bool parenthesised = false;
  bool has_calls = false;  ///< To the family of the definition that it is in.

  std::size_t slot = 0;
  const Definition* definition = nullptr;
  const Builtin* builtin = nullptr;
  Usage usage;
  std::vector<std::size_t> captures;  ///< For a lambda or a `roll` argument: the slots that it reads.
};

struct Parameter {
  std::string name;
  Span span;
  bool rolls_afresh = false;
  ExprPtr fallback;
  std::string fallback_text;
  Usage usage;
  bool accumulates = false;  ///< The result is this argument plus the result for 0.
};

struct Definition {
  std::string name;
  Span span;
  Span whole;  ///< From `def` to the end of the body.
  std::vector<Parameter> parameters;
  ExprPtr body;
  std::size_t slots = 0;
  const Definition* family = nullptr;  ///< If it recurs: one of the definitions that call each other.
  bool built_in = false;
  bool reads_globals = false;
  std::string summary;  ///< For a game: what it gives, in a line.

  /// Such as `cofd(dice, again = 10)`.
  [[nodiscard]] std::string signature() const {
    std::string list;
    for (const Parameter& parameter : parameters) {
      list +=
          (list.empty() ? "" : ", ") + std::string(parameter.rolls_afresh ? "roll " : "") + parameter.name;
      if (parameter.fallback) list += " = " + parameter.fallback_text;
    }
    return name + "(" + list + ")";
  }
};

struct Statement {
  std::string name;
  ExprPtr expr;
  std::size_t slots = 0;
};

struct Program {
  std::string text;
  std::vector<std::unique_ptr<Definition>> definitions;
  std::vector<Statement> statements;
};

}  // namespace odds::dice
