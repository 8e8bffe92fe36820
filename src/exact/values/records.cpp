#include "exact/values/records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "exact/values/constants.h"
#include "exact/values/to_dist.h"
#include "exact/values/words.h"
#include "source/diagnostic.h"
#include "source/text.h"

namespace odds::exact {
namespace {

constexpr double kMostPacked = 1e18;

const Value* find_field(const Record& record, const std::string& name) {
  const auto found = std::ranges::find(record.names, name);
  return found == record.names.end() ? nullptr : &record.fields[found - record.names.begin()];
}

Value field_or_zero(const Value& value, const std::string& name) {
  const Value* field = value.as<Record>() != nullptr ? find_field(*value.as<Record>(), name) : nullptr;
  return field != nullptr ? *field : Value();
}

bool is_empty_record(const Value& value) {
  const auto* roll = value.as<RandomNumber>();
  if (roll != nullptr) return roll->symbols.empty() && roll->dist.certain() == 0;
  return value.integer() != nullptr && *value.integer() == 0;
}

const Record& required_list(const Value& value) {
  if (const Record* list = as_list(value)) return *list;
  mistake(fmt::format("a list is needed here, but this can be {}", kind_of(value)),
          "write it like `[13, 14, 16]`; for a die of a pool, write `nth(p, 2)`");
}

std::vector<Value> parts_of(const Value& value) {
  std::vector<Value> parts;
  for_each_part(value, [&](const Fraction& /*chance*/, const Value& part) { parts.push_back(part); });
  return parts;
}

}  // namespace

bool holds_record(const Value& value) {
  return any_part(value, [](const Value& part) { return part.as<Record>() != nullptr; });
}

const Record* as_list(const Value& value) {
  const auto* record = value.as<Record>();
  return record != nullptr && is_digit(record->names[0][0]) ? record : nullptr;
}

Value field_of(const Value& value, const std::string& name, bool is_known) {
  if (is_known && is_empty_record(value)) return 0;
  const auto* record = value.as<Record>();
  if (record == nullptr || as_list(value) != nullptr)
    mistake(fmt::format("only a record has fields, and this can be {}", kind_of(value)));
  if (is_known || find_field(*record, name) != nullptr) return field_or_zero(value, name);
  const std::string likely = closest(name, record->names);
  mistake(fmt::format("this record has no field `{}`", name),
          likely.empty() ? fmt::format("its fields are {}", fmt::join(record->names, ", "))
                         : fmt::format("did you mean `{}`?", likely));
}

Value element_of(const Value& list, const Value& place) {
  const std::vector<Value>& items = required_list(list).fields;
  const Outcome index = whole_number(place, kLowest, "a place in a list");
  if (index < 1 || index > std::ssize(items))
    mistake(fmt::format("this list has no place {}", index),
            fmt::format("its places are 1 to {}", items.size()));
  return items[index - 1];
}

Value rank_in(const Value& value, const Value& list) {
  const std::vector<Value>& items = required_list(list).fields;
  spend(20 * static_cast<double>(items.size()));
  const auto found = std::ranges::find_if(items, [&](const Value& item) { return are_equal(item, value); });
  if (found == items.end())
    mistake(fmt::format("{} is not in this list, so it has no rank", quoted(value)),
            "list every outcome, from the lowest up");
  return found - items.begin() + 1;
}

bool are_equal_records(const Record& a, const Record& b) {
  const DepthGuard depth_guard(1);
  if ((is_digit(a.names[0][0]) || is_digit(b.names[0][0])) && a.names != b.names) return false;
  const auto agrees = [](const Record& one, const Record& other) {
    return std::ranges::all_of(one.names, [&](const std::string& name) {
      const Value* theirs = find_field(other, name);
      return are_equal(one.fields[&name - one.names.data()], theirs != nullptr ? *theirs : Value());
    });
  };
  return agrees(a, b) && (a.names == b.names || agrees(b, a));
}

Evaluated field_by_field(const Value& a, const Value& b, const Combine& combine) {
  const DepthGuard depth_guard(1);
  Record sum;
  for (const Value* side : {&a, &b}) {
    if (as_list(*side) != nullptr) not_a_number(*side);
    if (const auto* record = side->as<Record>()) {
      for (const std::string& name : record->names) {
        spend(100 + 5 * static_cast<double>(sum.names.size()));
        if (std::ranges::count(sum.names, name) == 0) sum.names.push_back(name);
      }
      continue;
    }
    ODDS_CHECK(require_known(*side));
    if (is_empty_record(*side)) continue;
    const std::string& name = (side == &a ? b : a).as<Record>()->names[0];
    mistake(fmt::format("a record can be added only to another, and this can be {}", kind_of(*side)),
            fmt::format("add a record, as in `... + ({0}: 1)`, add several with `repeat`, or read a field, "
                        "as in `(...).{0}`",
                        name));
  }
  for (const std::string& name : sum.names) {
    ODDS_TRY(sum.fields.emplace_back(), combine(field_or_zero(a, name), field_or_zero(b, name)));
  }
  return Value::of(std::move(sum));
}

Packing::Digit& Packing::digit(const std::string& name) {
  spend(20 + 5 * static_cast<double>(digits_.size()));
  const auto found = std::ranges::find(digits_, name, &Digit::name);
  return found != digits_.end() ? *found : digits_.emplace_back(Digit{.name = name});
}

std::optional<Packing> Packing::of(std::span<const Value> records) {
  Packing packing;
  for (const Value& value : records) {
    if (is_empty_record(value)) continue;
    const auto* record = value.as<Record>();
    if (record == nullptr || as_list(value) != nullptr) return std::nullopt;
    for (std::size_t i = 0; i < record->names.size(); ++i) {
      const Outcome* field = record->fields[i].integer();
      if (field == nullptr) return std::nullopt;
      Digit& its = packing.digit(record->names[i]);
      its.low = std::min(its.low, *field);
      its.high = std::max(its.high, *field);
    }
  }
  return packing.digits_.empty() ? std::nullopt : std::optional(std::move(packing));
}

Packing Packing::plus(const Packing& other, Outcome sign) const {
  Packing sum = *this;
  for (const Digit& more : other.digits_) {
    Digit& its = sum.digit(more.name);
    its.low = saturating_add(its.low, sign > 0 ? more.low : -more.high);
    its.high = saturating_add(its.high, sign > 0 ? more.high : -more.low);
  }
  return sum;
}

void Packing::widen(const std::function<Support(const std::function<Outcome(const Value&)>&)>& bounds_of) {
  for (Digit& its : digits_) {
    const Support bounds =
        bounds_of([&](const Value& record) { return *field_or_zero(record, its.name).integer(); });
    its.low = std::min(its.low, bounds.low.value_or(kLowest));
    its.high = std::max(its.high, bounds.high.value_or(kHighest));
  }
}

bool Packing::fits() const {
  double codes = 1;
  for (const Digit& its : digits_) codes *= width(its.low, its.high);
  return codes <= kMostPacked;
}

Outcome Packing::packed(const Value& record) const {
  Outcome code = 0;
  for (const Digit& its : digits_)
    code = code * (its.high - its.low + 1) + *field_or_zero(record, its.name).integer();
  return code;
}

Value Packing::unpacked(const Value& roll) const {
  Record record{.fields = std::vector<Value>(digits_.size())};
  Outcome least = 0;
  for (const Digit& its : digits_) {
    record.names.push_back(its.name);
    least = least * (its.high - its.low + 1) + its.low;
  }
  Mixture mixture;
  for_each_outcome(roll, [&](const Fraction& chance, const Value& code) {
    Outcome rest = *code.integer() - least;
    for (std::size_t i = digits_.size(); i-- > 0;) {
      const Outcome base = digits_[i].high - digits_[i].low + 1;
      record.fields[i] = digits_[i].low + rest % base;
      rest /= base;
    }
    mixture.parts.push_back({.chance = chance, .value = Value::of(record)});
    if (mixture.parts.size() % 4096 == 0) reserve(static_cast<double>(mixture.parts.size()), 4000);
  });
  return mixture.parts.size() == 1 && mixture.parts[0].chance == 1 ? mixture.parts[0].value
                                                                   : Value::of(std::move(mixture));
}

std::optional<Value> packed_sum(const Value& a, const Value& b, Outcome sign) {
  const std::optional<Packing> left = Packing::of(parts_of(a));
  const std::optional<Packing> right = Packing::of(parts_of(b));
  if (!left || !right) return std::nullopt;
  const Packing packing = left->plus(*right, sign);
  if (!packing.fits()) return std::nullopt;
  const auto as_dist = [&](const Value& side, Outcome factor) {
    const auto code = [&](const Value& record) -> Evaluated {
      return Value(factor * packing.packed(record));
    };
    return to_dist(map_parts(side, code).take()).take().dist;
  };
  return packing.unpacked(Value::of(as_dist(a, 1) + as_dist(b, sign)));
}

}  // namespace odds::exact
