#include "query/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/advice.h"
#include "lang/dice/parse/parser.h"
#include "lang/dice/reading/reading.h"
#include "source/encoding.h"
#include "source/text.h"

namespace odds::query {
namespace {

using dice::Expr;

/// A value counts as this many entries towards the size limit.
constexpr double kEntriesPerValue = 10;

/// One value of a name.
struct Item {
  Setting setting;
  std::string source;                 ///< In the dice language.
  std::optional<exact::Value> value;  ///< Nothing for a roll, or anything else that is not a plain value.
};

std::optional<Fraction> number_in(const Expr& expr) {
  const Expr& unsigned_part = expr.kind == Expr::Kind::negate ? *expr.operands[0] : expr;
  if (unsigned_part.kind != Expr::Kind::integer && unsigned_part.kind != Expr::Kind::fraction)
    return std::nullopt;
  return &unsigned_part == &expr ? expr.number : -unsigned_part.number;
}

Item number_item(const Fraction& number, bool is_whole, const std::string& text) {
  const std::optional<Outcome> whole = is_whole ? number.numerator().to_int64() : std::nullopt;
  if (is_whole && !whole) mistake("a number is too large");
  return {.setting = {.text = text, .number = number},
          .source = text,
          .value = whole ? exact::Value(*whole) : exact::Value::of(Interval(number))};
}

/// Reads the text after `=` as the faces of a die, which have the same form. `lists_in` words its mistakes.
class ValueList {
 public:
  explicit ValueList(std::string text) {
    if (const std::size_t by = text.rfind(" by ");
        by != std::string::npos && text.find('"', by) == std::string::npos) {
      step_ = dice::parse(text.substr(by + 4), dice::Dialect::standard);
      text.erase(by);
    }
    list_ = dice::parse("d{" + text + "}", dice::Dialect::standard);
    const Expr* die =
        list_.statements.size() == 1 && list_.definitions.empty() ? list_.statements[0].expr.get() : nullptr;
    if (die == nullptr || !die->term || !die->term->modifiers.empty()) mistake("");
    for (const dice::ListedFace& face : die->term->faces) {
      if (face.weight || (step_ && die->term->faces.size() > 1) || (step_ && !face.last)) mistake("");
      face.last ? add_range(*die->operands[face.first], *die->operands[*face.last])
                : add(*die->operands[face.first]);
    }
  }

  [[nodiscard]] bool is_plain() const {
    return std::ranges::all_of(items, [](const Item& item) { return item.value.has_value(); });
  }

  /// For plain values.
  [[nodiscard]] dice::Sketch sketch() const {
    const Expr& die = *list_.statements[0].expr;
    std::vector<dice::Sketch> sketches;
    for (const dice::ExprPtr& value : die.operands) {
      const bool negates = value->kind == Expr::Kind::negate;
      sketches.push_back(sketch_of(
          *value, negates ? std::vector{sketch_of(*value->operands[0], {})} : std::vector<dice::Sketch>()));
    }
    dice::Sketch all = face_of(die, sketches);
    all.whole = all.whole && (!step_ || items[0].value->integer() != nullptr);
    all.open = true;
    return all;
  }

  void require_one_reading() const { judge_spelling(list_); }

  std::vector<Item> items;

 private:
  void add(const Expr& expr) {
    const std::string text = list_.source_of(expr.span);
    if (const std::optional<Fraction> number = number_in(expr)) {
      items.push_back(number_item(*number, expr.kind == Expr::Kind::integer, text));
    } else if (expr.kind == Expr::Kind::label) {
      items.push_back({.setting = {.text = expr.name},
                       .source = text,
                       .value = exact::Value::of(core::Label{.text = expr.name})});
    } else {
      items.push_back({.setting = {.text = text}, .source = text});
    }
  }

  void add_range(const Expr& first, const Expr& last) {
    const Expr* by = step_ && step_->statements.size() == 1 ? step_->statements[0].expr.get() : nullptr;
    const std::optional<Fraction> from = number_in(first);
    const std::optional<Fraction> to = number_in(last);
    const std::optional<Fraction> step = by != nullptr ? number_in(*by) : Fraction(1);
    const auto is_whole = [](const Expr* expr) {
      return expr == nullptr || expr->kind == Expr::Kind::integer;
    };
    if (!from || !to || !step || step->is_zero() ||
        (by == nullptr && (step_ || !is_whole(&first) || !is_whole(&last))))
      mistake("");
    const bool in_percent = list_.source_of(last.span).ends_with('%');
    if (by != nullptr && in_percent != step_->source_of(by->span).ends_with('%')) mistake("");
    const Integer steps = (abs(*to - *from) / abs(*step)).floor();
    reserve({"values of one name", kEntriesPerValue},
            Fraction(steps).to_double() + 1 + static_cast<double>(items.size()), 0);
    const Fraction stride = *to < *from ? -abs(*step) : abs(*step);
    for (Outcome k = 0; steps >= k; ++k) {
      spend(500);
      const Fraction number = *from + stride * k;
      const std::string text = in_percent ? (number * 100).to_short_string() + "%" : number.to_short_string();
      items.push_back(number_item(number, is_whole(&first) && is_whole(by), text));
    }
  }

