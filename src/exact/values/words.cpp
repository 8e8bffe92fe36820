#include "exact/values/words.h"

#include <fmt/core.h>

#include <algorithm>

#include "distribution/odds.h"
#include "exact/values/constants.h"
#include "exact/values/records.h"

namespace odds::exact {

std::string text_of(const Value& constant) {
  if (const auto* label = constant.as<Label>()) return label->text;
  // One outcome stands for a whole tail.
  if (const auto* roll = constant.as<RandomNumber>())
    return Fraction(roll->dist.bounds().low.value_or(0), unit(roll->denominator)).to_short_string();
  const auto* record = constant.as<Record>();
  if (record == nullptr) {
    const Interval value = to_interval(constant);
    return value.is_exact() ? value.low.to_short_string()
                            : fmt::format("about {:.6g}", value.middle().to_double());
  }
  const DepthGuard depth_guard(1);
  const bool is_list = as_list(constant) != nullptr;
  std::string text;
  for (std::size_t i = 0; i < record->names.size(); ++i)
    text += (i > 0 ? ", " : "") + (is_list ? "" : record->names[i] + ": ") + text_of(record->fields[i]);
  return is_list ? "[" + text + "]" : "(" + text + ")";
}

std::string quoted(const Value& constant) {
  return constant.as<Label>() != nullptr ? '"' + text_of(constant) + '"' : text_of(constant);
}

Value listing_of(std::vector<std::pair<Value, Outcome>> dice) {
  std::ranges::sort(dice, [](const auto& a, const auto& b) {
    const bool are_numbers = !a.first.is_label_or_record() && !b.first.is_label_or_record();
    if (are_numbers) return to_interval(a.first).low > to_interval(b.first).low;
    return std::pair(a.first.is_label_or_record(), text_of(a.first)) <
           std::pair(b.first.is_label_or_record(), text_of(b.first));
  });
  std::string text;
  for (const auto& [face, count] : dice) {
    if (count == 0) continue;
    const std::string word = ", " + text_of(face);
    reserve({"characters in one label"}, static_cast<double>(count) * static_cast<double>(word.size()), 8,
            200);
    for (Outcome i = 0; i < count; ++i) text += word;
  }
  return Value::of(Label{.text = text.empty() ? "none" : text.substr(2), .order = kPlaceOfListings});
}

void raise_error(const std::vector<Value>& operands) {
  if (operands[0].as<Label>() == nullptr) mistake("`error` needs a message in double quotes");
  if (operands.size() == 1) mistake(text_of(operands[0]));
  mistake(text_of(operands[0]) + " " + quoted(operands[1]), text_of(operands[2]));
}

}  // namespace odds::exact
