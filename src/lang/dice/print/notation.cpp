// Prints a chain of pool primitives as dice notation. The default dialect applies modifiers in a fixed order,
// so a step that comes out of that order, as it may in another dialect, is written out with functions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "base/budget.h"
#include "lang/dice/print/printer.h"

namespace odds::dice {
namespace {

using core::Draw;
using core::Node;
using core::Op;
using core::Transform;

/// The order in which the default dialect applies modifiers.
enum class Stage : std::uint8_t { rolled, rerolled, rerolled_once, exploded, clamped, kept, counted };

struct Notation {
  std::string text;
  std::string words;  ///< Phrases that follow it, for the tests that have no signs.
  Stage stage = Stage::rolled;
  /// What its next reroll or explosion would take. Null for a group, which cannot have one.
  const Node* extra = nullptr;
  /// If it is not notation, but an expression that a modifier needs braces round.
  std::optional<Precedence> plain;

  [[nodiscard]] Printed printed() const {
    return {.text = text + words,
            .precedence = plain.value_or(words.empty() ? Precedence::dice : Precedence::loose)};
  }
};

class TermPrinter {
 public:
  explicit TermPrinter(Printer& printer) : printer_(printer) {}

  Notation of(const Node& node) {
    const DepthGuard depth_guard(1);
    if (node.is_die()) {
      const std::string text = die(node);
      // With a modifier after it, `dF` would be a name.
      return {.text = text == "dF" ? "1dF" : text, .extra = &node};
    }
    if (node.is(Draw::Kind::repeat) && node.operands[1]->is_die())
      return {.text = operand(*node.operands[0]) + die(*node.operands[1]), .extra = node.operands[1].get()};
    if (node.as<core::Measure>() != nullptr) {
      Notation pool = before(node, Stage::counted);
      pool.text += clauses("cs", *node.operands[1]) + clauses("f", *node.operands[2]);
      return pool;
    }
    const auto* how = node.as<Transform>();
    if (how == nullptr) return expression(printer_.pool(node));
    switch (how->kind) {
      case Transform::Kind::reroll:
      case Transform::Kind::explode:
        return rolled_again(node, *how);
      case Transform::Kind::raise:
        return with_number(node, "min", Stage::clamped);
      case Transform::Kind::cap:
        return with_number(node, "max", Stage::clamped);
      case Transform::Kind::keep_highest:
        return with_number(node, "kh", Stage::kept);
      case Transform::Kind::keep_lowest:
        return with_number(node, "kl", Stage::kept);
      case Transform::Kind::drop_highest:
        return with_number(node, "dh", Stage::kept);
      case Transform::Kind::drop_lowest:
        return with_number(node, "dl", Stage::kept);
      case Transform::Kind::only:
        return kept_by_face(node);
      case Transform::Kind::join:
      case Transform::Kind::unique:
      case Transform::Kind::without:
      case Transform::Kind::each:
      case Transform::Kind::matching:
      case Transform::Kind::common:
        break;
    }
    return expression(printer_.pool(node));
  }

 private:
  static Notation expression(const Printed& printed) {
    return {.text = printed.text, .plain = printed.precedence};
  }

  /// Digits, or anything else in parentheses.
  std::string operand(const Node& node) {
    const std::string text = printer_.number(node).text;
    return text.find_first_not_of("0123456789") == std::string::npos ? text : "(" + text + ")";
  }

  std::string die(const Node& node) {
    if (node.is(Draw::Kind::die)) {
      const std::string sides = operand(*node.operands[0]);
      // At the table, a d66 is two d6 that are read as digits.
      const bool is_digits = sides.size() > 1 && sides.find_first_not_of(sides[0]) == std::string::npos;
      return is_digits ? "d(" + sides + ")" : "d" + sides;
    }
    std::vector<std::string> faces;
    auto next = node.operands.begin();
    const auto take = [&] { return printer_.number(**next++).within(Precedence::sum); };
    for (const Draw::Face& face : node.as<Draw>()->faces) {
      faces.push_back(take());
      if (face.is_range) faces.back() += ".." + take();
      if (face.has_weight) faces.back() += ": " + take();
    }
    return faces.size() == 1 && faces[0] == "-1..1" ? "dF" : fmt::format("d{{{}}}", fmt::join(faces, ", "));
  }

  /// The pool of a step, ready for a modifier of that stage.
  Notation before(const Node& node, Stage stage) {
    Notation pool = of(*node.operands[0]);
    if (pool.plain || pool.stage > stage)
      pool = {.text = "{" + pool.printed().within(Precedence::dice) + "}"};
    pool.stage = stage;
    return pool;
  }

  Notation with_number(const Node& node, const char* modifier, Stage stage) {
    Notation pool = before(node, stage);
    pool.text += modifier + operand(*node.operands[1]);
    return pool;
  }

  /// A range has no sign, so it goes into `words`, after `phrase`.
  std::string clauses(const std::string& modifier, const Node& test, std::string* words = nullptr,
                      const char* phrase = "", bool once = false, const core::Constant* sides = nullptr) {
    std::string text;
    auto next = test.operands.begin();
    for (const core::Test::Clause& clause : test.as<core::Test>()->clauses) {
      const auto* number = (*next)->as<core::Constant>();
      std::string face = operand(**next++);
      // An explosion that no face sets off is taken for a slip, unless its number is in parentheses.
      if (sides != nullptr && number != nullptr && face[0] != '(' &&
          (number->number > sides->number || (number->number == sides->number && clause == Op::greater)))
        face = fmt::format("({})", face);
      if (clause) text.append(modifier).append(clause == Op::equal ? "" : sign_of(*clause)).append(face);
      if (!clause && words == nullptr) throw std::logic_error("only a phrase can test a range");
      if (!clause)
        *words += fmt::format(" {} {} to {}{}", phrase, face, operand(**next++), once ? " once" : "");
    }
    return text;
  }

