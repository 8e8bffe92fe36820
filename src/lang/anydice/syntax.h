// A program in AnyDice's language. Variables and the shapes of calls are numbered when it is parsed.
#pragma once

#include <string>
#include <vector>

#include "base/outcome.h"

namespace odds::anydice {

enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  power,
  both,
  either,
  equal,
  not_equal,
  less,
  greater,
  at_most,
  at_least,
  at,    ///< `@`
  roll,  ///< `d`
};

inline bool is_comparison(Op op) {
  return op >= Op::equal && op <= Op::at_least;
}

struct Expr {
  enum class Kind : std::uint8_t {
    number,
    variable,  ///< `index`
    die,
    negate,
    opposite,
    length,
    chain,     ///< The operands from the left, each joined on by its own `op`.
    sequence,  ///< Only its operands can be ranges and repeats.
    range,
    repeat,
    call,      ///< Of the shape `index`.
    constant,  ///< Its operand is the same whenever it is evaluated. `index` counts these.
  };

  Kind kind = Kind::number;
  Op op = Op::add;
  Outcome number = 0;
  std::size_t index = 0;
  std::vector<Expr> operands;
  Span span;
};

struct Statement;
using Block = std::vector<Statement>;

enum class Setting : std::uint8_t { position_order, function_depth, explode_depth };

struct Statement {
  enum class Kind : std::uint8_t {
    assign,  ///< To the variable `index`.
    branch,  ///< A block for each condition, and perhaps one more.
    loop,    ///< With the variable `index`.
    result,
    output,
    define,  ///< The function `index`.
    set,     ///< A position order is 1 for highest first.
  };

  Kind kind = Kind::assign;
  Setting setting = Setting::position_order;
  std::size_t index = 0;
  std::vector<Expr> values;  ///< For an output, the roll and then the variables in its name.
  std::vector<Block> blocks;
  std::vector<std::string> name;  ///< The pieces around those variables. Empty if there is no name.
  double work = 0;                ///< About that of a loop's body.
};

struct Parameter {
  enum class Type : std::uint8_t { any, number, sequence, die };

  Type type = Type::any;
  std::size_t variable = 0;
};

struct Function {
  std::size_t shape = 0;
  std::vector<Parameter> parameters;
  Block body;
  double work = 0;  ///< About that of running the body once, without loops and calls.
  int nesting = 0;

  // Sorted lists of variables, from `analyse`.
  std::vector<std::size_t> locals;   ///< Its parameters, and all that it sets.
  std::vector<std::size_t> inputs;   ///< Those whose values from outside it, or anything it calls, may read.
  std::vector<std::size_t> carried;  ///< In both lists: a run of the body might see what the last one set.
  bool has_loop = false;
  bool is_light = true;  ///< It has no loops or calls, so is as quick to run as to look up.
};

struct Program {
  std::string_view text;
  std::vector<std::string> variables;
  std::vector<std::string> shapes;  ///< Such as `highest ? of ?`.
  std::vector<Function> functions;
  std::size_t constants = 0;
  Block statements;
};

/// The text must outlive the program.
Program parse(std::string_view text);

/// Finds what each function reads and sets.
void analyse(Program& program);

}  // namespace odds::anydice
