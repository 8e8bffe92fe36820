// The scanner skips labels like `[fire]` and comments. These are the ones that should not vanish.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/budget.h"
#include "lang/dice/parse/parser.h"
#include "lang/dice/reading/reading.h"

namespace odds::dice {
namespace {

/// No rule is this long.
constexpr std::size_t kLongestRule = 80;

struct Findings {
  bool dice = false;
  bool names = false;
  bool operators = false;
  std::optional<int> stage;  ///< Of a modifier, if there is one.
};

/// Advantage is often written as a keep, so the two count as one.
int stage_of(const Modifier& modifier) {
  return modifier.kind >= Modifier::Kind::advantage ? 3 : modifier.stage();
}

/// What the text holds, if it is one expression.
std::optional<Findings> read_alone(const std::string& text) {
  try {
    const Program program = parse(text, Dialect::standard);
    if (program.statements.size() != 1) return std::nullopt;
    Findings found;
    for_each_written(program, [&](const Expr& expr, const Expr* /*parent*/) {
      found.dice = found.dice || expr.term;
      found.names = found.names || expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::label;
      found.operators = found.operators || !expr.ops.empty();
      if (expr.term && !expr.term->modifiers.empty()) found.stage = stage_of(expr.term->modifiers[0]);
    });
    return found;
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::mistake) throw;
    return std::nullopt;
  }
}

class AsideJudge {
 public:
  explicit AsideJudge(const Program& program) : program_(program) {
    for_each_written(program, [&](const Expr& expr, const Expr* /*parent*/) {
      if (expr.term) terms_[expr.span.begin] = &expr;
      if (expr.kind == Expr::Kind::integer && expr.span.end > expr.span.begin)
        numbers_until_[expr.span.end] = &expr;
    });
    // The digits of `d6` and `kh3` are no numbers of their own.
    for (const auto& [begin, term] : terms_) {
      if (!term->parenthesised && !term->operands.empty() &&
          term->operands.back()->span.end == term->span.end)
        numbers_until_.erase(term->span.end);
    }
    for (const Statement& statement : program.statements) whole_results_.insert(statement.expr.get());
  }

  void judge(Span aside) {
    spend(100);
    const std::string text = program_.source_of(aside);
    if (text.starts_with('#')) return judge_comment(aside, text.substr(1));
    if (text.starts_with('[') && text.size() <= kLongestRule)
      judge_label(aside, text.substr(1, text.size() - 2));
  }

 private:
  void judge_comment(Span aside, const std::string& words) const {
    const std::size_t before = program_.text.find_last_not_of(" \t", aside.begin - 1) + 1;
    const auto number = numbers_until_.find(before);
    if (number == numbers_until_.end()) return;
    const bool tight = before == aside.begin && !words.starts_with(' ');
    if (!tight && !whole_results_.contains(number->second)) return;
    const std::size_t start = std::min(words.find_first_not_of(' '), words.size());
    std::string roll = words.substr(start, kLongestRule);
    std::optional<Findings> found = read_alone(roll);
    if (!found) found = read_alone(roll = roll.substr(0, roll.find(' ')));
    if (!found || !found->dice) return;
    const std::string times = program_.source_of(number->second->span);
    mistake_at(
        {.begin = number->second->span.begin, .end = aside.end},
        "this `#` could repeat the roll or start a comment",
        fmt::format("write `repeat({0}, {1})` to roll it {0} times, or put the comment on a line of its own",
                    times, roll));
  }

  void judge_label(Span aside, const std::string& words) const {
    // In a tool's own dialect a label is only ever a label, as it is in that tool.
    if (program_.dialect != Dialect::standard) return;
    const bool is_number = words.find_first_of("0123456789") != std::string::npos &&
                           words.find_first_not_of("0123456789 -.,:") == std::string::npos;
    const std::optional<std::string> rule = is_number ? words : rule_in(words, aside);
    if (!rule) return;
    mistake_at(aside,
               "square brackets hold a label, which changes nothing, but this reads as part of the roll",
               fmt::format(
                   "to apply it, write `{}` without the brackets; to keep it as a remark, put it after a `#`",
                   *rule));
  }

  /// Nothing for mere words, or for words that describe a modifier that the dice have, as in `2d20kh1 [adv]`.
  [[nodiscard]] std::optional<std::string> rule_in(const std::string& words, Span aside) const {
    if (const std::optional<Findings> roll = read_alone(words); roll && roll->dice && !roll->names)
      return words;
    std::vector<std::string> tries{words};
    if (words.find("est") != std::string::npos || words.find_first_of("123456789") != std::string::npos)
      tries.push_back("keep " + words.substr(words.starts_with("take ") ? words.find(' ') + 1 : 0));
    for (const std::string& rule : tries) {
      const std::optional<Findings> found = read_alone("d20 " + rule);
      if (!found || found->names || (!found->stage && !found->operators)) continue;
      const auto after = terms_.upper_bound(aside.begin);
      const bool applied =
          found->stage && after != terms_.begin() &&
          std::ranges::count(std::prev(after)->second->term->modifiers, *found->stage, stage_of) > 0;
      return applied ? std::nullopt : std::optional(rule);
    }
    return std::nullopt;
  }

  const Program& program_;
  std::set<const Expr*> whole_results_;
  // These are by their place in the text.
  std::map<std::size_t, const Expr*> terms_;
  std::map<std::size_t, const Expr*> numbers_until_;
};

}  // namespace

void judge_asides(const Program& program) {
  if (program.asides.empty()) return;
  AsideJudge judge(program);
  for (const Span aside : program.asides) judge.judge(aside);
}

}  // namespace odds::dice