  dice::Program list_;
  std::optional<dice::Program> step_;
};

/// Splits `a=1,2 with b=3,4` into names and the text of their values.
std::vector<std::pair<std::string, std::string>> assignments_in(std::string_view text) {
  constexpr std::string_view kWith = " with ";
  std::vector<std::pair<std::string, std::string>> all;
  for (std::size_t start = 0, end = 0; end < text.size() || all.empty(); start = end + kWith.size()) {
    const std::size_t equals = text.find('=', start);
    if (equals == std::string_view::npos) mistake("");
    for (end = text.find(kWith, equals); end != std::string_view::npos; end = text.find(kWith, end + 1)) {
      const std::size_t next = text.find('=', end);
      const bool is_quoted = std::ranges::count(text.substr(0, end), '"') % 2 == 1;
      if (!is_quoted && next != std::string_view::npos &&
          dice::is_valid_name(trimmed(text.substr(end + kWith.size(), next - end - kWith.size()))))
        break;
    }
    end = std::min(end, text.size());
    std::string name(trimmed(text.substr(start, equals - start)));
    // As a macro writes it.
    if (name.find_first_of("@.") != std::string::npos) name = dice::name_for(name);
    if (!dice::is_valid_name(name)) mistake("");
    all.emplace_back(name, text.substr(equals + 1, end - equals - 1));
  }
  return all;
}

using NamedLists = std::vector<std::pair<std::string, ValueList>>;

NamedLists lists_in(const std::string& text) {
  NamedLists lists;
  try {
    for (const auto& [name, values] : assignments_in(text)) lists.emplace_back(name, ValueList(values));
  } catch (Failure& failure) {
    failure.span.reset();
    if (failure.kind != Failure::Kind::mistake) throw;
    mistake(option_with(Option::variables, text) + " is not a name with its values",
            "write a range of whole numbers or a list, as in `n=1..15` or `x=4,6,8`; steps, as in "
            "`p=10%..90% by 10%`; or rolls, as in `w=d8,2d6`");
  }
  return lists;
}

Variable variable_of(NamedLists lists) {
  const auto& [name, first] = lists[0];
  const bool is_plain = lists.size() == 1 && first.is_plain();
  Variable variable{.name = name, .global = is_plain ? name : name + "__place"};
  for (const auto& [its_name, list] : lists) {
    if (list.is_plain()) list.require_one_reading();
    if (list.items.size() != first.items.size())
      mistake(fmt::format("`{}` has {} values and `{}` has {}", name, first.items.size(), its_name,
                          list.items.size()),
              "names that vary together need as many each");
    if (is_plain) continue;
    variable.definitions += "def " + its_name + " = [";
    for (const Item& item : list.items)
      variable.definitions += (&item == list.items.data() ? "" : ", ") + item.source;
    variable.definitions += "][" + variable.global + "]\n";
  }
  std::set<std::string> seen;
  for (std::size_t i = 0; i < first.items.size(); ++i) {
    if (!seen.insert(first.items[i].setting.text).second) {
      if (lists.size() == 1) continue;
      mistake(fmt::format("`{}` is {} twice", name, first.items[i].setting.text),
              "put a name first whose values all differ");
    }
    variable.values.push_back(is_plain ? first.items[i].value.value()
                                       : exact::Value(static_cast<Outcome>(i) + 1));
    Setting& setting = variable.settings.emplace_back(first.items[i].setting);
    setting.name = name;
    for (std::size_t other = 1; other < lists.size(); ++other)
      setting.companions.emplace_back(lists[other].second.items[i].setting).name = lists[other].first;
  }
  variable.sketch =
      is_plain ? first.sketch() : dice::Sketch::between(1, static_cast<double>(first.items.size()));
  return variable;
}

}  // namespace

std::vector<Variable> parse_variables(const std::vector<std::string>& texts) {
  std::vector<Variable> variables;
  std::set<std::string> names;
  for (const std::string& raw : texts) {
    std::string text;
    try {
      decode(raw, "", text);
    } catch (const Failure&) {
      mistake(option_with(Option::variables, raw) + " is not UTF-8");
    }
    NamedLists lists = lists_in(text);
    for (const auto& list : lists) {
      if (!names.insert(list.first).second)
        mistake(fmt::format("{} gives `{}` values twice", option_name(Option::variables), list.first));
    }
    try {
      variables.push_back(variable_of(std::move(lists)));
    } catch (const Failure& failure) {
      throw Failure(failure.kind,
                    fmt::format("in {}, {}", option_with(Option::variables, text), failure.cause),
                    failure.fix);
    }
  }
  return variables;
}

exact::Globals globals_of(const std::vector<Variable>& variables, const std::vector<std::size_t>& choices) {
  exact::Globals globals;
  for (std::size_t v = 0; v < choices.size(); ++v)
    globals.emplace(variables[v].global, variables[v].values[choices[v]]);
  return globals;
}

}  // namespace odds::query
