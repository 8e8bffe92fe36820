#include "lang/dice/reading/misfits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "lang/dice/builtins.h"
#include "lang/dice/parse/scanner.h"
#include "source/diagnostic.h"

namespace odds::dice {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kMostLabelsListed = 8;

bool is_written_number(const Expr& expr) {
  if (expr.kind == Kind::integer) return expr.name.empty();
  return (expr.kind == Kind::chain || expr.kind == Kind::negate) && !is_test(expr) &&
         std::ranges::all_of(expr.operands,
                             [](const ExprPtr& operand) { return is_written_number(*operand); });
}

bool tests_faces(const Expr& expr) {
  return expr.builtin != nullptr && expr.builtin->role(1) == Role::test && expr.operands[1];
}

/// Whether `and` or `or` joins something that is a value rather than a condition.
bool lists_value(const Expr& logic, std::size_t i, const Sketch& value) {
  const Expr& operand = *logic.operands[i];
  if (is_written_number(operand) || !value.may_be_number) return true;
  // `d20 == low or high`, where `high` is no flag.
  const Expr* before = i > 0 ? logic.operands[i - 1].get() : nullptr;
  return logic.kind == Kind::either && before != nullptr && before->ops == std::vector{Op::equal} &&
         before->operands[1]->kind == operand.kind && !value.open && !value.rolled && value.low > 1;
}

[[noreturn]] void refuse_listed_values(const Expr& logic, const Expr& value, const Program& program) {
  const Expr& first = *logic.operands[0];
  const bool compares = first.kind == Kind::chain && is_test(first);
  std::string values;
  for (const ExprPtr& operand : logic.operands) {
    const Expr& its = operand->kind == Kind::chain && is_test(*operand) ? *operand->operands[1] : *operand;
    values += (values.empty() ? "" : ", ") + program.source_of(its.span);
  }
  std::string fix = fmt::format(
      "for any of several values, write `{{{}}}`; for a condition, write `true` or `false`", values);
  if (compares && first.ops[0] <= Op::not_equal) {
    fix = fmt::format("write `{} {}in {{{}}}`", program.source_of(first.operands[0]->span),
                      first.ops[0] == Op::equal ? "" : "not ", values);
  } else if (is_test(first)) {
    fix = "compare on both sides, as in `let r = d20 in r > 15 or r == 1`, or write `d20 in {1, 16..20}`";
  }
  mistake_at(value.span, "`and` and `or` join conditions, and this is a plain value", fix);
}

void judge_condition(const Expr& condition, const Sketch& value, const Program& program) {
  if (is_test(condition)) return;
  const auto text = [&] { return program.source_of(condition.span); };
  if (!value.share.empty()) {
    mistake_at(
        condition.span, "this is a fraction, such as a chance, and not a condition",
        fmt::format(
            "write `chance({0})` for something that happens that often, or compare it, as in `{0} > 50%`",
            text()));
  }
  if (value.low <= 0 && value.high >= 0) return;
  if (is_written_number(condition))
    mistake_at(condition.span, "this is a number, so as a condition it cannot fail",
               "compare something with it, or write `true`");
  if (!value.rolled || !value.may_be_number || value.within(1, 1)) return;
  const std::string fix = missing_space_fix(condition);
  mistake_at(condition.span, "this is a total, so as a condition it cannot fail",
             !fix.empty()
                 ? fix
                 : fmt::format("compare it, as in `{0} >= 4` or `{0} in {{5, 6}}`; add rolls with `+`, "
                               "or take the higher with `max(d6, d8)`",
                               text()));
}

/// `10d10>7` is true of every total, but of only some dice.
void judge_tight_test(const Sketched& it, const Program& program) {
  const auto end_of = [](const ExprPtr& side, bool last) -> const Expr* {
    const bool sum = side->kind == Kind::chain && side->ops[0] <= Op::subtract && !side->parenthesised;
    return sum ? (last ? side->operands.back() : side->operands.front()).get() : side.get();
  };
  const Expr& dice = *end_of(it.expr.operands[0], true);
  const Expr& number = *end_of(it.expr.operands[1], false);
  if (program.dialect == Dialect::avrae || !dice.term || dice.term->shape >= DiceTerm::Shape::subtotals ||
      dice.parenthesised || number.kind != Kind::integer || it.expr.ops[0] == Op::not_equal ||
      std::ranges::count(dice.term->modifiers, 4, &Modifier::stage) > 0 || is_letter(it.expr.name[0]))
    return;
  const std::string gap = program.source_of({.begin = dice.span.end, .end = number.span.begin});
  if (gap.starts_with(' ') && gap.ends_with(' ')) return;
  const Op op = it.expr.ops[0];
  const auto splits = [op](const Sketch& range, const Sketch& threshold) {
    const auto sign = [](double x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); };
    const int least = sign(range.low - threshold.high);
    const int most = sign(range.high - threshold.low);
    return holds(op, least) != holds(op, most) || (least < 0 && most > 0);
  };
  std::vector<Sketch> numbers;
  numbers.reserve(dice.operands.size());
  for (const ExprPtr& operand : dice.operands)
    numbers.push_back(operand->kind == Kind::integer ? sketch_of(*operand, {}) : Sketch{});
  if (!splits(face_of(dice, numbers), sketch_of(number, {})) || splits(it.operands[0], it.operands[1]))
    return;
  const std::string sign = op == Op::equal ? "=" : it.expr.name;
  const std::string count = dice.term->words_at ? "count({0}, {1}{2})" : "{0}cs{1}{2}";
  mistake_at(it.expr.span, "this could count dice or test the total, and every total gives one answer",
             fmt::format("write `{}` to count dice, or `{} {} {}` to test the total",
                         fmt::format(fmt::runtime(count), program.source_of(dice.span), sign,
                                     program.source_of(number.span)),
                         program.source_of(dice.span), it.expr.name, program.source_of(number.span)));
}

