// Square brackets hold a label, an inline roll, a list or a place in one.
#include "base/budget.h"
#include "lang/dice/parse/parser.h"

namespace odds::dice {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// The bracket that closes the one at `open`, outside quotations and comments.
std::size_t closing_bracket(std::string_view text, std::size_t open) {
  std::size_t depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    if (at % 1024 == 0) spend(2000);
    if (text[at] == '"' || text.substr(at).starts_with("# ")) {
      at = std::min(text.find_first_of(text[at] == '"' ? "\"\n" : "\n", at + 1), text.size());
    } else if (text[at] == '[') {
      ++depth;
    } else if (text[at] == ']' && --depth == 0) {
      return at;
    }
  }
  return kNone;
}

bool is_joining_word(std::string_view word) {
  return (is_keyword(word) && word != "true" && word != "false") || word == "given" || word == "assert";
}

/// Whether the text ends where a value must come next.
bool ends_open(std::string_view text) {
  if (text.empty()) return false;
  std::size_t start = text.size();
  while (start > 0 && (is_letter(text[start - 1]) || is_digit(text[start - 1]))) --start;
  return start < text.size() ? is_joining_word(text.substr(start))
                             : std::string_view("=(,:+-*/<>{[").find(text.back()) != kNone;
}

bool starts_value(std::string_view text) {
  const std::string_view word = text.substr(0, std::ranges::find_if_not(text, is_letter) - text.begin());
  if (!word.empty()) return !is_joining_word(word) || word == "if" || word == "let" || word == "not";
  return !text.empty() && (is_digit(text[0]) || std::string_view("({\"-").find(text[0]) != kNone);
}

}  // namespace

bool Scanner::sees_list() const {
  if (peek() != '[') return false;
  const std::string_view all = std::string_view(text_).substr(0, end_);
  const std::string_view before = all.substr(0, at_ == 0 ? 0 : all.find_last_not_of(" \t\n", at_ - 1) + 1);
  const bool starts_line = before.empty() || before.back() == ';' || indent();
  if (!starts_line && !ends_open(before)) return false;
  const bool is_nested = peek(1) == '[';
  const std::size_t close = closing_bracket(all, at_ + (is_nested ? 1 : 0));
  if (close == kNone) return false;
  const std::string_view after = all.substr(std::min(all.find_first_not_of(" \t", close + 1), all.size()));
  if (is_nested) return after.starts_with(',');
  const std::string_view inside = all.substr(at_, close - at_);
  if (inside.find('\n') != kNone) return true;
  const bool has_items = inside.find_first_of(",\"0123456789") != kNone;
  if (starts_value(after)) return false;
  if (after.starts_with('[')) return has_items;
  if (starts_line && (is_digit(peek(1)) || peek(1) == '"') && inside.find(',') != kNone) return true;
  if (after.starts_with('\n') || after.starts_with('#'))
    return has_items && (ends_open(before) || unfinished_ > 0);
  return ends_open(before) || (has_items && unfinished_ > 0);
}

ExprPtr Parser::items() {
  const std::size_t start = in_.position();
  const Scanner::Unfinished inside(in_);
  ExprPtr list = make(Kind::list, start);
  in_.advance();
  while (!in_.accept("]")) {
    list->operands.push_back(expression());
    if (in_.accept(",")) continue;
    if (in_.accept(".."))
      in_.fail("a list has each of its items written out",
               "a range needs no brackets, as in `sum(k in 1..6, k)`");
    expect_closing("]", start);
    break;
  }
  list->span = in_.span_from(start);
  if (list->operands.empty()) mistake_at(list->span, "a list needs at least one item");
  return list;
}

bool Parser::accept_place(ExprPtr& list, std::size_t start) {
  const bool is_sure =
      list->kind == Kind::list || (list->kind == Kind::index && list->operands[0]->kind == Kind::list);
  const bool may_be_list = is_sure || list->kind == Kind::name || list->kind == Kind::index ||
                           list->kind == Kind::field || list->kind == Kind::branch;
  if (in_macro_ || !may_be_list || in_.peek() != '[' || in_.peek(1) == '[') return false;
  const std::size_t opening = in_.position();
  ExprPtr place;
  try {
    const Scanner::Unfinished inside(in_);
    in_.advance();
    place = expression();
    expect_closing("]", opening);
  } catch (const Failure& failure) {
    if (is_sure || failure.kind != Failure::Kind::mistake) throw;
    in_.retreat(opening);
    return false;
  }
  in_.note_aside(in_.span_from(opening));
  ExprPtr index = make(Kind::index, start);
  index->operands.push_back(std::move(list));
  index->operands.push_back(std::move(place));
  list = std::move(index);
  return true;
}

}  // namespace odds::dice
