#include "steps.h"

#include <charconv>

#include "oddsmith_internal.h"
#include "recent_rolls.h"
#include "rolls.h"

namespace oddsmith::bridge {
namespace {

template <class Variant>
Variant part_from(const json& given) {
  if (given.is_string()) return given.get<std::string>();
  if (given.contains("fraction")) return Number{.fraction = given["fraction"]};
  return whole_from(given);
}

Outcome outcome_from(const json& given) {
  if (!given.is_array()) return part_from<Outcome>(given);
  Record record;
  for (const json& field : given)
    record.emplace_back(field.at(0).get<std::string>(),
                        part_from<Record::value_type::second_type>(field.at(1)));
  return record;
}

Roll literal_from(const json& operand) {
  return operand.is_string() ? Roll::label(operand) : Roll(whole_from(operand));
}

/// One step, with its operands made.
struct Step {
  std::vector<std::optional<Roll>> operands;
  const json& detail;
  const Options& options;

  const Roll& operator[](std::size_t i) const {
    if (!operands.at(i)) refuse("a part of this roll is missing");
    return *operands[i];
  }

  [[nodiscard]] std::vector<Roll> from(std::size_t first, std::size_t end) const {
    std::vector<Roll> rolls;
    for (std::size_t i = first; i < end; ++i) rolls.push_back((*this)[i]);
    return rolls;
  }

  /// Pairs the last operands with the entries of a list.
  template <class Read>
  [[nodiscard]] auto paired_with(const json& keys, const Read& read) const {
    std::vector<std::pair<decltype(read(keys)), Roll>> pairs;
    for (const json& key : keys)
      pairs.emplace_back(read(key), (*this)[operands.size() - keys.size() + pairs.size()]);
    return pairs;
  }
};

std::string digits_from(const json& given) {
  return given.contains("whole") ? given["whole"].get<std::string>() : std::to_string(whole_from(given));
}

std::string name_from(const json& given) {
  return Given{"name", given}.text();
}

/// The detail is the request that gave the result, with its `index`.
Roll result_of(const Step& step) {
  Options options{.cancel = step.options.cancel, .threads = step.options.threads};
  take_options(step.detail.at("options"), options);
  return roll_at(programs_in(step.detail, options), step.detail.at("index"), options);
}

Roll made_by(const std::string& operation, const Step& step) {
  using S = const Step&;
  // clang-format off
  static const std::map<std::string, Roll (*)(S)> operations{
      {"+", [](S s) { return s[0] + s[1]; }},
      {"-", [](S s) { return s[0] - s[1]; }},
      {"*", [](S s) { return s[0] * s[1]; }},
      {"/", [](S s) { return s[0] / s[1]; }},
      {"%", [](S s) { return s[0] % s[1]; }},
      {"==", [](S s) { return s[0] == s[1]; }},
      {"!=", [](S s) { return s[0] != s[1]; }},
      {"<", [](S s) { return s[0] < s[1]; }},
      {"<=", [](S s) { return s[0] <= s[1]; }},
      {">", [](S s) { return s[0] > s[1]; }},
      {">=", [](S s) { return s[0] >= s[1]; }},
      {"and", [](S s) { return s[0] && s[1]; }},
      {"or", [](S s) { return s[0] || s[1]; }},
      {"not", [](S s) { return !s[0]; }},
      {"negate", [](S s) { return -s[0]; }},
      // Detail: the numerator and the denominator.
      {"fraction", [](S s) { return fraction_of_digits(digits_from(s.detail.at(0)), digits_from(s.detail.at(1))); }},
      {"d", [](S s) { return d(s[0]); }},
      // The faces, then any weights. Detail: how many faces.
      {"die", [](S s) { return die(s.from(0, s.detail), s.from(s.detail, s.operands.size())); }},
      // Detail: the names of the fields.
      {"record", [](S s) { return Roll::record(s.paired_with(s.detail, name_from)); }},
      // Detail: the function's name, and the names of its last arguments.
      {"call", [](S s) { return call(name_from(s.detail.at(0)), s.from(0, s.operands.size() - s.detail.at(1).size()),
                                     s.paired_with(s.detail[1], name_from)); }},
      {"field", [](S s) { return s[0].field(name_from(s.detail)); }},
      {"explode", [](S s) { return s[0].explode(s.operands.at(1), s.operands.at(2)); }},
      // Detail: whether it is just once.
      {"reroll", [](S s) { return s[0].reroll(s.from(1, s.operands.size()), Given{"once", s.detail}.truth()); }},
      {"clamp", [](S s) { return s[0].clamp(s.operands.at(1), s.operands.at(2)); }},
      {"count_between", [](S s) { return s[0].count_between(s.operands.at(1), s.operands.at(2)); }},
      // The roll, then a result for each outcome. Detail: those outcomes.
      {"cases", [](S s) { return with_cases(s[0], s.paired_with(s.detail, outcome_from)); }},
      // The same, with a truth value for each outcome.
      {"given", [](S s) { return given_cases(s[0], s.paired_with(s.detail, outcome_from)); }},
      {"given_between", [](S s) { return given_between(s[0], s.operands.at(1), s.operands.at(2)); }},
      // The roll, then its outcomes in order.
      {"rank", [](S s) { return ranked(s[0], s.from(1, s.operands.size())); }},
      // Detail: the most dice.
      {"sorted_faces", [](S s) { return sorted_faces(s[0], s.detail); }},
      {"result", result_of},
  };
  // clang-format on
  return operations.at(operation)(step);
}

/// Reads the detail of a "parse" step.
using Parse = std::function<Roll(const std::string& notation)>;

/// Without a `context`, every step is made afresh.
Roll make(const json& steps, const Options& options, const std::optional<std::string>& context,
          const Parse& parse) {
  std::vector<std::optional<Roll>> rolls(steps.size());
  std::vector<bool> needed(steps.size());
  needed.at(steps.size() - 1) = true;
  const auto key = [&](std::size_t i) { return RollKey(steps[i].at(0), *context); };
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (needed[i] && context) rolls[i] = recall(key(i));
    if (!needed[i] || rolls[i]) continue;
    for (const json& operand : steps[i].at(2)) {
      if (operand.is_array()) needed.at(operand.at(0)) = true;
    }
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!needed[i] || rolls[i]) continue;
    if (options.cancel != nullptr && *options.cancel)
      throw Error("cancelled", {.kind = Diagnostic::Kind::cancelled});
    Step step{.detail = steps[i].at(3), .options = options};
    for (const json& operand : steps[i][2]) {
      step.operands.push_back(operand.is_array()  ? rolls[operand[0]]
                              : operand.is_null() ? std::optional<Roll>()
                                                  : literal_from(operand));
    }
    const std::string operation = steps[i].at(1);
    rolls[i] = operation == "parse" ? parse(Given{"notation", step.detail}.text()) : made_by(operation, step);
    if (context) remember(key(i), rolls[i].value());
  }
  forget_old_rolls();
  return rolls.back().value();
}

}  // namespace

