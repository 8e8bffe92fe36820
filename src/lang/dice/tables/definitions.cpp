#include "lang/dice/tables/definitions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/budget.h"
#include "lang/dice/tables/entries.h"

namespace odds::dice {
namespace {

/// What a definition gives for a table. The last two need no list of the entries, which may be endless.
enum class Gives : std::uint8_t { entries, count, total };

class TableWriter {
 public:
  explicit TableWriter(const std::vector<WrittenTable>& tables) : tables_(tables) {
    for (std::size_t t = 0; t < tables.size(); ++t) {
      std::vector<TableEntry>& its = entries_.emplace_back();
      for (const TableRow& row : tables[t].rows) its.push_back(entry_in(row, tables, t));
    }
    for (std::size_t t = 0; t < tables.size(); ++t) facts.push_back(facts_of(t));
  }

  [[nodiscard]] std::string text_for(std::size_t t) const {
    std::string text;
    const bool has_single = std::ranges::any_of(entries_[t], &TableEntry::skips_repeats);
    for (const bool is_single : {false, true}) {
      if (is_single && !has_single) continue;
      text += fmt::format("def {} = {}\n", name_of(t, is_single), body_of(t, is_single, Gives::entries));
      if (!facts[t].gives_several) continue;
      text += fmt::format("def {}(entry, any) = {}\n", counter_of(name_of(t, is_single)),
                          body_of(t, is_single, Gives::count));
      if (facts[t].labels.empty())
        text += fmt::format("def {} = {}\n", total_of(name_of(t, is_single)),
                            body_of(t, is_single, Gives::total));
    }
    return text;
  }

  std::vector<RandomTable> facts;

 private:
  /// A single roll leaves out the rows that roll on the same table.
  [[nodiscard]] std::string name_of(std::size_t t, bool is_single) const {
    return tables_[t].name + (is_single ? "__single" : "");
  }

  [[nodiscard]] RandomTable facts_of(std::size_t start) const {
    RandomTable found{.name = tables_[start].name};
    std::set<std::string> seen;
    for (std::vector<std::size_t> reached{start}, pending{start}; !pending.empty();) {
      const std::size_t t = pending.back();
      pending.pop_back();
      for (const TableEntry& entry : entries_[t]) {
        spend(200);
        if (entry.is_label() && seen.insert(entry.value).second)
          found.labels.push_back(entry.value.substr(1, entry.value.size() - 2));
        found.gives_several = found.gives_several || entry.times != "1";
        found.is_endless =
            found.is_endless || (entry.table == t && entry.times != "1" && !entry.skips_repeats);
        if (entry.table && std::ranges::count(reached, *entry.table) == 0)
          pending.push_back(reached.emplace_back(*entry.table));
      }
    }
    found.reading =
        fmt::format("roll {} on a table of {} rows", tables_[start].roll, tables_[start].rows.size());
    for (std::size_t r = 0; r < entries_[start].size(); ++r) {
      const TableEntry& entry = entries_[start][r];
      if (!entry.table) continue;
      found.reading += fmt::format(
          "; on {}, roll {}{}{}", range_of(tables_[start].rows[r], " to "),
          entry.times == "1"   ? ""
          : entry.times == "2" ? "twice "
                               : entry.times + " times ",
          entry.table == start ? (entry.times == "1" ? "again" : "more") : "on " + tables_[*entry.table].name,
          entry.skips_repeats ? ", ignoring that result" : "");
    }
    return found;
  }

  static std::string range_of(const TableRow& row, const char* sign) {
    return row.first == row.last ? std::to_string(row.first)
                                 : fmt::format("{}{}{}", row.first, sign, row.last);
  }

  [[nodiscard]] std::string result_of(const TableEntry& entry, Gives gives) const {
    const bool is_pool = entry.table && facts[*entry.table].gives_several;
    const bool adds = gives != Gives::entries;
    std::string one = entry.table ? name_of(*entry.table, entry.skips_repeats) : entry.value;
    if (adds && is_pool) {
      one = gives == Gives::count ? counter_of(one) + "(entry, any)" : total_of(one) + "()";
    } else {
      if (entry.table) one += "()";
      // An entry is one thing, however many dice it takes.
      if (!entry.table && !entry.is_label()) one = "sum" + one;
      if (gives == Gives::count) one = fmt::format("(any or {} == entry)", one);
    }
    if (entry.times == "1") return one;
    if (entry.times.size() > 1)
      return fmt::format(fmt::runtime(adds ? "sum(repeat({}, {}))" : "repeat({}, {})"), entry.times, one);
    const std::vector<std::string> each(entry.times[0] - '0', one);
    if (each.empty()) return adds ? "0" : "0d6";
    return adds ? fmt::format("{}", fmt::join(each, " + ")) : fmt::format("pool({})", fmt::join(each, ", "));
  }

  [[nodiscard]] std::string body_of(std::size_t t, bool is_single, Gives gives) const {
    std::vector<std::string> rerolled;
    std::string arms;
    for (std::size_t r = 0; r < entries_[t].size(); ++r) {
      const TableEntry& entry = entries_[t][r];
      const std::string range = range_of(tables_[t].rows[r], "..");
      if (entry.table == t && (entry.times == "1" || (is_single && entry.skips_repeats))) {
        rerolled.push_back(range);
      } else {
        arms += fmt::format(",\n  {}: {}", range, result_of(entry, gives));
      }
    }
    if (arms.empty()) mistake_at(tables_[t].rows[0].span, "every entry of this table says to roll again");
    const std::string& roll = tables_[t].roll;
    const std::string test =
        rerolled.size() == 1 ? rerolled[0] : fmt::format("{{{}}}", fmt::join(rerolled, ", "));
    return fmt::format("match({}{})",
                       rerolled.empty() ? roll : fmt::format("reroll(sum({}), {})", roll, test), arms);
  }

  const std::vector<WrittenTable>& tables_;
  std::vector<std::vector<TableEntry>> entries_;
};

}  // namespace

std::vector<NamedText> definitions_for(const std::vector<WrittenTable>& tables, Program& program) {
  TableWriter writer(tables);
  std::vector<NamedText> parts;
  parts.reserve(tables.size());
  for (std::size_t t = 0; t < tables.size(); ++t)
    parts.push_back({.name = "the table " + tables[t].name, .text = writer.text_for(t)});
  program.tables = std::move(writer.facts);
  return parts;
}

}  // namespace odds::dice