/// `highest(d6, d8)` keeps a d8's worth of one die, yet reads as the higher of the two.
void judge_kept_count(const Sketched& it, const Program& program) {
  const Expr& call = it.expr;
  const bool highest = call.builtin->function == Function::highest;
  if ((!highest && call.builtin->function != Function::lowest) || !call.operands[1]) return;
  const Expr* dice = call.operands[0].get();
  if (dice->kind == Kind::call && dice->definition->parameters.empty()) dice = dice->definition->body.get();
  if (!dice->term || dice->term->shape >= DiceTerm::Shape::subtotals ||
      dice->operands[0]->kind != Kind::integer)
    return;
  const double count = dice->operands[0]->number.to_double();
  const Expr& kept = *call.operands[1];
  const bool adds_dice = std::ranges::any_of(dice->term->modifiers, [](const Modifier& modifier) {
    return modifier.kind == Modifier::Kind::explode && !modifier.compounds;
  });
  const bool is_bound = count == 1 && !adds_dice && kept.kind == Kind::integer;
  if (kept.parenthesised || call.operands[0]->parenthesised || !(kept.rolls || is_bound) ||
      it.operands[1].high <= count)
    return;
  const std::string pool = program.source_of(call.operands[0]->span);
  mistake_at(call.span,
             fmt::format("this could be the {} of the two, or keep that many dice of the first",
                         highest ? "higher" : "lower"),
             fmt::format("write `{0}({2}, {3})` for one of the two, or `{1}({2}, ({3}))` to keep dice",
                         highest ? "max" : "min", highest ? "highest" : "lowest", pool,
                         program.source_of(kept.span)));
}

void judge_set_of_rolls(const Expr& set, const Sketch& members, const Program& program) {
  if (set.kind != Kind::set || set.name == "in" || !set.rolls || !members.rolled) return;
  mistake_at(set.span, "this could be any one of these rolls, or their total",
             fmt::format("write `... in {0}` for any one, or `sum({0})` for the total",
                         program.source_of(set.span)));
}

void judge_totalled_set(const Sketch& value) {
  if (value.set == nullptr) return;
  mistake_at(value.set->span, "these braces could be a set, but where they are used they would be added up",
             "write the set straight after `in`, as in `2d6 in {7, 11}`, or add the numbers with `+`; as the "
             "value of "
             "a `let`, `x in {...}` needs parentheses");
}

void judge_share(const Expr& where, const Sketch& roll, const Sketch& share) {
  if (!roll.rolled || !roll.whole || !roll.may_be_number || share.whole) return;
  const bool of_one = !share.rolled && share.within(0, 1) && !roll.within(-1, 1) &&
                      (!share.share.empty() || roll.high == 100);
  if (!of_one && !share.is_percentage()) return;
  const std::string text = share.share.empty() ? "..." : share.share;
  const bool plain = share.is_percentage() && share.low == share.high;
  const std::string sign = where.kind == Kind::chain && !is_letter(where.name[0]) ? where.name + " " : "";
  mistake_at(
      where.span,
      fmt::format("a roll of whole numbers is compared with {}, which is a fraction of 1",
                  share.share.empty() ? "this" : text),
      fmt::format(
          "for percentile dice, write `{}{}`; for something that happens that often, write `chance({})`",
          sign,
          plain                   ? fmt::format("{:.10g}", share.low * 100)
          : share.is_percentage() ? text.substr(0, text.size() - 1)
                                  : "100 * " + text,
          text));
}

