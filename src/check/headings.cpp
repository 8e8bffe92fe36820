#include "check/headings.h"

#include <algorithm>
#include <string>

#include "check/figure.h"

namespace odds::check {
namespace {

using enum Relation;

struct Phrases {
  Relation relation;
  std::vector<std::string_view> all;
};

/// The length of the longest that the text starts with, or 0.
std::size_t phrase_at(std::string_view text, Relation& relation) {
  static const std::array<Phrases, 5> known{{
      {exactly, {"exact"}},
      {at_least,
       {"at least", "at_least", "or more", "or higher", "or above", "or over", "or greater", "and up",
        "and above", "and over", "no less than", "no fewer than", "not less than", "more than or equal",
        "greater than or equal", "higher than or equal", ">=", "=>", "≥"}},
      {at_most,
       {"at most", "at_most", "or less", "or fewer", "or lower", "or below", "or under", "and below",
        "and under", "no more than", "not more than", "less than or equal", "lower than or equal", "<=", "=<",
        "≤"}},
      {more_than, {"more than", "greater than", "higher than", ">"}},
      {less_than, {"less than", "fewer than", "lower than", "<"}},
  }};
  std::size_t longest = 0;
  for (const Phrases& phrases : known) {
    for (const std::string_view phrase : phrases.all) {
      if (phrase.size() <= longest || !text.starts_with(phrase)) continue;
      longest = phrase.size();
      relation = phrases.relation;
    }
  }
  return longest;
}

}  // namespace

const char* name_of(Relation relation) {
  return std::array{
      "exactly", "at least", "at most", "more than", "less than", "anything but"}[static_cast<std::size_t>(
      relation)];
}

std::vector<Relation> relations_stated(std::string_view text) {
  const std::string small = in_small_letters(text);
  const auto is_letter = [&](std::size_t at) {
    return at < small.size() && small[at] >= 'a' && small[at] <= 'z';
  };
  std::vector<Relation> found;
  for (std::size_t at = 0; at < small.size();) {
    Relation relation{};
    const bool within_word = is_letter(at) && is_letter(at - 1);
    const std::size_t length = within_word ? 0 : phrase_at(std::string_view(small).substr(at), relation);
    if (length > 0) found.push_back(relation);
    at += std::max<std::size_t>(length, 1);
  }
  return found;
}

std::vector<Relation> relations_allowed(std::string_view heading, std::string_view header) {
  // The heading may be the name of a roll, such as `4d6>3`.
  const bool names_dice = mentions(heading, {"d1", "d2", "d3", "d4", "d6", "d8"});
  std::vector<Relation> stated = relations_stated(heading);
  if (stated.size() == 1 && !(names_dice && mentions(heading, {"<", ">"}))) return stated;
  // Games disagree on whether "roll under" takes in the number itself.
  const std::string words = std::string(" ").append(heading).append(" ");
  if (stated.empty() && mentions(words, {" over ", " above "})) return {more_than, at_least};
  if (stated.empty() && mentions(words, {" under ", " below "})) return {less_than, at_most};
  std::vector<Relation> all{exactly, at_least, at_most};
  const bool of_failure = mentions(heading.empty() ? header : heading, {"fail", "miss"});
  if (of_failure || mentions(header, {"than", "<", ">", "over", "under", "above", "below", "beat"}))
    all.insert(all.end(), {more_than, less_than});
  if (of_failure) all.push_back(anything_but);
  return all;
}

}  // namespace odds::check