std::int64_t whole_from(const json& given) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  const std::string name = "a number in a roll";
  if (!given.contains("whole")) return Given{name, given}.whole(-kMost);
  const auto& digits = given["whole"].get_ref<const std::string&>();
  std::int64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
    refuse("this number is too large: whole numbers must lie within ±" + std::to_string(kMost));
  return number;
}

Roll roll_from(const json& steps, const Options& options) {
  std::string context = std::to_string(static_cast<int>(options.dialect));
  for (const std::string& variable : options.variables) context += "\n" + variable;
  // What is imported may differ from one call to the next.
  return make(steps, options, options.import ? std::nullopt : std::optional(context),
              [&](const std::string& notation) { return Roll(notation, options); });
}

Roll roll_from(const json& steps) {
  return make(steps, {}, "", parse_with_any_names);
}

void check_steps(const json& steps) {
  // These look for one roll in both operands, so neither may be an older copy.
  const bool compares_rolls = steps.back().at(1) == "and" || steps.back()[1] == "or";
  bool is_reading = false;
  try {
    make(steps, {}, compares_rolls ? std::nullopt : std::optional<std::string>(""),
         [&](const std::string& notation) {
           is_reading = true;
           Roll roll = parse_with_any_names(notation);
           is_reading = false;
           return roll;
         });
  } catch (const Error&) {
    // It may be good notation in another dialect.
    if (!is_reading) throw;
  }
}

json to_json(const Number& number) {
  if (number.is_exact()) return {{"exact", true}, {"value", number.value}, {"fraction", number.fraction}};
  return {{"exact", false},
          {"value", number.value},
          {"error_bound", number.error_bound},
          {"reason", number.reason}};
}

json to_json(const Outcome& outcome) {
  const auto of_part = [](const auto& its) { return to_json(Outcome(its)); };
  if (const auto* fraction = std::get_if<Number>(&outcome)) return to_json(*fraction);
  if (const auto* label = std::get_if<std::string>(&outcome)) return *label;
  if (const auto* tail = std::get_if<Tail>(&outcome))
    return {{"edge", std::visit(of_part, tail->edge)}, {"is_upper", tail->is_upper}};
  if (const auto* number = std::get_if<std::int64_t>(&outcome))
    return std::abs(*number) < std::int64_t{1} << 53U ? json(*number)
                                                      : json{{"whole", std::to_string(*number)}};
  json fields = json::array();
  for (const auto& [name, part] : std::get<Record>(outcome))
    fields.push_back(json::array({name, std::visit(of_part, part)}));
  return fields;
}

}  // namespace oddsmith::bridge