void judge_added_percentage(const Expr& sum, const Sketch& number, const Sketch& share) {
  if (!share.is_percentage() || !number.whole || number.within(-1, 1)) return;
  mistake_at(
      sum.span,
      fmt::format("{} here could be points, a share of the other number, or a fraction of 1", share.share),
      fmt::format("write `{}` for points, or multiply by `(1 + {})` or `(1 - {})` for a share",
                  share.share.substr(0, share.share.size() - 1), share.share, share.share));
}

std::string folded(std::string label) {
  std::erase(label, ' ');
  std::ranges::transform(label, label.begin(), lower);
  return label;
}

[[noreturn]] void refuse_label(const Expr& where, const std::string& what, const Sketch& roll,
                               const std::string& likely) {
  std::string all;
  std::size_t listed = 0;
  for (const std::string& label : roll.labels) {
    if (++listed <= kMostLabelsListed) all += fmt::format("{}\"{}\"", all.empty() ? "" : ", ", label);
  }
  std::string fix =
      all.empty() ? "it gives only numbers" : "it gives " + all + (listed > kMostLabelsListed ? ", ..." : "");
  if (!likely.empty()) fix = fmt::format("did you mean \"{}\"?", likely);
  mistake_at(where.span, fmt::format("this can never be {}", what), fix);
}

/// `faces` lists labels in alphabetical order, so it is never "king, ace".
void judge_order_of_words(const Expr& where, const std::string& label) {
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; end < label.size(); start = end + 2) {
    end = std::min(label.find(", ", start), label.size());
    words.push_back(label.substr(start, end - start));
  }
  const auto is_word = [](const std::string& it) { return !it.empty() && is_letter(it[0]); };
  if (!std::ranges::all_of(words, is_word) || std::ranges::is_sorted(words)) return;
  std::ranges::sort(words);
  mistake_at(
      where.span, fmt::format("this can never be the label \"{}\"", label),
      fmt::format("write \"{}\", in alphabetical order; for a card with a comma in its name, use `count`",
                  fmt::join(words, ", ")));
}

/// `faces(3d6)` is never "5, 6, 5" or "6,5,5".
void judge_listings(const Expr& where, const Sketch& sought) {
  for (const std::string& label : sought.labels) {
    judge_order_of_words(where, label);
    if (label.find_first_not_of("0123456789, ") != std::string::npos) continue;
    std::vector<std::string> numbers(1);
    for (const char c : label) is_digit(c) ? void(numbers.back() += c) : void(numbers.emplace_back());
    std::erase(numbers, "");
    std::ranges::sort(numbers, std::greater(),
                      [](const std::string& it) { return std::pair(it.size(), it); });
    const std::string listing = fmt::format("{}", fmt::join(numbers, ", "));
    if (listing != label)
      mistake_at(
          where.span, fmt::format("this can never be the label \"{}\"", label),
          fmt::format("write \"{}\": the largest comes first, with a space after each comma", listing));
  }
  if (sought.may_be_number && sought.labels.empty() && !sought.open)
    mistake_at(where.span, "this is a label, so it can never be a number", "put the number in quotes");
}

/// `gurps(12) == "success"` leaves out the field.
void judge_record(const Expr& where, const Sketch& record, const Sketch& other) {
  if (!record.is_record()) return;
  const std::string& fields = *record.records.begin();
  const bool is_plain = other.may_be_plain && other.records.empty() &&
                        (other.whole || other.is_listing || std::isfinite(other.high - other.low));
  if (is_plain)
    mistake_at(where.span, "this compares a whole record with a single value",
               fmt::format("name a field, as in `(...).{}`; the record has {}",
                           fields.substr(0, fields.find(',')), fields));
  if (other.is_record() && record.records.size() == 1 && other.records.size() == 1 &&
      other.records != record.records)
    mistake_at(where.span, "these records have different fields, so they can never be equal",
               fmt::format("one has {}, and the other has {}; compare one field at a time", fields,
                           *other.records.begin()));
}