  void add_modifier(Notation& pool, const Node& node, const Transform& how) {
    const Node& test = *node.operands[1];
    if (how.kind == Transform::Kind::reroll) {
      pool.text += clauses(how.once ? "ro" : "rr", test, &pool.words, "reroll", how.once);
      return;
    }
    const std::string modifier =
        fmt::format("{}{}{}", how.compounds ? "!!" : "!", how.penetrates ? "p" : "", how.once ? "o" : "");
    const Node* base = node.operands[2].get();
    while (!base->is_die()) base = base->operands[0].get();
    const auto is_top = [&](const Node& face) {
      return base->is(Draw::Kind::die)
                 ? are_equal(face, *base->operands[0])
                 : face.as<core::Query>() != nullptr && *face.as<core::Query>() == core::Query::top;
    };
    const bool on_top = test.as<core::Test>()->clauses == std::vector<core::Test::Clause>{Op::equal} &&
                        is_top(*test.operands[0]);
    const auto* sides = base->is(Draw::Kind::die) ? base->operands[0]->as<core::Constant>() : nullptr;
    pool.text += on_top ? modifier : clauses(modifier, test, &pool.words, "explode on", how.once, sides);
  }

  /// Whether `extra` is the die `expected`, with the reroll of `step` if there was one.
  static bool is_next_die(const Node& extra, const Node* expected, const Node& step) {
    if (expected == nullptr) return false;
    if (!step.is(Transform::Kind::reroll)) return are_equal(extra, *expected);
    return extra.form == step.form && are_equal(*extra.operands[1], *step.operands[1]) &&
           are_equal(*extra.operands[0], *expected) && are_equal(*extra.operands[2], *expected);
  }

  Notation rolled_again(const Node& node, const Transform& how) {
    const Stage stage = how.kind == Transform::Kind::explode ? Stage::exploded
                        : how.once                           ? Stage::rerolled_once
                                                             : Stage::rerolled;
    Notation pool = of(*node.operands[0]);
    if (pool.plain || pool.stage >= stage || !is_next_die(*node.operands[2], pool.extra, *node.operands[0]))
      return written_out(node, how, pool.printed());
    add_modifier(pool, node, how);
    pool.stage = stage;
    pool.extra = node.operands[2].get();
    return pool;
  }

  Notation written_out(const Node& node, const Transform& how, const Printed& pool) {
    const std::string x = printer_.local_name("face");
    const std::string test = printer_.passes(x, *node.operands[1]);
    Notation extra = of(*node.operands[2]);
    const bool explodes = how.kind == Transform::Kind::explode;
    if (!how.once) add_modifier(extra, node, {.kind = how.kind});
    const std::string more = extra.printed().text;
    if (!explodes)
      return expression(
          {.text = fmt::format("each({0}, {1} -> if {2} then {3} else {1})", pool.text, x, test, more)});
    const auto counted = [&](const std::string& dice) {
      return how.penetrates ? fmt::format("each({0}, {1} -> {1} - 1)", dice, printer_.local_name("extra"))
                            : dice;
    };
    if (how.compounds)
      return expression({.text = fmt::format("each({0}, {1} -> if {2} then {1} + ({3}) else {1})", pool.text,
                                             x, test, counted(more))});
    const std::string p = printer_.local_name("dice");
    const std::string added =
        counted(fmt::format("(each({}, {} -> {})){}", p, x, test, more.substr(more.find('d'))));
    return expression(
        {.text = fmt::format("let {0} = {1} in pool({0}, {2})", p, pool.within(Precedence::sum), added),
         .precedence = Precedence::loose});
  }

  /// Keeping by face has no notation in the default dialect, and `only` takes no test with several signs.
  Notation kept_by_face(const Node& node) {
    const Node& test = *node.operands[1];
    const std::string pool = of(*node.operands[0]).printed().text;
    const core::Test& form = *test.as<core::Test>();
    if (form.clauses.size() == 1 && !form.negated)
      return expression({.text = fmt::format("only({}, {})", pool, printer_.test(test))});
    const std::string p = printer_.local_name("dice");
    std::string rest = p;
    for (std::size_t i = 0; i < form.clauses.size(); ++i) {
      const std::string sign = form.clauses[i] == Op::equal ? "" : sign_of(form.clauses[i].value());
      rest = fmt::format("without({}, only({}, {}{}))", rest, p, sign,
                         printer_.number(*test.operands[i]).within(Precedence::sum));
    }
    if (!form.negated) rest = fmt::format("without({}, {})", p, rest);
    return expression(
        {.text = fmt::format("let {} = ({}) in {}", p, pool, rest), .precedence = Precedence::loose});
  }

  Printer& printer_;
};

}  // namespace

Printed print_term(Printer& printer, const Node& node) {
  return TermPrinter(printer).of(node).printed();
}

}  // namespace odds::dice