/// A setting, such as `kind == "fire"`, may rightly be compared with a label that it is not given.
void judge_sought(const Expr& where, const Sketch& roll, const Sketch& sought,
                  const std::set<std::string>& tested) {
  if (sought.rolled) return;
  if (roll.is_listing && roll.labels.empty()) judge_listings(where, sought);
  const bool complete = roll.rolled && !roll.open && !sought.open;
  if (complete && !roll.may_be_number && sought.may_be_number && sought.labels.empty())
    refuse_label(where, "a number", roll, "");
  for (const std::string& label : sought.labels) {
    if (roll.labels.contains(label)) continue;
    const auto slip = std::ranges::find(roll.labels, folded(label), folded);
    if (!complete && (slip == roll.labels.end() || tested.contains(*slip))) continue;
    refuse_label(
        where, fmt::format("the label \"{}\"", label), roll,
        slip != roll.labels.end() ? *slip : closest(label, {roll.labels.begin(), roll.labels.end()}));
  }
}

}  // namespace

void judge_as_written(const Sketched& it, const Program& program) {
  const Expr& expr = it.expr;
  for (std::size_t i = 0; (expr.kind == Kind::both || expr.kind == Kind::either) && i < expr.operands.size();
       ++i) {
    if (lists_value(expr, i, it.operands[i])) refuse_listed_values(expr, *expr.operands[i], program);
    judge_condition(*expr.operands[i], it.operands[i], program);
  }
  if (expr.kind == Kind::branch || expr.kind == Kind::opposite)
    judge_condition(*expr.operands[0], it.operands[0], program);
  if (expr.kind == Kind::given) judge_condition(*expr.operands[1], it.operands[1], program);
  if (expr.kind == Kind::let && expr.operands.size() > 2)
    judge_condition(*expr.operands[2], it.operands[2], program);
  if (expr.kind == Kind::let && is_bare_group(*expr.operands[1]) && expr.usage.reads < 2)
    judge_totalled_set(it.operands[1]);
  if (expr.kind == Kind::chain && is_test(expr)) judge_tight_test(it, program);
  if (expr.builtin != nullptr) judge_kept_count(it, program);
  if (expr.kind == Kind::member || tests_faces(expr))
    judge_set_of_rolls(*expr.operands[1], it.operands[1], program);
}

void judge_as_called(const Sketched& it, const std::set<std::string>& tested, Dialect dialect) {
  const Expr& expr = it.expr;
  const bool compares = expr.kind == Kind::chain && is_test(expr);
  // Avrae compares with a decimal as it stands.
  const auto may_be_share = [&](const Sketch& side) {
    return dialect != Dialect::avrae || side.is_percentage();
  };
  const std::optional<Function> function =
      expr.builtin != nullptr ? std::optional(expr.builtin->function) : std::nullopt;
  if (function == Function::sum && it.operands[0].list_depth > 0)
    mistake_at(expr.span, "this is a list, and not a pool", "add its items with `sum(x in ..., x)`");
  for (std::size_t i = 3; function == Function::match && i < expr.operands.size(); i += 2) {
    if (!expr.operands[i]) continue;
    judge_record(*expr.operands[i], it.operands[0], it.operands[i]);
    judge_share(*expr.operands[i], it.operands[0], it.operands[i]);
    judge_sought(*expr.operands[i], it.operands[0], it.operands[i], tested);
  }
  if (compares || expr.kind == Kind::member || tests_faces(expr)) {
    const Sketch& left = it.operands[0];
    const Sketch& right = it.operands[1];
    if (!tests_faces(expr)) judge_totalled_set(left);
    judge_totalled_set(right);
    if (may_be_share(right)) judge_share(expr, left, right);
    if (compares && may_be_share(left)) judge_share(expr, right, left);
    if (compares && expr.ops[0] > Op::not_equal) return;
    if (expr.operands[1]->kind != Kind::lambda) {
      judge_record(expr, left, right);
      judge_record(expr, right, left);
    }
    judge_sought(expr, left, right, tested);
    if (compares) judge_sought(expr, right, left, tested);
  } else if (expr.kind == Kind::chain && expr.ops[0] <= Op::subtract) {
    Sketch sum = it.operands[0];
    for (std::size_t i = 0; i < expr.ops.size(); ++i) {
      judge_added_percentage(expr, sum, it.operands[i + 1]);
      if (i == 0) judge_added_percentage(expr, it.operands[1], sum);
      sum = combined(expr.ops[i], sum, it.operands[i + 1]);
    }
  }
}

}  // namespace odds::dice
